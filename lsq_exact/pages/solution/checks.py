"""Whether the fit can be trusted: the plots, the warnings, and fits with and without a point."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import brief
from lsq_exact.pages.figures import plots_of, rows_shown
from lsq_exact.pages.solution.parts import cell
from lsq_exact.pages.solution.scope import ROWS_LEFT_OUT, Scope
from lsq_exact.regression.coefficients import coefficients_of
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.diagnostics import without
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.residual_checks import cooks_distance
from lsq_exact.regression.wording import rows_named
from lsq_exact.render.document import Block, Heading, Table, text

_ALL_CLEAR = "The rules find no curvature, fanning, dependence, outlier or high leverage."
_TOO_FEW = "With so few points they can find little, so trust the plots first."
_FEW_POINTS = 10


def plots(scope: Scope) -> Iterator[Block]:
    """The fit and its residuals and, with everything, each row's leverage."""
    if not scope.each_row or scope.fit.data is None:
        return
    named = {row for caution in scope.cautions for row in caution.rows}
    yield Heading("Plots")
    yield from plots_of(scope.fit, named)
    if named:
        yield text("Points that a warning names have their own mark.", tone="quiet")
    if scope.everything:
        yield from (Heading("Row by row"), _rows_table(scope, scope.fit.data))
        if scope.fit.data.n > scope.most_rows:
            yield text("The JSON holds every fitted value and residual.", tone="quiet")


def warnings(scope: Scope) -> Iterator[Block]:
    """What the checks on the residuals found."""
    data = scope.fit.data
    if data is None:
        return
    yield Heading("Warnings" if scope.cautions else "Checks")
    for caution in scope.cautions:
        yield text(f"{caution.kind.capitalize()}: {caution.message}", tone="warning")
        if caution.kind == "influence":
            # Where there is no fit without the point, the warning has said so.
            with suppress(InputError):
                other = without(scope.fit, *caution.rows)
                yield side_by_side(scope.fit, other, caution.rows, scope.digits)
    if scope.rows_left_out:
        yield text(ROWS_LEFT_OUT)
    elif all(caution.kind == "extrapolation" for caution in scope.cautions):
        yield text(_ALL_CLEAR if data.n >= _FEW_POINTS else f"{_ALL_CLEAR} {_TOO_FEW}")


def side_by_side(whole: Problem, rest: Problem, rows: Sequence[int], digits: int) -> Table:
    """The fits with and without some rows."""
    pairs = zip(coefficients_of(whole), coefficients_of(rest), strict=True)
    values = [(one.term, one.estimate, other.estimate) for one, other in pairs]
    if "slope" in whole:
        values[-1] = ("slope", whole["slope"], rest["slope"])
        values.append(("its std. error", whole["se_slope"], rest["se_slope"]))
    titles = {"r2": "R²", "s": "s", "prediction": "prediction", "n": "points"}
    values += [(title, whole[name], rest[name]) for name, title in titles.items() if name in whole]
    return Table(
        ("", f"with {rows_named(rows)}", "without"),
        tuple((title, cell(one, digits), cell(other, digits)) for title, one, other in values),
        align="l",
    )


def _rows_table(scope: Scope, data: Dataset) -> Table:
    solution, numbers = scope.fit.solution, data.row_numbers
    columns = data.y, solution.fitted, solution.residuals, solution.leverages
    header = ("row", "observed", "fitted", "residual", "leverage", "Cook's distance")

    def row(index: int | None) -> tuple[str, ...]:
        if index is None:
            return ("…",) * len(header)
        distance = cooks_distance(solution, index)
        cells = [brief(column[index], scope.digits) for column in columns]
        last = "undefined" if distance is None else brief(distance, scope.digits)
        return (str(numbers[index]), *cells, last)

    return Table(header, tuple(map(row, rows_shown(data.n, scope.most_rows))))
