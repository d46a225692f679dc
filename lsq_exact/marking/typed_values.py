"""A typed number with its precision, and how it agrees with a true value."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from math import prod

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import Result, constant
from lsq_exact.exact.rounding import terminating, unit
from lsq_exact.exact.tree import Call, Node, Number, Operation, map_children, walk
from lsq_exact.exact.values import (
    Real,
    Undefined,
    absolute,
    add,
    compare,
    sign,
    to_decimal,
    to_fraction,
)
from lsq_exact.marking.calculator import last_digit
from lsq_exact.marking.precision import ANY_PRECISION, Precision
from lsq_exact.regression.sheet import Sheet

NOISE_DIGITS = 7
NOISE = Fraction(1, 10**6)
_WINDOW_NOISE, _CALCULATOR_ERROR = to_decimal(2 * NOISE), Decimal("1e-22")
# Arithmetic on rounded numbers, such as 6/7.746, must still be good to about three digits.
MOST_DRIFT = Fraction(1, 500)


class Agreement(IntEnum):
    """How closely a figure agrees with a value, from the best to the worst."""

    EXACT = 0
    ROUNDED = 1
    NOISE = 2
    TOLERATED = 3
    COARSE = 4
    NONE = 5

    @property
    def credited(self) -> bool:
        """Whether the agreement is close enough to earn the mark."""
        return self < Agreement.COARSE


@dataclass(frozen=True)
class Figure:
    """One typed number, with all that says how closely it must match."""

    value: Real
    # The digits as typed, when it is a decimal.
    decimal: Decimal | None = None
    # How far the rounded numbers in unevaluated arithmetic could move it.
    slack: Fraction = Fraction(0)
    # Ends in "...", so digits were cut off on purpose.
    continues: bool = False
    asked: Precision = ANY_PRECISION
    # In a list or an equation, the finest decimal place that the other figures reach.
    pace: int | None = None
    # For a range, such as 0.01 < p < 0.02: half its width, and how well anything in it agrees.
    span: tuple[Fraction, Agreement] | None = None
    # Any figure smaller than this is a calculator's way to show 0.
    noise: Fraction = Fraction(0)

    @cached_property
    def place(self) -> int:
        """The decimal place of the last digit typed: −2 is the hundredths."""
        return int(self.decimal.as_tuple().exponent) if self.decimal is not None else 0

    @cached_property
    def digits(self) -> int:
        """How many significant digits were typed. A fraction has none."""
        return len(self.decimal.as_tuple().digits) if self.decimal else 0

    @cached_property
    def firm_digits(self) -> int:
        """The digits that are evidence. The zeros of 1400 may be only place-holders."""
        whole = self.decimal and self.place == 0
        return len(str(self.decimal).lstrip("-").rstrip("0")) if whole else self.digits

    @cached_property
    def number(self) -> Decimal:
        """The value, to set beside what a calculator displays."""
        return to_decimal(self.value)

    @cached_property
    def width(self) -> Decimal:
        """The length of the stretch of values that could have been written as this figure."""
        if self.span:
            return to_decimal(2 * self.span[0])
        # A fraction claims to be exact, and so does a bare 0.
        is_rounded = self.digits or self.place
        last = last_digit(self.place + self.digits - self.firm_digits) if is_rounded else 0
        return last + (2 * to_decimal(self.slack) if self.slack else Decimal(0))

    @cached_property
    def window(self) -> tuple[Decimal, Decimal]:
        """Bounds outside which nothing agrees with it, to rule out most values at a glance."""
        reach = self.width / (1 if self.continues else 2) + abs(self.number) * _WINDOW_NOISE
        reach += 0 if self.pace is None else last_digit(self.pace) / 2
        if (needed := self.asked.last_place(self.value)) is not None and needed > self.place:
            reach += last_digit(needed)
        if self.asked.tolerance or self.noise:
            reach += to_decimal(2 * self.asked.margin(self.value) + self.noise)
        return self.number - reach, self.number + reach

    def held_to(self, precision: Precision) -> "Figure":
        """The same figure, in answer to a question that asks for that precision."""
        return self if precision == self.asked else replace(self, asked=precision)

    def is_near(self, value: Decimal, units: int, share: Decimal = Decimal(0)) -> bool:
        """Whether it is within so many units of its last digit, or that share, of a value."""
        return abs(self.number - value) <= max(units * self.width, share * abs(value))

    def nearest(self, low: Decimal, high: Decimal) -> Decimal:
        """The value from low to high that is nearest to this figure."""
        return min(max(self.number, low), high)


def figure_of(node: Node) -> Figure:
    """The figure that a typed number, or typed arithmetic, stands for."""
    value = constant(node)
    if isinstance(value, Undefined):
        raise UnreadableError(f"That has no value: {value.reason}.")
    if (decimal := _as_literal(node)) is not None:
        return Figure(value, decimal)
    return Figure(value, _worked_out(value, node), _slack(node, value))


def figure_within(value: Fraction, node: Node) -> Figure:
    """A coefficient of a typed equation, as precise as it was typed: 2.0x has two digits."""
    for literal in walk(node):
        if isinstance(literal, Number) and literal.decimal == abs(value):
            return Figure(value, literal.decimal.copy_negate() if value < 0 else literal.decimal)
    return Figure(value, _worked_out(value, node))


def _worked_out(value: Real, node: Node) -> Decimal | None:
    """The decimal that arithmetic on rounded numbers comes to. A fraction claims to be exact."""
    decimal = terminating(value, 15) if any(rounded_literals(node)) else None
    return Decimal(int(decimal)) if decimal is not None and decimal == int(decimal) else decimal


def agreement(figure: Figure, true: Real) -> Agreement:
    """How a typed figure agrees with a value."""
    low, high = figure.window
    if not low <= to_decimal(true) <= high:
        return Agreement.NONE
    typed = to_fraction(figure.value)
    if figure.span:
        return figure.span[1] if within(true, typed, figure.span[0]) else Agreement.NONE
    if compare(figure.value, true) == 0:
        return Agreement.EXACT
    if (by_digits := _as_rounded(figure, true)).credited:
        return by_digits
    if figure.continues and is_truncation(figure, true):
        return Agreement.ROUNDED
    if figure.slack and within(true, typed, min(figure.slack, abs(typed) * MOST_DRIFT)):
        return Agreement.ROUNDED
    if figure.digits >= NOISE_DIGITS and within(true, typed, abs(typed) * NOISE):
        return Agreement.NOISE
    if sign(true) == 0 and abs(typed) < figure.noise:
        return Agreement.NOISE
    return Agreement.TOLERATED if figure.asked.accepts(typed, true) else by_digits


def joint_agreement(figures: Sequence[Figure], truths: Sequence[Real]) -> Agreement:
    """The worst agreement in a list of figures."""
    worst = Agreement.EXACT if len(figures) == len(truths) else Agreement.NONE
    for figure, true in zip(figures, truths, strict=False):
        if (worst := max(worst, agreement(figure, true))) is Agreement.NONE:
            break
    return worst


def displayed_agreement(figures: Sequence[Figure], numbers: Sequence[Decimal]) -> Agreement:
    """The worst agreement with a calculator's numbers. Its 0.58333… is a typed 7/12."""
    values = [
        figure.value
        if abs(each - figure.number) <= abs(each) * _CALCULATOR_ERROR
        else Fraction(each)
        for figure, each in zip(figures, numbers, strict=True)
    ]
    return joint_agreement(figures, values)


