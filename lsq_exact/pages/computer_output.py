"""Given statistics, as a statistics package prints them."""

from collections.abc import Iterator
from textwrap import dedent

from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief, round_at, significant
from lsq_exact.exact.values import Real
from lsq_exact.pages.solution.givens import legend
from lsq_exact.regression.formulas.inference import inference_names
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.wording import as_given, percent, term_name
from lsq_exact.render.document import Block, Table, Verbatim, text

_LABELS = {"s": "S", "r2": "R-sq", "adjusted_r2": "R-sq(adj)", "n": "n"}
# Their symbols are their formulas, such as n − 2.
_LABELS |= {"df_model": "df(model)", "df": "df(error)", "df_total": "df(total)"}


def computer_output(problem: Problem, with_tests: bool) -> Iterator[Block]:
    """The printout itself if there is one, and otherwise a table of the same figures."""
    summary = problem.source
    assert isinstance(summary, Summary)
    if summary.printout:
        yield Verbatim(tuple(dedent(summary.printout.expandtabs(16)).strip("\n").splitlines()))
        others = [name for name in summary.statistics if name not in summary.margins]
    else:
        names = {b: {"coef": b, **inference_names(b)} for b in problem.coefficients}
        yield _coefficients(problem, summary, names, with_tests)
        tabled = {name for row in names.values() for name in row.values()}
        rest = (name for name in summary.margins if name not in tabled and name not in _LABELS)
        others = [*(name for name in _LABELS if name in summary.statistics), *rest]
    if others:
        labels = {name: _LABELS.get(name) or show(problem.symbols[name]) for name in others}
        yield text(", ".join(f"{v} = {_printed(problem, summary, k)}" for k, v in labels.items()))
    yield from legend(problem)


def _coefficients(
    problem: Problem, summary: Summary, names: dict[str, dict[str, str]], with_tests: bool
) -> Table:
    level, is_one_sided = percent(problem.level), problem.alternative != "two-sided"
    headings = {"coef": "Coef", "se": "SE Coef", "t": "t", "p": "p" + " (one-sided)" * is_one_sided}
    headings |= {"low": f"Lower {level}", "high": f"Upper {level}"}
    roles = {"coef", "se", *("t", "p") * with_tests}
    roles |= {role for row in names.values() for role in row if row[role] in summary.margins}
    shown = [role for role in headings if role in roles]
    rows = (
        (
            term_name(problem.predictors, term),
            *(_printed(problem, summary, names[b][r]) for r in shown),
        )
        for b, term in problem.model.coefficients.items()
    )
    return Table(("Term", *map(headings.__getitem__, shown)), tuple(rows), align="l")


def _printed(problem: Problem, summary: Summary, name: str) -> str:
    """A given figure keeps every digit that it was given to, since answers are worked from it."""
    if not isinstance(value := problem[name], Real):
        return " "
    if margin := summary.margins.get(name):
        return f"{round_at(value, significant(2 * margin, 1).adjusted()):f}".replace("-", "−")
    return as_given(value) if name in summary.statistics else brief(value)
