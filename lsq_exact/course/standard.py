"""The questions that bare data gets, and the wording that an author may leave out."""

from lsq_exact.course.schema import StepEntry
from lsq_exact.exact.values import Undefined
from lsq_exact.prose.context import KINDS, Kind
from lsq_exact.prose.rubric import rubric
from lsq_exact.questions.interpretation import quantity_of
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES, Route

# More rows than this are too many to type as a list.
MOST_ROWS_TYPED = 12

_TO_THE_SLOPE: dict[Route, tuple[str, ...]] = {
    "deviations": ("mean_x", "mean_y", "sxx", "sxy"),
    "sums": ("sum_x", "sum_y", "sum_xx", "sum_xy", "sxx", "sxy"),
    "correlation": ("mean_x", "mean_y", "sd_x", "sd_y", "r"),
}
_FROM_THE_SLOPE = ("slope", "intercept", "line", "prediction", "residuals", "sse", "sst", "r2")
_WRITTEN: tuple[Kind, ...] = ("slope", "r2")

_PROMPTS = {
    "line": "Write the equation of the least-squares line.",
    "prediction": "Predict {y} when {x} is {at}.",
    "fitted": "List the fitted values, in the order of the rows.",
    "residuals": "List the residuals, in the order of the rows.",
    "mean_x": "Find {mean_x:symbol}, the mean of {x}.",
    "mean_y": "Find {mean_y:symbol}, the mean of {y}.",
    "sd_x": "Find {sd_x:symbol}, the sample standard deviation of {x}.",
    "sd_y": "Find {sd_y:symbol}, the sample standard deviation of {y}.",
    "slope": "Find the slope, {slope:symbol}.",
    "intercept": "Find the intercept, {intercept:symbol}.",
    "r": "Find the correlation, r.",
    "s": "Find s, the standard deviation of the residuals.",
    "sse": "Find {sse:symbol}, the sum of the squared residuals.",
    "sst": "Find {sst:symbol}, the total sum of squares.",
    "explained": "Find the explained sum of squares.",
    "df": "Find the degrees of freedom.",
    "t": "Find t, to test whether the slope is zero.",
    "p": "Find the two-sided p-value for the slope.",
    "t_critical": "Find t* for a {level} interval.",
    "se_slope": "Find the standard error of the slope.",
    "spearman": "Find Spearman's rank correlation.",
    "slope_x_on_y": "Find the slope of the line that predicts {x} from {y}.",
    "intercept_x_on_y": "Find the intercept of the line that predicts {x} from {y}.",
}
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


def quantity_prompt(name: str) -> str:
    if name.endswith(("_low", "_high")):
        end, subject = QUANTITIES[name].title.split(" for ")
        where = " when {x} is {at}" if name.startswith(("mean", "prediction")) else ""
        return f"Find the {end.lower()} of the {{level}} interval for {subject}{where}."
    return _PROMPTS.get(name, f"Find {{{name}:symbol}}.")
