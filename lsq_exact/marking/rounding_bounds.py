"""How far rounding could move a way's result, to rule out most searches before they start."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate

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
from lsq_exact.marking.ways_of_working import Roundable, Way, steps_after, true_steps
from lsq_exact.regression.problem import Problem

MOST_WORKINGS = 12
_NUDGES = Rounding(2), Rounding(3, significant=True)
_UNBOUNDED = Decimal("1e999")
# After a mistake the steps may matter more than they did: allow this share of the result too.
_AFTER_A_MISTAKE = Decimal("0.02")
# Rounding moves a value by half a digit at most. A whole one is allowed, or on a close look this.
_ON_A_CLOSE_LOOK = Decimal("0.6")


class RoundingBound:
    """How far an answer is from what a way gives, and whether a habit might close that gap."""

    def __init__(self, problem: Problem, way: Way, earlier: Earlier, windows: Windows) -> None:
        true, self.leverages = true_steps(problem, way), _leverages(problem, way, _NUDGES)
        self.problem, self.way, self.written = problem, way, frozenset(earlier.keys() & true)
        unrounded, self.places = _unrounded(problem, way)
        # What the way gives without rounding, from any of the values that are not the true ones.
        workings, blur, inexact = [true], Decimal(0), set[str]()
        for name, each in ((n, w) for n in way.names if n in self.written for w in earlier[n]):
            if not each.agreement.credited:
                before = workings[:MOST_WORKINGS]
                changed = (way.reworked(w, {name: value}) for w in before for value in each.values)
                workings += filter(None, changed)
            if each.agreement is not Agreement.EXACT:
                inexact.add(name)
                low, high = each.windows[0]
                blur += self.leverages[name] * (high - low) if name in self.places else 0
        self.shaken = inexact.union(step.name for step in steps_after(way, frozenset(inexact)))
        ends = (*unrounded, *(each[way.names[-1]] for each in workings[1:]))
        centres = {gap(each, windows): each for each in ends}
        least = min(centres, default=Decimal("inf"))
        self.centre = numbers_in(centres.get(least, ()))
        self.width = max(high - low for low, high in windows)
        self.gap = least - blur - (_AFTER_A_MISTAKE * abs(self.centre[0]) if workings[1:] else 0)

    def allows(self, habit: Habit) -> bool:
        """Whether the habit, with the digits left off written values, could give the answer."""
        if self.gap <= 0 or not self.centre:
            return bool(self.centre)
        if habit.extent is Extent.ONE_STEP:
            return any(move >= self.gap for _, move in self._moves(habit, self.leverages))
        if not self._reaches(self.gap, habit, self.leverages):
            return False
        # The longest searches repay nudging each step by the habit's own digit.
        if habit.extent is Extent.ANY_STEPS and len(habit.roundings) == 1:
            leverages = _leverages(self.problem, self.way, habit.roundings)
            return self._reaches(self.gap / _ON_A_CLOSE_LOOK, habit, leverages)
        return True

    def worth_trying(self, habit: Habit) -> Roundings:
        """A habit's roundings that change something or, if it rounds once, could close the gap."""
        roundings = roundings_along(self.way, habit, self.written)
        if habit.extent is not Extent.ONE_STEP:
            return {name: roundings[name] for name, _ in self._cuts(habit)}
        moves = self._moves(habit, self.leverages)
        return {name: roundings[name] for name, move in moves if move >= self.gap}

    def _reaches(self, distance: Decimal, habit: Habit, leverages: "_Leverages") -> bool:
        return any(map(distance.__le__, accumulate(m for _, m in self._moves(habit, leverages))))

    def _moves(self, habit: Habit, leverages: "_Leverages") -> Iterator[tuple[str, Decimal]]:
        """What a whole last digit at each step does."""
        for name, digit in self._cuts(habit):
            move = leverages[name] * digit
            # Rounding the result itself to fewer digits than were typed explains nothing.
            yield name, min(move, self.width) if name == self.way.names[-1] else move

    def _cuts(self, habit: Habit) -> Iterator[tuple[str, Decimal]]:
        """Each step that would lose digits, with the last one kept. The cheapest to nudge first."""
        for name, how in reversed(roundings_along(self.way, habit, self.written).items()):
            first, last = self.places[name]
            if (digit := _coarsest_digit(how, first)).adjusted() > last or name in self.shaken:
                yield name, digit


class _Leverages(dict[str, Decimal]):
    """How many times as far as each step the result moves, found when it is first wanted."""

    def __init__(self, problem: Problem, way: Way, nudges: tuple[Rounding, ...]) -> None:
        self.true, self.way, self.nudges = true_steps(problem, way), way, nudges

    def __missing__(self, name: str) -> Decimal:
        true, last = self.true, self.way.names[-1]
        size = max(map(abs, numbers_in(true[name])))
        rounding = max(self.nudges, key=lambda each: each.place(size))
        nudge = last_digit(rounding.place(size)) / 2
        moved = self.way.reworked(true, {name: _nudged(true[name], nudge, rounding)})
        ends = zip(numbers_in(true[last]), numbers_in(moved.get(last, ())), strict=False)
        return self.setdefault(name, max((abs(a - b) for a, b in ends), default=_UNBOUNDED) / nudge)


_leverages = lru_cache(maxsize=4096)(_Leverages)


@lru_cache(maxsize=4096)
def _coarsest_digit(roundings: tuple[Rounding, ...], first: int) -> Decimal:
    return last_digit(max(each.place(last_digit(first)) for each in roundings))


@lru_cache(maxsize=4096)
def _unrounded(problem: Problem, way: Way) -> tuple[list[Display], dict[str, tuple[int, int]]]:
    """What a way gives, and for each step its first place and the last that it or an input has."""
    true, places = true_steps(problem, way), dict[str, tuple[int, int]]()
    for step in (step for step in way.steps if true and step.roundable is not Roundable.NEVER):
        numbers = numbers_in(true[step.name])
        before = (places[name][1] for name in step.inputs if name in places)
        last = min([int(sum(numbers[1:], numbers[0]).as_tuple().exponent), *before])
        places[step.name] = max(map(abs, numbers)).adjusted(), last
    return [*outcomes(problem, way, {})], places


def _nudged(display: Display, nudge: Decimal, rounding: Rounding) -> Display:
    """Towards 0. The errors in a column largely cancel, so its own are exaggerated instead."""
    if isinstance(display, Decimal):
        return display - nudge.copy_sign(display)
    pairs = zip(display, numbers_in(rounding(display)), strict=True)
    return tuple(each + 3 * (rounded - each) for each, rounded in pairs)
