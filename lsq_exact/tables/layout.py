"""The rows under a header: which column each cell is in, and where the table ends."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lsq_exact.exact.dates import is_date
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import counted
from lsq_exact.tables.cells import is_number, is_text, quoted, with_points
from lsq_exact.tables.header import Header
from lsq_exact.tables.table import BLOCK_ROWS, SPACES, Row, Table, cells_at, is_blank, is_comment

# A row is asked about if data would look so by luck no more often than this.
DOUBTFUL = 1 / 200
_ROWS_SEARCHED = 2000
# "1O", "l0" and "about 2" are spoilt numbers, where "b1" and "R2" are labels.
_SPOILT_NUMBER = re.compile(r"\W*\d.*|.{0,6}\d{2}|.* [\d.]+|.*\d\.\d+")


class Layout:
    """A table with its header and chosen columns. The first data row has index 0.

    `span` holds the data: it is `stated`, as in 1-20, or stops where other matter begins.
    """

    def __init__(self, table: Table, header: Header, chosen: list[int], stated: str) -> None:
        self.table, self.header, self.chosen, self.stated = table, header, chosen, stated
        self.width, self.size = len(header.names), len(table.records) - header.top
        # The chosen columns that hold numbers, and not dates or groups.
        self.measured = [column for column in chosen if column in header.numeric]
        # Whatever is beyond a column with no name is beside the table, and no part of it.
        edges = [c for c, name in enumerate([*header.names, ""]) if c and not name]
        first = max((c for c in edges if c < min(chosen)), default=0)
        self.own = slice(first, min(c for c in edges if c > max(chosen)))
        # Rows that may or may not be data, each with what else it may be.
        self.doubts: dict[int, str] = {}
        self.span = _span(stated, self.size) if stated else range(self._end())

    def rows(self, start: int, stop: int) -> list[Row]:
        """The rows from one index up to another."""
        return self.table.part(self.header.top + start, self.header.top + stop)

    def row(self, index: int) -> Row:
        """The row with an index."""
        return self.rows(index, index + 1)[0]

    def place(self, index: int) -> str:
        """Where the row with an index is."""
        return f"Row {index + 1} ({self.table.place(self.header.top + index)})"

    def doubt(self, index: int, what: str, kept: list[int]) -> InputError:
        """The question about a row that may be something else, given the rows that seem data."""
        above = [row for row in kept if row < index]
        is_top = index in kept and 2 * len(above) < len(kept)
        rows = f"1-{above[-1] + 1}" if above and not is_top else f"{index + 2}-"
        return InputError(
            f"{self.place(index)}, {shown(self.row(index))}, may be {what}. "
            f"Say which rows are the data: --rows {rows} without it, or --rows 1- for all."
        )

    def chunks(self) -> Iterator[tuple[int, dict[int, Row]]]:
        """The count of rows so far, with the next cells of each chosen column."""
        top, step = self.header.top, self.width + 1
        edges = range(-top % BLOCK_ROWS, self.span.stop, BLOCK_ROWS)
        for start, stop in pairwise([0, *filter(None, edges), self.span.stop]):
            cells = [] if self.stated or start == stop else self.table.plain_cells(top + start)
            if cells[self.width :: step] == ["\n"] * (stop - start):
                yield stop, {column: cells[column:-1:step] for column in self.chosen}
            else:
                rows = list(map(self._fitted, self.rows(start, stop), range(start, stop)))
                yield stop, {column: [row[column] for row in rows] for column in self.chosen}

    def break_among(self, indexes: list[int]) -> int:
        """The one of these rows that follows a blank one or is the first with no label, or −1."""
        breaks = [b for a, b in pairwise(indexes) if any(map(self._is_blank, self.rows(a + 1, b)))]
        labels = [bool("".join(self.row(index)[self.own][:1]).strip()) for index in indexes]
        if not breaks and sum(labels) > 2 and labels == sorted(labels, reverse=True):
            breaks = indexes[sum(labels) :][:1]
        return breaks[0] if len(breaks) == 1 else -1

    def _fitted(self, row: Row, index: int) -> Row:
        """The row with a cell for every column, if it is clear which column each cell is in."""
        width, separator = self.width, self.table.separator
        if self.stated and not (index in self.span and any(map(is_number, row))):
            return [""] * width
        if len(row) == width and not row[0].startswith("# "):
            return row
        if is_comment(row) or not any(is_number(cell) or is_text(cell) for cell in row):
            return [""] * width
        if separator == SPACES:
            if joined := self._without_spaces_in_name(row):
                return joined
            remedy = "Write NA for a missing value, and put quotes round text that has spaces."
        elif not is_blank(row[width:]):
            remedy = f"Put quotes round any value with {separator!r} in it."
        elif len(row) == 1 and re.search(r"\d[,;\s]+-?\d", row[0]):
            remedy = f"Separate its values with {separator!r}, as in the other rows."
        elif index == self.size - 1 and self._is_cut_off(row):
            remedy = "The file may be half-written: complete that row or remove it."
        else:
            return row + [""] * width
        cells = counted(len(row), "cell")
        raise InputError(f"{self.place(index)} has {cells}, but the table has {width}. {remedy}")

    def _without_spaces_in_name(self, row: Row) -> Row:
        """The row, if its surplus cells are words of the name that starts it, as in New York."""
        name = row[: max(0, len(row) - self.width + 1)]
        return row[-self.width :] if name and all(map(is_text, name)) else []

    def _is_cut_off(self, last: Row) -> bool:
        """The one short row, ending the file in mid-line, may have lost its last digits."""
        short = [r for r in self.rows(max(0, self.size - 99), self.size) if 0 < len(r) < self.width]
        return self.table.ends_mid_line and short == [last] and len(last) == max(self.chosen) + 1

    def _end(self) -> int:
        """The index of the row where the working, the notes or a second table begin."""
        rows = self.rows(done := max(0, self.size - _ROWS_SEARCHED), self.size)
        are_data, is_spaced_out = list(map(self._is_data, rows)), not any(map(any, rows[1:6:2]))
        for start, stop in (m.span() for m in re.finditer(b"\0+", bytes(are_data))):
            between, more = rows[start:stop], sum(are_data[stop : stop + 50])
            words = [row for row in between if self._is_words(row)]
            heads = [c for row in words if all(map(is_text, c := cells_at(row, self.chosen)))]
            is_apart = not is_spaced_out and any(map(self._is_blank, between))
            labels = [any(map(is_text, cells_at(row, self.measured))) for row in words]
            is_labelled = more > 1 and sum(map(self._is_words, rows[start : stop + 50])) >= more
            is_working = any(labels) and (is_apart or is_labelled)
            is_second = bool(is_apart and words and more > 2 and (done + start < 3 or not heads))
            is_second |= more > 3 * is_apart and cells_at(self.header.names, self.chosen) in heads
            if done + start and (is_second or is_working or not more or (heads and more == 1)):
                if is_second:
                    self.doubts[done + rows.index(words[0], start)] = "the start of a second table"
                # The rows just under the data, though with gaps or typos, are still data.
                ends = [self._is_blank(row) or is_comment(row) or row in words for row in between]
                return done + start + [*ends, True].index(True)
        return self.size

    def _is_blank(self, row: Row) -> bool:
        return is_blank(row[self.own])

    def _is_data(self, row: Row) -> bool:
        if self.table.separator == SPACES and len(row) != self.width and any(map(is_text, row)):
            row = self._without_spaces_in_name(row)
        is_numeric = all(map(is_number, cells_at(row, self.measured)))
        return is_numeric and not is_comment(row) and not is_blank(row)

    def _is_words(self, row: Row) -> bool:
        """Whether a row is a title, a remark or labelled working. "1O,2" and "5,absent" are not."""
        first = next(filter(str.strip, row), "")
        if is_comment(row) or not is_text(first) or is_date(first):
            return False
        label = next(filter(None, cells_at(row, self.measured)), "")
        is_spoilt = _SPOILT_NUMBER.fullmatch(label[:40]) and any(map(is_number, row))
        return not label or len(row) != self.width or (is_text(label) and not is_spoilt)


def shown(row: Row) -> str:
    """A row for a message."""
    return quoted(with_points(" ".join(row)[:500]))


def _span(rows: str, size: int) -> range:
    ends = re.fullmatch(r"\s*([1-9][0-9]{0,8})\s*[-–:]\s*([0-9]{0,9})\s*", rows)
    if not ends or int(ends[2] or ends[1]) < int(ends[1]):
        forms = "1-20, or 3- for the rest, where the first row under the header is 1"
        raise InputError(f"--rows cannot be {quoted(rows)}. Give a range such as {forms}.")
    return range(size)[int(ends[1]) - 1 : int(ends[2] or size)]
