"""Text as a table: finding the separator and splitting the lines."""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import is_number
from lsq_exact.tables.table import SAMPLE_ROWS, SPACES, Row, Table, is_blank, spread

MAX_LINE_CHARACTERS = 1_000_000

_CELLS_JUDGED = 40
_DECLARED = re.compile(r'"?sep=([\t -~])"?[,;\t]*\n', re.I)
_WORD = re.compile(r""""([^"]*)"(?!\S)|'([^']*)'(?!\S)|(\S+)""")
_WIDE_GAP = re.compile(r"\s{2,}|\t")
# What a wrong separator leaves in a cell: the right one, beside a quote or between numbers.
_DEBRIS = re.compile(r'[,;\t]"(?!$)|\t-?\d|^[-+\d.,]+[\s|][-+\d.,\s|]*$|\d[,;]$')
_SEMICOLON_LIST = re.compile(r";-?\d")
_ALL_BYTES = bytes(range(256))
_BLOCK_BYTES = 65_536


@dataclass(frozen=True)
class _Dialect:
    separator: str
    split: Callable[[Iterable[str]], Iterator[Row]]
    is_csv: bool = False


def separator_of(text: str) -> str:
    """What stands between the cells of a table of text."""
    return text_table(text).separator


def text_table(text: str) -> Table:
    """The rows of a text, split in whichever way makes the most regular table."""
    declared = _DECLARED.match(text)
    data = text[declared.end() if declared else 0 :].encode(errors="replace")
    sample = list(islice(_lines(io.BytesIO(data)), SAMPLE_ROWS))
    if max(map(len, sample), default=0) > MAX_LINE_CHARACTERS:
        raise InputError(
            f"The file has a line of over {MAX_LINE_CHARACTERS:,} characters. "
            "Put each observation on a line of its own."
        )
    dialect = _delimited(declared[1]) if declared else _best_dialect(sample)
    if dialect.is_csv and _has_open_quote(data):
        # A stray quote would swallow the lines after it, so quoting must now be correct.
        dialect = _delimited(dialect.separator, strict=True)
    stream = io.BytesIO(data)
    place = partial(_place, data, dialect, 2 if declared else 1)
    plain_end = len(data.rstrip(b',;"\t \n')) - _BLOCK_BYTES if dialect.is_csv else 0
    return Table(
        rows=_rows(stream, dialect, place),
        place=place,
        separator=dialect.separator,
        take_plain_cells=partial(_take_plain_cells, stream, plain_end, dialect.separator),
        quotes_first_cell=any(line.startswith('"') for line in sample),
        ends_mid_line=not text.endswith("\n"),
    )


def _lines(stream: io.BytesIO) -> Iterator[str]:
    return map(bytes.decode, stream)


def _take_plain_cells(stream: io.BytesIO, end: int, separator: str, width: int) -> list[str]:
    """Where no quotes hide a separator, `str.split` is four times as fast as the csv module."""
    start = stream.tell()
    block = stream.read(_BLOCK_BYTES) + stream.readline()
    row = separator.encode() * (width - 1) + b"\n"
    if stream.tell() < end and _skeleton(block, row) == row * block.count(b"\n"):
        return block[:-1].decode().replace("\n", separator).split(separator)
    stream.seek(start)
    return []


def _skeleton(data: bytes, kept: bytes) -> bytes:
    """Only the bytes to be kept, and any quotes that have one of those between them."""
    return data.translate(None, _ALL_BYTES.translate(None, kept + b'"')).replace(b'""', b"")


def _has_open_quote(data: bytes) -> bool:
    return b'"' in data and b'"' in _skeleton(data, b"\n")


def _rows(stream: io.BytesIO, dialect: _Dialect, place: Callable[[int], str]) -> Iterator[Row]:
    try:
        yield from dialect.split(_lines(stream))
    except csv.Error:
        raise InputError(
            f"The row at {place(sys.maxsize)} has a quotation mark that is not closed properly, "
            f"or a cell of over {csv.field_size_limit():,} characters. Mend that row."
        ) from None


def _place(data: bytes, dialect: _Dialect, first_line: int, index: int) -> str:
    """Where a row starts, or the first unreadable one. Lines are counted only for a message."""
    used = 0

    def counted_lines() -> Iterator[str]:
        nonlocal used
        for line in _lines(io.BytesIO(data)):
            used += 1
            yield line

    before = 0
    with suppress(csv.Error):
        for _ in islice(dialect.split(counted_lines()), index):
            before = used
    return f"line {first_line + before}"


def _delimited(separator: str, strict: bool = False) -> _Dialect:
    if separator in ' "':
        return _Dialect(SPACES, partial(map, _words))
    split = partial(csv.reader, delimiter=separator, skipinitialspace=True, strict=strict)
    return _Dialect(separator, split, is_csv=True)


def _words(line: str) -> Row:
    if '"' in line or "'" in line:
        return ["".join(groups) for groups in _WORD.findall(line)]
    return line.split()


def _aligned_cells(line: str) -> Row:
    return [cell.strip('"') for cell in _WIDE_GAP.split(line.strip())]


def _piped_cells(line: str) -> Row:
    text = line.strip()
    inner = text[1:].removesuffix("|") if text.startswith("|") and text.endswith("|") else text
    return [cell.strip().strip('"') for cell in inner.split("|")]


def _unwrapped_rows(lines: Iterable[str]) -> Iterator[Row]:
    """A spreadsheet that opened a CSV file as one column saves each whole line in quotes."""
    return (next(csv.reader(row)) if len(row) == 1 else row for row in csv.reader(lines))


def _best_dialect(sample: list[str]) -> _Dialect:
    """The dialect that makes the most regular table. In a tie, the first of these wins."""
    dialects = [
        *map(_delimited, "\t;"),
        _Dialect("|", partial(map, _piped_cells)),
        *map(_delimited, ", "),
        _Dialect(SPACES, partial(map, _aligned_cells)),
        _Dialect(",", _unwrapped_rows),
    ]
    lines = [line for line in sample if not line.startswith("# ")] or sample
    return max(dialects, key=lambda dialect: _regularity(dialect, lines))


def _regularity(dialect: _Dialect, lines: list[str]) -> tuple[bool, int]:
    """Whether all the rows are alike, then how many are; rows with numbers count for more."""
    rows: list[Row] = []
    with suppress(csv.Error):
        rows.extend(row for row in dialect.split(lines) if not is_blank(row))
    rows = spread(rows)
    sound = [row for row in rows if len(row) > 1 and not _any_cell(_is_debris, row)]
    widths = Counter(map(len, sound))
    numeric = Counter(map(len, filter(_is_data, sound)))
    scores = widths + numeric + numeric
    if dialect.separator == SPACES:  # Any prose splits at spaces, so only numbers make a table.
        return False, max((scores[width] for width in numeric), default=0)
    return list(widths.values()) == [len(rows)], max(scores.values(), default=0)


def _is_data(row: Row) -> bool:
    """A cell "5;2" may be a list, but is more likely what commas leave of "1,5;2,5"."""
    return _any_cell(is_number, row) and not _any_cell(_SEMICOLON_LIST.search, row)


def _any_cell(test: Callable[[str], object], row: Row) -> bool:
    return any(map(test, row[:_CELLS_JUDGED]))


def _is_debris(cell: str) -> bool:
    return len(cell) < 200 and bool(_DEBRIS.search(cell.strip())) and not is_number(cell)
