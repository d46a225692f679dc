"""Telling a sentence, however rough, from a heap of the right words.

words/order.toml says how much likelier each class of word is after each other class in real
sentences than it would be by chance. A heap has pairs that no sentence has.
"""

from functools import cache
from itertools import pairwise

from lsq_exact.prose.runs import Mention, Run
from lsq_exact.prose.vocabulary import table


def word_classes(words: Run) -> list[str]:
    """The class of each word of a sentence, between two stops."""
    return ["STOP", *map(_word_class, words), "STOP"]


def fluency(words: Run) -> float:
    """The mean weight of the neighbouring pairs: about 3 for a sentence, below 0 for a heap."""
    return sum(map(_weights().__getitem__, pairwise(word_classes(words)))) / (len(words) + 1)


def _word_class(word: Mention) -> str:
    return next((name for name, tags in _classes().items() if word.is_a(*tags)), "OTHER")


@cache
def _classes() -> dict[str, list[str]]:
    return {name: name.split("|") for name in table("order")}


@cache
def _weights() -> dict[tuple[str, str], int]:
    rows = table("order")
    return {
        (first, second): int(weight)
        for first, row in rows.items()
        for second, weight in zip(rows, row.split(), strict=True)
    }
