"""The taught ways to reach each quantity, put together from a table's formulas.

They depend on what a problem gives and not on its numbers, so a class's variants share them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lsq_exact.exact.column import Column
from lsq_exact.exact.tree import Node, Symbol, is_call, map_children, references
from lsq_exact.exact.values import Approximate
from lsq_exact.marking.ways_of_working import Calculation, Roundable, Way
from lsq_exact.regression.formulas.table import FormulaTable, Plan
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import Route
from lsq_exact.regression.sheet import upstream
from lsq_exact.regression.working import MOST_ROWS_WORKED

Names = frozenset[str]


@dataclass(frozen=True, eq=False)
class Methods:
    """A table's formulas, as they can be used by hand from what is given."""

    table: FormulaTable
    routes: tuple[Route, ...]
    has_rows: bool
    given: Names
    # Such as logs, which have to be rounded to be written down.
    inexact: Names
    long_columns: Names

    def is_by_hand(self, formula: Node) -> bool:
        """Whether a person might work the formula. Nobody goes down thousands of rows."""
        return self.long_columns.isdisjoint(references(formula))

    def is_within_reach(self, formula: Node) -> bool:
        """Whether all that the formula needs follows from what is given."""
        return all(name in self.given or name in self.plans[0] for name in references(formula))

    def roundable(self, name: str) -> Roundable:
        """How people round a quantity, or a value that is given."""
        if name not in self.table:
            return Roundable.ANYHOW if name in self.inexact else Roundable.NEVER
        is_total = is_call(self.table[name].symbol, "sum")
        return Roundable.TO_PLACES if is_total and not self.inexact else Roundable.ANYHOW

    @cached_property
    def plans(self) -> list[Plan]:
        """Each route, and then the shortcuts' other form, as in Σx² − nx̄²."""
        plans = [self.table.plan(self.given, route) for route in self.routes]
        sums = self.table.plan(self.given, "sums")
        other_form, known = dict(sums), set(self.given)
        for name in sums:
            others = self.table[name].also if "sums" in self.table[name].routes else ()
            usable = (each for each in others if known.issuperset(references(each)))
            other_form[name] = next(usable, sums[name])
            known.add(name)
        plans.append(other_form)
        return [{n: f if self.is_by_hand(f) else sums[n] for n, f in p.items()} for p in plans]

    @cached_property
    def with_a_given_less(self) -> list[Plan]:
        """Rounded statistics that say a thing twice disagree a little, so either may be used."""
        rests = (self.given - {each} for each in sorted(self.given) if not self.has_rows)
        enough = (rest for rest in rests if self.given <= self.table.reach(set(rest)))
        return [_without(self.table.plan(rest, self.routes[0]), self.given) for rest in enough]

    @cached_property
    def undoing(self) -> list[tuple[str, Node, str]]:
        """Each quantity that a formula gets back from one later quantity, as Syy from s_y."""
        before = {n: {m for p in self.plans for m in upstream(p, n)} for n in self.plans[0]}
        found = []
        for name in before:
            simple = (f for f in self.table[name].backwards if len({*references(f)} - {"n"}) == 1)
            for formula in filter(self.is_within_reach, (*self.table[name].also, *simple)):
                later = [each for each in references(formula) if name in before.get(each, ())]
                found += [(name, formula, later[0])] if len(later) == 1 else []
        return found


@lru_cache(maxsize=1024)
def methods_of(problem: Problem) -> Methods:
    """How a student might work this problem, or any other that differs only in its numbers."""
    columns = {name: each for name, each in problem.given.items() if isinstance(each, Column)}
    inexact = [name for name, each in problem.given.items() if isinstance(each, Approximate)]
    inexact += (name for name, each in columns.items() if each.approximate)
    is_long = problem.data and problem.data.n > MOST_ROWS_WORKED
    long = [*columns, *(n for n, each in problem.quantities.items() if each.is_column)]
    names = map(Names, (problem.given, inexact, long if is_long else ()))
    return _shared(problem.quantities, problem.routes, bool(problem.data), *names)


def ways_to(methods: Methods, name: str, written: Iterable[str] = ()) -> tuple[Way, ...]:
    """Each taught formula for a quantity, by each route, the usual ways first.

    A way goes no further back than a quantity that is `written`.
    """
    return _ways(methods, name, leading_to(methods, name).intersection(written))


