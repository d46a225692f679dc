"""Small pieces of the sentences that describe a fit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from lsq_exact.exact.rounding import brief, terminating
from lsq_exact.exact.values import Real
from lsq_exact.regression.model import Term
from lsq_exact.regression.variable import Variable

# Data are shown as they were given, up to a few more digits than a float prints.
DATA_DIGITS = 20
# How each alternative sets the true value against the null.
CLAIMS = {"two-sided": "differs from", "less": "is less than", "greater": "is greater than"}


def listed(words: Iterable[str], most: int | None = None, joined_by: str = "and") -> str:
    """a, b and c; or, past `most`, a, b and 7 more."""
    items = list(words)
    if most is not None and len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1:,} more"]
    *first, last = items
    return f"{', '.join(first)} {joined_by} {last}" if first else last


def rows_named(rows: Sequence[int]) -> str:
    """Rows by their numbers: row 3, or rows 3 and 7."""
    return f"row{'s' if rows[1:] else ''} {listed(map(str, rows), most=6)}"


def term_name(predictors: Sequence[Variable], term: Term) -> str:
    """What a table calls a term: intercept, speed or speed^2."""
    powers = Counter(predictors[index].name for index in term).items()
    return "·".join(name + f"^{power}" * (power > 1) for name, power in powers) or "intercept"


def as_given(value: Real) -> str:
    """A datum with all its digits, which may be all that tells it from its neighbours."""
    return brief(value) if terminating(value, DATA_DIGITS) is None else brief(value, DATA_DIGITS)


def percent(share: Fraction) -> str:
    """A share as a percentage."""
    return f"{brief(100 * share)}%"
