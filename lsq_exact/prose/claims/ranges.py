"""Claims that something lies between two numbers, and how sure that is."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from lsq_exact.prose.claims.amounts import Amount, amount_at
from lsq_exact.prose.claims.changes import Change, change_in
from lsq_exact.prose.mention_runs import Run, has, in_order, shows, where, with_roles
from lsq_exact.prose.read_sentence import ReadSentence
from lsq_exact.prose.vocabulary import table
from lsq_exact.prose.written_numbers import Number

_LINKS = """and & + to until through up COMMA − PAUSE UNIT NEGATIVE POSITIVE a an MOVE of ± TWO_WAY
    BETA ≤ SLOPE < NONE BOUND""".split()
# What a percentage beside an interval may be, and the words that say so.
_SENSES = {
    "confidence": (
        "PERCENT of? CONFIDENT|INTERVAL|level",
        "CONFIDENT|INTERVAL level? of|BE|at|EQUALS? NUMBER",
        "confidence ~4 BE PERCENT",
    ),
    "intervals": (
        "NUMBER of ~3 INTERVAL|interval",
        "NUMBER of ... INTERVAL|interval ~4 COVER|EXPLAIN",
        "REPEATED|method|such & TRUE & COVER|capture|method",
        "method ~2 NUMBER of",
    ),
    "samples": (
        "NUMBER of ~3 sample|SLOPE|REPEATED|estimate & !TRUE",
        "ODDS ~1 sample|SLOPE & !TRUE",
        "NUMBER of time|them & sample|REPEATED",
    ),
    "chance": (
        "NUMBER CHANCE",
        "CHANCE ~2 NUMBER",
        "CHANCE ... BE PERCENT $",
        "NUMBER of time",
        "ODDS & TRUE",
    ),
    "cases": ("PERCENT of", "ODDS"),
}


class Range(NamedTuple):
    """Something is said to lie between two numbers."""

    low: Amount
    high: Amount
    about: str  # the slope, the sample's slope, a change, y, or nothing if it is not said
    change: Change | None
    words: Run


class Sureness(NamedTuple):
    """A percentage that is said to be a confidence, a chance, or a share of something."""

    sense: str  # a key of _SENSES
    amount: Number
    words: Run


def ranges(answer: ReadSentence) -> Iterator[Range]:
    """Each pair of numbers that is given as the ends of a range."""
    for sentence in answer.sentences:
        words = in_order(sentence)
        pairs = list(_pairs(words))
        for low, high in pairs:
            between = [(index, "RANGE") for index in range(low + 1, high)]
            others = {i for pair in pairs if pair != (low, high) for i in pair}
            marked = with_roles(words, [(low, "END"), (high, "END"), *between])
            ends = amount_at(marked, low), amount_at(marked, high)
            if words[high].is_a("SCALED") and not words[low].is_a("SCALED"):  # "2 to 3 thousand"
                scale = next(
                    n for word, n in table("numbers")["scales"].items() if word in words[high].tags
                )
                ends = ends[0]._replace(number=ends[0].number.times(scale)), ends[1]
            if has(words[low:high], "TWO_WAY", "±"):
                ends = _about(*ends)
            rest = [word for index, word in enumerate(marked) if index not in others]
            change = change_in(rest) if has(rest, "STEP", "GROUP", "UNITY", "OF_X") else None
            change = change if change and change.step else None
            yield Range(*ends, _subject(words, change), change, words)


def surenesses(answer: ReadSentence) -> Iterator[Sureness]:
    """Each percentage that says how sure a range is, or how much it holds."""
    for clause in answer.clauses:
        for index in where(clause, "PERCENT", "ODDS", "ASIDE"):
            number = clause[index].number
            words = [w for i, w in enumerate(clause) if i == index or not w.is_a("NUMBER")]
            sense = next((name for name, shapes in _SENSES.items() if shows(words, *shapes)), "")
            if number and sense:
                yield Sureness(sense, number.share, clause)


def _about(middle: Amount, margin: Amount) -> tuple[Amount, Amount]:
    """The ends of "4.2 plus or minus 1.3"."""
    low, high = (
        margin._replace(
            number=margin.number._replace(value=middle.number.value + sign * margin.number.value)
        )
        for sign in (-1, 1)
    )
    return low, high


def _pairs(words: Run) -> Iterator[tuple[int, int]]:
    found = [
        index
        for index in where(words, "NUMBER")
        if not shows(words[index : index + 1], "ASIDE+PERCENT", "ASIDE+!FREE+!QUOTED")
    ]
    used = -1
    for low, high in pairwise(found):
        between = words[low + 1 : high]
        linked = len(between) <= 6 and all(word.is_a(*_LINKS) for word in between)
        is_bare = not has(words[high + 1 : high + 2], "UNIT", "LETTER")  # so in the same unit
        linked = linked or (is_bare and shows(between, "^ ~7 TWO_WAY|± $ & !VERB"))
        is_step = any(words[i].is_a("UNITY") and words[i].is_a("OF_X", "one") for i in (low, high))
        if linked and low > used and not is_step and not has(words[max(low - 1, 0) : low], "EACH"):
            used = high
            yield low, high


def _subject(words: Run, change: Change | None) -> str:
    if shows(
        words,
        "sample|estimated|observed|fitted|calculated SLOPE & !TRUE SLOPE",
        "SLOPE ~2 of|in|from|for this? sample & !TRUE",
        "SLOPE that? we|i compute|calculate|got|found|obtain & !TRUE|BETA",
    ):
        return "the sample's slope"
    if has(words, "SLOPE", "BETA", "coefficient", "ELASTICITY"):
        return "the slope"
    if change:
        return "a change"
    if has(words, "INTERCEPT", "CORRELATION", "R2"):
        return "another statistic"
    return (
        "y"
        if shows(
            words,
            "Y & !MOVE & !Y against|on|versus|vs X & !for|between X|Y and X|Y & !^ X|Y and X|Y",
        )
        else ""
    )
