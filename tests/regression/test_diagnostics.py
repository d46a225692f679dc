"""Run as a script, this measures the false-alarm rates on many more data sets."""

import random
import sys
from itertools import accumulate, product

import numpy as np
import pytest
import statsmodels.api as sm
from regression.samples import (
    ANSCOMBE,
    EXERCISE_1,
    EXERCISE_2,
    dataset,
    floats,
    hundredths,
    peer_fit,
    random_data,
)
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import durbin_watson

from lsq_exact.exact.errors import InputError
from lsq_exact.regression import residual_checks as checks
from lsq_exact.regression.diagnostics import diagnose, without
from lsq_exact.regression.model import Model
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings


def kinds(fit):
    return [caution.kind for caution in diagnose(fit)]


SPREADS = {
    "even": lambda rng, i: i,
    "normal": lambda rng, i: rng.gauss(50, 15),
    "skewed": lambda rng, i: rng.lognormvariate(2, 1.5),
    "two groups": lambda rng, i: i % 2 * 20,
}
ORDERS = {
    "as drawn": lambda point: 0,
    "by x, then y": lambda point: point,
    "by y": lambda point: point[-1],
}
MODELS = {
    "line": Model(),
    "origin": Model(intercept=False),
    "parabola": Model(degree=2),
    "two predictors": Model(predictors=2),
}


def false_alarms(n, spread, order, model, runs):
    """The share of well-behaved data sets that draw any warning."""
    rng, raised = random.Random(f"{n} {spread} {order}"), 0
    for _ in range(runs):
        xs = [hundredths(SPREADS[spread](rng, i) for i in range(n))]
        xs += [hundredths(rng.gauss(10, 4) for _ in range(n)) for _ in range(model.predictors - 1)]
        y = hundredths(2 * sum(row) + rng.gauss(0, 30) for row in zip(*xs, strict=True))
        points = sorted(zip(*xs, y, strict=True), key=ORDERS[order])
        raised += bool(kinds(fitted(dataset(*zip(*points, strict=True)), model)))
    return raised / runs


def fitted(data, model):
    return Problem(data, Settings(degree=model.degree, intercept=model.intercept))


def test_anscombes_quartet():
    assert [kinds(Problem(dataset(*columns))) for columns in ANSCOMBE] == [
        [],
        ["curvature"],
        ["outlier", "influence"],
        ["leverage", "influence"],
    ]


def test_the_fourth_set_has_constant_x_without_its_far_point():
    problem = Problem(dataset(*ANSCOMBE[3]))
    influence = diagnose(problem)[-1]
    assert influence.rows == (8,) and "x is constant" in influence.message
    with pytest.raises(InputError, match="Without row 8, x is constant"):
        without(problem, 8)


@pytest.mark.parametrize(
    "columns", [EXERCISE_1, EXERCISE_2, ("1 2", "3 5"), ("1 2 3", "1 5 2"), ("1 2 3 4", "2 4 6 8")]
)
def test_plain_and_degenerate_data_draw_no_warning(columns):
    assert kinds(Problem(dataset(*columns))) == []


@pytest.mark.parametrize(("at", "expected"), [(0, 1), (1, 0), (5, 0), (6, 1)])
def test_extrapolation_starts_beyond_the_ends(at, expected):
    assert (
        kinds(Problem(dataset(*EXERCISE_1), Settings(predict=(str(at),))))
        == ["extrapolation"] * expected
    )


def test_rows_keep_their_numbers_when_others_are_left_out():
    fit = without(Problem(dataset(*ANSCOMBE[2])), 1)
    assert diagnose(fit)[0].rows == (3,)


def test_a_bend_is_not_also_taken_for_dependence():
    rng, x = random.Random(3), range(40)
    data = dataset(x, hundredths(value**2 / 10 + rng.gauss(0, 2) for value in x))
    assert kinds(Problem(data)) == ["curvature"]
    assert kinds(fitted(data, Model(degree=2))) == []


def test_a_bend_among_several_predictors_is_named():
    rng = random.Random(4)
    u, v = (hundredths(rng.uniform(0, 10) for _ in range(40)) for _ in "uv")
    y = hundredths(a + b * b + rng.gauss(0, 1) for a, b in zip(u, v, strict=True))
    assert "v^2" in diagnose(fitted(dataset(u, v, y), Model(predictors=2)))[0].message


def test_dependence_is_one_sided():
    rng = random.Random(5)
    x = hundredths(rng.uniform(0, 10) for _ in range(60))
    drift = hundredths(accumulate(rng.gauss(0, 1) for _ in x))
    zigzag = hundredths((-1) ** i + rng.gauss(0, 0.2) for i in range(60))
    assert "dependence" in kinds(Problem(dataset(x, drift)))
    assert "dependence" not in kinds(Problem(dataset(x, zigzag)))


@pytest.mark.parametrize("model", [Model(), Model(degree=2), Model(predictors=3)])
def test_the_statistics_agree_with_statsmodels(model):
    data = random_data(random.Random(6), 25, model.predictors)
    fit, peer = fitted(data, model).solution, peer_fit(data, model)
    distances = [float(checks.cooks_distance(fit, index)) for index in range(25)]
    assert distances == pytest.approx(peer.get_influence().cooks_distance[0])
    assert float(checks.durbin_watson(fit.residuals)) == pytest.approx(durbin_watson(peer.resid))


