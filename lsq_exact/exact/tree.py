"""The formula tree. It never simplifies itself, so 6/10 stays 6/10."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, reduce
from typing import Literal

# "*" prints as a dot or a cross, and "" is a product written side by side, as in bx.
Operator = Literal["+", "-", "*", "", "/", "^"]


class _Algebra:
    """Lets formulas be written with Python's operators. `b @ x` is the product written bx."""

    @cached_property
    def _names(self) -> tuple[str, ...]:
        parts = walk(as_node(self))
        return tuple(dict.fromkeys(part.name for part in parts if isinstance(part, Symbol)))

    def __add__(self, other: "Node | int") -> "Operation":
        return _operation("+", self, other)

    def __radd__(self, other: int) -> "Operation":
        return _operation("+", other, self)

    def __sub__(self, other: "Node | int") -> "Operation":
        return _operation("-", self, other)

    def __rsub__(self, other: int) -> "Operation":
        return _operation("-", other, self)

    def __mul__(self, other: "Node | int") -> "Operation":
        return _operation("*", self, other)

    def __matmul__(self, other: "Node") -> "Operation":
        return _operation("", self, other)

    def __rmatmul__(self, other: int) -> "Operation":
        return _operation("", other, self)

    def __truediv__(self, other: "Node | int") -> "Operation":
        return _operation("/", self, other)

    def __rtruediv__(self, other: int) -> "Operation":
        return _operation("/", other, self)

    def __pow__(self, other: "Node | int") -> "Operation":
        return _operation("^", self, other)

    def __neg__(self) -> "Call":
        return Call("neg", (as_node(self),))


@dataclass(frozen=True)
class Number(_Algebra):
    """A literal that is not negative. Decimal keeps the digits as written: 0.50 is not 0.5."""

    decimal: Decimal

    @cached_property
    def value(self) -> Fraction:
        """The literal as a rational."""
        return Fraction(self.decimal)


@dataclass(frozen=True)
class Symbol(_Algebra):
    """A letter or a name. One that is longer than a letter is typeset upright."""

    name: str
    subscript: str = ""
    accent: Literal["", "bar", "hat"] = ""


@dataclass(frozen=True)
class Operation(_Algebra):
    """Two formulas joined by an operator."""

    operator: Operator
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Call(_Algebra):
    """neg, sqrt, abs, sum (over the rows) and partial have signs; any other prints as name(…)."""

    function: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True)
class Matrix(_Algebra):
    """For display only."""

    rows: tuple[tuple["Node", ...], ...]


Node = Number | Symbol | Operation | Call | Matrix
DOTS = Symbol("…")


@dataclass(frozen=True)
class Chain:
    """A line of working: `first`, then each link as a sign (=, ≈, >, …) and an expression."""

    first: Node
    links: tuple[tuple[str, Node], ...] = ()

    @property
    def parts(self) -> tuple[Node, ...]:
        """The expressions between the signs."""
        return (self.first, *(node for _, node in self.links))

    def map(self, change: Callable[[Node], Node]) -> "Chain":
        """The line with each expression changed."""
        return Chain(change(self.first), tuple((sign, change(node)) for sign, node in self.links))


def equation(first: Node | int, *rest: Node | int) -> Chain:
    """Expressions joined by = signs."""
    return Chain(as_node(first), tuple(("=", as_node(node)) for node in rest))


def as_node(item: "_Algebra | int | Decimal") -> Node:
    """A formula as it is, or a number as a formula."""
    if isinstance(item, int | Decimal):
        size = Number(Decimal(item).copy_abs())
        return -size if item < 0 else size
    assert isinstance(item, Node)
    return item


def call(function: str, *arguments: Node | int) -> Call:
    """A function applied to formulas."""
    return Call(function, tuple(map(as_node, arguments)))


def sqrt(radicand: Node | int) -> Call:
    """The square root of a formula."""
    return call("sqrt", radicand)


def total(term: Node) -> Call:
    """The sum of a formula over the rows."""
    return call("sum", term)


def added(terms: Iterable[Node]) -> Node:
    """Formulas joined by + signs."""
    return reduce(lambda left, right: left + right, terms)


def is_call(node: Node, function: str) -> bool:
    """Whether a formula is that function of something."""
    return isinstance(node, Call) and node.function == function


def children(node: Node) -> tuple[Node, ...]:
    """The formulas that a node is made of."""
    if isinstance(node, Operation):
        return node.left, node.right
    if isinstance(node, Matrix):
        return tuple(cell for row in node.rows for cell in row)
    return node.arguments if isinstance(node, Call) else ()


def map_children(node: Node, change: Callable[[Node], Node]) -> Node:
    """A node with each of its children changed."""
    if isinstance(node, Operation):
        return Operation(node.operator, change(node.left), change(node.right))
    if isinstance(node, Matrix):
        return Matrix(tuple(tuple(map(change, row)) for row in node.rows))
    if isinstance(node, Call):
        return Call(node.function, tuple(map(change, node.arguments)))
    return node


def walk(node: Node) -> Iterator[Node]:
    """Every node of a formula, from the top down."""
    yield node
    for child in children(node):
        yield from walk(child)


def references(node: Node) -> tuple[str, ...]:
    """The names in a formula, in reading order."""
    return node._names


def substitute(node: Node, replacements: Mapping[str, Node]) -> Node:
    """A formula with some names replaced. A letter with a subscript or an accent is no name."""
    if isinstance(node, Symbol):
        return node if node.subscript or node.accent else replacements.get(node.name, node)
    return map_children(node, lambda child: substitute(child, replacements))


def _operation(operator: Operator, left: _Algebra | int, right: _Algebra | int) -> Operation:
    return Operation(operator, as_node(left), as_node(right))
