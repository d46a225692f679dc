"""Formulas as text. Where brackets go is decided here, once; a Dialect supplies only the marks."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from lsq_exact.exact.rounding import plain
from lsq_exact.exact.tree import (
    Call,
    Chain,
    Matrix,
    Node,
    Number,
    Operation,
    Symbol,
    as_node,
    is_call,
)

_SUM, _PRODUCT, _PREFIX, _POWER, _ATOM = range(5)


@dataclass(frozen=True)
class Dialect:
    """`forms` holds a format string for each key of TEXT's; its fields are the printed parts.

    A stacked dialect needs no "scientific": it writes out the power of ten.
    """

    forms: Mapping[str, str]
    symbol: Callable[[Symbol], str]
    power: Callable[[str, str], str]
    matrix: Callable[[Sequence[Sequence[str]]], str]
    # Typeset fractions, roots and exponents group their parts without brackets.
    stacked: bool = False
    relation: Callable[[str], str] = str


@lru_cache(maxsize=1024)
def _text_symbol(symbol: Symbol) -> str:
    accented = symbol.name + {"": "", "bar": "\u0304", "hat": "\u0302"}[symbol.accent]
    letter = {"y\u0304": "ȳ", "y\u0302": "ŷ"}.get(accented, accented)
    is_sum = symbol.name in ("S", "SS")
    if re.fullmatch(r"[0-9ijk]*|\d[yY]" if is_sum else r"[0-9ijk]*", symbol.subscript):
        return letter + symbol.subscript.translate(str.maketrans("0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ"))
    return letter + ("" if is_sum else "_") + symbol.subscript


@lru_cache(maxsize=1024)
def _text_power(base: str, exponent: str) -> str:
    if match := re.fullmatch(r"(\d+|T)|\((−\d+)\)", exponent):
        return base + (match[1] or match[2]).translate(
            str.maketrans("0123456789T−", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵀ⁻")
        )
    return f"{base}^{exponent}"


TEXT = Dialect(
    forms={
        "number": "{0}",
        "scientific": "{0}e{1}",
        "+": "{0} + {1}",
        "-": "{0} − {1}",
        "dot": "{0}·{1}",
        "cross": "{0} × {1}",
        "beside": "{0}{1}",
        "/": "{0}/{1}",
        "brackets": "({0})",
        "neg": "−{0}",
        "sqrt": "√{0}",
        "abs": "|{0}|",
        "sum": "Σ{0}",
        "partial": "∂{0}",
        "call": "{0}({1})",
        "comma": "{0}, {1}",
        "link": "{0} {1} {2}",
        "exactly": "{0} (exactly {1})",
    },
    symbol=_text_symbol,
    power=_text_power,
    matrix=lambda rows: "[" + "; ".join(", ".join(row) for row in rows) + "]",
)


def show(item: Node | Chain, dialect: Dialect = TEXT) -> str:
    """A formula or a line of working, printed in a dialect."""
    # The commonest come first, and `match` would take twice as long.
    if isinstance(item, Number):
        digits, _, power = plain(item.decimal).partition("e")
        if power and dialect.stacked:
            return show(Number(Decimal(digits)) * as_node(10) ** int(power), dialect)
        return dialect.forms["scientific" if power else "number"].format(digits, power)
    if isinstance(item, Operation):
        return _operation(item, dialect)
    if isinstance(item, Symbol):
        return dialect.symbol(item)
    if isinstance(item, Call):
        return _call(item, dialect)
    if isinstance(item, Matrix):
        return dialect.matrix([[show(cell, dialect) for cell in row] for row in item.rows])
    text = show(item.first, dialect)
    for sign, node in item.links:
        text = dialect.forms["link"].format(text, dialect.relation(sign), show(node, dialect))
    return text


def _call(node: Call, dialect: Dialect) -> str:
    first, *rest = node.arguments
    if node.function == "exactly":
        return dialect.forms["exactly"].format(show(first, dialect), show(rest[0], dialect))
    if node.function == "exp":
        return show(Symbol("e") if first == as_node(1) else Symbol("e") ** first, dialect)
    if node.function in ("neg", "sum"):
        divided = node.function == "sum" and _is_ratio(first) and not dialect.stacked
        inside = _operand(first, _ATOM if divided else _PRODUCT, dialect)
    elif node.function == "partial" or (node.function == "sqrt" and not dialect.stacked):
        inside = _operand(first, _ATOM, dialect)
    else:
        inside = show(first, dialect)
    if node.function in ("neg", "sum", "partial", "sqrt", "abs"):
        return dialect.forms[node.function].format(inside)
    for argument in rest:
        inside = dialect.forms["comma"].format(inside, show(argument, dialect))
    name = Symbol("log", "10") if node.function == "log10" else Symbol(node.function)
    return dialect.forms["call"].format(dialect.symbol(name), inside)


def _operation(node: Operation, dialect: Dialect) -> str:
    left, right = node.left, node.right
    if node.operator in ("+", "-"):
        parts = show(left, dialect), _operand(right, _PRODUCT, dialect)
        return dialect.forms[node.operator].format(*parts)
    if node.operator == "^":
        exponent = show(right, dialect) if dialect.stacked else _operand(right, _ATOM, dialect)
        return dialect.power(_operand(left, _ATOM, dialect), exponent)
    if node.operator == "/" and dialect.stacked:
        return dialect.forms["/"].format(show(left, dialect), show(right, dialect))
    if node.operator == "/":
        top = _operand(
            left, _ATOM if _is_ratio(_unsigned(left)) else _PRODUCT, dialect, leading=True
        )
        return dialect.forms["/"].format(top, _operand(right, _PREFIX, dialect))
    return _product(node, dialect)


def _product(node: Operation, dialect: Dialect) -> str:
    left, right = node.left, node.right
    # A bare 3/5x or Σx·y could be read two ways.
    open_ended = (_is_ratio(_unsigned(left)) and not dialect.stacked) or (
        is_call(left, "sum") and not is_call(right, "sum")
    )
    first = _operand(left, _ATOM if open_ended else _PRODUCT, dialect, leading=True)
    second = _operand(
        right, _PREFIX if _is_ratio(right) and not dialect.stacked else _PRODUCT, dialect
    )
    if _starts_with_number(right) or (node.operator == "*" and _is_numeric(right)):
        return dialect.forms["cross"].format(first, second)
    is_named = isinstance(right, Call) and right.function in ("ln", "log10")
    run_together = (_ends_with_word(left) or is_named) and not dialect.stacked
    return dialect.forms["dot" if node.operator or run_together else "beside"].format(first, second)


def _operand(node: Node, needs: int, dialect: Dialect, leading: bool = False) -> str:
    """Bracketed if it binds too loosely, or if its minus sign would follow another sign."""
    text = show(node, dialect)
    if _binding(node) < needs or (not leading and text.startswith(dialect.forms["neg"].format(""))):
        return dialect.forms["brackets"].format(text)
    return text


def _binding(node: Node) -> int:
    if isinstance(node, Operation):
        return {"+": _SUM, "-": _SUM, "^": _POWER}.get(node.operator, _PRODUCT)
    if isinstance(node, Call):
        loose = {"neg": _PRODUCT, "sum": _PREFIX, "sqrt": _PREFIX, "exp": _POWER}
        return loose.get(node.function, _ATOM)
    return _PREFIX if isinstance(node, Number) and "e" in plain(node.decimal) else _ATOM


def _starts_with_number(node: Node) -> bool:
    if isinstance(node, Operation):
        return node.operator not in ("+", "-") and _starts_with_number(node.left)
    return isinstance(node, Number)


def _ends_with_word(node: Node) -> bool:
    if isinstance(node, Operation):
        return node.operator in ("*", "") and _ends_with_word(node.right)
    return isinstance(node, Symbol) and (len(node.name) > 1 or node.subscript[:1] in ("x", "y"))


def _is_numeric(node: Node) -> bool:
    if isinstance(node, Operation):
        return _is_numeric(node.left) and _is_numeric(node.right)
    return (
        all(map(_is_numeric, node.arguments))
        if isinstance(node, Call)
        else isinstance(node, Number)
    )


def _is_ratio(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator == "/"


def _unsigned(node: Node) -> Node:
    return node.arguments[0] if isinstance(node, Call) and node.function == "neg" else node
