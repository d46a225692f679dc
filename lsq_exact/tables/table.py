"""Rows of text, whatever kind of file they came from."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

Row = list[str]

SPACES = " "
SAMPLE_ROWS, BLOCK_ROWS = 1000, 500

# Not the rank "#1", the error "#N/A" or the colour "#FF0000".
_COMMENT = re.compile(r"(?:#|%|//)(?!\d|N/A|[A-Z/0]+[!?]|[0-9A-Fa-f]{6}$)")


class Lines:
    """A text's whole lines, kept in blocks: a million separate strings are slow to make."""

    def __init__(self, text: str) -> None:
        self.blocks: list[str] = re.findall(f"(?:.*\n){{1,{BLOCK_ROWS}}}", text)

    def __len__(self) -> int:
        return BLOCK_ROWS * (len(self.blocks) - 1) + self.blocks[-1].count("\n")

    def __getitem__(self, span: slice) -> list[str]:
        first, skipped = divmod(span.start, BLOCK_ROWS)
        text = "".join(self.blocks[first : (span.stop - 1) // BLOCK_ROWS + 1])
        return text.split("\n")[:-1][skipped : span.stop - first * BLOCK_ROWS]


@dataclass(frozen=True)
class Table:
    """A file's records, each split into a row only when it is wanted. `place` words an index."""

    records: list[Any] | Lines
    split: Callable[[Any], Iterator[Row]]
    place: Callable[[int], str]
    separator: str = ""
    ends_mid_line: bool = False
    notes: tuple[str, ...] = ()

    def part(self, start: int, stop: int) -> list[Row]:
        """The rows from one index up to another."""
        return list(self.split(self.records[start:stop]))

    def plain_cells(self, start: int) -> Row:
        """The cells of the block that starts here, with "\\n" after each row, if it is plain.

        Where no quotes hide a separator, this is four times as fast as the csv module.
        """
        lines, between = self.records, self.separator
        if not isinstance(lines, Lines) or between not in "\t;," or start % BLOCK_ROWS:
            return []
        text = lines.blocks[start // BLOCK_ROWS].replace("\n", f"{between}\n{between}")
        return [] if '"' in text or "#" in text else text.split(between)


def tidied(text: str) -> str:
    """Text with "\\n" ending its lines, and with no byte-order mark, padding or colour codes."""
    text = re.sub(r"\x1b\[[\d;]*m", "", text) if "\x1b" in text else text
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
