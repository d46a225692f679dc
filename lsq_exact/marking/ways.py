"""The taught ways to reach a quantity, each as steps that a calculator can run.

They depend on a problem's table and not on its numbers, so a class's variants share them.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from lsq_exact.exact.column import Column
from lsq_exact.exact.tree import Node, Symbol, is_call, map_children, references
from lsq_exact.exact.values import Approximate
from lsq_exact.marking.calculator import Display, Program, displayed, program
from lsq_exact.regression.formulas.table import FormulaTable, Plan
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import Route
from lsq_exact.regression.sheet import Sheet, upstream

Values = Mapping[str, Display]
# Beyond this, a student takes the sums from a machine.
MOST_ROWS_BY_HAND = 100


class Roundable(Enum):
    """How people round a value, if they do."""

    # Data, and the x to predict at, are copied as they are.
    NEVER = auto()
    # Nobody writes a total of 14,573 as 14,600.
    TO_PLACES = auto()
    ANYHOW = auto()


@dataclass(frozen=True, eq=False)
class Step:
    """One value on the way to an answer. Without a formula, it is taken as it stands."""

    name: str
    formula: Node | None
    roundable: Roundable
    # A piece of the last formula, such as b·x̄ in ȳ − b·x̄, which has no name of its own.
    is_piece: bool = False

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The names of the steps that go into this one."""
        return references(self.formula) if self.formula else ()

    @cached_property
    def run(self) -> Program:
        """Works the step from the values before it."""
        return program(self.formula or Symbol(self.name))


@dataclass(frozen=True, eq=False)
class Way:
    """Steps in working order, ending with the one that gives the answer."""

    steps: tuple[Step, ...]
    # It follows one of the routes from start to finish.
    is_usual: bool

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each step."""
        return tuple(step.name for step in self.steps)

    @cached_property
    def still_needed(self) -> list[list[str]]:
        """For each step, the earlier ones that later ones use."""
        last_use = {name: i for i, step in enumerate(self.steps) for name in step.inputs}
        return [[n for n in self.names[:i] if last_use[n] > i] for i in range(len(self.steps))]

    @cached_property
    def in_last_formula(self) -> set[str]:
        """The last step, with its pieces and whatever they are worked from."""
        last = [step for step in self.steps if step.is_piece or step is self.steps[-1]]
        return {name for step in last for name in (step.name, *step.inputs)}

    def reworked(self, values: Values, changes: Values) -> Values:
        """The value of every step, once some have been changed. Empty if one then has none."""
        new, changed = {**values, **changes}, set(changes)
        try:
            for step in self.steps:
                if step.name not in changes and not changed.isdisjoint(step.inputs):
                    new[step.name] = step.run(new)
                    changed.add(step.name)
        except ArithmeticError:
            return {}
        return new


class Displayed(dict[str, Display]):
    """A sheet's values as a calculator shows them, each found when it is first wanted."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    def __missing__(self, name: str) -> Display:
        return self.setdefault(name, displayed(self.sheet[name]))


@lru_cache(maxsize=1024)
def true_values(problem: Problem) -> Displayed:
    """The problem's own values, on the calculator."""
    return Displayed(problem.sheet)


@lru_cache(maxsize=16384)
def true_steps(problem: Problem, way: Way) -> Values:
    """The value of each step of a way, or nothing if one is undefined."""
    values: dict[str, Display] = {}
    try:
        for step in way.steps:
            # Printed statistics are rounded, so from them two formulas may differ a little.
            is_worked = step.is_piece or (step.formula and not problem.data)
            values[step.name] = step.run(values) if is_worked else true_values(problem)[step.name]
    except ArithmeticError:
        return {}
    return values


def ways_to(problem: Problem, name: str, written: Iterable[str] = ()) -> tuple[Way, ...]:
    """Each taught formula for a quantity, by each route, the usual ways first.

    A way goes no further back than a quantity that is `written`.
    """
    methods = methods_of(problem)
    return methods.ways(name, methods.leading_to(name).intersection(written))


@lru_cache(maxsize=1024)
def methods_of(problem: Problem) -> "Methods":
    """How a student might work this problem, or any other that differs only in its numbers."""
    given = problem.given.items()
    inexact = (
        n for n, v in given if isinstance(v, Approximate) or getattr(v, "approximate", False)
    )
    columns = [name for name, each in problem.quantities.items() if each.is_column]
    columns += (name for name, value in given if isinstance(value, Column))
    is_long = problem.data and problem.data.n > MOST_ROWS_BY_HAND
    sets = map(frozenset[str], (problem.given, inexact, columns if is_long else ()))
    return _shared(problem.quantities, problem.routes, bool(problem.data), *sets)


