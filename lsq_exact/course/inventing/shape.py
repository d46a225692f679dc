"""What new rows take from the old: the trend, the pattern about it and the ranges."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import median

from lsq_exact.course.inventing.grids import Grid, Range, x_grid, y_grid
from lsq_exact.exact.column import Column
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.design import terms_of
from lsq_exact.regression.least_squares import least_squares
from lsq_exact.regression.model import Model

FEWEST_ROWS, MOST_ROWS = 4, 40
# In place of too few rows, and of too many.
_FILLED_ROWS, _SAMPLED_ROWS = 5, 10
_STEEPEST, _STEEPEST_IN_A_STATED_RANGE = Fraction(8, 5), Fraction(3)


@dataclass(frozen=True)
class Shape:
    """All in steps of the two grids. The residuals hold any curve, fan or outlier."""

    across: Grid
    up: Grid
    xs: tuple[int, ...]
    slope: Fraction
    # The most that the slope may be multiplied by.
    steepest: Fraction
    residuals: tuple[Fraction, ...]
    # How far a point typically lies from its neighbours, which a curve or outlier hardly changes.
    roughness: Fraction


def shape_of(
    data: Dataset,
    ranges: tuple[Range | None, Range | None],
    landmarks: Collection[Fraction],
    resize: bool,
) -> Shape:
    line = least_squares(data.xs, data.y, terms_of(Model()))
    x, y, residuals = data.x, data.y, line.residuals
    if resize and data.n < FEWEST_ROWS:
        x, y = (_evenly_filled(column) for column in (x, y))
        residuals = Column([0] * _FILLED_ROWS)
    elif resize and data.n > MOST_ROWS:
        rows = _spread_over(x)
        x, y, residuals = (Column.of(column[row] for row in rows) for column in (x, y, residuals))
    across, up = x_grid(x, ranges[0], landmarks), y_grid(y, ranges[1])
    xs = tuple(round(value / across.step) for value in x)
    misses = tuple(residual / up.step for residual in residuals)
    slope = line.estimates[1] * across.step / up.step
    steepest = _STEEPEST_IN_A_STATED_RANGE if ranges[1] else _STEEPEST
    return Shape(across, up, xs, slope, steepest, misses, _roughness(xs, misses))


def _evenly_filled(column: Column) -> Column:
    low, high = column.span()
    return Column.of(low + (high - low) * row / (_FILLED_ROWS - 1) for row in range(_FILLED_ROWS))


def _spread_over(x: Column) -> list[int]:
    """Rows from the middle of each tenth, so as to miss freak values; or the ends if x is tied."""
    order = sorted(range(len(x)), key=x.numerators.__getitem__)
    rows = [order[len(x) * (2 * part + 1) // (2 * _SAMPLED_ROWS)] for part in range(_SAMPLED_ROWS)]
    return rows if x[rows[0]] != x[rows[-1]] else [order[0], *rows[1:-1], order[-1]]


def _roughness(xs: Sequence[int], residuals: Sequence[Fraction]) -> Fraction:
    ordered = [residual for _, residual in sorted(zip(xs, residuals, strict=True))]
    trios = zip(ordered, ordered[1:], ordered[2:], strict=False)
    return median([abs(own - (left + right) / 2) for left, own, right in trios] or [Fraction(0)])
