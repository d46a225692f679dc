"""The data rows of a table, in chunks, each row checked against the header."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import counted
from lsq_exact.tables.cells import is_gap, is_number
from lsq_exact.tables.layout import Layout, table_end
from lsq_exact.tables.table import SPACES, Row, is_blank, is_comment

CHUNK_ROWS = 1000

_TWO_NUMBERS = re.compile(r"\d[,;\s]+-?\d")


def data_cells(layout: Layout, seen: dict[int, Row], below: dict[int, Row]) -> Iterator[list[str]]:
    """Chunks of rows, each as one list of cells, down to the end of the table.

    The first and last rows, and any between that may be totals, are added to `seen` by their
    indexes. The rows after the end are added to `below`.
    """
    table, held, done = layout.table, list(layout.first_rows), 0
    while True:
        # Rows are held back until more data follow, so that all the last ones are in hand.
        plain = table.take_plain_cells(layout.width)
        following = [] if plain else list(islice(table.rows, CHUNK_ROWS))
        if plain or (len(following) == CHUNK_ROWS and not all(map(is_blank, following))):
            seen.update(enumerate([] if done else held))
            cells = _cells(layout, held, done) + plain
            yield _without_comments(cells, layout.width, done, seen)
            done, held = done + len(cells) // layout.width, following
        elif following:
            held += [[] if is_blank(row) else row for row in following]
        else:
            break
    _check_not_cut_off(layout, held, done)
    end = table_end(layout, held, done)
    seen.update(enumerate(held[:end], done))
    below.update((i, row) for i, row in enumerate(held[end:], done + end) if not is_blank(row))
    yield _without_comments(_cells(layout, held[:end], done), layout.width, done, seen)


def cells_in_range(layout: Layout, rows: slice, seen: dict[int, Row]) -> Iterator[list[str]]:
    """Chunks of the rows that the user chose. Titles and headers among them become gaps."""
    stream, done = islice(chain(layout.first_rows, layout.table.rows), rows.stop), 0
    while chunk := list(islice(stream, CHUNK_ROWS)):
        seen.update(enumerate([] if done else chunk))
        kept = [
            row if index >= rows.start and any(map(is_number, row)) else []
            for index, row in enumerate(chunk, done)
        ]
        yield _without_comments(_cells(layout, kept, done), layout.width, done, seen)
        done += len(chunk)


def _without_comments(cells: list[str], width: int, done: int, seen: dict[int, Row]) -> list[str]:
    labels = "".join(cells[::width])
    if "#" in labels or "otal" in labels or "OTAL" in labels:
        for index, start in enumerate(range(0, len(cells), width), done):
            if cells[start].startswith("# "):
                cells[start : start + width] = [""] * width
            elif "total" in cells[start].lower():
                seen[index] = cells[start : start + width]
    return cells


def _cells(layout: Layout, rows: list[Row], done: int) -> list[str]:
    if set(map(len, rows)) != {layout.width}:
        rows = [_fitted(layout, row, index) for index, row in enumerate(rows, done)]
    return list(chain.from_iterable(rows))


def _fitted(layout: Layout, row: Row, index: int) -> Row:
    """The row with a cell for every column, if it is clear which column each cell is in."""
    width, separator = layout.width, layout.table.separator
    if len(row) == width:
        return row
    if all(map(is_gap, row)) or is_comment(row):
        return [""] * width
    if separator == SPACES:
        remedy = "Write NA for a missing value, and put quotes round text that has spaces."
    elif not is_blank(row[width:]):
        remedy = f"Put quotes round any value with {separator!r} in it."
    elif len(row) == 1 and _TWO_NUMBERS.search(row[0]):
        remedy = f"Separate its values with {separator!r}, as in the other rows."
    else:
        return (row + [""] * width)[:width]
    raise InputError(
        f"{layout.place(index)} has {counted(len(row), 'cell')}, "
        f"but the table has {width} columns. {remedy}"
    )


def _check_not_cut_off(layout: Layout, rows: list[Row], done: int) -> None:
    """The one short row, ending the file in mid-line, may have lost digits of its last number."""
    short = [index for index, row in enumerate(rows) if 0 < len(row) < layout.width]
    if not layout.table.ends_mid_line or short != [len(rows) - 1]:
        return
    if len(rows[-1]) - 1 == max(layout.chosen) and layout.is_data(rows[-1]):
        raise InputError(
            f"{layout.place(done + short[0])} stops short, so the file may be half-written. "
            "Complete that row or remove it."
        )
