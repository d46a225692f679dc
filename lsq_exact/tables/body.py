"""The data rows of a table, in chunks, each row checked against the header."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter

from lsq_exact.exact.errors import InputError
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


def data_chunks(body: Body, first_rows: list[Row], notes: list[str]) -> Iterator[list[Row]]:
    """Rows with a cell for every column. Totals and footers are left out, and added to `notes`."""
    done, held = 0, first_rows
    totals: list[Row] = []
    if held and is_total(held[0], held):
        totals, held = held[:1], [[], *held[1:]]
    # One chunk is always held back, so that the whole footer is in hand at the end.
    while len(following := list(islice(body.table.rows, CHUNK_ROWS))) == CHUNK_ROWS:
        if all(map(is_blank, following)):
            held += [[]] * len(following)
            continue
        yield _without_asides(_squared(body, held, done), totals)
        done, held = done + len(held), following
    held += following
    _check_not_cut_off(body, held, done)
    end = footer_start(held, body.chosen, body.width)
    yield _without_asides(_squared(body, held[:end], done), totals)
    notes += left_out(totals, "among the data")
    notes += left_out([row for row in held[end:] if not is_blank(row)], "below the data")


def left_out(rows: Sequence[Row], where: str) -> list[str]:
    """A note on these rows, if there are any."""
    more = f" and {len(rows) - 1} more" if len(rows) > 1 else ""
    return [f"Left out the row {quoted(' '.join(row))}{more} {where}." for row in rows[:1]]


def _without_asides(rows: list[Row], totals: list[Row]) -> list[Row]:
    """The rows with comments and subtotals made blank; the subtotals are added to `totals`."""
    labels = "".join(map(itemgetter(0), rows)).lower()
    if "# " not in labels and "total" not in labels:
        return rows
    totals += filter(is_subtotal, rows)
    return [[""] * len(r) if r[0].startswith("# ") or is_subtotal(r) else r for r in rows]


def _squared(body: Body, rows: list[Row], done: int) -> list[Row]:
    if set(map(len, rows)) <= {body.width}:
        return rows
    return [
        row if len(row) == body.width else _fitted(body, row, index)
        for index, row in enumerate(rows, done)
    ]


def _fitted(body: Body, row: Row, index: int) -> Row:
    """A row of the wrong length, if it is clear which column each of its cells is in."""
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
        f"{body.place(index)} has {len(row)} cell{'s' * (len(row) > 1)}, "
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
