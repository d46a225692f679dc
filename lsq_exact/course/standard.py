"""The questions that bare data gets, and the wording that an author may leave out."""

from lsq_exact.course.schema import StepEntry
from lsq_exact.exact.values import Undefined
from lsq_exact.prose.context import KINDS, Kind
from lsq_exact.prose.rubric import rubric
from lsq_exact.questions.interpretation import quantity_of
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import Route

# More rows than this are too many to type as a list.
MOST_ROWS_TYPED = 12

_TO_THE_SLOPE: dict[Route, tuple[str, ...]] = {
    "deviations": ("mean_x", "mean_y", "sxx", "sxy"),
    "sums": ("sum_x", "sum_y", "sum_xx", "sum_xy", "sxx", "sxy"),
    "correlation": ("mean_x", "mean_y", "sd_x", "sd_y", "r"),
}
_FROM_THE_SLOPE = ("slope", "intercept", "line", "prediction", "residuals", "sse", "sst", "r2")
_WRITTEN: tuple[Kind, ...] = ("slope", "r2")

SENTENCE_SUBJECTS = {kind: rubric(kind).subject for kind in KINDS}


def standard_steps(problem: Problem) -> tuple[StepEntry, ...]:
    def can_ask(name: str) -> bool:
        if name == "residuals" and not (problem.data and problem.data.n <= MOST_ROWS_TYPED):
            return False
        return name == "line" or (name not in problem.given and is_defined(name))

    def is_defined(name: str) -> bool:
        return not isinstance(problem.sheet[name], Undefined)

    names = filter(can_ask, (*_TO_THE_SLOPE[problem.route], *_FROM_THE_SLOPE))
    return (
        *(StepEntry(ask=name) for name in names),
        *(StepEntry(interpret=kind) for kind in _WRITTEN if is_defined(quantity_of(kind))),
    )
