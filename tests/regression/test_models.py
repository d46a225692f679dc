"""Every model through the one engine, against statsmodels and figures known by construction."""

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
    problem_of,
    random_data,
)

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.values import Undefined, compare
from lsq_exact.regression.coefficients import coefficients_of
from lsq_exact.regression.model import Model
from lsq_exact.regression.working import normal_equations

MODELS = [
    Model(),
    Model(intercept=False),
    Model(degree=2),
    Model(predictors=2),
    Model(degree=3),
    Model(degree=2, intercept=False),
    Model(predictors=4),
    Model(predictors=2, intercept=False),
]


def fit_model(data, model, **settings):
    return problem_of(data, degree=model.degree, intercept=model.intercept, **settings)


def test_the_reference_normal_equations():
    assert normal_equations(problem_of(dataset(*EXERCISE_1))) == [[5, 15, 20], [15, 55, 66]]
    assert normal_equations(problem_of(dataset(*EXERCISE_2))) == [[8, 36, 594], [36, 204, 2820]]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_statsmodels(model, seed):
    rng = random.Random(seed)
    data = random_data(rng, rng.randint(8, 60), model.predictors)
    at = tuple(Fraction(rng.randint(-50, 50), 4) for _ in data.xs)
    fit, peer = fit_model(data, model, level=90, predict=[at]), peer_fit(data, model)
    theirs = peer.params, peer.bse, peer.tvalues, peer.pvalues, *peer.conf_int(0.1).T
    for field, expected in zip(("estimate", "se", "t", "p", "low", "high"), theirs, strict=True):
        ours = [as_float(getattr(coefficient, field)) for coefficient in coefficients_of(fit)]
        assert ours == pytest.approx(expected, rel=1e-7)
    predicted = peer.get_prediction(peer_design([[value] for value in at], model))
    expected = {
        ("sse", "explained", "s"): (peer.ssr, peer.ess, peer.scale**0.5),
        ("f", "p_f", "mse", "df"): (peer.fvalue, peer.f_pvalue, peer.mse_resid, peer.df_resid),
        ("r2", "adjusted_r2"): (peer.rsquared, peer.rsquared_adj),
        ("mean_low", "mean_high"): predicted.conf_int(alpha=0.1)[0],
        ("prediction_low", "prediction_high"): predicted.conf_int(obs=True, alpha=0.1)[0],
    }
    for names, values in expected.items():
        assert [as_float(fit[name]) for name in names] == pytest.approx(values, rel=1e-7)
    assert floats(fit.solution.leverages) == pytest.approx(peer.get_influence().hat_matrix_diag)


@pytest.mark.parametrize("model", MODELS)
def test_the_residuals_are_exactly_orthogonal_to_every_column(model):
    solution = fit_model(random_data(random.Random(5), 15, model.predictors), model).solution
    assert {column.dot(solution.residuals) for column in solution.columns} == {0}
    assert solution.residuals.dot(solution.residuals) == solution.sse


@pytest.mark.parametrize("model", MODELS)
def test_every_formula_of_a_quantity_gives_its_value(model):
    data = random_data(random.Random(2), 11, model.predictors)
    fit = fit_model(data, model, predict=[[2] * model.predictors], observed=5)
    for name, quantity in fit.quantities.items():
        for formula in () if quantity.terms else (*quantity.taught, *quantity.backwards):
            if isinstance(value := fit.sheet.evaluate(formula), Column):
                assert list(value) == list(fit.column(name)), name
            else:
                assert compare(value, fit[name]) == 0, f"{name} = {show(formula)}"


@pytest.mark.parametrize("ratio", [1, Fraction(1, 10)], ids=["Wampler1", "Wampler2"])
def test_wampler_sets_are_recovered_exactly(ratio):
    """R. H. Wampler, JASA 65 (1970): y is a quintic in x = 0, 1, …, 20, with no noise."""
    wanted = [Fraction(ratio) ** k for k in range(6)]
    y = [sum(b * x**k for k, b in enumerate(wanted)) for x in range(21)]
    fit = fit_model(dataset(range(21), y), Model(degree=5))
    assert [fit[name] for name in fit.coefficients] == wanted
    assert (fit["s"], fit["r2"]) == (0, 1)


@pytest.mark.parametrize("size", [1, 100, 10_000])
def test_wamplers_quintic_is_recovered_under_noise_of_any_size(size):
    """As in Wampler's sets 3 to 5, the noise is orthogonal to every power: sixth differences."""
    rng, noise = random.Random(size), [0] * 21
    for start in range(15):
        weight = size * rng.randint(-99, 99)
        for offset, binomial in enumerate((1, -6, 15, -20, 15, -6, 1)):
            noise[start + offset] += weight * binomial
    y = [sum(x**k for k in range(6)) + noise[x] for x in range(21)]
    fit = fit_model(dataset(range(21), y), Model(degree=5))
    assert [fit[name] for name in fit.coefficients] == [1] * 6
    assert fit["sse"] == sum(e * e for e in noise)


def test_a_polynomial_too_ill_conditioned_for_floats_is_recovered():
    x = [1000 + Fraction(i, 100) for i in range(30)]
    wanted = [Fraction((-1) ** k, k + 1) for k in range(13)]
    y = [sum(b * value**k for k, b in enumerate(wanted)) for value in x]
    fit = fit_model(dataset(x, y), Model(degree=12))
    assert [fit[name] for name in fit.coefficients] == wanted
    assert fit["sse"] == 0


def test_sums_carry_across_many_rows():
    x = range(50_001)
    fit = fit_model(dataset(x, [3 - 2 * v + v * v for v in x]), Model(degree=2))
    assert fit.solution.estimates == (3, -2, 1)


def test_through_the_origin_has_a_slope_and_an_uncentred_r2():
    fit = fit_model(dataset(*EXERCISE_1), Model(intercept=False))
    assert (fit["slope"], fit["sst"], fit["r2"]) == (Fraction(66, 55), 86, Fraction(66**2, 55 * 86))
    assert "intercept" not in fit and "r" not in fit


def test_as_many_points_as_coefficients_leave_no_standard_errors():
    fit = fit_model(dataset("1 2 3", "1 4 10"), Model(degree=2))
    assert fit["r2"] == 1
    assert all(
        isinstance(c.se, Undefined) and isinstance(c.p, Undefined) for c in coefficients_of(fit)
    )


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
        fit_model(dataset(*columns, "1 3 2 5"), model).real("sse")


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
    fit = fit_model(random_data(random.Random(1), 6, model.predictors), model, notation="mx+c")
    assert " ".join(show(fit.symbols[name]) for name in fit.coefficients) == letters
