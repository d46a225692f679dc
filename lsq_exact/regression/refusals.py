"""Why a model cannot be fitted or a quantity found, and what to do instead."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.tree import references
from lsq_exact.regression import effort
from lsq_exact.regression.dataset import Dataset, is_constant
from lsq_exact.regression.least_squares import DependentColumnsError
from lsq_exact.regression.model import Model
from lsq_exact.regression.wording import listed, term_name

if TYPE_CHECKING:
    from lsq_exact.regression.problem import Problem

# The statistics that a question would state, rather than leave to be worked out.
_USUALLY_GIVEN = (
    "n slope intercept sxx sxy syy mean_x mean_y se_slope sd_x sd_y r s sse sst".split()
)


def check_data(data: Dataset, model: Model) -> None:
    """Refuse rows that are too few for the model, too much work, or all at one x."""
    if model.is_line and is_constant(data.x):
        raise InputError(
            f"Every value of {data.x_variables[0].name} is {brief(data.x[0])}, so no slope "
            "fits better than any other. Give at least two different x values."
        )
    if data.n < (needed := len(model.terms)):
        raise InputError(
            f"This model has {needed} coefficients, so it needs at least {needed} points, and "
            f"there are {data.n}. Add more data, or fit {_simpler(model)}."
        )
    if needed > 2 and effort.effort_to_fit(data, model) > effort.MOST:
        raise InputError(
            f"Fitting {needed} coefficients exactly to {data.n:,} rows of numbers this long would "
            f"take too long. Round the data, use fewer rows, or fit {_simpler(model)}."
        )


def _simpler(model: Model) -> str:
    return "a lower degree" if model.degree > 1 else "fewer predictors"


def why_dependent(data: Dataset, model: Model, error: DependentColumnsError) -> str:
    """Which columns repeat each other, and what to leave out."""
    index = error.term[0]
    name, column = data.x_variables[index].name, data.xs[index]
    if not any(error.others):
        remedy = (
            "Leave it out." if model.predictors > 1 else "Give at least two different x values."
        )
        return (
            f"Every value of {name} is {brief(column[0])}, so no coefficient for it fits better "
            f"than any other. {remedy}"
        )
    others = listed(
        term_name(data.x_variables, term) if term else "a constant" for term in error.others
    )
    cause = f"{term_name(data.x_variables, error.term)} can be worked out exactly from {others}"
    if model.degree > 1:
        return (
            f"{cause}, because {name} takes too few different values. "
            f"Fit degree {len(error.term) - 1} or lower."
        )
    return f"{cause}, so these columns are dependent and no one fit is best. Leave one of them out."


def what_is_needed(problem: "Problem", name: str) -> str:
    """A sentence that says what else would bring a quantity within reach."""
    if name not in problem.quantities:
        return f"This model has no {name}."
    missing = list(
        dict.fromkeys(m for part in problem.parts(name) for m in _missing(problem, part))
    )
    if any(each.endswith("observed") for each in missing):
        return f"{name} needs its point. Give --row, or --predict with --observed."
    if any(each.removeprefix("original_").startswith("at") for each in missing):
        return f"{name} needs the x to predict at. Give it with --predict."
    if not missing or not all(each in problem.quantities for each in missing):
        return f"{name} needs the data themselves, not only statistics."
    wanted = lacking(problem, name) or listed(missing)
    return f"{name} cannot be found from the statistics given. It needs {wanted} as well."


def lacking(problem: "Problem", name: str) -> str:
    """The further statistics that would give a quantity: any one of a few, or all of a few."""
    table, parts = problem.quantities, problem.parts(name)

    def suffice(more: Iterable[str]) -> bool:
        return table.reach({*problem.given, *more}).issuperset(parts)

    has_sums = any(each.startswith("sum_") for each in problem.given)
    usual = (*(each for each in table if has_sums and each.startswith("sum_")), *_USUALLY_GIVEN)
    others = [each for each in usual if each in table and each not in problem]
    others = [each for each in others if each not in parts]
    if enough := [each for each in others if suffice([each])]:
        return listed(enough[:3], joined_by="or")
    if not suffice(others):
        return ""
    for each in others[::-1]:
        if suffice(fewer := [other for other in others if other != each]):
            others = fewer
    return listed(others)


def _missing(problem: "Problem", name: str, first: bool = True) -> list[str]:
    """What a quantity's definition rests on that is out of reach."""
    if name in problem:
        return []
    if name not in problem.quantities or (name in _USUALLY_GIVEN and not first):
        return [name]
    inputs = references(problem.quantities[name].formula)
    if name in inputs:
        return [name]
    found = [each for input in inputs for each in _missing(problem, input, first=False)]
    needs_rows = any(each[0] in "xy" for each in found)
    return [name] if needs_rows and not first and not problem.quantities[name].is_column else found
