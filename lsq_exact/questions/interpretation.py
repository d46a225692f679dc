"""What the grader of written answers needs to know about a problem."""

from functools import lru_cache

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.values import Undefined, to_fraction
from lsq_exact.prose.context import KINDS, Context, Design, Facts, Kind
from lsq_exact.prose.rubric import rubric
from lsq_exact.regression.notation import Notation, squashed
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import number_of
from lsq_exact.regression.summary import is_possible
from lsq_exact.regression.variable import Variable


def quantity_of(kind: Kind) -> str:
    return rubric(kind).quantity


def kind_named(spelling: str) -> Kind:
    name = Notation().spellings.get(squashed(spelling))
    for kind in KINDS:
        if spelling == kind or quantity_of(kind) == name:
            return kind
    raise InputError(f"{spelling[:40]!r} cannot be interpreted. Choose from {', '.join(KINDS)}.")


def stated_context(kind: Kind, value: str, x: Variable, y: Variable) -> Context:
    number = number_of(value, "The value")
    if not is_possible(quantity_of(kind), number):
        raise InputError(f"{kind} cannot be {value}. Check it, and add % if it is a percentage.")
    return Context(number, x, y)


def context_of(
    problem: Problem, kind: Kind, design: Design = "unknown", waived: frozenset[str] = frozenset()
) -> Context:
    """The truth about a problem that a written answer of this kind is compared with."""
    names = ("slope_low", "slope_high") if kind == "interval" else (rubric(kind).quantity,)
    values = [to_fraction(problem.real(name)) for name in names]
    x, y = problem.x_variable, problem.y_variable
    return Context(values[0], x, y, design, _facts(problem), waived, values[-1], problem.level)


@lru_cache(maxsize=256)
def _facts(problem: Problem) -> Facts | None:
    if problem.data is None:
        return None
    names = ("r2", "r", "slope", "intercept", "s", "mean_y")
    values = {name: problem[name] for name in names}
    defined = {name: to_fraction(v) for name, v in values.items() if not isinstance(v, Undefined)}
    on_line = problem.column("residuals").numerators.count(0)
    return Facts(problem.data.n, on_line, *problem.data.x.span(), defined)
