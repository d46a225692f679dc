"""What new rows take from the old: the trend, the pattern about it and the ranges."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import median

from lsq_exact.exact.column import Column
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.least_squares import least_squares
from lsq_exact.regression.model import Model
from lsq_exact.variants.grids import Grid, Range, y_grid

_STEEPEST, _STEEPEST_IN_A_STATED_RANGE = Fraction(8, 5), Fraction(3)


@dataclass(frozen=True)
class Pattern:
    """All in steps of the two grids. The residuals hold any curve, fan or outlier."""

    across: Grid
    up: Grid
    xs: tuple[int, ...]
    slope: Fraction
    # The most that the slope may be multiplied by.
    steepest: Fraction
    residuals: Column
    # How far a point typically lies from its neighbours, which a curve or outlier hardly changes.
    roughness: Fraction


def pattern_of(data: Dataset, across: Grid, y_range: Range | None) -> Pattern:
    """The pattern of some rows about their straight line."""
    line, up = least_squares(data.xs, data.y, Model().terms), y_grid(data.y, y_range)
    xs = tuple(round(value / across.step) for value in data.x)
    misses = tuple(residual / up.step for residual in line.residuals)
    slope = line.estimates[1] * across.step / up.step
    steepest = _STEEPEST_IN_A_STATED_RANGE if y_range else _STEEPEST
    return Pattern(across, up, xs, slope, steepest, Column.of(misses), _roughness(xs, misses))


def _roughness(xs: Sequence[int], residuals: Sequence[Fraction]) -> Fraction:
    ordered = [residual for _, residual in sorted(zip(xs, residuals, strict=True))]
    trios = zip(ordered, ordered[1:], ordered[2:], strict=False)
    return median([abs(own - (left + right) / 2) for left, own, right in trios] or [Fraction(0)])
