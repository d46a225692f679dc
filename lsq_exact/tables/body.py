"""The data rows of a table, in chunks, each row checked against the header."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import counted
from lsq_exact.tables.cells import is_gap, is_number, quoted
from lsq_exact.tables.footer import footer_start, is_subtotal, is_total
from lsq_exact.tables.table import SPACES, Row, Table, is_blank, is_comment

CHUNK_ROWS = 1000

_TWO_NUMBERS = re.compile(r"\d[,;\s]+-?\d")


@dataclass(frozen=True)
class Body:
    table: Table
    width: int
    chosen: Sequence[int]
    place: Callable[[int], str]
    """Where the data row with this index is."""


def data_cells(body: Body, first_rows: list[Row], notes: list[str]) -> Iterator[list[str]]:
    """Chunks of rows, each as one list of cells. What is left out is added to `notes`."""
    totals: list[Row] = []
    if first_rows and is_total(first_rows[0], first_rows):
        totals, first_rows = first_rows[:1], [[], *first_rows[1:]]
    for cells in _cells_above_footer(body, first_rows, notes):
        totals += _blank_asides(cells, body.width)
        yield cells
    notes += left_out(totals, "among the data")


def _cells_above_footer(body: Body, held: list[Row], notes: list[str]) -> Iterator[list[str]]:
    """Rows are held back until more data follow, so that the whole footer is in hand at the end."""
    done = 0
    while True:
        plain = body.table.take_plain_cells(body.width)
        following = [] if plain else list(islice(body.table.rows, CHUNK_ROWS))
        if plain or (len(following) == CHUNK_ROWS and not all(map(is_blank, following))):
            yield _cells(body, held, done) + plain
            done, held = done + len(held) + len(plain) // body.width, following
        elif following:
            held += [[] if is_blank(row) else row for row in following]
        else:
            break
    _check_not_cut_off(body, held, done)
    end = footer_start(held, body.chosen, body.width)
    yield _cells(body, held[:end], done)
    notes += left_out([row for row in held[end:] if not is_blank(row)], "below the data")


def left_out(rows: Sequence[Row], where: str) -> list[str]:
    """A note on these rows, if there are any."""
    more = f" and {len(rows) - 1} more" if len(rows) > 1 else ""
    return [f"Left out the row {quoted(' '.join(row))}{more} {where}." for row in rows[:1]]


def _blank_asides(cells: list[str], width: int) -> list[Row]:
    """Blank the comments and subtotals among these rows, and return the subtotals."""
    labels = "".join(cells[::width]).lower()
    if "# " not in labels and "total" not in labels:
        return []
    rows = {start: cells[start : start + width] for start in range(0, len(cells), width)}
    for start, row in rows.items():
        if row[0].startswith("# ") or is_subtotal(row):
            cells[start : start + width] = [""] * width
    return list(filter(is_subtotal, rows.values()))


def _cells(body: Body, rows: list[Row], done: int) -> list[str]:
    if set(map(len, rows)) != {body.width}:
        rows = [_fitted(body, row, index) for index, row in enumerate(rows, done)]
    return list(chain.from_iterable(rows))


def _fitted(body: Body, row: Row, index: int) -> Row:
    """The row with a cell for every column, if it is clear which column each cell is in."""
    if len(row) == body.width:
        return row
    if all(map(is_gap, row)) or is_comment(row):
        return [""] * body.width
    if body.table.separator == SPACES:
        remedy = "Write NA for a missing value, and put quotes round text that has spaces."
    elif not is_blank(row[body.width :]):
        remedy = f"Put quotes round any value with {body.table.separator!r} in it."
    elif len(row) == 1 and _TWO_NUMBERS.search(row[0]):
        remedy = f"Separate its values with {body.table.separator!r}, as in the other rows."
    else:
        return (row + [""] * body.width)[: body.width]
    raise InputError(
        f"{body.place(index)} has {counted(len(row), 'cell')}, "
        f"but the table has {body.width} columns. {remedy}"
    )


def _check_not_cut_off(body: Body, rows: list[Row], done: int) -> None:
    """The one short row, ending the file in mid-line, may have lost digits of its last number."""
    short = [index for index, row in enumerate(rows) if 0 < len(row) < body.width]
    if not body.table.ends_mid_line or short != [len(rows) - 1]:
        return
    last = rows[-1]
    if len(last) - 1 == max(body.chosen) and is_number(last[-1]):
        raise InputError(
            f"{body.place(done + short[0])} stops short, so the file may be half-written. "
            "Complete that row or remove it."
        )
