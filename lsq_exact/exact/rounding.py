"""Rounding, done once and from the exact value. Ties go away from zero, as taught in school."""

from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache
from math import isqrt

from lsq_exact.exact.values import Approximate, Real, Root, sign, to_decimal

PAGE_DIGITS = 4
JSON_DIGITS = 15
# A terminating decimal up to this long is easier to read whole than rounded.
SHORT_DECIMAL = 10

_UNLIMITED = Context(prec=MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX, rounding=ROUND_HALF_UP)


def unit(place: int) -> Fraction:
    """The worth of a 1 in a decimal place: place −2 is the hundredths."""
    return Fraction(10**place) if place >= 0 else Fraction(1, 10**-place)


def round_at(value: Real, place: int) -> Decimal:
    """The value rounded at a decimal place: −2 is the hundredths."""
    if isinstance(value, Approximate):
        return _UNLIMITED.quantize(value.decimal, _UNLIMITED.scaleb(1, place))
    if isinstance(value, Root):
        halves = isqrt(_in_units(4, value.square, 2 * place))
    else:
        halves = _in_units(2, value, place)
    return _UNLIMITED.scaleb(sign(value) * ((halves + 1) // 2), place)


def _in_units(times: int, value: Fraction, place: int) -> int:
    """The whole units of a place in so many times a size. Fractions would take thrice as long."""
    top, bottom = value.as_integer_ratio()
    return int(times * abs(top) * 10 ** max(-place, 0) // (bottom * 10 ** max(place, 0)))


def significant(value: Real, digits: int) -> Decimal:
    """The value rounded to so many significant digits."""
    if sign(value) == 0:
        return Decimal(0)
    place = to_decimal(value).adjusted() - digits + 1
    rounded = round_at(value, place)
    rolled_over = rounded.adjusted() - place == digits
    return round_at(value, place + 1) if rolled_over else rounded


def terminating(value: Real, digits: int = SHORT_DECIMAL) -> Decimal | None:
    """The value as a decimal, if that takes no more than so many significant digits."""
    if not isinstance(value, Fraction):
        return None
    decimal = _to_digits(digits).divide(*(ratio := value.as_integer_ratio()))
    return _UNLIMITED.normalize(decimal) if decimal.as_integer_ratio() == ratio else None


@cache
def _to_digits(digits: int) -> Context:
    return Context(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX)


def readable(value: Real, digits: int = PAGE_DIGITS) -> Decimal:
    """Exact if short; otherwise rounded, though a short whole part keeps all its digits."""
    if (decimal := terminating(value, max(digits, SHORT_DECIMAL))) is not None:
        return decimal
    whole_digits = to_decimal(value).adjusted() + 1
    return significant(value, max(digits, whole_digits if whole_digits <= JSON_DIGITS else 0))


def plain(decimal: Decimal) -> str:
    """ASCII digits, with an exponent only where zeros would be hard to count."""
    first = decimal.adjusted()
    padded = first >= JSON_DIGITS and first >= len(decimal.as_tuple().digits)
    return format(decimal, "e").replace("e+", "e") if padded or first < -6 else format(decimal, "f")


def brief(value: Real, digits: int = PAGE_DIGITS) -> str:
    """A decimal for a sentence or a table."""
    text = plain(readable(value, digits))
    return "−" + text[1:] if text.startswith("-") else text
