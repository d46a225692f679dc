"""How a value is written: exactly, as a decimal, in a line of working, or in JSON."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from math import isqrt
from typing import Literal

from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import (
    JSON_DIGITS,
    PAGE_DIGITS,
    plain,
    readable,
    significant,
    terminating,
)
from lsq_exact.exact.tree import Chain, Node, as_node, sqrt
from lsq_exact.exact.values import Approximate, Real, Root, Undefined, Value, negate, sign

# Longer than this, an exact form is left to the JSON: nobody reads it on a page.
LONGEST_EXACT = 32
_LONGEST_WHEN_ASKED = 2000
# A person would write 7/3 or 49/60, but not 15595/449.
_HANDY_DENOMINATOR, _HANDY_PRODUCT = 60, 10_000
# Kept in a rounded operand, so that the printed arithmetic gives the printed result.
SPARE_DIGITS = 2
# 12/5 says more than 2.4, but 30091/50000 says less than 0.60182.
_TIDY_DENOMINATOR = 500
# Factorising a long radicand takes seconds, so only small square factors come out.
_SMALL_PRIMES = [p for p in range(2, 1000) if all(p % q for q in range(2, min(p, 32)))]

# An expression, and whether it is exactly the value that it stands for.
Form = tuple[Node, bool]
Numbers = Literal["mixed", "exact", "decimal"]
_NUMBERS: ContextVar[Numbers] = ContextVar("numbers", default="mixed")


@contextmanager
def writing_numbers(numbers: Numbers | None) -> Iterator[None]:
    """Within this, pages write numbers in that way. None leaves the way as it is."""
    token = _NUMBERS.set(numbers or _NUMBERS.get())
    try:
        yield
    finally:
        _NUMBERS.reset(token)


def exact_node(value: Fraction | Root) -> Node:
    """A value in lowest terms, with a root on top: 3/5, −2√5/5."""
    if sign(value) < 0:
        size = negate(value)
        assert not isinstance(size, Approximate)
        return -exact_node(size)
    top: Node
    if isinstance(value, Fraction):
        top, bottom = as_node(value.numerator), value.denominator
    else:
        factor, radicand = _surd(value.square)
        top = sqrt(radicand) if factor.numerator == 1 else factor.numerator @ sqrt(radicand)
        bottom = factor.denominator
    return top if bottom == 1 else top / bottom


def short_exact(value: Real, longest: int = LONGEST_EXACT) -> Node | None:
    """The exact form, if it takes no more than so many characters."""
    if isinstance(value, Approximate):
        return None
    rational = value.square if isinstance(value, Root) else value
    if rational.numerator.bit_length() + rational.denominator.bit_length() > 8 * max(
        longest, LONGEST_EXACT
    ):
        return None
    decimal = terminating(value, longest) if rational.denominator > _TIDY_DENOMINATOR else None
    node = exact_node(value) if decimal is None else as_node(decimal)
    return node if len(show(node)) <= longest else None


def decimal_form(value: Real, digits: int = PAGE_DIGITS) -> Form:
    """The value as a decimal: whole if that is short, and otherwise rounded."""
    decimal = readable(value, digits)
    return as_node(decimal), isinstance(value, Fraction) and decimal == value


def operand_form(value: Real, digits: int = PAGE_DIGITS) -> Form:
    """The value as it stands inside a sum: 0.64, 1/3 or √6, but 34.7327 for 15595/449."""
    if terminating(value) is None and (node := _exact_if_wanted(value, headline=False)):
        return node, True
    return decimal_form(value, digits + SPARE_DIGITS)


def result_forms(value: Real, digits: int = PAGE_DIGITS, headline: bool = True) -> list[Form]:
    """How a line of working ends: the exact value if it is wanted, then the decimal.

    A headline result, such as the slope, keeps a longer fraction than a step on the way does.
    """
    exact, decimal = _exact_if_wanted(value, headline), decimal_form(value, digits)
    if exact is None:
        return [decimal]
    return [(exact, True)] if is_all_exact() else [(exact, True), decimal]


def is_all_exact() -> bool:
    """Whether decimals are to be left out wherever there is an exact form."""
    return _NUMBERS.get() == "exact"


def _exact_if_wanted(value: Real, headline: bool) -> Node | None:
    if (numbers := _NUMBERS.get()) != "mixed":
        return short_exact(value, _LONGEST_WHEN_ASKED) if numbers == "exact" else None
    if isinstance(value, Root):
        # Any other root was seen as it arose, and √15/5 is not how a calculator gives 6/√60.
        return short_exact(value) if value.square.denominator == 1 and value.square < 100 else None
    is_handy = (
        isinstance(value, Fraction)
        and value.denominator <= _HANDY_DENOMINATOR
        and abs(value.numerator) * value.denominator < _HANDY_PRODUCT
    )
    return short_exact(value) if headline or is_handy else None


def chain_of(forms: Iterable[Form]) -> Chain:
    """Forms joined by = where both sides are exact and by ≈ otherwise, with repeats dropped."""
    (first, exact_before), *rest = {show(node): (node, exact) for node, exact in forms}.values()
    links = []
    for node, exact in rest:
        links.append(("=" if exact and exact_before else "≈", node))
        exact_before = exact
    return Chain(first, tuple(links))


def stated(symbol: Node, value: Real, digits: int = PAGE_DIGITS) -> Chain:
    """A symbol and its value: b = 3/5 = 0.6."""
    return chain_of([(symbol, True), *result_forms(value, digits)])


def value_text(value: Value, digits: int = PAGE_DIGITS) -> str:
    """A value for a sentence: 6, 3/5 = 0.6, about 0.7746."""
    if isinstance(value, Undefined):
        return str(value)
    forms = result_forms(value, digits)
    return ("" if forms[0][1] else "about ") + show(chain_of(forms))


def linear_node(terms: Iterable[tuple[Real, Node | None]], digits: int | None = None) -> Form:
    """A sum such as 5a − 15b + 2, less zero terms and factors of 1. With `digits`, in decimals."""
    result: Node | None = None
    all_exact = True
    for coefficient, letter in terms:
        negative = sign(coefficient) < 0
        size = negate(coefficient) if negative else coefficient
        if sign(size) == 0:
            continue
        node, exact = decimal_form(size, digits) if digits else operand_form(size)
        all_exact &= exact
        if letter:
            node = letter if size == 1 else node @ letter
        if result is None:
            result = -node if negative else node
        else:
            result = result - node if negative else result + node
    return result or as_node(0), all_exact


def as_ascii(item: Node | Chain) -> str:
    """Numbers as they would be typed on any keyboard: -2*sqrt(5)/5."""
    text = re.sub(r"(?<=\d)√", "*√", show(item).replace("−", "-"))
    return re.sub(r"√(\d+)", r"sqrt(\1)", text)


def as_json(value: Value, digits: int = JSON_DIGITS) -> dict[str, str | None]:
    """A value as JSON holds it: exactly if it can be, and as a decimal."""
    if isinstance(value, Undefined):
        return {"undefined": value.reason}
    decimal = terminating(value, digits)
    return {
        "exact": None if isinstance(value, Approximate) else as_ascii(exact_node(value)),
        "decimal": plain(significant(value, digits) if decimal is None else decimal),
    }


def _surd(square: Fraction) -> tuple[Fraction, int]:
    """(q, k) such that √square = q√k."""
    top, top_rest = _square_factor(square.numerator)
    bottom, bottom_rest = _square_factor(square.denominator)
    return Fraction(top, bottom * bottom_rest), top_rest * bottom_rest


def _square_factor(number: int) -> tuple[int, int]:
    outside = inside = 1
    for prime in _SMALL_PRIMES:
        if prime > number:
            break
        while number % (prime * prime) == 0:
            number, outside = number // (prime * prime), outside * prime
        if number % prime == 0:
            number, inside = number // prime, inside * prime
    root = isqrt(number)
    return (outside * root, inside) if root * root == number else (outside, inside * number)
