"""Every model and kind of source goes through every command."""

import json
from pathlib import Path

import pytest

PRINTOUTS = Path(__file__).parent / "regression" / "printouts"
ROWS = "--x=1,2,3,5,6,8,9 --y=12,15,21,24,35,41,56"
SOURCES = {
    "origin": f"{ROWS} --no-intercept --predict=7",
    "parabola": f"{ROWS} --degree=2 --predict=4 --syllabus=wooldridge",
    "two predictors": f"{ROWS} --x=3,1,4,1,5,9,2 --predict=4,4",
    "one-sided": f"{ROWS} --null=3 --alternative=greater --level=90 --row=2 --syllabus=ap",
    "predictions": f"{ROWS} --predict=4 --predict=7 --observed=20 --syllabus=ib",
    "growth": f"{ROWS} --transform=ln(y) --predict=7",
    "power": f"{ROWS} --transform=log10(y) --transform=log10(x) --numbers=decimal",
    "coding": f"{ROWS} --transform=(x-5)/2 --transform=y-20 --predict=7 --syllabus=a-level",
    "letters": f"{ROWS} --x-symbol=v --y-symbol=T --numbers=exact",
    "groups": "--x=old,new,old,new,new,old,new --y=12,25,21,24,35,11,30",
    "sums": "--given=Sxx=42,Sxy=147,Syy=539.5",
    "slope and error": "--given=slope=2.5,se_slope=0.8,n=12 --alternative=greater",
    "printout": f"--printout={PRINTOUTS / 'r.txt'} --predict=6 --observed=160",
    "calculator": f"--printout={PRINTOUTS / 'ti84.txt'}",
}
every_source = pytest.mark.parametrize("name", SOURCES)


def assert_full_marks(tutor, tmp_path, *source):
    (exercise,) = tutor("key", *source, "--json").json["exercises"]
    answers = "\n".join(question["answer"] for question in exercise["questions"])
    report = tmp_path / "report.json"
    lesson = tutor("exercise", *source, "--report", report, stdin=answers)
    assert lesson.status == 0, lesson.err
    result = json.loads(report.read_text("utf-8"))
    assert [each for each in result["questions"] if len(each["tries"]) != 1] == []
    assert result["finished"] and result["score"] == result["out_of"] > 1


@every_source
def test_check_credits_every_number_that_solve_prints(tutor, name):
    source = SOURCES[name].split()
    found = tutor("solve", *source, "--json", "--digits=6").json["quantities"]
    numbers = {k: v["decimal"] for k, v in found.items() if "decimal" in v}
    if name == "parabola":
        # Under that syllabus, these letters mean the explained sum.
        numbers["SSR"] = numbers.pop("sse")
    checked = tutor("check", *source, *(f"{k}={v}" for k, v in numbers.items()), "--json")
    verdicts = {mark["quantity"]: mark["verdict"] for mark in checked.json["marks"]}
    assert {k: v for k, v in verdicts.items() if v not in ("exact", "rounded")} == {}
    assert len(verdicts) == len(numbers)


@every_source
def test_a_lesson_gives_full_marks_to_its_key(tutor, tmp_path, name):
    assert_full_marks(tutor, tmp_path, *SOURCES[name].split())


@every_source
def test_variants_keep_the_questions_and_go_to_paper_and_quizzes(tutor, tmp_path, name):
    source, week = SOURCES[name].split(), tmp_path / "week"
    made = tutor("variants", *source, "--count=2", "--seed=1", "-o", week)
    assert made.status == 0, made.err
    (original,) = tutor("key", *source, "--json").json["exercises"]
    first, second = (each["questions"] for each in tutor("key", week, "--json").json["exercises"])
    assert [each["id"] for each in first] == [each["id"] for each in original["questions"]]
    assert [each["answer"] for each in first] != [each["answer"] for each in second]
    assert_full_marks(tutor, tmp_path, min(week.glob("*v0*.toml")))
    for command, output in (
        (["key"], "key.html"),
        (["worksheet"], "sheets.md"),
        (["quiz", "--to=moodle"], "quiz.xml"),
        (["quiz", "--to=canvas"], "quiz.zip"),
    ):
        run = tutor(*command, week, "-o", tmp_path / output)
        assert run.status == 0, run.err
