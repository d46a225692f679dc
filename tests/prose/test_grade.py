from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lsq_exact
from lsq_exact.exact.errors import InputError
from lsq_exact.prose.context import KINDS, Context, Facts
from lsq_exact.prose.grade import LONGEST_ANSWER, grade
from lsq_exact.prose.model_sentences import model_sentence
from lsq_exact.prose.rubric import rubric
from lsq_exact.regression.variable import Variable

HOURS, SCORE = Variable("study hours", "hours"), Variable("exam score", "points")
VALUES = {"r2": Fraction(1029, 1079), "slope": Fraction(7, 2), "intercept": Fraction(117, 2)}
FACTS = Facts(n=8, on_line=1, x_low=Fraction(1), x_high=Fraction(8), values=VALUES)
R2, SLOPE, INTERCEPT = (Context(v, HOURS, SCORE, "observational", FACTS) for v in VALUES.values())
SOUND = "95% of the variation in exam score is explained by the line with study hours."


def test_feedback_quotes_the_faulty_clause_and_answers_it_from_the_data():
    result = grade("r2", f"{SOUND} So 95% of the dots are on the line.", R2)
    assert (result.verdict, result.misreadings) == ("wrong", ("points-on-line",))
    assert "“95% of the dots are on the line”" in result.message
    assert "1 of the 8 points" in result.message


def test_a_clause_with_two_faults_is_quoted_once_and_whole():
    result = grade("r2", "The study hours cause 95% of the exam score.", R2)
    assert set(result.misreadings) == {"causal", "share-of-response"}
    assert result.message.count("You wrote") == 1
    assert "“The study hours cause 95% of the exam score”" in result.message


def test_feedback_states_no_fact_that_it_was_not_given():
    text = "95% of the dots are on the line, and studying causes 95% of the variation."
    message = grade("r2", text, Context(R2.value, HOURS, SCORE)).message
    assert "Here" not in message
    assert "observational" not in message
    assert "observational" in grade("r2", text, R2).message


def test_feedback_notes_an_intercept_outside_the_data():
    assert "from 1 to 8" in grade("intercept", "The lowest score is 58.5.", INTERCEPT).message


def test_feedback_lists_what_is_missing_without_giving_the_answer_away():
    result = grade("r2", "Most of the variation is explained by the line.", R2)
    assert result.missing == ("value", "response", "explanatory")
    assert "exam score" in result.message
    assert "95" not in result.message
    assert model_sentence("r2", R2) not in result.message


def test_quoted_words_carry_no_terminal_codes():
    assert "\x1b" not in grade("r2", "The model is 95% \x1b\x07 accurate", R2).message


def test_a_randomised_design_allows_a_causal_slope():
    text = "One more hour of study causes the exam score to rise by 3.5 points on average."
    assert grade("slope", text, SLOPE).misreadings == ("causal",)
    assert grade("slope", text, replace(SLOPE, design="randomised")).verdict == "correct"


def test_an_exercise_may_waive_an_element():
    text = "Study hours explain 95% of the variation in exam score."
    assert grade("r2", text, R2).missing == ("model",)
    assert grade("r2", text, replace(R2, waived=frozenset({"model"}))).verdict == "correct"


def test_an_alias_names_its_variable():
    text = "95% of the variation in attainment is explained by the line."
    aliased = replace(R2, y=replace(SCORE, aliases=("attainment",)))
    assert grade("r2", text, R2).verdict == "review"
    assert grade("r2", text, aliased).missing == ("explanatory",)


def test_an_unfamiliar_name_is_asked_about():
    result = grade("r2", SOUND.replace("study hours", "cramming"), R2)
    assert (result.verdict, result.suggested) == ("review", "partial")
    assert result.question == "Which variable do you mean by “cramming”?"


def test_an_answer_about_other_variables_earns_no_credit():
    text = "95% of the variation in bananas is explained by the line with monkeys."
    assert grade("r2", text, R2).verdict == "review"


