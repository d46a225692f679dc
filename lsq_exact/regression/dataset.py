"""Columns of data, with what they measure and which rows they came from."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count, islice
from typing import TYPE_CHECKING

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.regression.variable import Variable

if TYPE_CHECKING:
    from lsq_exact.tables.selection import LeftOut, Selection


@dataclass(frozen=True)
class Dataset:
    """The predictors' columns and the response's, all of one length."""

    xs: tuple[Column, ...]
    y: Column
    x_variables: tuple[Variable, ...] = (Variable("x"),)
    y_variable: Variable = Variable("y")
    # Rows keep the numbers that they had in the source, counted from 1, when some are left out.
    skipped_rows: tuple[int, ...] = ()
    left_out: tuple["LeftOut", ...] = ()

    @staticmethod
    def of(found: "Selection") -> "Dataset":
        """The data that were read from a file or typed."""
        styled = zip(found.x_names, found.x_styles, strict=True)
        xs = tuple(Variable(name, style=style) for name, style in styled)
        y = Variable(found.y_name, style=found.y_style)
        return Dataset(found.xs, found.y, xs, y, found.skipped_rows, found.left_out)

    def __post_init__(self) -> None:
        for variable, column in zip(self.x_variables, self.xs, strict=True):
            if len(column) != len(self.y):
                raise InputError(
                    f"{variable.name} has {len(column)} values and {self.y_variable.name} has "
                    f"{len(self.y)}. Give one of each for every point."
                )
        if len(self.y) < 2:
            found = "is only one" if len(self.y) else "are none"
            raise InputError(f"A fit needs at least two points, and there {found}. Add more data.")

    @property
    def x(self) -> Column:
        """The first predictor's column."""
        return self.xs[0]

    @property
    def n(self) -> int:
        """The number of rows."""
        return len(self.y)

    @property
    def row_numbers(self) -> list[int]:
        """The number that each row had in the source."""
        skipped = set(self.skipped_rows)
        return list(islice((row for row in count(1) if row not in skipped), self.n))

    def index_of(self, row: int) -> int:
        """Where the row with that number is in the columns."""
        rows = self.row_numbers
        index = bisect_left(rows, row)
        if rows[index : index + 1] != [row]:
            raise InputError(
                f"Row {row} is not among the rows used, which run from {rows[0]} to {rows[-1]}. "
                "Give the number of one of them."
            )
        return index

    def without(self, row: int) -> "Dataset":
        """The data with the row of that number left out."""
        index = self.index_of(row)
        return replace(
            self,
            xs=tuple(column.without(index) for column in self.xs),
            y=self.y.without(index),
            skipped_rows=tuple(sorted((*self.skipped_rows, row))),
        )


def ranks(column: Column) -> Column:
    """The ranks, from 1 for the least. Ties share the mean of the places that they fill."""
    ordered = sorted(column.numerators)
    last = {value: place for place, value in enumerate(ordered, 1)}
    first = dict(zip(reversed(ordered), count(len(ordered), -1)))
    return Column([first[value] + last[value] for value in column.numerators], 2)


def is_constant(column: Column) -> bool:
    """Whether every entry is the same."""
    first = column.numerators[0]
    return all(value == first for value in column.numerators)


def outside(column: Column, value: Fraction) -> bool:
    """Whether a value lies beyond the column's range."""
    low, high = column.span()
    return not low <= value <= high
