"""How far rounding could move a way's result, to rule out most searches before they start."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import starmap

from lsq_exact.marking.calculator import Display, Rounding, last_digit, numbers_in
from lsq_exact.marking.retracing import (
    Earlier,
    Extent,
    Habit,
    Roundings,
    Windows,
    gap,
    outcomes,
    roundings_along,
)
from lsq_exact.marking.typed_values import Agreement
from lsq_exact.marking.ways_of_working import Roundable, Way, true_steps
from lsq_exact.regression.problem import Problem

MOST_WORKINGS = 12
_NUDGES = Rounding(2), Rounding(3, significant=True)
_UNBOUNDED = Decimal("1e999")
# After a mistake the steps may matter more than they did: allow this share of the result too.
_AFTER_A_MISTAKE = Decimal("0.02")


class RoundingBound:
    """How far an answer is from what a way gives, and whether a habit might close that gap."""

    def __init__(self, problem: Problem, way: Way, earlier: Earlier, windows: Windows) -> None:
        true, leverages = true_steps(problem, way), _leverages(problem, way)
        self.way, self.leverages, self.written = way, leverages, frozenset(earlier.keys() & true)
        # What the way gives without rounding, from any of the values that are not the true ones.
        workings, blur = [true], Decimal(0)
        for name, each in ((n, w) for n in way.names if n in self.written for w in earlier[n]):
            if not each.agreement.credited:
                before = workings[:MOST_WORKINGS]
                changed = (way.reworked(w, {name: value}) for w in before for value in each.values)
                workings += filter(None, changed)
            if each.agreement is not Agreement.EXACT and name in leverages:
                blur += leverages[name][1] * (each.windows[0][1] - each.windows[0][0])
        ends = (*_unrounded(problem, way), *(each[way.names[-1]] for each in workings[1:]))
        centres = {gap(each, windows): each for each in ends}
        least = min(centres, default=Decimal("inf"))
        self.centre = numbers_in(centres.get(least, ()))
        self.gap = least - blur - (_AFTER_A_MISTAKE * abs(self.centre[0]) if workings[1:] else 0)

    def allows(self, habit: Habit) -> bool:
        """Whether the habit, with the digits left off written values, could give the answer."""
        if self.gap <= 0 or not self.centre:
            return bool(self.centre)
        moves = starmap(self._move, roundings_along(self.way, habit, self.written).items())
        return self.gap <= (
            max(moves, default=0) if habit.extent is Extent.ONE_STEP else sum(moves)
        )

    def worth_trying(self, habit: Habit) -> Roundings:
        """A habit's roundings. If it rounds only once, just those that could close the gap."""
        roundings = roundings_along(self.way, habit, self.written)
        if habit.extent is not Extent.ONE_STEP:
            return roundings
        return {name: how for name, how in roundings.items() if self._move(name, how) >= self.gap}

    def _move(self, name: str, roundings: tuple[Rounding, ...]) -> Decimal:
        size, leverage = self.leverages[name]
        return leverage * _coarsest_digit(roundings, size)


@lru_cache(maxsize=4096)
def _coarsest_digit(roundings: tuple[Rounding, ...], size: int) -> Decimal:
    """A whole last digit of a number that starts at that place: twice what rounding can do."""
    return last_digit(max(each.place(last_digit(size)) for each in roundings))


@lru_cache(maxsize=16384)
def _unrounded(problem: Problem, way: Way) -> tuple[Display, ...]:
    return tuple(outcomes(problem, way, {}))


@lru_cache(maxsize=16384)
def _leverages(problem: Problem, way: Way) -> Mapping[str, tuple[int, Decimal]]:
    """Each step's first place, and how many times as far as that step the result moves."""
    true, last, found = true_steps(problem, way), way.names[-1], {}
    for name in (step.name for step in way.steps if true and step.roundable is not Roundable.NEVER):
        size = max(map(abs, numbers_in(true[name])))
        rounding = max(_NUDGES, key=lambda each: each.place(size))
        nudge = last_digit(rounding.place(size)) / 2
        moved = way.reworked(true, {name: _nudged(true[name], nudge, rounding)})
        ends = zip(numbers_in(true[last]), numbers_in(moved.get(last, ())), strict=False)
        found[name] = (
            size.adjusted(),
            max((abs(a - b) for a, b in ends), default=_UNBOUNDED) / nudge,
        )
    return found


def _nudged(display: Display, nudge: Decimal, rounding: Rounding) -> Display:
    """Towards 0. The errors in a column largely cancel, so its own are exaggerated instead."""
    if isinstance(display, Decimal):
        return display - nudge.copy_sign(display)
    pairs = zip(display, numbers_in(rounding(display)), strict=True)
    return tuple(each + 3 * (rounded - each) for each, rounded in pairs)