def test_a_perfect_fit_does_put_every_point_on_the_line():
    text = f"{SOUND.replace('95', '100')} 100% of the points lie on the line."
    assert grade("r2", text, replace(R2, value=Fraction(1))).verdict == "correct"


@pytest.mark.parametrize(
    "text",
    [
        f"{SOUND} Maybe it is 95% accurate?",
        f"{SOUND} So the model is 95% legit.",
        "Study hours explain 95% of the wobble in exam score.",
        "El 95% de la variación de la nota se explica por las horas de estudio.",
    ],
)
def test_what_cannot_be_told_goes_to_review(text):
    assert grade("r2", text, R2).verdict == "review"


@pytest.mark.parametrize("text", ["", "   ", "?", "()", "95%"])
def test_saying_nothing_earns_nothing(text):
    assert grade("r2", text, R2).verdict == "wrong"


def test_bad_input_is_refused_with_its_remedy():
    with pytest.raises(InputError, match="few sentences"):
        grade("r2", "a" * (LONGEST_ANSWER + 1), R2)
    with pytest.raises(InputError, match="Leave out the working"):
        grade("interval", "1 " * 1000, R2)
    with pytest.raises(InputError, match="Choose from r2"):
        grade("variance", SOUND, R2)


AWKWARD = "not no each per ( ) , . 0 1 -3.5 1/0 1e999 1,2,3 half = “ ”"
FRAGMENTS = SOUND.split() + AWKWARD.split()
TEXTS = st.text(max_size=60) | st.lists(st.sampled_from(FRAGMENTS), max_size=25).map(" ".join)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(KINDS), TEXTS, TEXTS, TEXTS, st.fractions(0, 1))
def test_any_text_gets_a_consistent_grade(kind, text, x, y, value):
    result = grade(kind, text, Context(value, Variable(x), Variable(y, unit=x)))
    assert result.message
    assert bool(result.missing) == (result.verdict == "partial")
    assert result.verdict == "wrong" or not result.misreadings
    assert set(result.missing) <= set(rubric(kind).elements)
    assert set(result.misreadings) <= set(rubric(kind).misreadings)


@pytest.mark.parametrize(
    ("added", "verdict"),
    [
        ("So out of 100 students, 95 would land right on it.", "review"),
        ("You can rely on it about that often.", "review"),
        ("That is a lot.", "correct"),
        ("The other 5% is due to other factors.", "correct"),
        ("It does not show that studying causes anything.", "correct"),
    ],
)
def test_an_afterthought_must_be_checked_or_harmless(added, verdict):
    assert grade("r2", f"{SOUND} {added}", R2).verdict == verdict


def test_a_word_with_no_place_in_the_claim_is_asked_about():
    text = "With 0 study hours, the predicted range of exam scores is 58.5."
    result = grade("intercept", text, INTERCEPT)
    assert (result.verdict, result.question) == ("review", "What do you mean by “range”?")


@pytest.mark.parametrize(
    ("share", "verdict"),
    [("85", "correct"), ("84", "correct"), ("80", "correct"), ("87", "wrong"), ("86.4", "wrong")],
)
def test_about_stretches_only_a_round_figure(share, verdict):
    said = f"About {share}% of the variability in price is explained by the regression on age."
    graded = lsq_exact.interpret("r2", said, value="0.846", x_name="age", y_name="price")
    assert graded.verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "95% of the variation in exam score among these apprentices is explained by the line.",
        "95% of the variation in exam score is explained by the regression lnie.",
    ],
)
def test_who_was_measured_and_a_slip_are_no_other_variable(text):
    assert grade("r2", text, R2).missing == ("explanatory",)


@pytest.mark.parametrize("side", ["less", "greater"])
def test_a_one_sided_test_may_find_too_little(side):
    context = Context(Fraction(3, 10), HOURS, SCORE, alternative=side)
    text = "As p > 0.05, there is not enough evidence of a {} link between hours and exam score."
    verdicts = [
        grade("conclusion", text.format(s), context).verdict for s in ("negative", "positive")
    ]
    assert verdicts[side == "greater"] == "correct"
    assert verdicts[side == "less"] in ("partial", "review")
