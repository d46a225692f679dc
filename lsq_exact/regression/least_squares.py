"""The normal equations of any set of columns, solved exactly."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import combinations_with_replacement
from operator import add

from lsq_exact.exact.column import Column, weighted_sum
from lsq_exact.regression.design import Rows, Term, columns_of, cross_products, scale_of


class DependentColumnsError(ArithmeticError):
    """The column of `term` is a weighted sum of the columns of `others`."""

    def __init__(self, term: Term, others: Sequence[Term]) -> None:
        super().__init__(term, others)
        self.term, self.others = term, others


@dataclass(frozen=True, eq=False)
class LeastSquares:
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
        return len(self.y)

    @property
    def df(self) -> int:
        return self.n - len(self.terms)

    @cached_property
    def columns(self) -> list[Column]:
        return columns_of(self.xs, self.terms)

    @cached_property
    def fitted(self) -> Column:
        return weighted_sum(self.estimates, self.columns)

    @cached_property
    def residuals(self) -> Column:
        return self.y - self.fitted

    @cached_property
    def leverages(self) -> Column:
        return self._variance_factors(self.columns)

    def predictions(self, xs: Sequence[Column]) -> Column:
        return weighted_sum(self.estimates, columns_of(xs, self.terms))

    def variance_factor(self, row: Sequence[Fraction]) -> Fraction:
        """vᵀ(XᵀX)⁻¹v: the variance of v·b, in units of the variance of one point."""
        return self._variance_factors([Column.of([value]) for value in row])[0]

    def _variance_factors(self, columns: Sequence[Column]) -> Column:
        pairs = zip(columns, self.inverse, strict=True)
        return reduce(add, (column * weighted_sum(row, columns) for column, row in pairs))


def least_squares(xs: tuple[Column, ...], y: Column, terms: tuple[Term, ...]) -> LeastSquares:
    matrix, scales = _whole_sums(xs, y, terms)
    sums = _rescaled(matrix, scales)
    determinant = _sweep(matrix, terms)
    *x_scales, y_scale = scales
    # Sweeping a column turns its scale upside down.
    swept = _rescaled(matrix, [*(1 / scale for scale in x_scales), y_scale], determinant)
    inverse = tuple(tuple(-entry for entry in row[:-1]) for row in swept[:-1])
    return LeastSquares(xs, y, terms, sums, inverse, swept[-1][:-1], swept[-1][-1])


def sums_of(xs: tuple[Column, ...], y: Column, terms: tuple[Term, ...]) -> Rows:
    return _rescaled(*_whole_sums(xs, y, terms))


def _whole_sums(
    xs: tuple[Column, ...], y: Column, terms: tuple[Term, ...]
) -> tuple[list[list[int]], list[Fraction]]:
    """[X y]ᵀ[X y] in whole numbers, and what each of its rows and columns is to be scaled by."""
    variables, with_y = (*xs, y), (*terms, (len(xs),))
    scales = [Fraction(1, scale_of(variables, term)) for term in with_y]
    return cross_products(variables, with_y), scales


def _rescaled(matrix: list[list[int]], scales: Sequence[Fraction], divisor: int = 1) -> Rows:
    places = range(len(scales))
    upper = {
        (i, j): Fraction(matrix[i][j], divisor) * (scales[i] * scales[j])
        for i, j in combinations_with_replacement(places, 2)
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
