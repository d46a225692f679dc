"""The plots and tables of a fit, as blocks that any page can use."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import operand_form, short_exact
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import PAGE_DIGITS, brief, terminating
from lsq_exact.exact.tree import Node, as_node
from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.wording import DATA_DIGITS
from lsq_exact.regression.working import MOST_ROWS_WORKED, WorkTable, cell_form
from lsq_exact.render.document import Curve, Plot, Point, Span, Table

_WIDEST_ACROSS = 72
_FIRST_ROWS, _LAST_ROWS = 5, 2
_CURVE_PIECES = 60
# Finer than any page draws: points that share a cell of this grid cannot be told apart.
_GRID = 200
_ANOVA = {
    "model": "df_model,explained,ms_model,f,p_f",
    "residual": "df,sse,mse,,",
    "total": "df_total,sst,,,",
}


def plots_of(problem: Problem, flagged: Collection[int] = ()) -> list[Plot]:
    """The fit and its residuals and, for a transformed fit of one predictor, the data as given."""
    plots = [scatter_plot(problem, flagged=flagged), residual_plot(problem, flagged)]
    if problem.shape.transforms and problem.model.predictors == 1:
        plots.append(original_plot(problem))
    return plots


def scatter_plot(problem: Problem, with_line: bool = True, flagged: Collection[int] = ()) -> Plot:
    """The points, with the rows in `flagged` marked. With several predictors, y against its fit."""
    data = _data_of(problem)
    x, x_label = _horizontal(problem)
    shape = "line" if problem.model.is_flat else "curve"
    title = f"Data and fitted {shape}" if with_line else "Scatter plot"
    alt = f"Scatter plot of {data.y_variable.name} against {x_label}, with {data.n:,} points"
    return Plot(
        title if len(data.xs) == 1 else "Observed against fitted",
        x_label,
        data.y_variable.label,
        alt + (f" and the fitted {shape}." if with_line else "."),
        _points(x, data.y),
        (fitted_curve(problem),) if with_line else (),
        _flagged(data, x, data.y, flagged),
    )


def residual_plot(problem: Problem, flagged: Collection[int] = ()) -> Plot:
    """The residuals against x or, with several predictors, against the fitted values."""
    data, residuals = _data_of(problem), problem.column("residuals")
    x, x_label = _horizontal(problem)
    low, high = residuals.span()
    return Plot(
        "Residuals",
        x_label,
        "observed − fitted",
        f"Residuals against {x_label}, from {brief(low)} to {brief(high)}, about a line at zero.",
        _points(x, residuals),
        (Curve(tuple((end, Fraction(0)) for end in x.span())),),
        _flagged(data, x, residuals, flagged),
    )


def original_plot(problem: Problem) -> Plot:
    """One transformed predictor's data as they were measured, with the model turned back."""
    source = problem.source
    assert isinstance(source, Dataset)
    x, y = source.x_variables[0], source.y_variable
    formula = problem.quantities["original_line"].formula
    known = {name: problem[name] for name in problem.parts("original_line")}
    points = []
    for at in _steps_across(source.x, _CURVE_PIECES):
        value = Sheet({**known, "original_x": at}, {}).evaluate(formula)
        points += [(at, to_fraction(value))] if isinstance(value, Real) else []
    low, high = source.y.span()
    in_view = tuple(point for point in points if 2 * low - high <= point[1] <= 2 * high - low)
    alt = f"Scatter plot of {y.name} against {x.name}, with the model turned back."
    curves = (Curve(in_view),) if in_view[1:] else ()
    return Plot("In the original units", x.label, y.label, alt, _points(source.x, source.y), curves)


def fitted_curve(problem: Problem, label: str = "") -> Curve:
    """The fit, over the range of the data."""
    across = _steps_across(
        _horizontal(problem)[0], _CURVE_PIECES if problem.model.degree > 1 else 1
    )
    if problem.model.predictors > 1:
        return Curve(tuple(zip(across, across, strict=True)), label)
    known = {name: problem[name] for name in problem.coefficients}
    up = Sheet({**known, "x": across}, {}).evaluate(problem.quantities["line"].formula)
    assert isinstance(up, Column)
    return Curve(tuple(zip(across, up, strict=True)), label)


def _steps_across(column: Column, pieces: int) -> Column:
    low, high = column.span()
    return Column.of(low + (high - low) * step / pieces for step in range(pieces + 1))


