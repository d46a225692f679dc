"""Rows of text, whatever kind of file they came from."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

Row = list[str]

SPACES = " "
SAMPLE_ROWS = 1000

# Only arithmetic proves a total. Such a label is a reason to try it, and to ask if it fails.
TOTAL_HINT = re.compile(r"\b(?:sub-?)?totals?\b|^\W*(?:sum|mean|average)\W*$", re.I)
# Not the rank "#1", the error "#N/A" or the colour "#FF0000".
_COMMENT = re.compile(r"(?:#|%|//)(?!\d|N/A|[A-Z/0]+[!?]|[0-9A-Fa-f]{6}$)")


@dataclass(frozen=True)
class Table:
    """A stream of rows, and what is known of the file round them."""

    rows: Iterator[Row]
    place: Callable[[int], str]
    """Where the row with this index is in the file, such as "line 7"."""
    separator: str = ""
    """Empty for a workbook."""
    take_plain_cells: Callable[[int], list[str]] = lambda width: []
    """A short cut past `rows`: the cells of the next many rows, in one list. It takes nothing
    unless all of those rows have this width and more data follow them."""
    quotes_first_cell: bool = False
    ends_mid_line: bool = False
    notes: tuple[str, ...] = ()


def is_blank(row: Row) -> bool:
    """Whether a row has nothing in any cell."""
    return not "".join(row).strip()


def is_comment(row: Row) -> bool:
    """Whether a row starts with a comment sign."""
    return bool(row and _COMMENT.match(row[0]))


def spread(rows: list[Row]) -> list[Row]:
    """The first and last rows and a few dozen between: enough to judge a table by."""
    middle, last = rows[30:-10], rows[30:][-10:]
    return rows[:30] + middle[:: len(middle) // 40 + 1] + last


def cell_at(row: Row, column: int) -> str:
    """A row's cell in a column, which is empty if the row stops short."""
    return row[column] if column < len(row) else ""
