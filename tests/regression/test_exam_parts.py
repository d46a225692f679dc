"""Tests, transforms, groups and few givens, against SciPy, statsmodels and mpmath."""

import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from mpmath import mp
from regression.samples import as_float, dataset, floats, peer_fit, problem_of, random_data
from scipy import stats

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.values import MAX_DIGITS, Approximate, Undefined, compare, to_decimal
from lsq_exact.regression.model import Model
from lsq_exact.regression.summary import Summary

CURVES = {
    "ln({})": (np.log, np.exp),
    "log10({})": (np.log10, lambda v: 10**v),
    "sqrt({})": (np.sqrt, np.square),
    "1/{}": (np.reciprocal, np.reciprocal),
    "{}^2": (np.square, np.sqrt),
    "({}-20)/5": (lambda v: (v - 20) / 5, lambda v: 5 * v + 20),
}


def positive_data(seed):
    rng = random.Random(seed)
    x = [Fraction(v, 10) for v in rng.sample(range(10, 200), rng.randint(6, 25))]
    return dataset(x, [20 + 2 * v + Fraction(rng.randint(-50, 50), 10) for v in x])


@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
@pytest.mark.parametrize("seed", range(4))
def test_the_slopes_test_agrees_with_scipy(alternative, seed):
    rng = random.Random(seed)
    data = random_data(rng, rng.randint(5, 40))
    peer = stats.linregress(floats(data.x), floats(data.y), alternative=alternative)
    usual = problem_of(data, alternative=alternative, level=90)
    assert as_float(usual["p"]) == pytest.approx(peer.pvalue)
    # With no correlation, (r + 1)/2 has a beta distribution.
    half, tail = data.n / 2 - 1, 0.05 if alternative == "two-sided" else 0.1
    assert as_float(usual["r_critical"]) == pytest.approx(2 * stats.beta.isf(tail, half, half) - 1)

    shifted = problem_of(data, alternative=alternative, level=90, null="0.75")
    less_null = floats(data.y) - 0.75 * floats(data.x)
    peer = stats.linregress(floats(data.x), less_null, alternative=alternative)
    assert as_float(shifted["t"]) == pytest.approx(peer.slope / peer.stderr)
    assert as_float(shifted["p"]) == pytest.approx(peer.pvalue)
    assert shifted["slope_low"] == problem_of(data, level=90)["slope_low"]


@pytest.mark.parametrize("seed", range(3))
def test_several_predictions_and_one_residual(seed):
    data = random_data(random.Random(seed), 12)
    peer = peer_fit(data, Model())
    problem = problem_of(data, predict=[3, "-1.5"], observed=7)
    expected = peer.predict([[1, 3], [1, -1.5]])
    assert [as_float(problem[n]) for n in ("prediction", "prediction_2")] == pytest.approx(expected)
    assert as_float(problem["residual"]) == pytest.approx(7 - expected[0])
    assert as_float(problem_of(data, predict=3, row=5)["residual"]) == pytest.approx(peer.resid[4])


@pytest.mark.parametrize("seed", range(3))
def test_two_groups_are_the_pooled_t_test(seed):
    rng = random.Random(seed)
    zero, one = ([rng.randint(0, 50) for _ in range(size)] for size in (7, 11))
    problem = problem_of(dataset([0] * 7 + [1] * 11, zero + one), groups="old,new", predict="new")
    peer = stats.ttest_ind(one, zero)
    assert [as_float(problem[name]) for name in "tp"] == pytest.approx(
        [peer.statistic, peer.pvalue]
    )
    assert problem["intercept"] == Fraction(sum(zero), 7)
    assert problem["prediction"] == Fraction(sum(one), 11)


@pytest.mark.parametrize("of_y", CURVES)
@pytest.mark.parametrize("of_x", ["", "ln({})", "1/{}", "({}-20)/5"])
def test_a_transformed_fit_agrees_with_numpy_and_turns_back(of_x, of_y):
    data = positive_data(len(of_x + of_y))
    across, (up, back) = CURVES[of_x][0] if of_x else np.positive, CURVES[of_y]
    transforms = [text.format(letter) for text, letter in ((of_x, "x"), (of_y, "y")) if text]
    problem = problem_of(data, transform=transforms, predict=9)
    peer = stats.linregress(across(floats(data.x)), up(floats(data.y)))
    ours = [as_float(problem[name]) for name in ("slope", "intercept", "r", "se_slope")]
    assert ours == pytest.approx([peer.slope, peer.intercept, peer.rvalue, peer.stderr])
    prediction = back(peer.intercept + peer.slope * across(9.0))
    assert as_float(problem["original_prediction"]) == pytest.approx(prediction)


def test_a_coding_is_exact_and_decodes_to_the_plain_line():
    data = positive_data(1)
    coded, plain = problem_of(data, transform=["(x-7)/3", "10y+2"]), problem_of(data)
    assert coded["original_slope"] == plain["slope"]
    assert coded["original_intercept"] == plain["intercept"]
    assert isinstance(coded["slope"], Fraction) and compare(coded["r"], plain["r"]) == 0


@pytest.mark.parametrize("degree", [1, 2])
def test_what_follows_from_a_log_is_approximate_with_every_digit_right(degree):
    data = positive_data(2)
    problem = problem_of(data, transform="ln(y)", degree=degree)
    assert isinstance(problem["sum_x"], Fraction)
    assert all(isinstance(problem[name], Approximate) for name in ("sum_y", "sse", "r2"))
    with mp.workdps(120):
        rows = [
            [(mp.mpf(v.numerator) / v.denominator) ** k for k in range(degree + 1)] for v in data.x
        ]
        logs = [mp.log(mp.mpf(v.numerator) / v.denominator) for v in data.y]
        solved, _ = mp.qr_solve(mp.matrix(rows), mp.matrix(logs))
        for name, true in zip(problem.coefficients, solved, strict=True):
            assert isinstance(problem[name], Approximate)
            assert abs(mp.mpf(str(to_decimal(problem[name]))) / true - 1) < 10**-MAX_DIGITS


@pytest.mark.parametrize(
    ("transform", "message"),
    [
        ("ln(y)", "In row 3, y is 0"),
        ("sqrt(x)", "In row 1, x is −1"),
        ("1/y", "In row 3"),
        ("y^2", "In row 4, y is −2"),
        ("log(y)", "Write ln or log10"),
        ("x*y", "one variable in it once"),
    ],
)
def test_a_transform_that_will_not_do_says_where(transform, message):
    with pytest.raises(InputError, match=message):
        problem_of(dataset("-1 2 3 4", "5 1 0 -2"), transform=transform)


def test_a_negative_prediction_of_a_root_is_not_squared():
    problem = problem_of(dataset("1 2 3", "9 4 1"), transform="sqrt(y)", predict=9)
    assert isinstance(problem["original_prediction"], Undefined)


def test_whatever_follows_from_any_few_givens_is_what_the_data_give():
    whole = problem_of(dataset("1 2 4 7 9", "19 14 15 8 3"))
    names = "n mean_x sxx sxy syy sd_y slope se_slope r r2 sse s t f".split()
    sets = random.Random(3).sample([*combinations(names, 2), *combinations(names, 3)], 120)
    found = 0
    for given in sets:
        part = problem_of(Summary({name: whole[name] for name in given}))
        for name in set(names) - set(given):
            if name in part:
                found += 1
                assert compare(part[name], whole[name]) == 0, f"{name} from {given}"
    assert found > 150
