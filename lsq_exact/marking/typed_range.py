"""Typed ranges: an interval as a pair or with ±, and a p-value as a table brackets it."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.grammar import cleaned
from lsq_exact.exact.values import Real, compare, to_fraction
from lsq_exact.marking.typed_number import Objection, TypedAnswer, read_number
from lsq_exact.marking.typed_values import Agreement, Figure
from lsq_exact.marking.verdict import Verdict

# The columns of the sparest t tables are this far apart, and stop at these areas.
_WIDEST_RATIO, _SMALLEST_AREA, _LARGEST_AREA = 10, Fraction(1, 100), Fraction(1, 10)

_PLUS_OR_MINUS = r"±|\+ ?/? ?-|\\pm|plus or minus"
_LESS, _MORE = r"(?:<=?|≤|\\leq?|less than|below)", r"(?:>=?|≥|\\geq?|(?:more|greater) than|above)"
_NAME = r"[^\W\d][^<>≤≥]*?"
_DESCENDING = rf"(.+?) *{_MORE} *{_NAME} *{_MORE} *(.+)"
_BETWEEN = (
    rf"(.+?) *{_LESS} *{_NAME} *{_LESS} *(.+)",
    _DESCENDING,
    r"(?:.*?\bbetween )?(.+?) and (.+)",
    r"(?:.*?\bfrom )?(.+?) to (.+)",
)
_SEPARATED = (
    r"([^;]+);([^;]+)",
    r"(.+),\s(.+)",
    r"([^,]+),([^,]+)",
    r"([-\d.,%]*[\d%]) ?- ?([\d.][\d.,%]*)",
    r"(\S+)\s+(\S+)",
)


def read_interval(
    typed: str, ends: Mapping[str, Real], about: Mapping[str, Real], units: Sequence[str]
) -> TypedAnswer:
    """An interval, as its two `ends` or as the centre and the margin that `about` names."""
    text = re.sub(r"^[^=:]*\d ?%[^=:]*[=:]|^[^=:]*\b(?:is|in|∈)\s(?=[-\d.(\[])", "", cleaned(typed))
    last = re.split(r"(?<![<>])[=≈]|:", text)[-1].strip().removesuffix(".")
    halves = re.split(_PLUS_OR_MINUS, last)
    if len(halves) == 2:
        return _read_pair(halves, about, units)
    inside = re.sub(r"^[\[(\]](.*)[\])\[](?: [^\W\d][^\d()]*)?$", r"\1", last).strip()
    errors = []
    for pattern in (*_BETWEEN, *_SEPARATED):
        if match := re.fullmatch(pattern, inside):
            try:
                return _in_order(_read_pair(match.groups(), ends, units), pattern == _DESCENDING)
            except UnreadableError as error:
                errors.append(error)
    raise next(iter(errors), None) or UnreadableError(
        "An interval has two ends. Write it like (1.2, 3.4), or like 2.3 ± 1.1."
    )


def read_area_range(typed: str, expected: Real) -> TypedAnswer | None:
    """A tail area given as 0.01 < p < 0.02 or as p < 0.001. None if it is not a range."""
    text = cleaned(typed).removesuffix(".")
    patterns = (*_BETWEEN, rf"[^\d<>≤≥]*(){_LESS}([^<>]+)", rf"[^\d<>≤≥]*{_MORE}([^<>]+)()")
    if not (match := next(filter(None, (re.fullmatch(each, text) for each in patterns)), None)):
        return None
    try:
        bounds = [
            to_fraction(read_number(bound, expected).figures[0].value) if bound else Fraction(end)
            for end, bound in enumerate(match.groups())
        ]
    except UnreadableError:
        return None
    low, high = sorted(bounds)
    is_tight = high <= max(_WIDEST_RATIO * low, _SMALLEST_AREA) or low >= _LARGEST_AREA
    span = (high - low) / 2, Agreement.ROUNDED if is_tight else Agreement.COARSE
    return TypedAnswer((Figure((low + high) / 2, span=span),))


def _read_pair(
    texts: Sequence[str], parts: Mapping[str, Real], units: Sequence[str]
) -> TypedAnswer:
    one, other = (
        read_number(t, true, units) for t, true in zip(texts, parts.values(), strict=True)
    )
    figures, operands = one.figures + other.figures, one.operands + other.operands
    return TypedAnswer(figures, tuple(parts), fault=one.fault or other.fault, operands=operands)


def _in_order(pair: TypedAnswer, descends: bool) -> TypedAnswer:
    if compare(pair.figures[0].value, pair.figures[1].value) <= 0:
        return pair
    objection = Objection(Verdict.IMPRECISE, "Write the lower end first.")
    return TypedAnswer(pair.figures[::-1], pair.parts, objection=None if descends else objection)
