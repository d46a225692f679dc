"""Values given directly: typed on the command line, or passed from Python."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any

from lsq_exact.exact.column import Column
from lsq_exact.exact.dates import DateOrder
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cell_numbers import numbers_in
from lsq_exact.tables.cells import CELL_DIGITS, form_of, is_gap, quoted
from lsq_exact.tables.column_cells import Cells
from lsq_exact.tables.selection import (
    Groups,
    Selection,
    Values,
    date_values,
    group_values,
    number_values,
    selection_of,
    style_of,
)

_CHUNK = 5000
_WRAPPED = re.compile(r"(?:c|(?:np\.)?array)?\(([^()]*)\)|\[(.*)\]|\{(.*)\}", re.S)
_REMEDY = "Put semicolons between the values and no separator in thousands, as in 1.5; 2; 1200."


def select_values(
    xs: Sequence[Iterable[object]],
    y: Iterable[object],
    groups: Groups | None = None,
    dates: DateOrder | None = None,
) -> Selection:
    """Columns that are each a typed list or a Python sequence. An x may be dates or two groups."""
    titles = ["x"] if len(xs) == 1 else [f"x{n}" for n in range(1, len(xs) + 1)]
    columns = [_predictor(_gathered(x, t), groups, dates) for x, t in zip(xs, titles, strict=True)]
    return selection_of([*titles, "y"], [*columns, _numbers(_gathered(y, "y"))], groups)


def read_values(text: str) -> Column:
    """A typed list, such as "1,2,3", "1 2 3", "1,5; 2,5", "[1, 2]" or "c(1/2, 3/4)"."""
    return _numbers(_gathered(text, "")).column


def column_of(values: Iterable[object], name: str) -> Column:
    """Numbers from Python, each read as it prints: the float 0.1 is exactly 1/10."""
    return _numbers(_from_python(values, name)).column


def split_values(text: str) -> list[str]:
    """The items of a typed list, as they were typed."""
    text = text.strip()
    while wrapped := _WRAPPED.fullmatch(text):
        text = "".join(wrapped.groups("")).strip()
    if not text:
        raise InputError("The list has no values. Type them as in 1,2,3.")
    return _split(text.rstrip(",;"))


def _split(text: str) -> list[str]:
    if ";" in text:
        return text.split(";")
    words = text.split()
    if len(words) > 1 and not re.search(r",\s|\s,|[^\W\d],", text):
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


def _gathered(values: Iterable[object], name: str) -> Cells | Column:
    if isinstance(values, str):
        return _cells(split_values(values), quoted(values))
    return _from_python(values, name)


def _from_python(values: Iterable[object], name: str) -> Cells | Column:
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
    return _cells((_printed(item, name) for item in items), name)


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


def _cells(texts: Iterable[str], name: str) -> Cells:
    cells, stream = Cells(name, lambda index: f"Value {index + 1} of {name}"), iter(texts)
    while chunk := list(islice(stream, _CHUNK)):
        cells.extend(chunk)
    return cells


def _predictor(cells: Cells | Column, groups: Groups | None, dates: DateOrder | None) -> Values:
    if isinstance(cells, Cells):
        first = next((text for text in cells.texts() if not is_gap(text)), "")
        if form_of(first, fractions=True).fault and (
            coded := date_values(cells, (), dates) or group_values(cells, (), groups)
        ):
            return _complete(coded, cells)
    return _numbers(cells)


def _numbers(cells: Cells | Column) -> Values:
    if isinstance(cells, Column):
        return Values(cells, style_of(cells))
    numbers = numbers_in(cells, fractions=True)
    decimal = numbers.evident_separator()
    # With nothing to show otherwise 1.234 is a decimal, and it is never taken for thousands.
    doubtful = numbers.first_doubtful("point" if decimal else "comma")
    if decimal != "point" and doubtful is not None:
        raise cells.error(doubtful, f"could be a decimal or thousands. {_REMEDY}")
    return _complete(number_values(numbers, decimal), cells)


def _complete(values: Values, cells: Cells) -> Values:
    if values.gaps:
        where = cells.place(min(values.gaps))
        raise InputError(f"{where} is missing. Fill it in, or remove the whole observation.")
    return values
