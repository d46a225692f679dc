"""The values that a variable may take: whole numbers of one step, between plausible ends."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import ceil, floor, gcd

from lsq_exact.exact.column import Column
from lsq_exact.exact.rounding import terminating, unit
from lsq_exact.exact.values import to_decimal

Range = tuple[Fraction, Fraction]

# More steps than these between the least and the greatest value are too many to work by hand.
_MOST_X_STEPS, _MOST_Y_STEPS = 30, 60
# A stated range may be this many times as wide. Beyond that, tidy fits are too rare to find.
_X_STRETCH, _Y_STRETCH = 2, 10
_SPARE_X_STEPS, _SPARE_FOR_VARIETY = 3, 5
_ROOMY_Y_STEPS, _FEWEST_Y_STEPS = 24, 9


@dataclass(frozen=True)
class Grid:
    """`low` and `high` are counted in steps."""

    step: Fraction
    low: int
    high: int
    # Whether rows that had different values may now share one.
    may_tie: bool = False

    @staticmethod
    def within(step: Fraction, ends: Range) -> "Grid":
        """The grid of that step between two values."""
        return Grid(step, ceil(ends[0] / step), floor(ends[1] / step))

    @property
    def room(self) -> int:
        """The steps from end to end."""
        return self.high - self.low

    def near(self, column: Column, most_steps: int) -> "Grid":
        """The part of so many steps, at most, that lies closest about the column's values."""
        centred = round(sum(column.span()) / self.step / 2) - most_steps // 2
        low = max(self.low, min(centred, self.high - most_steps))
        return Grid(self.step, low, min(self.high, low + most_steps))

    def column(self, steps: Sequence[int]) -> Column:
        """The values at so many steps."""
        return Column([each * self.step.numerator for each in steps], self.step.denominator)


def x_grid(
    x: Column, stated: Range | None, landmarks: Collection[Fraction], as_in_0_1_0: bool
) -> Grid:
    """The grid for x: its own range, and a little more if it is full, but never up to a landmark.

    A design that repeats its values is taken to use every level that there is.
    """
    least, most = x.span()
    wanted = len(x) + _SPARE_X_STEPS if 2 * len(set(x.numerators)) > len(x) else 0
    spacing = Fraction(gcd(*x.numerators), x.denominator)
    needed = max(wanted, len(x) * (not as_in_0_1_0 and len(set(x.numerators)) > 2))
    if spacing % 2 == 0 and most - least < needed * spacing:
        spacing /= 2
    most_steps = max(_MOST_X_STEPS, 2 * len(x))
    step = _coarsened(spacing, x, most_steps)
    if stated:
        return Grid.within(step, stated).near(x, _X_STRETCH * most_steps)
    low, high = round(least / step), round(most / step)
    if wanted and not as_in_0_1_0:
        # Downwards first, since the years after the last may not have come.
        wanted = len(x) + _SPARE_FOR_VARIETY
        before = [floor(mark / step) + 1 for mark in landmarks if mark <= least]
        low = min(low, max([high - wanted, *before]))
    beyond = [ceil(mark / step) - 1 for mark in landmarks if mark > most]
    return Grid(step, low, max(high, min([low + wanted, *beyond])))


def y_grid(y: Column, stated: Range | None) -> Grid:
    """The grid for y, with margins that cross neither zero nor a likely top mark, such as 100."""
    least, most = y.span()
    step = _coarsened(last_place(y), y, _MOST_Y_STEPS)
    if stated:
        return Grid.within(step, stated).near(y, _Y_STRETCH * _MOST_Y_STEPS)
    low, high = round(least / step), round(most / step)
    margin = max((high - low) // 2, (_ROOMY_Y_STEPS - high + low) // 2)
    if most < 0:
        return Grid(step, low - margin, min(high + margin, -1))
    if least < 0:
        return Grid(step, low - margin, high + margin)
    top_mark = next(10**power for power in count() if 10**power >= high)
    low = max(low - margin, min(low, 1))
    return Grid(step, low, max(min(high + margin, top_mark), low + _FEWEST_Y_STEPS))


def last_place(column: Column) -> Fraction:
    """The place that the values are written to. Tens count as such only if there are many."""
    least, most = column.span()
    common = terminating(Fraction(gcd(*column.numerators) or 1, column.denominator), 100)
    place = int(common.as_tuple().exponent) if common else -100
    while place > 0 and (most - least) / unit(place) < _FEWEST_Y_STEPS:
        place -= 1
    return unit(place)


def _coarsened(step: Fraction, column: Column, most_steps: int) -> Fraction:
    """The step itself if it is handy, and otherwise the least that is, of 1, 2, 5, 10, …"""
    least, most = column.span()
    finest = (most - least) / most_steps or abs(most) / 1000
    if step >= finest and terminating(step, 2):
        return step
    finest = max(finest, step / 10)
    place = unit(to_decimal(finest).adjusted())
    return next(size * place for size in (1, 2, 5, 10) if size * place >= finest)
