"""An author's formulas and comparisons, such as `4 * slope` and `clean.slope < 0`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice, pairwise, product

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.grammar import parse
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Node, Symbol, call, references
from lsq_exact.exact.values import Real, compare
from lsq_exact.marking.marker import Earlier, own_values
from lsq_exact.regression.linear_model import Fit, ModelFit, fit_model
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.working import worked

_NAME = re.compile(r"(?!(?:sum|sqrt|abs)\b)\b[^\W\d]\w*(?:\.\w+)?|(?<=\d)[xy]\b")
_ORDERS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


@lru_cache(maxsize=64)
def fit_of(problem: Problem, model: Model) -> Fit:
    if model.is_line:
        return problem
    if problem.data is None:
        raise InputError("another model needs x and y values, not a summary.")
    at = None if problem.at is None else (problem.at,)
    return fit_model(problem.data, model, problem.level, at)


def coefficients(fit: ModelFit) -> dict[str, Fraction]:
    """Named by their power of x: b0, b1, b2."""
    solution = fit.solution
    return {f"b{len(t)}": b for t, b in zip(solution.terms, solution.estimates, strict=True)}


def value_of(fit: Fit, name: str) -> Result:
    if isinstance(fit, ModelFit):
        if name in ("fitted", "residuals"):
            return fit.column(name)
        own: dict[str, Result] = {"x": fit.data.x, "y": fit.data.y, **coefficients(fit)}
        if name in (own := own | ({"at": fit.at[0]} if fit.at else {})):
            return own[name]
    if name not in (*QUANTITIES, "x", "y", "at", "level"):
        raise InputError(f"there is no quantity called {name!r} here. Check its spelling.")
    return fit.sheet[name]


@dataclass(frozen=True, eq=False)
class Formula:
    node: Node
    values: Mapping[str, Result]

    def value(self) -> Real:
        value = Sheet(self.values, {}).evaluate(self.node)
        if not isinstance(value, Real):
            reason = getattr(value, "reason", "it is a column, so sum(…) it")
            raise InputError(f"the formula gives no single number: {reason}.")
        return value

    def worked(self, notation: Notation) -> Chain:
        symbols = {name: _symbol(name, notation) for name in self.values}
        return worked("", self.node, Sheet(self.values, {}), symbols)

    def carried(self, earlier: Earlier) -> Iterator[Real]:
        """What it comes to from each choice of the student's own earlier values."""
        options = {name: [*own_values(earlier, name), true] for name, true in self.values.items()}
        for chosen in islice(product(*options.values()), 64):
            value = Sheet(dict(zip(options, chosen, strict=True)), {}).evaluate(self.node)
            if isinstance(value, Real):
                yield value


def read_formula(text: str, fit: Fit | None, fits: Mapping[str, Fit]) -> Formula:
    """A plain name belongs to `fit`, and `second.slope` to the data set of that name."""

    def lookup(reference: str) -> Result:
        data, _, name = reference.rpartition(".")
        if (source := fits.get(data) if data else fit) is None:
            raise InputError(f"there is no data set for {reference} to come from. Add one.")
        return value_of(source, name)

    node = _parsed(text)
    return Formula(node, {name: lookup(name) for name in (*references(node), *["n"] * bool(fit))})


def holds(comparison: str, fits: Mapping[str, Fit]) -> bool:
    """It may be a chain, such as `0.5 < r2 < 0.9`."""
    parts = re.split(r"([<>]=?)", comparison)
    if len(parts) < 3:
        raise InputError('it compares nothing. Use < or >, as in "slope < 0".')
    sides = [read_formula(side, fits.get(""), fits).value() for side in parts[::2]]
    pairs = zip(pairwise(sides), parts[1::2], strict=True)
    return all(compare(*pair) in _ORDERS[sign] for pair, sign in pairs)


@lru_cache(maxsize=256)
def _parsed(text: str) -> Node:
    return parse(text, {name: Symbol(name) for name in _NAME.findall(text)})


def _symbol(reference: str, notation: Notation) -> Node:
    data, _, name = reference.rpartition(".")
    letter = Symbol("b", name[1:]) if name.startswith("b") else Symbol(name)
    symbol = notation.symbols.get(name, letter)
    return call(show(symbol), Symbol(data)) if data else symbol
