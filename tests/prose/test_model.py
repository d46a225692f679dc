from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prose.stored import context_for

import lsq_exact
from lsq_exact.prose.context import KINDS
from lsq_exact.prose.grade import grade
from lsq_exact.prose.model_sentences import model_sentence

VARIABLES = st.sampled_from(
    [
        ("study hours", "hours", "exam score", "points"),
        ("x", "", "y", ""),
        ("body weight", "kg", "heart weight", "g"),
        ("advertising", "thousand dollars", "sales", "units"),
        ("drop height", "feet", "top speed", "miles per hour"),
        ("training epochs", "", "test accuracy", "%"),
        ("gdp_per_capita", "dollars", "lifeExp", "years"),
    ]
)
OPTIONS = [(), ("transform=ln(y)",), ("transform=log10(y)",), ("transform=ln(x)",)]
OPTIONS += [("transform=ln(x)", "transform=ln(y)"), ("groups=control,treated",), ("level=0.9",)]
OPTIONS += [("alternative=less",), ("null=2",), ("null=3", "alternative=greater")]


@st.composite
def questions(draw):
    kind, value = draw(st.sampled_from(KINDS)), Fraction(draw(st.integers(1, 997)), 997)
    if kind not in ("r2", "correlation", "conclusion"):
        value *= Fraction(10) ** draw(st.integers(-3, 1))
    if kind not in ("r2", "s", "conclusion"):
        value *= draw(st.sampled_from([1, -1]))
    typed = f"{value},{value + 3}" if kind == "interval" else str(value)
    return kind, context_for(kind, *draw(VARIABLES), typed, *draw(st.sampled_from(OPTIONS)))


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(questions())
def test_the_rules_credit_a_model_sentence_in_other_words(question):
    kind, context = question
    text = f"{model_sentence(kind, context)} Yes."
    assert grade(kind, text, context).verdict == "correct", text


def test_the_model_sentence_is_right_whatever_the_variables_are_called():
    context = context_for("r2", "not", "", "variability", "", "0.6")
    assert grade("r2", model_sentence("r2", context), context).verdict == "correct"


@pytest.mark.parametrize(
    ("kind", "value", "options", "words"),
    [
        ("r2", "2/3", "", "About 66.7% of the variability in price is accounted for by"),
        ("slope", "-1340", "", "in age (years), the predicted price falls by 1340 dollars."),
        ("slope", "3.12345678", "", "rises by about 3.123 dollars."),
        ("slope", "0.083", "transform=ln(y)", "the predicted price rises by about 8.3%."),
        ("slope", "0.30103", "transform=log10(y)", "rises by about 100%."),
        ("slope", "250", "transform=ln(x)", "1% increase in age, the predicted price rises by 2.5"),
        ("slope", "-5", "groups=new,used", "5 dollars lower for “used” than for “new”."),
        ("intercept", "-2.5", "", "When age is 0, the predicted price is −2.5 dollars."),
        ("correlation", "-0.8", "", "a strong, negative, linear association between age and"),
        ("correlation", "0", "", "There is no linear association between age and price."),
        ("s", "1/3", "", "The actual price is typically about 0.3333 dollars away from"),
        ("residual", "-40", "", "is 40 dollars lower than the value that the line predicts."),
        ("interval", "1,2.5", "level=0.9", "90% confident that the true slope of price on age"),
        ("conclusion", "0", "alternative=less", "almost 0, is less than α = 0.05, there is"),
        ("conclusion", "0.2", "", "not enough evidence of a linear relationship between age"),
    ],
)
def test_wording(kind, value, options, words):
    context = context_for(kind, "age", "years", "price", "dollars", value, *options.split())
    assert words in model_sentence(kind, context)


def test_other_models_name_every_predictor_and_are_not_called_a_line():
    fit = lsq_exact.fit({"age": [1, 2, 3, 5, 8], "size": [2, 1, 4, 4, 9]}, [3, 4, 8, 9, 20])
    assert lsq_exact.interpret("r2", "", fit).model_sentence.endswith("model with age and size.")
    curve = lsq_exact.fit([1, 2, 3, 5, 8], [3, 4, 8, 9, 20], degree=2)
    assert "line" not in lsq_exact.interpret("s", "", curve).model_sentence


def test_r2_of_several_predictors_is_complete_only_with_all_of_them():
    fit = lsq_exact.fit({"age": [1, 2, 3, 5, 8], "rooms": [2, 1, 4, 4, 9]}, [3, 4, 8, 9, 20])
    said = f"{float(fit.r2):.1%} of the variation in y is explained by the model with "
    assert lsq_exact.interpret("r2", f"{said}rooms and age", fit).verdict == "correct"
    assert lsq_exact.interpret("r2", f"{said}age", fit).missing == ("explanatory",)
