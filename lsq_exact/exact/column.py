"""A column of numbers held as integers over one denominator.

A million values are summed about ten times as fast this way as they are one Fraction at a time.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from operator import add, mul, sub

from lsq_exact.exact.values import (
    CANCELLED_DIGITS,
    WORKING,
    Approximate,
    Real,
    Undefined,
    Value,
    to_decimal,
    to_fraction,
)

# The reciprocals of many values have a common denominator too long to work with.
_LONGEST_DENOMINATOR_BITS = 4000
_CANCELLED = 10**CANCELLED_DIGITS


@dataclass(frozen=True)
class Column:
    """An `approximate` column, such as one of logs, says so in all that is worked from it.

    Indexing and iterating give the rationals that are held, which serve to plot and to sort.
    `value`, `values` and `sum` give numbers that know whether they are exact.
    """

    numerators: Sequence[int]
    denominator: int = 1
    approximate: bool = False

    @staticmethod
    def of(values: Iterable[Real | int]) -> "Column":
        """The column of these values, which is approximate if any of them is irrational."""
        entries = list(values)
        rationals = [v if isinstance(v, Fraction | int) else to_fraction(v) for v in entries]
        common = lcm(*{value.denominator for value in rationals})
        numerators = [v.numerator * (common // v.denominator) for v in rationals]
        return Column(numerators, common, not all(isinstance(v, Fraction | int) for v in entries))

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, index: int) -> Fraction:
        return Fraction(self.numerators[index], self.denominator)

    def __iter__(self) -> Iterator[Fraction]:
        return (Fraction(numerator, self.denominator) for numerator in self.numerators)

    def __add__(self, other: "Column") -> "Column":
        return self._combined(add, other)

    def __sub__(self, other: "Column") -> "Column":
        return self._combined(sub, other)

    def __mul__(self, other: "Column") -> "Column":
        products = list(map(mul, self.numerators, other.numerators))
        either = self.approximate or other.approximate
        return Column(products, self.denominator * other.denominator, either)

    def value(self, index: int) -> Real:
        """The entry in one row."""
        return flagged(self[index], self.approximate)

    def values(self) -> Iterator[Real]:
        """The entries in order."""
        return map(self.value, range(len(self)))

    def sum(self) -> Real:
        """The sum of the entries."""
        summed = self.total()
        if self.approximate and abs(summed) * _CANCELLED * self.denominator < self._largest:
            summed = Fraction(0)
        return flagged(summed, self.approximate)

    def total(self) -> Fraction:
        """The sum of the rationals that are held."""
        return Fraction(sum(self.numerators), self.denominator)

    def dot(self, other: "Column") -> Fraction:
        """The sum of their products, row by row."""
        products = map(mul, self.numerators, other.numerators)
        return Fraction(sum(products), self.denominator * other.denominator)

    def span(self) -> tuple[Fraction, Fraction]:
        """The least entry and the greatest."""
        low, high = min(self.numerators), max(self.numerators)
        return Fraction(low, self.denominator), Fraction(high, self.denominator)

    def without(self, index: int) -> "Column":
        """The column with one row left out."""
        rest = [*self.numerators[:index], *self.numerators[index + 1 :]]
        return Column(rest, self.denominator, self.approximate)

    def mapped(self, function: Callable[[Real], Value]) -> "Column | Undefined":
        """A function of each entry, worked out once for each distinct one."""
        distinct = Column(list(dict.fromkeys(self.numerators)), self.denominator, self.approximate)
        results = column_or_undefined(list(map(function, distinct.values())))
        if isinstance(results, Undefined):
            return results
        image = dict(zip(distinct.numerators, results.numerators, strict=True))
        numerators = [image[numerator] for numerator in self.numerators]
        return Column(numerators, results.denominator, results.approximate)

    @property
    def _largest(self) -> int:
        return max(map(abs, self.numerators))

    def _combined(self, operation: Callable[[int, int], int], other: "Column") -> "Column":
        common = lcm(self.denominator, other.denominator)
        numerators = list(map(operation, self._over(common), other._over(common)))
        if not (self.approximate or other.approximate):
            return Column(numerators, common)
        noise = self._largest * (common // self.denominator) // _CANCELLED
        return Column([each if abs(each) > noise else 0 for each in numerators], common, True)

    def _over(self, denominator: int) -> Iterable[int]:
        factor = denominator // self.denominator
        return self.numerators if factor == 1 else map(factor.__mul__, self.numerators)


def flagged(rational: Fraction, approximate: bool) -> Real:
    """A rational that was worked from approximate values is approximate too."""
    return Approximate(to_decimal(rational)) if approximate else rational


def column_or_undefined(entries: Sequence[Value]) -> Column | Undefined:
    """The column of some results, or the first of them that does not exist."""
    reals, common = [], 1
    for entry in entries:
        if isinstance(entry, Undefined):
            return entry
        if isinstance(entry, Fraction) and common.bit_length() <= _LONGEST_DENOMINATOR_BITS:
            common = lcm(common, entry.denominator)
        reals.append(entry)
    if common.bit_length() <= _LONGEST_DENOMINATOR_BITS and all(
        isinstance(entry, Fraction) for entry in reals
    ):
        return Column.of(reals)
    decimals = list(map(to_decimal, reals))
    places = max(0, WORKING.prec - min((d.adjusted() for d in decimals if d), default=0))
    return Column([int(WORKING.scaleb(d, places)) for d in decimals], 10**places, True)


def weighted_sum(weights: Sequence[Fraction], columns: Sequence[Column]) -> Column:
    """w₁·column₁ + w₂·column₂ + …, row by row."""
    whole = Column.of(w / column.denominator for w, column in zip(weights, columns, strict=True))
    pairs = zip(whole.numerators, columns, strict=True)
    parts = [map(weight.__mul__, column.numerators) for weight, column in pairs]
    any_approximate = any(column.approximate for column in columns)
    return Column(list(map(sum, zip(*parts, strict=True))), whole.denominator, any_approximate)
