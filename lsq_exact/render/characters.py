"""Users' text made safe to show, and mathematical characters spelt out in ASCII."""

import re
import unicodedata
from typing import Literal

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀⁿ"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₙₓ"
ACCENTS: dict[str, Literal["bar", "hat"]] = {"\u0304": "bar", "\u0305": "bar", "\u0302": "hat"}
# A letter that wears a bar or a hat as a symbol does, and not as part of a word such as Tōkyō.
ACCENTED = "(?:[xXyY]|β|(?<![^\\W\\d_])[A-Za-z](?![^\\W\\d_]))[\u0302\u0304\u0305]"

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("[\t\n\r\u2028\u2029]")
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069\ufeff]")
_SPELT = {
    **dict.fromkeys("−–‑─", "-"),
    **dict.fromkeys("·×•", "*"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("Σ∑", "sum"),
    **dict(zip("≈≠≤≥±÷⁄…", ("~=", "!=", "<=", ">=", "+/-", "/", "/", "..."), strict=True)),
    **dict(zip("√∂∞→⇒", ("sqrt", "d", "infinity", "->", "=>"), strict=True)),
    **dict(zip("✓✗—═│›", ("OK", "X", "--", "=", "|", ">"), strict=True)),
}
_SPELT_IF_MISSING = {"°": "deg ", "£": "GBP ", "€": "EUR ", "ß": "ss"}


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal or a typesetter would obey."""
    text = _DIRECTION_OVERRIDES.sub("", _BREAKS.sub(" ", text))
    return _CONTROLS.sub("\ufffd", text)


def width(text: str) -> int:
    """In a terminal's columns."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def takes_unicode(encoding: str) -> bool:
    """Whether an encoding has the symbols of statistics."""
    return _can_encode("x̄ŷ√✓", encoding)


def accents_apart(text: str) -> str:
    """ȳ and ŷ as a letter and an accent, the way that x̄ always is."""
    return re.sub("[ȳŷȲŶ]", lambda letter: unicodedata.normalize("NFD", letter[0]), text)


def lowered(script: str) -> str:
    """Raised or dropped characters at their ordinary size."""
    return unicodedata.normalize("NFKC", script)


def spelt_out(text: str, encoding: str = "ascii") -> str:
    """xbar, sqrt(15), sum(x^2). Letters that the encoding has, such as é, are kept."""
    if text.isascii():
        return text
    text = re.sub(rf"(?<=[a-z{SUBSCRIPTS}])(?=[xy][\u0302\u0304])", "*", accents_apart(text))
    text = re.sub(ACCENTED, lambda found: found[0][0] + ACCENTS[found[0][1]], text)
    text = re.sub(r"(?<=[\w)])(?=[√Σ][\w(])", "*", text)
    text = re.sub(r"([√Σ])([^\WΣ]+(?:\.\d+)?)", r"\1(\2)", text)
    text = re.sub(rf"(?<=[{SUBSCRIPTS}{SUPERSCRIPTS}])(?=[A-Za-z])", "*", text)
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda found: "^" + lowered(found[0]), text)
    return "".join(_spelling(letter, encoding) for letter in unicodedata.normalize("NFC", text))


def _spelling(character: str, encoding: str) -> str:
    if character in _SPELT:
        return _SPELT[character]
    if character == "\u00a0" or _can_encode(character, encoding):
        return character
    if character in _SPELT_IF_MISSING:
        return _SPELT_IF_MISSING[character]
    parts = [part for part in unicodedata.normalize("NFKD", character) if _columns(part)]
    return "".join(part if part.isascii() else _name(part) for part in parts)


def _name(character: str) -> str:
    greek = re.fullmatch(r"GREEK \w+ LETTER (\w+)", unicodedata.name(character, ""))
    return greek[1].lower() if greek else _SPELT.get(character, "?")


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _can_encode(text: str, encoding: str) -> bool:
    return text.encode(encoding, "replace").decode(encoding) == text
