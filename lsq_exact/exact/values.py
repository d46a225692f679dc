"""The kinds of value and their arithmetic. A result is approximate only when it has to be."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from math import isqrt

MAX_DIGITS = 50
# The spare digits absorb the rounding of a chain of operations and any cancellation in it.
WORKING = Context(prec=MAX_DIGITS + 30, Emin=MIN_EMIN, Emax=MAX_EMAX)
# What is left when approximate values cancel to this many digits is only their rounding.
CANCELLED_DIGITS = MAX_DIGITS + 15
_LONGEST_POWER_BITS = 10**6
_LARGEST_EXPONENTIAL = 10**5


@dataclass(frozen=True)
class Root:
    """sign·√square, where the square is positive and is not the square of a rational."""

    square: Fraction
    sign: int = 1

    @cached_property
    def _decimal(self) -> Decimal:
        return WORKING.multiply(self.sign, WORKING.sqrt(to_decimal(self.square)))

    def __str__(self) -> str:
        return f"{'-' * (self.sign < 0)}sqrt({self.square})"

    def __float__(self) -> float:
        """For callers of the Python API. The tutor itself never leaves exact arithmetic."""
        return float(to_decimal(self))


@dataclass(frozen=True)
class Approximate:
    """An irrational beyond a square root, held to more digits than are ever printed."""

    decimal: Decimal

    def __str__(self) -> str:
        return f"{self.decimal:.15g}"

    def __float__(self) -> float:
        return float(self.decimal)


@dataclass(frozen=True)
class Undefined:
    """A quantity that does not exist, such as R² when every y is the same."""

    reason: str

    def __str__(self) -> str:
        return f"undefined ({self.reason})"


Real = Fraction | Root | Approximate
Value = Real | Undefined

DIVISION_BY_ZERO = Undefined("it divides by zero")
NEGATIVE_ROOT = Undefined("it takes the root of a negative number")
NO_LOGARITHM = Undefined("only a positive number has a logarithm")
TOO_LARGE = Undefined("it is too large to work out")


def to_decimal(value: Real) -> Decimal:
    """The value at working precision."""
    if isinstance(value, Approximate):
        return value.decimal
    return value._decimal if isinstance(value, Root) else WORKING.divide(*value.as_integer_ratio())


def to_fraction(value: Real) -> Fraction:
    """The value itself if it is rational, and otherwise the value at working precision."""
    return value if isinstance(value, Fraction) else Fraction(to_decimal(value))


def sign(value: Real) -> int:
    """−1, 0 or 1, as the value is negative, zero or positive."""
    if isinstance(value, Root):
        return value.sign
    number = value.numerator if isinstance(value, Fraction) else value.decimal
    return (number > 0) - (number < 0)


def negate(value: Real) -> Real:
    """The value with the other sign."""
    if isinstance(value, Root):
        return Root(value.square, -value.sign)
    return -value if isinstance(value, Fraction) else Approximate(value.decimal.copy_negate())


def absolute(value: Real) -> Real:
    """The size of the value."""
    return negate(value) if sign(value) < 0 else value


def add(left: Real, right: Real) -> Real:
    """The sum: exact for rationals, and for roots that are multiples of each other."""
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return left + right
    if left == 0 or right == 0:
        return right if left == 0 else left
    if isinstance(left, Root) and isinstance(right, Root):
        ratio = multiply(left, _reciprocal(right))
        if isinstance(ratio, Fraction):
            return multiply(ratio + 1, right)
    one, other = to_decimal(left), to_decimal(right)
    result = WORKING.add(one, other)
    cancelled = one and other and result.adjusted() < one.adjusted() - CANCELLED_DIGITS
    return Approximate(Decimal(0) if cancelled or not result else result)


def subtract(left: Real, right: Real) -> Real:
    """The difference, as exact as the sum."""
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return left - right
    return add(left, negate(right))


def multiply(left: Real, right: Real) -> Real:
    """The product: exact unless a factor is approximate."""
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return left * right
    if left == 0 or right == 0:
        return Fraction(0)
    if isinstance(left, Approximate) or isinstance(right, Approximate):
        return _approximately(WORKING.multiply, left, right)
    return _signed_root(_square(left) * _square(right), sign(left) * sign(right))


def divide(left: Real, right: Real) -> Value:
    """The quotient, which is undefined for a divisor of zero."""
    if not sign(right):
        return DIVISION_BY_ZERO
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return left / right
    return multiply(left, _reciprocal(right))


def square_root(value: Real) -> Value:
    """The square root: exact for a rational."""
    if sign(value) < 0:
        return NEGATIVE_ROOT
    if isinstance(value, Fraction):
        return _signed_root(value, 1)
    return Approximate(WORKING.sqrt(to_decimal(value)))


def power(base: Real, exponent: Real) -> Value:
    """The power: exact for a whole exponent, or half of one."""
    if exponent == 2 and _bits(base) < _LONGEST_POWER_BITS:
        return multiply(base, base)
    if sign(base) == 0:
        return Fraction(0) if sign(exponent) > 0 else DIVISION_BY_ZERO
    whole = isinstance(exponent, Fraction) and exponent.denominator == 1
    if sign(base) < 0 and not whole:
        return NEGATIVE_ROOT
    if abs(to_decimal(exponent)) > _LARGEST_EXPONENTIAL:
        return TOO_LARGE
    if isinstance(exponent, Fraction) and _bits(base) * abs(exponent) < _LONGEST_POWER_BITS:
        times = exponent.numerator
        if isinstance(base, Fraction) and exponent.denominator <= 2:
            return base**times if whole else _signed_root(base**times, 1)
        if isinstance(base, Root) and whole:
            return _signed_root(base.square**times, base.sign if times % 2 else 1)
    return _approximately(WORKING.power, base, exponent)


# A column is transformed several times over, and a logarithm costs as much as a hundred products.
@lru_cache(maxsize=1024)
def logarithm(value: Real) -> Value:
    """The natural logarithm."""
    if sign(value) <= 0:
        return NO_LOGARITHM
    return Fraction(0) if value == 1 else Approximate(WORKING.ln(to_decimal(value)))


def common_logarithm(value: Real) -> Value:
    """The logarithm to base 10, which is exact for a power of ten."""
    if sign(value) <= 0:
        return NO_LOGARITHM
    decimal = to_decimal(value)
    if value == Fraction(10) ** decimal.adjusted():
        return Fraction(decimal.adjusted())
    return Approximate(WORKING.log10(decimal))


@lru_cache(maxsize=1024)
def exponential(value: Real) -> Value:
    """e to the power of the value."""
    if abs(decimal := to_decimal(value)) > _LARGEST_EXPONENTIAL:
        return TOO_LARGE
    return Fraction(1) if value == 0 else Approximate(WORKING.exp(decimal))


def compare(left: Real, right: Real) -> int:
    """−1, 0 or 1. An approximate value equals whatever matches it past the printed digits."""
    if isinstance(left, Approximate) or isinstance(right, Approximate):
        one, other = to_decimal(left), to_decimal(right)
        difference = WORKING.subtract(one, other)
        unprintable = difference.adjusted() < other.adjusted() - MAX_DIGITS - 10
        return 0 if unprintable else sign(Approximate(difference))
    (top, bottom), (other_top, other_bottom) = _signed_square(left), _signed_square(right)
    gap = top * other_bottom - other_top * bottom
    return (gap > 0) - (gap < 0)


def _signed_square(value: Fraction | Root) -> tuple[int, int]:
    """As a numerator and a denominator, since reducing them would cost more than comparing."""
    if isinstance(value, Root):
        return value.sign * value.square.numerator, value.square.denominator
    return value.numerator * abs(value.numerator), value.denominator**2


def _bits(value: Real) -> int:
    if isinstance(value, Approximate):
        return 0
    rational, times = (value.square, 1) if isinstance(value, Root) else (value, 2)
    return times * (rational.numerator.bit_length() + rational.denominator.bit_length())


def _square(value: Fraction | Root) -> Fraction:
    return value.square if isinstance(value, Root) else value * value


def _reciprocal(value: Real) -> Real:
    if isinstance(value, Root):
        return Root(1 / value.square, value.sign)
    if isinstance(value, Fraction):
        return 1 / value
    return Approximate(WORKING.divide(1, value.decimal))


def _signed_root(square: Fraction, sign: int) -> Fraction | Root:
    top, bottom = isqrt(square.numerator), isqrt(square.denominator)
    if top * top == square.numerator and bottom * bottom == square.denominator:
        return Fraction(sign * top, bottom)
    return Root(square, sign)


def _approximately(
    operation: Callable[[Decimal, Decimal], Decimal], left: Real, right: Real
) -> Approximate:
    return Approximate(operation(to_decimal(left), to_decimal(right)))
