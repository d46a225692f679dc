from collections import Counter

import pytest
from classroom import simulation
from classroom.quiz.lms import plain
from classroom.simulation import QUESTIONS, load, save

from lsq_exact.course.loading import load_number


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "week"
    variants = simulation.write_variants(folder, 4)
    return folder, variants, simulation.class_of(120, variants)


def tables(layout, tutor, week, scratch):
    folder, variants, pupils = week
    if layout == "own":
        return [simulation.own_table(pupils)]
    if layout == "google":
        return [simulation.google_table(pupils, [q.prompt for q in load_number(2).questions])]
    quiz = scratch / {"moodle": "quiz.xml", "canvas": "quiz.zip"}[layout]
    assert tutor("quiz", folder, "--to", layout, "-o", quiz).status == 0
    if layout == "moodle":
        return [simulation.moodle_table(pupils, variants, quiz)]
    return simulation.canvas_tables(pupils, variants, quiz)


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
@pytest.mark.parametrize("layout", ["own", "google", "moodle", "canvas"])
def test_a_class_gets_exactly_the_planted_marks(tutor, week, tmp_path, layout, ending):
    folder, _, pupils = week
    made = tables(layout, tutor, week, tmp_path)
    paths = [save(tmp_path / f"{number}{ending}", rows) for number, rows in enumerate(made)]
    run = tutor("mark", folder, *paths, "-o", tmp_path / "out")
    assert (run.status, run.err.count("\n")) == (0, 1), run.err

    marks = {row.pop("student"): row for row in load(tmp_path / "out/marks.csv")}
    assert marks == {
        pupil.name: {"variant": pupil.variant.id, "score": str(sum(pupil.points.values()))}
        | {"out_of": "17", "needs_review": "0"}
        | {name: str(pupil.points[name]) for name in QUESTIONS}
        for pupil in pupils
    }
    assert load(tmp_path / "out/review.csv") == []
    assert len(list((tmp_path / "out/feedback").iterdir())) == 120

    summary = plain((tmp_path / "out/summary.html").read_text(encoding="utf-8"))
    planted = Counter(pupil.plant for pupil in pupils)
    planted["accuracy"] += planted["wrong-choice"]
    for fault in planted.keys() - {"none", "blanks", "partial", "wrong-choice"}:
        assert f" {fault.replace('-', ' ')} {planted[fault]} " in summary

    grades = load(tmp_path / "out/gradebook.csv")
    column, expected = {
        "own": ("Student", lambda pupil: pupil.name),
        "canvas": ("ID", lambda pupil: str(500 + pupil.number)),
    }.get(layout, ("Email address", lambda pupil: pupil.email))
    assert {row[column]: list(row.values())[-1] for row in grades} == {
        expected(pupil): str(sum(pupil.points.values())) for pupil in pupils
    }
    if layout == "canvas":
        assert list(grades[0])[:-1] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]


def test_a_feedback_page_names_the_slip_and_credits_what_follows(tutor, week, tmp_path):
    folder, variants, _ = week
    pupil = simulation.Pupil(1, variants[0], "inverted-ratio")
    tutor("mark", folder, save(tmp_path / "r.csv", simulation.own_table([pupil])), "-o", tmp_path)
    (page,) = (tmp_path / "feedback").iterdir()
    words = plain(page.read_text(encoding="utf-8"))
    assert "Pupil No1: 16 out of 17." in words
    assert "upside down" in words
    assert words.count("Right method, carried from your") == 3
