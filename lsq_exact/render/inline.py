"""The maths in plain strings, such as x̄, b₁, R² and s_x, found so that it can be typeset."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache, reduce

from lsq_exact.exact.tree import Node, Symbol, as_node, sqrt, total
from lsq_exact.render.characters import (
    ACCENTS,
    SUBSCRIPTS,
    accents_apart,
    lowered,
    printable,
)
from lsq_exact.render.document import Span

_LETTER = rf"([A-Za-zα-ω])([\u0302\u0304\u0305]?)([{SUBSCRIPTS}]+|_[xy0-9])?([²³ᵀ])?"
_WORD = re.compile(
    r"√[0-9]+(?:\.[0-9]+)?|\b\w+\^(?:\(\w+\)|\w\b)|(?:[\w\u0302\u0304\u0305]|(?<=\w)['’.](?=\w))+"
)
# Letters that are never a word by themselves, and the products that this subject writes.
_UNMARKED = re.compile(r"[bdehknprstxyXYα-λν-ω]|[abm]x|xy|n[ab]|Xβ")
# Sxy or SxY, or in the variables' own letters, but no word or abbreviation such as Sky or SSE.
_SUM_OF_PRODUCTS = re.compile(
    r"(?!Std|Sgt|S[hklp]y)(SS?)([b-df-hj-np-tv-z]{2}|[a-z][A-Z]|[A-RT-Z][a-z]|XY|([A-RT-Z])\3)"
)
_UNIT_BEFORE = re.compile(r"(\d |m/|\()$")
_AFTER_THE_LETTER_A = re.compile(r"$|[.,;:?]| [=≈+−]")
_LONGEST_WORD = 28


def typeset_spans(spans: Iterable[Span]) -> Iterator[Span]:
    """The spans, with the maths in each string set apart as formulas."""
    for span in spans:
        yield from _with_maths(span) if isinstance(span, str) else (span,)


@lru_cache(maxsize=4096)
def _with_maths(plain: str) -> tuple[Span, ...]:
    text = accents_apart(printable(plain))
    spans: list[Span] = []
    done = 0
    for found in _WORD.finditer(text):
        before = text[max(found.start() - 2, 0) : found.start()]
        if node := _formula(found[0], before, text[found.end() : found.end() + 2]):
            spans += [text[done : found.start()], node]
            done = found.end()
    spans.append(text[done:])
    return tuple(_breakable(span) if isinstance(span, str) else span for span in spans if span)


@lru_cache(maxsize=4096)
def _formula(word: str, before: str, after: str) -> Node | None:
    if found := re.fullmatch(r"√([0-9.]+)", word):
        return sqrt(as_node(Decimal(found[1])))
    if found := _SUM_OF_PRODUCTS.fullmatch(word):
        return Symbol(found[1], found[2])
    if found := re.fullmatch(r"(\w+)\^(?:\((\w+)\)|(\w))", word):
        base, power = (_product(part) for part in (found[1], found[2] or found[3]))
        return power and (as_node(10) ** power if found[1] == "10" else base and base**power)
    if re.fullmatch("x[1-9]", word):
        return Symbol("x", word[1])
    if found := re.fullmatch(r"(.{0,9})Σ([^Σ]+)", word):
        factor, term = _formula(found[1], "", " ="), _product(found[2])
        if found[1]:
            return factor and term and factor @ total(term)
        return term and total(term)
    if not before and after.startswith(")") and len(word) == 1:
        return None  # An option's letter.
    if word == "a":
        return _product(word) if _AFTER_THE_LETTER_A.match(after) else None
    if word in ("d", "h", "s", "t") and _UNIT_BEFORE.search(before):
        return None
    if found := re.fullmatch(rf"([0-9]+(?:\.[0-9]+)?)([abx][\W{SUBSCRIPTS}]?²?)", word):
        term = _product(found[2])
        return term and as_node(Decimal(found[1])) @ term
    return _product(word) if _is_symbolic(word) else None


def _is_symbolic(word: str) -> bool:
    """True of b₁x and R², but not of cm², CO₂ or my_x."""
    letters = re.sub(r"_[xy0-9]|[^A-Za-zα-ω]", "", word)
    if len(letters) < len(word) and re.fullmatch("[abdehnrstxyRXYβσε]{1,3}", letters):
        return not re.search("[a-z]{3}|[a-w]{2}", word)
    return bool(_UNMARKED.fullmatch(word))


def _product(word: str) -> Node | None:
    if not re.fullmatch(f"(?:{_LETTER}){{1,3}}", word):
        return None
    factors = (_factor(*parts) for parts in re.findall(_LETTER, word))
    return reduce(lambda left, right: left @ right, factors)


def _factor(letter: str, accent: str, subscript: str, power: str) -> Node:
    symbol = Symbol(letter, lowered(subscript).lstrip("_"), ACCENTS.get(accent, ""))
    if not power:
        return symbol
    return symbol ** (Symbol("T") if power == "ᵀ" else int(lowered(power)))


def _breakable(text: str) -> str:
    """A word too long for a line, such as a 300-digit number, may break every few characters."""
    return re.sub(
        rf"[!-~]{{{_LONGEST_WORD},}}",
        lambda word: "\u200b".join(re.findall(".{1,7}", word[0])),
        text,
    )
