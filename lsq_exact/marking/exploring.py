"""How well any typed line fits."""

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.rounding import brief
from lsq_exact.marking.figures import agrees
from lsq_exact.marking.linear import read_line
from lsq_exact.regression import quantities as q
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.working import WorkTable


def try_line(problem: Problem, typed: str) -> tuple[bool, str, WorkTable]:
    """Whether it is the least-squares line, its SSE in words, and the table of its misses."""
    best = problem.real("intercept"), problem.real("slope")
    reading = read_line(typed, problem, best)
    if reading.fault:
        raise UnreadableError(reading.fault)
    intercept, slope = (figure.value for figure in reading.figures)
    sheet = Sheet(
        {**problem.given, "intercept": intercept, "slope": slope}, problem.plan_by("deviations")
    )
    headings = q.x, q.y, q.fitted, q.y - q.fitted, (q.y - q.fitted) ** 2
    columns = tuple(c for c in map(sheet.evaluate, headings) if isinstance(c, Column))
    table = WorkTable(tuple(map(problem.notation.written, headings)), columns)
    is_best = agrees(reading.figures, best)
    sse = brief(columns[-1].total(), 6)
    verdict = "That is the least-squares line." if is_best else "Some line does better."
    return is_best, f"Its squared misses add up to {sse}. {verdict}", table
