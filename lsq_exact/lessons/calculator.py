"""Arithmetic that a student types to see its value. It may name the data and earlier results."""

import re
from collections.abc import Mapping

from lsq_exact.exact.evaluate import Result, constant
from lsq_exact.exact.grammar import CURVES, parse
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node, Symbol, references
from lsq_exact.exact.values import Undefined
from lsq_exact.lessons.known import Known

# As on a calculator, log is to base 10.
_KEYS = {**CURVES, "log": CURVES["log10"]}


def calculate(typed: str, known: Known | None) -> tuple[Node, Result]:
    """The formula that was typed, and its value. What is still to be found has none."""
    if known is None:
        formula = parse(typed, _KEYS)
        return formula, constant(formula)
    names = {**_KEYS, **_names(known)}
    if re.search(r"e *\^", typed) and not (known.has("residuals") or re.search("sum|Σ", typed)):
        # The letter is also a residual's.
        names["e"] = CURVES["e"]
    formula = parse(typed, names)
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