def agrees(figures: Sequence[Figure], values: Sequence[Real]) -> bool:
    """Whether the figures match the values closely enough for credit."""
    return joint_agreement(figures, values).credited


def in_step(figures: Sequence[Figure]) -> tuple[Figure, ...]:
    """The figures of one list or equation, where a small one may stop at the others' place."""
    places = [figure.place for figure in figures if figure.digits >= 2 and figure.place < 0]
    pace = min(places) if places and figures[1:] else None
    return tuple(figure if pace is None else replace(figure, pace=pace) for figure in figures)


def chance_of_match(
    figures: Sequence[Figure], truths: Sequence[Decimal], tried: Iterable[Sequence[Decimal]]
) -> Decimal:
    """How often figures with these digits, and about this far out, would match a tried value.

    A wrong figure is taken to fall anywhere from half to twice its distance from the truth.
    """
    gaps = [abs(figure.number - true) for figure, true in zip(figures, truths, strict=True)]
    # Simple fractions are few, so one of them is as easily hit as a short decimal.
    widths = [f.width or 1 / Decimal(to_fraction(f.value).denominator) ** 2 for f in figures]
    off = [index for index, gap in enumerate(gaps) if 2 * gap > figures[index].width]
    if not off:
        return Decimal(1)
    gap, width, true = gaps[off[0]], widths[off[0]], truths[off[0]]
    distances = (values[off[0]] - true for values in tried)
    rivals = {round(d / width) for d in distances if gap <= 2 * abs(d) <= 4 * gap}
    alone = prod(widths[index] / (3 * gaps[index]) for index in off)
    return min(Decimal(1), max(1, len(rivals)) * Decimal(alone))


def is_truncation(figure: Figure, true: Real) -> bool:
    """Whether the figure is the value with its later digits cut off."""
    if figure.digits < 2 or sign(figure.value) != sign(true):
        return False
    size = abs(to_fraction(figure.value))
    return compare(size, absolute(true)) <= 0 < compare(size + unit(figure.place), absolute(true))


