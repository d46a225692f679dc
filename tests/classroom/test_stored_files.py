"""What a teacher made with release 0.1.0 opens whole."""

import json
import shutil
from pathlib import Path

import pytest
from classroom import lms
from classroom.simulation import load, save

STORED = Path(__file__).parents[1] / "stored" / "0.1.0"
VARIANTS = STORED / "variants"
SENTENCES = [row["interpret_r2"] for row in load(STORED / "responses.csv")]


def scores(folder):
    return [
        (row["variant"], row["score"], row["needs_review"]) for row in load(folder / "marks.csv")
    ]


def test_a_marks_folder_keeps_its_marks_decisions_and_pages(tutor, tmp_path):
    folder = shutil.copytree(STORED / "marks", tmp_path / "marks")
    run = tutor("mark", VARIANTS, STORED / "responses.csv", "-o", folder)
    assert (run.status, "! " in run.err) == (0, False)
    assert load(folder / "marks.csv") == load(STORED / "marks/marks.csv")

    def decisions(marks):
        kept = "student", "question", "points", "comment", "status", "ref"
        return sorted([row[name] for name in kept] for row in load(marks / "review.csv"))

    def names(marks):
        return {path.relative_to(marks) for path in marks.rglob("*")}

    assert decisions(folder) == decisions(STORED / "marks")
    assert names(folder) == names(STORED / "marks")


@pytest.mark.parametrize(("source", "name"), [(VARIANTS, "report-v01.json"), (1, "report.json")])
def test_a_report_earns_the_score_that_it_was_given(tutor, tmp_path, source, name):
    report = json.loads((STORED / name).read_text(encoding="utf-8"))
    assert tutor("mark", source, STORED / name, "-o", tmp_path).status == 0
    assert scores(tmp_path) == [(report["exercise"], str(report["score"]), "0")]


def moodle_download(path):
    items, attempts = lms.moodle_items(STORED / "quiz.xml"), []
    for number, cloze in enumerate(items[:3]):
        response = lms.cloze_response(gap.right_answer for gap in cloze.gaps)
        drawn = [(cloze, response), (items[5 - number], SENTENCES[2 - number])]
        attempts.append(("Pupil", str(number), f"{number}@example.org", drawn))
    return [save(path / "moodle.csv", lms.moodle_export(attempts))]


def canvas_downloads(path):
    for number, (items, _) in enumerate(lms.canvas_quizzes(STORED / "quiz.zip")):
        marked = (item for item in items if item.kind.startswith(("numerical", "multiple")))
        answers = [*(lms.as_canvas_keeps(item.right_answer) for item in marked), SENTENCES[number]]
        yield save(path / f"{number}.csv", lms.canvas_export(items, [("A B", number, answers)]))


@pytest.mark.parametrize("download", [moodle_download, canvas_downloads])
def test_a_quiz_that_is_already_set_is_marked(tutor, tmp_path, download):
    assert tutor("mark", VARIANTS, *download(tmp_path), "-o", tmp_path / "out").status == 0
    assert scores(tmp_path / "out") == [(f"v0{number}", "17", "0") for number in (1, 2, 3)]


@pytest.mark.parametrize("download", [moodle_download, lambda _: [STORED / "report-v01.json"]])
def test_work_with_no_fingerprint_is_not_marked_against_another_set(tutor, tmp_path, download):
    tutor("variants", 2, "--count", 3, "--seed", 8, "-o", tmp_path / "other")
    run = tutor("mark", tmp_path / "other", *download(tmp_path), "-o", tmp_path / "out")
    assert (run.status, "No paper belongs to these exercises" in run.err) == (2, True)
    assert not (tmp_path / "out").exists()
