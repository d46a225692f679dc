"""The straight line's formulas, against published figures and independent calculations."""

import random
from fractions import Fraction as F  # noqa: N817

import numpy as np
import pytest
from regression.samples import (
    EXERCISE_1,
    EXERCISE_2,
    as_float,
    dataset,
    floats,
    peer_fit,
    problem_of,
    random_data,
)
from scipy import stats

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import as_json
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import round_at
from lsq_exact.exact.values import Undefined, compare
from lsq_exact.regression.model import Model
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import ROUTES
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.working import step

FIRST = problem_of(dataset(*EXERCISE_1), predict=6)
SECOND = problem_of(dataset(*EXERCISE_2), route="correlation", predict=10)
EXACT = {
    FIRST: "mean_x=3 mean_y=4 sxx=10 sxy=6 syy=6 sst=6 slope=3/5 intercept=11/5 sse=12/5 r2=3/5 "
    "adjusted_r2=7/15 r=sqrt(15)/5 s=2*sqrt(5)/5 se_slope=sqrt(2)/5 prediction=29/5 "
    "covariance=3/2 slope_x_on_y=1 intercept_x_on_y=-1",
    SECOND: "mean_x=9/2 mean_y=297/4 sxx=42 sxy=147 sst=1079/2 slope=7/2 intercept=117/2 sse=25 "
    "r2=1029/1079 sd_x=sqrt(6) s=5*sqrt(6)/6 prediction=187/2 covariance=21",
}
ROUNDED = {
    FIRST: "r=0.7746 sd_x=1.5811 sd_y=1.2247 s=0.8944 se_slope=0.2828 se_intercept=0.9381 t=2.1213 "
    "p=0.1240 slope_low=-0.3001 slope_high=1.5001 t_critical=3.182 mean_low=2.8146 "
    "mean_high=8.7854 prediction_low=1.6751 prediction_high=9.9249 spearman=0.7379 "
    "r_low=-0.3401 r_high=0.9842",
    SECOND: "r2=0.9537 adjusted_r2=0.9459 r=0.9766 sd_x=2.449 sd_y=8.779 s=2.0412 se_slope=0.3150 "
    "se_intercept=1.5905 t=11.112 p=0.00003165 slope_low=2.7293 slope_high=4.2707 "
    "mean_low=88.908 mean_high=98.092 prediction_low=86.715 prediction_high=100.285 "
    "spearman=0.9701 r_low=0.8718 r_high=0.9959 slope_x_on_y=0.2725",
}


def cases(table):
    return [(problem, *pair.split("=")) for problem in table for pair in table[problem].split()]


@pytest.mark.parametrize(("problem", "name", "exact"), cases(EXACT))
def test_exact_reference_figures(problem, name, exact):
    assert as_json(problem[name])["exact"] == exact


@pytest.mark.parametrize(("problem", "name", "printed"), cases(ROUNDED))
def test_rounded_reference_figures(problem, name, printed):
    assert str(round_at(problem[name], -len(printed.split(".")[1]))) == printed


def test_reference_residuals():
    assert list(FIRST.column("residuals")) == [F(e, 10) for e in (-8, 6, 10, -6, -2)]
    assert list(SECOND.column("residuals")) == [F(e, 2) for e in (0, -3, 2, 3, -4, 1, 6, -5)]


def test_steps_keep_the_unreduced_form():
    assert show(step(FIRST, "slope")) == "b = Sxy/Sxx = 6/10 = 3/5 = 0.6"
    assert show(step(FIRST, "r")).endswith("= 6/√60 ≈ 0.7746")
    calculator = problem_of(FIRST.source, notation="ax+b,SP")
    assert show(step(calculator, "slope")).startswith("a = SP/SSx = ")


@pytest.mark.parametrize("seed", range(15))
def test_agrees_with_statsmodels_and_scipy(seed):
    rng = random.Random(seed)
    data, level = random_data(rng, rng.randint(4, 80)), F(rng.choice([50, 90, 95, 99]), 100)
    x, y, risk = floats(data.x), floats(data.y), float(1 - level)
    peer, pearson = peer_fit(data, Model()), stats.pearsonr(x, y)
    predicted = peer.get_prediction([1, 12.5])
    expected = {
        ("intercept", "slope"): peer.params,
        ("se_intercept", "se_slope"): peer.bse,
        ("t", "p"): (peer.tvalues[1], peer.pvalues[1]),
        ("slope_low", "slope_high"): peer.conf_int(risk)[1],
        ("sse", "sst", "explained"): (peer.ssr, peer.centered_tss, peer.ess),
        ("r2", "adjusted_r2", "s"): (peer.rsquared, peer.rsquared_adj, peer.scale**0.5),
        ("mean_low", "mean_high"): predicted.conf_int(alpha=risk)[0],
        ("prediction_low", "prediction_high"): predicted.conf_int(obs=True, alpha=risk)[0],
        ("r", "r_low", "r_high"): (pearson[0], *pearson.confidence_interval(float(level))),
        ("sd_x", "sd_y", "covariance"): (x.std(ddof=1), y.std(ddof=1), np.cov(x, y)[0, 1]),
        ("slope_x_on_y", "intercept_x_on_y"): np.polyfit(y, x, 1),
    }
    problem = problem_of(data, predict="12.5", level=level)
    for names, values in expected.items():
        assert [as_float(problem[name]) for name in names] == pytest.approx(values, rel=1e-8)


