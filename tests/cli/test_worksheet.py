import re

import pytest

from lsq_exact.course.loading import course_files, load_number

LEAKY = """
format = 1
title = "Leaks"
story = "The slope is {slope}."
x.values = [1, 2, 4, 7, 9]
y.values = [31, 85, 62, 158, 219]

[[steps]]
text = "The line is {line}."
show = ["data", "sums_table", "fit", "residual_table", "step:slope"]
ask = "slope"
after = "So it is {slope}."

[[steps]]
prompt = "Which way does it go?"
choices = [{ text = "Up", right = true, why = "SECRET" }, { text = "Down", why = "SECRET" }]
"""


@pytest.fixture
def leaky(tmp_path):
    (tmp_path / "leaky.toml").write_text(LEAKY, encoding="utf-8")
    return tmp_path / "leaky.toml"


def test_no_worked_value_reaches_the_sheet(tutor, leaky):
    page = tutor("worksheet", leaky).text
    assert set(re.findall(r"\d+\.\d+|\d+/\d+|\d\d+", page)) == {"31", "85", "62", "158", "219"}
    assert "SECRET" not in page
    assert "a) Up b) Down" in page


def test_json_has_the_questions_and_no_answers(tutor, leaky):
    (exercise,) = tutor("worksheet", leaky, "--json").json["exercises"]
    assert exercise["questions"] == [
        {"id": "slope", "prompt": "Find the slope, b.", "points": 1},
        {
            "id": "choice",
            "prompt": "Which way does it go?",
            "points": 1,
            "choices": {"a": "Up", "b": "Down"},
        },
    ]


def test_a_sheet_has_a_name_line_the_data_once_and_empty_tables(tutor):
    page = tutor("worksheet", 1).text
    assert "Name ___" in page
    assert page.count("x 1 2 3 4 5 y 2 4 5 4 5") == 1
    assert page.count("3 5 ______") == 2


def test_no_table_is_offered_for_sums_that_the_question_gives(tutor):
    assert "(x − x̄)²" not in tutor("worksheet", 8).text


def test_each_sheet_starts_a_page(tutor, tmp_path):
    tutor("worksheet", 1, 2, 4, "-o", tmp_path / "sheets.tex")
    source = (tmp_path / "sheets.tex").read_text(encoding="utf-8")
    assert re.findall(r"\\cleardoublepage\S+\s+\\section\*\{Exercise (\d)", source) == ["2", "4"]


@pytest.mark.parametrize("number", list(course_files()))
def test_a_sheet_and_its_key_number_the_same_questions(tutor, number):
    sheet, key = (
        re.findall(
            r"\n\n(\d+(?:\.|\(\w\))) .*?(\d)\s+points?\]", tutor(command, number).out, re.DOTALL
        )
        for command in ("worksheet", "key")
    )
    assert sheet == key
    assert len(sheet) == sum(bool(each.number) for each in load_number(number).questions) > 0


def test_a_sheet_says_which_group_is_0(tutor):
    assert "x is 0 for new and 1 for old" in tutor("worksheet", "--x=old,new,new", "--y=1,3,4").text


def test_a_question_names_its_precision_only_if_it_is_not_the_usual_one(tutor, tmp_path):
    steps = 'steps = [{ ask = "slope" }, { ask = "r" }, { ask = "intercept", places = 0 }]'
    (path := tmp_path / "t.toml").write_text(f"places = 2\n{LEAKY.split('[[')[0]}{steps}")
    page = tutor("worksheet", path).text
    assert "Give answers to 2 decimal places unless a question says otherwise" in page
    assert re.findall("Give it to (.*?)\\.", page) == ["the nearest whole number"]
