"""Decisions of layout that the PDF, the web page and the LaTeX share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile, zip_longest

from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Node, Operation, Symbol
from lsq_exact.render.characters import width
from lsq_exact.render.document import Blank, Block, Maths, Numbered, Plot, Span, Table, Text, Tone

ACCENT_COLOUR = "1f4e79"
TONE_COLOURS: dict[Tone, str] = {
    "quiet": "555555",
    "right": "1b7a3d",
    "carried": "1f5fbf",
    "wrong": "b3261e",
    "unsure": "7b3fa0",
    "warning": "a85400",
}

# Measured in characters.
LONGEST_PIECE = 72
_LONGEST_LEAD = 24
_LINE, _BESIDE_A_PLOT = 102, 68
_LINKS_ON_A_LINE = 5
_CELL_PADDING = 3
_LONGEST_UNWRAPPED = 26
_ROOM_TO_WRITE = 15
_SMALLEST_TYPE = 0.62
_MOST_LINES_KEPT_TOGETHER, _LINES_OF_A_PLOT = 34, 22

_NOTHING = Symbol("")
_DECIMAL = re.compile(r"[−-]?\d+(\.\d+)?")


@dataclass(frozen=True)
class PlotRow:
    """One plot, or two side by side."""

    plots: tuple[Plot, ...]


@dataclass(frozen=True)
class TableFit:
    """The size of the type, and each column's share of the line if cells have to wrap."""

    scale: float
    shares: tuple[float, ...] = ()


def arranged(blocks: Iterable[Block]) -> Iterator[Block | PlotRow]:
    """The blocks, with plots paired off in rows. Graph paper has a row to itself."""
    for are_plots, group in groupby(blocks, key=lambda block: isinstance(block, Plot)):
        run = list(group)
        plots = [block for block in run if isinstance(block, Plot)]
        each = 1 if any(plot.blank for plot in plots) else 2
        rows = (PlotRow(tuple(plots[at : at + each])) for at in range(0, len(plots), each))
        yield from rows if are_plots else run


def beside_plots(blocks: Sequence[Block | PlotRow]) -> Iterator[tuple[int, int]]:
    """Where a narrow table, with the words before it, could stand beside the one plot after it.

    Each is the index of the first such block, and that of the plot.
    """
    for at, (table, row) in enumerate(pairwise(blocks)):
        is_alone = isinstance(row, PlotRow) and len(row.plots) == 1 and not row.plots[0].blank
        if is_alone and isinstance(table, Table) and sum(_widths(table)) <= _BESIDE_A_PLOT:
            words = takewhile(
                lambda b: isinstance(b, Text) and b.tone == "plain", blocks[:at][::-1]
            )
            yield at - len(list(words)), at + 1


def pieces(chain: Chain) -> tuple[Node, list[Node | Chain]]:
    """What stands before the first sign, and the rest in pieces between which a line may break."""
    lead = chain.first if chain.links and len(show(chain.first)) <= _LONGEST_LEAD else _NOTHING
    rest: list[Node | Chain] = [] if lead is chain.first else [*_terms(chain.first)]
    for sign, node in chain.links:
        first, *others = _terms(node)
        rest += [Chain(_NOTHING, ((sign, first),)), *others]
    return lead, rest


def may_overflow(piece: Node | Chain) -> bool:
    """A long list or a big matrix, which cannot break and may have to be set smaller."""
    return len(show(piece)) > LONGEST_PIECE


def _terms(node: Node) -> list[Node]:
    terms: list[Node] = []
    if isinstance(node, Operation) and node.operator in ("+", "-") and may_overflow(node):
        while isinstance(node, Operation) and node.operator in ("+", "-"):
            terms.insert(0, replace(node, left=_NOTHING))
            node = node.left
    return [node, *terms]


def is_short(block: Block) -> bool:
    """Whether it should move to the next page whole rather than be split."""
    return _height(block) <= _MOST_LINES_KEPT_TOGETHER


def _height(block: Block) -> int:
    """Roughly, in lines."""
    match block:
        case Numbered():
            return sum(map(_height, block.in_a_run))
        case Table(to_fill_in=True):
            return 2 * len(block.body)
        case Table():
            return sum(map(_lines_of, (block.header, *block.body)))
        case Text(spans):
            return _lines_of(spans)
        case Maths(lines):
            return sum(2 + 2 * (len(line.links) // _LINKS_ON_A_LINE) for line in lines)
        case Blank(lines=lines):
            return 2 + 2 * lines
    return _LINES_OF_A_PLOT


def _lines_of(spans: Iterable[Span]) -> int:
    return 1 + sum(len(span) for span in spans if isinstance(span, str)) // _LINE


def squared_up(table: Table) -> Table:
    """With every row as long as the longest, and decimal points under one another."""
    body = ([figures_as_text(cell) for cell in row] for row in table.body)
    columns = zip_longest(table.header, *body, fillvalue="")
    aligned = [
        (heading, *(_on_the_point(cells) if align == "r" else cells))
        for (heading, *cells), align in zip(columns, table.alignment, strict=True)
    ]
    header, *rows = zip(*aligned, strict=True) if aligned else ((),)
    totals = rows.pop() if table.totals else ()
    return replace(table, header=header if any(header) else (), rows=tuple(rows), totals=totals)


def figures_as_text(cell: Span) -> Span:
    """Decimals can then be lined up, and a fraction takes no more height than its row."""
    text = cell if isinstance(cell, str) else show(cell)
    return text if re.fullmatch("[−0-9./]+", text) else cell


def _on_the_point(cells: Sequence[Span]) -> list[Span]:
    """Padded with spaces as wide as a point and a digit."""
    found = [_DECIMAL.fullmatch(cell) if isinstance(cell, str) else None for cell in cells]
    if not all(match or cell == "" for match, cell in zip(found, cells, strict=True)):
        return list(cells)
    places = max((len(match[1] or "") for match in found if match), default=0)
    padding = ("\u2008" + "\u2007" * places)[:places]
    return [match[0] + padding[len(match[1] or "") :] if match else "" for match in found]


def table_fit(table: Table) -> TableFit:
    """How a table is made to fit the line."""
    widths = _widths(table)
    if table.to_fill_in:
        columns = zip_longest(table.header, *table.body, fillvalue="")
        rooms = (_ROOM_TO_WRITE // (2 if any(column[1:-1]) else 1) for column in columns)
        widths = [max(column, room) for column, room in zip(widths, rooms, strict=True)]
        return TableFit(1, tuple(column / max(sum(widths), _LINE) for column in widths))
    if sum(widths) <= _LINE:
        return TableFit(1)
    least = sum(min(column, _LONGEST_UNWRAPPED) for column in widths)
    scale = max(min(_LINE / least, 1), _SMALLEST_TYPE)
    cap = max(widths)
    while cap > 1 and sum(min(column, cap) for column in widths) > round(_LINE / scale):
        cap -= 1 + cap // 100
    capped = [min(column, cap) for column in widths]
    shares = tuple(column / sum(capped) for column in capped)
    return TableFit(scale, shares if capped != widths else ())


def _widths(table: Table) -> list[int]:
    columns = zip_longest(table.header, *table.body, fillvalue="")
    return [max(map(_characters, column)) + _CELL_PADDING for column in columns]


def _characters(cell: Span) -> int:
    return width(cell if isinstance(cell, str) else show(cell))
