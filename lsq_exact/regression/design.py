"""The design matrix X of a model: its columns, and the sums of their products."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import prod

from lsq_exact.exact.column import Column
from lsq_exact.regression.model import Term

Rows = tuple[tuple[Fraction, ...], ...]

# Powers are built for this many rows at a time, so that memory does not grow with the degree.
_CHUNK = 20_000


def columns_of(variables: Sequence[Column], terms: Sequence[Term]) -> list[Column]:
    """The column of X for each term."""

    @cache
    def column(term: Term) -> Column:
        if not term:
            return Column([1] * len(variables[0]))
        return column(term[:-1]) * variables[term[-1]] if term[1:] else variables[term[0]]

    columns = [column(term) for term in terms]
    column.cache_clear()
    return columns


def scale_of(variables: Sequence[Column], term: Term) -> int:
    """The denominator of a term's column."""
    return prod(variables[index].denominator for index in term)


def distinct_products(terms: Sequence[Term]) -> dict[Term, tuple[int, int]]:
    """One pair of columns for each product: x·x³ and x²·x² are the same sum."""
    pairs = combinations_with_replacement(range(len(terms)), 2)
    return {_product(terms[i], terms[j]): (i, j) for i, j in pairs}


def cross_products(variables: Sequence[Column], terms: Sequence[Term]) -> list[list[int]]:
    """XᵀX for the columns' numerators."""
    pairs = distinct_products(terms)
    sums: Counter[Term] = Counter()
    for start in range(0, len(variables[0]), _CHUNK):
        chunk = [Column(variable.numerators[start : start + _CHUNK]) for variable in variables]
        columns = columns_of(chunk, terms)
        for product, (i, j) in pairs.items():
            total = columns[i].dot(columns[j]) if terms[i] else columns[j].total()
            sums[product] += total.numerator
    return [[sums[_product(left, right)] for right in terms] for left in terms]


@cache
def _product(left: Term, right: Term) -> Term:
    return tuple(sorted(left + right))
