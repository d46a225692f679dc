import random
from fractions import Fraction

import pytest
from regression.samples import (
    EXERCISE_1,
    EXERCISE_2,
    as_float,
    dataset,
    floats,
    peer_design,
    peer_fit,
    random_data,
)

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.values import Undefined
from lsq_exact.regression.linear_model import (
    coefficient_symbols,
    coefficients_of,
    fit_model,
    normal_equations,
)
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem

MODELS = [
    Model(),
    Model(intercept=False),
    Model(degree=3),
    Model(degree=2, intercept=False),
    Model(predictors=4),
    Model(predictors=2, intercept=False),
]


def test_the_reference_normal_equations():
    assert normal_equations(dataset(*EXERCISE_1), Model()) == ((5, 15, 20), (15, 55, 66))
    assert normal_equations(dataset(*EXERCISE_2), Model()) == ((8, 36, 594), (36, 204, 2820))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_statsmodels(model, seed):
    rng = random.Random(seed)
    data = random_data(rng, rng.randint(8, 60), model.predictors)
    at = tuple(Fraction(rng.randint(-50, 50), 4) for _ in data.xs)
    fit, peer = fit_model(data, model, Fraction(9, 10), at), peer_fit(data, model)
    theirs = peer.params, peer.bse, peer.tvalues, peer.pvalues, *peer.conf_int(0.1).T
    for field, expected in zip(("estimate", "se", "t", "p", "low", "high"), theirs, strict=True):
        ours = [as_float(getattr(coefficient, field)) for coefficient in fit.coefficients]
        assert ours == pytest.approx(expected, rel=1e-7)
    predicted = peer.get_prediction(peer_design([[value] for value in at], model))
    expected = {
        ("sse", "explained", "s"): (peer.ssr, peer.ess, peer.scale**0.5),
        ("r2", "adjusted_r2"): (peer.rsquared, peer.rsquared_adj),
        ("mean_low", "mean_high"): predicted.conf_int(alpha=0.1)[0],
        ("prediction_low", "prediction_high"): predicted.conf_int(obs=True, alpha=0.1)[0],
    }
    for names, values in expected.items():
        assert [as_float(fit.quantities[name]) for name in names] == pytest.approx(values, rel=1e-7)
    assert floats(fit.solution.leverages) == pytest.approx(peer.get_influence().hat_matrix_diag)


@pytest.mark.parametrize("model", MODELS)
def test_the_residuals_are_exactly_orthogonal_to_every_column(model):
    solution = fit_model(random_data(random.Random(5), 15, model.predictors), model).solution
    assert {column.dot(solution.residuals) for column in solution.columns} == {0}
    assert solution.residuals.dot(solution.residuals) == solution.sse


def test_the_general_model_gives_the_straight_line_exactly():
    data = random_data(random.Random(2), 11)
    general, line = fit_model(data, Model(), at=(Fraction(2),)), Problem(data, at=Fraction(2))
    assert general.coefficients == coefficients_of(line)
    assert general.quantities == {name: line[name] for name in general.quantities}


def test_a_polynomial_too_ill_conditioned_for_floats_is_recovered():
    x = [1000 + Fraction(i, 100) for i in range(30)]
    wanted = [Fraction((-1) ** k, k + 1) for k in range(13)]
    y = [sum(b * value**k for k, b in enumerate(wanted)) for value in x]
    fit = fit_model(dataset(x, y), Model(degree=12))
    assert [coefficient.estimate for coefficient in fit.coefficients] == wanted
    assert fit["sse"] == 0


def test_sums_carry_across_many_rows():
    x = range(50_001)
    fit = fit_model(dataset(x, [3 - 2 * v + v * v for v in x]), Model(degree=2))
    assert fit.solution.estimates == (3, -2, 1)


def test_through_the_origin_has_a_slope_and_an_uncentred_r2():
    fit = fit_model(dataset(*EXERCISE_1), Model(intercept=False))
    assert (fit["slope"], fit["sst"], fit["r2"]) == (Fraction(66, 55), 86, Fraction(66**2, 55 * 86))
    assert fit["p"] == fit.coefficients[0].p
    assert "intercept" not in fit and "r" not in fit


def test_as_many_points_as_coefficients_leave_no_standard_errors():
    fit = fit_model(dataset("1 2 3", "1 4 10"), Model(degree=2))
    assert fit["r2"] == 1
    assert all(isinstance(c.se, Undefined) and isinstance(c.p, Undefined) for c in fit.coefficients)


@pytest.mark.parametrize(
    ("columns", "model", "message"),
    [
        (("1 2 3 5", "0 1 0 2", "2 4 6 10"), Model(predictors=3), "w can be .* from u, so"),
        (("1 2 3 5", "0 1 0 2", "2 4 4 8"), Model(predictors=3), "from a constant, u and v"),
        (("1 2 3 5", "7 7 7 7"), Model(predictors=2), "Every value of v is 7"),
        (("0 0 0 0",), Model(intercept=False), "Every value of x is 0"),
        (("1 1 2 2",), Model(degree=2), r"x\^2 can be .* degree 1 or lower"),
        (("1 2 3 4",), Model(degree=4), "at least 5 points, and there are 4"),
    ],
)
def test_a_model_with_no_single_fit_says_why(columns, model, message):
    with pytest.raises(InputError, match=message):
        fit_model(dataset(*columns, "1 3 2 5"), model)


def test_a_model_that_would_take_minutes_is_refused():
    x = [10**300 + 7**k for k in range(300, 330)]
    with pytest.raises(InputError, match="too long"):
        fit_model(dataset(x, x), Model(degree=20))


@pytest.mark.parametrize(
    ("model", "letters"),
    [
        (Model(), "c m"),
        (Model(intercept=False), "m"),
        (Model(degree=2), "b₀ b₁ b₂"),
        (Model(predictors=2, intercept=False), "b₁ b₂"),
    ],
)
def test_the_letters_of_the_coefficients(model, letters):
    assert " ".join(map(show, coefficient_symbols(model, Notation.named("mx+c")))) == letters
