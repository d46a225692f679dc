"""Data as a textbook prints them, as two lists or as points, turned into a table's text."""

import re

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.inline import split_values

_POINT = re.compile(r"\(([^(),;]+)[,;]([^(),;]+)\)")
# Any name, and then values with no word among them.
_LIST = re.compile(r"(?:([^\W\d][^=:<]*)(?:[=:]|<-)\s*)?(c?[\W\deE]+)")
_LONGEST = 20_000


def as_table(text: str) -> str | None:
    """Columns with tabs between them, if the text is `x: 1, 2, 3` and the like, or `(1, 2)`s."""
    if len(text) > _LONGEST:
        return None
    if (points := _POINT.findall(text)) and not re.search(r"\w", _POINT.sub("", text)):
        return "\n".join(map("\t".join, points))
    lines = [_LIST.fullmatch(line.strip()) for line in text.splitlines() if line.strip()]
    lists = [m for m in lines if m and len(re.split(r"[,;\s]+", m[2])) > 2]
    if not len(lines) == len(lists) == 2:
        return None
    x, y = ([(m[1] or "xy"[i]).strip(), *split_values(m[2])] for i, m in enumerate(lists))
    if min(len(x), len(y)) > 3 and len(x) != len(y):
        counts = f"{x[0]} has {len(x) - 1} values and {y[0]} has {len(y) - 1}"
        raise InputError(f"{counts}. Give each point both.")
    return "\n".join(map("\t".join, zip(x, y, strict=True))) if len(x) == len(y) > 3 else None
