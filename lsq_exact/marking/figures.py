"""A typed number with its precision, and how it agrees with a true value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Literal

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import Result, constant
from lsq_exact.exact.rounding import terminating, unit
from lsq_exact.exact.tree import Call, Node, Number, Operation, map_children, walk
from lsq_exact.exact.values import Real, Undefined, absolute, add, compare, sign, to_fraction
from lsq_exact.regression.quantities import parts
from lsq_exact.regression.sheet import Sheet

# From the best to the worst. None, where it is used, means that they do not agree.
Agreement = Literal["exact", "rounded", "noise", "coarse"]
AGREEMENTS: tuple[Agreement, ...] = ("exact", "rounded", "noise", "coarse")

NOISE_DIGITS = 7
NOISE = Fraction(1, 10**6)
# Arithmetic on rounded numbers, such as 6/7.746, must still be good to about three digits.
MOST_DRIFT = Fraction(1, 500)


@dataclass(frozen=True)
class Figure:
    value: Real
    # The digits as typed, when it is a decimal.
    decimal: Decimal | None = None
    # How far the rounded numbers in unevaluated arithmetic could move it.
    slack: Fraction = Fraction(0)
    # Ends in "...", so digits were cut off on purpose.
    continues: bool = False

    @property
    def place(self) -> int:
        return int(self.decimal.as_tuple().exponent) if self.decimal is not None else 0

    @property
    def digits(self) -> int:
        return len(self.decimal.as_tuple().digits) if self.decimal else 0

    @cached_property
    def window(self) -> tuple[Fraction, Fraction]:
        """Nothing outside this agrees with it, which rules out most slips at a glance."""
        value = to_fraction(self.value)
        reach = abs(value) / (2 if firm_digits([self]) < 2 else 10) + (
            0 if value else unit(self.place)
        )
        return value - reach, value + reach


def figure_of(node: Node) -> Figure:
    value = constant(node)
    if isinstance(value, Undefined):
        raise UnreadableError(f"That has no value: {value.reason}.")
    if (decimal := _as_literal(node)) is not None:
        return Figure(value, decimal)
    return Figure(value, worked_out(value, node), _slack(node, value))


def worked_out(value: Real, node: Node) -> Decimal | None:
    """The decimal that arithmetic on rounded numbers comes to. A fraction claims to be exact."""
    decimal = terminating(value, 15) if any(rounded_literals(node)) else None
    return Decimal(int(decimal)) if decimal is not None and decimal == int(decimal) else decimal


def firm_digits(figures: Sequence[Figure]) -> int:
    """How much evidence they hold. The zeros of 1400 may be only place-holders."""
    return sum(
        len(str(abs(int(f.decimal))).rstrip("0")) if f.decimal and f.place == 0 else f.digits
        for f in figures
    )


def agreement(figure: Figure, true: Real) -> Agreement | None:
    low, high = figure.window
    if compare(true, low) < 0 or compare(true, high) > 0:
        return None
    if compare(figure.value, true) == 0:
        return "exact"
    typed = to_fraction(figure.value)
    best: Agreement | None = None
    for place, digits in _precisions(figure, true):
        if within(true, typed, unit(place) / 2):
            if digits >= 2:
                return "rounded"
            best = "coarse"
    if figure.continues and is_truncation(figure, true):
        return "rounded"
    if figure.slack and within(true, typed, min(figure.slack, abs(typed) * MOST_DRIFT)):
        return "rounded"
    if figure.digits >= NOISE_DIGITS and within(true, typed, abs(typed) * NOISE):
        return "noise"
    return best


def joint_agreement(figures: Sequence[Figure], truths: Sequence[Real]) -> Agreement | None:
    """The worst agreement in a list. A small entry may stop at the same place as the others."""
    found: list[Agreement] = []
    for figure, true in zip(figures, truths, strict=True):
        agrees = agreement(figure, true)
        if agrees in (None, "coarse") and figures[1:] and _keeps_pace(figure, true, figures):
            agrees = "rounded"
        if agrees is None:
            return None
        found.append(agrees)
    return max(found, key=AGREEMENTS.index)


def is_truncation(figure: Figure, true: Real) -> bool:
    if figure.digits < 2 or sign(figure.value) != sign(true):
        return False
    size = abs(to_fraction(figure.value))
    return compare(size, absolute(true)) <= 0 < compare(size + unit(figure.place), absolute(true))


def follows(earlier: Figure, later: Figure) -> bool:
    """Whether `earlier = later` is true, allowing for the rounding of either."""
    reach = earlier.slack + later.slack
    reach += max(_half_unit(later), _half_unit(earlier) if earlier.digits >= 2 else Fraction(0))
    close = within(earlier.value, to_fraction(later.value), reach)
    return close or any(
        (agreement(later, earlier.value), agreement(earlier, later.value) == "rounded")
    )


def as_percentage(figure: Figure) -> Figure:
    decimal = None if figure.decimal is None else _shifted(figure.decimal, -2)
    return replace(
        figure, value=to_fraction(figure.value) / 100, decimal=decimal, slack=figure.slack / 100
    )


def within(true: Real, centre: Fraction, reach: Fraction) -> bool:
    return compare(true, centre - reach) >= 0 >= compare(true, add(centre, reach))


def _half_unit(figure: Figure) -> Fraction:
    return unit(figure.place) / 2 if figure.place < 0 else Fraction(0)


def _precisions(figure: Figure, true: Real) -> Iterator[tuple[int, int]]:
    """Each (last place, significant digits) that it may have: 1450 may be given to the ten."""
    if figure.decimal is None or (figure.value == 0 and figure.place >= 0):
        return
    yield figure.place, figure.digits
    # Nobody rounds a small whole number, so 150 for 147 is a mistake.
    small_whole = isinstance(true, Fraction) and true.denominator == 1 and abs(true) < 1000
    if figure.place == 0 and not small_whole:
        digits = "".join(map(str, figure.decimal.as_tuple().digits))
        for zeros in range(1, len(digits) - len(digits.rstrip("0")) + 1):
            yield zeros, figure.digits - zeros


def _keeps_pace(figure: Figure, true: Real, figures: Sequence[Figure]) -> bool:
    places = [other.place for other in figures if other.digits >= 2 and other.place < 0]
    if not places or figure.decimal is None:
        return False
    return within(true, to_fraction(figure.value), unit(min(places)) / 2)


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
    """What a sheet makes of an answer: one number, a column, or the line's two."""
    return entries(*(sheet[part] for part in parts(name)))


def agrees(figures: Sequence[Figure], values: Sequence[Real]) -> bool:
    """Closely enough for credit."""
    return bool(values) and joint_agreement(figures, values) not in (None, "coarse")
