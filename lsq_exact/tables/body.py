"""The data rows of a table, in chunks, each row checked against the header."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import is_gap, is_number, quoted
from lsq_exact.tables.footer import footer_start
from lsq_exact.tables.table import SPACES, Row, Table, is_blank

CHUNK_ROWS = 1000


@dataclass(frozen=True)
class Body:
    table: Table
    width: int
    chosen: Sequence[int]
    place: Callable[[int], str]
    """Where the data row with this index is."""


def data_chunks(body: Body, first_rows: list[Row], notes: list[str]) -> Iterator[list[Row]]:
    """Rows with a cell for every column. A footer is left out, and added to `notes`."""
    done, held = 0, first_rows
    # One chunk is always held back, so that the whole footer is in hand at the end.
    while len(following := list(islice(body.table.rows, CHUNK_ROWS))) == CHUNK_ROWS:
        if is_blank(following[0]) and all(map(is_blank, following)):
            held += following
            continue
        yield _squared(body, held, done)
        done, held = done + len(held), following
    held += following
    _check_not_cut_off(body, held, done)
    end = footer_start(held, body.chosen, body.width)
    if footer := [row for row in held[end:] if not is_blank(row)]:
        notes.append(left_out(footer, "below the data"))
    yield _squared(body, held[:end], done)


def left_out(rows: Sequence[Row], where: str) -> str:
    more = f" and {len(rows) - 1} more" if len(rows) > 1 else ""
    return f"Left out the row {quoted(' '.join(rows[0]))}{more} {where}."


def _squared(body: Body, rows: list[Row], done: int) -> list[Row]:
    if set(map(len, rows)) <= {body.width}:
        return rows
    return [
        row if len(row) == body.width else _fitted(body, row, index)
        for index, row in enumerate(rows, done)
    ]


def _fitted(body: Body, row: Row, index: int) -> Row:
    """A row of the wrong length, if it is clear which column each of its cells is in."""
    if all(map(is_gap, row)) or (row[0].startswith("#") and not is_number(row[0][1:])):
        return [""] * body.width
    if body.table.separator == SPACES:
        remedy = "Write NA for a missing value, and put quotes round text that has spaces."
    elif not is_blank(row[body.width :]):
        remedy = f"Put quotes round any value with {body.table.separator!r} in it."
    elif len(row) == 1 and any(mark in row[0].strip() for mark in ",;\t") and row[0][0].isdigit():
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
