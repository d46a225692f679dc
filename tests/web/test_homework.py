"""What the homework form is answered with. No browser is needed."""

import re
from html import unescape

import pytest

from lsq_exact.web.screens.homework import OPTIONS
from lsq_exact.web.screens.homework_result import homework_result

COLUMNS = "x\ty\n1\t2\n2\t4\n3\t5\n4\t4\n5\t5"


def result(pasted, work="", **boxes):
    blank = dict.fromkeys([*OPTIONS, "sentence"], "")
    return homework_result(blank | {"kind": "r2", "pasted": pasted, "work": work} | boxes)


def tones(html):
    return re.findall(r"tone (right|wrong|carried|unsure|warning)", html)


def words(html):
    return unescape(re.sub("<[^>]+>", "", html))


@pytest.mark.parametrize(
    "pasted",
    [
        COLUMNS,
        "x: 1, 2, 3, 4, 5\ny: 2, 4, 5, 4, 5",
        "y = [2,4,5,4,5]\nx = [1,2,3,4,5]",
        "Time (s): 1 2 3 4 5\r\nDistance (m): 2 4 5 4 5\r\n",
        "1,2,3,4,5\n2,4,5,4,5",
        "x: 1,5; 2,5; 3,5\ny: 1; 1,6; 2,2",
        "1,5;2,5\n2,5;3,1",
        "(1, 2), (2, 4), (3, 5), (4, 4), (5, 5)",
        "∑x = 15, ∑y=20, ∑x^2=55, ∑xy=66, n=5",
        "mean of x = 3\nSxx: 10\nSxy: 6",
        "Sxx = 2 1/2\nSxy = 3/2",
        "LinReg\ny=a+bx\na=2.2\nb=.6000\nr²=.6\nr=.7745966692",
    ],
)
def test_a_question_is_read_as_a_student_would_paste_it(pasted):
    assert tones(result(pasted, "slope = 0.600")) == ["right"]
    assert tones(result(pasted, "slope = 0.2")) == ["wrong"]


@pytest.mark.parametrize(
    ("boxes", "work"),
    [
        ({"degree": "origin"}, "b = 66/55"),
        ({"degree": "2"}, "b2 = -2/7"),
        ({"transform": "x^2"}, "b = 32/374"),
        ({"predict": "6; 8"}, "prediction_2 = 7"),
        ({"predict": "6", "observed": "7"}, "residual = 1.2"),
        ({"row": "3"}, "residual = 1"),
        ({"alternative": "greater"}, "p = 0.062"),
        ({"null": "0.6"}, "t = 0"),
        ({"syllabus": "ib"}, "a = 0.6"),
        ({"notation": "mx + b"}, "b = 2.2"),
        ({"x": "y", "y": "x"}, "b = 1"),
    ],
)
def test_each_box_changes_what_is_right(boxes, work):
    assert tones(result(COLUMNS, work, **boxes)) == ["right"]
    assert tones(result(COLUMNS, work)) != ["right"]


def test_a_sentence_is_graded_with_its_fault_underlined():
    html = result(COLUMNS, sentence="I think that the model is 60% accurate")
    assert tones(html) == ["wrong"]
    assert "accurate" in "".join(re.findall("<mark>(.*?)</mark>", html))


@pytest.mark.parametrize(
    ("pasted", "remedy"),
    [
        ("", "Paste what you were given"),
        ("a,b,c\n1,2,3\n2,4,1\n3,5,7", "“x column” and “y column”"),
        ("x: 1,2,3\ny: 1,2,3,4", "x has 3 values and y has 4"),
        ("1,2\n" * 30_000, "over 100,000 characters"),
    ],
    ids=["empty", "three columns", "uneven", "huge"],
)
def test_what_cannot_be_read_names_the_remedy_in_the_pages_own_words(pasted, remedy):
    html = result(pasted, "b = 1")
    assert tones(html) == ["warning"]
    assert remedy in words(html)
