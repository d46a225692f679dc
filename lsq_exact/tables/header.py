"""The top of a table: the titles to pass over, the column names, and where the data start."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

from lsq_exact.tables.cells import is_number, is_text, with_points
from lsq_exact.tables.names import columns_named
from lsq_exact.tables.table import SPACES, Row, Table, cells_at, is_blank, is_comment, spread

_UNIT = re.compile(
    r"[(\[].*[)\]]|[%$£€-]?|°.?|[kcmµμn]?(?:[gmsl]|mol|Pa|Hz|[NVAJWL])[²³23]?(?:/\w+)?"
    r"|in|ft|lbs?|h|hrs?|min|sec|yrs?|units?|USD|EUR"
)
_RULE = re.compile(r"(?=.*[-=_]{2})[-=+:|_ ]+|```\w*")
_YEAR = re.compile(r"(?:1[89]|20)\d\d")


@dataclass(frozen=True)
class Header:
    """A name for each column, perhaps empty; the columns of numbers; the first data row's index."""

    names: Row
    numeric: list[int]
    top: int
    # The rows above the data that are neither names, comments nor blank.
    passed_over: list[Row]


def find_header(table: Table, wanted: Sequence[str]) -> Header | None:
    """The header of a table, or None if its first rows hold no numbers."""
    if not (search := _Search(table)).width:
        return None
    rows, at = search.rows, search.row_holding(wanted)
    names = [""] * search.width if at is None else search.names(at)
    top = search.first_with_numbers if at is None else search.end_of_units(at + 1)
    above = [row for index, row in enumerate(rows[:top]) if index != at and not _is_decoration(row)]
    # Working or other tables further down must not decide what these columns hold.
    solid = list(takewhile(lambda row: any(map(is_number, row)), rows[top:]))
    numeric = _numeric(_typical(solid if len(solid) > 2 else rows[top:] or rows))
    return Header(names, [column for column in numeric if column < len(names)], top, above)


