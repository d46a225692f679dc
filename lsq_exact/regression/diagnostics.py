"""Warnings about a fit, in words, each with the rule that raised it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Literal

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.values import Undefined
from lsq_exact.regression import effort
from lsq_exact.regression import residual_checks as checks
from lsq_exact.regression.dataset import Dataset, is_constant, outside
from lsq_exact.regression.design import Term, terms_of
from lsq_exact.regression.least_squares import LeastSquares, least_squares
from lsq_exact.regression.linear_model import (
    Fit,
    ModelFit,
    fit_model,
    model_of,
    predicted_at,
)
from lsq_exact.regression.model import Model
from lsq_exact.regression.wording import as_given, percent, rows_named, term_name

Kind = Literal[
    "extrapolation", "curvature", "fanning", "dependence", "outlier", "leverage", "influence"
]

# Above this, whatever needs each row is left out unless it is asked for.
MOST_ROWS_EXAMINED = 10_000
_MOST_INFLUENTIAL = 3


@dataclass(frozen=True)
class Caution:
    kind: Kind
    message: str
    rows: tuple[int, ...] = ()


def diagnose(problem: Fit) -> tuple[Caution, ...]:
    """Summary statistics draw no warnings: they hide everything that the rules look at."""
    if (data := problem.data) is None:
        return ()
    fit = solution_of(problem, data)
    return (*extrapolation(problem), *_patterns(data, fit), *_points(problem, data, fit))


def solution_of(problem: Fit, data: Dataset) -> LeastSquares:
    if isinstance(problem, ModelFit):
        return problem.solution
    return least_squares(data.xs, data.y, terms_of(Model()))


def is_quick_to_examine(data: Dataset, model: Model) -> bool:
    return data.n <= MOST_ROWS_EXAMINED and effort.effort_for_rows(data, model) <= effort.QUICK


def extrapolation(problem: Fit) -> Iterator[Caution]:
    if (data := problem.data) is None or problem.at is None:
        return
    for variable, column, value in zip(
        data.x_variables, data.xs, predicted_at(problem), strict=True
    ):
        if outside(column, value):
            low, high = map(as_given, column.span())
            yield Caution(
                "extrapolation",
                f"{variable.name} = {as_given(value)} is outside the data, which run from {low} "
                f"to {high}. Nothing shows that the pattern goes on that far.",
            )


def without(problem: Fit, *rows: int) -> Fit:
    """The same fit with some rows left out."""
    if problem.data is None:
        raise InputError("Summary statistics have no rows to leave out. Give the data themselves.")
    rest, these = reduce(Dataset.without, rows, problem.data), rows_named(rows)
    if len(rest.xs) == 1 and model_of(problem).intercept and is_constant(rest.x):
        raise InputError(
            f"Without {these}, {problem.x_variable.name} is constant (always "
            f"{brief(rest.x[0])}) and there is no slope: it rests on {these} alone."
        )
    try:
        if isinstance(problem, ModelFit):
            return fit_model(rest, problem.model, problem.level, problem.at)
        return replace(problem, source=rest)
    except InputError as error:
        raise InputError(f"Without {these} there is no fit. {error}") from None


def _patterns(data: Dataset, fit: LeastSquares) -> Iterator[Caution]:
    if power := checks.missing_power(fit):
        yield _curvature(data, fit, power)
        # A bend would pass for fanning or dependence, so those are sought in what it leaves.
        fit = least_squares(fit.xs, fit.y, (*fit.terms, power))
    if direction := checks.fanning(fit):
        along = data.x_variables[0].name if len(data.xs) == 1 else "the fitted value"
        yield Caution(
            "fanning",
            f"The residuals {'spread out' if direction > 0 else 'close in'} as {along} grows "
            f"(their squares follow it, p < {percent(checks.FANNING_RISK)}). The fit stays "
            "unbiased, but its standard errors and intervals are unreliable.",
        )
    if checks.is_dependent(fit):
        allowance = " with the curve allowed for" if power else ""
        yield Caution(
            "dependence",
            "Neighbouring rows have similar residuals (Durbin–Watson d = "
            f"{brief(checks.durbin_watson(fit), 3)}{allowance}, one-sided "
            f"p < {percent(checks.DEPENDENCE_RISK)}). If the rows are in time order, the standard "
            "errors are too small.",
        )


def _curvature(data: Dataset, fit: LeastSquares, power: Term) -> Caution:
    if () not in fit.terms:
        remedy = "The data may bend, or may need an intercept."
    elif len(data.xs) > 1:
        remedy = "Add it as a column, or transform that predictor."
    else:
        remedy = f"Try degree {len(power)}, or transform a variable."
    return Caution(
        "curvature",
        f"The residuals follow a curve: adding {term_name(data, power)} improves the fit by more "
        f"than chance would (p < {percent(checks.CURVATURE_RISK)}). {remedy}",
    )


def _points(problem: Fit, data: Dataset, fit: LeastSquares) -> Iterator[Caution]:
    numbers, spread = data.row_numbers, _spread_of_x(fit)
    outliers, extremes = checks.outliers(fit), checks.high_leverage(spread)
    if outliers:
        yield _outlier(fit, outliers, tuple(numbers[index] for index in outliers))
    if extremes:
        yield _leverage(data, spread, extremes, tuple(numbers[index] for index in extremes))
    distances = ((i, checks.cooks_distance(fit, i)) for i in sorted({*outliers, *extremes}))
    influential = [(i, distance) for i, distance in distances if distance is None or distance > 1]
    for index, distance in influential[:_MOST_INFLUENTIAL]:
        yield _influence(problem, numbers[index], distance)


def _spread_of_x(fit: LeastSquares) -> LeastSquares:
    """The fit whose leverage tells how extreme an x is.

    With one predictor that is the straight line: any other curve has high leverage at its ends.
    """
    line = terms_of(Model())
    if fit.terms == line or len(fit.xs) > 1 or is_constant(fit.xs[0]):
        return fit
    return least_squares(fit.xs, fit.y, line)


def _outlier(fit: LeastSquares, indexes: Sequence[int], rows: tuple[int, ...]) -> Caution:
    worst = brief(max((fit.residuals[index] for index in indexes), key=abs))
    return Caution(
        "outlier",
        f"{_rows_lie(rows)} far from the fit of the others ({'largest ' if rows[1:] else ''}"
        f"residual {worst}; p < {percent(checks.OUTLIER_RISK)}, allowing for all {fit.n:,} "
        "points). Look for a recording error, but never drop a point quietly.",
        rows,
    )


def _leverage(
    data: Dataset, fit: LeastSquares, indexes: Sequence[int], rows: tuple[int, ...]
) -> Caution:
    highest, limit = max(fit.leverages[index] for index in indexes), checks.leverage_limit(fit)
    rule = f"above 3p/n = {brief(limit, 2)}" if limit < 1 else "the most there can be"
    where = data.x_variables[0].name if len(data.xs) == 1 else "the predictors"
    return Caution(
        "leverage",
        f"{_rows_lie(rows)} far from the others in {where} (leverage "
        f"{'up to ' if rows[1:] else ''}{brief(highest, 2)}, {rule}). Such a point can pull the "
        "fit towards itself.",
        rows,
    )


def _influence(problem: Fit, row: int, distance: Fraction | None) -> Caution:
    try:
        other = without(problem, row)
    except InputError as error:
        return Caution("influence", str(error), (row,))
    assert distance is not None
    name, title = ("slope", "the slope") if "slope" in problem else ("s", "s")
    before, after = problem[name], other[name]
    change = ""
    if not isinstance(before, Undefined) and not isinstance(after, Undefined):
        change = f": without it {title} goes from {brief(before)} to {brief(after)}"
    return Caution(
        "influence",
        f"Row {row} sways the fit (Cook's distance {brief(distance, 3)}, above 1){change}. "
        "Report both fits.",
        (row,),
    )


def _rows_lie(rows: Sequence[int]) -> str:
    return rows_named(rows).capitalize() + (" lie" if rows[1:] else " lies")