@pytest.mark.parametrize("seed", range(10))
def test_spearman_with_ties_agrees_with_scipy(seed):
    rng = random.Random(seed)
    x, y = ([rng.randint(1, 6) for _ in range(20)] for _ in "xy")
    assert as_float(Problem(dataset(x, y))["spearman"]) == pytest.approx(stats.spearmanr(x, y)[0])


@pytest.mark.parametrize("seed", range(10))
def test_the_slope_is_exactly_the_weighted_mean_of_the_slopes_between_pairs(seed):
    data = random_data(random.Random(seed), 9)
    points = list(zip(data.x, data.y, strict=True))
    steps = [(x - u, y - v) for x, y in points for u, v in points]
    slope = sum(run * rise for run, rise in steps) / sum(run**2 for run, _ in steps)
    assert Problem(data)["slope"] == slope


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("seed", range(4))
def test_every_route_reaches_the_same_values(route, seed):
    problem = problem_of(random_data(random.Random(seed), 7), route=route, predict=3)
    by_route = Sheet(problem.given, problem.plan, problem.quantities)
    for name in problem.plan:
        if isinstance(value := by_route[name], Column):
            assert list(value) == list(problem.column(name))
        else:
            assert compare(value, problem[name]) == 0, name


@pytest.mark.parametrize(
    "given",
    [
        "n sum_x sum_y sum_xx sum_xy sum_yy",
        "n mean_x mean_y sxx sxy syy",
        "n mean_x mean_y sd_x sd_y r",
    ],
)
def test_summary_statistics_give_what_the_data_give(given):
    whole = Problem(random_data(random.Random(1), 12))
    summary = Problem(Summary({name: whole[name] for name in given.split()}))
    for name in ("slope", "intercept", "sse", "r", "r2", "s", "se_intercept", "p"):
        assert compare(summary[name], whole[name]) == 0, name
    assert "spearman" not in summary


@pytest.mark.parametrize(
    ("statistics", "message"),
    [
        ({"mean_x": 1, "mean_y": 2, "sd_x": 1, "sd_y": 1, "r": 2}, "no data can have"),
        ({"n": 5, "sum_x": 15, "sum_y": 20, "sum_xx": 40, "sum_xy": 66}, "no data can have"),
    ],
)
def test_impossible_summaries_are_refused(statistics, message):
    with pytest.raises(InputError, match=message):
        Problem(Summary({name: F(value) for name, value in statistics.items()}))


@pytest.mark.parametrize("route", ROUTES)
def test_constant_y_fits_and_says_what_is_undefined(route):
    problem = problem_of(dataset("1 2 4", "7 7 7"), route=route)
    assert (problem["slope"], problem["intercept"], problem["s"]) == (0, 7, 0)
    for name in ("r", "r2", "adjusted_r2", "spearman"):
        assert "every y is the same" in problem[name].reason


def test_two_points_fit_and_leave_no_scatter_to_measure():
    problem = Problem(dataset("1 3", "2 1"))
    assert (problem["slope"], problem["r"], problem["r2"]) == (F(-1, 2), -1, 1)
    for name in ("s", "se_slope", "t", "p", "slope_low", "adjusted_r2", "r_low"):
        assert isinstance(problem[name], Undefined), name


def test_a_tiny_spread_on_a_huge_offset_loses_nothing():
    problem = Problem(dataset([10**15 + F(i, 1000) for i in range(1, 6)], EXERCISE_1[1]))
    assert (problem["slope"], problem["r2"]) == (600, F(3, 5))


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [("1 2 3", "1 2", "3 values"), ("1", "1", "two points"), ("2 2", "1 3", "Every value of x")],
)
def test_data_with_no_line_are_refused(x, y, message):
    with pytest.raises(InputError, match=message):
        Problem(dataset(x, y))


def test_fishers_interval_exists_however_nearly_the_points_lie_on_a_line():
    problem = Problem(dataset("1 2 3 4 5", [1, 2, 3, 4, 5 + F(1, 10**60)]))
    assert as_float(problem["r_low"]) == 1
