"""Sums over a symbolic number of rows.

SymPy can neither solve nor simplify its own `Sum`. But the sum of a polynomial in the row's values
is a combination of moments (n, Σx, Σxy, …), and with a symbol for each moment, equality is decided
exactly by polynomial arithmetic.
"""

from functools import cache
from typing import Any

import sympy

# SymPy has no type annotations.
Expr = Any

_EACH_ROW = "[i]"


def letter(name: str) -> Expr:
    """A letter that stands for one real number."""
    return sympy.Symbol(name, real=True)


def row_letter(name: str) -> Expr:
    """A letter that takes a different value in each row."""
    return letter(name + _EACH_ROW)


def rows_in(expression: Expr) -> list[Expr]:
    """The letters of an expression that vary by row."""
    return [symbol for symbol in expression.free_symbols if symbol.name.endswith(_EACH_ROW)]


N, _SXX, _SYY, _SPARE_POINTS = sympy.symbols("n Sxx Syy n-2", positive=True)
_MEAN_X, _MEAN_Y, _SXY = map(letter, ["xbar", "ybar", "Sxy"])
_X, _Y = row_letter("x"), row_letter("y")
# This change of variables can be undone, so it makes nothing true that was false. It keeps
# expressions short, and shows SymPy what is positive, which roots and inequalities need.
_LOW_MOMENTS = {
    sympy.S.One: N,
    _X: N * _MEAN_X,
    _Y: N * _MEAN_Y,
    _X**2: _SXX + N * _MEAN_X**2,
    _X * _Y: _SXY + N * _MEAN_X * _MEAN_Y,
    _Y**2: _SYY + N * _MEAN_Y**2,
}


@cache
def moment(product: Expr) -> Expr:
    """The sum over the rows of a product of row letters."""
    if product in _LOW_MOMENTS:
        return _LOW_MOMENTS[product]
    return sympy.Symbol(f"Σ({product})", real=True, nonnegative=product.is_nonnegative)


def summed(term: Expr) -> Expr:
    """The sum of a term over the rows, in moments."""
    rows = rows_in(term)
    parts = sympy.Add.make_args(sympy.expand(term))
    split = (part.as_independent(*rows, as_Add=False) if rows else (part, 1) for part in parts)
    return sympy.Add(*(factor * moment(sympy.S.One * product) for factor, product in split))


def root(radicand: Expr) -> Expr:
    """Factorised, so that equal roots look alike. The roots here, as in s, need n > 2."""
    return sympy.sqrt(sympy.factor(radicand))


def is_zero(expression: Expr) -> bool:
    """Whether an expression is zero whatever the data."""
    if expression.is_Matrix:
        return all(map(is_zero, expression))
    if any(not power.exp.is_Integer for power in expression.atoms(sympy.Pow)):
        expression = expression.xreplace({N: _SPARE_POINTS + 2})
    return bool(sympy.expand(expression.as_numer_denom()[0]) == 0)


def has_sign(expression: Expr, strictly: bool) -> bool:
    """Whether it is provably above zero or, if not `strictly`, provably not below."""
    forms = (expression, sympy.factor(expression))
    return any(form.is_positive if strictly else form.is_nonnegative for form in forms)


def is_multiple(expression: Expr, of: Expr, unknowns: list[Expr]) -> bool:
    """Whether `expression = 0` is `of = 0`, scaled by something that is known and not zero."""
    first, second = (_factors_of_unknowns(each, unknowns) for each in (expression, of))
    if not first or first.keys() != second.keys():
        return False
    pivot = next(iter(first))
    return all(is_zero(first[term] * second[pivot] - second[term] * first[pivot]) for term in first)


def _factors_of_unknowns(expression: Expr, unknowns: list[Expr]) -> dict[Expr, Expr]:
    """What multiplies each product of unknowns and row letters, once fractions are cleared."""
    top = sympy.expand(expression.as_numer_denom()[0])
    factors = top.as_coefficients_dict(*unknowns, *rows_in(top))
    return {term: factor for term, factor in factors.items() if not is_zero(factor)}
