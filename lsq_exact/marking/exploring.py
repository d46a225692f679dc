"""How well any typed line fits."""

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.tree import Node, Symbol
from lsq_exact.marking.typed_equation import read_equation
from lsq_exact.marking.typed_values import agrees, in_step, values_on
from lsq_exact.regression import quantities as q
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.working import WorkTable


def try_line(problem: Problem, typed: str) -> tuple[bool, str, WorkTable]:
    """Whether it is the least-squares line, its SSE in words, and the table of its misses."""
    line, noun = read_equation(typed, problem, "line"), problem.model.noun
    if line.fault or line.parts != problem.coefficients:
        raise UnreadableError(line.fault or f"Write the {noun} in the variables that are fitted.")
    tried = {part: figure.value for part, figure in zip(line.parts, line.figures, strict=True)}
    sheet = Sheet({**problem.given, **tried}, problem.plan_by("deviations"))
    data = (*map(Symbol, problem.model.named("x")), q.y)
    headings: tuple[Node, ...] = *data, q.fitted, q.y - q.fitted, (q.y - q.fitted) ** 2
    columns = tuple(c for c in map(sheet.evaluate, headings) if isinstance(c, Column))
    table = WorkTable(tuple(map(problem.written, headings)), columns, len(data))
    is_best = agrees(in_step(line.figures), values_on(problem.sheet, "line"))
    sse = brief(columns[-1].sum(), 6)
    verdict = f"That is the least-squares {noun}." if is_best else f"Some {noun} does better."
    return is_best, f"Its squared misses add up to {sse}. {verdict}", table
