"""The sheets of an xlsx, xls or ods workbook as tables."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from io import BytesIO
from zipfile import BadZipFile, ZipFile

import python_calamine as calamine

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import quoted
from lsq_exact.tables.names import one_named
from lsq_exact.tables.table import Table

MAX_UNPACKED_BYTES = 500_000_000

_VISIBLE = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible


def sheet_tables(data: bytes, name: str, wanted: str | None, markless: bool) -> Iterator[Table]:
    """The sheet asked for, or else each visible sheet that holds anything.

    `markless` writes the number 1.25 as 125e-2, which means the same beside decimal commas.
    """
    remedy = "Copy the data to a new .xlsx or .csv file."
    split = partial(map, lambda row: [_text(cell, markless) for cell in row])
    try:
        parts = ZipFile(BytesIO(data)).infolist() if data.startswith(b"PK") else []
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(f"{name} unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. {remedy}")
        book = calamine.CalamineWorkbook.from_filelike(BytesIO(data))
        titles = [s.name for s in book.sheets_metadata if (s.typ, s.visible) == _VISIBLE]
        every = book.sheet_names
        for title in titles if wanted is None else [every[one_named(wanted, every, "sheet")]]:
            if (sheet := book.get_sheet_by_name(title, load_merged_cells=False)).start is not None:
                others = ", ".join(quoted(other) for other in titles if other != title)
                note = f"Read the sheet {quoted(title)}; --sheet picks another: {others}."
                notes = (note,) if others and not wanted else ()
                rows = list(sheet.iter_rows(preserve_errors=True))
                yield Table(rows, split, lambda index: f"sheet row {index + 1}", notes=notes)
    except (calamine.CalamineError, BadZipFile, NotImplementedError, UnicodeError, OSError):
        raise InputError(
            f"{name} is not a workbook that can be read: it may be half-written, locked with a "
            f"password, an archive or document, or have a stray cell far from the data. {remedy}"
        ) from None


def _text(cell: object, markless: bool) -> str:
    if not isinstance(cell, float):
        return cell.value if isinstance(cell, calamine.CellError) else str(cell)
    # A spreadsheet keeps 15 significant digits: any more are noise from binary arithmetic.
    if "." not in (shown := f"{cell:.15g}") or not markless:
        return shown
    return f"{shown.partition('e')[0].replace('.', '')}e{Decimal(shown).as_tuple().exponent}"
