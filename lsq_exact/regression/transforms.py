"""A function of one variable that is fitted in its place: a log, a root, a power or a coding."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import operand_form
from lsq_exact.exact.errors import InputError, UnreadableError
from lsq_exact.exact.evaluate import Result, constant, evaluate
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import (
    Call,
    Node,
    Operation,
    Symbol,
    as_node,
    call,
    references,
    sqrt,
    substitute,
    walk,
)
from lsq_exact.exact.values import Real, Undefined, Value, compare, sign

# A logarithm to 80 digits takes a twentieth of a millisecond.
MOST_VALUES_TRANSFORMED = 200_000
# A variable as a printout names it when it has been transformed: ln(Fronds), np.log(wage).
NAMED_FUNCTION = re.compile(r"(?i)(?:np\.)?(?P<function>ln|log|log10|sqrt) ?\((?P<of>[^()]+)\)")
_EXAMPLES = "such as ln(y), log10(x), sqrt(y), 1/x, x^2 or (x-20)/5"


@dataclass(frozen=True)
class Transform:
    """`formula` holds its `column` (x, x1 or y) exactly once. `letter` is the new variable's."""

    column: str
    formula: Node
    letter: str = ""

    def of(self, value: Node) -> Node:
        """The function of some other expression."""
        return substitute(self.formula, {self.column: value})

    def undone(self, value: Node) -> Node:
        """The inverse function of an expression, found by peeling off one operation at a time."""
        node = self.formula
        while not isinstance(node, Symbol):
            node, value = _peeled(node, value)
        return value

    def at(self, value: Real | Column) -> Result:
        """The function's value."""
        return evaluate(self.formula, lambda _: value)

    @property
    def logarithm(self) -> str:
        """ln or log10 if it is just that, and otherwise nothing."""
        bare = (name for name in ("ln", "log10") if self.formula == call(name, Symbol(self.column)))
        return next(bare, "")

    @property
    def coding(self) -> bool:
        """Whether it only shifts and scales."""
        from lsq_exact.exact.grammar import degree

        return degree(self.formula) == 1 and not _has_letter_in_power(self.formula)

    @property
    def step(self) -> Node:
        """For a coding, what one coded unit is in the data's own units."""
        value = constant(self.undone(as_node(1)) - self.undone(as_node(0)))
        assert not isinstance(value, Undefined)
        return operand_form(value, 30)[0]

    def named(self, name: str) -> str:
        """What the new variable is called: ln(wage)."""
        return show(self.of(Symbol(name)))

    def column_of(self, column: Column, name: str, rows: list[int]) -> Column:
        """The new column. A value that has no image, or that could not come back, is an error."""
        if not self.coding and len(set(column.numerators)) > MOST_VALUES_TRANSFORMED:
            raise InputError(
                f"{self.named(name)} can be taken of at most {MOST_VALUES_TRANSFORMED:,} different "
                "values. Round the data, or use fewer rows."
            )
        result = self.at(column)
        if isinstance(result, Column) and not any(map(self.fault_at, column.span())):
            return result
        row, value = next((r, v) for r, v in zip(rows, column, strict=True) if self.fault_at(v))
        raise InputError(
            f"In row {row}, {name} is {show(operand_form(value)[0])}, and {self.named(name)} will "
            f"not do there: {self.fault_at(value)}. Correct that row, or choose another function."
        )

    def fault_at(self, value: Real) -> str:
        """Why the function cannot be used at a value, if it cannot. Only y has to come back."""
        image = self.at(value)
        if isinstance(image, Undefined):
            return image.reason
        if self.column != "y":
            return ""
        back = evaluate(self.undone(Symbol("image")), lambda _: image)
        returns = isinstance(back, Real) and compare(back, value) == 0
        return "" if returns else "it loses the sign, so a prediction could not be turned back"


def read_transform(text: str, names: Mapping[str, str]) -> Transform:
    """`ln(y)`, or `p = (x - 20)/5`. `names` gives the column that each name or letter means."""
    from lsq_exact.exact.grammar import CURVES, parse

    letter, _, expression = (part.strip() for part in text.rpartition("="))
    if re.search(r"(?i)\blog\s*(?:\(|[a-z])", expression):
        raise InputError(f"Books differ on what log means in {text[:40]!r}. Write ln or log10.")
    try:
        formula = parse(expression, {**CURVES, **{k: Symbol(v) for k, v in names.items()}})
    except UnreadableError as error:
        raise InputError(
            f"The transform {text[:40]!r} cannot be read. {error} Give a function {_EXAMPLES}."
        ) from None
    used = [node.name for node in walk(formula) if isinstance(node, Symbol)]
    if len(used) != 1 or formula == Symbol(used[0]) or (letter and not letter[:2].isalpha()):
        raise InputError(f"A transform is a function with one variable in it once, {_EXAMPLES}.")
    transform = Transform(used[0], formula, letter if len(letter) == 1 else "")
    transform.undone(as_node(1))
    return transform


def _peeled(node: Node, value: Node) -> tuple[Node, Node]:
    """From node = value, the same equation with the node's outermost operation undone."""
    if isinstance(node, Call) and node.function in ("neg", "sqrt", "ln", "log10", "exp"):
        inverses: dict[str, Node] = {"neg": -value, "sqrt": value**2, "ln": call("exp", value)}
        inverses |= {"log10": as_node(10) ** value, "exp": call("ln", value)}
        return node.arguments[0], inverses[node.function]
    if isinstance(node, Operation):
        on_left = bool(references(node.left))
        inner, other = (node.left, node.right) if on_left else (node.right, node.left)
        if node.operator in "+-" and node.operator:
            return inner, value - other if node.operator == "+" else _less(on_left, value, other)
        if _is_usable(node, number := constant(other), on_left):
            return inner, _unscaled(node, value, other, on_left, number == 2)
    raise InputError(f"{show(node)} cannot be undone. Give a function {_EXAMPLES}.")


def _less(on_left: bool, value: Node, other: Node) -> Node:
    return value + other if on_left else other - value


def _is_usable(node: Operation, number: Value, on_left: bool) -> bool:
    if isinstance(number, Undefined) or sign(number) == 0:
        return False
    return on_left or node.operator != "^" or (sign(number) > 0 and number != Fraction(1))


def _unscaled(node: Operation, value: Node, other: Node, on_left: bool, is_two: bool) -> Node:
    if node.operator == "/":
        return other * value if on_left else other / value
    if node.operator != "^":
        return value / other
    if on_left:
        return sqrt(value) if is_two else value ** (1 / other)
    return call("ln", value) / call("ln", other)


def _has_letter_in_power(formula: Node) -> bool:
    powers = (n for n in walk(formula) if isinstance(n, Operation) and n.operator == "^")
    return any(references(power.right) for power in powers)
