"""What a formula means to SymPy, and the checks that every line passes before it is shown."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Literal

import sympy

from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import (
    Call,
    Chain,
    Matrix,
    Node,
    Number,
    Operation,
    Symbol,
    as_node,
    equation,
)
from lsq_exact.regression import quantities as q
from lsq_exact.regression.formulas.table import LINE
from lsq_exact.symbolic import moments
from lsq_exact.symbolic.moments import Expr

# A point's random error, the errors' standard deviation, and any amount that varies by row.
ERROR, SIGMA, DEPARTURE = Symbol("ε"), Symbol("σ"), Symbol("d")
_ROW_NAMES = (q.x.name, q.y.name, ERROR.name, DEPARTURE.name)


class FalseLineError(AssertionError):
    """SymPy could not verify a line. That is a bug here, never the user's mistake."""


@dataclass(frozen=True, eq=False)
class Scope:
    """A symbol stands for its definition. One that has none is free to take any value."""

    definitions: Mapping[Node, Node]
    # Sums that are assumed to be zero.
    vanishing: tuple[Node, ...] = ()
    _values: dict[Node, Expr] = field(default_factory=dict, repr=False)

    def where(self, definitions: Mapping[Node, Node]) -> "Scope":
        """The scope with more definitions."""
        return Scope({**self.definitions, **definitions}, self.vanishing)

    def freeing(self, *symbols: Node) -> "Scope":
        """The scope without the definitions of some symbols."""
        kept = {name: node for name, node in self.definitions.items() if name not in symbols}
        return Scope(kept, self.vanishing)

    def value(self, node: Node) -> Expr:
        """A formula as SymPy's expression."""
        if node not in self._values:
            self._values[node] = self._converted(node)
        return self._values[node]

    def equal(self, left: Node, right: Node) -> bool:
        """Whether two formulas are equal whatever the data."""
        return moments.is_zero(self._gap(left, right))

    def proportional(self, left: Node, right: Node, unknowns: Iterable[Node]) -> bool:
        """Whether `left = 0` and `right = 0` are one equation in the unknowns."""
        letters = [self.value(unknown) for unknown in unknowns]
        return moments.is_multiple(self.value(left), self.value(right), letters)

    def identity(self, *parts: Node | int) -> Chain:
        """The line that joins these with = signs, once it is proved to hold whatever the data."""
        line = equation(*parts)
        require(all(self.equal(left, right) for left, right in pairwise(line.parts)), line)
        return line

    def ordered(self, *parts: Node, sign: Literal[">", "≥"], bound: Node | int) -> Chain:
        """An identity that ends by comparing its last part with a bound."""
        equal, bound = self.identity(*parts), as_node(bound)
        line = Chain(equal.first, (*equal.links, (sign, bound)))
        require(moments.has_sign(self._gap(parts[-1], bound), strictly=sign == ">"), line)
        return line

    def rearranged(self, start: Chain, left: Node, right: Node | int, *unknowns: Node) -> Chain:
        """The equation `left = right`, once it is proved to say just what `start` says."""
        line = equation(left, right)
        require(self.proportional(_one_side(line), _one_side(start), unknowns), line)
        return line

    def _gap(self, left: Node, right: Node) -> Expr:
        zeros = {self.value(node): sympy.S.Zero for node in self.vanishing}
        return (self.value(left) - self.value(right)).xreplace(zeros)

    def _converted(self, node: Node) -> Expr:
        match node:
            case Number(decimal):
                return sympy.Rational(*Fraction(decimal).as_integer_ratio())
            case Symbol():
                return self._defined(node) if node in self.definitions else _free(node)
            case Matrix(rows):
                return sympy.ImmutableMatrix([list(map(self.value, row)) for row in rows])
            case Operation("/", Call("partial", (function,)), Call("partial", (variable,))):
                return sympy.diff(self.value(function), self.value(variable))
            case Operation(sign, left, right):
                return OPERATIONS[sign](self.value(left), self.value(right))
            case Call(function, arguments):
                return _FUNCTIONS[function](*map(self.value, arguments))

    def _defined(self, symbol: Symbol) -> Expr:
        value = self.value(self.definitions[symbol])
        return value if value.is_Matrix else sympy.expand(value)


def require(holds: bool, line: Chain) -> None:
    """Stop a line that was not proved from being shown."""
    if not holds:
        raise FalseLineError(f"SymPy cannot verify {show(line)}")


def _one_side(line: Chain) -> Node:
    return line.first - line.parts[-1]


def _free(symbol: Symbol) -> Expr:
    if symbol == q.n:
        return moments.N
    return (moments.row_letter if symbol.name in _ROW_NAMES else moments.letter)(show(symbol))


def _divided(top: Expr, bottom: Expr) -> Expr:
    if moments.is_zero(bottom):
        raise ZeroDivisionError
    return top / bottom


def _raised(base: Expr, exponent: Expr) -> Expr:
    if exponent.is_negative:
        return _divided(sympy.S.One, _raised(base, -exponent))
    return moments.root(base) if exponent == sympy.S.Half else base**exponent


def _mean_and_weight(estimate: Expr) -> tuple[Expr, Expr]:
    """An estimate that is linear in the errors is mean + Σ(weight·ε)."""
    error = _free(ERROR)
    factors = (sympy.S.One, _free(q.x), _free(DEPARTURE))
    weight = sum(estimate.diff(moments.moment(factor * error)) * factor for factor in factors)
    mean = sympy.cancel(estimate - moments.summed(weight * error))
    if any(ERROR.name in symbol.name for symbol in mean.free_symbols):
        raise FalseLineError(f"{estimate} is not linear in the errors")
    return mean, weight


def _variance(estimate: Expr) -> Expr:
    """The errors are uncorrelated, and each has variance σ²."""
    return _free(SIGMA) ** 2 * moments.summed(_mean_and_weight(estimate)[1] ** 2)


OPERATIONS: Mapping[str, Callable[[Expr, Expr], Expr]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "": operator.mul,
    "/": _divided,
    "^": _raised,
}
_FUNCTIONS: Mapping[str, Callable[..., Expr]] = {
    "neg": operator.neg,
    "sum": moments.summed,
    "sqrt": moments.root,
    "abs": sympy.Abs,
    "det": sympy.det,
    "E": lambda estimate: _mean_and_weight(estimate)[0],
    "Var": _variance,
}

# The engine's own formulas: the least-squares line, and a line whose coefficients are still free.
BEST_LINE = Scope({Symbol(name): each.formula for name, each in LINE.items()}).freeing(q.n)
ANY_LINE = BEST_LINE.freeing(q.intercept, q.slope)
