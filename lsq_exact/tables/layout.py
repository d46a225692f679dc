"""Where a table ends: at the working, the notes or the second table under it."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lsq_exact.exact.dates import is_date
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import is_number, is_text, quoted
from lsq_exact.tables.header import Header
from lsq_exact.tables.table import SPACES, Row, Table, cell_at, is_blank, is_comment

# Fewer rows of numbers than this, under some words, are working and not more data.
_ROWS_OF_A_TABLE = 3


@dataclass(frozen=True)
class Layout:
    """A table whose header has been found and whose columns have been chosen."""

    table: Table
    header: Header
    first_rows: list[Row]
    """The data rows already taken from the table, to find its header."""
    chosen: list[int]

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.header.names)

    @cached_property
    def measured(self) -> list[int]:
        """The chosen columns that hold numbers, and not dates or groups."""
        return [column for column in self.chosen if column in self.header.numeric]

    def place(self, index: int) -> str:
        """Where the data row with this index is."""
        return f"Row {index + 1} ({self.table.place(self.header.first_data_row + index)})"

    def is_data(self, row: Row) -> bool:
        """Whether a row has a number wherever the fit needs one."""
        is_askew = (
            self.table.separator == SPACES and len(row) != self.width and any(map(is_text, row))
        )
        cells = (cell_at(row, column) for column in self.measured)
        return all(map(is_number, cells)) and not (is_askew or is_comment(row) or is_blank(row))

    def doubt(self, index: int, row: Row, what: str, rows: str) -> InputError:
        """The error for a row that may or may not be data. `rows` says what --rows can choose."""
        return InputError(
            f"{self.place(index)}, {quoted(' '.join(row))}, may be {what}. "
            f"Say which rows are the data: --rows {rows}."
        )


def table_end(layout: Layout, rows: list[Row], done: int) -> int:
    """How many of a table's last rows belong to it. `done` rows came before these."""
    is_data, start = list(map(layout.is_data, rows)), 0
    is_spaced_out = all(map(is_blank, rows[1:6:2])) or all(map(is_blank, rows[:6:2]))
    for is_run_of_data, run in groupby(is_data):
        end = start + len(list(run))
        if not is_run_of_data and (start or done):
            between, following = rows[start:end], sum(is_data[end : end + 50])
            if not following or _is_ending(layout, between, following, done + start, is_spaced_out):
                return start + _spoilt_rows(layout, between)
        start = end
    return len(rows)


def _is_ending(layout: Layout, rows: list[Row], following: int, at: int, spaced: bool) -> bool:
    """Whether these rows, which have data above and numbers below, end the table."""
    is_apart = not spaced and any(map(is_blank, rows))
    words = [row for row in rows if _is_words(layout, row)]
    headings = [row for row in words if all(is_text(cell_at(row, c)) for c in layout.chosen)]
    names = [layout.header.names[column] for column in layout.chosen]
    if not any([cell_at(row, c).strip() for c in layout.chosen] == names for row in headings):
        is_working = any(is_text(cell_at(row, c)) for row in words for c in layout.measured)
        if (headings and (is_apart or following == 1)) or following < _ROWS_OF_A_TABLE:
            return bool(headings and following == 1) or (is_apart and is_working)
        if not (is_apart and words):
            return False
    first = (words or rows)[0]
    choices = f"1-{at} for the first table, or 1- for all of them"
    raise layout.doubt(at + rows.index(first), first, "the start of a second table", choices)


def _spoilt_rows(layout: Layout, rows: list[Row]) -> int:
    """How many of the rows just under the data are still data, though with gaps or typos."""
    ends = (i for i, row in enumerate(rows) if is_blank(row) or _is_words(layout, row))
    end = next(ends, len(rows))
    return end - next((i for i, row in enumerate(rows[:end][::-1]) if not is_comment(row)), end)


def _is_words(layout: Layout, row: Row) -> bool:
    """Whether a row is a title, a remark or labelled working. "1O,2" and "5,absent" are not."""
    cells = [cell_at(row, column).strip() for column in layout.measured]
    first = next(filter(str.strip, row), "")
    if is_comment(row) or not is_text(first) or is_date(first):
        return False
    if not any(map(is_number, row)) or not any(cells) or len(row) != layout.width:
        return True
    label = next(filter(None, cells))
    return is_text(label) and not re.fullmatch(r"\W*\d.*|.{0,6}\d{2}|.* [\d.]+|.*\d\.\d+", label)
