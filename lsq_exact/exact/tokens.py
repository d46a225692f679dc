"""Cleaned text as numbers, names and signs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.numerals import EITHER_WAY as EITHER_WAY
from lsq_exact.exact.numerals import LARGEST_EXPONENT as LARGEST_EXPONENT
from lsq_exact.exact.numerals import NUMERAL, read_numeral
from lsq_exact.exact.numerals import Comma as Comma
from lsq_exact.exact.tree import Node, Number
from lsq_exact.exact.typography import clean

_MIXED = re.compile(r"(\d[\d,]*|\d{1,3}(?: \d{3})+) +(\d{1,9}) ?/ ?(\d{1,9})(?![\d.,])")
_FUNCTIONS = {"sqrt": "√", "root": "√", "sum": "sum", "sigma": "Σ", "abs": "abs", "\\frac": "frac"}
_SIGNS = "+-*/^%()[]{}√Σ=≈"


class UnknownNameError(UnreadableError):
    """A word that means nothing here. Before an = sign it may be only a label."""


@dataclass(frozen=True)
class Token:
    """`kind` is number, name, end, a function or the sign itself."""

    kind: str
    position: int
    node: Node | None = None


def tokenise(text: str, names: Mapping[str, Node], comma: Comma) -> Iterator[Token]:
    """The tokens of cleaned text, in which `names` gives the meaning of each word allowed."""
    spellings = {clean(spelling): node for spelling, node in names.items()}
    words = sorted(filter(None, [*spellings, *_FUNCTIONS]), key=len, reverse=True)
    position, previous = 0, ""
    while position < len(text):
        if text[position].isspace():
            position += 1
            continue
        token, position = _number(text, position, comma) or _word_or_sign(
            text, position, words, spellings, previous
        )
        previous = token.kind
        yield token
    yield Token("end", len(text))


def _word_or_sign(
    text: str, start: int, words: list[str], spellings: Mapping[str, Node], previous: str
) -> tuple[Token, int]:
    if text[start] in _SIGNS:
        return Token(text[start], start), start + 1
    found = [word for word in words if text[start : start + len(word)].lower() == word.lower()]
    if found:
        as_typed = text[start : start + len(found[0])]
        word = as_typed if as_typed in found else found[0]
        if word in spellings:
            return Token("name", start, spellings[word]), start + len(word)
        return Token(_FUNCTIONS[word], start), start + len(word)
    if previous in ("number", ")") and re.match(r"[xX]\s*[-\d.(√]", text[start:]):
        return Token("*", start), start + 1
    if text[start].isalpha() or text.startswith(("...", "∂", "\\"), start):
        word = next(m[0] for m in re.finditer(r"\\?[^\W\d]+|\.+|.", text) if m.end() > start)
        raise UnknownNameError(f"“{word[:30]}” has no meaning here.", text, start)
    raise UnreadableError(f"“{text[start]}” cannot stand here.", text, start)


def _number(text: str, start: int, comma: Comma) -> tuple[Token, int] | None:
    def literal(numeral: str, comma: Comma) -> Number:
        try:
            value = read_numeral(numeral, comma)
        except UnreadableError as error:
            raise UnreadableError(str(error), text, start) from None
        if value is None:
            reason = f"{numeral[:30]} has its points or commas in places where no number has them."
            raise UnreadableError(reason, text, start)
        return Number(value)

    mixed = _MIXED.match(text, start)
    if mixed and int(mixed[2]) < int(mixed[3]):
        whole, top, bottom = (literal(part, "thousands") for part in mixed.groups())
        return Token("number", start, whole + top / bottom), mixed.end()
    if match := NUMERAL.match(text, start):
        return Token("number", start, literal(match[0], comma)), match.end()
    return None
