"""Which columns the user means."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import quoted

_INDEX_NAMES = ("", "unnamed: 0", "rownames", "row.names", "...1")
_UNIT = re.compile(r"(?<=.)[(\[（].*[)\]）]$|\s*/\s*\S+$")


def columns_named(wanted: str, names: Sequence[str]) -> list[int]:
    """The columns with this name, by the strictest comparison that finds any."""
    exact, caseless, loose = _keys(wanted)
    keys = [(*_keys(name), _keys(_UNIT.sub("", name))[-1]) for name in names]
    targets = enumerate([exact, caseless, loose, loose])
    found = ([c for c, key in enumerate(keys) if "" != key[i] == target] for i, target in targets)
    return next(filter(None, found), [])


def _keys(name: str) -> tuple[str, str, str]:
    """The last is the same for "Solar.R" and "solar r", and for "año" and "ano"."""
    exact = " ".join(normalize("NFD", name).split()).strip("'\",;")
    return exact, exact.casefold(), re.sub(r"[\s._#\u0300-\u036f]", "", exact.casefold())


def choose_columns(
    names: Sequence[str], numeric: Sequence[int], x: Sequence[str], y: str | None
) -> list[int]:
    """The x columns, then the y column. What the user left out is filled in if it is plain."""
    xs, ys = [one_named(wanted, names) for wanted in x], [] if y is None else [one_named(y, names)]
    xs = xs or [column for column in columns_named("x", names) if column not in ys]
    ys = ys or [column for column in columns_named("y", names) if column not in xs]
    index = [0] * (any(names[1:]) and names[0].casefold() in _INDEX_NAMES)
    # The first of just two columns may be dates or groups.
    usable = [0, 1] if len(names) == 2 and 1 in numeric else numeric
    spare = [column for column in usable if column not in xs + ys + index]
    if ys[1:] or (xs[1:] and not x) or not ((xs and ys) or len(spare) == (not xs) + (not ys)):
        lack = "Two columns of numbers are needed, and fewer were found. " * (len(numeric) < 2)
        choices = _listed(names, range(len(names)) if lack else numeric)
        raise InputError(
            f"{lack}Choose the columns with --x and --y, by name or number: {choices}."
        )
    if ys and ys[0] in xs:
        raise InputError(f"--x and --y are the same column, {_listed(names, ys)}. Choose two.")
    return (xs or spare[:1]) + (ys or spare[-1:])


def one_named(wanted: str, names: Sequence[str], noun: str = "column") -> int:
    """The index of the column, or the sheet, that has this name or number."""
    columns = range(len(names))
    found = columns_named(wanted, names) or [c for c in columns if str(c + 1) == wanted.strip()]
    if len(found) == 1:
        return found[0]
    if found:
        fault = f"More than one {noun} is called {quoted(wanted)}. Give its number instead"
    else:
        fault = f"There is no {noun} {quoted(wanted)}. Give one of these, by name or number"
    hint = " If those are garbled, give the file's --encoding." * (not "".join(names).isascii())
    raise InputError(f"{fault}: {_listed(names, found or columns)}.{hint * (noun == 'column')}")


def _listed(names: Sequence[str], columns: Sequence[int]) -> str:
    shown = [f"{c + 1} {quoted(names[c]) if names[c] else '(no name)'}" for c in columns]
    return ", ".join(shown[:30]) + f" and {len(shown) - 30} more" * (len(shown) > 30)
