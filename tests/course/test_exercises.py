"""The shipped course, worked as a student would work it."""

import json
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from lsq_exact.course.loading import course_files, course_outline, load_number
from lsq_exact.lessons.lesson import Entry, Lesson, tried
from lsq_exact.prose.context import KINDS
from lsq_exact.prose.rubric import rubric
from lsq_exact.variants.making import fresh_exercise
from lsq_exact.variants.traps import CLASSIC_SLIPS

NUMBERS = list(course_files())


def sit(tutor, tmp_path, number, lines):
    report = tmp_path / "report.json"
    run = tutor("exercise", number, "--report", report, stdin="\n".join(lines) + "\n")
    assert run.status == 0, run.err
    return run, json.loads(report.read_text(encoding="utf-8"))


def question(number, name):
    return next(each for each in load_number(number).questions if each.id == name)


def nonsense_for(question):
    if question.choices:
        return next(choice.letter for choice in question.choices if not choice.right)
    return "The moon is made of cheese." if question.form == "essay" else "987654.321"


def test_the_course_has_sixteen_exercises_numbered_as_their_files():
    assert [file.id for file in course_outline().values()] == [str(n) for n in range(1, 17)]


@pytest.mark.parametrize("number", NUMBERS)
def test_its_own_key_earns_full_marks(tutor, tmp_path, number):
    (key,) = tutor("key", number, "--json").json["exercises"]
    run, report = sit(tutor, tmp_path, number, [each["answer"] for each in key["questions"]])
    assert report["score"] == report["out_of"] >= 7
    assert "{" not in run.out


@pytest.mark.parametrize("number", NUMBERS)
def test_nonsense_earns_nothing(number):
    for each in load_number(number).questions:
        assert each.judge(nonsense_for(each)).points == 0, each.id


@pytest.mark.parametrize("number", NUMBERS)
def test_every_question_has_hints_and_working(tutor, tmp_path, number):
    questions = load_number(number).questions
    lines = [line for each in questions for line in (*["hint"] * len(each.hints()), "skip")]
    _, report = sit(tutor, tmp_path, number, lines)
    assert report["finished"]
    assert report["score"] == 0
    assert all(len(each.hints()) >= 2 and each.working() for each in questions)


@pytest.mark.parametrize(
    ("number", "name", "worked_by_hand"),
    [
        (4, "guess_sse", "23"),
        (4, "lifted_sse", "31.5"),
        (5, "slope", "-110.8/378.8"),
        (5, "intercept_shift", "8.46"),
        (6, "prediction_2", "-180"),
        (7, "slope_x_on_y", "21/22"),
        (8, "slope_low", "0.361"),
        (10, "slope", "336/406"),
        (10, "slope_2", "-1.5"),
        (10, "spearman", "1 - 6*66/(7*48)"),
        (11, "covariance", "0.72*24*300"),
        (11, "t", "-0.62/0.19"),
        (11, "r", "-sqrt(0.262)"),
        (12, "b2", "-3"),
        (12, "adjusted_r2_cubic", "1 - 17.5/(186/4)"),
        (12, "slope_origin", "207/30"),
    ],
)
def test_answers_agree_with_a_hand_calculation(number, name, worked_by_hand):
    assert question(number, name).judge(worked_by_hand).points == 1


@pytest.mark.parametrize("name", ["", "second", "third", "fourth"])
def test_anscombes_sets_share_the_figures_that_the_story_quotes(name):
    problem = load_number(9).problems[name]
    quoted = {"intercept": "3", "slope": "0.5", "r2": "0.67", "mean_x": "9", "mean_y": "7.5"}
    assert all(round(problem[key], 2) == Fraction(value) for key, value in quoted.items())


def test_every_classic_slip_and_misreading_is_practised():
    practised = {key for file in course_outline().values() for key in file.practises}
    misreadings = {key for kind in KINDS for key in rubric(kind).misreadings}
    assert {*CLASSIC_SLIPS, "truncated", *misreadings} <= practised


