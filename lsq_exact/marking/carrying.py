"""What an answer would be if worked correctly from the student's own earlier values."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, product

from lsq_exact.exact.evaluate import Result, evaluate
from lsq_exact.exact.numbers import Real, Undefined
from lsq_exact.exact.tree import Node, references
from lsq_exact.regression.problem import Problem, is_possible
from lsq_exact.regression.quantities import FUNCTIONS, QUANTITIES, ROUTES
from lsq_exact.regression.sheet import Plan
from lsq_exact.regression.working import MOST_ROWS_WORKED

# Rounded or full digits at each of eight steps: more choices than that are not worth trying.
MOST_CHOICES = 256


@dataclass(frozen=True, eq=False)
class Source:
    """An earlier answer that is not the true value. `mistaken` is false if it is only rounded."""

    name: str
    value: Result
    mistaken: bool


@dataclass(frozen=True, eq=False)
class Carried:
    value: Result
    sources: frozenset[Source] = field(default_factory=frozenset)
    # It is, or comes from, an impossible or a trivial value, so it earns nothing.
    barred: bool = False


# For each quantity written down, the values that the student may have gone on with.
Earlier = Mapping[str, tuple[Carried, ...]]


def carried_values(problem: Problem, name: str, earlier: Earlier) -> Iterator[Carried]:
    """By any taught formula for it, and by any of the routes through steps not written down."""
    if not any(option.sources for options in earlier.values() for option in options):
        return
    if name in problem.given:
        return
    formulas = dict.fromkeys([problem.plan[name], *QUANTITIES[name].taught])
    for plan in plans(problem):
        follower = _Follower(problem, plan, {**earlier, name: ()})
        for formula in formulas:
            yield from (found for found in follower.results(name, formula) if found.sources)


def plans(problem: Problem) -> list[Plan]:
    """The problem's own route first. Nobody works down thousands of rows from a rounded mean."""
    if not by_hand(problem):
        sums = problem.plan_by("sums")
        return [sums, {**sums, "slope": problem.plan_by("correlation")["slope"]}]
    return [problem.plan, *(problem.plan_by(route) for route in ROUTES if route != problem.route)]


def by_hand(problem: Problem) -> bool:
    return problem.data is None or problem.data.n <= MOST_ROWS_WORKED


def uses_rows(formula: Node) -> bool:
    return not {"x", "y", "fitted", "residuals"}.isdisjoint(references(formula))


def is_impossible(name: str, value: Result) -> bool:
    return isinstance(value, Real) and not is_possible(name, value)


def is_trivial(name: str, value: Result) -> bool:
    """A mistaken slope of 0, or r of 1, would make the rest of the work free."""
    return value == 0 or (name in ("r", "r2") and value in (1, -1))


class _Follower:
    def __init__(self, problem: Problem, plan: Plan, earlier: Earlier) -> None:
        self.problem, self.plan = problem, plan
        self.known = dict(earlier)

    def options(self, name: str) -> tuple[Carried, ...]:
        if name not in self.known:
            inputs = references(self.plan[name]) if name in self.plan else ()
            options = [self.options(reference) for reference in inputs]
            if all(len(each) == 1 and not each[0].sources for each in options):
                self.known[name] = (Carried(self.problem.sheet[name]),)
            else:
                self.known[name] = tuple(self.results(name, self.plan[name]))
        return self.known[name]

    def results(self, name: str, formula: Node) -> Iterator[Carried]:
        inputs = references(formula)
        if uses_rows(formula) and not by_hand(self.problem):
            yield Carried(self.problem.sheet[name])
            return
        for chosen in islice(product(*map(self.options, inputs)), MOST_CHOICES):
            sources = _merged(option.sources for option in chosen)
            if sources is None:
                continue
            values = {key: option.value for key, option in zip(inputs, chosen, strict=True)}
            value = (
                evaluate(formula, values.__getitem__, FUNCTIONS)
                if sources
                else self.problem.sheet[name]
            )
            if not isinstance(value, Undefined):
                barred = is_impossible(name, value) or any(option.barred for option in chosen)
                yield Carried(value, sources, barred)


def _merged(groups: Iterable[frozenset[Source]]) -> frozenset[Source] | None:
    """None if one answer would have to stand for two values at once."""
    sources = frozenset[Source]().union(*groups)
    return sources if len({source.name for source in sources}) == len(sources) else None
