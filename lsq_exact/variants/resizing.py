"""A handy number of rows to stand in for too few, or for too many."""

from dataclasses import replace
from fractions import Fraction

from lsq_exact.exact.column import Column
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.least_squares import least_squares
from lsq_exact.regression.model import Model
from lsq_exact.regression.problem import Problem
from lsq_exact.variants.grids import last_place
from lsq_exact.variants.recipes import is_constructed
from lsq_exact.variants.variety import in_order

_FEWEST_ROWS, _MOST_ROWS = 4, 40
_FILLED_ROWS, _ROWS_FOR_EACH_TERM = 5, 5


def resized(problem: Problem) -> Dataset | None:
    """Rows that stand for the problem's own, or None if those will do or must be kept."""
    rows, model = problem.source, problem.model
    if not isinstance(rows, Dataset) or problem.settings.row is not None:
        return None
    is_plain = model.is_line and is_constructed(problem)
    if rows.n > max(_MOST_ROWS, count := _ROWS_FOR_EACH_TERM * max(2, len(model.terms))):
        fewer = _sampled(rows, count)
        return _with_slope(fewer, _slope(rows), last_place(rows.y)) if is_plain else fewer
    if rows.n < _FEWEST_ROWS and is_plain and not problem.x_variable.groups:
        return _with_slope(_filled(rows), _slope(rows), last_place(rows.y))
    return None


def _with_slope(rows: Dataset, slope: Fraction, place: Fraction) -> Dataset:
    tilt, middle = slope - _slope(rows), rows.x.total() / rows.n
    tilted = (y + tilt * (x - middle) for x, y in zip(rows.x, rows.y, strict=True))
    return replace(rows, y=Column.of(round(value / place) * place for value in tilted))


def _slope(rows: Dataset) -> Fraction:
    return least_squares(rows.xs, rows.y, Model().terms).estimates[1]


def _filled(rows: Dataset) -> Dataset:
    low, high = rows.x.span()
    x = Column.of(low + (high - low) * row / (_FILLED_ROWS - 1) for row in range(_FILLED_ROWS))
    return replace(rows, xs=(x,), y=Column.of([rows.y.total() / rows.n] * _FILLED_ROWS))


def _sampled(rows: Dataset, count: int) -> Dataset:
    """From the middle of each equal share, to miss freak values. No predictor is left constant."""
    order = in_order(rows.x.numerators)
    chosen = [order[rows.n * (2 * part + 1) // (2 * count)] for part in range(count)]
    for place, x in enumerate(rows.xs):
        if len({x.numerators[row] for row in chosen}) == 1:
            chosen[place], *_, chosen[-1 - place] = in_order(x.numerators)
    *xs, y = (Column.of(column[row] for row in chosen) for column in (*rows.xs, rows.y))
    return Dataset(tuple(xs), y, rows.x_variables, rows.y_variable)
