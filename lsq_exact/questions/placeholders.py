"""The placeholders in an author's words, such as {slope}."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache

from lsq_exact.exact.display import result_forms, writing_numbers
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief, round_at
from lsq_exact.exact.values import Real, multiply, to_fraction
from lsq_exact.questions.formulas import Problems, own_name
from lsq_exact.regression.distributions import critical_t, critical_z
from lsq_exact.regression.formulas.table import LINE
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.wording import as_given, listed, percent
from lsq_exact.regression.working import step

# {slope}, {r2:percent}, {slope:exact}, {slope:symbol}, {second.slope}, {x}, {y_unit}, {line}
_PLACEHOLDER = re.compile(r"\{(?:(\w+)\.)?(\w+)(?::(exact|percent|symbol))?\}")
# Names that mean something for some problem, so that it is a fault if this one lacks them.
_USUAL = (*LINE, "x", "y", "x_unit", "y_unit", "at", "observed", "level", "alpha", "t_table")


def filled(
    template: str,
    problems: Problems,
    notation: Notation,
    is_answer: Callable[[Problem, str], bool] = lambda problem, name: False,
) -> str:
    """An author's text with its values in. One that `is_answer` appears as its symbol.

    Braces round anything else are left as they are, unless it looks like a misspelling.
    """

    def replacement(match: re.Match[str]) -> str:
        data, name, style = match.groups()
        problem = problems.get(data or "")
        name = own_name(problem, name) if problem else name
        if problem and style is None and name in (words := _words(problem)):
            return words[name]
        if problem and name == "t_table":
            return _t_table(problem)
        symbols = problem.symbols if problem and name in problem.symbols else notation.symbols
        if name not in _USUAL and name not in symbols and not re.fullmatch(r"b\d+", name):
            if len(name) > 3 and (near := get_close_matches(name, _USUAL, 1, 0.8)):
                raise InputError(f"{match[0]} stands for nothing. Did you mean {{{near[0]}}}?")
            return match[0]
        if style == "symbol":
            return show(symbols[name]) if name in symbols else name
        if problem is None:
            raise InputError(f"there is no data set for {match[0]} to come from. Add one.")
        if not is_answer(problem, name):
            return _in_figures(problem, name, style)
        is_equation = problem.quantities[name].form == "equation"
        return f"the fitted {problem.model.noun}" if is_equation else show(symbols[name])

    return _PLACEHOLDER.sub(replacement, template)


def stated_in(template: str, problems: Problems) -> frozenset[str]:
    """The quantities of a step's own problem whose values a text prints."""
    own = (n for data, n, style in _PLACEHOLDER.findall(template) if not data and style != "symbol")
    problem = problems.get("")
    return frozenset(part for n in own if problem for part in problem.parts(own_name(problem, n)))


@lru_cache(maxsize=16)
def _words(problem: Problem) -> Mapping[str, str]:
    """The names, the units, and whatever the problem states in the data's own units."""
    source, model = problem.source, problem.model
    words = {"x": listed(each.name for each in source.x_variables)}
    words |= {"level": percent(problem.level), "alpha": brief(1 - problem.level)}
    words |= {"null": brief(problem.null)}
    variables = zip((*model.named("x"), "y"), (*source.x_variables, source.y_variable), strict=True)
    for column, variable in variables:
        words |= {column: variable.name, f"{column}_unit": variable.unit or "units"}
    for name, value in problem.given.items():
        if (plain := name.removeprefix("original_")).startswith(("at", "observed")):
            words |= {plain: as_given(value)} if isinstance(value, Real) else {}
    return words | ({"row": str(problem.settings.row)} if problem.settings.row else {})


def _t_table(problem: Problem) -> str:
    """A few entries of a table of t* at the problem's level, for a student to choose among."""
    df = int(to_fraction(problem.real("df")))
    rows = {str(n): critical_t(problem.level, Fraction(n)) for n in range(max(df - 1, 1), df + 3)}
    rows["infinitely many"] = critical_z(problem.level)
    first, *rest = (f"{round_at(t, -3):f} at {n}" for n, t in rows.items() if isinstance(t, Real))
    return listed([f"{first} degree{'s' * (df > 2)} of freedom", *rest])


def _in_figures(problem: Problem, name: str, style: str | None) -> str:
    if name not in problem:
        raise InputError(f"{{{name}}} has no value. {what_it_needs(problem, name)}")
    if problem.parts(name) != (name,):
        return show(step(problem, name)).removeprefix("interval ≈ ").removeprefix("interval = ")
    value = problem.sheet[name]
    if not isinstance(value, Real):
        reason = getattr(value, "reason", "it is a column, which residual_table can show")
        raise InputError(f"{{{name}}} has no single value: {reason}.")
    if style == "percent":
        return brief(multiply(value, Fraction(100)), 3) + "%"
    if style == "exact":
        with writing_numbers("exact"):
            return show(result_forms(value)[0][0])
    return as_given(value) if name in problem.given else brief(value)


def what_it_needs(problem: Problem, name: str) -> str:
    """Why a quantity is out of reach, with the remedy as keys of an exercise file."""
    if name in ("at", "observed"):
        return f"Add {'predict' if name == 'at' else name} = …"
    return re.sub(r"--(\w+)", r"\1 = …", problem.needs(name)).replace("….", "…")
