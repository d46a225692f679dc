"""Numbers as people write them: 60%, .6, 0,6, 3/5, "sixty percent", "about two-thirds"."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.numerals import numeral_values
from lsq_exact.prose.vocabulary import Phrases, table
from lsq_exact.prose.word_forms import Token

_LONGEST_NUMERAL = 400
# How far a number may be from the truth. Prose tests the idea; typed answers test the digits.
_SLIP = Fraction(8, 1000)  # of the truth, always
_NEAR = Fraction(55, 1000)  # of the truth, after "about" or in a round figure
_BOUND = Fraction(1, 5)  # of the truth, after "over" or "under"
_FRACTION, _LOOSE_FRACTION = Fraction(4, 100), Fraction(7, 100)  # "two thirds", "about two thirds"


class Number(NamedTuple):
    """A number, with how precisely and how loosely it was put."""

    value: Fraction  # as written: 60 for "60%"
    place: Fraction  # the worth of its last digit
    form: str = "plain"  # or percent, fraction ("two thirds") or odds ("6 in 10")
    looseness: str = ""  # about, above or below
    rival: "Number | None" = None  # 4.880 for "4,880"

    @property
    def share(self) -> "Number":
        """The same number with any percent sign applied."""
        return self.times(Fraction(1, 100)) if self.form == "percent" else self

    @property
    def is_limit(self) -> bool:
        """Whether it comes after a word such as "over" or "under"."""
        return self.looseness in ("above", "below")

    def times(self, factor: Fraction) -> "Number":
        """The number in another unit."""
        return self._replace(value=self.value * factor, place=self.place * abs(factor))

    def unsigned(self) -> "Number":
        """The number without its sign."""
        return self._replace(value=abs(self.value))

    def stands_for(self, truth: Fraction) -> bool:
        """Whether this is `truth` rounded, truncated, or loosely but fairly put."""
        gap, size = abs(self.value - truth), abs(truth)
        if self.value * truth < 0:
            return False
        if self.is_limit and gap <= _BOUND * size:
            return gap < self.place or (self.value < truth) == (self.looseness == "above")
        if self.looseness == "below" and 0 < self.value - truth < self.place < self.value:
            return True  # "under 2%" for 1.2%
        if self.form in ("fraction", "odds") and size <= 1:
            return gap <= min(_LOOSE_FRACTION if self.looseness else _FRACTION, size / 4)
        if gap <= _SLIP * size:
            return True
        if gap <= _NEAR * size:
            # 25,000 for 24,800, or more digits than the truth was given with.
            place = max(self.place, _last_place(self.value), _last_place(truth))
            # "About" stretches a round figure, as 85 for 83, but does not excuse 86.4 for 84.6.
            reach = 3 * place if place and self.value % (5 * place) == 0 else place
            if gap <= (reach if self.looseness else place / 2):
                return True
        elif abs(self.value) == 1 or 3 * gap > size:
            return False  # a bare 1 is too common a word to be taken for 0.8
        return 2 * gap <= self.place or (gap < self.place and abs(self.value) <= size)


def is_unfair(tags: Collection[str], size: Fraction, scale: str) -> bool:
    """Whether the tags hold words of the scale, such as "weak" or "most", and none fits."""
    ranges = [span for word, span in table("numbers")[scale].items() if word in tags]
    return bool(ranges) and not any(low <= 100 * size <= high for low, high in ranges)


Found = tuple[Number, int]  # a number and the index of the token after it


def number_at(tokens: Sequence[Token], start: int) -> Found | None:
    """The number that starts at a token, with any "about" before it and any "%" after it."""
    looseness, after = _qualifier(tokens, start, "about", "above", "below")
    minus, after = _qualifier(tokens, after, "minus")
    if minus and _text(tokens, after) == "one" and _text(tokens, after + 1) != "point":
        return None  # "a strong negative one"
    after += _text(tokens, after) in ("$", "£", "€")
    found = _ratio(tokens, after) or _quantity(tokens, after)
    if found is None:
        return None
    number, end = found
    of_a = number.form == "fraction" and _text(tokens, end) in ("of", "a")  # half a percent
    percent, past_sign = _qualifier(
        tokens, end + of_a * (1 + (_text(tokens, end) == "of")), "percent"
    )
    if percent:
        number, end = number._replace(form="percent"), past_sign
    value = -abs(number.value) if minus else number.value
    return number._replace(value=value, looseness=looseness), end


def _qualifier(tokens: Sequence[Token], start: int, *wanted: str) -> tuple[str, int]:
    length, found = _qualifiers().longest([t.forms for t in tokens[start : start + 3]], 0)
    return next(((name, start + length) for name in wanted if name in found), ("", start))


@cache
def _qualifiers() -> Phrases:
    return Phrases.of({k: v for k, v in table("numbers").items() if isinstance(v, str)})


def _ratio(tokens: Sequence[Token], start: int) -> Found | None:
    """3/5, "three fifths", "half", "6 in 10" or "six times out of ten"."""
    if _text(tokens, start) == "half":
        return Number(Fraction(1, 2), Fraction(0), "fraction"), start + 1
    top, end = _quantity(tokens, start) or (None, start + 1)
    if top is None and _text(tokens, start) != "a":
        return None
    count = top.value if top else Fraction(1)
    if (parts := _listed(tokens, end, "parts")) and 0 < count < parts:
        return Number(count / parts, Fraction(0), "fraction"), end + 1
    under = _quantity(tokens, end + 1) if top and _text(tokens, end) == "/" else None
    if under and count.denominator > 1:
        return top and (top, under[1])  # "3.9/5" is a mark out of 5
    if under and under[0].value > 0:
        return Number(count / under[0].value, Fraction(0), "fraction"), under[1]
    if top and count >= 1 and count.denominator == 1:
        return _odds(tokens, end, count) or _odds(tokens, end + 1, count, after_noun=True)
    return None


def _odds(
    tokens: Sequence[Token], start: int, count: Fraction, after_noun: bool = False
) -> Found | None:
    link, end = _qualifier(tokens, start, "out_of")
    end += _text(tokens, end) == "a"
    whole, end = (link and _quantity(tokens, end)) or (None, end)
    if whole is None or whole.value <= count:
        return None
    is_plain = _text(tokens, start) == "out" or _text(tokens, start - 1) in ("part", "parts")
    if after_noun and not is_plain and whole.value not in (10, 100):
        return None
    return Number(count / whole.value, Fraction(0), "odds"), end


def _quantity(tokens: Sequence[Token], start: int) -> Found | None:
    found = _numeral(tokens, start) or _in_words(tokens, start)
    if found is None:
        return None
    number, end = found
    if [_text(tokens, end + i) for i in range(3)] == ["and", "a", "half"]:
        number, end = Number(number.value + Fraction(1, 2), Fraction(1, 10)), end + 3
    is_money = bool({*_text(tokens, start), _text(tokens, start - 1)} & {*"$£€"})
    if scale := _listed(tokens, end, "scales") or (is_money and _listed(tokens, end, "money")):
        return number.times(Fraction(scale)), end + 1
    return number, end


def _numeral(tokens: Sequence[Token], start: int) -> Found | None:
    if start >= len(tokens) or tokens[start].kind != "numeral":
        return None
    text = tokens[start].text
    digits = text.lstrip("-−–$£€")
    try:
        values = list(numeral_values(digits, _LONGEST_NUMERAL).values())
    except UnreadableError:
        return None
    sign = -1 if text[0] in "-−–" else 1
    readings = [
        Number(sign * Fraction(value), Fraction(10) ** int(value.as_tuple().exponent))
        for value in values[: 1 + ("," in digits)]
    ]
    return (
        (readings[0]._replace(rival=readings[1] if readings[1:] else None), start + 1)
        if readings
        else None
    )


def _in_words(tokens: Sequence[Token], start: int) -> Found | None:
    whole, end = _whole_words(tokens, start)
    digits = ""
    if _text(tokens, end) == "point":
        while (digit := _listed(tokens, end + 1 + len(digits), "cardinals")) in range(10):
            digits += str(digit)
    if end == start and not digits:
        return None
    place = Fraction(1, 10 ** len(digits))
    return Number(whole + int(digits or 0) * place, place), end + len(digits) + bool(digits)


def _whole_words(tokens: Sequence[Token], start: int) -> tuple[int, int]:
    """Read words while each is smaller than the one before: "two hundred and sixty five"."""
    total, room, end = 0, 100, start
    while True:
        joined = total >= 100 and _text(tokens, end) == "and"
        count = _listed(tokens, end + joined, "cardinals")
        if count is not None and count < room:
            total, room, end = total + count, 10 if count >= 20 else 0, end + joined + 1
        elif _text(tokens, end) in ("hundred", "thousand", "million", "billion") and total < 100:
            scale = _listed(tokens, end, "scales") or 1
            total, room, end = max(total, 1) * scale, 100, end + 1
        else:
            return total, end


def _listed(tokens: Sequence[Token], index: int, key: str) -> int | None:
    values: dict[str, int] = table("numbers")[key]
    forms = tokens[index].forms if index < len(tokens) else ()
    return next((values[form] for form in forms if form in values), None)


def _text(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].text if index < len(tokens) else ""


def _last_place(value: Fraction) -> Fraction:
    """The worth of the last digit that is not zero, for a short decimal; otherwise 0."""
    places = (Fraction(10) ** power for power in range(6, -5, -1))
    return next((place for place in places if value and value % place == 0), Fraction(0))
