"""The plots and tables of a fit, as blocks that any page can use."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import operand_form
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import PAGE_DIGITS, brief, terminating
from lsq_exact.exact.tree import Node, as_node
from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.linear_model import Fit, ModelFit, model_of
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.wording import DATA_DIGITS
from lsq_exact.regression.working import MOST_ROWS_WORKED, WorkTable
from lsq_exact.render.document import Curve, Plot, Point, Span, Table

_WIDEST_ACROSS = 72
_FIRST_ROWS, _LAST_ROWS = 5, 2
_CURVE_PIECES = 60
# Finer than any page draws: points that share a cell of this grid cannot be told apart.
_GRID = 200


def scatter_plot(problem: Fit, with_line: bool = True, flagged: Collection[int] = ()) -> Plot:
    """`flagged` holds row numbers. With several predictors, y is plotted against its fit."""
    data = _data_of(problem)
    x, x_label = _horizontal(problem)
    shape = "curve" if model_of(problem).degree > 1 else "line"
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


def residual_plot(problem: Fit, flagged: Collection[int] = ()) -> Plot:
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


def fitted_curve(fit: Fit, label: str = "") -> Curve:
    """Over the range of the data."""
    low, high = _horizontal(fit)[0].span()
    if not isinstance(fit, ModelFit):
        intercept, slope = (to_fraction(fit.real(name)) for name in ("intercept", "slope"))
        return Curve(tuple((end, intercept + slope * end) for end in (low, high)), label)
    if fit.model.predictors > 1:
        return Curve(((low, low), (high, high)), label)
    pieces = _CURVE_PIECES if fit.model.degree > 1 else 1
    x = Column.of(low + (high - low) * step / pieces for step in range(pieces + 1))
    return Curve(tuple(zip(x, fit.solution.predictions([x]), strict=True)), label)


def data_table(source: Dataset | Summary, notation: Notation) -> Table:
    """Every row: laid across when that fits on a line, as textbooks print it."""
    if isinstance(source, Summary):
        return _statistics_table(source, notation)
    labels = [variable.label for variable in (*source.x_variables, source.y_variable)]
    columns = [[_datum(value) for value in column] for column in (*source.xs, source.y)]
    rows = tuple(zip(*columns, strict=True))
    width = max(map(len, labels)) + sum(max(len(show(cell)) for cell in row) + 3 for row in rows)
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
    """`blank` keeps only x and y. Past `most_rows`, the middle rows show only in the totals."""
    x, y, *worked = table.columns

    def row(index: int | None) -> tuple[Span, ...]:
        if index is None:
            return ("", *("…" for _ in table.columns))
        cells = ("" if blank else _cell(column, column[index], digits) for column in worked)
        # A space, since an empty cell would be ruled for writing in.
        return (" ", _datum(x[index]), _datum(y[index]), *cells)

    sums = ("" if blank else _cell(column, column.total(), digits) for column in table.columns)
    rows = tuple(map(row, rows_shown(len(x), len(x) if blank else most_rows)))
    return Table(("", *table.headings), rows, ("Σ", *sums), align="l", to_fill_in=blank)


def rows_shown(count: int, most: int) -> Sequence[int | None]:
    """The indexes of a table's rows, with None where some are left out."""
    if count <= max(most, _FIRST_ROWS + _LAST_ROWS + 1):
        return range(count)
    return [*range(_FIRST_ROWS), None, *range(count - _LAST_ROWS, count)]


def _cell(column: Column, value: Fraction, digits: int) -> Span:
    """Thirds and sevenths stay exact while they are short enough to add up by hand."""
    node, exact = operand_form(value, digits)
    return node if exact and column.denominator < 1000 else brief(value, digits)


def _datum(value: Real) -> Node:
    decimal = terminating(value, DATA_DIGITS)
    return operand_form(value)[0] if decimal is None else as_node(decimal)


def _statistics_table(summary: Summary, notation: Notation) -> Table:
    rows = (
        (QUANTITIES[name].title, notation.symbols[name], _datum(value))
        for name, value in summary.statistics.items()
    )
    return Table((), tuple(rows), align="llr")


def _data_of(fit: Fit) -> Dataset:
    if fit.data is None:
        raise InputError("A plot needs the data themselves, not only summary statistics.")
    return fit.data


def _horizontal(fit: Fit) -> tuple[Column, str]:
    data = _data_of(fit)
    if len(data.xs) > 1:
        return fit.column("fitted"), f"fitted {data.y_variable.label}"
    return data.x, fit.x_variable.label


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
