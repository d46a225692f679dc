"""How much arithmetic a model needs, known before any of it is done.

Exact numbers grow with the degree and with the digits of the data. Effort is counted in products
of two machine words, of which a laptop does about a thousand million a second.
"""

from collections.abc import Sequence

from lsq_exact.exact.column import Column
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.design import distinct_products
from lsq_exact.regression.model import Model

QUICK = 10**9
MOST = 20 * QUICK

_WORD_BITS = 30
# What Python spends on any one operation, however small the numbers.
_OVERHEAD = 70


def effort_to_fit(data: Dataset, model: Model) -> int:
    """The effort of summing the normal equations and solving them."""
    sizes = _sizes(data, model)
    products = distinct_products([*model.terms, (len(data.xs),)]).values()
    summing = sum(_products(data.n, sizes[i], sizes[j]) for i, j in products)
    determinant = 2 * sum(sizes)
    return summing + _products(len(sizes) ** 3, determinant, determinant)


def effort_for_rows(data: Dataset, model: Model) -> int:
    """For each row's residual and leverage, and for squaring and printing them."""
    sizes = _sizes(data, model)
    determinant = 2 * sum(sizes)
    leverages = _products(data.n * len(sizes) ** 2, determinant, max(sizes))
    return leverages + _products(20 * data.n, determinant, determinant)


def _products(count: int, bits: int, other_bits: int) -> int:
    return count * (_OVERHEAD + bits * other_bits // _WORD_BITS**2)


def _sizes(data: Dataset, model: Model) -> Sequence[int]:
    """The bits in each column of X, and then in y."""
    bits = [_bits(column) for column in data.xs]
    return [*(sum(bits[index] for index in term) for term in model.terms), _bits(data.y)]


def _bits(column: Column) -> int:
    largest = max(map(abs, column.span())) * column.denominator
    return max(largest.numerator, column.denominator).bit_length()
