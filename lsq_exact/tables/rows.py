"""A user's file as text, or as a stream of rows of text."""

import sys
from collections.abc import Iterator
from pathlib import Path

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.delimited import text_table
from lsq_exact.tables.table import Table

MAX_FILE_BYTES = 200_000_000

# What spreadsheets and editors save in. A few letters cannot tell these from the rarer ones.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1250 cp1251 cp1253
    cp1254 cp1255 cp1256 gb18030 big5 cp932 cp949""".split()
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text of a file, or of standard input for "-", with its lines ending in "\\n"."""
    return _decoded(_read_bytes(path), name_of(path), encoding)


def read_tables(
    path: Path, sheet: str | None, encoding: str | None = None, markless: bool = False
) -> Iterator[Table]:
    """The one table of a text file, or a workbook's sheets. The content decides, not the name."""
    data, name = _read_bytes(path), name_of(path)
    if data.startswith(_WORKBOOK_SIGNATURES):
        from lsq_exact.tables.workbook import sheet_tables

        return sheet_tables(data, name, sheet, markless)
    if sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out --sheet.")
    text = _decoded(data, name, encoding)
    del data  # A large file need not be held three times over.
    return iter([text_table(text)])


def tidied(text: str) -> str:
    """Text with "\\n" ending its lines, and with no byte-order mark or padding."""
    text = text.lstrip("\ufeff").replace("\0", "").removesuffix("\x1a")
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def name_of(path: Path) -> str:
    """What to call a file in a message."""
    return "Standard input" if str(path) == "-" else str(path)


def _read_bytes(path: Path) -> bytes:
    name = name_of(path)
    if str(path) == "-" and sys.stdin is None:
        raise InputError("Standard input is closed. Pipe the data in, or give a file's name.")
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"There is no file {name}. Check its name and its folder.") from None
    except OSError as error:
        cause = "it is a folder" if isinstance(error, IsADirectoryError) else error.strerror
        raise InputError(
            f"{name} cannot be read: {cause}. Give a file that you can open."
        ) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{name} is larger than {MAX_FILE_BYTES // 10**6} MB. "
            "Keep only the rows and columns that you need."
        )
    return data


def _decoded(data: bytes, name: str, encoding: str | None) -> str:
    data = data.rstrip(b"\x1a")  # DOS ended a file so.
    if not (encoding := encoding or _encoding_of(data)):
        raise InputError(f"{name} is not a text file. Save it as plain text, or as .csv or .xlsx.")
    try:
        return tidied(data.decode(encoding))
    except (LookupError, ValueError):
        raise InputError(
            f"{name} cannot be read as {encoding!r}. Give the --encoding that it was saved in, "
            "such as utf-8, cp1252 or gbk."
        ) from None


def _encoding_of(data: bytes) -> str | None:
    from chardet import detect

    return detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)["encoding"]
