"""Sets each paper against every variant's key, to find those that were worked on another.

Another variant's key is a page of right method, so carried credit alone would pass most of it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache, reduce
from math import log
from operator import and_

from lsq_exact.classroom.spreadsheets import number_in
from lsq_exact.classroom.submissions import Cause, HandedIn, Hold, Submission, other_data
from lsq_exact.classroom.variant_set import VariantSet, asked, family
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.numerals import NUMERAL
from lsq_exact.exact.values import to_decimal
from lsq_exact.questions.question import Question

# A decimal, a fraction, or a root as a key writes it: 2*sqrt(15)/5.
_NUMBER = re.compile(
    rf"(?<![\w^.])(?=\.?\d|sqrt|√)({NUMERAL.pattern})?(?:\*?(?:sqrt|√)\(?(\d{{1,30}})\)?)?"
    r"(?:/([1-9]\d{0,30}))?( ?%)?"
)
_COMPARED = Context(prec=5, rounding=ROUND_HALF_UP)
_WIDE = Context(prec=200, rounding=ROUND_HALF_UP)
# Evidence is the log of odds. A wrong number is taken to match a given key once in 4 times for each
# of its digits, and a wrong letter once in 3. An answer that fits neither key is 3 to 1 against.
_DIGIT, _LETTER, _NEITHER = log(4), log(3), log(3)
# The odds needed, once the number of variants that were tried is allowed for.
_CLEAR = log(30)
# So many papers that mostly miss their own key are more likely the wrong folder than a weak class.
_FEWEST_PAPERS, _FEWEST_NUMBERS = 4, 4


@dataclass(frozen=True)
class _Match:
    """The variants whose key has an answer, and how unlikely that is by chance."""

    variants: set[Exercise]
    weight: float
    is_number: bool = True


class _Keys:
    """The keys of one exercise's variants, indexed as they are looked up."""

    def __init__(self, variants: Sequence[Exercise]) -> None:
        self.variants = variants
        self._index: dict[tuple[int, object], dict[object, set[Exercise]]] = {}

    def matches(self, paper: Submission) -> Iterator[_Match]:
        """A line that repeats the slope and the intercept is no further evidence."""
        seen: set[Decimal] = set()
        for position, answer in enumerate(paper.answers.values()):
            if choice := answer.question.chosen(answer.typed):
                # In a quiz the student picks the words, and the letter comes with them.
                if not paper.system:
                    yield _Match(self._having(position, choice.letter), _LETTER, is_number=False)
            elif answer.variant is paper.variant and not seen >= set(numbers := _numbers(answer)):
                seen.update(numbers)
                variants = reduce(and_, (self._having(position, each) for each in numbers))
                weight = _DIGIT * max(len(each.normalize().as_tuple().digits) for each in numbers)
                if len(variants) > 1:
                    weight = min(weight, log(len(self.variants) / (len(variants) - 1)))
                yield _Match(variants, weight)

    def _having(self, position: int, given: Decimal | str) -> set[Exercise]:
        place = position, isinstance(given, str) or str(given.as_tuple().exponent)
        if place not in self._index:
            index = self._index[place] = defaultdict[object, set[Exercise]](set)
            for variant in self.variants:
                key = asked(variant)[position]
                for value in [key.answer()] if isinstance(given, str) else _key_to(key, given):
                    index[value].add(variant)
        return self._index[place].get(given, set())


def with_mix_ups_held(papers: Sequence[Submission], variants: VariantSet) -> list[Submission]:
    """The papers, with a hold on each that fits another variant clearly better than its own."""
    keys = {name: _Keys(each) for name, each in variants.families.items()}
    checked, tested, astray = [], 0, set()
    for paper in papers:
        own_keys = keys[family(paper.variant)]
        tried = len(own_keys.variants)
        if tried > 1 and not (paper.hold and paper.hold.cause is Cause.OTHER_DATA):
            matches = list(own_keys.matches(paper))
            paper = replace(paper, hold=_hold(paper, matches, tried))
            telling = [m for m in matches if m.is_number and 2 * len(m.variants) <= tried]
            if len(telling) >= _FEWEST_NUMBERS:
                tested += 1
                if not paper.hold and 4 * _fitting(paper.variant, telling) < len(telling):
                    astray.add(paper.key)
        checked.append(paper)
    if len(astray) < max(_FEWEST_PAPERS, 2 * tested / 3):
        return checked
    hold = other_data(f"{len(astray):,} of {tested:,} papers, this among them, fit no variant")
    return [replace(each, hold=hold) if each.key in astray else each for each in checked]


