"""Slips of the hand and odd files, met with the right refusal and no loss."""

import pytest

import lsq_exact
from lsq_exact.course import exhibits
from lsq_exact.course.loading import load_number
from lsq_exact.exact.errors import InputError
from lsq_exact.lessons.lesson import Lesson, tried
from lsq_exact.pages import passages
from lsq_exact.variants.making import fresh_exercise

X, Y = [1, 2, 3, 4, 5], [2, 4, 5, 4, 5]
FILE = f'format = 1\ntitle = "T"\nx.values = {X}\ny.values = {Y}\n'


def test_variants_spare_their_source_and_other_files(tutor, tmp_path):
    for name in ("v01.toml", "v2024.toml"):
        (tmp_path / name).write_text(FILE)
    run = tutor("variants", tmp_path / "v01.toml", "--count", 1, "--force", "-o", tmp_path)
    assert run.status and (tmp_path / "v01.toml").read_text() == FILE
    assert tutor("variants", 2, "--count", 1, "--force", "-o", tmp_path).status == 0
    assert (tmp_path / "v2024.toml").read_text() == FILE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FILE.replace("format = 1", 'format = "1"'), "whole number"),
        (FILE.replace('"T"', "\u201cT\u201d"), "curly quotes"),
        (FILE.replace("title =", "title\u00a0="), "no-break space"),
        (FILE + "predict = " + "9" * 5000, "thousands of digits"),
        (FILE + '[[steps]]\nask = "slope"\nid = "score"', "column of a class"),
    ],
    ids=["format", "quotes", "space", "digits", "id"],
)
def test_a_file_is_refused_with_its_cause(tutor, tmp_path, text, cause):
    (tmp_path / "e.toml").write_text(text, encoding="utf-8")
    assert cause in " ".join(tutor("key", tmp_path / "e.toml").err.split())


def test_an_empty_folder_of_responses_is_named(tutor, tmp_path):
    assert "responses (" in " ".join(tutor("mark", 2, tmp_path, "-o", tmp_path / "m").err.split())


def test_a_summary_is_not_advised_a_range(tutor, tmp_path):
    run = tutor("variants", "--given", "mean_x=3,mean_y=4,sd_x=2,sd_y=3,r=0", "-o", tmp_path / "v")
    assert "other statistics" in " ".join(run.err.split())


@pytest.mark.parametrize("command", ["worksheet", "exercise"])
def test_many_rows_are_given_as_sums(tutor, tmp_path, command):
    (tmp_path / "d.csv").write_text("x,y\n" + "".join(f"{i},{i % 7}\n" for i in range(3000)))
    run = tutor(command, tmp_path / "d.csv")
    assert str(sum(i * i for i in range(3000))) in run.out and run.out.count("\n") < 400


def test_no_conclusion_rests_on_an_undefined_interval(tutor):
    assert "slope, undefined" not in tutor("solve", "--given", "slope=2,intercept=1,r2=0,n=10").text


def test_a_long_answer_is_clipped():
    lesson = Lesson(load_number(2))
    assert len(tried(lesson, lesson.current, "9" * 10**5)[0].typed) < 4000


def test_variants_differ_in_their_right_letters():
    variants = (fresh_exercise(load_number(6), seed) for seed in range(4))
    letters = {tuple(q.answer() for q in each.questions if q.choices) for each in variants}
    assert len(letters) > 1


@pytest.mark.parametrize(
    "options",
    [{"degree": "2"}, {"degree": 1.5}, {"notation": 3}, {"x_name": 3}, {"intercept": "no"}],
)
def test_the_api_refuses_the_wrong_type(options):
    with pytest.raises(InputError, match="must be"):
        lsq_exact.fit(X, Y, **options)


def test_the_api_treats_other_models_as_the_command_does():
    assert "= mx" in str(lsq_exact.fit(X, Y, intercept=False, notation="mx+c"))
    with pytest.raises(InputError, match="route"):
        lsq_exact.fit(X, Y, degree=2, route="sums")


def test_every_exhibit_has_a_drawer():
    assert passages._DRAWERS.keys() == exhibits._NEEDS.keys()


def test_one_column_cannot_be_both_x_and_y(tutor, tmp_path):
    (tmp_path / "d.csv").write_text("a,b\n1,2\n2,5\n3,5\n")
    run = tutor("solve", tmp_path / "d.csv", "--x", 1, "--y", 1)
    assert "same column" in " ".join(run.err.split())


def test_an_endless_name_is_named_as_the_fault(tutor):
    run = tutor("key", "--x", "1,2,3", "--y", "1,3,4", "--x-name", "a" * 3000)
    assert "Give a name" in " ".join(run.err.split())


@pytest.mark.parametrize(("kind", "text"), [(None, "Good."), ("r2", None), ("r2", b"Good.")])
def test_the_api_interprets_only_strings(kind, text):
    with pytest.raises(InputError, match="must be a string"):
        lsq_exact.interpret(kind, text, value="0.6")


def test_a_vast_range_gives_handy_numbers(tutor, tmp_path):
    (tmp_path / "e.toml").write_text(FILE + "x.range = [1, 1e300]\ny.range = [0, 1000000]\n")
    assert tutor("variants", tmp_path / "e.toml", "--seed", 1, "-o", tmp_path / "v").status == 0
    for each in tutor("key", tmp_path / "v", "--json").json["exercises"]:
        assert all(0 <= float(value) < 1000 for value in each["x"] + each["y"])
