"""Telling a sentence, however rough, from a heap of the right words.

words/order.toml says how much likelier each class of word is after each other class in real
sentences than it would be by chance. A heap has pairs that no sentence has.
"""

from functools import cache, lru_cache
from itertools import pairwise

from lsq_exact.prose.mention_runs import Run
from lsq_exact.prose.vocabulary import table


def word_classes(words: Run) -> list[str]:
    """The class of each word of a sentence, between two stops."""
    return ["STOP", *(_word_class(word.tags) for word in words), "STOP"]


def fluency(words: Run) -> float:
    """The mean weight of the neighbouring pairs: about 2 for a sentence, and −2 for a heap."""
    return sum(map(_weights().__getitem__, pairwise(word_classes(words)))) / (len(words) + 1)


@lru_cache(maxsize=4096)
def _word_class(tags: frozenset[str]) -> str:
    return next((name for name in table("order") if tags.intersection(name.split("|"))), "OTHER")


@cache
def _weights() -> dict[tuple[str, str], int]:
    rows = table("order")
    return {
        (first, second): int(weight)
        for first, row in rows.items()
        for second, weight in zip(rows, row.split(), strict=True)
    }