def test_the_moments_of_d_are_those_of_its_eigenvalues():
    data = random_data(random.Random(7), 12, 2)
    design = peer_fit(data, Model(predictors=2)).model.exog
    steps = np.diff(np.eye(12) - design @ np.linalg.pinv(design), axis=0)
    roots = np.linalg.eigvalsh(steps.T @ steps)[3:]
    moments = checks.durbin_watson_moments(fitted(data, Model(predictors=2)).solution)
    assert list(map(float, moments)) == pytest.approx([roots.mean(), 2 * roots.var() / 11])


def test_the_rules_decide_as_statsmodels_does_on_awkward_data():
    rng, seen = random.Random(8), set()
    for _ in range(60):
        x = hundredths(rng.expovariate(0.3) for _ in range(rng.randint(8, 40)))
        bend, fan = rng.choice([0, 0.1]), rng.choice([0, 1])
        data = dataset(x, hundredths(bend * v * v + rng.gauss(0, 1 + fan * v) for v in x))
        fit, peer = fitted(data, Model()).solution, peer_fit(data, Model())
        theirs = (
            peer_fit(data, Model(degree=2)).pvalues[2] < 0.05,
            het_breuschpagan(peer.resid, sm.add_constant(floats(data.x)))[3] < 0.01,
            list(np.flatnonzero(peer.outlier_test()[:, 2] < 0.03)),
        )
        patterns = bool(checks.missing_power(fit)), bool(checks.fanning(fit))
        assert patterns == theirs[:2]
        assert set(checks.outliers(fit)) >= set(theirs[2])
        seen |= set(enumerate(map(bool, theirs)))
    assert len(seen) == 6, "each rule should have been seen both to fire and to stay silent"


@pytest.mark.parametrize(
    "planted",
    [{4: 30, 7: 30}, {2: 40, 9: -40}, {10: 30, 11: 30}, {0: -50, 5: 50, 6: 50}],
    ids=str,
)
def test_gross_outliers_do_not_hide_each_other(planted):
    rng = random.Random(9)
    y = hundredths(2 * i + rng.gauss(0, 1) + planted.get(i, 0) for i in range(12))
    found = {caution.kind: caution.rows for caution in diagnose(Problem(dataset(range(12), y)))}
    assert found["outlier"] == tuple(i + 1 for i in planted)


@pytest.mark.parametrize("n", [8, 10, 20])
def test_two_gross_outliers_are_nearly_always_both_named(n):
    rng, named = random.Random(n), 0
    for _ in range(30):
        x, planted = hundredths(rng.uniform(0, 20) for _ in range(n)), rng.sample(range(n), 2)
        y = hundredths(2 * v + rng.gauss(0, 1) + 30 * (i in planted) for i, v in enumerate(x))
        rows = {row for caution in diagnose(Problem(dataset(x, y))) for row in caution.rows}
        named += {index + 1 for index in planted} <= rows
    assert named >= 26


def test_far_points_are_a_warning_only_when_they_pull_the_fit():
    rng, x = random.Random(11), [*range(10), 60, 61]
    y = hundredths(2 * value + rng.gauss(0, 1) for value in x)
    assert kinds(Problem(dataset(x, y))) == []
    pulled = dataset(x, [*y[:10], 5, 6])
    found = {caution.kind: caution.rows for caution in diagnose(Problem(pulled))}
    assert found["leverage"] == found["influence"] == (11, 12)


def test_a_slope_through_the_origin_may_rest_on_the_only_points_away_from_it():
    problem = fitted(dataset("0 0 0 0 20", "1 -1 2 0 40"), Model(intercept=False))
    assert "Without row 5" in diagnose(problem)[-1].message


def test_each_prediction_is_set_against_the_data_in_their_own_units():
    settings = Settings.read(predict=["4", "9"], transform=["ln(x)"])
    (caution,) = diagnose(Problem(dataset(*EXERCISE_1), settings))
    assert "x = 9 is outside the data, which run from 1 to 5" in caution.message


@pytest.mark.parametrize(
    ("n", "spread", "order", "model"),
    [
        (14, "normal", "by y", "line"),
        (8, "skewed", "as drawn", "line"),
        (20, "two groups", "by x, then y", "line"),
        (6, "skewed", "by y", "origin"),
        (10, "even", "by y", "parabola"),
        (12, "normal", "as drawn", "two predictors"),
    ],
)
def test_at_most_one_clean_data_set_in_five_draws_a_warning(n, spread, order, model):
    assert false_alarms(n, spread, order, MODELS[model], runs=120) <= 0.2


@pytest.mark.parametrize("n", [4, 5, 7])
def test_a_few_whole_numbers_that_fit_by_luck_make_no_outlier_of_the_rest(n):
    rng = random.Random(n)
    ys = ([round(1.7 * x + rng.gauss(0, 0.8)) for x in range(n)] for _ in range(100))
    assert sum(bool(kinds(Problem(dataset(range(n), y)))) for y in ys) <= 20


if __name__ == "__main__":
    for title, size in product(MODELS, (5, 8, 12, 25, 100)):
        cases = [c for c in product(SPREADS, ORDERS) if (c[0], title) != ("two groups", "parabola")]
        rates = [false_alarms(size, *case, MODELS[title], int(sys.argv[1])) for case in cases]
        print(f"{title}, {size} points: {sum(rates) / len(rates):.0%}, at worst {max(rates):.0%}")
