"""Which columns the user means."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import quoted

_MAX_LISTED = 30
_INDEX_NAMES = ("", "unnamed: 0", "rownames", "row.names", "...1")


def _spaced(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split()).strip("'\"")


def _caseless(name: str) -> str:
    return _spaced(name).casefold()


def _loose(name: str) -> str:
    """The same for "Solar.R" and "solar r", and for "año" and "ano"."""
    return re.sub(r"[\s._#\u0300-\u036f]", "", unicodedata.normalize("NFD", _caseless(name)))


def _without_unit(name: str) -> str:
    return _loose(re.sub(r"(?<=.)[(\[（].*[)\]）]$|\s*/\s*\S+$", "", name))


def columns_named(wanted: str, names: Sequence[str]) -> list[int]:
    """The columns with this name, by the strictest comparison that finds any."""
    keys: list[tuple[Callable[[str], str], str]] = [
        (_spaced, _spaced(wanted)),
        (_caseless, _caseless(wanted)),
        (_loose, _loose(wanted)),
        (_without_unit, _loose(wanted)),
    ]
    for key, target in keys:
        if target and (found := [i for i, name in enumerate(names) if key(name) == target]):
            return found
    return []


def choose_columns(
    names: Sequence[str], numeric: Sequence[int], x: Sequence[str], y: str | None
) -> list[int]:
    """The x columns, then the y column. What the user left out is filled in if it is plain."""
    xs = [_column(wanted, names) for wanted in x]
    ys = [] if y is None else [_column(y, names)]
    if not (xs and ys):
        xs = xs or [column for column in columns_named("x", names) if column not in ys]
        ys = ys or [column for column in columns_named("y", names) if column not in xs]
    spare = [column for column in _without_index(names, numeric) if column not in xs + ys]
    if len(names) == 2 and 1 in numeric and 0 not in (*numeric, *xs, *ys):
        spare = [0, *spare]  # Dates or groups.
    if len(ys) > 1 or (len(xs) > 1 and not x) or not _fills(spare, xs, ys):
        raise InputError(_ask_for_columns(names, numeric))
    if ys and ys[0] in xs:
        raise InputError(
            f"--x and --y are the same column, {_listed(names, ys)}. Choose two different ones."
        )
    return (xs or spare[:1]) + (ys or spare[-1:])


def _fills(spare: list[int], xs: list[int], ys: list[int]) -> bool:
    return bool(xs and ys) or len(spare) == (not xs) + (not ys)


def _without_index(names: Sequence[str], numeric: Sequence[int]) -> Sequence[int]:
    has_index = any(names[1:]) and names[0].casefold() in _INDEX_NAMES
    return [column for column in numeric if column or not has_index]


def _column(wanted: str, names: Sequence[str]) -> int:
    found = columns_named(wanted, names)
    numbers = [str(column + 1) for column in range(len(names))]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(
            f"More than one column is called {quoted(wanted)}. "
            f"Give its number instead: {_listed(names, found)}."
        )
    if wanted.strip() in numbers:
        return numbers.index(wanted.strip())
    raise InputError(
        f"There is no column {quoted(wanted)}. "
        f"Give one of these, by name or number: {_listed(names, range(len(names)))}."
    )


def _ask_for_columns(names: Sequence[str], numeric: Sequence[int]) -> str:
    if len(numeric) < 2:
        return (
            "Two columns of numbers are needed, and fewer were found. Check the file, or choose "
            f"with --x and --y from: {_listed(names, range(len(names)))}."
        )
    return f"Choose the columns with --x and --y, by name or number: {_listed(names, numeric)}."


def _listed(names: Sequence[str], columns: Sequence[int]) -> str:
    shown = [f"{c + 1} {quoted(names[c]) if names[c] else '(no name)'}" for c in columns]
    more = f" and {len(shown) - _MAX_LISTED} more" if len(shown) > _MAX_LISTED else ""
    return ", ".join(shown[:_MAX_LISTED]) + more
