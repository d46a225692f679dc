"""Where everything in a plot goes, for every format.

Scales and ticks are exact, so a tiny spread on a huge offset still fills the frame. Only the
finished positions, from 0 to 1 along each axis, are floats.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from lsq_exact.exact.rounding import brief, plain, round_at, terminating, unit
from lsq_exact.exact.values import to_decimal
from lsq_exact.render.document import Plot, Point

Position = tuple[float, float]

# Past this many points, those that would hide each other are drawn once.
MOST_POINTS = 1500
_THINNING_GRID = 100, 60
_LONGEST_TICK = 8
_LONGEST_ORIGIN = 24


@dataclass(frozen=True)
class Axis:
    """The ticks are evenly spaced, the first at 0 and the last at 1."""

    label: str
    ticks: tuple[str, ...]
    low: Fraction
    span: Fraction
    # The squares of graph paper from one tick to the next, each a handy amount.
    squares: int

    def position(self, value: Fraction) -> float:
        """Where a value lies along the axis, from 0 to 1."""
        return float((value - self.low) / self.span)


@dataclass(frozen=True)
class Frame:
    """A plot's axes, and the positions of all that is drawn on them."""

    x: Axis
    y: Axis
    points: tuple[Position, ...]
    flagged: tuple[Position, ...]
    curves: tuple[tuple[Position, ...], ...]


def frame_of(plot: Plot, x_intervals: int = 8, y_intervals: int = 6) -> Frame:
    """The frame of a plot, with at most so many intervals between the ticks of each axis."""
    drawn = [*plot.points, *plot.flagged, *(p for curve in plot.curves for p in curve.points)]
    x = _axis(plot.x_label, [point[0] for point in drawn], x_intervals)
    y = _axis(plot.y_label, [point[1] for point in drawn], y_intervals)

    def placed(points: Iterable[Point]) -> tuple[Position, ...]:
        return tuple((x.position(across), y.position(up)) for across, up in points)

    if plot.blank:
        return Frame(x, y, (), (), ())
    curves = tuple(placed(curve.points) for curve in plot.curves)
    return Frame(x, y, _thinned(placed(plot.points)), _thinned(placed(plot.flagged)), curves)


def _thinned(points: tuple[Position, ...]) -> tuple[Position, ...]:
    if len(points) <= MOST_POINTS:
        return points
    columns, rows = _THINNING_GRID
    return tuple({(int(x * columns), int(y * rows)): (x, y) for x, y in points}.values())


def _axis(label: str, values: Sequence[Fraction], intervals: int) -> Axis:
    low, high = min(values, default=Fraction(0)), max(values, default=Fraction(0))
    if low == high:
        low, high = low - 1, high + 1
    is_whole = all(value.denominator == 1 for value in values)
    step, place = _tidy_step(low, high, max(intervals, 2), is_whole)
    ticks = [count * step for count in range(floor(low / step), ceil(high / step) + 1)]
    texts, note = _tick_texts(ticks, place)
    squares = 4 if step == 2 * unit(place) else 5
    return Axis(label + note, texts, ticks[0], ticks[-1] - ticks[0], squares)


def _tidy_step(low: Fraction, high: Fraction, intervals: int, whole: bool) -> tuple[Fraction, int]:
    """The least 1, 2 or 5 times a power of ten that needs no more intervals, and that power."""
    least = to_decimal((high - low) / intervals).adjusted()
    if whole or high - low > 2:
        least = max(least, 0)  # Three whole steps read better than six halves.
    steps = ((size * unit(place), place) for place in range(least, least + 3) for size in (1, 2, 5))
    return next(s for s in steps if ceil(high / s[0]) - floor(low / s[0]) <= intervals)


def _tick_texts(ticks: Sequence[Fraction], place: int) -> tuple[tuple[str, ...], str]:
    """Short texts, and what the axis's label must add if they are shifted or scaled."""
    if texts := _short_texts(ticks, place):
        return texts, ""
    far = abs(ticks[0]) >= unit(place + 4)
    origin = floor(ticks[0] / unit(place + 2)) * unit(place + 2) if far else Fraction(0)
    note = f", measured from {_origin_text(origin)}" if origin else ""
    if texts := _short_texts([tick - origin for tick in ticks], place):
        return texts, note
    scaled = [(tick - origin) / unit(place) for tick in ticks]
    return _short_texts(scaled, 0), f"{note}, in units of 1e{place}".replace("e-", "e−")


def _short_texts(ticks: Sequence[Fraction], place: int) -> tuple[str, ...]:
    texts = tuple(format(round_at(tick, min(place, 0)), "f").replace("-", "−") for tick in ticks)
    return texts if max(map(len, texts)) <= _LONGEST_TICK else ()


def _origin_text(origin: Fraction) -> str:
    decimal = terminating(origin, _LONGEST_ORIGIN)
    return f"about {brief(origin)}" if decimal is None else plain(decimal).replace("-", "−")