@dataclass(frozen=True, eq=False)
class Methods:
    """A table's formulas, as they can be used by hand from what is given."""

    table: FormulaTable
    routes: tuple[Route, ...]
    has_rows: bool
    given: frozenset[str]
    # Such as logs, which have to be rounded to be written down.
    inexact: frozenset[str]
    long_columns: frozenset[str]

    def is_by_hand(self, formula: Node) -> bool:
        """Whether a person might work the formula. Nobody goes down thousands of rows."""
        return self.long_columns.isdisjoint(references(formula))

    @cached_property
    def plans(self) -> list[Plan]:
        """Each route, and then the shortcuts' other form, as in Σx² − nx̄²."""
        sums = self.table.plan(self.given, "sums")
        order = {name: index for index, name in enumerate((*self.given, *sums))}
        other_form = {
            name: formula
            for name in sums
            for formula in reversed(
                self.table[name].also if "sums" in self.table[name].routes else ()
            )
            if all(order.get(each, len(order)) < order[name] for each in references(formula))
        }
        plans = [
            *(self.table.plan(self.given, route) for route in self.routes),
            {**sums, **other_form},
        ]
        return [{n: f if self.is_by_hand(f) else sums[n] for n, f in p.items()} for p in plans]

    @cached_property
    def ways(self) -> Callable[[str, frozenset[str]], tuple[Way, ...]]:
        """The ways to a quantity that start from what is written."""
        return lru_cache(maxsize=4096)(self._ways)

    @cached_property
    def leading_to(self) -> Callable[[str], frozenset[str]]:
        """Every quantity that some way to this one might start from."""

        def leading_to(name: str) -> frozenset[str]:
            steps = {step for way in self.ways(name, frozenset()) for step in way.names[:-1]}
            return frozenset(steps).union(*(self._undoing.get(step, ()) for step in steps))

        return lru_cache(maxsize=None)(leading_to)

    def _ways(self, name: str, written: frozenset[str]) -> tuple[Way, ...]:
        ways: dict[tuple[Step, ...], Way] = {}
        for formula, plan, is_usual in (
            self._choices(name, written) if name in self.plans[0] else ()
        ):
            is_by_hand = self.table[name].is_column or self.is_by_hand(formula)
            if is_by_hand and self._within_reach.issuperset(references(formula)):
                steps = self._steps(name, formula, plan)
                ways.setdefault(steps, Way(steps, is_usual))
        return tuple(ways.values()) or (Way((_step(name, None, self._roundable(name)),), True),)

    def _choices(self, name: str, written: frozenset[str]) -> Iterator[tuple[Node, Plan, bool]]:
        """A last formula, a plan for its inputs, and whether the two are usual together."""
        quantity, first = self.table[name], self.plans[0]
        plans = [_without(plan, written) for plan in self.plans]
        yield from ((self.plans[i][name], plans[i], True) for i in range(len(self.routes)))
        if self.has_rows:
            # A calculator's regression gives the main results, and the rest is done by hand.
            yield (
                first[name],
                {n: f for n, f in plans[0].items() if not self.table[n].headline},
                True,
            )
        undone = {
            n: f for n, each in self._undoing.items() for w, f in each.items() if w in written
        }
        plans += [_without({**plan, **undone}, written) for plan in plans if undone]
        for formula in (*quantity.taught, *(() if self.has_rows else quantity.backwards)):
            yield from ((formula, plan, False) for plan in plans)
        yield from (
            (plan[name], _without(plan, written), False) for plan in self._with_a_given_less
        )

    @cached_property
    def _within_reach(self) -> frozenset[str]:
        return self.given.union(self.plans[0])

    @cached_property
    def _with_a_given_less(self) -> list[Plan]:
        """Rounded statistics that say a thing twice disagree a little, so either may be used."""
        rests = (self.given - {each} for each in sorted(self.given) if not self.has_rows)
        enough = (rest for rest in rests if self.given <= self.table.reach(set(rest)))
        return [_without(self.table.plan(rest, self.routes[0]), self.given) for rest in enough]

    @cached_property
    def _undoing(self) -> dict[str, dict[str, Node]]:
        """Formulas that get a quantity back from one that comes after it, as Syy from s_y."""
        before = {n: set().union(*(upstream(p, n) for p in self.plans)) for n in self._within_reach}
        found: dict[str, dict[str, Node]] = {}
        for name in self.plans[0]:
            simple = (f for f in self.table[name].backwards if len({*references(f)} - {"n"}) == 1)
            for formula in (*self.table[name].also, *simple):
                later = [each for each in references(formula) if name in before.get(each, {name})]
                if len(later) == 1:
                    found.setdefault(name, {})[later[0]] = formula
        return found

    def _steps(self, name: str, formula: Node, plan: Plan) -> tuple[Step, ...]:
        """An input that the plan finds from the answer itself is taken as it stands."""
        formulas: dict[str, Node | None] = {}

        def visit(each: str, path: tuple[str, ...]) -> bool:
            """Adds a step after all that it needs, unless that would go round in a circle."""
            its = plan.get(each)
            its = its if its and (self.table[name].is_column or self.is_by_hand(its)) else None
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
        keyed_in = {each for f in solved for each in references(f)} - self.inexact
        steps = [
            _step(each, its, Roundable.NEVER if each in keyed_in else self._roundable(each))
            for each, its in formulas.items()
        ]

        def set_apart(node: Node) -> Node:
            if isinstance(node, Symbol) or not references(node):
                return node
            has_totals = Roundable.TO_PLACES in map(self._roundable, references(node))
            roundable = Roundable.TO_PLACES if has_totals else Roundable.ANYHOW
            steps.append(_step(f"{name} {len(steps) - len(formulas)}", node, roundable, True))
            return Symbol(steps[-1].name)

        last = map_children(formula, set_apart)
        return (*steps, _step(name, last, Roundable.ANYHOW))

    def _roundable(self, name: str) -> Roundable:
        if name not in self.table:
            return Roundable.ANYHOW if name in self.inexact else Roundable.NEVER
        is_total = is_call(self.table[name].symbol, "sum")
        return Roundable.TO_PLACES if is_total and not self.inexact else Roundable.ANYHOW


def _without(plan: Plan, names: frozenset[str]) -> Plan:
    return {name: formula for name, formula in plan.items() if name not in names}


_shared = lru_cache(maxsize=256)(Methods)
_step = lru_cache(maxsize=8192)(Step)
