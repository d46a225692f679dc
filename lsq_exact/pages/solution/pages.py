"""A worked solution, as a page or as JSON, for the straight line or any other model."""

from collections.abc import Iterator, Sequence
from typing import Any

from lsq_exact.exact.rounding import JSON_DIGITS, PAGE_DIGITS
from lsq_exact.pages.solution import checks, line, normal_equations, words
from lsq_exact.pages.solution.json_data import as_data
from lsq_exact.pages.solution.scope import Scope, scope_of
from lsq_exact.regression.linear_model import Fit, ModelFit, predictors_of
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.wording import listed, rows_named
from lsq_exact.render.document import Block, Document, Heading, text


def solution_document(
    problem: Fit,
    *,
    digits: int = PAGE_DIGITS,
    everything: bool = False,
    without: Sequence[int] = (),
    notation: Notation | None = None,
) -> Document:
    """The working, the plots and the conclusion; `everything` adds inference and every row.

    The rows in `without` are left out, and the fit with them is shown beside the result.
    `notation` serves a ModelFit: a Problem has its own.
    """
    scope = scope_of(problem, digits, everything, without)
    title = _title(scope)
    return Document(title, (Heading(title, 1), *_blocks(scope, notation or Notation())))


def solution_json(
    problem: Fit,
    *,
    digits: int = JSON_DIGITS,
    everything: bool = False,
    without: Sequence[int] = (),
) -> dict[str, Any]:
    """Every quantity. Those that need each row of very large data wait for `everything`."""
    return as_data(scope_of(problem, digits, everything, without))


def _blocks(scope: Scope, notation: Notation) -> Iterator[Block]:
    fit = scope.fit
    yield from _introduction(scope)
    if isinstance(fit, ModelFit):
        yield from normal_equations.working(fit, scope, notation)
    else:
        yield from line.working(fit, scope)
    yield from checks.plots(scope)
    yield from checks.warnings(scope)
    yield from words.conclusion(scope)


def _title(scope: Scope) -> str:
    fit = scope.fit
    names = listed((variable.name for variable in predictors_of(fit)), most=4)
    return f"Least squares: {fit.y_variable.name} on {names}"


def _introduction(scope: Scope) -> Iterator[Block]:
    data, whole = scope.fit.data, scope.whole.data
    if data is None or whole is None:
        return
    sentence = f"The fit uses {data.n:,} points."
    if skipped := whole.skipped_rows:
        sentence += f" Skipped for a missing value: {rows_named(skipped)}."
    if scope.without:
        sentence += f" Left out as asked: {rows_named(scope.without)}."
    yield text(sentence)
    if scope.without:
        yield checks.side_by_side(scope.whole, scope.fit, scope.without, scope.digits)
