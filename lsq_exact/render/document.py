"""The one document model. Pages are built from these blocks, and each format renders them all.

A string is always plain text, never markup: it may be a user's own words.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeVar

from lsq_exact.exact.tree import Chain, Node

Span = str | Node | Chain
Tone = Literal["plain", "quiet", "strong", "right", "carried", "wrong", "unsure", "warning"]
PaperSize = Literal["a4", "letter"]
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
    """The first of level 1 after a page break also stands at the foot of the pages that follow."""

    text: str
    level: Literal[1, 2, 3] = 2
    # What stands at their foot, if not these same words.
    footing: str = ""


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
    """A list of short paragraphs."""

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
        """The rows under the header, totals included."""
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
    """Points and curves on two axes. `alt` describes it to someone who cannot see it."""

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
    # Graph paper for the student to plot on: the points set the scales, and are not drawn.
    blank: bool = False

    @property
    def has_legend(self) -> bool:
        """Whether the curves need telling apart."""
        return len(self.curves) > 1


@dataclass(frozen=True)
class Blank:
    """Room to write: a ruled line after the label, if there is one, and so many empty lines."""

    label: str = ""
    lines: int = 0


@dataclass(frozen=True)
class PageBreak:
    """The start of another paper, such as the next student's."""


@dataclass(frozen=True)
class Numbered:
    """A question and what belongs to it, indented past its number and kept on one page."""

    number: str
    prompt: Text
    blocks: tuple["Block", ...] = ()
    # Set small, after the prompt: its points, say.
    aside: str = ""
    # A short rule to write the answer on, beside the prompt.
    answer_line: bool = False

    @property
    def indent(self) -> float:
        """The room for its number, in ems."""
        return max(2, round(0.66 * len(self.number), 1))

    @property
    def in_a_run(self) -> tuple["Block", ...]:
        """For a format with no margin to hold the aside."""
        aside = (" " + f"[{self.aside}]".replace(" ", "\u00a0"),) if self.aside else ()
        line = (" " + "_" * 16,) if self.answer_line else ()
        return (Text((*self.prompt.spans, *line, *aside), self.prompt.tone), *self.blocks)


Block = Heading | Text | Maths | Verbatim | Bullets | Table | Plot | Blank | PageBreak | Numbered
Shown = TypeVar("Shown", bound=Block)


@dataclass(frozen=True)
class PageSetup:
    """How a document is printed, in the formats that have pages."""

    size: PaperSize = "a4"
    # Smaller type, margins and plots.
    compact: bool = False
    # Printed on both sides, so each page break goes on to a new sheet.
    duplex: bool = False

    @property
    def margin(self) -> int:
        """The margin on each side, in millimetres."""
        return 13 if self.compact else 20

    @property
    def type_size(self) -> int:
        """The size of ordinary text, in points."""
        return 9 if self.compact else 10


@dataclass(frozen=True)
class Document:
    """The title is metadata. A page that wants it printed starts with a level 1 heading."""

    title: str
    # They are read once, so a long document can make them as they are needed.
    blocks: Iterable[Block]
    setup: PageSetup = field(default_factory=PageSetup)


def text(*spans: Span, tone: Tone = "plain") -> Text:
    """A paragraph of these spans."""
    return Text(spans, tone)


def maths(*lines: Chain) -> Maths:
    """Working, a line for each chain."""
    return Maths(lines)
