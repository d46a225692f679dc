"""A handy number of rows to stand in for too few, or for too many."""

from fractions import Fraction

from lsq_exact.exact.column import Column
from lsq_exact.exact.values import to_fraction
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.variants.grids import last_place

_FEWEST_ROWS, _MOST_ROWS = 4, 40
_FILLED_ROWS, _SAMPLED_ROWS = 5, 10


def resized(problem: Problem) -> tuple[Column, Column] | None:
    """Rows with the slope of the whole, or None if there is no need."""
    if (data := problem.data) is None or _FEWEST_ROWS <= data.n <= _MOST_ROWS:
        return None
    x, y = _filled(data) if data.n < _FEWEST_ROWS else _sampled(data)
    tilt = _slope(problem) - _slope(Problem(Dataset((x,), y)))
    middle, place = x.total() / len(x), last_place(data.y)
    tilted = (up + tilt * (across - middle) for across, up in zip(x, y, strict=True))
    return x, Column.of(round(value / place) * place for value in tilted)


def _slope(problem: Problem) -> Fraction:
    return to_fraction(problem.real("slope"))


def _filled(data: Dataset) -> tuple[Column, Column]:
    low, high = data.x.span()
    x = Column.of(low + (high - low) * row / (_FILLED_ROWS - 1) for row in range(_FILLED_ROWS))
    return x, Column.of([data.y.total() / data.n] * _FILLED_ROWS)


def _sampled(data: Dataset) -> tuple[Column, Column]:
    """From the middle of each tenth, to miss freak values; with the two ends if those all tie."""
    order = sorted(range(data.n), key=data.x.numerators.__getitem__)
    rows = [order[data.n * (2 * part + 1) // (2 * _SAMPLED_ROWS)] for part in range(_SAMPLED_ROWS)]
    if data.x[rows[0]] == data.x[rows[-1]]:
        rows = [order[0], *rows[1:-1], order[-1]]
    return Column.of(data.x[row] for row in rows), Column.of(data.y[row] for row in rows)
