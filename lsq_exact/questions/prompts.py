"""The wording that asks for a quantity, when its author gives none."""

import re
from collections.abc import Mapping

from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.tree import substitute
from lsq_exact.exact.values import Real
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.variable import Variable
from lsq_exact.regression.wording import CLAIMS, as_given, listed, percent

# By a pattern for the quantity's name. The first that matches is used.
_PROMPTS = {
    "line": "Write the {equation}{scale}.",
    "line_x_on_y": "Write the equation of the line that predicts {x} from {y}.",
    "original_line": "Turn the fitted equation back, to give {own_y} in the form {form}.",
    r"prediction(_\d+)?": "Predict {y} when {point}.",
    r"original_prediction(_\d+)?": "Predict {own_y} itself when {point}.",
    "residual": "Find the residual {case}.",
    "fitted": "List the fitted values, in the order of the rows.",
    "residuals": "List the residuals, in the order of the rows.",
    "mean_x": "Find {symbol}, the mean of {x}.",
    "mean_y": "Find {symbol}, the mean of {y}.",
    "sd_x": "Find {symbol}, the sample standard deviation of {x}.",
    "sd_y": "Find {symbol}, the sample standard deviation of {y}.",
    "slope|intercept|r": "Find the {title}, {symbol}.",
    "s": "Find {symbol}, the standard deviation of the residuals.",
    "sse": "Find {symbol}, the sum of the squared residuals.",
    "sst": "Find {symbol}, the total sum of squares.",
    "explained": "Find the explained sum of squares.",
    "t": "Find t, to test whether the slope is {null}.",
    "p": "Find the {sides} p-value for the slope{claim}.",
    "t_critical": "Find t* for a {level} interval.",
    "t_test|r_critical": "Find the critical value of {letter} for a {sides} test at α = {alpha}.",
    "slope_x_on_y": "Find the slope of the line that predicts {x} from {y}.",
    "intercept_x_on_y": "Find the intercept of the line that predicts {x} from {y}.",
    r".*_(low|high|margin)(_\d+)?": "Find the {role} of the {level} interval for {aim}{where}.",
    r".*_interval(_\d+)?": "Find the {level} interval for {aim}{where}, giving both ends.",
    r"df.*|[tp]_.*|se_.*|adjusted_r2|f": "Find the {title}{where}.",
    "spearman": "Find Spearman's rank correlation.",
    r"sum_.*|s[xy12]{2}|r2|covariance": "Find {symbol}.",
    ".*": "Find {symbol}, the {title}.",
}


def quantity_prompt(problem: Problem, name: str) -> str:
    """A question that asks for a quantity, and states whatever point or test it depends on."""
    template = next(words for pattern, words in _PROMPTS.items() if re.fullmatch(pattern, name))
    return template.format_map(_blanks(problem, name))


def in_lower_case(title: str) -> str:
    """A quantity's title as it stands inside a sentence. A name or a symbol keeps its capital."""
    title = title.removeprefix("The ")
    return title if re.match(r"\w\b|\w+'s", title) else title[0].lower() + title[1:]


def claim_of(problem: Problem) -> str:
    """What the slope's test looks for, in words."""
    x, y, tail = problem.x_variable.name, problem.y_variable.name, problem.alternative
    if problem.null:
        return f"the true slope {CLAIMS[tail]} {brief(problem.null)}"
    if tail == "two-sided":
        return f"{y} has any linear relationship with {x}"
    return f"{y} tends to {'rise' if tail == 'greater' else 'fall'} as {x} rises"


def case_of(problem: Problem) -> str:
    """Which point a residual belongs to, and its scale if that is not y's own."""
    y, scale = problem.source.y_variable, problem.y_variable
    lead = f"in {scale.name} " * bool(scale.transform)
    if row := problem.settings.row:
        return f"{lead}of row {row} (where {listed(_point(problem, -1))})"
    observed = problem.given.get("original_observed", problem.given.get("observed"))
    value = [_stated(y, observed)] if isinstance(observed, Real) else []
    return f"{lead}of a point where {listed([*_point(problem, 0), *value])}"


def _blanks(problem: Problem, name: str) -> Mapping[str, str]:
    quantity, title = problem.quantities[name], in_lower_case(problem.quantities[name].title)
    x, y = listed(each.name for each in problem.predictors), problem.y_variable.name
    number = re.search(r"_(\d+)$", name)
    point = listed(_point(problem, int(number[1]) - 1 if number else 0)) if problem.points else ""
    role, _, aim = title.rstrip(" 0123456789").partition(" for ")
    is_plain = problem.alternative == "two-sided" and not problem.null
    return {
        "title": title,
        "symbol": show(problem.symbols[name]),
        "letter": name[0],
        "x": x,
        "y": y,
        "own_y": problem.source.y_variable.name,
        "equation": "least-squares equation"
        if problem.predictors[1:]
        else f"equation of the least-squares {problem.model.noun}",
        "scale": f" of {y} on {x}" * bool(problem.shape.transforms),
        "form": show(substitute(quantity.formula, problem.symbols)) if quantity.terms else "",
        "point": point,
        "where": f" when {point}" * bool(re.match("mean|prediction|se_mean|se_new", name)),
        "case": case_of(problem) if name == "residual" else "",
        "role": role,
        "aim": aim,
        "level": percent(problem.level),
        "alpha": brief(1 - problem.level),
        "null": brief(problem.null) if problem.null else "zero",
        "sides": "two-sided" if problem.alternative == "two-sided" else "one-sided",
        "claim": "" if is_plain else f", to test whether {claim_of(problem)}",
    }


def _point(problem: Problem, index: int) -> list[str]:
    originals = (variable.original or variable for variable in problem.predictors)
    return list(map(_stated, originals, problem.points[index]))


def _stated(variable: Variable, value: Real) -> str:
    is_group = variable.groups and value in (0, 1)
    words = variable.groups[value == 1] if variable.groups and is_group else as_given(value)
    return f"{variable.name} is {words}"
