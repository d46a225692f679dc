"""Typed linear equations, in any arrangement: the fitted line, and a normal equation."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from lsq_exact.exact.display import linear_node
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import evaluate
from lsq_exact.exact.grammar import cleaned, degree, parse
from lsq_exact.exact.printing import show
from lsq_exact.exact.tokens import Comma, UnknownNameError
from lsq_exact.exact.tree import Node, Number, Symbol, references, walk
from lsq_exact.exact.values import Real, Undefined, to_fraction
from lsq_exact.marking.figures import Figure, follows, worked_out
from lsq_exact.marking.typed_number import Reading, commas_in, size_gap
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import x, y
from lsq_exact.regression.variable import Variable

# Words before the line, and the R² that a spreadsheet prints after it.
_AROUND = re.compile(
    r"^[^=≈]*(?::|\bis\b)(?=.*\d)|[£€¥₹]|[.;]$|(?<=[\dx)])[\s,;]*R\^?2\s*=[^=]*$", re.IGNORECASE
)
_PREDICTED = re.compile(
    r"\b(?:predicted|pred|estimated|fitted|expected)\s*|hat\b|(?<=y)(?:\^|'|\(x\)|pred)(?=\s*[=≈])",
    re.IGNORECASE,
)


def coefficients(node: Node, unknowns: Sequence[str]) -> list[Fraction] | None:
    """The constant and then each unknown's factor, or None if it is not linear."""
    if degree(node) > 1:
        return None

    def value_with(one: str) -> Fraction:
        value = evaluate(node, lambda name: Fraction(name == one))
        if isinstance(value, Undefined):
            raise UnreadableError(f"That has no value: {value.reason}.")
        assert isinstance(value, Real)
        return to_fraction(value)

    constant = value_with("")
    return [constant, *(value_with(unknown) - constant for unknown in unknowns)]


def typed_figure(value: Fraction, node: Node) -> Figure:
    """A coefficient, as precise as it was typed: the 2.0 of 2.0x has two digits."""
    for literal in walk(node):
        if isinstance(literal, Number) and literal.decimal == abs(value):
            return Figure(value, literal.decimal.copy_negate() if value < 0 else literal.decimal)
    return Figure(value, worked_out(value, node))


def read_line(typed: str, problem: Problem, expected: Sequence[Real]) -> Reading:
    """The intercept and the slope."""
    text = _PREDICTED.sub("", _AROUND.sub("", cleaned(typed))).strip()
    names = _line_names(problem)
    readings = [_read_line(text, names, comma) for comma in commas_in(text)]
    return min(readings, key=lambda reading: size_gap(reading.figures, expected))


def _read_line(text: str, names: Mapping[str, Node], comma: Comma) -> Reading:
    *before, last = [part.strip() for part in re.split("[=≈]", text)]
    if before and not last:
        raise UnreadableError("The line is missing after the = sign.", text, len(text))
    if re.search(r"\d\s*(?:[,;]|\sand\s)\s*[^\W\d]", text):
        raise UnreadableError("Write the line as one equation, such as y = 1 + 2x.")
    right = parse(last, names, comma)
    sides = [side for part in before if (side := _side(part, names, comma))]
    if not any("y" in references(side) for side in (*sides[:1], right)):
        sides.insert(0, y)
    if not sides:
        raise UnreadableError("Write the line as an equation, such as y = 1 + 2x.")
    *earlier, reading = [_line_between(sides[0], side) for side in (*sides[1:], right)]
    for other in earlier:
        if not all(map(follows, other.figures, reading.figures)):
            return Reading(reading.figures, fault="The sides of that chain are different lines.")
    return reading


def _side(part: str, names: Mapping[str, Node], comma: Comma) -> Node | None:
    """None for a label or a formula in letters, such as a + bx."""
    try:
        return parse(part, names, comma) if part else None
    except UnknownNameError:
        return None


def _line_between(left: Node, right: Node) -> Reading:
    found = coefficients(left - right, ("x", "y"))
    if found is None or found[2] == 0:
        return Reading((), fault="That is not a straight line that gives y for each x.")
    intercept, slope = (-factor / found[2] for factor in found[:2])
    figures = tuple(typed_figure(value, left - right) for value in (intercept, slope))
    as_given = left == y and not re.search(r"[(/]", show(right))
    tidy = show(linear_node([(intercept, None), (slope, x)])[0])
    return Reading(figures, "" if as_given else f"y = {tidy}", solved_for_x=left == x)


def _line_names(problem: Problem) -> dict[str, Node]:
    across, up = _words(problem.x_variable), _words(problem.y_variable)
    names: dict[str, Node] = {"x": x, "xi": x, "y": y, "yi": y, "f(x)": y, "E(y)": y}
    for words, others, symbol in ((across, up, x), (up, across, y)):
        names |= dict.fromkeys(words - others - set(names), symbol)
    return names


def _words(variable: Variable) -> set[str]:
    """Its names, whole, run together and word by word."""
    spelt = [re.findall(r"[^\W_]+", name.lower()) for name in (variable.name, *variable.aliases)]
    words = {joined for parts in spelt for joined in (" ".join(parts), "".join(parts), *parts)}
    return {word for word in (*words, variable.name.lower()) if word[:1].isalpha()}


def letter_names(symbols: Mapping[str, Node]) -> dict[str, Node]:
    """For each unknown, the way that its letter is typed."""
    return {show(letter): Symbol(name) for name, letter in symbols.items()}
