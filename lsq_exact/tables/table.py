"""Rows of text, whatever kind of file they came from."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

Row = list[str]

SPACES = " "
SAMPLE_ROWS = 1000

# Not the rank "#1", the error "#N/A" or the colour "#FF0000".
_COMMENT = re.compile(r"(?:#|%|//)(?!\d|N/A|[A-Z/0]+[!?]|[0-9A-Fa-f]{6}$)")


@dataclass(frozen=True)
class Table:
    """A file's records, each split into a row only when it is wanted. `place` words an index."""

    records: Sequence[Any]
    split: Callable[[Any], Iterator[Row]]
    place: Callable[[int], str]
    separator: str = ""
    ends_mid_line: bool = False
    notes: tuple[str, ...] = ()

    @property
    def rows(self) -> Iterator[Row]:
        """Every row."""
        return self.split(self.records)

    def part(self, start: int, stop: int) -> list[Row]:
        """The rows from one index up to another."""
        return list(self.split(self.records[start:stop]))


def tidied(text: str) -> str:
    """Text with "\\n" ending its lines, and with no byte-order mark or padding."""
    text = text.lstrip("\ufeff").replace("\0", "").removesuffix("\x1a")
    return re.sub("\r(?:\r?\n)?", "\n", text) if "\r" in text else text


def is_blank(row: Row) -> bool:
    """Whether a row has nothing in any cell."""
    return not "".join(row).strip()


def is_comment(row: Row) -> bool:
    """Whether a row starts with a comment sign."""
    return bool(row and _COMMENT.match(row[0]))


def spread(rows: list[Row]) -> list[Row]:
    """The first and last rows and a few dozen between: enough to judge a table by."""
    return rows[:30] + rows[30 : -10 : len(rows) // 40 + 1] + rows[30:][-10:]


def cells_at(row: Row, columns: Sequence[int]) -> Row:
    """A row's cells in some columns, which are empty where the row stops short."""
    return [row[column].strip() if column < len(row) else "" for column in columns]