@lru_cache(maxsize=4096)
def leading_to(methods: Methods, name: str) -> Names:
    """Every quantity that some way to this one might start from."""
    steps = {step for way in _ways(methods, name, Names()) for step in way.names[:-1]}
    return Names(steps | {later for step, _, later in methods.undoing if step in steps})


@lru_cache(maxsize=8192)
def _ways(methods: Methods, name: str, written: Names) -> tuple[Way, ...]:
    ways: dict[tuple[Calculation, ...], Way] = {}
    for formula, plan, is_usual in _choices(methods, name, written):
        is_by_hand = methods.table[name].is_column or methods.is_by_hand(formula)
        if is_by_hand and methods.is_within_reach(formula):
            steps = _steps(methods, name, formula, _without(plan, written))
            ways.setdefault(steps, Way(steps, is_usual))
    return tuple(ways.values()) or (Way((_step(name, None, Roundable.ANYHOW),), is_usual=True),)


def _choices(methods: Methods, name: str, written: Names) -> Iterator[tuple[Node, Plan, bool]]:
    """A last formula, a plan for its inputs, and whether the two are usual together."""
    table, plans = methods.table, methods.plans
    if name in methods.given:
        # A printed t may be worked again from the printed slope and its error.
        usable = (each for each in table[name].taught if methods.given.issuperset(references(each)))
        yield from ((each, {}, True) for each in usable if name not in references(each))
        return
    yield from ((plan[name], plan, True) for plan in plans[: len(methods.routes)])
    if methods.has_rows:
        # A calculator's regression gives the main results, or only the line; the rest is by hand.
        for copied in ({n for n in table if table[n].headline}, set(table["line"].parts)):
            yield plans[0][name], _without(plans[0], copied), True
    undone = {step: formula for step, formula, later in methods.undoing if later in written}
    plans = [*plans, *({**plan, **undone} for plan in plans if undone)]
    for formula in (*table[name].taught, *(() if methods.has_rows else table[name].backwards)):
        yield from ((formula, plan, False) for plan in plans)
    yield from ((plan[name], plan, False) for plan in methods.with_a_given_less)


def _steps(methods: Methods, name: str, formula: Node, plan: Plan) -> tuple[Calculation, ...]:
    """An input that the plan finds from the answer itself is taken as it stands."""
    formulas: dict[str, Node | None] = {}

    def visit(each: str, path: tuple[str, ...]) -> bool:
        """Adds a step after all that it needs, unless that would go round in a circle."""
        its = plan.get(each)
        its = its if its and (methods.table[name].is_column or methods.is_by_hand(its)) else None
        needs = references(its) if its and each not in formulas else ()
        if each in path or not all(visit(before, (*path, each)) for before in needs):
            return False
        formulas.setdefault(each, its)
        return True

    for each in references(formula):
        so_far = dict(formulas)
        if not visit(each, (name,)):
            formulas = {**so_far, each: None}
    # Nobody rounds the sums that go straight into a machine's solver.
    solved = (f for f in (*formulas.values(), formula) if f and is_call(f, "solve"))
    keyed_in = {each for f in solved for each in references(f)}
    steps = (
        _step(each, its, Roundable.NEVER if each in keyed_in else methods.roundable(each))
        for each, its in formulas.items()
    )
    return (*steps, *_in_pieces(methods, name, formula))


def _in_pieces(methods: Methods, name: str, formula: Node) -> list[Calculation]:
    """The last step, after the operands that a person would work out and write down first."""
    pieces: list[Calculation] = []

    def set_apart(node: Node) -> Node:
        if isinstance(node, Symbol) or not references(node):
            return node
        has_totals = Roundable.TO_PLACES in map(methods.roundable, references(node))
        roundable = Roundable.TO_PLACES if has_totals else Roundable.ANYHOW
        pieces.append(_step(f"{name} {len(pieces)}", node, roundable, is_piece=True))
        return Symbol(pieces[-1].name)

    last = map_children(formula, set_apart)
    return [*pieces, _step(name, last, Roundable.ANYHOW)]


def _without(plan: Plan, names: Names | set[str]) -> Plan:
    return {name: formula for name, formula in plan.items() if name not in names}


# Equal ones are the very same object, so they compare and hash at once.
_shared = lru_cache(maxsize=256)(Methods)
_step = lru_cache(maxsize=8192)(Calculation)
