"""Typed algebra, made safe for SymPy: nothing is multiplied out until its size is known."""

from fractions import Fraction

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import constant
from lsq_exact.exact.tree import Call, Node, Operation, Symbol, children, references, walk
from lsq_exact.exact.values import Undefined

MOST_TERMS = 120
MOST_DIGITS = 30
# Multiplied out, these are several terms each.
_TERMS_IN = {"sse": 10, "residuals": 3, "fitted": 2, "sum": 2}


def check_size(node: Node) -> None:
    """Refuse a typed formula that would be too big to multiply out."""
    for part in walk(node):
        if not references(part):
            _check_number(part)
        elif isinstance(part, Operation) and part.operator == "^":
            _check_power(part.right)
    if max(_terms(node)) > MOST_TERMS:
        raise UnreadableError(
            f"That is too long to multiply out: the limit is {MOST_TERMS} terms. Simplify it."
        )


def _check_number(node: Node) -> None:
    value = constant(node)
    if isinstance(value, Undefined):
        raise UnreadableError(f"That has no value: {value.reason}.")
    if not isinstance(value, Fraction):
        raise UnreadableError("Use only whole numbers, decimals and fractions in a formula.")
    if max(abs(value.numerator), value.denominator) >= 10**MOST_DIGITS:
        raise UnreadableError(f"A number in a formula may have at most {MOST_DIGITS} digits.")


def _check_power(exponent: Node) -> None:
    value = constant(exponent)
    if not isinstance(value, Fraction) or (value.denominator > 1 and abs(value * 2) != 1):
        raise UnreadableError("A letter may be raised only to a whole power, or to 1/2.")


def _terms(node: Node) -> tuple[int, int]:
    """Bounds on the terms above and below the line, when it is written as one fraction."""
    if isinstance(node, Symbol):
        return _TERMS_IN.get(node.name, 1), 1
    if not references(node):
        return 1, 1
    (top, bottom), *rest = map(_terms, children(node))
    if isinstance(node, Call):
        return top * _TERMS_IN.get(node.function, 1), bottom
    assert isinstance(node, Operation)
    ((other_top, other_bottom),) = rest
    match node.operator:
        case "+" | "-":
            return top * other_bottom + other_top * bottom, bottom * other_bottom
        case "/":
            return top * other_bottom, bottom * other_top
        case "^":
            power = constant(node.right)
            assert isinstance(power, Fraction)
            raised = top ** abs(power.numerator), bottom ** abs(power.numerator)
            return raised if power > 0 else raised[::-1]
    return top * other_top, bottom * other_bottom
