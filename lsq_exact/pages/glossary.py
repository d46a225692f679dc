"""The glossary as a page, and one term's explanation."""

from collections.abc import Iterator

from lsq_exact.exact.tree import Symbol, equation
from lsq_exact.lessons.glossary import Glossary, Term
from lsq_exact.regression import working
from lsq_exact.regression.problem import Problem
from lsq_exact.render.document import Block, Heading, maths, text


def term_blocks(term: Term, problem: Problem, with_value: bool = False) -> Iterator[Block]:
    """A term in plain words, with its formula if it has one, and perhaps this data's value."""
    yield Heading(term.title, 3)
    yield text(term.meaning)
    name = term.quantity
    if with_value and name in problem:
        yield maths(working.step(problem, name))
    elif name in problem.quantities and problem.quantities[name].form == "equation":
        yield maths(equation(problem.symbols[name], working.equation_formula(problem, name)))
    elif name in problem.plan and not working.is_looked_up(formula := problem.plan[name]):
        symbol, written = map(problem.written, (Symbol(name), formula))
        if symbol != written:
            yield maths(equation(symbol, written))


def glossary_page(glossary: Glossary) -> Iterator[Block]:
    """Every term with its explanation."""
    yield Heading("Glossary", 1)
    for term in glossary.terms:
        yield from term_blocks(term, glossary.problem)


def unknown_term(words: str, glossary: Glossary) -> str:
    """What to say of a term that has no entry."""
    near = " or ".join(f"“{term.title}”" for term in glossary.near(words))
    return f"The glossary has no “{words[:60]}”." + (f" Did you mean {near}?" if near else "")
