"""How the slope varies from sample to sample, when y = α + βx + ε and the x values are fixed."""

from collections.abc import Iterator
from dataclasses import replace

from lsq_exact.exact.tree import Symbol, call, total
from lsq_exact.regression.quantities import mean_x, slope, sxx, x, y
from lsq_exact.symbolic.forms import formula
from lsq_exact.symbolic.scope import BEST_LINE, DEPARTURE, ERROR, SIGMA
from lsq_exact.symbolic.steps import Explained, step

_ALPHA, _BETA, _WEIGHT, _RIVAL = map(Symbol, "αβwg")
_TRUE_Y = _ALPHA + _BETA @ x + ERROR
_WEIGHTS = (x - mean_x) / sxx
_SAMPLE = BEST_LINE.where({y: _TRUE_Y, _WEIGHT: _WEIGHTS, _RIVAL: total((_WEIGHT + DEPARTURE) @ y)})
_identity = _SAMPLE.identity


def unbiased() -> Iterator[Explained]:
    """The proof that E(b) = β."""
    yield from _slope_and_errors()
    yield step(
        "mean",
        "Each error averages zero, so over many samples the slope averages its true value.",
        _identity(call("E", slope), _BETA + call("E", total(_WEIGHT @ ERROR)), _BETA),
    )


def variance() -> Iterator[Explained]:
    """The proof that Var(b) = σ²/Sxx."""
    yield from _slope_and_errors()
    yield _variance()


def gauss_markov() -> Iterator[Explained]:
    """The proof that no linear unbiased estimator varies less than b."""
    yield from unbiased()
    yield _variance()
    conditions = total(DEPARTURE), total(DEPARTURE @ x)
    yield step(
        "rival",
        "Any other linear estimator g has weights that differ from w by some amounts d.",
        _identity(_RIVAL, _SAMPLE.definitions[_RIVAL]),
        _identity(call("E", _RIVAL), _BETA + _ALPHA @ conditions[0] + _BETA @ conditions[1]),
    )
    fair, cross = replace(_SAMPLE, vanishing=conditions), total(_WEIGHT @ DEPARTURE)
    yield step(
        "fair",
        "For g to be unbiased whatever α and β are, both Σd and Σdx must be zero, and then",
        fair.identity(cross, (conditions[1] - mean_x @ conditions[0]) / sxx, 0),
    )
    spread = call("Var", _RIVAL)
    yield step(
        "result",
        "So its variance is the slope's plus a sum of squares, and is as small only if every d is "
        "0 (Gauss–Markov); a biased or non-linear estimator may still do better.",
        _identity(spread, SIGMA**2 @ (total(_WEIGHT**2) + 2 @ cross + total(DEPARTURE**2))),
        fair.ordered(
            spread,
            call("Var", slope) + SIGMA**2 @ total(DEPARTURE**2),
            sign="≥",
            bound=call("Var", slope),
        ),
    )


def _slope_and_errors() -> Iterator[Explained]:
    yield step(
        "model",
        "Suppose that the x values are fixed, and that each y is a true line plus a random error ε "
        "with mean zero.",
        _identity(y, _TRUE_Y),
    )
    yield step(
        "weights",
        "The slope is a weighted sum of the y values, with weights that depend only on x.",
        _identity(_WEIGHT, _WEIGHTS),
        _identity(slope, formula(slope), total(_WEIGHT @ y)),
    )
    yield step(
        "sums",
        "Deviations add up to zero, and multiplied by x they add up to {sxx}.",
        _identity(total(_WEIGHT), 0),
        _identity(total(_WEIGHT @ x), 1),
    )
    noise = total(_WEIGHT @ ERROR)
    yield step(
        "errors",
        "Put in the model for y: the slope is the true slope plus a weighted sum of the errors.",
        _identity(
            slope, _ALPHA @ total(_WEIGHT) + _BETA @ total(_WEIGHT @ x) + noise, _BETA + noise
        ),
    )


def _variance() -> Explained:
    return step(
        "variance",
        "If the errors are uncorrelated and each has variance σ², their variances add, each "
        "multiplied by its weight squared.",
        _identity(
            call("Var", slope),
            SIGMA**2 @ total(_WEIGHT**2),
            SIGMA**2 * sxx / sxx**2,
            SIGMA**2 / sxx,
        ),
    )
