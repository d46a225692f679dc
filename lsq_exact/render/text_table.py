"""A table in fixed-width text. One too wide wraps its words, then goes on in a second part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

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

    @cached_property
    def least(self) -> int:
        """The width to which it can wrap without cutting a number or a word."""
        longest = max(width(word) for cell in self.cells for word in cell.split(" "))
        return min(self.width, max(longest, _NARROWEST_WORDS))


def table_lines(table: Table, screen: Screen) -> list[str]:
    """A table's lines, in as many parts as its width needs."""
    columns = _columns(table, screen)
    gap = _GAP if _width(columns, _GAP) <= screen.columns else _GAP - 1
    lines: list[str] = []
    for part in _parts(columns, gap, screen.columns):
        lines += ["", *_ruled(_squeezed(part, gap, screen.columns), gap, table, screen)]
    return lines[1:]


def _columns(table: Table, screen: Screen) -> list[_Column]:
    empty = _TO_FILL_IN if table.to_fill_in else ""
    rows = [[screen.written(cell) or empty for cell in row] for row in table.body]
    columns = zip_longest(map(screen.written, table.header), *rows, fillvalue="")
    return [
        _Column(cells, align, min(max(map(width, cells)), screen.columns))
        for cells, align in zip(columns, table.alignment, strict=True)
    ]


def _parts(columns: list[_Column], gap: int, room: int) -> Iterator[list[_Column]]:
    """Each part repeats the first column where there is room, to say which row is which."""
    part: list[_Column] = []
    for column in columns:
        if part and not _can_fit([*part, column], gap, room):
            yield part
            part = columns[:1] if _can_fit([columns[0], column], gap, room) else []
        part.append(column)
    if part:
        yield part


def _can_fit(columns: Sequence[_Column], gap: int, room: int) -> bool:
    return sum(column.least + gap for column in columns) - gap <= room


def _squeezed(columns: list[_Column], gap: int, room: int) -> list[_Column]:
    """Narrowed from the widest down."""
    widths = [column.width for column in columns]
    for _ in range(_width(columns, gap) - room):
        spare = (index for index, column in enumerate(columns) if widths[index] > column.least)
        widths[max(spare, key=widths.__getitem__)] -= 1
    return [replace(column, width=now) for column, now in zip(columns, widths, strict=True)]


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
