"""The x and y columns of a user's data file or pasted text, as exact numbers."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress, islice
from pathlib import Path
from typing import Any

from lsq_exact.exact.column import Column
from lsq_exact.exact.dates import DateOrder
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.numerals import DecimalSeparator
from lsq_exact.tables.across import turned_upright
from lsq_exact.tables.body import cells_in_range, data_cells
from lsq_exact.tables.cell_numbers import Numbers, numbers_in
from lsq_exact.tables.cells import is_number, quoted
from lsq_exact.tables.coincidence import Series
from lsq_exact.tables.column_cells import Cells
from lsq_exact.tables.decimal_separator import decimal_separator
from lsq_exact.tables.delimited import text_table
from lsq_exact.tables.header import find_header
from lsq_exact.tables.layout import Layout
from lsq_exact.tables.names import choose_columns
from lsq_exact.tables.rows import name_of, read_tables, tidied
from lsq_exact.tables.selection import (
    Groups,
    LeftOut,
    Selection,
    Values,
    date_values,
    group_values,
    number_values,
    selection_of,
)
from lsq_exact.tables.table import SAMPLE_ROWS, Row, Table, cell_at
from lsq_exact.tables.totals import Totals

# So many of the columns that were not chosen are asked about separators and totals.
_NEIGHBOURS = 12


@dataclass(frozen=True)
class Choices:
    """What the user may say when a table leaves it in doubt. `rows` is as typed: 1-20."""

    decimal: DecimalSeparator | None = None
    rows: str | None = None
    dates: DateOrder | None = None
    groups: Groups | None = None


def read_columns(
    path: Path,
    x: Sequence[str],
    y: str | None,
    sheet: str | None = None,
    progress: Callable[[int], None] | None = None,
    *,
    encoding: str | None = None,
    **choices: Any,
) -> Selection:
    """Read the columns with these names or 1-based numbers, or the only two numeric ones.

    `progress` is called with the number of rows read so far. `choices` are those of `Choices`.
    """
    layout = _first_usable(read_tables(path, sheet, encoding, markless=True), name_of(path), x, y)
    return _selection(layout, Choices(**choices), progress)


def columns_from_text(
    text: str, x: Sequence[str] = (), y: str | None = None, **choices: Any
) -> Selection:
    """Read pasted text as `read_columns` reads a file, with the standard library alone."""
    layout = _first_usable([text_table(tidied(text))], "The text", x, y)
    return _selection(layout, Choices(**choices), None)


def _first_usable(tables: Iterable[Table], name: str, x: Sequence[str], y: str | None) -> Layout:
    """A workbook's first sheet is often a cover page, so take the first that has the columns."""
    errors = []
    for table in tables:
        try:
            if layout := _layout(table, x, y):
                return layout
        except InputError as error:
            errors.append(InputError(" ".join([str(error), *table.notes])))
            if not (x and y):  # With no names to look for, a later sheet would be a guess.
                break
    if errors:
        raise errors[0]
    raise InputError(
        f"{name} is empty or holds no table of numbers. It needs two or more columns, "
        "with commas, semicolons, tabs or spaces between the values."
    )


def _layout(table: Table, x: Sequence[str], y: str | None) -> Layout | None:
    wanted = [*x] if y is None else [*x, y]
    sample = list(islice(table.rows, SAMPLE_ROWS))
    if turned := turned_upright(sample, wanted):
        sample = turned
        table = replace(table, place=lambda index: f"cell {index + 1} across")
    if (header := find_header(sample, table, wanted)) is None:
        return None
    chosen = choose_columns(header.names, header.numeric, x, y)
    return Layout(table, header, sample[header.first_data_row :], chosen)


