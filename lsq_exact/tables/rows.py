"""A user's file as text, or as tables of text."""

import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.table import Table, tidied

MAX_FILE_BYTES = 200_000_000

_UNICODE = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
# What spreadsheets and editors save in. A few letters cannot tell these from the rarer ones.
_CODE_PAGES = "cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 gb18030 big5 cp932 cp949".split()
_NUMBERS = re.compile(rb'[\s\d.,;"][-\x01-\x20\d.,;"]{3,}')
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_text(path: Path, encoding: str | None = None, code_page: str | None = None) -> str:
    """The text of a file, or of "-": in `encoding`, or in `code_page` unless it is Unicode."""
    return tidied(_decoded(_read_bytes(path), name_of(path), encoding, code_page))


def read_tables(
    path: Path, sheet: str | None, encoding: str | None = None, markless: bool = False
) -> Iterator[Table]:
    """The one table of a text file, or a workbook's sheets. The content decides, not the name."""
    from lsq_exact.tables.delimited import text_table

    data, name = _read_bytes(path), name_of(path)
    if data.startswith(_WORKBOOK_SIGNATURES):
        from lsq_exact.tables.workbook import sheet_tables

        return sheet_tables(data, name, sheet, markless)
    if sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out --sheet.")
    return iter([text_table(_decoded(data, name, encoding))])


def name_of(path: Path) -> str:
    """What to call a file in a message."""
    return "Standard input" if str(path) == "-" else str(path)


def _read_bytes(path: Path) -> bytes:
    if str(path) == "-" and sys.stdin is None:
        raise InputError("Standard input is closed. Pipe the data in, or give a file's name.")
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            if len(data := file.read(MAX_FILE_BYTES + 1)) <= MAX_FILE_BYTES:
                return data
        fault = f"is larger than {MAX_FILE_BYTES // 10**6} MB. Keep only what you need of it."
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. Check its name and its folder.") from None
    except OSError as error:
        fault = f"cannot be read: {error.strerror}. Give a file that you can open."
    raise InputError(f"{name_of(path)} {fault}")


def _decoded(data: bytes, name: str, encoding: str | None, code_page: str | None = None) -> str:
    from chardet import detect

    data = data.rstrip(b"\x1a")  # DOS ended a file so.
    pages = [code_page] if code_page else _CODE_PAGES
    among = partial(detect, include_encodings=[*_UNICODE, *pages], no_match_encoding=pages[0])
    try:
        if found := encoding or among(_words(data), max_bytes=MAX_FILE_BYTES)["encoding"]:
            return data.decode(found)
    except (LookupError, ValueError):
        remedy = "Give the --encoding that it was saved in, such as utf-8, cp1252 or gbk."
        raise InputError(f"{name} cannot be read as {encoding or pages[0]!r}. {remedy}") from None
    raise InputError(f"{name} is not a text file. Save it as plain text, or as .csv or .xlsx.")


def _words(data: bytes) -> bytes:
    """The file without its numbers, which would drown its few letters."""
    # A lone £ or ° is no evidence of any language, so a little English stands in for them.
    return _NUMBERS.sub(b"  ", data).replace(b"  ", b" the table of data  ", 1)