def follows(earlier: Figure, later: Figure) -> bool:
    """Whether `earlier = later` is true, allowing for the rounding of either."""
    reach = earlier.slack + later.slack
    reach += max(_half_unit(later), _half_unit(earlier) if earlier.digits >= 2 else Fraction(0))
    # Large numbers are often rounded to whole ones along the way.
    if any(_is_whole(each.value) and abs(each.number) >= 10 for each in (earlier, later)):
        reach = max(reach, Fraction(1, 2))
    close = within(earlier.value, to_fraction(later.value), reach)
    rounds_to_it = agreement(later, earlier.value) is not Agreement.NONE
    return close or rounds_to_it or agreement(earlier, later.value) is Agreement.ROUNDED


def as_percentage(figure: Figure) -> Figure:
    """The figure as if a % sign followed it."""
    decimal = None if figure.decimal is None else _shifted(figure.decimal, -2)
    return replace(
        figure, value=to_fraction(figure.value) / 100, decimal=decimal, slack=figure.slack / 100
    )


def within(true: Real, centre: Fraction, reach: Fraction) -> bool:
    """Whether a value is no further than `reach` from the centre."""
    return compare(true, centre - reach) >= 0 >= compare(true, add(centre, reach))


def _half_unit(figure: Figure) -> Fraction:
    return unit(figure.place) / 2 if figure.place < 0 else Fraction(0)


def _as_rounded(figure: Figure, true: Real) -> Agreement:
    """Rounded, if the true value rounds to these digits and they are enough. Ties go either way."""
    if figure.decimal is None:
        return Agreement.NONE
    typed, needed = to_fraction(figure.value), figure.asked.last_place(true)
    # A zero at the end may have been dropped, as in 2.5 for 2.50.
    enough = figure.pace if needed is None else needed
    if enough is not None and enough <= figure.place and within(true, typed, unit(enough) / 2):
        return Agreement.ROUNDED
    for place, digits in _precisions(figure, true):
        if within(true, typed, unit(place) / 2):
            least = 3 if place > figure.place and _is_whole(true) else 2
            suffices = digits >= least if needed is None else place <= needed
            return Agreement.ROUNDED if suffices else Agreement.COARSE
    return Agreement.NONE


def _precisions(figure: Figure, true: Real) -> Iterator[tuple[int, int]]:
    """Each (last place, significant digits) that it may have: 1450 may be given to the ten."""
    if figure.value == 0 and figure.place >= 0:
        return
    yield figure.place, figure.digits
    # Nobody rounds a small whole number unasked, so 150 for 147 is a mistake.
    if figure.asked.digits or not (_is_whole(true) and abs(to_fraction(true)) < 1000):
        for zeros in range(1, figure.digits - figure.firm_digits + 1):
            yield zeros, figure.digits - zeros


def _is_whole(value: Real) -> bool:
    return isinstance(value, Fraction) and value.denominator == 1


def _as_literal(node: Node) -> Decimal | None:
    """−0.50, 95.4% and 4.34 × 10^5 are each one decimal."""
    match node:
        case Number(decimal):
            return decimal
        case Call("neg", (inside,)) if (decimal_inside := _as_literal(inside)) is not None:
            return decimal_inside.copy_negate()
        case Operation("/", Number(decimal), Number(divisor)) if divisor == 100:
            return _shifted(decimal, -2)
        case Operation("*", Number(decimal), Operation("^", Number(base), exponent)) if base == 10:
            power = _as_literal(exponent)
            return (
                _shifted(decimal, int(power)) if power is not None and power == int(power) else None
            )
    return None


def _shifted(decimal: Decimal, places: int) -> Decimal:
    negative, digits, exponent = decimal.as_tuple()
    return Decimal((negative, digits, int(exponent) + places))


def rounded_literals(node: Node) -> Iterator[Number]:
    """The numbers in typed arithmetic that look as if they had been rounded."""
    for literal in walk(node):
        if isinstance(literal, Number):
            _, digits, place = literal.decimal.as_tuple()
            if len(digits) >= 2 and int(place) < 0:
                yield literal


def _slack(node: Node, value: Real) -> Fraction:
    moved = entries(*(constant(_nudged(node, literal)) for literal in rounded_literals(node)))
    return sum((abs(to_fraction(each) - to_fraction(value)) for each in moved), Fraction(0))


def _nudged(node: Node, literal: Number) -> Node:
    if node is literal:
        return literal + Number(Decimal((0, (5,), int(literal.decimal.as_tuple().exponent) - 1)))
    return map_children(node, lambda child: _nudged(child, literal))


def entries(*results: Result) -> tuple[Real, ...]:
    """Numbers and columns as one list, to set beside typed figures. Empty if any is undefined."""
    flat: list[Real] = []
    for result in results:
        if isinstance(result, Undefined):
            return ()
        flat += result if isinstance(result, Column) else [result]
    return tuple(flat)


def values_on(sheet: Sheet, name: str) -> tuple[Real, ...]:
    """The true values of an answer: one number, a column, or the parts of an equation."""
    return entries(*(sheet[part] for part in sheet.table[name].parts))
