"""Questions of each kind, judged alone and carried from one another."""

from decimal import Decimal
from pathlib import Path

import pytest

from lsq_exact.course.loading import load_number, load_text
from lsq_exact.lessons.lesson import Lesson, tried
from lsq_exact.questions.judging import judge_answers, judge_next

# Sxx = 21, Sxy = 27, SSE = 51/7, and the line is 2.5 + 9x/7.
DATA = """format = 1
title = "T"
x = { name = "rainfall", unit = "cm", values = [1, 2, 4, 7] }
y = { name = "yield", unit = "kg", values = [3, 7, 6, 12] }
"""


def questions(*steps, head=""):
    text = DATA + head + "\n" + "".join(f"[[steps]]\n{step}\n" for step in steps)
    return load_text(text, Path("mine.toml")).questions


def verdicts(asked, *typed):
    return [each.verdict for each in judge_answers(dict(zip(asked, typed, strict=True))).values()]


def test_a_formula_carries_the_students_own_prediction():
    asked = questions(
        'ask = "prediction"', 'formula = "170 - prediction"\nprompt = "?"', head="predict = 100"
    )
    assert verdicts(asked, "140", "30") == ["wrong", "carried"]
    assert verdicts(asked, "131.07", "30") == ["rounded", "wrong"]
    # From a slope of 1.29.
    assert judge_next(asked[1], "38.5", {asked[0]: "131.5"}).verdict == "carried"


def test_a_formula_carries_from_another_data_set():
    asked = questions(
        'ask = "slope"',
        'ask = "slope"\ndata = "less"',
        'formula = "slope - less.slope"\nprompt = "?"',
        head="[data.less]\nwithout = 4",
    )
    assert verdicts(asked, "9/7", "11/14", "1/2") == ["exact"] * 3
    assert verdicts(asked, "5", "3", "2") == ["wrong", "wrong", "carried"]
    assert verdicts(asked, "5", "3", "7.25") == ["wrong"] * 3


def test_a_prediction_is_carried_only_at_its_own_x():
    asked = questions(
        'ask = "slope"',
        'ask = "prediction"\npredict = 3',
        'ask = "residual"\npredict = 3\nobserved = 50',
        'ask = "residual"\npredict = 5\nobserved = 50',
    )
    assert verdicts(asked, "9/7", "20", "30", "30") == ["exact", "wrong", "carried", "wrong"]


def test_an_error_is_carried_through_another_model():
    asked = questions('ask = "slope"', 'ask = "prediction"', head="intercept = false\npredict = 7")
    assert verdicts(asked, "2.36", "16.52") == ["wrong", "carried"]


@pytest.mark.parametrize("step", ['ask = "slope"', 'formula = "sxy / sxx"\nprompt = "?"'])
@pytest.mark.parametrize(
    ("rule", "typed", "verdict"),
    [
        ("digits = 4", "1.29", "imprecise"),
        ("digits = 4", "1.286", "rounded"),
        ("places = 1", "1.3", "rounded"),
        ("", "1.17", "wrong"),
        ('tolerance = "10%"', "1.17", "rounded"),
        ("tolerance = 0.01", "1.17", "wrong"),
    ],
)
def test_the_precision_asked_for_is_respected(step, rule, typed, verdict):
    assert verdicts(questions(f"{step}\n{rule}"), typed) == [verdict]


def test_a_key_has_as_many_digits_as_its_question_asks_for():
    (p,) = questions('ask = "p"\ndigits = 9')
    assert p.judge(p.answer()).points == 1


def test_exercise_5_does_not_take_a_slope_rounded_too_soon():
    slope = next(each for each in load_number(5).questions if each.id == "slope")
    assert [slope.judge(typed).verdict for typed in ("-0.29", "-0.2925")] == [
        "imprecise",
        "rounded",
    ]


def test_a_syllabus_sets_the_precision_and_the_waivers():
    slope, r2 = questions('ask = "slope"', 'interpret = "r2"', head='syllabus = "a-level"')
    assert str(slope.precision) == "3 significant figures"
    assert r2.judge("82.7% of the variation in yield is explained by rainfall.").points == 2


