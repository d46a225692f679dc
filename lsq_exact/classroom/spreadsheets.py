"""Tables of text that pass through a spreadsheet, in both directions."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path
from zipfile import is_zipfile

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.numerals import read_numeral
from lsq_exact.render.characters import printable
from lsq_exact.tables.rows import name_of, read_tables, read_text
from lsq_exact.tables.table import Row, is_blank

_MOST_ROWS_ABOVE_HEADER = 30
# A spreadsheet would run these as formulas, or make dates of them. A negative number is safe.
_NOT_LEFT_ALONE = re.compile(r"'*(?:\s*(?!-[\d.]+$)[-=+@＝＋－＠]|[\t\r]|\d+[-/]\d+$)")


@dataclass(frozen=True)
class Line:
    """A row and its place in the file. `fault` says why its cells cannot be trusted, if so."""

    place: str
    cells: Row
    fault: str = ""


@dataclass(frozen=True)
class TextTable:
    """A header, and the rows under it, each as wide as the header."""

    header: Row
    lines: list[Line]


def read_table(
    path: Path, is_header: Callable[[Row], bool], name: str = "", code_page: str | None = None
) -> TextTable | None:
    """The table under the first row that passes for its header, if any does."""
    for lines in _candidates(path, name or name_of(path), code_page):
        for line in islice(lines, _MOST_ROWS_ABOVE_HEADER):
            if is_header(header := _tidied(line.cells)):
                body = (each for each in lines if each.fault or not is_blank(each.cells))
                return TextTable(header, [_fitted(each, header) for each in body])
    return None


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """The rows as CSV. An apostrophe keeps a cell as text, and `read_table` takes it off again."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(str(cell)) for cell in row] for row in rows)
    return out.getvalue()


def csv_file(rows: Iterable[Sequence[object]]) -> bytes:
    """The rows as a file for Excel, which needs a byte order mark to read beyond ASCII."""
    text = csv_text(rows)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def points_text(points: int | Decimal | None) -> str:
    """Points as a cell shows them. None is an empty cell."""
    return "" if points is None else f"{Decimal(points).normalize():f}"


def number_in(cell: str) -> Decimal | None:
    """The unsigned number that a cell holds, if that is all it holds."""
    try:
        return read_numeral(cell)
    except UnreadableError:
        return None


def _candidates(path: Path, name: str, code_page: str | None) -> Iterator[Iterator[Line]]:
    """Answers are full of commas and semicolons, so only the header can tell the separator."""
    if path.suffix.lower() in (".xlsx", ".xls") or (path.is_file() and is_zipfile(path)):
        for table in read_tables(path, None):
            rows = table.split(table.records)
            yield (Line(f"{name}, row {i}", row) for i, row in enumerate(rows, 1))
    else:
        text = io.StringIO(read_text(path, code_page=code_page)).readlines()
        yield from (_records(text, separator, name) for separator in "\t;,|")


def _records(text: list[str], separator: str, name: str) -> Iterator[Line]:
    """A stray quotation mark spoils its own line, and does not swallow those after it."""
    start = number = 0
    while start < len(text):
        number += 1
        rest = map(text.__getitem__, range(start, len(text)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield Line(f"{name}, row {number}", next(reader))
            start += reader.line_num
        except csv.Error:
            fault = "a quotation mark is not closed properly, or a cell is far too long"
            yield Line(f"{name}, row {number}", text[start].split(separator), fault)
            start += 1


def _fitted(line: Line, header: Row) -> Line:
    cells, fault = _tidied(line.cells), line.fault
    if not fault and any(cells[len(header) :]):
        fault = "it has more cells than the header, so an answer may need quotation marks"
    return Line(line.place, (cells + [""] * len(header))[: len(header)], fault)


def _tidied(cells: Row) -> Row:
    return [_unguarded(cell).strip() for cell in cells]


def _guarded(cell: str) -> str:
    if not cell.isprintable():
        cell = "\n".join(map(printable, cell.split("\n")))
    return f"'{cell}" if _NOT_LEFT_ALONE.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_LEFT_ALONE.match(cell) else cell
