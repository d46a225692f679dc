"""Values given directly: typed on the command line, or passed from Python."""

import re
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cell_numbers import Numbers
from lsq_exact.tables.cells import CELL_DIGITS, quoted

_CHUNK = 5000
_WRAPPED = re.compile(r"(?:c|(?:np\.)?array)?\(([^()]*)\)|\[(.*)\]|\{(.*)\}", re.S)
_REMEDY = "Put semicolons between the values and no separator in thousands, as in 1.5; 2; 1200."


def read_values(text: str) -> Column:
    """A typed list, such as "1,2,3", "1 2 3", "1,5; 2,5", "[1, 2]" or "c(1/2, 3/4)"."""
    text = text.strip()
    while wrapped := _WRAPPED.fullmatch(text):
        text = "".join(wrapped.groups("")).strip()
    if not text:
        raise InputError("The list has no values. Type them as in 1,2,3.")
    return _column(_split(text.rstrip(",;")), quoted(text))


def _split(text: str) -> list[str]:
    if ";" in text:
        return text.split(";")
    words = text.split()
    if len(words) > 1 and not re.search(r",\s|\s,", text):
        # Spaces part the values, so commas are decimal. A single one may be a slip: "1,2 3".
        items, is_clear = words, text.count(",") != 1
    else:
        items = [item.strip() for item in text.split(",")]
        is_clear = not re.search(r"\d\s+\d", ",".join(items)) and not _has_two_commas(text)
    # No value is typed as 000 or 050: it is the end of 1,000 or 2 050.
    if not is_clear or any(re.fullmatch(r"0\d\d(?:\.\d*)?", item) for item in items[1:]):
        raise InputError(f"The list {quoted(text)} can be read in more than one way. {_REMEDY}")
    return items


def _has_two_commas(text: str) -> bool:
    """In "1,5, 2,5" the commas without a space may be decimal."""
    return bool(re.search(r"\d,\d", text) and re.search(r",\s", text))


def column_of(values: Iterable[object], name: str) -> Column:
    """Numbers from Python, each read as it prints: the float 0.1 is exactly 1/10."""
    items: Any = values.to_numpy() if hasattr(values, "to_numpy") else values
    is_flat = isinstance(items, Iterable) and getattr(items, "ndim", 1) == 1
    if not is_flat or isinstance(items, str | bytes | Mapping | Set):
        raise InputError(f"{name} must be a sequence of numbers, such as [1, 2, 3].")
    # tolist is quick, but would widen a float32 and turn a date into a count of nanoseconds.
    kind = getattr(getattr(items, "dtype", None), "char", "")
    if kind in ("l", "q", "d") and len(items) and not hasattr(items, "mask"):
        if column := Column(items.tolist()) if kind != "d" else _short_decimals(items):
            return column
        items = items.tolist()
    return _column((_printed(item, name) for item in items), name)


def _short_decimals(array: Any) -> Column | None:
    """No two decimals of 15 digits share a float, so one that gives it back is how it prints."""
    largest = abs(array).max()
    for scale in (10**places for places in range(10) if largest < 10 ** (15 - places)):
        if all(((part * scale).round() / scale == part).all() for part in (array[:100], array)):
            return Column((array * scale).round().astype("int64").tolist(), scale)
    return None


def _printed(value: object, name: str) -> str:
    try:
        return str(value)
    except ValueError:  # Python refuses to print a huge integer.
        raise InputError(f"{name} has a value of over {CELL_DIGITS} digits. Rescale it.") from None


def _column(texts: Iterable[str], name: str) -> Column:
    numbers = Numbers(name, lambda index: f"Value {index + 1} of {name}", fractions=True)
    stream = iter(texts)
    while chunk := list(islice(stream, _CHUNK)):
        numbers.extend(chunk)
    for index in numbers.gaps():
        raise InputError(
            f"Value {index + 1} of {name} is missing. Fill it in, or remove the whole observation."
        )
    mark = numbers.evident_mark()
    # With nothing to show otherwise 1.234 is a decimal, and it is never taken for thousands.
    if mark != "point" and (cell := numbers.doubtful_cell("point" if mark else "comma")):
        raise InputError(f"In {name}, {quoted(cell)} could be a decimal or thousands. {_REMEDY}")
    return numbers.column(mark or "point")
