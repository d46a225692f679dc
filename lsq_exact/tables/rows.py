"""A user's file as text, or as a stream of rows of text."""

import sys
from collections.abc import Iterator
from math import inf
from pathlib import Path

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.delimited import text_table
from lsq_exact.tables.table import Table

MAX_FILE_BYTES = 200_000_000

# In order of preference. Digits say nothing of an encoding, so left to choose among all code
# pages the library takes a short file's "año" for Chinese. Its ranking rests on the same few
# letters, so this order decides between the readings that it finds.
_ENCODINGS = ["ascii", "utf_8", "utf_32", "utf_16", "cp1252", "latin_1"]
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CONTROL_CODES = [*range(1, 8), *range(14, 26)]


def read_text(path: Path) -> str:
    """The text of a file, or of standard input for "-", with its lines ending in "\\n"."""
    return _decoded(_read_bytes(path), name_of(path))


def read_tables(path: Path, sheet: str | None, markless: bool = False) -> Iterator[Table]:
    """The one table of a text file, or a workbook's sheets. The content decides, not the name."""
    data, name = _read_bytes(path), name_of(path)
    if data.startswith(_WORKBOOK_SIGNATURES):
        from lsq_exact.tables.workbook import sheet_tables

        return sheet_tables(data, name, sheet, markless)
    if sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out --sheet.")
    text = _decoded(data, name)
    del data  # A large file need not be held three times over.
    return iter([text_table(text)])


def name_of(path: Path) -> str:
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


def _decoded(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    text = str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)))
    if _is_binary(text):
        raise InputError(f"{name} is not a text file. Save it as plain text, or as .csv or .xlsx.")
    text = text.lstrip("\ufeff").replace("\0", "").removesuffix("\x1a")
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _is_binary(text: str) -> bool:
    start = text[:4096]
    controls = sum(start.count(chr(code)) for code in _CONTROL_CODES)
    return start.startswith("%PDF") or controls * 100 > len(start)
