"""Two proofs that the normal equations give the least SSE, and not merely a flat spot."""

from collections.abc import Iterator

from lsq_exact.exact.tree import Matrix, Symbol, call, total
from lsq_exact.regression.quantities import (
    intercept,
    mean_x,
    mean_y,
    n,
    residuals,
    slope,
    sse,
    sum_x,
    sum_xx,
    sxx,
    sxy,
    syy,
    x,
    y,
)
from lsq_exact.symbolic.forms import MINUS_TWO, formula
from lsq_exact.symbolic.scope import ANY_LINE, BEST_LINE
from lsq_exact.symbolic.steps import Explained, derivative, step

_RESIDUAL = y - intercept - slope @ x


def by_squares() -> Iterator[Explained]:
    """The proof of the minimum by completing the square."""
    offset = mean_y - intercept - slope * mean_x
    least, tilt = syy - sxy**2 / sxx, slope - formula(slope)
    yield step(
        "centre",
        "Take any line at all, and write its residual in terms of deviations from the means.",
        ANY_LINE.identity(residuals, _RESIDUAL, y - mean_y - slope @ (x - mean_x) + offset),
    )
    yield step(
        "deviations",
        "Deviations from a mean always add up to zero.",
        ANY_LINE.identity(total(x - mean_x), total(y - mean_y), 0),
    )
    yield step(
        "square",
        "Square and add: the last bracket is the same in every row, so its products with the "
        "deviations add up to nothing.",
        ANY_LINE.identity(sse, syy - 2 @ slope * sxy + slope**2 * sxx + n @ offset**2),
    )
    yield step(
        "complete",
        "Complete the square in {slope}; as {sxx} is positive, neither squared term can be "
        "negative.",
        ANY_LINE.ordered(sse, least + n @ offset**2 + sxx @ tilt**2, sign="≥", bound=least),
    )
    yield step(
        "attained",
        "Both brackets are zero for just one line, which therefore has the least {sse}.",
        BEST_LINE.identity(slope, formula(slope)),
        BEST_LINE.identity(intercept, formula(intercept)),
        BEST_LINE.identity(sse, least),
    )


def by_hessian() -> Iterator[Explained]:
    """The proof of the minimum by second derivatives."""
    hessian, unknowns = Symbol("H"), (intercept, slope)
    rates = [derivative(sse, unknown) for unknown in unknowns]
    second = Matrix(tuple(tuple(derivative(rate, each) for each in unknowns) for rate in rates))
    scope = ANY_LINE.where({hessian: second})
    yield step(
        "first",
        "Start from the two first derivatives, which the normal equations make zero.",
        scope.identity(rates[0], MINUS_TWO @ total(_RESIDUAL)),
        scope.identity(rates[1], MINUS_TWO @ total(x @ _RESIDUAL)),
    )
    yield step(
        "second",
        "Differentiate each again, with respect to {intercept} and to {slope}, to get the Hessian.",
        scope.identity(hessian, Matrix(((2 @ n, 2 @ sum_x), (2 @ sum_x, 2 @ sum_xx)))),
    )
    yield step(
        "definite",
        "Unless every x is the same, its first entry and its determinant are both positive, so it "
        "is positive definite.",
        scope.ordered(2 @ n, sign=">", bound=0),
        scope.ordered(
            call("det", hessian), 4 @ n @ sum_xx - 4 @ sum_x**2, 4 @ n * sxx, sign=">", bound=0
        ),
    )
    yield step(
        "attained",
        "H is the same for every line, so {sse} curves upwards everywhere, and its one flat point "
        "is its lowest.",
        BEST_LINE.identity(slope, formula(slope)),
        BEST_LINE.identity(intercept, formula(intercept)),
    )
