"""Chance that a seed repeats on any machine."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar

Item = TypeVar("Item")
_BITS = 53


class Dice:
    """Built on `random()` alone, the one stream that Python promises never to change."""

    def __init__(self, seed: int) -> None:
        # As text, since an integer seed loses its sign.
        self._random = Random(str(seed)).random

    def between(self, low: int, high: int) -> int:
        """A whole number, with both ends included."""
        return low + (int(self._random() * 2**_BITS) * (high - low + 1) >> _BITS)

    def percent(self, low: int, high: int) -> Fraction:
        """So many hundredths."""
        return Fraction(self.between(low, high), 100)

    def pick(self, items: Sequence[Item]) -> Item:
        """One of the items."""
        return items[self.between(0, len(items) - 1)]
