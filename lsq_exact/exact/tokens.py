"""Cleaned text as numbers, names and signs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.tree import Node, Number
from lsq_exact.exact.typography import clean

MOST_DIGITS = 1000
LARGEST_EXPONENT = 1000

# What the comma means in 4,880, the one form that can be read either way.
Comma = Literal["decimal", "thousands"]
EITHER_WAY = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d]|[.,]\d)")

_MIXED = re.compile(r"(\d[\d,]*|\d{1,3}(?: \d{3})+) +(\d{1,9}) ?/ ?(\d{1,9})(?![\d.,])")
_DIGITS = re.compile(
    r"""(?P<digits>[1-9]\d{0,2}(?:\ \d{3})+(?!\d)(?:[.,]\d+)?        # 433 750.5
                   |(?:\d|[.,]\d)(?:\d|[.,']\d)*(?:\.(?!\.))?)     # 1,447.86
        (?:[eE](?P<exponent>[-+]?\d+))?""",
    re.VERBOSE,
)
_GROUPED = r"([1-9]\d{0,2}(?:(?P<mark>[,. '])\d{2,3}(?=(?P=mark)))*[,. ']\d{3})"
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
    def literal(digits: str, comma: Comma, exponent: str = "0") -> Number:
        plain = _without_separators(digits, comma)
        if plain is None:
            reason = f"{digits[:30]} has its points or commas in places where no number has them."
        elif len(plain) > MOST_DIGITS:
            reason = f"A number may have at most {MOST_DIGITS} digits."
        elif len(exponent) > 9 or abs(int(exponent)) > LARGEST_EXPONENT:
            reason = f"An exponent may be at most {LARGEST_EXPONENT}."
        else:
            return Number(Decimal(f"{plain}e{exponent}"))
        raise UnreadableError(reason, text, start)

    mixed = _MIXED.match(text, start)
    if mixed and int(mixed[2]) < int(mixed[3]):
        whole, top, bottom = (literal(part, "thousands") for part in mixed.groups())
        return Token("number", start, whole + top / bottom), mixed.end()
    if match := _DIGITS.match(text, start):
        node = literal(match["digits"], comma, match["exponent"] or "0")
        return Token("number", start, node), match.end()
    return None


def _without_separators(digits: str, comma: Comma) -> str | None:
    if re.fullmatch(r"\d*[.,]?\d*", digits):
        thousands = comma == "thousands" and EITHER_WAY.fullmatch(digits)
        return digits.replace(",", "" if thousands else ".")
    for pattern in (_GROUPED + "()", _GROUPED + r"([.,]\d*)"):
        if match := re.fullmatch(pattern, digits):
            whole, fraction = match[1], match[3]
            marks = set(re.sub(r"\d", "", whole))
            if len(marks) == 1 and fraction[:1] not in marks:
                return re.sub(r"\D", "", whole) + fraction.replace(",", ".")
    return None
