"""What a problem knows before any work is done: its columns as fitted, its points, its figures."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from lsq_exact.exact.column import flagged
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.style import read_value
from lsq_exact.exact.values import Real, Undefined, compare
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.formulas.general import normal_equation
from lsq_exact.regression.formulas.predictions import suffix_of
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.transforms import NAMED_FUNCTION, Transform
from lsq_exact.regression.variable import Variable, transforms_of
from lsq_exact.regression.wording import listed

if TYPE_CHECKING:
    from lsq_exact.regression.problem import Problem

_BEYOND_RETURN = Undefined("no value of y is transformed to that prediction")


def as_fitted(source: Dataset | Summary, settings: Settings) -> Dataset | Summary:
    """The source with its groups named and its transforms applied."""
    if settings.groups and not any(x.groups for x in source.x_variables):
        source = _with_groups(source, settings.groups)
    if not settings.transform:
        return source
    columns = settings.model(len(source.x_variables)).columns
    variables = dict(zip(columns, (*source.x_variables, source.y_variable), strict=True))
    transforms = transforms_of(settings.transform, variables)
    if isinstance(source, Summary):
        variables |= {column: _unwrapped(variables[column]) for column in transforms}
    *xs, y = (v.transformed(transforms[c]) if c in transforms else v for c, v in variables.items())
    fitted = replace(source, x_variables=tuple(xs), y_variable=y)
    if isinstance(fitted, Summary):
        return fitted
    *across, up = (
        transforms[c].column_of(values, variables[c].name, fitted.row_numbers)
        if c in transforms
        else values
        for c, values in zip(columns, (*fitted.xs, fitted.y), strict=True)
    )
    return replace(fitted, xs=tuple(across), y=up)


def points_of(problem: "Problem") -> tuple[tuple[Real, ...], ...]:
    """The points to predict at, and then any row that is asked about."""
    settings, source = problem.settings, problem.source
    points = tuple(_point(text, problem.predictors) for text in settings.predict or ())
    if settings.observed is not None and (settings.row is not None or not points):
        raise InputError(
            "An observed y is for a new point, so give its x with --predict. For a point in the "
            "data, give --row alone."
        )
    if settings.row is None:
        return points
    if isinstance(source, Summary):
        raise InputError("Statistics have no rows. Give the point with --predict and --observed.")
    index = source.index_of(settings.row)
    return (*points, tuple(column[index] for column in source.xs))


def given_by(problem: "Problem") -> dict[str, Result]:
    """The terms of the test, the points, and the data or the statistics."""
    source, model = problem.source, problem.model
    given: dict[str, Result] = {**terms_of_the_test(problem), **dict(_point_values(problem))}
    if data := problem.data:
        columns = zip(model.named("x"), data.xs, strict=True)
        return given | dict(columns) | {"y": data.y, "n": Fraction(data.n)}
    assert isinstance(source, Summary)
    return given | dict(source.statistics)


def sheet_for(problem: "Problem") -> Sheet:
    """The problem's sheet, with whatever is better found directly than by its formula."""
    plan, table = problem.plan_by("sums"), problem.quantities
    known = dict(problem.given)
    if problem.data and not problem.model.is_line:
        known |= dict(_solved(problem))
    if transform := problem.y_variable.transform:
        known |= dict(_beyond_return(Sheet(known, plan, table), transform, len(problem.points)))
    return Sheet(known, plan, table)


def terms_of_the_test(problem: "Problem") -> dict[str, Real]:
    """The level, and any null other than 0."""
    terms = {"level": problem.level, "null": problem.null}
    return {name: value for name, value in terms.items() if value}


def _with_groups(source: Dataset | Summary, groups: tuple[str, str]) -> Dataset | Summary:
    places = (
        [i for i, column in enumerate(source.xs) if set(column) == {0, 1}]
        if isinstance(source, Dataset)
        else [0]
    )
    if not places:
        raise InputError("Groups need a predictor whose values are 0 and 1. Code it so.")
    named = list(source.x_variables)
    named[places[0]] = replace(
        named[places[0]], style=replace(named[places[0]].style, groups=groups)
    )
    return replace(source, x_variables=tuple(named))


def _unwrapped(variable: Variable) -> Variable:
    """Statistics are of what was fitted, so their variable may be named ln(wage) already."""
    named = NAMED_FUNCTION.fullmatch(variable.name)
    return replace(variable, name=named["of"]) if named else variable


def _point(text: str, predictors: tuple[Variable, ...]) -> tuple[Real, ...]:
    from lsq_exact.tables.inline import split_values

    items = split_values(text) if predictors[1:] else [text]
    originals = [variable.original or variable for variable in predictors]
    if len(items) != len(predictors):
        names = listed(variable.name for variable in originals)
        raise InputError(f"A prediction needs one value for each predictor: {names}.")
    pairs = zip(items, originals, strict=True)
    return tuple(read_value(item, "predict", variable.style) for item, variable in pairs)


def _point_values(problem: "Problem") -> Iterator[tuple[str, Real]]:
    for index, point in enumerate(problem.points):
        names = problem.model.named("at", suffix_of(index))
        yield from map(_in_own_units, names, point, problem.predictors)
    settings, source = problem.settings, problem.source
    if settings.observed is not None:
        observed = read_value(settings.observed, "observed", source.y_variable.style)
        yield _in_own_units("observed", observed, problem.y_variable)
    elif settings.row is not None and isinstance(source, Dataset):
        yield _in_own_units("observed", source.y[source.index_of(settings.row)], problem.y_variable)


def _in_own_units(name: str, value: Real, variable: Variable) -> tuple[str, Real]:
    """A value of a transformed variable is given under another name, and worked from there."""
    if variable.transform and (fault := variable.transform.fault_at(value)):
        raise InputError(
            f"{variable.name} has no value at {brief(value)}: {fault}. Choose another."
        )
    return f"original_{name}" if variable.transform else name, value


def _solved(problem: "Problem") -> Iterator[tuple[str, Real]]:
    """One sweep of the normal equations gives all of these, for any number of rows."""
    solution, model = problem.solution, problem.model
    approximate = any(column.approximate for column in (*solution.xs, solution.y))
    values = {"sse": solution.sse}
    for i, (name, term) in enumerate(model.coefficients.items()):
        values[name] = solution.estimates[i]
        values[f"c_{name}"] = solution.inverse[i][i]
        if not approximate:
            sums = (each.name for each in normal_equation(model, term))
            values |= dict(zip(sums, solution.sums[i], strict=True))
    if not approximate:
        values["sum_yy"] = solution.sums[-1][-1]
    return ((k, flagged(v, approximate)) for k, v in values.items() if k in problem.quantities)


def _beyond_return(sheet: Sheet, transform: Transform, count: int) -> Iterator[tuple[str, Result]]:
    """A negative prediction of √y has a square, but that is no value of y."""
    for name in (f"prediction{suffix_of(index)}" for index in range(count)):
        prediction, back = sheet[name], sheet[f"original_{name}"]
        if isinstance(prediction, Real) and isinstance(back, Real):
            again = transform.at(back)
            if not isinstance(again, Real) or compare(again, prediction):
                yield f"original_{name}", _BEYOND_RETURN
