"""Small pieces of the sentences that describe a fit."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from lsq_exact.exact.rounding import brief


def listed(words: Iterable[str], most: int | None = None) -> str:
    """a, b and c; or, past `most`, a, b and 7 more."""
    items = list(words)
    if most is not None and len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1:,} more"]
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def rows_named(rows: Sequence[int]) -> str:
    return f"row{'s' if rows[1:] else ''} {listed(map(str, rows), most=6)}"


def percent(share: Fraction) -> str:
    """Never 100% for a share that only rounds to it."""
    text = brief(100 * share, 3)
    return "over 99.9%" if text == "100" and share < 1 else f"{text}%"
