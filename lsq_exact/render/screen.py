"""A page of fixed-width characters: what it can show, and how words are fitted to it."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from lsq_exact.exact.printing import show
from lsq_exact.render.characters import printable, spelt_out, takes_unicode, width
from lsq_exact.render.document import Span

_NO_BREAK = "\u00a0"
_LONGEST_UNBROKEN = 24
_NARROWEST = 16
# Colours of middling brightness, which show on light and dark backgrounds alike.
_STYLES = {
    "strong": "1",
    "quiet": "2",
    "right": "1;38;5;34",
    "carried": "1;38;5;32",
    "wrong": "1;38;5;196",
    "unsure": "1;38;5;133",
    "warning": "1;38;5;166",
    "curve": "38;5;32",
}


@dataclass(frozen=True)
class Screen:
    """A terminal or a text file: its size, and which characters and colours it takes."""

    columns: int = 80
    encoding: str = "utf-8"
    colour: bool = False
    # How many lines can be seen at once. A file or a pipe has no limit.
    rows: int = sys.maxsize

    @property
    def unicode(self) -> bool:
        """Whether the screen can show mathematical signs."""
        return takes_unicode(self.encoding)

    def narrowed(self, by: int) -> "Screen":
        """The screen that is left beside an indent."""
        return replace(self, columns=max(self.columns - by, _NARROWEST))

    def written(self, span: Span) -> str:
        """Words or a formula in characters that are safe to print here."""
        text = printable(span if isinstance(span, str) else show(span))
        return text if self.unicode else spelt_out(text, self.encoding)

    def sentence(self, spans: Iterable[Span]) -> str:
        """Spans as one text, with short formulas tied so that no line breaks inside one."""
        return "".join(
            self.written(span) if isinstance(span, str) else _tied(self.written(span))
            for span in spans
        )

    def styled(self, text: str, style: str) -> str:
        """Text in a tone's colour, if the screen takes colour."""
        if self.colour and style in _STYLES and text.strip():
            return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"
        return text


def wrapped(text: str, columns: int) -> list[str]:
    """Text as lines, like textwrap but counting x̄ as one column and 点 as two."""
    if width(text) <= columns:
        return [untied(text).rstrip()]
    lines: list[str] = []
    for word in _words(text, columns):
        if lines and width(lines[-1]) + 1 + width(word) <= columns:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines or [""]


def hanging(lead: str, lines: list[str], lead_width: int) -> list[str]:
    """The first line after the lead, and the others under the first."""
    return [lead + lines[0], *(" " * lead_width + line for line in lines[1:])]


def padded(text: str, columns: int, align: str) -> str:
    """Text filled out with spaces, and aligned left (l) or right."""
    gap = " " * (columns - width(text))
    return text + gap if align == "l" else gap + text


def untied(text: str) -> str:
    """Text with its no-break spaces made ordinary."""
    return text.replace(_NO_BREAK, " ")


def _tied(formula: str) -> str:
    return formula.replace(" ", _NO_BREAK) if len(formula) <= _LONGEST_UNBROKEN else formula


def _words(text: str, columns: int) -> Iterator[str]:
    for word in filter(None, text.split(" ")):
        if width(word) <= columns:
            yield untied(word)
        else:
            for part in word.split(_NO_BREAK):
                yield from _cut(part, columns)


def _cut(word: str, columns: int) -> Iterator[str]:
    piece, used = "", 0
    for character in word:
        if used + width(character) > columns and piece:
            yield piece
            piece, used = "", 0
        piece, used = piece + character, used + width(character)
    yield piece