def test_an_authors_own_words_explain_a_foreseen_mistake():
    mistake = 'mistakes = [{ formula = "sxx / sxy", why = "Flip it.", reveals = "flipped" }]'
    (slope,) = questions(f'ask = "slope"\n{mistake}')
    judgement = slope.judge("0.778")
    assert (judgement.points, judgement.message, judgement.faults) == (0, "Flip it.", ("flipped",))
    assert slope.judge("0.7").message != "Flip it."


@pytest.mark.parametrize(
    ("step", "right", "wrong"),
    [
        ('hypothesis = "null"\nnull = 1', "H0: beta = 1", "beta = 0"),
        ('hypothesis = "alternative"\nalternative = "less"', "β < 0", "β ≠ 0"),
        # t = 3.087 on 2 degrees of freedom, where a table has 2.920 and 4.303.
        ('ask = "p"', "0.05 < p < 0.1", "0.02 < p < 0.05"),
        ('ask = "r_critical"', "0.950", "0.900"),
        ('ask = "f"', "9.529", "4.765"),
        ('ask = "slope_interval"', "1.286 ± 1.792", "(0.469, 2.10)"),
        ('ask = "line_x_on_y"', "x = -1 + 0.643y", "x = -1.94 + 0.778y"),
        ("conditions = true", "linear, independent, normal, equal variance, random", "linear"),
    ],
)
def test_each_part_of_inference_can_be_asked(step, right, wrong):
    (question,) = questions(step)
    assert question.judge(right).points == question.judge(question.answer()).points > 0
    assert question.judge(wrong).verdict == "wrong"


def test_a_condition_that_is_denied_goes_to_review():
    (question,) = questions("conditions = true")
    judgement = question.judge("linear, not independent, normal, equal variance, random")
    assert judgement.verdict == "review"
    assert "not independent" in judgement.query


def test_a_choice_is_right_by_its_comparison():
    choices = '{ text = "Yes", right = "p < 1 - level", why = "" }, '
    choices += '{ text = "No", right = "p >= 1 - level", why = "" }'
    step = f'prompt = "Significant?"\nchoices = [{choices}]'
    assert [q.answer() for q in questions(step, step + "\nlevel = 0.9")] == ["b", "a"]


def test_an_essay_goes_to_the_teacher():
    assert verdicts(questions('essay = true\nprompt = "Discuss."'), "Well.") == ["review"]


def test_a_sentence_about_the_students_own_wrong_value_earns_the_carried_share():
    sentence = "For each extra cm of rainfall, the predicted yield rises by 5 kg."
    for head, points in (("", 2), ("carried = 0.25", Decimal("0.5"))):
        slope, written = questions('ask = "slope"', 'interpret = "slope"', head=head)
        assert judge_answers({slope: "5", written: sentence})[written].points == points
        assert judge_answers({slope: "9/7", written: sentence})[written].points == 0


def test_a_sentence_is_judged_on_the_scale_that_was_fitted():
    (written,) = questions('interpret = "slope"', head='transform = "ln(y)"')
    sentence = "For each extra cm of rainfall, the predicted yield rises by about {}."
    assert [written.judge(sentence.format(each)).points for each in ("20%", "0.186 kg")] == [2, 0]
    assert not any("percent" in item for item in written.guide()[-1].items)


def test_a_sentence_in_doubt_costs_no_try_and_names_the_doubt():
    lesson = Lesson(load_text(DATA + '[[steps]]\ninterpret = "slope"', Path("mine.toml")))
    typed = "For each extra cm of sunshine, the predicted yield rises by 1.29 kg."
    entry, judgement = tried(lesson, question := lesson.current, typed)
    assert judgement.verdict == "review"
    assert "sunshine" in judgement.query
    assert lesson.after(entry).record(question).tries_left == question.tries


def test_an_error_is_carried_from_a_step_with_a_point_of_its_own():
    asked = questions('ask = "sxx"', 'ask = "slope"\npredict = 3', 'ask = "intercept"')
    assert verdicts(asked, "21", "5", "-10.5") == ["exact", "wrong", "carried"]


def test_r2_is_credited_to_every_predictor():
    text = DATA.replace("x = {", 'x = [{ name = "sunshine", values = [5, 3, 9, 4] }, {')
    text = text.replace("7] }", "7] }]") + '[[steps]]\ninterpret = "r2"'
    (written,) = load_text(text, Path("mine.toml")).questions
    assert "sunshine and rainfall" in written.answer()
    assert written.judge(written.answer()).points == 2
