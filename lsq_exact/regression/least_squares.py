"""The normal equations of any set of columns, solved exactly."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import combinations_with_replacement
from math import isqrt
from operator import add

from lsq_exact.exact.column import Column, flagged, weighted_sum
from lsq_exact.exact.values import CANCELLED_DIGITS, Real, Undefined, Value, to_fraction
from lsq_exact.regression.design import Rows, columns_of, cross_products, scale_of
from lsq_exact.regression.model import Term

# A numerator and a denominator, left unreduced for speed.
_Ratio = tuple[int, int]


class DependentColumnsError(ArithmeticError):
    """The column of `term` is a weighted sum of the columns of `others`."""

    def __init__(self, term: Term, others: Sequence[Term]) -> None:
        super().__init__(term, others)
        self.term, self.others = term, others


@dataclass(frozen=True, eq=False)
class LeastSquares:
    """The solution for some columns, in the rationals that they hold."""

    xs: tuple[Column, ...]
    y: Column
    terms: tuple[Term, ...]
    # [X y]ᵀ[X y]: the normal equations, and a last row that ends in Σy².
    sums: Rows
    inverse: Rows
    estimates: tuple[Fraction, ...]
    sse: Fraction

    @property
    def n(self) -> int:
        """The number of rows."""
        return len(self.y)

    @property
    def df(self) -> int:
        """The degrees of freedom that are left."""
        return self.n - len(self.terms)

    @cached_property
    def columns(self) -> list[Column]:
        """The columns of X."""
        return columns_of(self.xs, self.terms)

    @cached_property
    def fitted(self) -> Column:
        """The fitted values."""
        return weighted_sum(self.estimates, self.columns)

    @cached_property
    def residuals(self) -> Column:
        """Observed minus fitted."""
        return self.y - self.fitted

    @cached_property
    def leverages(self) -> Column:
        """The diagonal of the hat matrix."""
        return self._variance_factors(self.columns)

    def predictions(self, xs: Sequence[Column]) -> Column:
        """The fit's values at other points."""
        return weighted_sum(self.estimates, columns_of(xs, self.terms))

    def variance_factor(self, row: Sequence[Fraction]) -> Fraction:
        """vᵀ(XᵀX)⁻¹v: the variance of v·b, in units of the variance of one point."""
        return self._variance_factors([Column.of([value]) for value in row])[0]

    def _variance_factors(self, columns: Sequence[Column]) -> Column:
        pairs = zip(columns, self.inverse, strict=True)
        return reduce(add, (column * weighted_sum(row, columns) for column, row in pairs))


def least_squares(xs: tuple[Column, ...], y: Column, terms: tuple[Term, ...]) -> LeastSquares:
    """The fit of y to the terms' columns. Raises DependentColumnsError if no one fit is best."""
    matrix, scales = _whole_sums(xs, y, terms)
    sums = _rescaled(matrix, scales)
    determinant = _sweep(matrix, terms)
    # Sweeping a column turns its scale upside down.
    swept = _rescaled(matrix, [*(scale[::-1] for scale in scales[:-1]), scales[-1]], determinant)
    inverse = tuple(tuple(-entry for entry in row[:-1]) for row in swept[:-1])
    *estimates, sse = swept[-1]
    if any(column.approximate for column in (*xs, y)):
        noise = sums[-1][-1] / 100**CANCELLED_DIGITS
        estimates = [b * (b * b * sums[i][i] > noise) for i, b in enumerate(estimates)]
        sse *= sse > noise
    return LeastSquares(xs, y, terms, sums, inverse, tuple(estimates), sse)


def solve(*numbers: Real) -> Value:
    """uᵀG⁻¹v, from the entries of u, then of v, then of the upper triangle of G by rows.

    With G = XᵀX this is a coefficient, or the variance factor of one or of a prediction.
    """
    size = (isqrt(25 + 8 * len(numbers)) - 5) // 2
    rationals = tuple(map(to_fraction, numbers))
    try:
        inverse = _inverse(rationals[2 * size :], size)
    except DependentColumnsError:
        return Undefined("those equations have no single solution")
    right = Column.of(rationals[size : 2 * size])
    value = Column.of(rationals[:size]).dot(Column.of(row.dot(right) for row in inverse))
    return flagged(value, not all(isinstance(number, Fraction) for number in numbers))


@lru_cache(maxsize=64)
def _inverse(triangle: tuple[Fraction, ...], size: int) -> list[Column]:
    whole, matrix = Column.of(triangle), [[0] * size for _ in range(size)]
    places = combinations_with_replacement(range(size), 2)
    for (i, j), entry in zip(places, whole.numerators, strict=True):
        matrix[i][j] = matrix[j][i] = entry
    determinant = _sweep(matrix, [(index,) for index in range(size)])
    return [Column([-whole.denominator * entry for entry in row], determinant) for row in matrix]


def _whole_sums(
    xs: tuple[Column, ...], y: Column, terms: tuple[Term, ...]
) -> tuple[list[list[int]], list[_Ratio]]:
    """[X y]ᵀ[X y] in whole numbers, and what each of its rows and columns is to be scaled by."""
    variables, with_y = (*xs, y), (*terms, (len(xs),))
    scales = [(1, scale_of(variables, term)) for term in with_y]
    return cross_products(variables, with_y), scales


def _rescaled(matrix: list[list[int]], scales: Sequence[_Ratio], divisor: int = 1) -> Rows:
    places = range(len(scales))
    upper = {
        (i, j): Fraction(matrix[i][j] * a * c, divisor * b * d)
        for (i, (a, b)), (j, (c, d)) in combinations_with_replacement(enumerate(scales), 2)
    }
    return tuple(tuple(upper[min(i, j), max(i, j)] for j in places) for i in places)


def _sweep(matrix: list[list[int]], terms: Sequence[Term]) -> int:
    """Turn [XᵀX, Xᵀy; yᵀX, yᵀy] into d·[−(XᵀX)⁻¹, b; bᵀ, SSE], and return the determinant d.

    This is the sweep operator with Bareiss's exact divisions, so nothing needs reducing on the way.
    """
    determinant = 1
    for k, term in enumerate(terms):
        row, pivot = matrix[k], matrix[k][k]
        if pivot == 0:
            raise DependentColumnsError(term, [terms[i] for i in range(k) if row[i]])
        others = [i for i in range(len(matrix)) if i != k]
        for i, j in combinations_with_replacement(others, 2):
            matrix[i][j] = matrix[j][i] = (pivot * matrix[i][j] - row[i] * row[j]) // determinant
        row[k], determinant = -determinant, pivot
    return determinant
