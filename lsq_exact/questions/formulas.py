"""An author's formulas and comparisons, such as `4 * slope` and `clean.slope < 0`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from lsq_exact.exact.display import exact_node
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import Result, evaluate
from lsq_exact.exact.grammar import CURVES, parse
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node, Symbol, as_node, call, references, substitute
from lsq_exact.exact.values import Approximate, Real, compare
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import Quantity

# An exercise's data sets by name. A name without a data set belongs to the one under "".
Problems = Mapping[str, Problem]

_NAME = re.compile(r"(?!(?:sum|sqrt|abs)\b)\b[^\W\d]\w*(?:\.\w+)?|(?<=\d)[xy]\b")
# So that variants have one table, and all that is worked out from it is worked out once.
_shared = lru_cache(maxsize=64)(Quantity)
_ORDERS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


@dataclass(frozen=True, eq=False)
class Formula:
    """A formula with a single value, in the names of one data set and perhaps of others."""

    node: Node
    problems: Problems
    value: Real

    def as_problem(self, name: str) -> Problem:
        """The problem in whose table this formula stands under that name."""
        problem = self.problems[""]
        for reference in (each for each in references(self.node) if "." in each):
            problem = problem.with_quantity(_borrowed(reference, self.problems))
        return problem.with_quantity(_shared(name, "Answer", Symbol("answer"), self.node, ""))


def read_formula(text: str, problems: Problems) -> Formula:
    """The formula that an author wrote. `second.slope` is from the data set of that name."""
    node = _parsed(text)
    node = substitute(node, {each: Symbol(_known(each, problems)) for each in references(node)})
    value = evaluate(node, lambda reference: _value_of(reference, problems))
    if not isinstance(value, Real):
        reason = getattr(value, "reason", "it is a column, so sum(…) it")
        raise InputError(f"the formula gives no single number: {reason}.")
    return Formula(node, problems, value)


def holds(comparison: str, problems: Problems) -> bool:
    """Whether a comparison is true. It may be a chain, such as `0.5 < r2 < 0.9`."""
    parts = re.split(r"([<>]=?)", comparison)
    if len(parts) < 3:
        raise InputError('it compares nothing. Use < or >, as in "slope < 0".')
    sides = [read_formula(side, problems).value for side in parts[::2]]
    pairs = zip(pairwise(sides), parts[1::2], strict=True)
    return all(compare(*pair) in _ORDERS[sign] for pair, sign in pairs)


def own_name(problem: Problem, name: str) -> str:
    """The name in a problem's table. A straight line's coefficients may be called b0 and b1."""
    is_alias = name in ("b0", "b1") and problem.model.has_one_slope
    return ("intercept", "slope")[name == "b1"] if is_alias else name


@lru_cache(maxsize=256)
def _parsed(text: str) -> Node:
    return parse(text, {name: Symbol(name) for name in _NAME.findall(text)} | dict(CURVES))


def _known(reference: str, problems: Problems) -> str:
    data, dot, name = reference.rpartition(".")
    if data not in problems:
        raise InputError(f"there is no data set for {reference} to come from. Add one.")
    problem, name = problems[data], own_name(problems[data], name)
    if name not in problem.quantities and name not in problem.quantities.supplied:
        raise InputError(f"there is no quantity called {name!r} here. Check its spelling.")
    return data + dot + name


def _value_of(reference: str, problems: Problems) -> Result:
    data, _, name = reference.rpartition(".")
    return problems[data].sheet[name]


def _borrowed(reference: str, problems: Problems) -> Quantity:
    """Another data set's value, as a constant that the student may have their own figure for."""
    data, _, name = reference.rpartition(".")
    if not isinstance(value := _value_of(reference, problems), Real):
        raise InputError(f'{reference} is a column. Give this step data = "{data}" to use it.')
    number = as_node(value.decimal) if isinstance(value, Approximate) else exact_node(value)
    symbol = call(show(problems[data].symbols[name]), Symbol(data))
    return Quantity(reference, reference, symbol, number, "")
