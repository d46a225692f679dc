"""A model's table of quantities. Nothing that works from a table asks which model it has."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node, Symbol, references
from lsq_exact.regression.formulas import fit, general, inference, line, predictions, sums
from lsq_exact.regression.formulas import turned_back as back
from lsq_exact.regression.formulas.inference import SlopeTest
from lsq_exact.regression.model import Model
from lsq_exact.regression.quantities import Quantity, Route, df, df_total
from lsq_exact.regression.transforms import Transform

# A formula for each quantity within reach, in an order that can be worked through.
Plan = Mapping[str, Node]
# A name, and one of its formulas.
Choice = tuple[str, Node]
_SHARES = frozenset({"r", "r2", "adjusted_r2"})


@dataclass(frozen=True)
class Shape:
    """All that decides which formulas a problem has, and none of its numbers."""

    model: Model = field(default_factory=Model)
    test: SlopeTest = field(default_factory=SlopeTest)
    transforms: tuple[Transform, ...] = ()
    predictions: int = 1
    # Which of the predictions is for the point whose residual is meant.
    residual_at: int = 0
    # A course's own words for some quantities.
    titles: tuple[tuple[str, str], ...] = ()


class FormulaTable(Mapping[str, Quantity]):
    """Quantities by name, in the order of a hand calculation."""

    def __init__(self, quantities: Iterable[Quantity]) -> None:
        self._quantities = {quantity.name: quantity for quantity in quantities}
        self._plans: dict[tuple[frozenset[str], Route], Plan] = {}

    def __getitem__(self, name: str) -> Quantity:
        return self._quantities[name]

    def __contains__(self, name: object) -> bool:
        return name in self._quantities

    def __iter__(self) -> Iterator[str]:
        return iter(self._quantities)

    def __len__(self) -> int:
        return len(self._quantities)

    # By identity, so that what is worked out from a table can be cached against it.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def plan(self, known: frozenset[str], route: Route) -> Plan:
        """The route's own formulas wherever they can be used, and others only to get unstuck."""
        if (known, route) not in self._plans:
            singles = [each for each in self.values() if not each.terms]
            preferred = [(each.name, each.routes.get(route, each.formula)) for each in singles]
            self._plans[known, route] = _plan(preferred, self._fallbacks, known)
        return self._plans[known, route]

    def reach(self, known: set[str]) -> set[str]:
        """Some names, with all that can be worked out from them."""
        more = {n for n, formula in self._fallbacks if known.issuperset(references(formula))}
        return known if more <= known else self.reach(known | more)

    @cached_property
    def supplied(self) -> tuple[str, ...]:
        """The names that the formulas use and that a problem supplies, such as x, at and level."""
        formulas = (f for each in self.values() for f in (each.formula, *each.backwards))
        used = dict.fromkeys(name for formula in formulas for name in references(formula))
        return tuple(name for name in used if name not in self)

    @cached_property
    def _fallbacks(self) -> list[Choice]:
        singles = [each for each in self.values() if not each.terms]
        taught = [(each.name, formula) for each in singles for formula in each.taught]
        return taught + [(each.name, formula) for each in singles for formula in each.backwards]


@lru_cache(maxsize=64)
def table_of(shape: Shape, *extras: Quantity) -> FormulaTable:
    """The table for problems of that shape, with any extra entries at its end."""
    if extras:
        return FormulaTable((*table_of(shape).values(), *extras))
    model, suffixes = shape.model, [predictions.suffix_of(i) for i in range(shape.predictions)]
    more: dict[str, Mapping[str, Any]] = {
        "n": {"backwards": (df + len(model.terms), df_total + int(model.intercept))}
    }
    if model.is_line:
        more |= line.shortcuts(shape.test, suffixes)
    else:
        more["sse"] = {"also": (general.shortcut_to_sse(model),)}
    every = (*_fitting(shape, suffixes), *_testing(shape, suffixes))
    titles = dict(shape.titles)
    retitled = (replace(q, title=titles[q.name]) if q.name in titles else q for q in every)
    return FormulaTable(_with_more(each, more.get(each.name, {})) for each in retitled)


def _fitting(shape: Shape, suffixes: list[str]) -> Iterator[Quantity]:
    model, transforms = shape.model, {each.column: each for each in shape.transforms}
    yield sums.COUNT
    yield from line.up_to_the_fit() if model.is_line else general.up_to_the_fit(model)
    yield fit.equation_of(model)
    yield from back.original_model(model, transforms) if transforms else ()
    for suffix in suffixes:
        for column, at in zip(model.named("x"), model.named("at", suffix), strict=True):
            if column in transforms:
                title = f"Transformed {column} for prediction {suffix[1:] or 1}"
                symbol = Symbol("x", column[1:] or "0")
                yield back.transformed(at, title, symbol, transforms[column])
        yield predictions.prediction(model, suffix)
        yield from [back.original_prediction(suffix, transforms.get("y"))] if transforms else ()
    if "y" in transforms:
        yield back.transformed("observed", "Transformed observed y", Symbol("y"), transforms["y"])
    yield predictions.residual(suffixes[shape.residual_at])
    yield from fit.misses(model)
    yield line.TOTAL_VARIATION if model.is_line else general.total_variation(model)
    yield fit.explained_variation(model)
    yield from [line.CORRELATION] if model.is_line else ()
    yield from fit.goodness(model)


def _testing(shape: Shape, suffixes: list[str]) -> Iterator[Quantity]:
    model = shape.model
    yield from inference.critical_values(shape.test)
    for name, term in sorted(model.coefficients.items(), key=lambda item: not item[1]):
        words = f"the {name}" if model.has_one_slope else show(Symbol("b", name[1:]))
        test = shape.test if term else SlopeTest()
        yield from (
            line.errors(name, words, test)
            if model.is_line
            else general.errors(model, name, words, test)
        )
        yield from inference.tested(name, words, test)
    yield from fit.overall_test()
    for suffix in suffixes:
        yield from () if model.is_line else [general.leverage(model, suffix)]
        factor = line.variance_factor(suffix) if model.is_line else Symbol(f"h{suffix}")
        yield from predictions.prediction_intervals(suffix, factor)
    yield from line.about_correlation(shape.test) if model.is_line else ()


def _with_more(quantity: Quantity, more: Mapping[str, Any]) -> Quantity:
    fields: dict[str, Any] = {
        name: new if name == "routes" else (*getattr(quantity, name), *new)
        for name, new in more.items()
    }
    return replace(quantity, **fields) if fields else quantity


def _plan(preferred: Sequence[Choice], fallbacks: Sequence[Choice], known: Iterable[str]) -> Plan:
    """The first preferred formula that can be worked or, with none, the most direct fallback.

    Given figures are rounded, and each step away from them costs digits.
    """
    plan: dict[str, Node] = {}
    distance = dict.fromkeys(known, 0)

    def workable(choices: Iterable[Choice]) -> Iterator[Choice]:
        is_known = distance.__contains__
        return (c for c in choices if c[0] not in distance and all(map(is_known, references(c[1]))))

    def cost(choice: Choice) -> int:
        used = references(choice[1])
        # R² is printed to few digits, and so is the last thing to work back from.
        is_coarse = choice[0] not in _SHARES and not _SHARES.isdisjoint(used)
        return 1 + is_coarse + max(map(distance.__getitem__, used), default=0)

    while choice := next(workable(preferred), None) or min(
        workable(fallbacks), key=cost, default=None
    ):
        plan[choice[0]], distance[choice[0]] = choice[1], cost(choice)
    return plan


LINE = table_of(Shape())
