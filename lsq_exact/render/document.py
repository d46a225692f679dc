"""The one document model. Pages are built from these blocks, and each format renders them all.

A string is always plain text, never markup: it may be a user's own words.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from lsq_exact.exact.tree import Chain, Node

Span = str | Node | Chain
Tone = Literal["plain", "quiet", "strong", "right", "carried", "wrong", "unsure", "warning"]
Point = tuple[Fraction, Fraction]

# Set before the text, so that a verdict never rests on colour alone.
TONE_SIGNS: dict[Tone, str] = {
    "right": "✓",
    "carried": "→",
    "wrong": "✗",
    "unsure": "?",
    "warning": "!",
}
VERDICT_TONES: dict[str, Tone] = {
    "exact": "right",
    "rounded": "right",
    "correct": "right",
    "carried": "carried",
    "explored": "plain",
    "partial": "unsure",
    "wrong": "wrong",
    "imprecise": "unsure",
    "unreadable": "unsure",
    "review": "unsure",
}


@dataclass(frozen=True)
class Heading:
    text: str
    level: Literal[1, 2, 3] = 2


@dataclass(frozen=True)
class Text:
    """A paragraph, with any maths set in line."""

    spans: tuple[Span, ...]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Maths:
    """Lines of working, set apart. A long line breaks at its = and ≈ signs."""

    lines: tuple[Chain, ...]


@dataclass(frozen=True)
class Verbatim:
    """Lines whose spacing matters, such as an answer with a caret under its fault."""

    lines: tuple[str, ...]


@dataclass(frozen=True)
class Bullets:
    items: tuple[Text, ...]


@dataclass(frozen=True)
class Table:
    """An empty string is an empty cell. `align` has l or r for each column; the default is r."""

    header: tuple[Span, ...]
    rows: tuple[tuple[Span, ...], ...]
    totals: tuple[Span, ...] = ()
    align: str = ""
    # Ruled, with cells big enough to write in.
    to_fill_in: bool = False

    @property
    def body(self) -> tuple[tuple[Span, ...], ...]:
        return (*self.rows, self.totals) if self.totals else self.rows

    @property
    def alignment(self) -> str:
        """A letter for every column."""
        columns = max(map(len, (self.header, *self.body)))
        return self.align[:columns].ljust(columns, "r")


@dataclass(frozen=True)
class Curve:
    """Straight pieces through the points. With several curves, the labels make a legend."""

    points: tuple[Point, ...]
    label: str = ""


@dataclass(frozen=True)
class Plot:
    title: str
    x_label: str
    y_label: str
    alt: str
    points: tuple[Point, ...]
    curves: tuple[Curve, ...] = ()
    # Drawn with another mark, such as a point that a warning names.
    flagged: tuple[Point, ...] = ()
    # What a student may drag, where the format allows it. Elsewhere the plot is a still one.
    movable: Literal["line", "point"] | None = None

    @property
    def has_legend(self) -> bool:
        return len(self.curves) > 1


@dataclass(frozen=True)
class Blank:
    """Room to write: a ruled line after the label, if there is one, and so many empty lines."""

    label: str = ""
    lines: int = 0


@dataclass(frozen=True)
class PageBreak:
    pass


@dataclass(frozen=True)
class Numbered:
    """A question and what belongs to it, indented past its number and kept on one page."""

    number: str
    prompt: Text
    blocks: tuple["Block", ...] = ()
    # Set small, after the prompt: its points, say.
    aside: str = ""

    @property
    def in_a_run(self) -> tuple["Block", ...]:
        """For a format with no margin to hold the aside."""
        aside = (" " + f"[{self.aside}]".replace(" ", "\u00a0"),) if self.aside else ()
        return (Text((*self.prompt.spans, *aside), self.prompt.tone), *self.blocks)


Block = Heading | Text | Maths | Verbatim | Bullets | Table | Plot | Blank | PageBreak | Numbered


@dataclass(frozen=True)
class Document:
    """The title is metadata. A page that wants it printed starts with a level 1 heading."""

    title: str
    blocks: tuple[Block, ...]


def text(*spans: Span, tone: Tone = "plain") -> Text:
    return Text(spans, tone)


def maths(*lines: Chain) -> Maths:
    return Maths(lines)
