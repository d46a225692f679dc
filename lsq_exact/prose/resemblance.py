"""Whether an answer is worded more as sound answers are, or as wrong ones are.

words/weights.toml gives each trait of wording a weight, learnt from the stored answers. Their sum
decides no verdict. It says only how far to trust the one that the claims give.
"""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from lsq_exact.prose.context import Kind
from lsq_exact.prose.mention_runs import Mention, Run, affirmed
from lsq_exact.prose.read_sentence import ReadSentence
from lsq_exact.prose.vocabulary import table

ALWAYS = "^"  # the trait that every answer has
SCALE = 20  # a sum of this much makes the odds of a wrong answer e times as great
# A word's class is the first of these that it has, or else the word itself.
_CLASSES = """VALUE ZERO UNITY NUMBER GROUP X Y X_UNIT Y_UNIT EITHER_NAME UNIT NEGATION NONE R2 R
    SLOPE INTERCEPT S P MODEL LINEAR CURVED PREDICT TYPICAL AVERAGE EXPLAIN UNEXPLAINED VARIATION
    RELATION CORRELATION POSITIVE NEGATIVE STRONG WEAK MODERATE EACH EXTRA UP DOWN EITHER_WAY CAUSE
    INFLUENCE CONFIDENT CHANCE ACCURATE EVIDENCE REJECT NULL ERROR GAP TRUE ACTUAL LEAST EXTREME
    INFERENCE BE HELPER INDIVIDUAL CASES STRANGER COLUMN OTHER_CAUSES LIE""".split()
_IN_ANY_ANSWER = """X Y X_UNIT Y_UNIT UNIT VALUE NUMBER ZERO UNITY GROUP EITHER_NAME BE HELPER
    PREDICT TYPICAL AVERAGE MODEL EXPLAIN UP DOWN EACH EXTRA , = < > a an of in on at for by to with
    that as because since RELATION LINEAR""".split()
# Which of these an answer uses depends on its data, and says nothing of its reasoning.
_OF_THE_DATA = frozenset("X Y EITHER_NAME NUMBER UNIT NOUN THING BEING INDIVIDUAL COLUMN".split())


class Resemblance(NamedTuple):
    """How like a wrong answer the wording is, and the clause that weighs most."""

    weight: int
    words: Run


def resemblance(kind: Kind, answer: ReadSentence) -> Resemblance:
    """The sum of the weights of an answer's traits."""
    weights, by_place = _weights(kind), Counter[int]()
    for trait, word in traits(answer).items():
        by_place[word.start] += weights[trait]
    heaviest = max(answer.clauses, key=lambda run: sum(by_place[w.start] for w in run), default=[])
    return Resemblance(weights[ALWAYS] + by_place.total(), heaviest)


def is_stock(answer: ReadSentence, model: ReadSentence) -> bool:
    """Whether an answer has no class of word but those of a model answer, and those of any."""
    runs = affirmed(answer.mentions), affirmed(model.mentions)
    own, known = ({_word_class(word.tags) for word in run} for run in runs)
    return own <= known.union(_IN_ANY_ANSWER)


def traits(answer: ReadSentence) -> dict[str, Mention]:
    """Each tag, and each two or three classes of word in a row, with the word in their midst."""
    found: dict[str, Mention] = {}
    for clause in answer.clauses:
        classes = ["^", *(_word_class(word.tags) for word in clause), "$"]
        for index, word in enumerate(clause):
            before, own, after = classes[index : index + 3]
            rows = f"{before}·{own}", f"{own}·{after}", f"{before}·{own}·{after}"
            found.update(dict.fromkeys((*_telling(word.tags), *rows), word))
    return found


@lru_cache(maxsize=4096)
def _telling(tags: frozenset[str]) -> list[str]:
    is_of_data = not _OF_THE_DATA.isdisjoint(tag.removeprefix("NOT_") for tag in tags)
    return [tag for tag in tags if tag.isupper() or not is_of_data]


@lru_cache(maxsize=4096)
def _word_class(tags: frozenset[str]) -> str:
    denial = "NOT_" * ("DENIED" in tags)
    known = (denial + name for name in _CLASSES if denial + name in tags)
    words = (tag for tag in tags if not tag.isupper())
    return next(known, None) or min(words, default=None) or min(tags)


@cache
def _weights(kind: Kind) -> Counter[str]:
    weights = Counter[str]()
    for scope in ("shared", kind):
        for weight, listing in table("weights")[scope].items():
            weights.update(dict.fromkeys(listing.split(), int(weight)))
    return weights
