"""A way to reach a quantity, as steps that a calculator can run."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from operator import itemgetter

from lsq_exact.exact.tree import Node, Symbol, is_call, references
from lsq_exact.marking.calculator import Display, Program, Rounding, displayed, program
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet

Values = Mapping[str, Display]
Picker = Callable[[Values], Hashable]


class Roundable(Enum):
    """How people round a value, if they do."""

    # Data, and the x to predict at, are copied as they are.
    NEVER = auto()
    # Nobody writes a total of 14,573 as 14,600.
    TO_PLACES = auto()
    ANYHOW = auto()

    def allows(self, rounding: Rounding) -> bool:
        """Whether anyone would round such a value in that way."""
        return self is not Roundable.NEVER and (
            self is Roundable.ANYHOW or not rounding.significant
        )


@dataclass(frozen=True, eq=False)
class Calculation:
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
    def inputs_in(self) -> Picker:
        """Picks this step's inputs out of all the values."""
        return _picker(self.inputs)

    @cached_property
    def is_in_tables(self) -> bool:
        """Whether it is t*, which people read from a printed table."""
        return self.formula is not None and is_call(self.formula, "critical_t")

    @cached_property
    def run(self) -> Program:
        """Works the step from the values before it."""
        return program(self.formula or Symbol(self.name))


@dataclass(frozen=True, eq=False)
class Way:
    """Steps in working order, ending with the one that gives the answer."""

    steps: tuple[Calculation, ...]
    # It follows one of the routes from start to finish.
    is_usual: bool

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each step."""
        return tuple(step.name for step in self.steps)

    @cached_property
    def in_hand(self) -> list[Picker]:
        """For each step, picks out the values of the earlier ones that later ones use."""
        last_use = {name: i for i, step in enumerate(self.steps) for name in step.inputs}
        places = range(len(self.steps))
        return [_picker([n for n in self.names[:i] if last_use[n] > i]) for i in places]

    @cached_property
    def in_last_formula(self) -> set[str]:
        """The last step, with its pieces and whatever they are worked from."""
        last = [step for step in self.steps if step.is_piece or step is self.steps[-1]]
        return {name for step in last for name in (step.name, *step.inputs)}

    @cached_property
    def numbers_needed(self) -> set[str]:
        """The quantities that are found, and might be written down, on the way."""
        before = (step for step in self.steps[:-1] if not step.is_piece)
        return {step.name for step in before if step.roundable is not Roundable.NEVER}

    def reworked(self, values: Values, changes: Values) -> Values:
        """The value of every step, once some have been changed. Empty if one then has none."""
        new = {**values, **changes}
        try:
            for step in steps_after(self, frozenset(changes)):
                new[step.name] = step.run(new)
        except ArithmeticError:
            return {}
        return new


@lru_cache(maxsize=16384)
def steps_after(way: Way, names: frozenset[str]) -> list[Calculation]:
    """The other steps that change when these do, in working order."""
    changed = set(names)
    for step in way.steps:
        changed.update(() if changed.isdisjoint(step.inputs) else [step.name])
    return [step for step in way.steps if step.name in changed and step.name not in names]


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


def _picker(names: Sequence[str]) -> Picker:
    return itemgetter(*names) if names else lambda _: ()
