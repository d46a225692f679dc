"""Every value that a right method can give, with the student's own values and their rounding.

At each step a student goes on with the true value, with what the step before led to, or with what
they wrote down; and rounds it or does not. Choices that leave the same values in hand are merged,
so thousands of them come to a few dozen.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from lsq_exact.exact.evaluate import Result
from lsq_exact.marking.calculator import Display, Rounding, displayed
from lsq_exact.marking.ways import Inputs, Roundable, Step, Way
from lsq_exact.regression.distributions import critical_t

MOST_CHOICES = 300
# An explanation's cost: the least is the simplest, and is the one that is given.
_OWN, _BARRED, _ROUNDED = 1, 20, 1000
_IN_A_TABLE = Rounding(3)
_TABLE_ROWS = (30, 40, 50, 60, 80, 100, 120, 1000)


class Extent(Enum):
    """At which of the steps a student rounds."""

    ONE_STEP = auto()
    EVERY_STEP = auto()
    ANY_STEPS = auto()


class Habit(NamedTuple):
    """How one student rounds along the way. The blank one is never to."""

    roundings: tuple[Rounding, ...] = ()
    extent: Extent = Extent.ANY_STEPS
    # So rough that nobody would do it to a value that they had just written out in full.
    is_crude: bool = False


_NEVER_ROUNDS = Habit()


@dataclass(frozen=True)
class Written:
    """A value that the student wrote down, in the answer called `answer`."""

    answer: str
    # As typed, and then with any digits that the calculator is known to have kept.
    values: tuple[Display, ...]
    # For each entry, the bounds of what could have been written so.
    windows: tuple[tuple[Decimal, Decimal], ...]
    # False if it is right, or only rounded.
    mistaken: bool
    # It is impossible, or leaves nothing to work out, so what follows from it earns nothing.
    barred: bool
    typed: Result = field(compare=False)
    # Where the calculator's digits cannot be known: the least and the most that they could be.
    edges: tuple[Decimal, ...] = ()


# For each quantity, what has been written for it.
Earlier = Mapping[str, tuple[Written, ...]]


class Departure(NamedTuple):
    """A step where the work left the true value: for one that was written, or by rounding."""

    step: Step
    value: Display
    written: Written | None = None
    rounding: Rounding | None = None


class Trail(NamedTuple):
    """How a value came about."""

    cost: int = 0
    departures: tuple[Departure, ...] = ()
    # The value is only one of a stretch that the departures allow.
    is_blurred: bool = False


_AS_IT_IS = Trail()
# The values that later steps need, with the cost and the departures of the simplest way to them.
_Choices = dict[Inputs, tuple[int, tuple[Departure, ...]]]


def outcomes(way: Way, earlier: Earlier, habit: Habit = _NEVER_ROUNDS) -> Mapping[Display, Trail]:
    """What a way can come to, each by its simplest trail."""
    return _outcomes(way, tuple([earlier.get(step.name, ()) for step in way.steps]), habit)


def stretches(way: Way, earlier: Earlier) -> Iterator[tuple[Decimal, Decimal, Trail]]:
    """The least and the most that a way can come to, as values move between their edges."""
    if not any(each.edges for step in way.steps for each in earlier.get(step.name, ())):
        return
    at_edges = {
        name: tuple(replace(each, values=each.edges or each.values) for each in own)
        for name, own in earlier.items()
    }
    groups: dict[tuple[str, ...], dict[Decimal, Trail]] = {}
    for value, trail in outcomes(way, at_edges).items():
        if isinstance(value, Decimal):
            groups.setdefault(tuple(each.step.name for each in trail.departures), {})[value] = trail
    yield from ((min(group), max(group), group[min(group)]) for group in groups.values())


def fits(display: Display, windows: Sequence[tuple[Decimal, Decimal]]) -> bool:
    """Whether each entry is within its window."""
    if isinstance(display, Decimal):
        return bool(windows) and windows[0][0] <= display <= windows[0][1]
    return all(low <= each <= high for each, (low, high) in zip(display, windows, strict=True))


@lru_cache(maxsize=8192)
def _outcomes(
    way: Way, written: tuple[tuple[Written, ...], ...], habit: Habit
) -> Mapping[Display, Trail]:
    choices: _Choices = {(): (0, ())}
    budget = 2 * _ROUNDED * (1 if habit.extent is Extent.ONE_STEP else len(way.steps))
    for (step, taken, kept), own in zip(way.layout, written, strict=True):
        roundings = _roundings(step, way, habit, bool(own))
        is_last = step is way.steps[-1]
        grown: _Choices = {}
        options: dict[Inputs, list[tuple[Display, Trail]]] = {}
        for in_hand, (cost, departures) in choices.items():
            inputs = tuple([in_hand[place] for place in taken])
            if inputs not in options:
                options[inputs] = _options(step, inputs, own, roundings, habit.extent, is_last)
            rest = [in_hand[place] for place in kept]
            for value, (extra, more, _) in options[inputs]:
                key, total = (*rest, value), cost + extra
                if total < budget and (key not in grown or total < grown[key][0]):
                    grown[key] = total, departures + more
        choices = _thinned(grown)
    return {in_hand[0]: Trail(*trail) for in_hand, trail in choices.items()}


def _roundings(step: Step, way: Way, habit: Habit, is_written: bool) -> Sequence[Rounding]:
    if step.roundable is Roundable.NEVER or step.name in way.keyed_in:
        return ()
    if step.roundable is Roundable.TO_PLACES:
        return [each for each in habit.roundings if not each.significant]
    return () if habit.is_crude and is_written else habit.roundings


def _options(
    step: Step,
    inputs: Inputs,
    own: Sequence[Written],
    roundings: Sequence[Rounding],
    extent: Extent,
    is_last: bool,
) -> list[tuple[Display, Trail]]:
    """What a student may go on with after one step."""
    found = dict(_worked_or_written(step, inputs, own, is_last))
    # A calculator's regression gives the true value, whatever was rounded before it.
    if not (is_last or step.is_piece) and (own or extent is not Extent.EVERY_STEP):
        found[step.true] = _AS_IT_IS
    always = extent is Extent.EVERY_STEP and roundings and not is_last
    options = {} if always else dict(found)
    for value, trail in found.items():
        for rounding in roundings:
            if (rounded := rounding(value)) == value:
                options[value] = trail
            elif rounded not in options:
                departure = Departure(step, rounded, None, rounding)
                options[rounded] = Trail(trail.cost + _ROUNDED, (*trail.departures, departure))
    return list(options.items())


def _worked_or_written(
    step: Step, inputs: Inputs, own: Sequence[Written], is_last: bool
) -> Iterator[tuple[Display, Trail]]:
    """Where two give one value, the later is the simpler account of it."""
    worked = step.result(inputs)
    if worked is not None and (is_last or not own):
        yield worked, _AS_IT_IS
        if step.function == "critical_t":
            for value in _from_a_table(*inputs):
                yield value, Trail(_OWN, (Departure(step, value),))
    for written in own:
        hidden = [worked] if worked is not None and fits(worked, written.windows) else []
        for value in (*hidden, *written.values):
            cost = _BARRED if written.barred else _OWN
            yield value, Trail(cost, (Departure(step, value, written),))


def _from_a_table(level: Display, df: Display) -> Iterator[Display]:
    """t* to three decimals: from its own row or, where tables skip rows, from one beside it."""
    assert isinstance(level, Decimal) and isinstance(df, Decimal)
    below = bisect_right(_TABLE_ROWS, df)
    beside = _TABLE_ROWS[below - 1 : below + 1] if below and df not in _TABLE_ROWS else ()
    for row in (Fraction(df), *map(Fraction, beside)):
        if (value := displayed(critical_t(Fraction(level), row))) is not None:
            yield _IN_A_TABLE(value)


def _thinned(choices: _Choices) -> _Choices:
    """Past the limit, keep the likeliest: rounding at few steps, or at nearly all of them."""
    if len(choices) <= MOST_CHOICES:
        return choices
    ordered = sorted(choices.items(), key=lambda choice: choice[1][0])
    return dict(ordered[: MOST_CHOICES // 2] + ordered[-MOST_CHOICES // 2 :])
