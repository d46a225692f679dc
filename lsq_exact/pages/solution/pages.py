"""A worked solution, as a page or as JSON, for the straight line or any other model."""

from collections.abc import Iterator, Sequence
from typing import Any

from lsq_exact.exact.display import writing_numbers
from lsq_exact.exact.rounding import JSON_DIGITS, PAGE_DIGITS
from lsq_exact.pages.solution import checks, givens, words, working
from lsq_exact.pages.solution.json_data import as_data
from lsq_exact.pages.solution.scope import Scope, scope_of
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.wording import listed, rows_named
from lsq_exact.render.document import Block, Document, Heading, text


def solution_document(
    problem: Problem,
    *,
    digits: int = PAGE_DIGITS,
    everything: bool = False,
    without: Sequence[int] = (),
) -> Document:
    """The working, the plots and the conclusion; `everything` adds inference and every row.

    The rows in `without` are left out, and the fit with them is shown beside the result.
    """
    scope = scope_of(problem, digits, everything, without)
    title = _title(scope)
    with writing_numbers(problem.settings.numbers):
        return Document(title, (Heading(title, 1), *_blocks(scope)))


def solution_json(
    problem: Problem,
    *,
    digits: int = JSON_DIGITS,
    everything: bool = False,
    without: Sequence[int] = (),
) -> dict[str, Any]:
    """Every quantity. Those that need each row of very large data wait for `everything`."""
    return as_data(scope_of(problem, digits, everything, without))


def _blocks(scope: Scope) -> Iterator[Block]:
    yield from _introduction(scope)
    yield from givens.described(scope.fit)
    yield from working.sections(scope)
    yield from checks.plots(scope)
    yield from checks.warnings(scope)
    yield from words.conclusion(scope)


def _title(scope: Scope) -> str:
    fit = scope.fit
    names = listed((variable.name for variable in fit.predictors), most=4)
    return f"Least squares: {fit.y_variable.name} on {names}"


def _introduction(scope: Scope) -> Iterator[Block]:
    data, whole = scope.fit.data, scope.whole.data
    if data is None or whole is None:
        return
    sentence = f"The fit uses {data.n:,} points."
    sentence += "".join(f" {each.note}" for each in whole.left_out)
    if scope.without:
        sentence += f" Left out as asked: {rows_named(scope.without)}."
    yield text(sentence)
    if scope.without:
        yield checks.side_by_side(scope.whole, scope.fit, scope.without, scope.digits)
