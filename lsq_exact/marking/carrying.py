"""What an answer would be if worked correctly from the student's own earlier values."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice, product

from lsq_exact.exact.column import Column
from lsq_exact.exact.evaluate import Functions, Result, evaluate
from lsq_exact.exact.rounding import round_at
from lsq_exact.exact.tree import Call, Node, call, references, total
from lsq_exact.exact.values import Real, Undefined
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import FUNCTIONS, QUANTITIES, ROUTES
from lsq_exact.regression.sheet import Plan
from lsq_exact.regression.summary import is_possible
from lsq_exact.regression.working import MOST_ROWS_WORKED

# Rounded or full digits at each of six steps: more than that are not worth trying.
MOST_COMBINATIONS = 64
MOST_OPTIONS = 6


@dataclass(frozen=True, eq=False)
class Source:
    """An earlier answer that is not the true value, or one part of it, if it is the line."""

    name: str
    part: str
    # False if it is only rounded.
    mistaken: bool
    # False for the digits that a calculator would have kept.
    as_typed: bool


@dataclass(frozen=True, eq=False)
class Carried:
    value: Result
    sources: frozenset[Source] = field(default_factory=frozenset)
    # It is, or comes from, an impossible or a trivial value, so it earns nothing.
    barred: bool = False


# For each quantity written down, the values that the student may have gone on with.
Earlier = Mapping[str, tuple[Carried, ...]]


def combined(known: Earlier, new: Earlier) -> Earlier:
    """A quantity written twice, as SST and Syy or in the line and alone, may be used either way."""
    if "sst" in new or "syy" in new:
        new = {**new, **dict.fromkeys(("sst", "syy"), new.get("sst") or new.get("syy") or ())}

    def both(name: str) -> tuple[Carried, ...]:
        old = known.get(name, ())
        fresh = [option for option in new[name] if all(option.value != o.value for o in old)]
        return (*fresh[: max(1, MOST_OPTIONS - len(old))], *old)

    return {**known, **{name: both(name) for name in new}}


def carried_values(
    problem: Problem, name: str, earlier: Earlier, place: int | None = None
) -> Iterator[Carried]:
    """By any taught formula for it, and by any of the routes through steps not written down.

    With the `place` that the answer stops at, a sum may also be of terms each rounded there.
    """
    departs = any(option.sources for options in earlier.values() for option in options)
    if name in problem.given or not departs:
        return
    tried = set()
    followers = [_Follower(problem, plan, {**earlier, name: ()}) for plan in plans(problem)]
    for follower in followers:
        for formula in (problem.plan[name], *QUANTITIES[name].taught):
            # Routes part only where a step was not written down.
            inputs = (formula, *(follower.departures(each) for each in references(formula)))
            if inputs not in tried and any(inputs[1:]):
                tried.add(inputs)
                yield from (each for each in follower.results(name, formula) if each.sources)
    if place is not None and by_hand(problem):
        yield from _of_rounded_terms(followers[-1], name, place)


def _of_rounded_terms(follower: "_Follower", name: str, place: int) -> Iterator[Carried]:
    """As in a table whose last column is rounded before it is added up."""
    formula = QUANTITIES[name].formula
    if isinstance(formula, Call) and formula.function == "sum":
        written = [each for key in references(formula) for each in follower.departures(key)]
        rounded = total(call("rounded", *formula.arguments, place))
        for each in follower.results(name, rounded) if written else ():
            yield replace(each, sources=each.sources or written[0].sources)


def _rounded(terms: Column, place: Fraction) -> Column:
    return Column.of(Fraction(round_at(term, int(place))) for term in terms)


_FUNCTIONS: Functions = {**FUNCTIONS, "rounded": _rounded}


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
    """A slope taken as 0, or r as 1, would make the rest of the work free."""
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

    def departures(self, name: str) -> tuple[Carried, ...]:
        return tuple(option for option in self.options(name) if option.sources)

    def results(self, name: str, formula: Node) -> Iterator[Carried]:
        inputs = references(formula)
        if uses_rows(formula) and not by_hand(self.problem):
            yield Carried(self.problem.sheet[name])
            return
        for chosen in islice(product(*map(self.options, inputs)), MOST_COMBINATIONS):
            sources = _merged(option.sources for option in chosen)
            if sources is None:
                continue
            values = {key: option.value for key, option in zip(inputs, chosen, strict=True)}
            value = evaluate(formula, values.__getitem__, _FUNCTIONS)
            if not isinstance(value, Undefined):
                barred = is_impossible(name, value) or any(option.barred for option in chosen)
                yield Carried(value, sources, barred)


def _merged(groups: Iterable[frozenset[Source]]) -> frozenset[Source] | None:
    """None if one answer would have to stand for two values at once."""
    sources = frozenset[Source]().union(*groups)
    return sources if len({source.part for source in sources}) == len(sources) else None
