"""The value of a formula. A name may stand for a column, and the arithmetic is then row by row."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce

from lsq_exact.exact import values
from lsq_exact.exact.column import Column, column_or_undefined
from lsq_exact.exact.tree import Call, Node, Number, Operation, Operator, Symbol, as_node
from lsq_exact.exact.values import Real, Undefined, Value

Result = Value | Column
Lookup = Callable[[str], Result]
Functions = Mapping[str, Callable[..., Result]]

_MOST_FACTORS = 50
_TWO = as_node(2)

ARITHMETIC: dict[Operator, Callable[[Real, Real], Value]] = {
    "+": values.add,
    "-": values.subtract,
    "*": values.multiply,
    "": values.multiply,
    "/": values.divide,
    "^": values.power,
}
_ELEMENTARY: dict[str, Callable[[Real], Value]] = {
    "neg": values.negate,
    "sqrt": values.square_root,
    "abs": values.absolute,
    "ln": values.logarithm,
    "log10": values.common_logarithm,
    "exp": values.exponential,
    "sign": lambda value: Fraction(values.sign(value)),
}


def evaluate(node: Node, lookup: Lookup, functions: Functions | None = None) -> Result:
    """`functions` adds to the elementary ones. A sum of a constant looks up the name `n`."""
    if isinstance(node, Symbol):
        return lookup(node.name)
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Operation):
        left = evaluate(node.left, lookup, functions)
        return _operate(node.operator, left, evaluate(node.right, lookup, functions))
    assert isinstance(node, Call), "a matrix is for display only"
    if node.function == "sum" and (factors := _factors(node.arguments[0])):
        known = [evaluate(factor, lookup, functions) for factor in dict.fromkeys(factors)]
        return _sum_of_products(known[0], known[-1], lookup)
    arguments = [evaluate(argument, lookup, functions) for argument in node.arguments]
    if undefined := next((a for a in arguments if isinstance(a, Undefined)), None):
        return undefined
    if functions and node.function in functions:
        return functions[node.function](*arguments)
    return _apply(node.function, arguments[0], lookup)


def constant(node: Node) -> Value:
    """The value of a formula that holds only numbers."""
    result = evaluate(node, lambda name: Undefined(f"{name} has no value here"))
    assert not isinstance(result, Column)
    return result


def _factors(node: Node) -> tuple[Node, Node] | None:
    if not isinstance(node, Operation):
        return None
    if node.operator == "^" and node.right == _TWO:
        return node.left, node.left
    return (node.left, node.right) if node.operator in ("*", "") else None


def _sum_of_products(left: Result, right: Result, lookup: Lookup) -> Result:
    """In one pass, without building the column of products."""
    if isinstance(left, Column) and isinstance(right, Column):
        return (left * right).sum() if left.approximate or right.approximate else left.dot(right)
    product = _operate("*", left, right)
    return product if isinstance(product, Undefined) else _apply("sum", product, lookup)


def _apply(function: str, argument: Result, lookup: Lookup) -> Result:
    if function == "sum":
        if isinstance(argument, Column):
            return argument.sum()
        return _operate("*", lookup("n"), argument)
    if isinstance(argument, Column):
        return argument.mapped(_ELEMENTARY[function])
    return argument if isinstance(argument, Undefined) else _ELEMENTARY[function](argument)


def _operate(operator: Operator, left: Result, right: Result) -> Result:
    if isinstance(left, Undefined):
        return left
    if isinstance(right, Undefined):
        return right
    if isinstance(left, Column):
        return _row_by_row(operator, left, _spread(right, len(left)))
    if isinstance(right, Column):
        return _row_by_row(operator, _spread(left, len(right)), right)
    return ARITHMETIC[operator](left, right)


def _row_by_row(operator: Operator, left: Column, right: Column) -> Result:
    if operator in ("+", "-"):
        return left + right if operator == "+" else left - right
    if operator in ("*", ""):
        return left * right
    low, high = right.span()
    if low == high and not right.approximate:
        if operator == "/" and low:
            return left * _spread(1 / low, len(left))
        if operator == "^" and 1 <= low <= _MOST_FACTORS and low.denominator == 1:
            return reduce(Column.__mul__, [left] * low.numerator)
        return left.mapped(lambda value: ARITHMETIC[operator](value, low))
    return column_or_undefined(list(map(ARITHMETIC[operator], left.values(), right.values())))


def _spread(value: Real | Column, length: int) -> Column:
    if isinstance(value, Column):
        return value
    one = Column.of([value])
    return Column([*one.numerators] * length, one.denominator, one.approximate)
