"""A few letters that tell one exercise's numbers from another's.

They are printed on papers that are marked later, so no release may work them out differently.
"""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from math import gcd

from lsq_exact.exact.rounding import JSON_DIGITS, significant
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.summary import Summary

LENGTH = 6
# No vowels to spell a word, and no digits for a spreadsheet to take for a number.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


def fingerprint_of(sources: Iterable[Dataset | Summary]) -> str:
    """The fingerprint of some data, whatever their names and however their numbers were typed."""
    distinct = sorted({";".join(_numbers(source)) for source in sources})
    digest = sha256("\n".join(distinct).encode()).digest()
    return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:LENGTH])


def _numbers(source: Dataset | Summary) -> Iterator[str]:
    if isinstance(source, Summary):
        for name, value in sorted(source.statistics.items()):
            yield f"{name}={significant(value, JSON_DIGITS):e}"
        return
    for column in (*source.xs, source.y):
        common = gcd(column.denominator, *column.numerators)
        yield ",".join(f"{whole // common:x}" for whole in (*column.numerators, column.denominator))
