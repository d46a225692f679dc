"""The truth that a written answer is compared with: from a problem, or from one stated value."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.values import Real, to_decimal, to_fraction
from lsq_exact.prose.context import KINDS, Context, Design, Facts, Kind, natural_log
from lsq_exact.prose.rubric import rubric
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.formulas.table import LINE
from lsq_exact.regression.givens import as_fitted
from lsq_exact.regression.notation import Notation, names_of, squashed
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import USUAL_LEVEL, Settings, number_of
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.variable import Variable
from lsq_exact.regression.wording import listed

# log(wage), ln wage, log10_price, "natural log of income"; but not "log length", which is timber.
_LOG_OF = re.compile(
    r"(?i)(?:natural )?(?:ln|log(?:arithm)?)(10|2)?(?: ?\((.+)\)|(?: of (?:the )?|_|(?<!log) )(.+))"
)
# A p-value of 1e-400000 takes seconds to hold as a fraction.
_LEAST_POWER = -300
_MOST_ROWS_CITED = 10_000


def quantity_of(kind: Kind) -> str:
    """The quantity whose value a kind of written answer interprets."""
    return rubric(kind).quantity


def kind_named(spelling: str) -> Kind:
    """The kind of written answer that is meant by its name, or by any name of its quantity."""
    name = names_of(LINE, Notation()).spellings.get(squashed(spelling))
    for kind in KINDS:
        if spelling == kind or quantity_of(kind) == name:
            return kind
    raise InputError(f"{spelling[:40]!r} cannot be interpreted. Choose from {', '.join(KINDS)}.")


def context_of(problem: Problem, kind: Kind, design: Design = "unknown") -> Context:
    """The truth about a problem that a written answer of this kind is compared with."""
    reals = [problem.real(name) for name in problem.parts(quantity_of(kind))]
    is_vanishing = kind == "conclusion" and to_decimal(reals[0]).adjusted() < _LEAST_POWER
    values = [Fraction(0)] if is_vanishing else list(map(to_fraction, reals))
    context = _context(
        kind, values, _together(problem.predictors), problem.y_variable, problem.settings
    )
    return replace(
        context,
        design=design,
        facts=_facts(problem),
        predictors=problem.predictors if problem.predictors[1:] else (),
        is_line=problem.model.has_one_slope,
    )


def stated_context(kind: Kind, value: str, names: Dataset | Summary, settings: Settings) -> Context:
    """The truth from a typed value, about the variables of a source that has no statistics."""
    texts = re.split(r"[,;]| to ", value.strip("()[] ")) if kind == "interval" else [value]
    values = [number_of(text, "The value") for text in texts]
    if kind == "interval" and (len(values) != 2 or values[0] > values[1]):
        raise InputError("Give the interval's two ends, the lower first, as in 2.7,4.3.")
    name = quantity_of(kind)
    if kind != "interval" and not LINE[name].allows(values[0]):
        raise InputError(f"{name} cannot be {value}. Check it, and add % if it is a percentage.")
    fitted = as_fitted(names, settings)
    return _context(kind, values, fitted.x_variables[0], fitted.y_variable, settings)


def _context(
    kind: Kind, values: Sequence[Fraction], x: Variable, y: Variable, settings: Settings
) -> Context:
    (plain_x, log_x), (plain_y, log_y) = _before_log(x), _before_log(y)
    return Context(
        values[0],
        plain_x,
        plain_y,
        waived=frozenset(settings.course.waived.get(kind, ())),
        high=values[-1],
        level=settings.level or USUAL_LEVEL,
        alternative=settings.alternative or "two-sided",
        null=settings.null or Fraction(0),
        groups=x.groups or (),
        log_x=log_x,
        log_y=log_y,
    )


def _together(predictors: Sequence[Variable]) -> Variable:
    """Several predictors as the one thing that R² is credited to."""
    if not predictors[1:]:
        return predictors[0]
    names = tuple(name for each in predictors for name in (each.name, *each.aliases))
    return Variable(listed(each.name for each in predictors), aliases=names)


def _before_log(variable: Variable) -> tuple[Variable, Fraction]:
    """What a logarithm was taken of, and ln of its base; or the variable itself, and 0."""
    if variable.transform and variable.original:
        name, original = f"{variable.transform.logarithm}(it)", variable.original
    else:
        name, original = variable.name, None
    if not (named := _LOG_OF.fullmatch(name)):
        return variable, Fraction(0)
    scale = natural_log(Fraction(named[1])) if named[1] else Fraction(1)
    return original or replace(variable, name=named[2] or named[3]), scale


@lru_cache(maxsize=256)
def _facts(problem: Problem) -> Facts | None:
    if problem.data is None or problem.data.n > _MOST_ROWS_CITED:
        return None
    values = {name: problem[name] for name in ("r2", "r", "slope", "intercept", "s", "mean_y")}
    defined = {name: to_fraction(v) for name, v in values.items() if isinstance(v, Real)}
    on_line = problem.column("residuals").numerators.count(0)
    return Facts(problem.data.n, on_line, *problem.data.x.span(), defined)
