"""The order in which ways of working, and habits of rounding, are tried on an answer."""

from collections.abc import Container, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from lsq_exact.marking.answer import Answer
from lsq_exact.marking.calculator import Display, Rounding, numbers_in
from lsq_exact.marking.retracing import (
    CRUDE,
    NEVER_ROUNDS,
    Earlier,
    Extent,
    Habit,
    Trail,
    as_typed,
    outcomes,
    stretches,
)
from lsq_exact.marking.rounding_bounds import RoundingBound
from lsq_exact.marking.taught_methods import methods_of, ways_to
from lsq_exact.marking.typed_values import Figure
from lsq_exact.marking.ways_of_working import Way, true_values
from lsq_exact.regression.working import is_looked_up


def _habits(roundings: Sequence[Rounding], *extents: Extent) -> list[Habit]:
    return [Habit((rounding,), extent) for extent, rounding in product(extents, roundings)]


_MIXED = Rounding(3, True), Rounding(2), Rounding(3), Rounding(4, True), Rounding(4)
_FINE = *_MIXED, Rounding(5, True), Rounding(5), Rounding(6)
_AT_THE_END, _THROUGHOUT = _habits(_FINE, Extent.LAST_FORMULA), _habits(_FINE, Extent.EVERY_STEP)
_ONCE = _habits(_FINE, Extent.ONE_STEP)
_UNCOMMON = [Habit(_MIXED, Extent.LAST_FORMULA), *_habits(_FINE, Extent.ANY_STEPS)]
_ROUGH = [
    *_habits(CRUDE, Extent.ONE_STEP, Extent.EVERY_STEP),
    Habit((*CRUDE, *_MIXED[:3]), Extent.LAST_FORMULA),
]
_ANY_FINE, _ANY_AT_ALL = Habit(_MIXED), Habit((*CRUDE, *_MIXED))
# Uncommon rounding is looked for within so many units of the last digit, or this share.
_CLOSE = 10, Decimal("0.05")


class Trial(NamedTuple):
    """What one way comes to under one habit."""

    way: Way
    values: Mapping[Display, Trail]
    habit: Habit = NEVER_ROUNDS
    # What the way gives without rounding.
    centre: Sequence[Decimal] = ()
    # So many students work like this that a match needs no more support.
    is_common: bool = True
    # The value is only one of a stretch that the student's own values allow.
    is_blurred: bool = False


def trials(
    answer: Answer, name: str, earlier: Earlier, briefly: bool, settled: Container[object]
) -> Iterator[Trial]:
    """The outcomes that might reach one part of an answer, the likeliest first.

    Uncommon rounding is not tried round a centre that the caller has since found `settled`.
    """
    problem, first = answer.problem, answer.parts[name][0]
    windows = [figure.window for figure in answer.parts[name]]

    def under(habits: Sequence[Habit], ways: list[RoundingBound], common: bool) -> Iterator[Trial]:
        # A range is true or false: no rounding brings a value into it.
        for habit in (each for each in habits if not (first.span and each.roundings)):
            is_common = common and not _has_more_digits(first, habit)
            for each in ways:
                if (is_common or each.centre not in settled) and each.allows(habit):
                    how = each.worth_trying(habit)
                    values = outcomes(problem, each.way, earlier, how, habit.extent)
                    yield Trial(each.way, values, habit, each.centre, is_common)

    ways = ways_to(methods_of(problem), name, earlier)
    yield from (Trial(way, as_typed(problem, way, earlier)) for way in ways if way.is_usual)
    true = numbers_in(true_values(problem)[name])[0]
    if not (problem.quantities[name].allows(first.value) or first.is_near(true, *_CLOSE)):
        return
    bounds = (RoundingBound(problem, way, earlier, windows) for way in ways)
    near = [each for each in bounds if each.allows(_ANY_FINE if briefly else _ANY_AT_ALL)]
    if not near:
        return
    # Where the page shows all that a usual formula needs, any other way is uncommon.
    shown = [way for way in ways if way.is_usual and earlier.keys() >= way.numbers_needed > set()]
    yield from under([NEVER_ROUNDS], near, common=True)
    for way in (each.way for each in near):
        for low, high, trail in stretches(problem, way, earlier):
            yield Trial(way, {first.nearest(low, high): trail}, is_blurred=True)
    near = [each for each in near if not _is_detour(each.way, shown, earlier)]
    usual = [each for each in near if (each.way in shown if shown else each.way.is_usual)]
    yield from under(_AT_THE_END, usual, common=True)
    if briefly:
        return
    yield from under((*_THROUGHOUT, *_ONCE), usual, common=True)
    # A tail area magnifies any rounding of t, so no distance rules that out.
    is_area = is_looked_up(problem.quantities[name].formula) and problem.quantities[name].bounds[1]
    close = [each for each in near if is_area or first.is_near(each.centre[0], *_CLOSE)]
    # The calculator may have held more of a written value, as the steps before it gave it.
    is_hidden = any(each.allows(_ANY_FINE if each in close else NEVER_ROUNDS) for each in near)
    longer = (way for way in ways_to(methods_of(problem), name) if is_hidden and way not in ways)
    longer = (way for way in longer if not _is_detour(way, shown, earlier))
    whole = [RoundingBound(problem, way, earlier, windows) for way in longer]
    yield from under([NEVER_ROUNDS], whole, common=True)
    if close:
        others = [each for each in close if each not in usual]
        yield from under((*_AT_THE_END, *_THROUGHOUT), others, common=False)
        yield from under(_UNCOMMON, [each for each in close if each.way.is_usual], common=False)
        whole = [each for each in whole if each.way.is_usual]
        yield from under((*_THROUGHOUT, *_ONCE), whole, common=False)
    yield from under(_ROUGH, usual, common=False)


def _is_detour(way: Way, shown: Sequence[Way], earlier: Earlier) -> bool:
    """With Sxx and Sxy written down, nobody finds the slope through r, or from the start again."""
    needs, ignores_the_page = way.numbers_needed, earlier.keys().isdisjoint(way.names)
    others = (each.numbers_needed for each in shown if each.in_last_formula != way.in_last_formula)
    is_detour = any(needs > each or (ignores_the_page and len(each) > 1) for each in others)
    return is_detour and way not in shown


def _has_more_digits(figure: Figure, habit: Habit) -> bool:
    """Someone who rounds all the way through does not give the answer itself more digits."""
    is_whole_way = habit.extent is not Extent.LAST_FORMULA
    return is_whole_way and any(figure.place < r.place(figure.number) for r in habit.roundings)
