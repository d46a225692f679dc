"""The taught ways to reach a quantity, each as steps that a calculator can run."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, lru_cache

from lsq_exact.exact.column import Column
from lsq_exact.exact.tree import Call, Node, Symbol, is_call, map_children, references
from lsq_exact.exact.values import Approximate
from lsq_exact.marking.calculator import Display, displayed, program
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Plan, upstream
from lsq_exact.regression.working import MOST_ROWS_WORKED

Inputs = tuple[Display, ...]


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
    true: Display
    formula: Node | None = None
    roundable: Roundable = Roundable.ANYHOW
    # A piece of the last formula, such as b·x̄ in ȳ − b·x̄, which has no name of its own.
    is_piece: bool = False
    results: dict[Inputs, Display | None] = field(default_factory=dict)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The names of the steps that go into this one."""
        return references(self.formula) if self.formula else ()

    @cached_property
    def function(self) -> str:
        """The function that the step ends with, if it does."""
        return self.formula.function if isinstance(self.formula, Call) else ""

    def result(self, inputs: Inputs) -> Display | None:
        """What the step comes to from these inputs, or None if that is undefined."""
        if inputs not in self.results:
            self.results[inputs] = self._run(inputs) if self.formula else self.true
        return self.results[inputs]

    @cached_property
    def _run(self) -> Callable[[Inputs], Display | None]:
        assert self.formula
        return program(self.formula)


@dataclass(frozen=True, eq=False)
class Way:
    """Steps in working order, ending with the one that gives the answer."""

    steps: tuple[Step, ...]
    # It follows one of the routes from start to finish.
    is_usual: bool = False

    @cached_property
    def layout(self) -> list[tuple[Step, list[int], list[int]]]:
        """Each step, with the places among the values in hand of its inputs and of those kept."""
        last_use = {name: i for i, step in enumerate(self.steps) for name in step.inputs}
        layout, in_hand = [], list[str]()
        for index, step in enumerate(self.steps):
            kept = [place for place, name in enumerate(in_hand) if last_use[name] > index]
            layout.append((step, list(map(in_hand.index, step.inputs)), kept))
            in_hand = [*(in_hand[place] for place in kept), step.name]
        return layout

    @cached_property
    def keyed_in(self) -> frozenset[str]:
        """The sums that go straight into a machine's solver, which nobody rounds first."""
        return frozenset(n for step in self.steps if step.function == "solve" for n in step.inputs)

    @cached_property
    def rows(self) -> int:
        """How many rows it works down."""
        return max(len(step.true) if isinstance(step.true, tuple) else 0 for step in self.steps)


@lru_cache(maxsize=4096)
def ways_to(problem: Problem, name: str) -> tuple[Way, ...]:
    """Each taught formula for a quantity, reached by each route. The usual ways come first."""
    formulas, routes = last_formulas(problem, name), plans(problem)
    usual = [(plan[name], plan) for plan in routes[: len(problem.routes)] if name in plan]
    found = [
        *(
            _way(problem, name, formula, plan, True)
            for formula, plan in usual
            if formula in formulas
        ),
        *(_way(problem, name, formula, plan) for formula in formulas for plan in routes),
    ]
    return _distinct(found) or _distinct([_way(problem, name, None, {})])


@lru_cache(maxsize=4096)
def last_steps_to(problem: Problem, name: str) -> tuple[Way, ...]:
    """Each taught formula for a quantity, in pieces, with its inputs taken as they stand."""
    usual = [way.steps[-1].formula for way in ways_to(problem, name) if way.is_usual]
    return _distinct(
        _joined(
            [*(_step(problem, each, None) for each in references(formula))],
            _in_pieces(problem, name, formula),
            formula in usual,
        )
        for formula in last_formulas(problem, name)
    )


def last_formulas(problem: Problem, name: str) -> list[Node]:
    """The taught formulas for a quantity that can be worked from what the problem gives."""
    if name not in problem.plan:
        return []
    quantity = problem.quantities[name]
    return [
        formula
        for formula in dict.fromkeys((problem.plan[name], *quantity.taught))
        if all(each in problem for each in references(formula))
        and (quantity.is_column or is_by_hand(problem, formula))
    ]


