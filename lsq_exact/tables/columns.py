"""The x and y columns of a user's data file, as exact numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, islice
from pathlib import Path

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.across import turned_upright
from lsq_exact.tables.body import Body, data_cells, left_out
from lsq_exact.tables.cell_numbers import Numbers
from lsq_exact.tables.cells import Mark, quoted
from lsq_exact.tables.decimal_separator import decimal_mark
from lsq_exact.tables.footer import ends_in_sums
from lsq_exact.tables.header import Header, find_header
from lsq_exact.tables.names import choose_columns
from lsq_exact.tables.rows import name_of, read_tables
from lsq_exact.tables.table import SAMPLE_ROWS, Row, Table, cell_at


@dataclass(frozen=True)
class Selection:
    x_names: tuple[str, ...]
    y_name: str
    xs: tuple[Column, ...]
    y: Column
    skipped_rows: tuple[int, ...]
    """The data rows left out as blank or NA. The first row under the header is 1."""
    notes: tuple[str, ...]
    """What the user should be told about how the file was read."""


@dataclass(frozen=True)
class _Plan:
    table: Table
    header: Header
    first_rows: list[Row]
    """The data rows already taken from the table, to find its header."""
    chosen: list[int]

    def place(self, index: int) -> str:
        return f"Row {index + 1} ({self.table.place(self.header.first_data_row + index)})"

    def numbers(self, column: int) -> Numbers:
        name = self.header.names[column]
        title = f"column {quoted(name) if name else column + 1}"
        return Numbers(title, lambda index: f"{self.place(index)}, {title}")


def read_columns(
    path: Path,
    x: Sequence[str],
    y: str | None,
    sheet: str | None = None,
    progress: Callable[[int], None] | None = None,
    *,
    decimal: Mark | None = None,
) -> Selection:
    """Read the columns with these names or 1-based numbers, or the only two numeric ones.

    `progress` is called with the number of rows read so far. `decimal` settles the decimal mark.
    """
    plan = _first_usable(read_tables(path, sheet, markless=True), name_of(path), x, y)
    notes = [*plan.table.notes, *left_out(plan.header.passed_over, "above the data")]
    collected = _collect(plan, progress, notes)
    gaps = sorted({index for numbers in collected for index in numbers.gaps()})
    columns = [_without(gaps, _column(numbers, plan, decimal, notes)) for numbers in collected]
    if not columns[0]:
        titles = " and ".join(numbers.name for numbers in collected)
        raise InputError(f"No row has a number in each of {titles}. Choose other columns.")
    if ends_in_sums(columns, plan.first_rows[: len(columns[0]) + len(gaps)]):
        columns = [column.without(len(column) - 1) for column in columns]
        notes.append("Left out the last row, which is the total of the rows above it.")
    *x_names, y_name = _names(plan)
    *xs, ys = columns
    skipped = tuple(index + 1 for index in gaps)
    return Selection(tuple(x_names), y_name, tuple(xs), ys, skipped, tuple(notes))


def _first_usable(tables: Iterator[Table], name: str, x: Sequence[str], y: str | None) -> _Plan:
    """A workbook's first sheet is often a cover page, so take the first that has the columns."""
    errors = []
    for table in tables:
        try:
            if plan := _plan(table, x, y):
                return plan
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


def _plan(table: Table, x: Sequence[str], y: str | None) -> _Plan | None:
    wanted = [*x] if y is None else [*x, y]
    sample = list(islice(table.rows, SAMPLE_ROWS))
    if turned := turned_upright(sample, wanted):
        sample = turned
        table = replace(table, place=lambda index: f"cell {index + 1} across")
    header = find_header(sample, table, wanted)
    if header is None:
        return None
    chosen = choose_columns(header.names, header.numeric, x, y)
    return _Plan(table, header, sample[header.first_data_row :], chosen)


def _collect(
    plan: _Plan, progress: Callable[[int], None] | None, notes: list[str]
) -> list[Numbers]:
    collected = [plan.numbers(column) for column in plan.chosen]
    body = Body(plan.table, len(plan.header.names), plan.chosen, plan.place)
    done = 0
    for cells in data_cells(body, list(plan.first_rows), notes):
        for numbers, column in zip(collected, plan.chosen, strict=True):
            numbers.extend(cells[column :: body.width])
        done += len(cells) // body.width
        if progress:
            progress(done)
    return collected


def _column(numbers: Numbers, plan: _Plan, mark: Mark | None, notes: list[str]) -> Column:
    if mark is None:
        rows = plan.first_rows
        neighbours = ([cell_at(row, column) for row in rows] for column in plan.header.numeric)
        mark, remarks = decimal_mark(numbers, neighbours, plan.table.separator)
        notes += remarks
    if any(form.symbol == "%" for form in numbers.forms):
        notes.append(f"The values in {numbers.name} are in per cent: 12% is read as 12.")
    return numbers.column(mark)


def _without(gaps: Sequence[int], column: Column) -> Column:
    if not gaps:
        return column
    keep = bytearray([True]) * len(column)
    for index in gaps:
        keep[index] = False
    return Column(list(compress(column.numerators, keep)), column.denominator)


def _names(plan: _Plan) -> list[str]:
    predictors = len(plan.chosen) - 1
    letters = ["x"] if predictors == 1 else [f"x{n + 1}" for n in range(predictors)]
    names = [plan.header.names[column] for column in plan.chosen]
    printable = ["".join(filter(str.isprintable, name)) for name in names]
    return [name or letter for name, letter in zip(printable, [*letters, "y"], strict=True)]
