"""Values given directly: typed on the command line, or passed from Python."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from lsq_exact.exact.column import Column
from lsq_exact.exact.dates import DateOrder
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.style import Style
from lsq_exact.tables.cell_numbers import Cells, Numbers
from lsq_exact.tables.cells import CELL_DIGITS, form_of, quoted
from lsq_exact.tables.selection import Groups, Selection, Values, coded_values, number_values

_WRAPPED = re.compile(r"(?:c|(?:np\.)?array)?\(([^()]*)\)|\[(.*)\]|\{(.*)\}", re.S)
_REMEDY = "Put semicolons between the values and no separator in thousands, as in 1.5; 2; 1200."


def select_values(
    xs: Sequence[Iterable[object]],
    y: Iterable[object],
    groups: Groups | None = None,
    dates: DateOrder | None = None,
    names: Sequence[str] = (),
) -> Selection:
    """Columns that are each a typed list or a Python sequence. An x may be dates or two groups."""
    names = names or [*(f"x{n}" if xs[1:] else "x" for n in range(1, len(xs) + 1)), "y"]
    columns = [_values(x, name, dates, groups) for x, name in zip(xs, names, strict=False)]
    return Selection(names, [*columns, _values(y, names[-1])], groups)


def column_of(values: Iterable[object], name: str) -> Column:
    """A typed list, or numbers from Python, each read as it prints: the float 0.1 is 1/10."""
    return _values(values, name).column


def split_values(text: str) -> list[str]:
    """The items of a typed list, such as "1,2,3", "1 2 3", "1,5; 2,5" or "c(1/2, 3/4)"."""
    while wrapped := _WRAPPED.fullmatch(text := text.strip()):
        text = "".join(wrapped.groups(""))
    if not text:
        raise InputError("The list has no values. Type them as in 1,2,3.")
    if ";" in (text := text.rstrip(",;")):
        return text.split(";")
    if len(items := text.split()) > 1 and not re.search(r",\s|\s,|[^\W\d],", text):
        # Spaces part the values, so commas are decimal. A single one may be a slip: "1,2 3".
        is_doubtful = text.count(",") == 1
    else:
        # In "1,5, 2,5" the commas without a space may be decimal.
        items = [*map(str.strip, text.split(","))]
        is_mixed = re.search(r"\d,\d", text) and re.search(r",\s", text)
        is_doubtful = bool(is_mixed or re.search(r"\d\s+\d", text))
    # No value is typed as 000 or 050: it is the end of 1,000 or 2 050.
    if is_doubtful or any(re.fullmatch(r"0\d\d(?:\.\d*)?", item) for item in items[1:]):
        raise InputError(f"The list {quoted(text)} can be read in more than one way. {_REMEDY}")
    return items


def _values(values: Any, name: str, *coding: Any) -> Values:
    if isinstance(values, str):
        values, name = split_values(values), quoted(values)
    items = values.to_numpy() if hasattr(values, "to_numpy") else values
    is_flat = isinstance(items, Iterable) and getattr(items, "ndim", 1) == 1
    if not is_flat or isinstance(items, bytes | Mapping | Set):
        raise InputError(f"{name} must be a sequence of numbers, such as [1, 2, 3].")
    # tolist is quick, but would widen a float32 and turn a date into a count of nanoseconds.
    kind = getattr(getattr(items, "dtype", None), "char", "")
    if kind in ("l", "q", "d") and len(items) and not hasattr(items, "mask"):
        if column := Column(items.tolist()) if kind != "d" else _short_decimals(items):
            return Values(column, Style.of(column))
        items = items.tolist()
    try:
        cells = Cells(name, lambda index: f"Value {index + 1} of {name}", list(map(str, items)))
    except ValueError:  # Python refuses to print a huge integer.
        raise InputError(f"{name} has a value of over {CELL_DIGITS} digits. Rescale it.") from None
    is_coded = coding and not form_of("".join(cells.texts[:1]), fractions=True).worth
    coded = is_coded and coded_values(cells, (), *coding)
    if (found := coded or _numbers(Numbers(cells, fractions=True))).gaps:
        where = cells.place(min(found.gaps))
        raise InputError(f"{where} is missing. Fill it in, or remove the whole observation.")
    return found


def _short_decimals(array: Any) -> Column | None:
    """No two decimals of 15 digits share a float, so one that gives it back is how it prints."""
    largest = abs(array).max()
    for scale in (10**places for places in range(10) if largest < 10 ** (15 - places)):
        if all(((part * scale).round() / scale == part).all() for part in (array[:100], array)):
            return Column((array * scale).round().astype("int64").tolist(), scale)
    return None


def _numbers(numbers: Numbers) -> Values:
    """With nothing to show otherwise 1.234 is a decimal, and it is never taken for thousands."""
    for form in numbers.kinds if numbers.proved != "point" else ():
        if form.doubtful == ("point" if numbers.proved else "comma"):
            complaint = f"could be a decimal or thousands. {_REMEDY}"
            raise numbers.cells.error(numbers.example(form), complaint)
    return number_values(numbers, numbers.proved)
