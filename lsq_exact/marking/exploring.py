"""How well any typed line fits."""

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import total
from lsq_exact.marking.figures import agrees
from lsq_exact.marking.linear import read_line
from lsq_exact.regression import quantities as q
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.working import worked


def try_line(problem: Problem, typed: str) -> tuple[bool, str]:
    """Whether it is the least-squares line, and its residuals and SSE in words."""
    best = problem.real("intercept"), problem.real("slope")
    reading = read_line(typed, problem, best)
    if reading.fault:
        raise UnreadableError(reading.fault)
    intercept, slope = (figure.value for figure in reading.figures)
    sheet = Sheet(
        {**problem.given, "intercept": intercept, "slope": slope}, problem.plan_by("deviations")
    )
    sse = worked("sse", total(q.residuals**2), sheet, problem.notation.symbols)
    residuals = worked("residuals", q.y - q.fitted, sheet, problem.notation.symbols)
    is_best = agrees(reading.figures, best)
    verdict = "That is the least-squares line." if is_best else "Some line does better."
    return is_best, f"{show(residuals)}, so {show(sse)}. {verdict}"
