"""The x and y columns of a user's data file or pasted text, as exact numbers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.numerals import DecimalSeparator
from lsq_exact.tables.cell_numbers import Cells, Numbers, usual_separator
from lsq_exact.tables.cells import is_number, is_text, quoted
from lsq_exact.tables.delimited import text_table
from lsq_exact.tables.header import find_header
from lsq_exact.tables.layout import Layout, shown
from lsq_exact.tables.names import choose_columns, columns_named
from lsq_exact.tables.rows import name_of, read_tables
from lsq_exact.tables.selection import LeftOut, Selection, Values, coded_values, number_values
from lsq_exact.tables.table import SAMPLE_ROWS, Table, cells_at, is_blank
from lsq_exact.tables.totals import Totals


def read_columns(
    path: Path, x: Sequence[str], y: str | None, sheet: str | None = None, **choices: Any
) -> Selection:
    """Read the columns with these names or 1-based numbers, or the only two numeric ones.

    `choices` are `encoding`, `decimal`, `rows`, `dates` and `groups`, which settle what a file
    leaves in doubt, and `progress`, which is called with the number of rows read so far.
    """
    tables = read_tables(path, sheet, choices.pop("encoding", None), markless=True)
    return _selection(_layout(tables, name_of(path), x, y, choices.pop("rows", None)), **choices)


def columns_from_text(
    text: str, x: Sequence[str] = (), y: str | None = None, rows: str = "", **choices: Any
) -> Selection:
    """Read pasted text as `read_columns` reads a file, with the standard library alone."""
    return _selection(_layout([text_table(text)], "The text", x, y, rows), **choices)


def _layout(
    tables: Iterable[Table], name: str, x: Sequence[str], y: str | None, rows: str
) -> Layout:
    """A workbook's first sheet is often a cover page, so take the first that has the columns."""
    wanted, errors = [*x] if y is None else [*x, y], []
    for table in (_upright(table, wanted) for table in tables):
        try:
            if top := find_header(table, wanted):
                return Layout(table, top, choose_columns(top.names, top.numeric, x, y), rows)
        except InputError as error:
            errors.append(" ".join([str(error), *table.notes]))
            if not (x and y):  # With no names to look for, a later sheet would be a guess.
                break
    need = "two columns of bare numbers, parted by commas, semicolons, tabs or spaces"
    errors.append(f"{name} is empty or holds no table of numbers. It needs {need}.")
    raise InputError(errors[0])


def _upright(table: Table, wanted: Sequence[str]) -> Table:
    """A small table may run across the page, as textbooks print it: a row of x, then one of y."""
    rows = table.part(0, 20) if len(table.records) <= 20 else []
    margin = min((row.index(next(filter(None, row))) for row in rows if any(row)), default=0)
    variables = [row[margin:] for row in rows if any(map(is_number, row))]
    labels = [row[0] for row in variables]
    headings = [cell for row in rows for cell in row[margin + 1 :] if is_text(cell)]
    is_pair = len(labels) == 2 and not headings and sum(map(is_number, variables[0])) > 2
    is_named = [columns_named(n, labels) and not columns_named(n, headings) for n in wanted]
    if not (labels[1:] and all(map(is_text, labels)) and all(is_named or [is_pair])):
        return table
    turned = list(map(list, zip_longest(*variables, fillvalue="")))
    return Table(turned, iter, lambda index: f"cell {index + 1} across", notes=table.notes)


def _selection(
    layout: Layout,
    decimal: DecimalSeparator | None = None,
    progress: Callable[[int], None] = lambda rows: None,
    **coding: Any,
) -> Selection:
    cells, notes = {c: _cells(layout, c) for c in layout.chosen}, [*layout.table.notes]
    for done, chunk in layout.chunks():
        for column, gathered in cells.items():
            gathered.extend(chunk[column])
        progress(done)
    others, between = dict(_neighbours(layout)), layout.table.separator

    def numbers(column: int) -> Values:
        read = Numbers(cells[column])
        return number_values(read, decimal or read.separator(others.values(), between, notes))

    values = {column: numbers(column) for column in layout.measured}
    for column in others.keys() - values.keys() if layout.span.stop <= SAMPLE_ROWS else ():
        with suppress(InputError):  # The other columns' sums also give a total away.
            separator = others[column].proved or usual_separator(between)
            values[column] = number_values(others[column], separator)
    totals = Totals(layout, values).settled()
    unused = totals.union(*(values[column].gaps for column in layout.measured))
    for column in (column for column in layout.chosen if column not in layout.measured):
        values[column] = coded_values(cells[column], unused, **coding) or numbers(column)
        unused |= values[column].gaps
    if len(unused) == layout.span.stop:
        titles = " and ".join(each.title for each in cells.values())
        raise InputError(f"No row has a number in each of {titles}. Check --x, --y and any --rows.")
    kept = [values[column].without(unused) for column in layout.chosen]
    found = Selection(cells_at(layout.header.names, layout.chosen), kept, coding.get("groups"))
    found.layout, found.skipped_rows = layout, tuple(index + 1 for index in sorted(unused))
    found.left_out = tuple(_left_out(layout, unused - totals, totals))
    found.notes = (*notes, *found.notes, *(each.note for each in found.left_out))
    return found


def _cells(layout: Layout, column: int) -> Cells:
    title = f"column {quoted(name) if (name := layout.header.names[column]) else column + 1}"
    return Cells(title, lambda index: f"{layout.place(index)}, {title}")


def _neighbours(layout: Layout) -> Iterator[tuple[int, Numbers]]:
    """The top of each of the first columns of numbers, in which anything else is a gap."""
    columns = layout.header.numeric[:12]
    rows = [cells_at(row, columns) for row in layout.rows(0, min(layout.span.stop, SAMPLE_ROWS))]
    for column, texts in zip(columns, zip(*rows, strict=True), strict=False):
        yield column, Numbers(Cells("", str, [text * is_number(text) for text in texts]))


def _left_out(layout: Layout, gaps: set[int], totals: set[int]) -> Iterator[LeftOut]:
    if above := layout.header.passed_over:
        yield LeftOut("above the data", len(above), (), shown(above[0])[1:-1])
    span, rest = layout.span, layout.rows(layout.span.stop, layout.size)
    outside = [*range(span.start), *(i for i, r in enumerate(rest, span.stop) if not is_blank(r))]
    for reason, indexes in (
        ("with a blank or NA", sorted(index for index in gaps if index in span)),
        ("of totals or working", sorted(totals)),
        ("outside --rows" if layout.stated else "below the data", outside),
    ):
        if indexes:
            text = shown(layout.row(indexes[0]))[1:-1]
            yield LeftOut(reason, len(indexes), tuple(index + 1 for index in indexes), text)
