"""The top of a table: the titles to pass over, the column names, and where the data start."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from lsq_exact.tables.cells import is_gap, is_number, is_text
from lsq_exact.tables.names import columns_named
from lsq_exact.tables.table import SPACES, Row, Table, cell_at, is_blank, is_comment, spread

_UNIT = re.compile(
    r"[(\[].*[)\]]|[%$£€-]?|°.?|[kcmµμn]?(?:[gmsl]|mol|Pa|Hz|[NVAJWL])[²³23]?(?:/\w+)?"
    r"|in|ft|lbs?|h|hrs?|min|sec|yrs?|units?|USD|EUR"
)
_NAME_AND_UNIT = re.compile(r"\S+(?: [(\[][^)\]]*[)\]])?")
_RULE = re.compile(r"(?=.*[-=_]{2})[-=+:|_ ]+|```\w*")
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_MAX_SUBHEADINGS = 3
_ROWS_SEARCHED = 100


@dataclass(frozen=True)
class Header:
    """What the top of a table says."""

    names: Row
    """One for each column; empty where the file gives none."""
    numeric: list[int]
    """The columns that hold mostly numbers."""
    first_data_row: int
    passed_over: dict[int, Row]
    """The rows above the data that are neither names, comments nor blank, by their indexes."""


@dataclass(frozen=True)
class _Pattern:
    """What the table's data rows look like."""

    width: int
    numeric: list[int]
    is_spaced: bool
    may_have_row_names: bool

    def numeric_cells(self, row: Row) -> Row:
        return [cell_at(row, column).strip() for column in self.numeric]


def find_header(sample: list[Row], table: Table, wanted: Sequence[str]) -> Header | None:
    """The header of a table that starts with these rows, or None if they hold no numbers."""
    if not (pattern := _pattern_of(sample, table)):
        return None
    at = _row_holding(wanted, sample, pattern, likely=_row_of_names(sample, pattern))
    if at is None:
        names, first = [""] * pattern.width, _first_with_numbers(sample, pattern)
    else:
        names, first = _as_names(sample[at], pattern), _end_of_units(sample, at + 1, pattern)
    above = {i: row for i, row in enumerate(sample[:first]) if i != at and not _is_decoration(row)}
    # Working or other tables further down must not decide what these columns hold.
    solid = list(takewhile(lambda row: any(map(is_number, row)), sample[first:]))
    numeric = ((len(solid) > 2 and _pattern_of(solid, table)) or pattern).numeric
    return Header(names, [column for column in numeric if column < len(names)], first, above)


def _pattern_of(sample: list[Row], table: Table) -> _Pattern | None:
    if not (body := _typical_rows(sample)):
        return None
    numeric = [i for i, cells in enumerate(zip(*body, strict=True)) if _is_numeric(cells)]
    return _Pattern(len(body[0]), numeric, table.separator == SPACES, _has_labels(body, table))


def _typical_rows(sample: list[Row]) -> list[Row]:
    """Some rows with numbers, all of the commonest length."""
    rows = spread([row for row in sample if len(row) > 1 and not is_comment(row)])
    rows = [row for row in rows if any(map(is_number, row))]
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    return [row for row in rows if len(row) == width]


def _is_numeric(cells: Sequence[str]) -> bool:
    numbers = sum(map(is_number, cells))
    return numbers > 0 and numbers >= sum(map(is_text, cells))


def _has_labels(body: list[Row], table: Table) -> bool:
    """Whether the first cells could be R's row names, which have no name above them."""
    labels = [row[0].strip() for row in body]
    if len(set(labels)) < len(labels) or not any(row[-1].strip() for row in body):
        return False
    if any(map(is_text, labels)):
        return True
    # Under "x,y" the row "1,2,5" may be 1 and 2.5, unless the file has quotes or decimal points.
    has_points = any("." in cell for row in body for cell in row)
    is_clear = table.separator != "," or table.quotes_first_cell or has_points
    return is_clear and all(map(str.isdigit, labels))


def _as_names(row: Row, pattern: _Pattern) -> Row:
    """The names that this row would give to the columns; none if it cannot name them."""
    names = [" ".join(cell.split()) for cell in row]
    if pattern.is_spaced and is_comment(names):
        names = [name for name in (names[0].lstrip("#%/"), *names[1:]) if name]
    if pattern.is_spaced and len(names) > pattern.width:
        names = _NAME_AND_UNIT.findall(" ".join(names))
    if 1 < len(names) == pattern.width - 1 and pattern.may_have_row_names and not is_comment(row):
        return ["", *names]
    return [] if pattern.is_spaced and len(names) != pattern.width else names


def _row_of_names(sample: list[Row], pattern: _Pattern) -> int | None:
    """Of the rows above the first plain data row, the one most like a row of names."""
    plain = (i for i, row in enumerate(sample) if _is_plain_data(row, pattern))
    start = next(plain, _first_with_numbers(sample, pattern))
    above = [_as_names(row, pattern) for row in sample[:start]]
    headings = [i for i, row in enumerate(above) if _is_heading(row, pattern)]
    headings = [i for i in headings if not _is_prose(sample[:start], i, pattern)]
    best = max(headings, key=lambda i: (_likeness(above[i], pattern), i), default=None)
    if best is not None and _covers(above[best], pattern):
        return best
    return start if _has_numbers_for_names(sample[start:], pattern) else best