def data_table(problem: Problem) -> Table:
    """The source as it was given: laid across when that fits on a line, as textbooks print it."""
    if isinstance(source := problem.source, Summary):
        return statistics_table(problem, source.statistics)
    variables, data = (*source.x_variables, source.y_variable), (*source.xs, source.y)
    labels = [v.label + f", {v.symbol}" * (v.symbol not in ("", v.name)) for v in variables]
    columns = [
        [v.groups[int(value)] if v.groups else _datum(value) for value in column]
        for v, column in zip(variables, data, strict=True)
    ]
    rows = tuple(zip(*columns, strict=True))
    width = max(map(len, labels)) + sum(
        max(len(c if isinstance(c, str) else show(c)) for c in row) + 3 for row in rows
    )
    if width > _WIDEST_ACROSS:
        return Table(tuple(labels), rows)
    across = tuple((label, *cells) for label, cells in zip(labels, columns, strict=True))
    return Table((), across, align="l")


def work_table(
    table: WorkTable,
    digits: int = PAGE_DIGITS,
    blank: bool = False,
    most_rows: int = MOST_ROWS_WORKED,
) -> Table:
    """A table of working. `blank` keeps only the data. Past `most_rows`, the middle is left out."""
    x, data, worked = (
        table.columns[0],
        table.columns[: table.data_columns],
        table.columns[table.data_columns :],
    )

    def row(index: int | None) -> tuple[Span, ...]:
        if index is None:
            return ("", *("…" for _ in table.columns))
        cells = ("" if blank else _cell(column.value(index), digits) for column in worked)
        # A space, since an empty cell would be ruled for writing in.
        return (" ", *(_datum(column.value(index)) for column in data), *cells)

    sums = ("" if blank else _cell(column.sum(), digits) for column in table.columns)
    rows = tuple(map(row, rows_shown(len(x), len(x) if blank else most_rows)))
    return Table(("", *table.headings), rows, ("Σ", *sums), align="l", to_fill_in=blank)


def rows_shown(count: int, most: int) -> Sequence[int | None]:
    """The indexes of a table's rows, with None where some are left out."""
    if count <= max(most, _FIRST_ROWS + _LAST_ROWS + 1):
        return range(count)
    return [*range(_FIRST_ROWS), None, *range(count - _LAST_ROWS, count)]


def _cell(value: Real, digits: int) -> Span:
    node, exact = cell_form(value, digits)
    return node if exact else brief(value, digits)


def _datum(value: Real) -> Node:
    decimal = terminating(value, DATA_DIGITS)
    return as_node(decimal) if decimal is not None else short_exact(value) or operand_form(value)[0]


def statistics_table(problem: Problem, statistics: Mapping[str, Real]) -> Table:
    """Some of a problem's quantities: each one's title, symbol and value."""
    rows = (
        (problem.quantities[name].title, problem.symbols[name], _datum(value))
        for name, value in statistics.items()
    )
    return Table((), tuple(rows), align="llr")


def anova_table(problem: Problem, digits: int = PAGE_DIGITS, blank: Collection[str] = ()) -> Table:
    """The analysis of variance. The quantities named in `blank` are left to be filled in."""

    def cell(name: str) -> str:
        value = problem[name]
        return "" if name in blank else brief(value, digits) if isinstance(value, Real) else " "

    rows = tuple((title, *map(cell, names.split(","))) for title, names in _ANOVA.items())
    header = ("source", "df", "sum of squares", "mean square", "F", "p")
    return Table(header, rows, align="l", to_fill_in=bool(blank))


def _data_of(fit: Problem) -> Dataset:
    if fit.data is None:
        raise InputError("A plot needs the data themselves, not only summary statistics.")
    return fit.data


def _horizontal(fit: Problem) -> tuple[Column, str]:
    data = _data_of(fit)
    if len(data.xs) > 1:
        return fit.column("fitted"), f"fitted {data.y_variable.label}"
    coding = " (0 = {}, 1 = {})".format(*groups) if (groups := fit.x_variable.groups) else ""
    return data.x, fit.x_variable.label + coding


def _points(x: Column, y: Column) -> tuple[Point, ...]:
    """One for each cell of the grid, so that a million rows do not become a million fractions."""
    indexes: Collection[int] = range(len(x))
    if len(x) > _GRID:
        cells = zip(_grid_places(x), _grid_places(y), strict=True)
        indexes = dict(zip(cells, indexes, strict=True)).values()
    return tuple((x[index], y[index]) for index in indexes)


def _grid_places(column: Column) -> list[int]:
    low = min(column.numerators)
    span = max(column.numerators) - low or 1
    return [(value - low) * _GRID // span for value in column.numerators]


def _flagged(data: Dataset, x: Column, y: Column, rows: Collection[int]) -> tuple[Point, ...]:
    wanted = set(rows)
    indexes = [i for i, row in enumerate(data.row_numbers) if row in wanted] if wanted else []
    return tuple((x[index], y[index]) for index in indexes)
