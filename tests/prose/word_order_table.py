"""Rebuild words/order.toml from the stored answers. In tests/: python -m prose.word_order_table"""

from collections import Counter
from itertools import groupby, pairwise
from math import log2
from pathlib import Path

from prose.stored import stored_answers

import lsq_exact.prose
from lsq_exact.prose.mentions import find_mentions
from lsq_exact.prose.vocabulary import table
from lsq_exact.prose.word_order import word_classes

HEADER = """\
# How well one class of word follows another: twice the base 2 logarithm of how much commoner the
# pair is in sentences than by chance. A word's class is the first here of which it has a tag, and
# the columns are in the order of the rows. tests/prose/word_order_table.py counts them.
"""


def sentences():
    for case in stored_answers():
        mentions = find_mentions(case.text, case.context)
        runs = groupby(mentions, lambda word: word.is_a("STOP"))
        yield from (word_classes(list(run)) for is_stop, run in runs if not is_stop)


def rows():
    pairs = Counter(pair for sentence in sentences() for pair in pairwise(sentence))
    singles = Counter(second for _, second in pairs.elements())
    for first in table("order"):
        by_chance = {c: singles[first] * singles[c] / singles.total() for c in table("order")}
        weights = (2 * log2((pairs[first, c] + 1) / (n + 1)) for c, n in by_chance.items())
        yield f'"{first}" = "{" ".join(str(round(max(weight, -9))) for weight in weights)}"\n'


if __name__ == "__main__":
    path = Path(lsq_exact.prose.__file__).with_name("words") / "order.toml"
    path.write_text(HEADER + "".join(rows()), encoding="utf-8")
