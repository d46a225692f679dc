"""Which statistics of a column a cell equals, and how easily that could be luck."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import count
from math import gcd, isqrt

from lsq_exact.exact.column import Column

_SAMPLE = 1000


@dataclass(frozen=True)
class Series:
    """A column, and those of its rows that count for nothing: gaps and totals."""

    column: Column
    unused: set[int]
    _sums: dict[range, tuple[int, int, list[int]]] = field(default_factory=dict)

    def matches(self, index: int, rows: range) -> dict[str, Fraction]:
        """The statistics of some rows that another row's cell equals, each with its chance."""
        if rows not in self._sums:
            self._sums[rows] = self._summed(rows)
        size, total, ordered = self._sums[rows]
        if not ordered or index in self.unused:
            return {}
        value, one = self.column.numerators[index], self.column.denominator
        return dict(_matches(value, one, size, total, ordered))

    @cached_property
    def _total(self) -> int:
        return sum(self.column.numerators)

    def _summed(self, rows: range) -> tuple[int, int, list[int]]:
        """The count and total of some rows, and the last of them in order of size."""
        cells, unused = self.column.numerators, [row for row in self.unused if row in rows]
        if len(rows) > _SAMPLE:
            total = self._total - sum(cells[: rows.start]) - sum(cells[rows.stop :])
        else:
            total = sum(cells[rows.start : rows.stop])
        last = sorted(cells[row] for row in rows[-_SAMPLE:] if row not in self.unused)
        return len(rows) - len(unused), total - sum(cells[row] for row in unused), last


def _matches(
    value: int, one: int, size: int, total: int, ordered: list[int]
) -> Iterator[tuple[str, Fraction]]:
    """All are numerators over `one`. A chance is a tolerance over the room there was to miss."""
    digit = Fraction(one, next(10**p for p in count() if value * 10**p % one == 0))
    step, mean = gcd(value, *ordered), Fraction(total, size)
    room = max(abs(value - mean), Fraction(max(ordered[-1] - ordered[0], step, 1)))
    # Rounded figures need not add up exactly.
    if value and abs(value - total) <= min(step * isqrt(size), abs(total) // 1000):
        beyond = abs(value) - 2 * max(-ordered[0], ordered[-1])
        # Data that double, as 1, 2, 3, 6 or 1, 1, 2, 4 do, end in their sum. Few grow faster.
        yield "sum", step / room / (10 if beyond > 0 else 1) if beyond else Fraction(1, 4)
    if 2 * abs(value - mean) <= digit:
        yield "mean", min(digit / room, Fraction(1)) / (min(size, 5) if value == mean else 1)
    variances = [(sum(v * v for v in ordered) - total * mean) / n for n in (size - 1, size) if n]
    low, high = max(value - digit / 2, Fraction(0)), value + digit / 2
    if value > 0 and any(low**2 <= v <= high**2 or low <= v / one <= high for v in variances):
        yield "spread", min(4 * digit / value, Fraction(1))
    median = Fraction(ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2], 2)
    ranks = {"least": ordered[0], "median": median, "most": ordered[-1], "count": size * one}
    yield from ((name, Fraction(1, 2)) for name, rank in ranks.items() if value == rank)