@lru_cache(maxsize=256)
def plans(problem: Problem) -> tuple[Plan, ...]:
    """The problem's own route, the others, and the shortcuts' other form, as in Σx² − nx̄²."""
    sums = problem.plan_by("sums")
    order = {name: index for index, name in enumerate(sums)} | dict.fromkeys(problem.given, -1)
    other_form = {
        name: formula
        for name in sums
        if "sums" in problem.quantities[name].routes
        for formula in reversed(problem.quantities[name].also)
        if all(order.get(each, len(order)) < order[name] for each in references(formula))
    }
    routes = [problem.plan, *map(problem.plan_by, problem.routes[1:]), {**sums, **other_form}]
    if not _has_few_rows(problem):
        by_rows = [{n for n, f in plan.items() if not is_by_hand(problem, f)} for plan in routes]
        routes = [{**p, **{n: sums[n] for n in ns}} for p, ns in zip(routes, by_rows, strict=True)]
    return tuple(routes)


def is_by_hand(problem: Problem, formula: Node) -> bool:
    """Whether a person might work the formula. Nobody goes down thousands of rows."""
    return _has_few_rows(problem) or not any(_is_column(problem, n) for n in references(formula))


def _has_few_rows(problem: Problem) -> bool:
    return problem.data is None or problem.data.n <= MOST_ROWS_WORKED


def _is_column(problem: Problem, name: str) -> bool:
    if name in problem.quantities:
        return problem.quantities[name].is_column
    return isinstance(problem.given.get(name), Column)


def _distinct(ways: Iterable[Way | None]) -> tuple[Way, ...]:
    found: dict[tuple[Step, ...], Way] = {}
    for way in filter(None, ways):
        found.setdefault(way.steps, way)
    return tuple(found.values())


def _joined(first: list[Step | None], then: list[Step | None], is_usual: bool) -> Way | None:
    """None if a step is undefined."""
    steps = tuple(filter(None, (*first, *then)))
    return Way(steps, is_usual) if len(steps) == len(first) + len(then) else None


def _way(
    problem: Problem, name: str, formula: Node | None, plan: Plan, is_usual: bool = False
) -> Way | None:
    """An input that the plan finds from the answer itself is taken as it stands."""
    steps: dict[str, Step | None] = {}
    down_the_rows = problem.quantities[name].is_column

    def visit(name: str, formula: Node | None) -> None:
        if name not in steps:
            worked = (
                formula if formula and (down_the_rows or is_by_hand(problem, formula)) else None
            )
            for each in references(worked) if worked else ():
                visit(each, plan.get(each))
            steps[name] = _step(problem, name, worked)

    for each in references(formula) if formula else ():
        visit(each, None if name in upstream(plan, each) else plan.get(each))
    return _joined([*steps.values()], [_step(problem, name, formula)], is_usual)


@lru_cache(maxsize=16384)
def _true(problem: Problem, name: str) -> Display | None:
    return displayed(problem.sheet[name])


@lru_cache(maxsize=16384)
def _step(problem: Problem, name: str, formula: Node | None) -> Step | None:
    if (true := _true(problem, name)) is None:
        return None
    step = Step(name, true, formula, _roundable(problem, name))
    # Printed statistics are rounded, so from them two formulas may differ a little.
    if problem.data or formula == problem.sheet.plan.get(name):
        inputs = [_true(problem, each) for each in step.inputs]
        step.results[tuple(each for each in inputs if each is not None)] = true
    return step


def _roundable(problem: Problem, name: str) -> Roundable:
    value, quantity = problem.sheet[name], problem.quantities.get(name)
    if isinstance(value, Approximate) or (isinstance(value, Column) and value.approximate):
        return Roundable.ANYHOW
    if quantity is None:
        return Roundable.NEVER
    is_total = is_call(quantity.formula, "sum") and is_call(quantity.symbol, "sum")
    return Roundable.TO_PLACES if is_total else Roundable.ANYHOW


def _in_pieces(problem: Problem, name: str, formula: Node) -> list[Step | None]:
    """The last step, after the operands that a person would work out and write down first."""
    pieces: list[Step | None] = []

    def set_apart(node: Node) -> Node:
        if isinstance(node, Symbol) or not references(node):
            return node
        key, true = f"{name} {len(pieces)}", displayed(problem.sheet.evaluate(node))
        totals = any(_roundable(problem, each) is Roundable.TO_PLACES for each in references(node))
        roundable = Roundable.TO_PLACES if totals else Roundable.ANYHOW
        pieces.append(None if true is None else Step(key, true, node, roundable, is_piece=True))
        return Symbol(key)

    last, true = map_children(formula, set_apart), _true(problem, name)
    return [*pieces, None if true is None else Step(name, true, last)]
