"""A table in fixed-width text. One too wide wraps its words, then splits into aligned parts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import ceil

from lsq_exact.render.characters import width
from lsq_exact.render.document import Table
from lsq_exact.render.screen import Screen, padded, wrapped

_GAP = 3
_NARROWEST_WORDS = 14
_TO_FILL_IN = "______"


@dataclass(frozen=True)
class _Column:
    cells: tuple[str, ...]
    align: str
    width: int
    # The width to which it can wrap without cutting a number or a word.
    least: int


def table_lines(table: Table, screen: Screen) -> list[str]:
    """A table's lines, in as many parts as its width needs."""
    columns = _columns(table, screen)
    gap = _GAP if _width(columns, _GAP) <= screen.columns else _GAP - 1
    parts = _parts(columns, gap, screen.columns)
    widths = _squeezed(_widest(parts), gap, screen.columns)
    lines: list[str] = []
    for part in parts:
        aligned = [replace(column, width=now) for column, now in zip(part, widths, strict=False)]
        lines += ["", *_ruled(aligned, gap, table, screen)]
    return lines[1:]


def _columns(table: Table, screen: Screen) -> list[_Column]:
    empty = _TO_FILL_IN if table.to_fill_in else ""
    rows = [[screen.written(cell) or empty for cell in row] for row in table.body]
    columns = zip_longest(map(screen.written, table.header), *rows, fillvalue="")
    return [
        _column(cells, align, screen.columns)
        for cells, align in zip(columns, table.alignment, strict=True)
    ]


def _column(cells: tuple[str, ...], align: str, room: int) -> _Column:
    full = min(max(map(width, cells)), room)
    longest = max(width(word) for cell in cells for word in cell.split(" "))
    return _Column(cells, align, full, min(full, max(longest, _NARROWEST_WORDS)))


def _parts(columns: list[_Column], gap: int, room: int) -> list[list[_Column]]:
    """The fewest even parts that fit. Each repeats the first column, to say which row is which."""
    first, *rest = columns
    for count in range(1, len(rest) + 1):
        size = ceil(len(rest) / count)
        parts = [[first, *rest[start : start + size]] for start in range(0, len(rest), size)]
        if sum(column.least + gap for column in _widest(parts)) - gap <= room:
            return parts
    return [[column] for column in columns]


def _widest(parts: list[list[_Column]]) -> list[_Column]:
    """For each place in a part, a column that can hold whatever stands there in any part."""
    places = (list(filter(None, place)) for place in zip_longest(*parts))
    return [
        replace(own[0], width=max(c.width for c in own), least=max(c.least for c in own))
        for own in places
    ]


def _squeezed(columns: list[_Column], gap: int, room: int) -> list[int]:
    """The columns' widths, narrowed from the widest down."""
    widths = [column.width for column in columns]
    for _ in range(_width(columns, gap) - room):
        spare = (index for index, column in enumerate(columns) if widths[index] > column.least)
        widths[max(spare, key=widths.__getitem__)] -= 1
    return widths


def _ruled(columns: list[_Column], gap: int, table: Table, screen: Screen) -> list[str]:
    header, *rows = (_row(columns, index, gap) for index in range(len(columns[0].cells)))
    rule = [screen.styled(screen.written("─" * _width(columns, gap)), "quiet")]
    if table.totals:
        rows.insert(-1, rule)
    top = [screen.styled(line, "strong") for line in header] + rule if any(header) else []
    return top + [line for row in rows for line in row]


def _row(columns: list[_Column], index: int, gap: int) -> list[str]:
    cells = [wrapped(column.cells[index], column.width) for column in columns]
    return [
        (" " * gap)
        .join(padded(text, c.width, c.align) for text, c in zip(line, columns, strict=True))
        .rstrip()
        for line in zip_longest(*cells, fillvalue="")
    ]


def _width(columns: Sequence[_Column], gap: int) -> int:
    return sum(column.width + gap for column in columns) - gap
