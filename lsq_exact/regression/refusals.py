"""Why a model cannot be fitted to some data, and what to do instead."""

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import brief
from lsq_exact.regression import effort
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.design import terms_of
from lsq_exact.regression.least_squares import DependentColumnsError
from lsq_exact.regression.model import Model
from lsq_exact.regression.wording import listed, term_name


def check_size(data: Dataset, model: Model) -> None:
    if data.n < (needed := len(terms_of(model))):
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
    others = listed(term_name(data, term) if term else "a constant" for term in error.others)
    cause = f"{term_name(data, error.term)} can be worked out exactly from {others}"
    if model.degree > 1:
        return (
            f"{cause}, because {name} takes too few different values. "
            f"Fit degree {len(error.term) - 1} or lower."
        )
    return f"{cause}, so these columns are dependent and no one fit is best. Leave one of them out."