def _is_plain_data(row: Row, pattern: _Pattern) -> bool:
    """Whether the row is data beyond doubt: a title or a setting may hold a number too."""
    cells = pattern.numeric_cells(row)
    return (
        (len(row) == pattern.width or not pattern.is_spaced)
        and 2 * sum(map(is_number, cells)) > len(cells)
        and not any(map(is_text, cells))
        and not is_comment(row)
    )


def _is_heading(row: Row, pattern: _Pattern) -> bool:
    cells = pattern.numeric_cells(row)
    texts, numbers = sum(map(is_text, cells)), sum(map(is_number, cells))
    is_title = is_blank(row[1:]) or (sum(map(bool, row)) == 1 and len(row) < pattern.width)
    if is_title or texts > numbers:
        return not is_title
    # Numbers may be names, as in "dose,10,20" or "dose,2020", but "1O,2" is data with a typo.
    is_series = numbers > 1 or any(map(_YEAR.fullmatch, cells))
    return texts > 0 and is_series and is_text(row[0]) and not re.search(r"\d", row[0])


def _is_prose(above: list[Row], index: int, pattern: _Pattern) -> bool:
    """Any line of words may split at spaces into as many as there are columns, by chance."""
    below = [row for row in above[index + 1 :] if not is_blank(row) and is_text(row[0])]
    goes_on = any(not _as_names(row, pattern) and not _RULE.fullmatch(row[0]) for row in below)
    is_tagged = index > 0 and above[index - 1][:1] == above[index][:1] != ["#"]
    return pattern.is_spaced and (is_tagged or goes_on)


def _covers(row: Row, pattern: _Pattern) -> bool:
    """Whether each numeric column has a name, but perhaps the first, which may be an index."""
    return all(pattern.numeric_cells(row)[1:])


def _likeness(row: Row, pattern: _Pattern) -> tuple[int, ...]:
    """A sort key under which names beat titles, comments, units and spoilt data rows."""
    cells = pattern.numeric_cells(row)
    names = {cell.casefold() for cell in cells if is_text(cell) and not cell[0].isdigit()}
    are_units = all(map(_UNIT.fullmatch, cells))
    has_x_and_y = {"x", "y"} <= names
    is_wordy = sum(map(is_text, cells)) > sum(map(is_number, cells))
    covers, is_live = _covers(row, pattern), not is_comment(row)
    return is_wordy, covers, is_live, has_x_and_y, not are_units, len(names)


def _has_numbers_for_names(rows: list[Row], pattern: _Pattern) -> bool:
    """As in "Country,1990,2000", or the ",0,1" that pandas writes for unnamed columns."""
    if len(rows) < 2 or len(pattern.numeric) < 2:
        return False
    if rows[0] == ["", *map(str, range(pattern.width - 1))]:
        return True
    first = pattern.numeric_cells(rows[0])
    if not all(map(_YEAR.fullmatch, first)) or len(set(first)) < len(first):
        return False
    below = [cell for row in spread(rows[1:]) for cell in pattern.numeric_cells(row)]
    alike = sum(len(cell) == 4 and cell.isdigit() for cell in below)
    return alike == 0 or (len(first) > 2 and first == sorted(first) and 2 * alike < len(below))


def _row_holding(
    wanted: Sequence[str], sample: list[Row], pattern: _Pattern, likely: int | None
) -> int | None:
    """The first row that holds every name the user gave, unless the likely row does."""
    positions = {str(column + 1) for column in range(pattern.width)}
    names = [name for name in wanted if name not in positions]

    def holds(index: int, names: Sequence[str]) -> bool:
        row = _as_names(sample[index], pattern)
        return all(columns_named(name, row) for name in names)

    if not names or (likely is not None and holds(likely, names)):
        return likely
    near = range(len(sample))[: (likely or 0) + _ROWS_SEARCHED]
    return next((index for index in near if holds(index, wanted)), likely)


def _first_with_numbers(sample: list[Row], pattern: _Pattern) -> int:
    """The first row that could be data: where they start in a table with no names."""
    for index, row in enumerate(sample):
        cells = pattern.numeric_cells(row)
        is_spoilt = len(row) == pattern.width and 2 * sum(map(is_number, cells)) >= len(cells)
        if _is_plain_data(row, pattern) or (is_spoilt and not is_comment(row)):
            return index
    return 0


def _end_of_units(sample: list[Row], first: int, pattern: _Pattern) -> int:
    """The index after any rows of units, rules or column numbers that follow the names."""
    end = first
    for index, row in enumerate(sample[first : first + _MAX_SUBHEADINGS], first):
        if _is_subheading(row, pattern):
            end = index + 1
        elif not is_blank(row):
            break
    return end


def _is_subheading(row: Row, pattern: _Pattern) -> bool:
    if is_blank(row):
        return False
    numbering = [f"({column + 1})" for column in range(len(row))]
    if _is_decoration(row) or [cell.strip() for cell in row] == numbering:
        return True
    cells = pattern.numeric_cells(row)
    if any(is_number(cell) or cell[:1].isdigit() for cell in cells):
        return False
    return any(map(is_text, cells)) or (set(cells) == {"-"} and all(map(is_gap, row)))


def _is_decoration(row: Row) -> bool:
    return is_blank(row) or is_comment(row) or bool(_RULE.fullmatch(" ".join(row).strip()))
