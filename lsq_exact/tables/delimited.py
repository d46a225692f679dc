"""Text as a table: finding the separator and splitting the lines."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import is_number
from lsq_exact.tables.table import SAMPLE_ROWS, SPACES, Lines, Row, Table, is_blank, spread, tidied
from lsq_exact.tables.written_lists import as_table

Dialect = tuple[str, Callable[[Iterable[str]], Iterator[Row]]]

MAX_LINE_CHARACTERS = 1_000_000

_DECLARED = re.compile(r'"?sep=([\t -~])"?[,;\t]*(?=\n)', re.I)
_OPEN_QUOTE = re.compile(r'(?m)^[^"\n]*"[^"\n]*(?:"[^"\n]*"[^"\n]*)*$')
_WORD = re.compile(r""""([^"]*)"(?!\S)|'([^']*)'(?!\S)|(\S+)""")
# What a wrong separator leaves in a cell: the right one, beside a quote or between numbers.
_DEBRIS = re.compile(r'[,;\t]"(?!$)|\t-?\d|^[-+\d.,]+[\s|][-+\d.,\s|]*$|\d[,;]$')


def text_table(text: str) -> Table:
    """The rows of a text, split in whichever way makes the most regular table."""
    text = as_table(text := tidied(text)) or text
    # A spreadsheet may save a million empty rows.
    end = text.find("\n", len(text.rstrip(",;\t \n")))
    start = declared.end() if (declared := _DECLARED.match(text)) else 0
    lines = Lines(text[start : end + 1] if end >= 0 else text[start:] + "\n")
    if max(map(len, sample := lines[0:SAMPLE_ROWS])) > MAX_LINE_CHARACTERS:
        remedy = "Put each observation on a line of its own."
        raise InputError(f"A line has over {MAX_LINE_CHARACTERS:,} characters. {remedy}")
    separator, split = _delimited(declared[1]) if declared else _best_dialect(sample)
    runs_over = separator not in " |" and '"' in text and _OPEN_QUOTE.search(text)
    records = [*_records(lines[0 : len(lines)], separator)] if runs_over else lines

    def place(index: int) -> str:
        return f"line {index + 1 + sum(record.count(chr(10)) for record in records[0:index])}"

    return Table(records, split, place, separator, not text.endswith("\n"))


def _records(lines: list[str], separator: str) -> Iterator[str]:
    """Lines joined where a cell runs over. A stray quote would swallow them, so it is an error."""
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 0
    with suppress(csv.Error):
        for _ in reader:
            yield "\n".join(lines[start : reader.line_num])
            start = reader.line_num
        return
    raise InputError(f"The row at line {start + 1} has a quotation mark left open. Close it.")


def _delimited(separator: str) -> Dialect:
    if separator in ' "':
        return SPACES, partial(map, _words)
    return separator, partial(_csv, separator)


def _csv(separator: str, lines: Iterable[str]) -> Iterator[Row]:
    try:
        yield from csv.reader(lines, delimiter=separator, skipinitialspace=True)
    except csv.Error:
        limit = csv.field_size_limit()
        raise InputError(f"A cell has over {limit:,} characters. Shorten it.") from None


def _words(line: str) -> Row:
    return list(map("".join, _WORD.findall(line))) if '"' in line or "'" in line else line.split()


def _aligned(line: str) -> Row:
    return [cell.strip('"') for cell in re.split(r"\s{2,}|\t", line.strip())]


def _piped(line: str) -> Row:
    return [cell.strip(' "') for cell in re.sub(r"^\|(.*)\|$", r"\1", line.strip()).split("|")]


def _unwrapped(lines: Iterable[str]) -> Iterator[Row]:
    """A spreadsheet that opened a CSV file as one column saves each whole line in quotes."""
    return (next(_csv(",", row)) if len(row) == 1 else row for row in _csv(",", lines))


def _best_dialect(sample: list[str]) -> Dialect:
    """The dialect that makes the most regular table. In a tie, the first of these wins."""
    dialects: list[Dialect] = [*map(_delimited, "\t;"), ("|", partial(map, _piped))]
    dialects += [*map(_delimited, ", "), (SPACES, partial(map, _aligned)), (",", _unwrapped)]
    lines = [line for line in sample if not line.startswith("# ")] or sample
    return max(dialects, key=lambda dialect: _regularity(dialect, lines))


def _regularity(dialect: Dialect, lines: list[str]) -> tuple[bool, int]:
    """Whether all the rows are alike, then how many are; rows with numbers count for more."""
    rows: list[Row] = []
    with suppress(InputError):
        rows.extend(row for row in dialect[1](lines) if not is_blank(row))
    sound = [row for row in spread(rows) if row[1:] and not any(map(_is_debris, row[:40]))]
    widths, numeric = Counter(map(len, sound)), Counter(map(len, filter(_is_data, sound)))
    scores = widths + numeric + numeric
    if dialect[0] == SPACES:  # Any prose splits at spaces, so only numbers make a table.
        return False, max((scores[width] for width in numeric), default=0)
    return list(widths.values()) == [len(spread(rows))], max(scores.values(), default=0)


def _is_data(row: Row) -> bool:
    """A cell "5;2" may be a list, but is more likely what commas leave of "1,5;2,5"."""
    return any(map(is_number, row[:40])) and not re.search(r";-?\d", " ".join(row))


def _is_debris(cell: str) -> bool:
    return len(cell) < 200 and bool(_DEBRIS.search(cell.strip())) and not is_number(cell)
