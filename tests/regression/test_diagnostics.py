"""Run as a script, this measures the false-alarm rates on many more data sets."""

import random
from collections import Counter
from fractions import Fraction
from itertools import accumulate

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
from lsq_exact.regression.linear_model import fit_model
from lsq_exact.regression.model import Model
from lsq_exact.regression.problem import Problem


def kinds(fit):
    return [caution.kind for caution in diagnose(fit)]


def false_alarms(n, evenly_spaced, runs):
    """The share of well-behaved data sets that draw each warning."""
    rng, raised = random.Random(n), Counter()
    for _ in range(runs):
        x = range(n) if evenly_spaced else hundredths(rng.uniform(0, 100) for _ in range(n))
        y = hundredths(2 * value + rng.gauss(0, 30) for value in x)
        raised.update(set(kinds(Problem(dataset(x, y)))))
    return {kind: count / runs for kind, count in sorted(raised.items())}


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
    assert kinds(Problem(dataset(*EXERCISE_1), at=Fraction(at))) == ["extrapolation"] * expected


def test_rows_keep_their_numbers_when_others_are_left_out():
    fit = without(Problem(dataset(*ANSCOMBE[2])), 1)
    assert diagnose(fit)[0].rows == (3,)


def test_a_bend_is_not_also_taken_for_dependence():
    rng, x = random.Random(3), range(40)
    data = dataset(x, hundredths(value**2 / 10 + rng.gauss(0, 2) for value in x))
    assert kinds(Problem(data)) == ["curvature"]
    assert kinds(fit_model(data, Model(degree=2))) == []


def test_a_bend_among_several_predictors_is_named():
    rng = random.Random(4)
    u, v = (hundredths(rng.uniform(0, 10) for _ in range(40)) for _ in "uv")
    y = hundredths(a + b * b + rng.gauss(0, 1) for a, b in zip(u, v, strict=True))
    assert "v^2" in diagnose(fit_model(dataset(u, v, y), Model(predictors=2)))[0].message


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
    fit, peer = fit_model(data, model).solution, peer_fit(data, model)
    distances = [float(checks.cooks_distance(fit, index)) for index in range(25)]
    assert distances == pytest.approx(peer.get_influence().cooks_distance[0])
    assert float(checks.durbin_watson(fit)) == pytest.approx(durbin_watson(peer.resid))


def test_the_moments_of_d_are_those_of_its_eigenvalues():
    data = random_data(random.Random(7), 12, 2)
    design = peer_fit(data, Model(predictors=2)).model.exog
    steps = np.diff(np.eye(12) - design @ np.linalg.pinv(design), axis=0)
    roots = np.linalg.eigvalsh(steps.T @ steps)[3:]
    moments = checks.durbin_watson_moments(fit_model(data, Model(predictors=2)).solution)
    assert list(map(float, moments)) == pytest.approx([roots.mean(), 2 * roots.var() / 11])


def test_the_rules_decide_as_statsmodels_does_on_awkward_data():
    rng, seen = random.Random(8), set()
    for _ in range(60):
        x = hundredths(rng.expovariate(0.3) for _ in range(rng.randint(8, 40)))
        bend, fan = rng.choice([0, 0.1]), rng.choice([0, 1])
        data = dataset(x, hundredths(bend * v * v + rng.gauss(0, 1 + fan * v) for v in x))
        fit, peer = fit_model(data, Model()).solution, peer_fit(data, Model())
        theirs = (
            peer_fit(data, Model(degree=2)).pvalues[2] < 0.05,
            het_breuschpagan(peer.resid, sm.add_constant(floats(data.x)))[3] < 0.01,
            list(np.flatnonzero(peer.outlier_test()[:, 2] < 0.05)),
            list(np.flatnonzero(peer.get_influence().hat_matrix_diag > 6 / data.n)),
        )
        patterns = bool(checks.missing_power(fit)), bool(checks.fanning(fit))
        assert (*patterns, checks.outliers(fit), checks.high_leverage(fit)) == theirs
        seen |= set(enumerate(map(bool, theirs)))
    assert len(seen) == 8, "each rule should have been seen both to fire and to stay silent"


@pytest.mark.parametrize("evenly_spaced", [True, False])
@pytest.mark.parametrize("n", [5, 12, 50])
def test_false_alarms_are_rare(n, evenly_spaced):
    assert max(false_alarms(n, evenly_spaced, runs=400).values()) < 0.085


if __name__ == "__main__":
    for size in (5, 8, 12, 20, 50, 200):
        for even in (True, False):
            print(size, "even" if even else "uniform", false_alarms(size, even, runs=10_000))