class _Search:
    """The first rows of a table, and what its data rows look like."""

    def __init__(self, table: Table) -> None:
        self.rows, self.is_spaced = table.part(0, 1000), table.separator == SPACES
        # Output under or beside the data must not decide what they look like.
        runs = groupby(self.rows, lambda row: sum(map(is_number, row)) > 1 and not is_comment(row))
        first = next((r for is_data, run in runs if is_data and len(r := [*run]) > 4), [])
        body = _typical(first or self.rows)
        self.width = len(body[0]) if body else 0
        self.numeric = _numeric(body, len(body) // 2) or _numeric(body)
        # R's row names have no name above them. But under "x,y", "1,2,5" may be 1 and 2.5.
        labels = {row[0].strip() for row in body}
        is_clear = table.separator != "," or re.search(r'[."]', "".join(table.records[0:30]))
        are_names = any(map(is_text, labels)) or (is_clear and all(map(str.isdigit, labels)))
        self.has_row_names = are_names and len(labels) == len(body) and any(r[-1] for r in body)
        firsts = (i for i, row in enumerate(self.rows) if self._is_data(row, spoilt=True))
        self.first_with_numbers = next(firsts, 0)

    def names(self, index: int) -> Row:
        """The names that a row would give to the columns; none if it cannot name them."""
        names = row = [with_points(" ".join(cell.split())) for cell in self.rows[index]]
        above = self.rows[index - 1] if index else []
        if len(above) == len(row) and sum(map(is_text, above)) > 1:  # A header of two rows.
            names = [name or " ".join(over.split()) for name, over in zip(row, above, strict=True)]
        if self.is_spaced and is_comment(row):
            names = list(filter(None, [row[0].lstrip("#%/"), *row[1:]]))
        if self.is_spaced and len(names) > self.width:
            names = names[names[0].endswith(":") :]
            names = re.findall(r"\S+(?: [(\[][^)\]]*[)\]])?", " ".join(names))
        if 1 < len(names) == self.width - 1 and self.has_row_names and not is_comment(row):
            return ["", *names]
        return [] if self.is_spaced and len(names) != self.width else names

    def row_holding(self, wanted: Sequence[str]) -> int | None:
        """The likeliest row of names, unless only another holds every name that the user gave."""
        likely = self._row_of_names()
        names = set(wanted) - {str(column + 1) for column in range(self.width)}
        for index in [likely or 0, *range(len(self.rows))[: (likely or 0) + 100]] if names else []:
            sought = names if index == likely else wanted
            if all(columns_named(name, self.names(index)) for name in sought):
                return index
        return likely

    def end_of_units(self, end: int) -> int:
        """The index after any rows of units, rules or column numbers that follow the names."""
        for index, (row, below) in enumerate(pairwise(self.rows[end : end + 4]), end):
            cells, label = cells_at(row, self.numeric), "".join(below[:1])
            words = [cell for cell in cells if is_text(cell) and not cell[0].isdigit()]
            are_units = (words or set(row) == {"-"}) and not any(map(is_number, cells))
            # A bare 1, 2, 3 may be data, but not above names or years.
            fewest = 2 if "(2)" in row else 3 if is_text(label) or _YEAR.fullmatch(label) else 5
            is_numbering = all(n.strip("()") == str(c) for c, n in enumerate(row, 1))
            if not (are_units or (is_numbering and len(row) >= fewest) or _is_decoration(row)):
                break
            end = end if is_blank(row) else index + 1
        return end

    def _row_of_names(self) -> int | None:
        """Of the rows above the first plain data row, the one most like a row of names."""
        plain = (index for index, row in enumerate(self.rows) if self._is_data(row))
        start = next(plain, self.first_with_numbers)
        headings = [i for i in range(start) if self._is_heading(i) and not self._is_prose(i, start)]
        best = max(headings, key=self._likeness, default=None)
        is_whole = best is not None and all(cells_at(self.names(best), self.numeric[1:]))
        return start if not is_whole and self._has_numbers_for_names(start) else best

    def _is_data(self, row: Row, spoilt: bool = False) -> bool:
        """Whether a row is plainly data, or may be `spoilt` data. A title may hold a number."""
        cells, fits = cells_at(row, self.numeric), len(row) == self.width
        surplus = 2 * sum(map(is_number, cells)) - len(cells)
        is_plain = (fits or not self.is_spaced) and surplus > 0 and not any(map(is_text, cells))
        return (is_plain or (spoilt and fits and surplus >= 0)) and not is_comment(row)

    def _is_heading(self, index: int) -> bool:
        cells = cells_at(row := self.names(index), self.numeric)
        texts, numbers = sum(map(is_text, cells)), sum(map(is_number, cells))
        is_title = is_blank(row[1:]) or (sum(map(bool, row)) == 1 and len(row) < self.width)
        if is_title or texts > numbers:
            return not is_title
        # Numbers may be names, as in "dose,10,20" or "dose,2020", but "1O,2" is data with a typo.
        is_series = numbers > 1 or any(map(_YEAR.fullmatch, cells))
        return texts > 0 and is_series and is_text(row[0]) and not re.search(r"\d", row[0])

    def _is_prose(self, index: int, stop: int) -> bool:
        """Any line of words may split at spaces into as many as there are columns, by chance."""
        rows = self.rows
        below = (i for i in range(index + 1, stop) if rows[i] and is_text(rows[i][0]))
        goes_on = (not self.names(i) and not _RULE.fullmatch(rows[i][0]) for i in below)
        is_tagged = index > 0 and rows[index - 1][:1] == rows[index][:1] != ["#"]
        return self.is_spaced and (is_tagged or any(goes_on))

    def _likeness(self, index: int) -> tuple[int, ...]:
        """A sort key under which names beat titles, comments, units and spoilt data rows."""
        cells = cells_at(row := self.names(index), self.numeric)
        names = {cell.casefold() for cell in cells if is_text(cell) and not cell[0].isdigit()}
        is_wordy = sum(map(is_text, cells)) > sum(map(is_number, cells))
        kind = is_wordy, all(cells[1:]), not is_comment(row), {"x", "y"} <= names
        return *kind, not all(map(_UNIT.fullmatch, cells)), len(names), index

    def _has_numbers_for_names(self, index: int) -> bool:
        """As in "Country,1990,2000", or the ",0,1" that pandas writes for unnamed columns."""
        first, *later = (cells_at(row, self.numeric) for row in spread(self.rows[index:]))
        if self.rows[index] == ["", *map(str, range(self.width - 1))]:
            return True
        are_years = all(map(_YEAR.fullmatch, first)) and len(set(first)) == len(first) > 1
        alike = [len(cell) == 4 and cell.isdigit() for row in later for cell in row]
        is_series = len(first) > 2 and first == sorted(first) and 2 * sum(alike) < len(alike)
        return are_years and bool(later) and (is_series or not any(alike))


def _typical(rows: list[Row]) -> list[Row]:
    """Some rows with numbers, all of the commonest length."""
    rows = spread([row for row in rows if row[1:] and not is_comment(row)])
    rows = [row for row in rows if any(map(is_number, row))]
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    return [row for row in rows if len(row) == width]


def _numeric(rows: list[Row], fewest: int = 1) -> list[int]:
    counts = ((sum(map(is_number, c)), sum(map(is_text, c))) for c in zip(*rows, strict=True))
    return [c for c, (numbers, texts) in enumerate(counts) if numbers >= max(fewest, texts, 1)]


def _is_decoration(row: Row) -> bool:
    return is_blank(row) or is_comment(row) or bool(_RULE.fullmatch(" ".join(row).strip()))
