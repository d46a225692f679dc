"""Data as a textbook prints them, as two lists or as points, turned into a table's text."""

import re

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.inline import split_values

_POINT = re.compile(r"\(([^(),;]+)[,;]([^(),;]+)\)")
# Any name, and then values with no word among them.
_LIST = re.compile(r"(?:([^\W\d][^=:<]*)(?:[=:]|<-)\s*)?(c?[\W\deE]+)")
_FEWEST_VALUES = 3


def as_table(text: str) -> str | None:
    """Columns with tabs between them, if the text is `x: 1, 2, 3` and the like, or `(1, 2)`s."""
    if (points := _POINT.findall(text)) and not re.search(r"\w", _POINT.sub("", text)):
        return "\n".join(map("\t".join, points))
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    lists = [found for found in map(_LIST.fullmatch, lines[:2]) if found and _is_long(found[2])]
    if not len(lines) == len(lists) == 2:
        return None
    x, y = (
        [(found[1] or usual).strip(), *split_values(found[2])]
        for found, usual in zip(lists, "xy", strict=True)
    )
    if min(len(x), len(y)) <= _FEWEST_VALUES:
        return None
    if len(x) != len(y):
        raise InputError(
            f"{x[0]} has {len(x) - 1} values and {y[0]} has {len(y) - 1}. Give each point both."
        )
    return "\n".join(map("\t".join, zip(x, y, strict=True)))


def _is_long(values: str) -> bool:
    """Whether it is more than one number, such as 1,000, could be."""
    return len(re.split(r"[,;\s]+", values)) >= _FEWEST_VALUES
