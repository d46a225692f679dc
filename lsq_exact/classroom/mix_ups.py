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

from lsq_exact.classroom.submissions import Answer, Cause, Hold, Submission, other_data
from lsq_exact.classroom.variant_set import Family, VariantSet, asked, family
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.values import to_decimal
from lsq_exact.questions.question import Question

# A decimal, a fraction, or a root as a key writes it: 2*sqrt(15)/5.
_NUMBER = re.compile(
    r"(?<![\w^.])(?=\.?\d|sqrt|√)(\d{0,30}(?:[.,]\d{1,30})?)(?:\*?(?:sqrt|√)\(?(\d{1,30})\)?)?"
    r"(?:/([1-9]\d{0,30}))?( ?%)?"
)
_COMPARED = Context(prec=5, rounding=ROUND_HALF_UP)
_WIDE = Context(prec=200, rounding=ROUND_HALF_UP)
# A wrong answer of one digit is taken to match a given key once in 4 times, and each further digit
# makes that 3 times rarer. An answer that fits neither variant counts as much as a digit against.
_ONE_DIGIT, _EACH_DIGIT = log(4), log(3)
# The odds needed, once the number of variants that were tried is allowed for.
_CLEAR = log(30)
# So many papers that mostly miss their own key are more likely the wrong folder than a weak class.
_FEWEST_PAPERS, _FEWEST_ANSWERS = 4, 4


@dataclass(frozen=True)
class _Match:
    """The variants whose key has an answer, and how unlikely that is by chance, as a log."""

    variants: set[Exercise]
    weight: float


class _Keys:
    """The numbers in the keys of one exercise's variants, indexed as they are looked up."""

    def __init__(self, variants: Sequence[Exercise]) -> None:
        self.variants = variants
        self._index: dict[tuple[int, int], dict[Decimal, set[Exercise]]] = {}

    def matches(self, paper: Submission) -> Iterator[_Match]:
        """A line that repeats the slope and the intercept is no further evidence."""
        seen: set[Decimal] = set()
        for position, answer in enumerate(paper.answers.values()):
            numbers = _numbers_in(answer)
            if not seen.issuperset(numbers):
                seen.update(numbers)
                variants = reduce(and_, (self._having(position, each) for each in numbers))
                digits = max(len(each.normalize().as_tuple().digits) for each in numbers)
                weight = _ONE_DIGIT + _EACH_DIGIT * (digits - 1)
                if len(variants) > 1:
                    weight = min(weight, log(len(self.variants) / (len(variants) - 1)))
                yield _Match(variants, weight)

    def _having(self, position: int, number: Decimal) -> set[Exercise]:
        place = position, int(number.as_tuple().exponent)
        if place not in self._index:
            index = self._index[place] = defaultdict[Decimal, set[Exercise]](set)
            for variant in self.variants:
                for value in _key_to(asked(variant)[position], number):
                    index[value].add(variant)
        return self._index[place].get(number, set())


def with_mix_ups_held(papers: Sequence[Submission], variants: VariantSet) -> list[Submission]:
    """The papers, with a hold on each that fits another variant clearly better than its own."""
    keys: dict[Family, _Keys] = {name: _Keys(each) for name, each in variants.families.items()}
    checked, tested, astray = [], 0, set()
    for paper in papers:
        own_keys = keys[family(paper.variant)]
        if len(own_keys.variants) > 1 and not (paper.hold and paper.hold.cause is Cause.OTHER_DATA):
            matches = list(own_keys.matches(paper))
            paper = replace(paper, hold=_hold(paper, matches, len(own_keys.variants)))
            telling = [each for each in matches if 2 * len(each.variants) <= len(own_keys.variants)]
            if len(telling) >= _FEWEST_ANSWERS:
                tested += 1
                if not paper.hold and 4 * _fitting(paper.variant, telling) < len(telling):
                    astray.add(paper.key)
        checked.append(paper)
    if len(astray) < max(_FEWEST_PAPERS, 2 * tested / 3):
        return checked
    hold = other_data(f"{len(astray):,} of {tested:,} papers, this among them, fit no variant")
    return [replace(each, hold=hold) if each.key in astray else each for each in checked]


def is_in_key(answer: Answer) -> bool | None:
    """Whether an answer's numbers are in its question's key. None if it has no numbers."""
    numbers = _numbers_in(answer)
    return all(each in _key_to(answer.question, each) for each in numbers) if numbers else None


def _hold(paper: Submission, matches: list[_Match], tried: int) -> Hold | None:
    earlier = paper.hold
    is_unknown = earlier is not None and earlier.cause is Cause.UNKNOWN_VARIANT
    own = None if is_unknown else paper.variant
    if not (better := _better_variant(own, matches, tried)):
        return earlier
    fit = f"{better.id} ({_fitting(better, matches)} of {len(matches)} different numbers)"
    if earlier and is_unknown:
        return Hold(earlier.cause, f"{earlier.reason} Its answers fit {fit}.", better.id)
    rival = f"{paper.variant.id} ({_fitting(paper.variant, matches)})"
    reason = f"It is down as {paper.variant.id}, but its answers fit {fit} better than {rival}."
    return Hold(Cause.ANOTHER_VARIANT, reason, better.id)


def _better_variant(own: Exercise | None, matches: list[_Match], tried: int) -> Exercise | None:
    misses = [each for each in matches if own not in each.variants]
    votes = Counter(variant for each in misses for variant in each.variants)
    if not votes:
        return None
    most = max(votes.values())
    leaders = [variant for variant, count in votes.items() if count == most]
    other = max(leaders, key=lambda variant: (_fitting(variant, matches), variant.id))
    gained = [each.weight for each in misses if other in each.variants]
    lost = [each.weight for each in matches if own in each.variants and other not in each.variants]
    odds = sum(gained) - sum(lost) - _EACH_DIGIT * (len(misses) - len(gained))
    return other if len(gained) > len(lost) and odds >= _CLEAR + log(tried) else None


def _fitting(variant: Exercise, matches: list[_Match]) -> int:
    return sum(variant in each.variants for each in matches)


def _numbers_in(answer: Answer) -> tuple[Decimal, ...]:
    return _final_numbers(answer.typed[-500:]) if answer.question.boxes else ()


@lru_cache(maxsize=16_384)
def _final_numbers(typed: str) -> tuple[Decimal, ...]:
    """Without signs, and to five digits at most. A rough reading, which decides no mark."""
    numbers = []
    for decimal, square, divisor, percent in _NUMBER.findall(re.split("[=≈]", typed)[-1]):
        number = Decimal(decimal.replace(",", ".") or 1)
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
    sizes = (abs(to_decimal(box.value)) for box in question.boxes)
    return [size for size in sizes if size.adjusted() < _WIDE.prec // 2]