def _selection(
    layout: Layout, choices: Choices, progress: Callable[[int], None] | None
) -> Selection:
    seen: dict[int, Row] = {}
    below: dict[int, Row] = {}
    span = _span(choices.rows) if choices.rows else None
    cells = {column: _cells(layout, column) for column in layout.chosen}
    for chunk in cells_in_range(layout, span, seen) if span else data_cells(layout, seen, below):
        for column, gathered in cells.items():
            gathered.extend(chunk[column :: layout.width])
        if progress:
            progress(len(gathered))
    notes, size = list(layout.table.notes), len(cells[layout.chosen[0]])
    values = {c: _numbers(layout, cells[c], choices.decimal, notes) for c in layout.measured}
    totals = [] if span else Totals(layout, seen, _series(layout, values, seen, size)).find()
    unused = set(totals).union(*(each.gaps for each in values.values()))
    for column in cells.keys() - values.keys():
        values[column] = (
            date_values(cells[column], unused, choices.dates)
            or (column != layout.chosen[-1] and group_values(cells[column], unused, choices.groups))
            or _numbers(layout, cells[column], choices.decimal, notes)
        )
        unused |= values[column].gaps
    if len(unused) == size:
        titles = " and ".join(each.title for each in cells.values())
        remedy = "Check --rows." if span else "Choose other columns."
        raise InputError(f"No row has a number in each of {titles}. {remedy}")
    names = [layout.header.names[column] for column in layout.chosen]
    found = selection_of(
        names, [_without(unused, values[c]) for c in layout.chosen], choices.groups
    )
    gaps = sorted(i for i in unused.difference(totals) if not span or i >= span.start)
    left_out = tuple(_left_out(layout, seen, gaps, totals, below))
    notes += [*found.notes, *(each.note for each in left_out)]
    skipped = tuple(index + 1 for index in sorted(unused))
    return replace(found, skipped_rows=skipped, notes=tuple(notes), left_out=left_out)


def _span(rows: str) -> slice:
    ends = re.fullmatch(r"\s*([1-9][0-9]{0,8})\s*[-–:]\s*([0-9]{0,9})\s*", rows)
    if not ends or int(ends[2] or ends[1]) < int(ends[1]):
        raise InputError(
            f"--rows takes a first and a last row, as in 1-20, or 3- for the rest, not "
            f"{quoted(rows)}. The first row under the header is 1."
        )
    return slice(int(ends[1]) - 1, int(ends[2]) if ends[2] else None)


def _cells(layout: Layout, column: int) -> Cells:
    name = layout.header.names[column]
    title = f"column {quoted(name) if name else column + 1}"
    return Cells(title, lambda index: f"{layout.place(index)}, {title}")


def _numbers(
    layout: Layout, cells: Cells, decimal: DecimalSeparator | None, notes: list[str]
) -> Values:
    numbers = numbers_in(cells)
    others = (_just_numbers(layout.first_rows, c) for c in layout.header.numeric)
    decimal = decimal or decimal_separator(numbers, others, layout.table.separator, notes)
    return number_values(numbers, decimal)


def _just_numbers(rows: Iterable[Row], column: int) -> Numbers:
    """A column that was not chosen, in which anything but a number is a gap."""
    cells, texts = Cells("", str), (cell_at(row, column) for row in rows)
    cells.extend([text if is_number(text) else "" for text in texts])
    return numbers_in(cells)


def _series(
    layout: Layout, values: Mapping[int, Values], seen: Mapping[int, Row], size: int
) -> dict[int, Series]:
    """The chosen columns, and in a short table the others, whose sums also give a total away."""
    series = {column: Series(each.column, set(each.gaps)) for column, each in values.items()}
    others = layout.header.numeric[:_NEIGHBOURS] if size <= SAMPLE_ROWS else []
    for column in (column for column in others if column not in values):
        with suppress(InputError):
            numbers = _just_numbers(seen.values(), column)
            usual: DecimalSeparator = "comma" if layout.table.separator == ";" else "point"
            series[column] = Series(
                numbers.column(numbers.evident_separator() or usual), numbers.gaps()
            )
    return series


def _without(unused: set[int], values: Values) -> Values:
    if not unused:
        return values
    keep = bytearray([True]) * len(values.column)
    for index in unused:
        keep[index] = False
    kept = list(compress(values.column.numerators, keep))
    return replace(values, column=Column(kept, values.column.denominator))


def _left_out(
    layout: Layout, seen: dict[int, Row], gaps: list[int], totals: list[int], below: dict[int, Row]
) -> Iterator[LeftOut]:
    top = layout.header.first_data_row
    above = {index - top: row for index, row in layout.header.passed_over.items()}
    rows = seen | above | below
    reasons = {
        "above the data": [*above],
        "with a blank or NA": gaps,
        "of totals or working": totals,
    }
    for reason, indexes in (reasons | {"below the data": [*below]}).items():
        if indexes:
            text = quoted(" ".join(rows.get(indexes[0], [])))[1:-1]
            numbers = tuple(index + 1 for index in indexes if index >= 0)
            yield LeftOut(reason, len(indexes), numbers, text)
