"""The questions that bare data, statistics or a printout get."""

from collections.abc import Iterator
from dataclasses import replace

from lsq_exact.course.schema import StepEntry
from lsq_exact.exact.tree import references
from lsq_exact.exact.values import Undefined
from lsq_exact.prose.context import Kind
from lsq_exact.questions.interpretation import quantity_of
from lsq_exact.regression.formulas.inference import inference_names
from lsq_exact.regression.formulas.predictions import suffix_of
from lsq_exact.regression.formulas.table import FormulaTable
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import Quantity, Route

# More rows than this are too many to type as a list.
MOST_ROWS_TYPED = 12

_TO_THE_SLOPE: dict[Route, tuple[str, ...]] = {
    "deviations": ("mean_x", "mean_y", "sxx", "sxy"),
    "sums": ("sum_x", "sum_y", "sum_xx", "sum_xy", "sxx", "sxy"),
    "correlation": ("mean_x", "mean_y", "sd_x", "sd_y", "r"),
}
# To find one of these from those is a puzzle, and no standard question.
_LATER_RESULTS = {
    **{name: {"slope"} for name in ("mean_x", "sxx", "sd_x", "sd_y")},
    "r": {"t"},
    "r2": {"f"},
    "t": {"f"},
    "s": {"se_slope"},
    "sst": {"explained", "r2"},
}


def standard_steps(problem: Problem, tested: bool = False) -> tuple[StepEntry, ...]:
    """A question for each main result that follows from what is given, and is not given itself.

    A slope's test is included if `tested`, or if the problem states its terms or is a printout.
    Papers that are already out rely on this list, so a problem's questions must never change.
    """
    settings, is_printout = problem.settings, problem.is_printout
    is_partial = "line" not in problem
    tested |= is_printout or is_partial or bool(settings.alternative) or settings.null is not None
    names = [
        *(() if is_printout else _to_the_coefficients(problem)),
        *_from_the_equation(problem),
        *(() if is_printout else ("residuals", "sse", "sst")),
        *("r",) * (is_printout or is_partial),
        "r2",
        *("adjusted_r2",) * (not problem.model.has_one_slope),
        *("s",) * tested,
    ]
    puzzles = set() if tested or problem.data else _roundabout(problem)
    names = [name for name in dict.fromkeys(names) if name not in puzzles]
    kinds: tuple[Kind, ...] = ("slope", "r2", "residual")
    return (
        *(StepEntry(ask=name) for name in names if _can_ask(problem, name)),
        *_sentences(problem, *(kind for kind in kinds if kind not in puzzles)),
        *(_test(problem) if tested else ()),
    )


def _roundabout(problem: Problem) -> set[str]:
    """What follows from the statistics only by working a later result backwards."""

    def direct(quantity: Quantity) -> Quantity:
        later = _LATER_RESULTS.get(quantity.name, set())
        kept = (each for each in quantity.backwards if not later or later - set(references(each)))
        return replace(quantity, backwards=tuple(kept))

    table = FormulaTable(map(direct, problem.quantities.values()))
    return problem.plan.keys() - table.plan(frozenset(problem.given), problem.route).keys()


def _to_the_coefficients(problem: Problem) -> tuple[str, ...]:
    if problem.model.is_line:
        return (*_TO_THE_SLOPE[problem.route], "slope", "intercept")
    sums = ("sum_xx", "sum_xy") if problem.model.has_one_slope else ()
    return (*sums, *reversed(problem.coefficients))


def _from_the_equation(problem: Problem) -> Iterator[str]:
    yield from ("line", "original_line")
    for suffix in map(suffix_of, range(len(problem.points))):
        yield f"prediction{suffix}"
        yield from [f"original_prediction{suffix}"] if problem.y_variable.transform else ()
    yield "residual"


def _test(problem: Problem) -> Iterator[StepEntry]:
    """The whole test of a lone slope; or, among several, the last one's t and interval."""
    coefficient = problem.coefficients[-1]
    names = inference_names(coefficient)
    if _has(problem, "t") and _has(problem, "slope"):
        yield from (StepEntry(hypothesis="null"), StepEntry(hypothesis="alternative"))
    # Among several coefficients, a standard error needs the inverse of a matrix.
    is_told = not problem.model.has_one_slope and _can_ask(problem, names["se"])
    told = f"{{{names['se']}:symbol}} = {{{names['se']}}}. Find t for {{{coefficient}:symbol}}."
    for role in ("se", "t", "p")[is_told:]:
        if _can_ask(problem, names[role]):
            yield StepEntry(ask=names[role], prompt=told * (is_told and role == "t"))
    yield from _sentences(problem, "conclusion")
    if _can_ask(problem, interval := f"{coefficient}_interval"):
        yield StepEntry(ask=interval)
    yield from _sentences(problem, "interval")


def _sentences(problem: Problem, *kinds: Kind) -> Iterator[StepEntry]:
    """Only where there is one slope, on a scale that has a reading in words."""
    is_readable = all(each.logarithm for each in problem.shape.transforms)
    if problem.model.has_one_slope and is_readable:
        yield from (StepEntry(interpret=k) for k in kinds if _has(problem, quantity_of(k)))


def _can_ask(problem: Problem, name: str) -> bool:
    if name == "residuals" and not (problem.data and problem.data.n <= MOST_ROWS_TYPED):
        return False
    return name not in problem.given and _has(problem, name)


def _has(problem: Problem, name: str) -> bool:
    return not any(isinstance(problem.sheet[part], Undefined) for part in problem.parts(name))
