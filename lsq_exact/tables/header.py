"""The top of a table: the titles to pass over, the column names, and where the data start."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lsq_exact.tables.cells import is_gap, is_number, is_text
from lsq_exact.tables.names import columns_named
from lsq_exact.tables.table import SPACES, Row, Table, cell_at, is_blank

_UNIT = re.compile(
    r"[(\[].*[)\]]|[%$£€-]?|°.?|[kcmµμn]?(?:[gmsl]|mol|Pa|Hz|[NVAJWL])[²³23]?(?:/\w+)?"
    r"|in|ft|lbs?|h|hrs?|min|sec|yrs?|units?|USD|EUR"
)
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_COMMENT_SIGN = re.compile(r"^(?:#+|%|//)\s*")


@dataclass(frozen=True)
class Header:
    names: Row
    """One for each column; empty where the file gives none."""
    numeric: list[int]
    """The columns that hold mostly numbers."""
    first_data_row: int
    passed_over: list[int]
    """The rows above the data that are neither names, comments nor blank."""


def find_header(sample: list[Row], table: Table, wanted: Sequence[str]) -> Header | None:
    """The header of a table that starts with these rows, or None if they hold no numbers."""
    widths = Counter(len(row) for row in sample if len(row) > 1 and any(map(is_number, row)))
    if not widths:
        return None
    width = max(widths, key=lambda width: (widths[width], width))
    body = [row for row in sample if len(row) == width and any(map(is_number, row))]
    numeric = [column for column in range(width) if _is_numeric([row[column] for row in body])]
    candidates = [_names(row, body, table) for row in sample]
    start = next((i for i, row in enumerate(sample) if _is_data(row, width, numeric)), 0)
    at = _row_of_names(candidates, start, numeric)
    at = _row_with(wanted, candidates, at, width)
    if at is None:
        first = sample.index(next(row for row in sample if row in body and not _is_comment(row)))
        return Header([""] * width, numeric, first, _unexplained(sample[:first], None))
    first = _end_of_units(sample, at + 1, numeric)
    return Header(candidates[at], numeric, first, _unexplained(sample[:first], at))


def _is_numeric(cells: Sequence[str]) -> bool:
    numbers = sum(map(is_number, cells))
    return numbers > 0 and numbers >= sum(map(is_text, cells))


def _is_data(row: Row, width: int, numeric: list[int]) -> bool:
    """Whether the row is data beyond doubt: a title or a setting may hold a number too."""
    cells = [cell_at(row, column) for column in numeric]
    return (
        (len(row) >= width or len(row) > max(numeric, default=0))
        and 2 * sum(map(is_number, cells)) > len(cells)
        and not any(map(is_text, cells))
        and not _is_comment(row)
    )


def _is_comment(row: Row) -> bool:
    return bool(row) and re.match(r"(?:#+|%|//)(?!\d|N/A)", row[0]) is not None


def _names(row: Row, body: list[Row], table: Table) -> Row:
    """The names that this row would give to the columns of the body; none if it cannot."""
    names, width = [" ".join(cell.split()) for cell in row], len(body[0])
    if table.separator == SPACES:
        names = _spaced_names(names, width)
    elif names and not names[0].startswith(("# of", "% ")) and len(names[0]) > 1:
        names[0] = re.sub(r"^# ", "", names[0])
    if len(names) == width - 1 and _has_row_names(body, table):
        return ["", *names]
    return [] if table.separator == SPACES and len(names) != width else names


def _spaced_names(words: Row, width: int) -> Row:
    """Names from "# mass (kg) time (s)": no comment sign, and each unit joined to its name."""
    if words and _is_comment(words):
        words = [word for word in (_COMMENT_SIGN.sub("", words[0]), *words[1:]) if word]
    if len(words) <= width:
        return words
    return re.findall(r"\S+(?: [(\[][^)\]]*[)\]])?", " ".join(words))


def _has_row_names(body: list[Row], table: Table) -> bool:
    """R writes no name above its row names. But "1,2,5" under "x,y" may be 1 and 2.5."""
    return (
        bool(body[0][-1].strip() or body[-1][-1].strip())
        and (table.separator != "," or table.quotes_first_cell or is_text(body[0][0]))
        and len({row[0] for row in body}) == len(body)
    )


def _row_of_names(rows: list[Row], start: int, numeric: list[int]) -> int | None:
    """Of the rows above the first plain data row, the one most like a row of names."""
    headings = [i for i in range(start) if _is_heading(rows[i], numeric)]
    best = max(headings, key=lambda i: (*_name_quality(rows[i], numeric), i), default=None)
    if best is not None and all(cell_at(rows[best], column) for column in numeric[1:]):
        return best
    if _has_numbers_for_names(rows[start : start + 2], numeric):
        return start
    return best


def _is_heading(row: Row, numeric: list[int]) -> bool:
    cells = [cell_at(row, column) for column in numeric]
    texts, numbers = sum(map(is_text, cells)), sum(map(is_number, cells))
    return sum(map(bool, row)) > 1 and (texts > numbers or (texts > 0 and is_text(row[0])))


def _name_quality(row: Row, numeric: list[int]) -> tuple[bool, bool, int, int]:
    cells = [cell_at(row, column) for column in numeric]
    names = {cell for cell in cells if is_text(cell) and not cell[0].isdigit()}
    are_units = all(map(_UNIT.fullmatch, cells))
    return all(cells[1:]), not _is_comment(row), len(names) - are_units, -are_units


def _has_numbers_for_names(rows: list[Row], numeric: list[int]) -> bool:
    """As in "Country,1990,2000", or the ",0,1" that pandas writes for unnamed columns."""
    if len(rows) < 2 or len(numeric) < 2 or not rows[0]:
        return False
    first, second = ([cell_at(row, column) for column in numeric] for row in rows)
    if rows[0] == ["", *map(str, range(len(rows[0]) - 1))]:
        return True
    years = all(map(_YEAR.fullmatch, first)) and len(set(first)) == len(first)
    return years and numeric[0] > 0 and not any(map(_YEAR.fullmatch, second))


def _row_with(wanted: Sequence[str], rows: list[Row], likely: int | None, width: int) -> int | None:
    """The first row that holds every name the user gave, unless the likely row does."""
    names = [name for name in wanted if name not in map(str, range(width + 1))]

    def holds(row: Row, names: Sequence[str]) -> bool:
        return all(columns_named(name, row) for name in names)

    if not names or (likely is not None and holds(rows[likely], names)):
        return likely
    return next((i for i, row in enumerate(rows) if holds(row, wanted)), likely)


def _end_of_units(sample: list[Row], first: int, numeric: list[int]) -> int:
    """The index after any rows of units, rules or column numbers that follow the names."""
    end = first
    for index, row in enumerate(sample[first : first + 3], first):
        if _is_subheading(row, numeric):
            end = index + 1
        elif not is_blank(row):
            break
    return end


def _is_subheading(row: Row, numeric: list[int]) -> bool:
    cells = [cell_at(row, column).strip() for column in numeric]
    if _is_rule(row) or [cell.strip() for cell in row] == [f"({n + 1})" for n in range(len(row))]:
        return True
    if any(is_number(cell) or cell[:1].isdigit() for cell in cells):
        return False
    return any(map(is_text, cells)) or (set(cells) == {"-"} and all(map(is_gap, row)))


def _is_rule(row: Row) -> bool:
    return re.fullmatch(r"(?=.*[-=`_]{2})[-=+:|_` ]+|```\w*", "".join(row)) is not None


def _unexplained(rows: list[Row], names_at: int | None) -> list[int]:
    return [
        index
        for index, row in enumerate(rows)
        if index != names_at and not (is_blank(row) or _is_comment(row) or _is_rule(row))
    ]
