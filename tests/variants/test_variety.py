"""Variants differ from each other, and keep what an author's words depend on."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, islice
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import linregress

from lsq_exact.course.loading import load_number, load_text
from lsq_exact.course.toml_file import file_text
from lsq_exact.questions.judging import judge_answers
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.stated_statistics import pairs_in
from lsq_exact.sources import Request
from lsq_exact.variants.making import variants_of

BORDERLINE = """
format = 1
title = "T"
x.values = [14, 17, 19, 22, 23, 27]
y.values = {y}
[[steps]]
ask = "p"
[[steps]]
prompt = "Is there evidence of a relationship?"
choices = [{{ text = "Yes", right = {yes}, why = "." }}, {{ text = "No", right = {no}, why = "." }}]
"""
JUST_FOUND, JUST_MISSED = [31, 48, 42, 47, 62, 60], [31, 50, 42, 45, 62, 58]


def some(exercise, count):
    return list(islice(variants_of(exercise, 1), count))


def columns(exercise):
    source = exercise.problem.source
    return [np.array(list(map(float, column))) for column in (*source.xs, source.y)]


def p_values(y, yes, no):
    exercise = load_text(BORDERLINE.format(y=y, yes=yes, no=no), Path("mine.toml"))
    return [linregress(*columns(each)).pvalue for each in (exercise, *some(exercise, 30))]


def test_a_class_shares_few_x_values_patterns_of_residuals_or_answers():
    variants = some(load_number(2), 60)
    xs, signs, answers = Counter(), Counter(), []
    for x, y in map(columns, variants):
        fit = linregress(x, y)
        xs[tuple(x)] += 1
        signs[tuple(np.sign((y - fit.intercept - fit.slope * x).round(9)))] += 1
        found = x.mean(), y.mean(), x.std(), y.std(), fit.rvalue, fit.slope, fit.intercept
        answers.append(np.round(found, 6))
    assert max(xs.values()) <= 2
    assert max(signs.values()) <= 5
    assert np.mean([sum(one == other) for one, other in combinations(answers, 2)]) < 0.6


def test_a_balanced_design_stays_balanced_on_other_levels():
    designs = {tuple(columns(variant)[0]) for variant in some(load_number(8), 6)}
    assert len(designs) > 3
    assert all(set(Counter(design).values()) == {2} for design in designs)


def test_a_fixed_choice_keeps_the_tests_decision():
    assert all(p < 0.05 for p in p_values(JUST_FOUND, "true", "false"))
    assert all(p > 0.05 for p in p_values(JUST_MISSED, "false", "true"))


def test_a_choice_by_comparison_lets_the_decision_vary():
    assert {p < 0.05 for p in p_values(JUST_MISSED, '"p < 0.05"', '"p >= 0.05"')} == {True, False}


X = "1,2,3,4,5,6,7,8"


@pytest.mark.parametrize(
    ("xs", "y", "settings", "terms"),
    [
        ([X], "3,4,8,15,24,37,48,66", {"degree": 2}, lambda x, y: ([x**0, x, x**2], y)),
        ([X], "2,4,7,8,10,11,15,16", {"intercept": False}, lambda x, y: ([x], y)),
        ([X, "3,1,4,1,5,9,2,6"], "8,7,14,12,19,27,21,28", {}, lambda u, v, y: ([u**0, u, v], y)),
        (
            [X],
            "9,19,33,50,85,131,220,370",
            {"transform": "ln(y)"},
            lambda x, y: ([x**0, x], np.log(y)),
        ),
        ([X], "20,11,7,6,4,4,3,2", {"transform": "1/x", "row": 2}, lambda x, y: ([x**0, 1 / x], y)),
        (["a,b,a,a,b,b,a,b"], "12,19,15,11,22,17,14,20", {}, lambda x, y: ([x**0, x], y)),
    ],
)
def test_every_model_has_variants_like_it_whose_files_earn_full_marks(xs, y, settings, terms):
    def fitted(exercise):
        design, response = terms(*columns(exercise))
        return sm.OLS(response, np.column_stack(design)).fit()

    original = Request(x=xs, y=y, settings=Settings.read(**settings)).exercise()
    variants = [load_text(file_text(each.file), Path("v.toml")) for each in some(original, 4)]
    assert len({each.fingerprint for each in (original, *variants)}) == 5
    for variant in variants:
        old, new, problem = fitted(original), fitted(variant), variant.problem
        assert [float(problem[name]) for name in problem.coefficients] == pytest.approx(new.params)
        assert new.params[-1] * old.params[-1] > 0
        assert new.rsquared == pytest.approx(old.rsquared, abs=1 / 3)
    judgements = judge_answers({q: q.answer() for q in variant.questions})
    assert sum(each.points for each in judgements.values()) == original.out_of


def test_statistics_do_not_share_the_originals_last_digits():
    exercise = Request(given=pairs_in("n=25,slope=15,intercept=300,s=200.01")).exercise()
    assert len({each.problem["s"] % 1 for each in some(exercise, 10)}) > 6


def test_a_printout_without_n_goes_on_implying_one():
    printout = """Predictor      Coef   SE Coef       T       P
        Constant    171.865     5.881   29.23   0.000
        Age         -3.3146    0.2362  -14.03   0.000
        S = 9.4127   R-Sq = 94.3%   R-Sq(adj) = 93.8%"""
    for variant in some(Request(printout=printout).exercise(), 5):
        t, r2, adjusted = (variant.problem.given[name] for name in ("t", "r2", "adjusted_r2"))
        assert abs(t**2 / (t**2 + 12) - r2) < Fraction(1, 1000)
        assert abs(1 - (1 - r2) * 13 / 12 - adjusted) < Fraction(2, 1000)


def test_two_statistics_are_enough_for_a_class():
    exercise = Request(given=pairs_in("n=10,sse=12")).exercise()
    assert len({each.problem["sse"] for each in some(exercise, 40)}) == 40
