"""The sheets of an xlsx, xls or ods workbook as tables."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from math import isfinite

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import quoted
from lsq_exact.tables.table import Row, Table

MAX_UNPACKED_BYTES = 500_000_000


def sheet_tables(data: bytes, name: str, wanted: str | None, markless: bool) -> Iterator[Table]:
    """The sheet asked for, or else each visible sheet that holds anything.

    `markless` writes the number 1.25 as 125e-2, so that it cannot be taken for thousands when
    the text cells beside it have decimal commas.
    """
    with _reading(name):
        _check_unpacked_size(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    titles = _visible_sheets(book) if wanted is None else [_named_sheet(book.sheet_names, wanted)]
    for title in titles:
        with _reading(name):
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        if sheet.start is not None:
            yield Table(
                rows=_rows(sheet, _markless if markless else _as_shown),
                place=lambda index: f"sheet row {index + 1}",
                notes=_which_sheet(title, titles),
            )


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError, OSError):
        raise InputError(
            f"{name} is not a workbook that can be read: it may be half-written, locked with a "
            "password, an archive or document, or have a stray cell very far from the data. "
            "Copy the data to a new .xlsx or .csv file."
        ) from None


def _check_unpacked_size(data: bytes, name: str) -> None:
    if not data.startswith(b"PK"):
        return
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{name} unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. "
            "Save the columns that you need as a .csv file."
        )


def _visible_sheets(book: CalamineWorkbook) -> list[str]:
    return [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


def _named_sheet(titles: list[str], wanted: str) -> str:
    by_key = {str(number): title for number, title in enumerate(titles, 1)}
    by_key |= {title.strip().casefold(): title for title in titles}
    if title := by_key.get(wanted.strip().casefold()):
        return title
    choices = ", ".join(map(quoted, titles))
    raise InputError(f"There is no sheet {quoted(wanted)}. Give --sheet one of: {choices}.")


def _which_sheet(title: str, titles: list[str]) -> tuple[str, ...]:
    others = ", ".join(quoted(other) for other in titles if other != title)
    return (f"Read the sheet {quoted(title)}; --sheet picks another: {others}.",) if others else ()


def _rows(sheet: CalamineSheet, spell: Callable[[float], str]) -> Iterator[Row]:
    for row in sheet.iter_rows(preserve_errors=True):
        yield [spell(cell) if isinstance(cell, float) else _text(cell) for cell in row]


def _text(cell: object) -> str:
    return cell.value if isinstance(cell, CellError) else str(cell)


def _as_shown(number: float) -> str:
    """A spreadsheet keeps 15 significant digits: any more are noise from binary arithmetic."""
    return f"{number:.15g}"


def _markless(number: float) -> str:
    shown = _as_shown(number)
    if not isfinite(number) or "." not in shown:
        return shown
    digits = shown.partition("e")[0].replace(".", "")
    return f"{digits}e{Decimal(shown).as_tuple().exponent}"