def test_neither_place_nor_length_gives_the_right_choice_away():
    questions = [q for number in NUMBERS for q in load_number(number).questions]
    tells = Counter()
    for each in (choices := [each for each in questions if each.choices]):
        by_length = sorted(each.choices, key=lambda choice: len(choice.text))
        tells.update([each.answer()], shortest=by_length[0].right, longest=by_length[-1].right)
    assert max(tells.values()) < 0.4 * len(choices), tells


@pytest.mark.parametrize("number", NUMBERS)
def test_each_foreseen_mistake_is_wrong_and_explained(number):
    questions = [q for q in load_number(number).questions if hasattr(q, "mistakes")]
    for each in questions:
        for mistake in each.mistakes:
            judgement = each.judge(str(mistake.value))
            assert judgement.points == 0
            assert judgement.undecided or judgement.message == mistake.why


def test_a_formula_may_be_worked_from_the_students_own_rounded_value():
    lesson = Lesson(load_number(7))
    for line in ("42", "21", "22", "0.5", "0.955"):
        lesson = lesson.after(tried(lesson, lesson.current, line)[0])
    lesson = lesson.after(Entry(lesson.current.id, "skip"))
    assert tried(lesson, lesson.current, "1.910")[0].verdict == "carried"
    assert tried(lesson, lesson.current, "1.940")[0].verdict == "wrong"


def test_a_worksheet_may_show_a_fit_only_where_it_gives_nothing_away():
    anscombe, cars = load_number(9), load_number(10)
    assert anscombe.given_at(anscombe.steps[0]) == ["fit", "residual_plot"]
    assert not any("fit" in shown for step in cars.steps for shown in cars.given_at(step))


def fitted(y, *xs):
    return sm.OLS(np.array(y, float), sm.add_constant(np.array(xs, float).T)).fit()


def by_peers(exercise):
    """Each numerical answer of exercises 13 to 16, from statsmodels and SciPy."""
    source = exercise.problem.source
    if exercise.id == "13":
        a, b, se = (float(source.statistics[name]) for name in ("intercept", "slope", "se_slope"))
        interval = stats.t.interval(0.95, 16, b, se)
        return [(a, b), b / se, 16, stats.t.cdf(b / se, 16), interval]
    y, xs = list(source.y), [list(x) for x in source.xs]
    if exercise.id == "14":
        fit = fitted(y, *xs)
        at, third, s = fit.params @ (1, 48), fit.resid[2], fit.scale**0.5
        others = np.delete(fit.resid, 2).sum()
        return [fit.fittedvalues[2], third, others, 25 - at, at + 1.5, s, (25 - at) / s]
    if exercise.id == "15":
        logs = np.log(np.array(y, float))
        a, b = fitted(logs, *xs).params
        at = a + 14 * b
        return [logs[2], b, a, at, np.exp(at), (np.exp(a), b), np.exp(b), np.log(2) / b]
    ordinary, electric = (
        [float(v) for v, x in zip(y, xs[0], strict=True) if x == g] for g in (0, 1)
    )
    both, gap = fitted(y, *xs), np.mean(electric) - np.mean(ordinary)
    pooled = stats.ttest_ind(electric, ordinary).statistic
    predictions = both.params @ (1, 1, 6), both.params @ (1, 0, 6)
    return [gap, np.mean(ordinary), pooled, *predictions, both.mse_resid, both.fvalue]


@pytest.mark.parametrize("seed", [None, 1, 2])
@pytest.mark.parametrize("number", [13, 14, 15, 16])
def test_the_later_exercises_agree_with_statsmodels_on_any_numbers(number, seed):
    exercise = load_number(number)
    exercise = fresh_exercise(exercise, seed) if seed else exercise
    numerical = [each for each in exercise.questions if each.boxes]
    for each, truth in zip(numerical, by_peers(exercise), strict=True):
        typed = each.joined([f"{value:.6g}" for value in np.atleast_1d(truth)])
        assert each.judge(typed).verdict in ("exact", "rounded"), (each.id, typed)
