import json

import pytest
from classroom.simulation import load
from classroom.small_week import RIGHT


@pytest.fixture
def played(tutor, tmp_path):
    """Plays a lesson, and gives the path of its report."""

    def play(source, student, answers, *options):
        (path := tmp_path / f"reports/{student}.json").parent.mkdir(exist_ok=True)
        options = "--student", student, "--report", path, "--restart", *options
        tutor("exercise", source, *options, stdin="\n".join(answers) + "\n")
        return path

    return play


def test_a_reports_answers_are_marked_again_and_its_score_is_ignored(mark, played, week, tmp_path):
    played(week / "v01.toml", "Ann", ["skip", *RIGHT["v01"]])
    path = played(week / "v02.toml", "Bo", ["skip", "9", "9", "9", *RIGHT["v02"][1:]])
    report = json.loads(path.read_text(encoding="utf-8")) | {"score": 5}
    for question in report["questions"]:
        question |= {"points": 1, "tries": [t | {"verdict": "exact"} for t in question["tries"]]}
    path.write_text(json.dumps(report))
    (tmp_path / "reports/notes.json").write_text("[]")
    scores, reported = mark(tmp_path / "reports")
    assert (scores, "it is not a report" in reported) == ({"Ann": "5", "Bo": "4"}, True)


def test_a_report_on_other_numbers_is_held(mark, played, week, tmp_path):
    played(week / "v01.toml", "Ann", ["skip", *RIGHT["v01"]])
    played(week / "v01.toml", "Bo", ["skip", "skip"], "--fresh")
    scores, reported = mark(tmp_path / "reports")
    assert (scores, "Held, set on other data: Bo" in reported) == ({"Ann": "5"}, True)


def test_a_report_is_marked_in_the_letters_that_its_student_chose(tutor, played, week, tmp_path):
    source = week / "v01.toml"
    step = '{ equation = "intercept" }'
    source.write_text(source.read_text().replace("{ explore = true }", step))
    report = played(source, "Ann", ["15a + 5b = 20", *RIGHT["v01"]], "--notation", "ax+b")
    assert tutor("mark", source, report, "-o", tmp_path / "out").status == 0
    assert load(tmp_path / "out/marks.csv")[0]["score"] == "6"
