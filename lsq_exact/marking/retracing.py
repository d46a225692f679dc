"""Every value that a right method can give, with the student's own values and their rounding.

At each step a student goes on with the true value, with what the step before led to, or with what
they wrote down; and rounds it or does not. Choices that leave the same values in hand are merged,
so thousands of them come to a few dozen.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import IntEnum, auto
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from lsq_exact.exact.evaluate import Result
from lsq_exact.marking.calculator import Display, Rounding, displayed, numbers_in
from lsq_exact.marking.typed_values import Agreement
from lsq_exact.marking.ways_of_working import Calculation, Values, Way, true_steps
from lsq_exact.regression.distributions import critical_t
from lsq_exact.regression.problem import Problem

MOST_CHOICES = 32
CRUDE = Rounding(1), Rounding(2, significant=True)
_IN_A_TABLE = Rounding(3)
_TABLE_ROWS = (30, 40, 50, 60, 80, 100, 120, 1000)

# For each entry, the bounds of what could have been written so.
Windows = Sequence[tuple[Decimal, Decimal]]


class Extent(IntEnum):
    """At which of the steps a student rounds."""

    # Any of the numbers that go into it, and of the pieces that it is worked in.
    LAST_FORMULA = auto()
    ONE_STEP = auto()
    EVERY_STEP = auto()
    ANY_STEPS = auto()


class Habit(NamedTuple):
    """How one student rounds along the way. The blank one is never to."""

    roundings: tuple[Rounding, ...] = ()
    extent: Extent = Extent.ANY_STEPS

    @property
    def is_crude(self) -> bool:
        """Whether it is so rough that nobody would do it to a value just written out in full."""
        return not set(CRUDE).isdisjoint(self.roundings)


NEVER_ROUNDS = Habit()


@dataclass(frozen=True, eq=False)
class Written:
    """A value that the student wrote down, in the answer called `answer`."""

    answer: str
    typed: Result
    # As typed, and then with any digits that the calculator is known to have kept.
    values: tuple[Display, ...]
    windows: Windows = ()
    # With the true value.
    agreement: Agreement = Agreement.NONE
    # It is off by more than rounding along the way.
    mistaken: bool = False
    # It is impossible, or leaves nothing to work out, so what follows from it earns nothing.
    barred: bool = False
    # Where the calculator's digits cannot be known: the least and the most that they could be.
    edges: tuple[Decimal, ...] = ()
    # The student chose to write these few digits, so would hardly go on with fewer.
    is_short: bool = False


# For each quantity, what has been written for it.
Earlier = Mapping[str, tuple[Written, ...]]


class Departure(NamedTuple):
    """A step where the work left the true value: for one that was written, or by rounding."""

    step: Calculation
    value: Display
    written: Written | None = None
    rounding: Rounding | None = None


Trail = tuple[Departure, ...]
# By the name of each step that may be rounded, how.
Roundings = dict[str, tuple[Rounding, ...]]
# One line of work: how many steps were rounded, how long the trail is, the trail, and the values.
_Choice = tuple[int, int, Trail, Values]
_SIMPLICITY = itemgetter(0, 1)


@lru_cache(maxsize=16384)
def roundings_along(way: Way, habit: Habit, written: frozenset[str]) -> Roundings:
    """Where on a way a habit may round, and how."""
    found = {}
    for step in way.steps:
        applies = not step.is_piece
        if habit.extent is Extent.LAST_FORMULA:
            is_input = applies and step is not way.steps[-1]
            applies = step.name in way.in_last_formula and (is_input or not habit.roundings[1:])
        if applies and not (step.name in written and habit.is_crude):
            found[step.name] = tuple(filter(step.roundable.allows, habit.roundings))
    return {name: each for name, each in found.items() if each}


def outcomes(
    problem: Problem,
    way: Way,
    earlier: Earlier,
    roundings: Roundings | None = None,
    extent: Extent = Extent.ANY_STEPS,
) -> Mapping[Display, Trail]:
    """What a way can come to, each by its shortest trail."""
    if not (true := true_steps(problem, way)):
        return {}
    choices: list[_Choice] = [(0, 0, (), true)]
    most = 1 if extent is Extent.ONE_STEP else len(true)
    room = MOST_CHOICES * (1 if roundings and extent is Extent.ANY_STEPS else 8)
    roundings, moved = roundings or {}, set[str]()
    for step, in_hand in zip(way.steps, way.in_hand, strict=True):
        name, is_last = step.name, step is way.steps[-1]
        own, how = earlier.get(name, ()), roundings.get(name, ())
        if not (own or how or step.is_in_tables) and moved.isdisjoint(step.inputs):
            continue
        moved.add(name)
        always = extent is Extent.EVERY_STEP and not is_last
        true_inputs = step.inputs_in(true)
        options: dict[object, Mapping[Display, Trail]] = {}
        # Choices are merged by the values that later steps need.
        grown: dict[object, _Choice] = {}
        for count, length, trail, values in choices:
            if (found := options.get(inputs := step.inputs_in(values))) is None:
                worked = true[name] if inputs == true_inputs else _worked(step, values)
                found = {} if worked is None else {worked: ()}
                if own or step.is_in_tables:
                    found = dict(_unrounded(step, values, worked, own, is_last))
                # What was written may have been worked afresh, or copied from a machine.
                if own and not is_last:
                    found[true[name]] = ()
                found = options[inputs] = _with_rounded(step, found, how, always) if how else found
            kept = in_hand(values)
            for value, more in found.items():
                total = count + 1 if more and more[-1].rounding else count
                old, longer = grown.get(key := (kept, value)), length + len(more)
                if total <= most and (not old or (total, longer) < old[:2]):
                    grown[key] = total, longer, trail + more, {**values, name: value}
        choices = [*grown.values()]
        if len(choices) > room:
            # Keep the likeliest: rounding at few steps, or at nearly all of them.
            choices.sort(key=_SIMPLICITY)
            del choices[room // 2 : -room // 2]
    return {values[way.names[-1]]: trail for *_, trail, values in sorted(choices, key=_SIMPLICITY)}


def as_typed(problem: Problem, way: Way, earlier: Earlier) -> Mapping[Display, Trail]:
    """The commonest outcome, found quickly: the one from every value just as it was typed."""
    true = true_steps(problem, way)
    own = ((step, earlier[step.name][0]) for step in way.steps if true and step.name in earlier)
    trail = tuple(Departure(s, w.values[0], w) for s, w in own if w.values[0] != true[s.name])
    values = way.reworked(true, {each.step.name: each.value for each in trail}) if true else {}
    return {values[way.names[-1]]: trail} if values else {}


def stretches(
    problem: Problem, way: Way, earlier: Earlier
) -> Iterator[tuple[Decimal, Decimal, Trail]]:
    """The least and the most that a way can come to, as values move between their edges."""
    if not any(each.edges for name in way.names for each in earlier.get(name, ())):
        return
    at_edges = {
        name: tuple(replace(each, values=each.edges or each.values) for each in earlier[name])
        for name in earlier.keys() & way.names
    }
    groups: dict[tuple[Written | None, ...], dict[Decimal, Trail]] = {}
    for value, trail in outcomes(problem, way, at_edges).items():
        if isinstance(value, Decimal):
            groups.setdefault(tuple(each.written for each in trail), {})[value] = trail
    yield from ((min(group), max(group), group[min(group)]) for group in groups.values())


def gap(display: Display, windows: Windows) -> Decimal:
    """How far the worst entry is outside its window. It is not positive if they all fit."""
    if isinstance(display, Decimal):
        return max(windows[0][0] - display, display - windows[0][1])
    return max(
        max(low - each, each - high) for each, (low, high) in zip(display, windows, strict=True)
    )


def _worked(step: Calculation, values: Values) -> Display | None:
    try:
        return step.run(values)
    except ArithmeticError:
        return None


def _unrounded(
    step: Calculation, values: Values, worked: Display | None, own: Sequence[Written], is_last: bool
) -> Iterator[tuple[Display, Trail]]:
    """What a student may have in hand after one step. Where two are equal, the later is simpler."""
    is_looked_up = worked is not None and step.is_in_tables
    found = [*_from_a_table(*(values[name] for name in step.inputs))] if is_looked_up else []
    if worked is not None and (is_last or not own):
        yield from ((value, (Departure(step, value),)) for value in found)
        yield worked, ()
    found += [] if worked is None else [worked]
    for written in own:
        hidden = (each for each in found if written.windows and gap(each, written.windows) <= 0)
        yield from (
            (each, (Departure(step, each, written),)) for each in (*hidden, *written.values)
        )


def _with_rounded(
    step: Calculation, found: Mapping[Display, Trail], roundings: Sequence[Rounding], always: bool
) -> Mapping[Display, Trail]:
    options = {} if always else dict(found)
    for value, trail in found.items():
        for rounding in roundings:
            if (rounded := rounding(value)) in found:
                options[rounded] = found[rounded]
            elif rounded not in options:
                options[rounded] = (*trail, Departure(step, rounded, None, rounding))
    return options


def _from_a_table(*arguments: Display) -> Iterator[Display]:
    """t* to three decimals: from its own row or, where tables skip rows, from one beside it."""
    level, df = (Fraction(each) for each in numbers_in(*arguments))
    below = bisect_right(_TABLE_ROWS, df)
    beside = _TABLE_ROWS[below - 1 : below + 1] if below and df not in _TABLE_ROWS else ()
    return (_IN_A_TABLE(displayed(critical_t(level, row))) for row in (df, *map(Fraction, beside)))
