from fractions import Fraction

import pytest

from lsq_exact.prose.context import Context
from lsq_exact.prose.mentions import find_mentions
from lsq_exact.regression.variable import Variable


def found(text, tag, x="study hours", y="exam score"):
    mentions = find_mentions(text, Context(Fraction(1), Variable(x), Variable(y)))
    return [mention for mention in mentions if mention.is_a(tag)]


def number(text):
    (mention,) = found(text, "NUMBER")
    return mention.number.share


@pytest.mark.parametrize(
    "text",
    ["60%", "60 per cent", ".6", "0,6", "3/5", "sixty percent", "three-fifths", "6 out of 10",
     "six times in ten", "point six", "6e-1"],
)  # fmt: skip
def test_ways_to_write_a_share(text):
    assert number(text).value == Fraction(3, 5)


@pytest.mark.parametrize(
    ("text", "value"),
    [("-$1,340.50", "-1340.5"), ("negative 145", "-145"), ("two hundred and sixty-five", "265"),
     ("one and a half", "1.5"), ("$1.7k", "1700"), ("−0.5", "-0.5")],
)  # fmt: skip
def test_ways_to_write_an_amount(text, value):
    assert number(text).value == Fraction(value)


@pytest.mark.parametrize(
    ("text", "truth", "fair"),
    [
        ("95%", "0.9537", True),
        ("69%", "0.697", True),
        ("68.23%", "0.68", True),
        ("nearly two thirds", "0.6", True),
        ("over half", "0.56", True),
        ("25,000", "24800", True),
        ("over half", "0.44", False),
        ("half", "0.25", False),
        ("68%", "0.86", False),
        ("0.6%", "0.6", False),
        ("21.5", "-21.5", False),
    ],
)
def test_how_loosely_a_number_may_be_given(text, truth, fair):
    assert number(text).stands_for(Fraction(truth)) == fair


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sqft_living", "living area"),
        ("YearsExperience", "experiance"),
        ("air temperature", "temp"),
        ("grade point average", "GPA"),
        ("mpg", "miles per gallon"),
        ("weight", "how heavy"),
        ("class attendance", "attending"),
        ("Größe", "größe"),
    ],
)
def test_ways_to_name_a_variable(name, text):
    assert found(text, "X", x=name)


def test_a_word_that_both_names_share_names_neither():
    names = {"x": "5K time", "y": "marathon time"}
    assert found("the time", "X", **names) == found("the time", "Y", **names) == []


def test_words_inside_a_name_trigger_nothing():
    assert found("test accuracy", "ACCURATE", y="test accuracy") == []
    assert found("Quiz 1 score and CO2", "NUMBER", x="Quiz 1 score") == []
    assert found("line speed", "MODEL", x="line speed") == []
