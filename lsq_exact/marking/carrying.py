"""Whether an answer follows by a right method from the student's own values, or by rounding."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction

from lsq_exact.exact.values import Real, negate, sign
from lsq_exact.marking.answer import Answer
from lsq_exact.marking.calculator import Display, numbers_in
from lsq_exact.marking.precision import Precision
from lsq_exact.marking.retracing import Departure, Earlier, Extent, Trail, Written, gap
from lsq_exact.marking.rounding_search import Trial, trials
from lsq_exact.marking.taught_methods import leading_to, methods_of
from lsq_exact.marking.typed_number import TypedAnswer
from lsq_exact.marking.typed_values import (
    Agreement,
    Figure,
    agreement,
    chance_of_match,
    displayed_agreement,
)
from lsq_exact.marking.ways_of_working import Way, true_values

MOST_VALUES_KEPT = 3
# Luck does no harm to an answer that is within both so many units of its last digit and this share.
_HARMLESS = (1, Decimal("0.1")), (2, Decimal("0.025")), (10, Decimal("0.005"))
# With nothing on the page to support it, rounding is credited up to this share out, and only if
# the answer has that habit's own digits or the chance of luck is no more than this.
_FURTHEST, _LUCK = Decimal("0.05"), Decimal("0.05")
# Honest working is beside an answer within so many units of the last digit, or this share.
_BESIDE = 2, Decimal("0.005")


class Standing(IntEnum):
    """What an account of an answer is worth, from the best to the worst."""

    CREDITED = 0
    # By uncommon rounding, which is credited unless a known slip gives the same digits.
    UNCOMMON = 1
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


def account_for(answer: Answer, earlier: Earlier, briefly: bool = False) -> Account | None:
    """The best account of an answer. `briefly` tries only the likeliest kinds of rounding."""
    if not earlier.keys().isdisjoint(answer.parts):
        # An answer does not follow from an earlier try at itself.
        others = {n: tuple(w for w in own if w.answer != answer.name) for n, own in earlier.items()}
        earlier = {name: own for name, own in others.items() if own}
    if answer.typed.operands:
        earlier = combined(earlier, _shown_in_working(answer))
    whole = Account(Standing.CREDITED)
    for part in sorted(answer.parts, key=answer.problem.order.index):
        if (account := _account_for_part(answer, part, earlier, briefly)) is None:
            return None
        whole = Account(
            max(whole.standing, account.standing),
            whole.departures + account.departures,
            {**whole.hidden, **account.hidden},
            whole.is_usual and account.is_usual,
        )
        if len(answer.parts) > 1:
            # A line's intercept may have been worked from the slope as the line itself rounds it.
            own = answer.written(account.mistaken, account.hidden)
            earlier = combined(earlier, {part: own[part]})
    return whole


def combined(known: Earlier, new: Earlier) -> Earlier:
    """What has been written so far. A quantity written twice may be used either way."""
    both = {name: (*new[name], *known.get(name, ()))[:MOST_VALUES_KEPT] for name in new}
    return {**known, **both}


def _account_for_part(answer: Answer, part: str, earlier: Earlier, briefly: bool) -> Account | None:
    if (agreed := answer.agreements[part]).credited:
        return Account(Standing.CREDITED)
    found = [Account(Standing.TOO_COARSE)] if agreed is Agreement.COARSE else []
    # A coarse true value can be bettered only by carrying a mistake, and then only plainly.
    if found and not any(each.mistaken for own in earlier.values() for each in own):
        return found[0]
    figures, tried = answer.parts[part], set[Display]()
    is_one_digit = len(figures) == 1 and figures[0].digits == 1
    beside, settled = list[Decimal](), set[Sequence[Decimal]]()
    for trial in trials(answer, part, earlier, briefly or bool(found), settled):
        # With enough rounding, anything at all would give an answer of one digit.
        if found and (trial.habit.is_crude or (is_one_digit and trial.habit.roundings)):
            break
        new = () if trial.habit.is_crude else trial.values.keys() - tried
        tried.update(new)
        beside += (v for v in new if isinstance(v, Decimal) and figures[0].is_near(v, *_BESIDE))
        for account in _matches(answer, part, earlier, trial, tried):
            if account.standing <= Standing.UNCOMMON:
                return account
            found.append(account)
        # The answer will be asked for again, and a match that could be luck would do no better.
        is_open = trial.centre and trial.centre not in settled and _surround(beside, figures[0])
        if is_open and _may_be_luck(figures, trial._replace(is_common=False), (), tried):
            settled.add(trial.centre)
    if not found and _surround(beside, figures[0]):
        return Account(Standing.TOO_ROUGH)
    return min(found, key=lambda each: each.standing, default=None)


def _matches(
    answer: Answer, part: str, earlier: Earlier, trial: Trial, tried: set[Display]
) -> Iterator[Account]:
    figures, way = answer.parts[part], trial.way
    windows = [figure.window for figure in figures]
    for value, trail in (each for each in trial.values.items() if gap(each[0], windows) <= 0):
        rounded = [each.step for each in trail if each.rounding]
        agreed = displayed_agreement(figures, numbers_in(value))
        # Padding a rounded answer with zeros is not rounding, and a margin is not added to it.
        is_padded = way.steps[-1] in rounded and agreed is Agreement.EXACT
        if agreed is Agreement.NONE or is_padded or (rounded and agreed is Agreement.TOLERATED):
            continue
        # A guess at hidden digits would fit nearly any answer of one digit.
        if trial.is_blurred and figures[0].digits == 1:
            agreed = Agreement.COARSE
        standing = _standing(answer, part, trail, agreed)
        if rounded:
            is_rough = trial.habit.is_crude or any(_is_coarser(each, earlier) for each in trail)
            if is_rough or _may_be_luck(figures, trial, trail, tried):
                standing = max(standing, Standing.TOO_ROUGH)
            elif not trial.is_common:
                standing = max(standing, Standing.UNCOMMON)
        elif _is_far_fetched(answer, part, way, trail):
            standing = max(standing, Standing.TOO_ROUGH)
        yield Account(standing, trail, {} if trial.is_blurred else {part: value}, way.is_usual)


def _standing(answer: Answer, part: str, trail: Trail, agreed: Agreement) -> Standing:
    first, *rest = answer.parts[part]
    possible = bool(rest) or answer.problem.quantities[part].allows(first.value)
    mistakes = [each.written for each in trail if each.written and each.written.mistaken]
    if any(each.barred or not possible for each in mistakes):
        return Standing.BARRED
    # Rounding on the way does not excuse an answer that is too coarse for the true value.
    if not agreed.credited or (answer.agreements[part] is Agreement.COARSE and not mistakes):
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


def _is_far_fetched(answer: Answer, part: str, way: Way, trail: Trail) -> bool:
    """Whether an unusual formula has magnified the rounding of a value several steps back."""
    true = numbers_in(true_values(answer.problem)[part])[0]
    is_direct = (
        d.step.name in way.in_last_formula or (d.written and d.written.mistaken) for d in trail
    )
    is_slight = answer.parts[part][0].is_near(true, 1, _FURTHEST)
    return bool(trail) and not (way.is_usual or is_slight or any(is_direct))


def _is_coarser(departure: Departure, earlier: Earlier) -> bool:
    """Whether a step was rounded to fewer digits than the page itself shows for it."""
    own = earlier.get(departure.step.name, ()) if departure.rounding else ()
    return bool(own) and all(
        each.is_short and gap(departure.value, each.windows) > 0 for each in own
    )


def _may_be_luck(
    figures: Sequence[Figure], trial: Trial, trail: Trail, tried: set[Display]
) -> bool:
    """Whether a match by rounding is too easily had, or too far out, to be credited."""
    first, centre = figures[0], trial.centre[0]
    if any(
        first.is_near(centre, units) and first.is_near(centre, 0, share)
        for units, share in _HARMLESS
    ):
        return False
    if trial.is_common and any(each.written for each in trail):
        return False
    if not first.is_near(centre, 0, _FURTHEST):
        return True
    own_places = (each.place(first.number) for each in trial.habit.roundings)
    if trial.is_common and trial.habit.extent is Extent.EVERY_STEP and first.place in own_places:
        return False
    return chance_of_match(figures, trial.centre, map(numbers_in, tried)) > _LUCK


def _surround(beside: Sequence[Decimal], figure: Figure) -> bool:
    """Whether honest working comes close on both sides, so that this may be honest too."""
    return bool(beside) and figure.digits >= 3 and min(beside) < figure.number < max(beside)


def _shown_in_working(answer: Answer) -> Earlier:
    """In `20 − 2.2 × 6.5 = 5.7` the rounded slope is written down too."""
    problem, shown = answer.problem, dict[str, tuple[Written, ...]]()
    names = {name for part in answer.parts for name in leading_to(methods_of(problem), part)}
    for name in names.intersection(problem.order):
        if not problem.quantities[name].is_column and isinstance(true := problem[name], Real):
            for figure in answer.typed.operands:
                signed = figure if sign(true) >= 0 else replace(figure, value=negate(figure.value))
                if agreement(signed, true) is Agreement.ROUNDED:
                    shown |= Answer(problem, name, "", TypedAnswer((signed,))).written()
    return shown
