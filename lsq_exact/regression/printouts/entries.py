"""Pasted text as entries: some words, and the run of printed numbers after them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from lsq_exact.exact.numerals import DecimalSeparator, numeral_values
from lsq_exact.regression.printouts.labels import label_data

_SIGNS = str.maketrans("−–—‐‑ᴇ│", "-----E|", "\ufeff\u200b\r")
_NUMBER = re.compile(
    r"(?<![^\s=:|<*])(?:(?P<below>< ?)?(?P<sign>[-+]?)"
    r"(?P<numeral>[.,]?\d(?:[.,]?\d)*\.?(?:[eE][-+]?\d+)?)"
    r"(?P<percent> ?%)?|\?+|_{2,}|NA|NaN|#N/A|#NUM!|\([a-z]\))(?![^\s,;*|])(?!,\d)"
)
_BETWEEN_NUMBERS = re.compile(r"[ \t|*.;]*")
_INTERVAL = re.compile(
    r"(?:lower|untere|inferior) (?P<a>\d\d(?:[.,]\d+)?) ?%\s+\w+ [\d.,]+ ?%"
    r"|\[?(?P<b>\d\d(?:\.\d+)?)% (?:conf\. interval\]|CI\b)|\[(?P<tail>0[.,]\d+)\s+[\d.,]+\]"
    r"|(?<![\d.])(?P<percentile>\d\d?(?:\.\d+)?) %[ \t]+9\d(?:\.\d+)? %",
    re.I,
)


@dataclass(frozen=True)
class Printed:
    """A printed number, which stands for any value within `margin`. A blank has no value."""

    text: str
    start: int
    value: Fraction | None = None
    margin: Fraction = Fraction(0)


@dataclass(frozen=True)
class Entry:
    """The words from `start` in the text, and the numbers that follow them on one line."""

    words: str
    start: int
    numbers: list[Printed]


def prepared(text: str) -> tuple[str, Fraction | None]:
    """The text in plain signs with its lines where they were, and the level of its intervals."""
    text = unicodedata.normalize("NFKC", re.sub("\r+\n?", "\n", text)).translate(_SIGNS)
    if re.search(r"[a-z\"],\"?-?\d+\.\d+\"?,", text):  # Saved from a spreadsheet.
        text = text.replace(",", "\t")
    text = re.sub(r";(?=[\w;-])|(?<=;);", "\t", text)
    for rule in label_data()["rewrite"]:
        text = re.sub(rule["from"], rule["to"], text, flags=re.I | re.M)
    if not (first := _INTERVAL.search(text)):
        return text, None
    stated = Fraction(first[first.lastindex or 0].replace(",", "."))
    level = {"tail": 1 - 2 * stated, "percentile": 1 - stated / 50}.get(
        first.lastgroup or "", stated / 100
    )
    return _INTERVAL.sub(_as_two_headings, text), level


def _as_two_headings(match: re.Match[str]) -> str:
    return "lower\tupper" if "\t" in match[0] else "lower " + "upper".rjust(len(match[0]) - 6)


def entries(text: str) -> Iterator[Entry]:
    """The entries of prepared text, in order."""
    points, commas = (len(re.findall(rf"\d\{sign}\d", text)) for sign in ".,")
    decimal: DecimalSeparator = "comma" if commas > 2 * points else "point"
    # A table copied from a web page may come with each cell on a line of its own.
    is_stacked = not re.search(r"[.,]\d+%?[ \t|]+<?-?[\d.]", text)
    entry, end = None, 0
    for match in _NUMBER.finditer(text):
        between = text[end : match.start()]
        if entry and _BETWEEN_NUMBERS.fullmatch(between.strip() if is_stacked else between):
            entry.numbers.append(_printed(match, decimal))
        else:
            yield from [entry] if entry else []
            entry = Entry(between, end, [_printed(match, decimal)])
        end = match.end()
    yield from [entry] if entry else []


def _printed(match: re.Match[str], decimal: DecimalSeparator) -> Printed:
    values = numeral_values(match["numeral"], 400) if match["numeral"] else {}
    if (written := values.get(decimal, next(iter(values.values()), None))) is None:
        return Printed(match[0], match.start())
    scale = Fraction(1, 100) if match["percent"] else Fraction(1)
    value, place = Fraction(written) * scale, int(written.as_tuple().exponent)
    if match["below"]:
        return Printed(match[0], match.start(), Fraction(0), value)
    if place == 0 and written:  # R prints 12,344 to four digits, as 12340.
        place = max(0, min(int(written.normalize().as_tuple().exponent), written.adjusted() - 3))
    margin = Fraction(10) ** place * scale / 2
    return Printed(match[0], match.start(), -value if match["sign"] == "-" else value, margin)
