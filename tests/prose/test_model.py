from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_exact.prose.context import KINDS, Context
from lsq_exact.prose.grade import grade
from lsq_exact.prose.model_sentences import model_sentence
from lsq_exact.prose.vocabulary import entries, table
from lsq_exact.regression.variable import Variable

# The tutor's own vocabulary makes the most confusing names.
WORDS = [word for listing in table("statistics").values() for word in entries(listing)]
WORDS += ["not", "of", "the", "0", "60%", "x", "y", "height"]
NAMES = st.text(max_size=12) | st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(
    " ".join
)
UNITS = st.sampled_from(["", "%", "hours", "thousand dollars", "L/100 km"]) | NAMES
VARIABLES = st.builds(Variable, NAMES, UNITS)


@st.composite
def questions(draw):
    kind = draw(st.sampled_from(KINDS[:5]))
    value = draw(st.fractions(0, 1))
    if kind not in ("r2", "correlation"):
        value *= Fraction(10) ** draw(st.integers(-30, 30))
    if kind not in ("r2", "s"):
        value *= draw(st.sampled_from([1, -1]))
    return kind, Context(value, draw(VARIABLES), draw(VARIABLES))


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(questions())
def test_every_model_sentence_is_graded_correct(question):
    kind, context = question
    assert grade(kind, model_sentence(kind, context), context).verdict == "correct"


@pytest.mark.parametrize(
    ("kind", "value", "words"),
    [
        ("r2", "2/3", "About 66.7% of the variability in price is accounted for by"),
        ("slope", "-1340", "increase in age (years), the predicted price falls by 1340 dollars."),
        ("intercept", "-2.5", "When age is 0, the predicted price is −2.5 dollars."),
        ("correlation", "-0.8", "a strong, negative, linear association between age and price."),
        ("correlation", "0", "There is no linear association between age and price."),
        ("s", "1/3", "The actual price is typically about 0.3333 dollars away from"),
    ],
)
def test_wording(kind, value, words):
    context = Context(Fraction(value), Variable("age", "years"), Variable("price", "dollars"))
    assert words in model_sentence(kind, context)


def test_a_name_that_would_blur_into_the_sentence_is_quoted():
    context = Context(Fraction(3, 5), Variable("not"), Variable("variability"))
    assert "in “variability” is" in model_sentence("r2", context)


def test_words_with_their_vowels_left_out_are_read():
    context = Context(Fraction(3, 5), Variable("rainfall"), Variable("yield"))
    text = "60 prcnt of the vartn in yield is explnd by the rgrssn on rainfall"
    assert grade("r2", text, context).verdict == "correct"
