"""Rows of text, whatever kind of file they came from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

Row = list[str]

SPACES = " "


@dataclass(frozen=True)
class Table:
    rows: Iterator[Row]
    place: Callable[[int], str]
    """Where the row with this index is in the file, such as "line 7"."""
    separator: str = ""
    """Empty for a workbook."""
    quotes_first_cell: bool = False
    ends_mid_line: bool = False
    notes: tuple[str, ...] = ()


def is_blank(row: Row) -> bool:
    return not "".join(row).strip()


def cell_at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""
