from collections import Counter

import pytest
from classroom import simulation
from classroom.lms import plain, rounded
from classroom.simulation import QUESTIONS, load, save

from lsq_exact.course.loading import load_number


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "week"
    variants = simulation.write_variants(folder, 6)
    return folder, variants, simulation.class_of(120, variants)


def handed_in(layout, ending, tutor, week, scratch):
    folder, variants, pupils = week
    quiz = scratch / {"canvas": "quiz.zip"}.get(layout, "quiz.xml")
    if layout in ("moodle", "canvas"):
        assert tutor("quiz", folder, "--to", layout, "-o", quiz).status == 0
    if layout == "reports":
        return [simulation.write_reports(pupils, scratch / "reports")]
    tables = {
        "own": lambda: [simulation.own_table(pupils)],
        "google": lambda: [
            simulation.google_table(
                pupils, [q.prompt for q in load_number(2).questions if q.number]
            )
        ],
        "moodle": lambda: [simulation.moodle_table(pupils, variants, quiz)],
        "canvas": lambda: simulation.canvas_tables(pupils, variants, quiz),
    }[layout]()
    return [save(scratch / f"{number}{ending}", rows) for number, rows in enumerate(tables)]


def planted_hold(pupil, layout):
    """The cause and the variant to suggest. Only a table of names cannot tell namesakes apart."""
    if pupil.down_as:
        return "fits another variant", pupil.variant.id
    if not pupil.finished:
        return "no answers in the download", ""
    if layout == "own" and pupil.number % 40 in (20, 21):
        return "same name", pupil.variant.id
    return None


def marks_of(pupil):
    points = {name: str(points) for name, points in pupil.points.items()}
    totals = {"score": str(sum(pupil.points.values())), "out_of": "17", "needs_review": "0"}
    return {"variant": pupil.variant.id, **totals, **points}


@pytest.mark.parametrize(
    ("layout", "ending"),
    [
        *((layout, ".csv") for layout in ("own", "google", "moodle", "canvas", "reports")),
        *((layout, ".xlsx") for layout in ("own", "moodle", "canvas")),
    ],
)
def test_a_class_gets_exactly_the_planted_marks_and_holds(tutor, week, tmp_path, layout, ending):
    folder, _, pupils = week
    pupils = [each for each in pupils if each.finished or layout == "moodle"]
    if layout == "canvas":
        pupils.sort(key=lambda each: each.claimed.id)
    out, paths = tmp_path / "out", handed_in(layout, ending, tutor, week, tmp_path)
    assert tutor("mark", folder, *paths, "-o", out).status == 0

    labels = []
    for pupil, row in zip(pupils, load(out / "marks.csv"), strict=True):
        labels.append(row.pop("student"))
        assert labels[-1].partition(" (")[0] == pupil.name
        wanted = row | {"needs_review": "1"} if planted_hold(pupil, layout) else marks_of(pupil)
        assert row == wanted
    holds = {label: planted_hold(p, layout) for label, p in zip(labels, pupils, strict=True)}
    review = load(out / "review.csv")
    found = {row["student"]: (row["verdict"], row["suggested"]) for row in review}
    assert found == {label: hold for label, hold in holds.items() if hold}
    assert len(list((out / "feedback").iterdir())) == len(set(labels)) == len(pupils)

    settled = [each for each in pupils if not planted_hold(each, layout)]
    totals = [sum(each.points.values()) for each in settled]
    grades = [float(list(row.values())[-1]) for row in load(out / "gradebook.csv")]
    if layout == "canvas":
        assert grades == [17, *totals]
    else:
        assert grades == [float(rounded(f"{100 * total / 17}", 2)) for total in totals]

    summary = plain((out / "summary.html").read_text(encoding="utf-8"))
    planted = Counter(each.plant for each in pupils if each.finished and not each.down_as)
    planted["accuracy"] += planted["wrong-choice"]
    for fault in planted.keys() - {"none", "blanks", "partial", "wrong-choice"}:
        assert f" {fault.replace('-', ' ')} {planted[fault]} " in summary
    assert "two points" not in summary

    if layout == "own":
        decided = [[*(row | {"mark_as": row["suggested"]}).values()] for row in review]
        save(out / "review.csv", [list(review[0]), *decided])
        assert tutor("mark", folder, *paths, "-o", out).status == 0
        marks = load(out / "marks.csv")
        assert [
            [row[name] for name in ("variant", "needs_review", *QUESTIONS)] for row in marks
        ] == [[pupil.variant.id, "0", *map(str, pupil.points.values())] for pupil in pupils]


def test_a_feedback_page_names_the_slip_and_credits_what_follows(tutor, week, tmp_path):
    folder, variants, _ = week
    pupil = simulation.Pupil(1, variants[0], "inverted-ratio")
    tutor("mark", folder, save(tmp_path / "r.csv", simulation.own_table([pupil])), "-o", tmp_path)
    (page,) = (tmp_path / "feedback").iterdir()
    words = plain(page.read_text(encoding="utf-8"))
    assert "Pupil No1: 16 out of 17." in words
    assert "upside down" in words
    assert words.count("Right method, carried from your") == 3
