"""What a judge finds when it sets a claim against the truth."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from lsq_exact.prose.mention_runs import Run

IDEA = "idea"  # the element without which there is no credit
LABELLED = "labelled"  # the value is quoted, as in "r = 0.8", though no claim may use it


class Finding(NamedTuple):
    """An element that is supplied, a fault, a suspicion of one, or a doubt."""

    effect: Literal["supplies", "fault", "suspicion", "doubt"]
    key: str
    words: Run
    # The element which, if the answer supplies it elsewhere, makes this a remark on something else.
    unless: str = ""


Findings = Iterator[Finding]


def supplies(words: Run, **elements: object) -> Findings:
    """The elements whose condition holds."""
    for key, holds in elements.items():
        if holds:
            yield Finding("supplies", key.replace("_", "-"), words)


def fault(key: str, words: Run, unless: str = "") -> Finding:
    """Something that is understood, and false."""
    return Finding("fault", key, words, unless)


def suspicion(key: str, words: Run) -> Finding:
    """A fault in an answer that lacks the idea, and a doubt in one that has it."""
    return Finding("suspicion", key, words)


def doubt(key: str, words: Run, unless: str = "") -> Finding:
    """Something that is not understood, and that the verdict turns on."""
    return Finding("doubt", key, words, unless)
