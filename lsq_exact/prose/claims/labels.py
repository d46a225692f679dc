"""Claims that give a statistic its value: "r = 0.8", "a slope of 3.5"."""

from collections.abc import Iterator
from typing import NamedTuple

from lsq_exact.prose.claims.amounts import Amount, amount_at
from lsq_exact.prose.mention_runs import Run, before, where
from lsq_exact.prose.read_sentence import ReadSentence

_STATISTICS = ("r2", "r", "slope", "intercept", "s", "residual", "p")


class Label(NamedTuple):
    """A statistic is said to have a value."""

    statistic: str
    amount: Amount
    words: Run


def labels(answer: ReadSentence) -> Iterator[Label]:
    """Every value that the answer gives to a named statistic."""
    for clause in answer.clauses:
        for index in where(clause, "QUOTED"):
            for name in _STATISTICS:
                if clause[index].is_a(f"IS_{name.upper()}"):
                    amount = amount_at(clause, index)
                    yield Label(name, amount, before(clause, index, 3) + amount.words)
                    break