def is_in_key(answer: HandedIn) -> bool | None:
    """Whether an answer's numbers are in its question's key. None if it has no numbers."""
    numbers = _numbers(answer)
    return all(each in _key_to(answer.question, each) for each in numbers) if numbers else None


def _hold(paper: Submission, matches: list[_Match], tried: int) -> Hold | None:
    earlier = paper.hold
    is_unknown = earlier is not None and earlier.cause is Cause.UNKNOWN_VARIANT
    if not (better := _better_variant(None if is_unknown else paper.variant, matches, tried)):
        return earlier
    fit = f"{better.id} ({_fitting(better, matches)} of {len(matches)} different answers)"
    if earlier and is_unknown:
        return Hold(earlier.cause, f"{earlier.reason} It fits {fit}.", better.id)
    rival = f"{paper.variant.id} ({_fitting(paper.variant, matches)})"
    reason = f"It is down as {paper.variant.id}, but fits {fit} better than {rival}."
    return Hold(Cause.ANOTHER_VARIANT, reason, better.id)


def _better_variant(own: Exercise | None, matches: list[_Match], tried: int) -> Exercise | None:
    misses = [each for each in matches if own not in each.variants]
    votes = Counter(variant for each in misses if each.is_number for variant in each.variants)
    most = max(votes.values(), default=0)

    def odds(other: Exercise) -> float:
        gained = (each.weight if other in each.variants else -_NEITHER for each in misses)
        lost = (m.weight for m in matches if own in m.variants and other not in m.variants)
        return sum(gained) - sum(lost)

    leaders = (variant for variant, count in votes.items() if count == most)
    other = max(leaders, key=lambda variant: (odds(variant), variant.id), default=None)
    return other if other and odds(other) >= _CLEAR + log(tried) else None


def _fitting(variant: Exercise, matches: list[_Match]) -> int:
    return sum(variant in each.variants for each in matches)


def _numbers(answer: HandedIn) -> tuple[Decimal, ...]:
    """Of a sentence, only the longest: the others are its 0, its one unit or its level."""
    if answer.question.boxes:
        return _numbers_in(re.split("[=≈]", answer.typed[-500:])[-1])
    numbers = _numbers_in(answer.typed[:500]) if answer.question.form == "essay" else ()
    return tuple(sorted(numbers, key=lambda each: len(each.as_tuple().digits))[-1:])


@lru_cache(maxsize=16_384)
def _numbers_in(text: str) -> tuple[Decimal, ...]:
    """Without signs, and to five digits at most. A rough reading, which decides no mark."""
    numbers = []
    for numeral, square, divisor, percent in _NUMBER.findall(text):
        number = number_in(numeral or "1")
        if number is None or abs(number.adjusted()) > _WIDE.prec // 4 or not (numeral or square):
            continue
        if square or divisor:
            number *= Decimal(square or 1).sqrt() / Decimal(divisor or 1)
            number = number.quantize(Decimal(1).scaleb(number.adjusted() - _COMPARED.prec))
        numbers.append(_COMPARED.scaleb(number, -2 if percent else 0))
    return tuple(numbers)


def _key_to(question: Question, number: Decimal) -> list[Decimal]:
    """The sizes in a question's key, rounded to the same place as the number."""
    return [size.quantize(number, context=_WIDE) for size in _sizes(question)]


@lru_cache(maxsize=32_768)
def _sizes(question: Question) -> list[Decimal]:
    in_boxes = [abs(to_decimal(box.value)) for box in question.boxes]
    sizes = in_boxes or _numbers_in(question.answer())
    return [size for size in sizes if size.adjusted() < _WIDE.prec // 4]
