"""What a solution starts from: the statistics or printout, the transforms and the groups."""

from collections.abc import Iterator, Sequence

from lsq_exact.exact.printing import show
from lsq_exact.exact.values import Real
from lsq_exact.pages.figures import statistics_table
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.wording import as_given, listed
from lsq_exact.render.document import Block, Heading, Table, text


def described(problem: Problem) -> Iterator[Block]:
    """How the source was read, and what the letters stand for if that is not plain."""
    if isinstance(source := problem.source, Summary):
        yield from _printout(problem, source)
        typed = {k: v for k, v in source.statistics.items() if k not in source.margins}
        yield from (Heading("Given"), statistics_table(problem, typed)) if typed else ()
    yield from legend(problem)
    if problem.data and any(each.approximate for each in (*problem.data.xs, problem.data.y)):
        yield text(
            "Transformed values that have no exact decimal are marked ≈, and so is all that "
            "follows from them. Every digit shown is right."
        )


def legend(problem: Problem) -> Iterator[Block]:
    """What the letters stand for, where that is not plain."""
    columns = problem.model.columns
    variables = dict(zip(columns, (*problem.predictors, problem.y_variable), strict=True))
    meanings = [
        f"{show(problem.symbols[column])} is {v.label}"
        for column, v in variables.items()
        if v.transform or v.symbol or column[1:]
        if show(problem.symbols[column]) != v.label and v.name != column
    ]
    if meanings:
        yield text(f"Here {listed(meanings)}.")
    for column, variable in variables.items():
        if variable.groups:
            zero, one = variable.groups
            yield text(f"{show(problem.symbols[column])} is 0 for {zero} and 1 for {one}.")


def place_of(problem: Problem, point: Sequence[Real]) -> str:
    """Where a prediction is made: hours = 6 and group = treated."""
    originals = (variable.original or variable for variable in problem.predictors)
    return listed(
        f"{v.name} = {v.groups[value == 1] if v.groups and value in (0, 1) else as_given(value)}"
        for v, value in zip(originals, point, strict=True)
    )


def _printout(problem: Problem, summary: Summary) -> Iterator[Block]:
    if not summary.as_printed:
        return
    rows = tuple(
        (label, digits, problem.quantities[name].title)
        for name, label, digits in summary.as_printed
    )
    yield Heading("How the printout was read")
    yield Table(("label", "printed", "read as"), rows, align="lrl")
    yield text("These figures are rounded, so whatever is worked from them is too.", tone="quiet")
