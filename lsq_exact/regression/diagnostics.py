"""Warnings about a fit, in words, each with the rule that raised it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Literal

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.values import Undefined, to_fraction
from lsq_exact.regression import effort
from lsq_exact.regression import residual_checks as checks
from lsq_exact.regression.dataset import Dataset, is_constant, outside
from lsq_exact.regression.least_squares import LeastSquares, least_squares
from lsq_exact.regression.model import Model, Term
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.wording import as_given, percent, rows_named, term_name

Kind = Literal[
    "extrapolation", "curvature", "fanning", "dependence", "outlier", "leverage", "influence"
]

# Above this, whatever needs each row is left out unless it is asked for.
MOST_ROWS_EXAMINED = 10_000


@dataclass(frozen=True)
class Caution:
    """A warning, with the numbers of any rows that it is about."""

    kind: Kind
    message: str
    rows: tuple[int, ...] = ()


def diagnose(problem: Problem) -> tuple[Caution, ...]:
    """Every warning about a fit. Summary statistics hide all that the rules look at."""
    if (data := problem.data) is None:
        return ()
    return (*extrapolation(problem), *_patterns(data, problem.solution), *_points(problem, data))


def is_quick_to_examine(data: Dataset, model: Model) -> bool:
    """Whether looking at every row takes under about a second."""
    return data.n <= MOST_ROWS_EXAMINED and effort.effort_for_rows(data, model) <= effort.QUICK


def extrapolation(problem: Problem) -> Iterator[Caution]:
    """A warning for each value to predict at that lies outside the data, in their own units."""
    if not isinstance(data := problem.source, Dataset):
        return
    for point in problem.points:
        for variable, column, value in zip(data.x_variables, data.xs, point, strict=True):
            if outside(column, to_fraction(value)):
                low, high = map(as_given, column.span())
                yield Caution(
                    "extrapolation",
                    f"{variable.name} = {as_given(value)} is outside the data, which run from "
                    f"{low} to {high}. Nothing shows that the pattern goes on that far.",
                )


def without(problem: Problem, *rows: int) -> Problem:
    """The same fit with some rows left out."""
    if not isinstance(problem.source, Dataset):
        raise InputError("Summary statistics have no rows to leave out. Give the data themselves.")
    rest, these = reduce(Dataset.without, rows, problem.source), rows_named(rows)
    if len(rest.xs) == 1 and problem.model.intercept and is_constant(rest.x):
        raise InputError(
            f"Without {these}, {rest.x_variables[0].name} is constant (always "
            f"{brief(rest.x[0])}) and there is no slope: it rests on {these} alone."
        )
    row = None if problem.settings.row in rows else problem.settings.row
    try:
        return replace(problem, source=rest, settings=replace(problem.settings, row=row))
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
            f"{brief(checks.durbin_watson(fit.residuals), 3)}{allowance}, one-sided "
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
        f"The residuals follow a curve: adding {term_name(data.x_variables, power)} "
        "improves the fit by more "
        f"than chance would (p < {percent(checks.CURVATURE_RISK)}). {remedy}",
    )


def _points(problem: Problem, data: Dataset) -> Iterator[Caution]:
    fit, numbers, spread = problem.solution, data.row_numbers, _spread_of_x(problem.solution)
    outliers, pulling = checks.outliers(fit), checks.pulling_points(fit, spread)
    if outliers:
        yield _outlier(fit, outliers, tuple(numbers[index] for index in outliers))
    if pulling:
        yield _leverage(data, spread, pulling, tuple(numbers[index] for index in pulling))
    if suspects := sorted({*outliers, *pulling}):
        distance = checks.cooks_distance(fit, *suspects)
        if distance is None or distance > 1:
            yield _influence(problem, tuple(numbers[index] for index in suspects), distance)


def _spread_of_x(fit: LeastSquares) -> LeastSquares:
    """The fit whose leverage tells how extreme an x is.

    With one predictor that is the straight line: any other curve has high leverage at its ends.
    """
    line = Model().terms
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
    where = data.x_variables[0].name if len(data.xs) == 1 else "the predictors"
    if highest == 1:
        rule = "leverage 1, the most there can be), so no other point can check the fit there"
    else:
        rule = (
            f"leverage {'up to ' if rows[1:] else ''}{brief(highest, 2)}, above 2p/n = "
            f"{brief(limit, 2)}) and off their pattern (p < {percent(checks.LEVERAGE_RISK)})"
        )
    return Caution(
        "leverage",
        f"{_rows_lie(rows)} far from the others in {where} ({rule}. Such a point pulls the fit "
        "towards itself.",
        rows,
    )


def _influence(problem: Problem, rows: tuple[int, ...], distance: Fraction | None) -> Caution:
    try:
        other = without(problem, *rows)
    except InputError as error:
        return Caution("influence", str(error), rows)
    if distance is None:
        return Caution("influence", f"Without {rows_named(rows)} there is no fit.", rows)
    name, title = ("slope", "the slope") if "slope" in problem else ("s", "s")
    before, after = problem[name], other[name]
    sway, it = ("together sway", "them") if rows[1:] else ("sways", "it")
    change = ""
    if not isinstance(before, Undefined) and not isinstance(after, Undefined):
        change = f": without {it} {title} goes from {brief(before)} to {brief(after)}"
    return Caution(
        "influence",
        f"{rows_named(rows).capitalize()} {sway} the fit (Cook's distance {brief(distance, 3)}, "
        f"above 1){change}. Report both fits.",
        rows,
    )


def _rows_lie(rows: Sequence[int]) -> str:
    return rows_named(rows).capitalize() + (" lie" if rows[1:] else " lies")
