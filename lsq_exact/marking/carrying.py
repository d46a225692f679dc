"""Whether an answer follows by a right method from the student's own values, or by rounding."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from lsq_exact.exact.values import Real, negate, sign
from lsq_exact.marking.answer import Answer
from lsq_exact.marking.calculator import Display, Rounding, numbers_in
from lsq_exact.marking.figures import (
    Agreement,
    Figure,
    agreement,
    chance_of_match,
    displayed_agreement,
)
from lsq_exact.marking.precision import Precision
from lsq_exact.marking.reach import Reach
from lsq_exact.marking.retracing import (
    CRUDE,
    NEVER_ROUNDS,
    Departure,
    Earlier,
    Extent,
    Habit,
    Trail,
    Written,
    as_typed,
    gap,
    outcomes,
    stretches,
)
from lsq_exact.marking.typed_number import TypedAnswer
from lsq_exact.marking.ways import Way, ways_to

_FINE = [
    Rounding(*each) for each in ((3, True), (2,), (3,), (4, True), (4,), (5, True), (5,), (6,))
]
_MIXED = tuple(_FINE[:5])


def _habits(roundings: Sequence[Rounding], *extents: Extent) -> list[Habit]:
    return [Habit((rounding,), extent) for extent, rounding in product(extents, roundings)]


_COMMON = _habits(_FINE, Extent.LAST_FORMULA, Extent.EVERY_STEP, Extent.ONE_STEP)
_ON_OTHER_FORMULAS = _habits(_FINE, Extent.LAST_FORMULA, Extent.EVERY_STEP)
_UNCOMMON = [Habit(_MIXED, Extent.LAST_FORMULA), *_habits(_FINE, Extent.ANY_STEPS)]
_ROUGH = [
    *_habits(CRUDE, Extent.LAST_FORMULA, Extent.ONE_STEP, Extent.EVERY_STEP),
    Habit((*CRUDE, *_MIXED[:3]), Extent.LAST_FORMULA),
]
_ANY_FINE, _ROUGHEST = Habit(_MIXED), Habit((*CRUDE, *_MIXED))

MOST_VALUES_KEPT = 3
# As units in the answer's last place, or as a share of it: how far out uncommon rounding is looked
# for, and how far out it is credited even if luck could have made the match.
_CLOSE, _HARMLESS = (10, Decimal("0.03")), (2, Decimal("0.004"))
_BESIDE = 2, Decimal("0.005")
_LUCK = Decimal("0.05")


class Standing(IntEnum):
    """What an account of an answer is worth, from the best to the worst."""

    CREDITED = 0
    # By unusual rounding, which is credited unless a known slip gives the same digits.
    UNUSUAL = 1
    # The method is right, but the answer has too few digits.
    TOO_COARSE = 2
    # Only rounding that is too rough, or that could be luck, explains it.
    TOO_ROUGH = 3
    # It follows from a value that earns nothing, or is itself impossible.
    BARRED = 4


@dataclass(frozen=True)
class Account:
    """How a right method arrives at an answer."""

    standing: Standing
    departures: Trail = ()
    # For each part, the digits that the calculator showed.
    hidden: Mapping[str, Display] = field(default_factory=dict)
    # False if it leaves the routes for another taught formula.
    is_usual: bool = True

    @property
    def mistaken(self) -> bool:
        """Whether it carries a mistake, and not only rounding."""
        return any(each.written and each.written.mistaken for each in self.departures)

    @property
    def sources(self) -> list[str]:
        """The mistaken answers that it was worked from or, if there are none, the rounded ones."""
        used = (each.written for each in self.departures if each.written)
        return [*dict.fromkeys(each.answer for each in used if each.mistaken == self.mistaken)]


class _Try(NamedTuple):
    way: Way
    values: Mapping[Display, Trail]
    habit: Habit = NEVER_ROUNDS
    # What the way gives without rounding.
    centre: Sequence[Decimal] = ()
    # The value is only one of a stretch that the student's own values allow.
    is_blurred: bool = False


def account_for(answer: Answer, earlier: Earlier, briefly: bool = False) -> Account | None:
    """The best account of an answer. `briefly` tries only the likeliest kinds of rounding."""
    if answer.name in earlier or answer.quantity.terms:
        # An answer does not follow from an earlier try at itself.
        earlier = {
            k: tuple(w for w in own if w.answer != answer.name) for k, own in earlier.items()
        }
        earlier = {name: own for name, own in earlier.items() if own}
    if answer.typed.operands:
        earlier = combined(earlier, _shown_in_working(answer))
    whole, done = None, list[str]()
    for part in sorted(answer.parts, key=answer.problem.order.index):
        if whole:
            # A line's intercept may have been worked from the slope as the line itself rounds it.
            own = answer.written(whole.mistaken, whole.hidden)
            earlier = combined(earlier, {name: own[name] for name in done})
        if (account := _account_for_part(answer, part, earlier, briefly)) is None:
            return None
        whole, done = _joined(whole, account) if whole else account, [part]
    return whole


def combined(known: Earlier, new: Earlier) -> Earlier:
    """What has been written so far. A quantity written twice may be used either way."""
    both = {name: (*new[name], *known.get(name, ()))[:MOST_VALUES_KEPT] for name in new}
    return {**known, **both}


def _joined(one: Account, other: Account) -> Account:
    standing, hidden = max(one.standing, other.standing), {**one.hidden, **other.hidden}
    trail = one.departures + other.departures
    return Account(standing, trail, hidden, one.is_usual and other.is_usual)


def _account_for_part(answer: Answer, part: str, earlier: Earlier, briefly: bool) -> Account | None:
    if (agreed := answer.agreements[part]).credited:
        return Account(Standing.CREDITED)
    found = [Account(Standing.TOO_COARSE)] if agreed is Agreement.COARSE else []
    tried: set[Display] = set()
    for attempt in _tries(answer, part, earlier, briefly):
        tried.update(() if attempt.habit.is_crude else attempt.values)
        for account in _matches(answer, part, attempt, tried):
            # Rounding on the way does not excuse an answer that is too coarse.
            is_rounded = any(each.rounding for each in account.departures)
            if agreed is Agreement.COARSE and is_rounded and not account.mistaken:
                continue
            if account.standing <= Standing.UNUSUAL:
                return account
            found.append(account)
        if attempt.habit.is_crude and found:
            break
    if not found and _is_surrounded(answer.parts[part], tried):
        return Account(Standing.TOO_ROUGH)
    return min(found, key=lambda each: each.standing, default=None)


def _is_surrounded(figures: Sequence[Figure], tried: Iterable[Display]) -> bool:
    """Whether honest working comes close on both sides, so that this may be honest too."""
    near = [
        each
        for each in tried
        if isinstance(each, Decimal) and _is_within(figures[0], [each], _BESIDE)
    ]
    return bool(near) and min(near) < figures[0].number < max(near)


def _tries(answer: Answer, part: str, earlier: Earlier, briefly: bool) -> Iterator[_Try]:
    """The outcomes that might reach the answer, the likeliest first."""
    problem, (first, *rest) = answer.problem, answer.parts[part]
    windows, ways = [figure.window for figure in (first, *rest)], ways_to(problem, part, earlier)

    def tries(reaches: Iterable[Reach], habits: Sequence[Habit]) -> Iterator[_Try]:
        # A range is true or false: no rounding brings a value into it.
        for habit, each in product(habits, reaches):
            if each.allows(habit) and not (first.span and habit.roundings):
                yield _Try(
                    each.way, outcomes(problem, each.way, earlier, habit), habit, each.centre
                )

    yield from (_Try(way, as_typed(problem, way, earlier)) for way in ways if way.is_usual)
    near = [Reach(problem, way, earlier, windows) for way in ways]
    if not (near := [each for each in near if each.allows(_ANY_FINE if briefly else _ROUGHEST)]):
        return
    yield from tries(near, [NEVER_ROUNDS])
    for way in (each.way for each in near):
        for low, high, trail in stretches(problem, way, earlier):
            yield _Try(way, {first.nearest(low, high): trail}, is_blurred=True)
    usual = [each for each in near if each.way.is_usual]
    yield from tries(usual, _COMMON[: len(_FINE) if briefly else None])
    if briefly:
        return
    close = [each for each in near if _is_within(first, each.centre, _CLOSE)]
    # The calculator may have held more of a written value, as the steps before it gave it.
    is_blurred = any(each.allows(_ANY_FINE if each in close else NEVER_ROUNDS) for each in near)
    longer = (way for way in (ways_to(problem, part) if is_blurred else ()) if way not in ways)
    whole = [Reach(problem, way, earlier, windows) for way in longer]
    yield from tries(whole, [NEVER_ROUNDS])
    if close:
        yield from tries([each for each in close if not each.way.is_usual], _ON_OTHER_FORMULAS)
        yield from tries(usual, _UNCOMMON)
        yield from tries([each for each in whole if each.way.is_usual], _COMMON[len(_FINE) :])
    yield from tries(usual, _ROUGH)


def _matches(answer: Answer, part: str, attempt: _Try, tried: set[Display]) -> Iterator[Account]:
    figures, way = answer.parts[part], attempt.way
    windows = [figure.window for figure in figures]
    for value, trail in attempt.values.items():
        if gap(value, windows) > 0:
            continue
        rounded = [each.step for each in trail if each.rounding]
        agreed = displayed_agreement(figures, numbers_in(value))
        # Padding a rounded answer with zeros is not rounding, and a margin is not added to it.
        is_padded = way.steps[-1] in rounded and agreed is Agreement.EXACT
        if agreed is Agreement.NONE or is_padded or (rounded and agreed is Agreement.TOLERATED):
            continue
        standing = _standing(answer, part, trail, agreed)
        if rounded and not _is_common(attempt, figures[0]):
            is_rough = attempt.habit.is_crude or _may_be_luck(figures, attempt.centre, tried)
            standing = max(standing, Standing.TOO_ROUGH if is_rough else Standing.UNUSUAL)
        yield Account(standing, trail, {} if attempt.is_blurred else {part: value}, way.is_usual)


def _standing(answer: Answer, part: str, trail: Trail, agreed: Agreement) -> Standing:
    first, *rest = answer.parts[part]
    possible = bool(rest) or answer.problem.quantities[part].allows(first.value)
    mistakes = [each.written for each in trail if each.written and each.written.mistaken]
    if any(each.barred or not possible for each in mistakes):
        return Standing.BARRED
    if not agreed.credited:
        return Standing.TOO_COARSE
    # An r rounded to 1 does not make SSE 0.
    wiped_out = first.value == 0 and not rest and not mistakes
    if wiped_out or not possible or any(_loses_digits(each, first.asked) for each in trail):
        return Standing.TOO_ROUGH
    return Standing.CREDITED


def _loses_digits(departure: Departure, asked: Precision) -> bool:
    """Whether a step was rounded more coarsely than the answer is asked for."""
    if departure.rounding is None:
        return False
    value = max(numbers_in(departure.value), key=abs)
    needed = asked.last_place(Fraction(value))
    return needed is not None and departure.rounding.place(value) > needed


def _is_common(attempt: _Try, figure: Figure) -> bool:
    """Someone who rounds all the way through does not give the answer itself more digits."""
    habit = attempt.habit
    is_finer = figure.place < habit.roundings[0].place(figure.number)
    is_whole_way = habit.extent is not Extent.LAST_FORMULA
    return attempt.way.is_usual and habit in _COMMON and not (is_finer and is_whole_way)


def _may_be_luck(figures: Sequence[Figure], centre: Sequence[Decimal], tried: set[Display]) -> bool:
    is_harmless = _is_within(figures[0], centre, _HARMLESS)
    return not is_harmless and chance_of_match(figures, centre, map(numbers_in, tried)) > _LUCK


def _is_within(figure: Figure, centre: Sequence[Decimal], limits: tuple[int, Decimal]) -> bool:
    digits, share = limits
    return abs(figure.number - centre[0]) <= max(digits * figure.width, share * abs(centre[0]))


def _shown_in_working(answer: Answer) -> Earlier:
    """In `20 − 2.2 × 6.5 = 5.7` the rounded slope is written down too."""
    problem, shown = answer.problem, dict[str, tuple[Written, ...]]()
    ways = (way for part in answer.parts for way in ways_to(problem, part))
    for name in {name for way in ways for name in way.names[:-1] if name in problem.quantities}:
        if isinstance(true := problem.sheet[name], Real):
            for figure in answer.typed.operands:
                signed = figure if sign(true) >= 0 else _negated(figure)
                if agreement(signed, true) is Agreement.ROUNDED:
                    shown |= Answer(problem, name, "", TypedAnswer((signed,))).written()
    return shown


def _negated(figure: Figure) -> Figure:
    return replace(figure, value=negate(figure.value))
