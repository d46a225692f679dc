"""A fit's coefficients as the rows of the usual table."""

from dataclasses import dataclass

from lsq_exact.exact.values import Value
from lsq_exact.regression.formulas.inference import inference_names
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.wording import term_name


@dataclass(frozen=True)
class Coefficient:
    """A term's estimate, with its standard error, its test and the ends of its interval."""

    term: str
    estimate: Value
    se: Value
    t: Value
    p: Value
    low: Value
    high: Value


def coefficients_of(problem: Problem) -> tuple[Coefficient, ...]:
    """The intercept first, then by power or in the order of the predictors."""
    return tuple(
        Coefficient(
            term_name(problem.predictors, term),
            problem[coefficient],
            **{role: problem[name] for role, name in inference_names(coefficient).items()},
        )
        for coefficient, term in problem.model.coefficients.items()
    )
