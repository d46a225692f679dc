"""The placeholders in an author's words, such as {slope}."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from fractions import Fraction

from lsq_exact.exact.display import result_forms
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.values import Real, multiply
from lsq_exact.questions.formulas import value_of
from lsq_exact.regression.linear_model import Fit
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.regression.working import line_step

# {slope}, {r2:percent}, {slope:exact}, {slope:symbol}, {second.slope}, {x}, {y_unit}, {line}
_PLACEHOLDER = re.compile(r"\{(?:(\w+)\.)?(\w+)(?::(exact|percent|symbol))?\}")
_NEVER_ANSWERS = ("n", "at", "level")
_WORDS = ("x", "y", "x_unit", "y_unit", "line")
_NUMBERS = re.compile("|".join([*QUANTITIES, *_NEVER_ANSWERS, r"b\d+"]))


def filled(
    template: str,
    fit: Fit | None,
    fits: Mapping[str, Fit],
    notation: Notation,
    conceal: bool = False,
) -> str:
    """Braces round anything else are left as they are, unless it looks like a misspelling."""

    def replacement(match: re.Match[str]) -> str:
        data, name, style = match.groups()
        if name not in _WORDS and not _NUMBERS.fullmatch(name):
            if len(name) > 3 and (near := get_close_matches(name, [*_WORDS, *QUANTITIES], 1, 0.8)):
                raise InputError(f"{match[0]} stands for nothing. Did you mean {{{near[0]}}}?")
            return match[0]
        symbol = show(notation.symbols[name]) if name in QUANTITIES else name
        if style == "symbol":
            return symbol
        if (source := fits.get(data) if data else fit) is None:
            raise InputError(f"there is no data set for {match[0]} to come from. Add one.")
        if name in _WORDS:
            return _in_words(source, name, conceal)
        given = source.given if isinstance(source, Problem) else ()
        hidden = conceal and name not in (*_NEVER_ANSWERS, *given)
        return symbol if hidden else _in_figures(source, name, style)

    return _PLACEHOLDER.sub(replacement, template)


def _in_words(fit: Fit, name: str, conceal: bool) -> str:
    if name != "line":
        variable = fit.x_variable if name.startswith("x") else fit.y_variable
        return variable.unit or "units" if name.endswith("_unit") else variable.name
    if not isinstance(fit, Problem):
        raise InputError("{line} is for a straight line with an intercept. Use {b1} and the like.")
    return "the fitted line" if conceal else show(line_step(fit))


def _in_figures(fit: Fit, name: str, style: str | None) -> str:
    value = value_of(fit, name)
    if not isinstance(value, Real):
        reason = getattr(value, "reason", "it is a column, which residual_table can show")
        raise InputError(f"{{{name}}} has no single value: {reason}.")
    if style == "percent" or name == "level":
        return brief(multiply(value, Fraction(100)), 3) + "%"
    return show(result_forms(value)[0][0]) if style == "exact" else brief(value)
