"""Whether an answer follows by a right method from the student's own values, or by rounding."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from itertools import chain, product
from typing import NamedTuple

from lsq_exact.exact.tree import Symbol
from lsq_exact.exact.values import Real, negate, sign, to_decimal, to_fraction
from lsq_exact.marking.answer import Answer
from lsq_exact.marking.calculator import Display, Rounding, numbers_in
from lsq_exact.marking.figures import (
    Agreement,
    Figure,
    agreement,
    chance_of_match,
    entries,
    joint_agreement,
    within,
)
from lsq_exact.marking.retracing import (
    Departure,
    Earlier,
    Extent,
    Habit,
    Trail,
    Written,
    fits,
    outcomes,
    stretches,
)
from lsq_exact.marking.typed_number import TypedAnswer
from lsq_exact.marking.ways import Way, last_steps_to, ways_to
from lsq_exact.regression.problem import Problem

_TO_PLACES = [Rounding(places) for places in (1, 2, 3, 4)]
_TO_FIGURES = [Rounding(digits, significant=True) for digits in (2, 3, 4)]
# Each list runs from coarse to fine. What a coarse habit cannot reach, a finer one cannot.
_HABITS = [_TO_PLACES[1:], _TO_FIGURES[1:]]
_CRUDE = _TO_PLACES[0], _TO_FIGURES[0]

MOST_ROWS_ROUNDED = 40
MOST_VALUES_KEPT = 3
# Rounding several steps moves an answer no more than about this many times as far as one can.
_REACH = 3
# Beyond so many units in its last place, unusual rounding counts only if luck is unlikely.
_NEAR, _LUCK = 10, Fraction(1, 10)
_CALCULATOR_ERROR = Decimal("1e-24")


class Standing(IntEnum):
    """What an account of an answer is worth, from the best to the worst."""

    CREDITED = 0
    # The method is right, but the answer has too few digits.
    TOO_COARSE = 1
    # Only rounding that is too rough, or that could be luck, explains it.
    TOO_ROUGH = 2
    # It follows from a value that earns nothing, or is itself impossible.
    BARRED = 3


@dataclass(frozen=True)
class Account:
    """How a right method arrives at an answer."""

    standing: Standing
    departures: tuple[Departure, ...] = ()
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
        """The earlier answers that it was worked from."""
        return [*dict.fromkeys(each.written.answer for each in self.departures if each.written)]


class _Try(NamedTuple):
    way: Way
    values: Mapping[Display, Trail]
    is_crude: bool = False


def account_for(answer: Answer, earlier: Earlier, crudely: bool = False) -> Account | None:
    """The best account of an answer. `crudely` goes on to rounding too rough to be credited."""
    earlier = _apart_from(answer.name, combined(earlier, _shown_in_working(answer)))
    order = [name for name in answer.problem.quantities if name in answer.parts]
    whole = Account(Standing.CREDITED)
    for part in order if answer.parts else ():
        account = _account_for_part(answer, part, earlier, crudely)
        if account is None:
            return None
        whole = Account(
            max(whole.standing, account.standing),
            whole.departures + account.departures,
            {**whole.hidden, **account.hidden},
            whole.is_usual and account.is_usual,
        )
        # A line's intercept may have been worked from the slope as the line itself rounds it.
        own = answer.written(account.mistaken, account.hidden)
        earlier = combined(earlier, {part: own[part]}) if part in own else earlier
    return whole if answer.parts else None


def combined(known: Earlier, new: Earlier) -> Earlier:
    """What has been written so far. A quantity written twice may be used either way."""
    both = {name: (*new[name], *known.get(name, ()))[:MOST_VALUES_KEPT] for name in new}
    return {**known, **both}


def with_synonyms(problem: Problem, written: Earlier) -> Earlier:
    """Adds the quantities that are the same number under another name, as SST is Syy."""
    formulas = {name: problem.quantities[name].formula for name in written}
    same = {f.name: written[name] for name, f in formulas.items() if isinstance(f, Symbol)}
    return {**same, **written}


def _apart_from(name: str, earlier: Earlier) -> Earlier:
    """An answer does not follow from an earlier try at itself."""
    return {key: tuple(w for w in own if w.answer != name) for key, own in earlier.items()}


def _account_for_part(answer: Answer, part: str, earlier: Earlier, crudely: bool) -> Account | None:
    best, figures = None, answer.parts[part]
    if (agreed := answer.agreement_of(part)) is not Agreement.NONE:
        best = Account(Standing.CREDITED if agreed.credited else Standing.TOO_COARSE)
    tries = _tries(answer.problem, part, earlier, figures)
    if crudely:
        tries = chain(tries, _crude_tries(answer.problem, part, earlier, figures))
    enough = Standing.TOO_ROUGH if crudely else Standing.CREDITED
    while not (best and best.standing <= enough) and (batch := next(tries, None)) is not None:
        found = [each for attempt in batch for each in _matches(answer, part, attempt)]
        found.sort(key=lambda each: (not each.is_usual, len(each.departures)))
        best = min(filter(None, (best, *found)), key=lambda each: each.standing, default=None)
    return best


def _tries(
    problem: Problem, part: str, earlier: Earlier, figures: Sequence[Figure]
) -> Iterator[list[_Try]]:
    """Batches of outcomes, the likeliest first: as written, and then by each habit of rounding."""
    ways = ways_to(problem, part)
    yield [_Try(way, outcomes(way, earlier)) for way in ways]
    yield [
        _Try(way, {figures[0].nearest(low, high): trail._replace(is_blurred=True)})
        for way in ways
        for low, high, trail in stretches(way, earlier)
    ]
    ways = tuple(_few_rows(ways, figures))
    for group in ([way for way in ways if way.is_usual], last_steps_to(problem, part)):
        promising = []
        for habits in _HABITS:
            near = _few_rows(group, figures)
            for rounding in habits:
                once = [_try(way, earlier, Habit((rounding,), Extent.ONE_STEP)) for way in near]
                yield once
                near = [each.way for each in once if _within_reach(figures, each.values)]
                promising += [(way, Habit((rounding,))) for way in near]
        for way, habit in sorted(promising, key=lambda each: len(each[0].steps)):
            yield [_try(way, earlier, habit)]
    for rounding in chain(*_HABITS):
        habit = Habit((rounding,), Extent.EVERY_STEP)
        yield [_try(way, earlier, habit) for way in ways if not way.is_usual]


def _crude_tries(
    problem: Problem, part: str, earlier: Earlier, figures: Sequence[Figure]
) -> Iterator[list[_Try]]:
    """One decimal place or two figures; and then, in the last step, a mixture of habits."""
    ways = _few_rows([way for way in ways_to(problem, part) if way.is_usual], figures)
    for extent, rounding in product((Extent.ONE_STEP, Extent.EVERY_STEP), _CRUDE):
        yield [_try(way, earlier, Habit((rounding,), extent, is_crude=True)) for way in ways]
    mixture = (*_TO_PLACES[:3], *_TO_FIGURES)
    for way in _few_rows(last_steps_to(problem, part), figures):
        once = Habit(mixture, Extent.ONE_STEP, is_crude=True)
        if way.is_usual and _within_reach(figures, outcomes(way, earlier, once)):
            yield [_try(way, earlier, Habit(mixture, is_crude=True))]


def _try(way: Way, earlier: Earlier, habit: Habit) -> _Try:
    return _Try(way, outcomes(way, earlier, habit), habit.is_crude)


def _few_rows(ways: Iterable[Way], figures: Sequence[Figure]) -> list[Way]:
    return [way for way in ways if way.rows <= max(MOST_ROWS_ROUNDED, len(figures))]


def _within_reach(figures: Sequence[Figure], values: Iterable[Display]) -> bool:
    columns = list(zip(*map(numbers_in, values), strict=True))
    for figure, column in zip(figures, columns, strict=False):
        (low, high), least, most = figure.window, min(column), max(column)
        if high < least - _REACH * (most - least) or low > most + _REACH * (most - least):
            return False
    return bool(columns)


def _matches(answer: Answer, part: str, attempt: _Try) -> Iterator[Account]:
    figures, way = answer.parts[part], attempt.way
    windows = [figure.window for figure in figures]
    for value, (_, departures, is_blurred) in attempt.values.items():
        if not fits(value, windows):
            continue
        rounded = [each.step for each in departures if each.rounding]
        numbers = list(map(_as_exact, figures, numbers_in(value)))
        agreed = joint_agreement(_strictly(figures) if rounded else figures, numbers)
        # Rounding the answer and then padding it with zeros is not rounding.
        if agreed is Agreement.NONE or (way.steps[-1] in rounded and agreed is Agreement.EXACT):
            continue
        hidden = {} if is_blurred else {part: value}
        account = Account(Standing.CREDITED, departures, hidden, way.is_usual)
        is_stretched = attempt.is_crude or (rounded and not way.is_usual)
        if not (is_stretched and not account.mistaken and _may_be_luck(answer, part, attempt)):
            standing = _standing(answer, part, account, agreed)
            rough = Standing.TOO_ROUGH if attempt.is_crude else Standing.CREDITED
            yield replace(account, standing=max(standing, rough))


def _standing(answer: Answer, part: str, account: Account, agreed: Agreement) -> Standing:
    first, *rest = answer.parts[part]
    possible = bool(rest) or answer.problem.quantities[part].allows(first.value)
    barred = any(each.written and each.written.barred for each in account.departures)
    if barred or (account.mistaken and not possible):
        return Standing.BARRED
    if not agreed.credited:
        return Standing.TOO_COARSE
    # An r rounded to 1 does not make SSE 0.
    wiped_out = first.value == 0 and not rest and not account.mistaken
    if wiped_out or not possible or any(_loses_digits(d, first) for d in account.departures):
        return Standing.TOO_ROUGH
    return Standing.CREDITED


def _loses_digits(departure: Departure, figure: Figure) -> bool:
    """Whether a step was rounded more coarsely than the answer is asked for."""
    value = max(numbers_in(departure.value), key=abs)
    needed = figure.asked.last_place(Fraction(value))
    return bool(
        departure.rounding and needed is not None and departure.rounding.place(value) > needed
    )


def _may_be_luck(answer: Answer, part: str, attempt: _Try) -> bool:
    figures, truths = answer.parts[part], entries(answer.problem.sheet[part])
    if within(truths[0], to_fraction(figures[0].value), _NEAR * figures[0].width):
        return False
    tried = [list(map(Fraction, numbers_in(value))) for value in attempt.values]
    return chance_of_match(figures, truths, tried) > _LUCK


def _as_exact(figure: Figure, number: Decimal) -> Real:
    """A calculator's 0.58333… is the 7/12 that was typed."""
    is_same = abs(number - to_decimal(figure.value)) <= abs(number) * _CALCULATOR_ERROR
    return figure.value if is_same else Fraction(number)


def _strictly(figures: Sequence[Figure]) -> list[Figure]:
    """A teacher's margin is not added to what rounding allows."""
    return [
        replace(f, asked=replace(f.asked, tolerance=Fraction(0))) if f.asked.tolerance else f
        for f in figures
    ]


def _shown_in_working(answer: Answer) -> Earlier:
    """In `20 − 2.2 × 6.5 = 5.7` the rounded slope is written down too."""
    problem, shown = answer.problem, dict[str, tuple[Written, ...]]()
    ways = [way for part in answer.parts for way in ways_to(problem, part) if answer.typed.operands]
    for name in {step.name for way in ways for step in way.steps[:-1]} & set(problem.quantities):
        true = problem.sheet[name]
        for figure in answer.typed.operands if isinstance(true, Real) else ():
            assert isinstance(true, Real)
            signed = figure if sign(true) >= 0 else replace(figure, value=negate(figure.value))
            if agreement(signed, true) is Agreement.ROUNDED:
                shown |= Answer(problem, name, "", TypedAnswer((signed,))).written(mistaken=False)
    return shown
