"""Arithmetic that a student types to see its value. It may name the data and earlier results."""

from collections.abc import Mapping

from lsq_exact.exact.evaluate import Result, constant
from lsq_exact.exact.grammar import parse
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node, Symbol, references
from lsq_exact.exact.values import Undefined
from lsq_exact.lessons.known import Known


def calculate(typed: str, known: Known | None) -> tuple[Node, Result]:
    """The formula that was typed, and its value. What is still to be found has none."""
    if known is None:
        formula = parse(typed)
        return formula, constant(formula)
    formula = parse(typed, _names(known))
    for name in references(formula):
        if not known.may_see(name):
            symbol = show(known.problem.written(Symbol(name)))
            return formula, Undefined(f"you have not found {symbol} yet")
    return formula, known.problem.sheet.evaluate(formula)


def _names(known: Known) -> Mapping[str, Node]:
    """Where two quantities share a symbol, as ŷ is shared, the one found last has it."""
    problem = known.problem
    names = dict(problem.names.spellings)
    for name in (*problem.plan, *problem.given, *known.found):
        symbol = problem.written(Symbol(name))
        names[name] = name
        if isinstance(symbol, Symbol):
            names[show(symbol)] = names[symbol.name + symbol.accent + symbol.subscript] = name
    return {spelling: Symbol(name) for spelling, name in names.items() if name in problem.sheet}
