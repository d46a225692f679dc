"""Claims that one thing makes another change."""

from collections.abc import Iterator
from typing import NamedTuple

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.runs import Run, shows

_VERBS = {
    "causes": (
        "CAUSE+!WEAK_CAUSE & X|Y|STEP|X_UNIT",
        "CAUSE+!WEAK_CAUSE by? it|them",
        "it BE a? CAUSE+!WEAK_CAUSE",
        "X|X_UNIT BE|HELPER|what* WEAK_CAUSE+!make ~3 Y|UP|DOWN|NUMBER",
        "X ... make|made|force Y|PRONOUN|UNKNOWN|CASES ~4 MOVE|Y",
        "X BE thus|therefore|MID_CLAUSE? what BE? ~1"
        " MOVE|ALTERS|UNKNOWN|ACTION|WEAK_CAUSE|determine ~3 Y",
        "X BE why ... Y",
        "Y ... because|by ~2 X & MOVE ~2 because",
    ),
    "affects": (
        "X ~3 INFLUENCE+!effect+!impact ~3 Y",
        "X ~2 impacts|impacted Y",
        "X BE bad|good for Y",
        "Y ~2 INFLUENCE by ~1 X",
    ),
    "has-effect": ("X ~5 INFLUENCE on ~1 Y",),
    "alters": (
        "X HELPER* ALTERS|MOVE+!CHANGE+!EXTRA+PLURAL Y"
        " & !as|when|if|whenever|with|where|STEP|NUMBER|tend & !Y ~3 MOVE|too",
    ),
}
# The cause is not x, or what it brings about is a result of the analysis.
_OF_OTHER_THINGS = (
    "OTHER_CAUSES|both",
    "MODEL|SLOPE|R2|R|P|INTERCEPT|CORRELATION ~1 CAUSE",
    "CAUSE by? ~2 MODEL|SLOPE|RELATION|CORRELATION|R|R2|P|OTHER_STATISTIC|us|me|INTERCEPT",
    "make|made ... predictor|SIGNIFICANT|MODEL|GOOD",
)


class Cause(NamedTuple):
    """x is said to act on y."""

    verb: str  # a key of _VERBS, from the most plainly causal to the least
    words: Run


def causes(answer: Answer) -> Iterator[Cause]:
    """Each clause in which x is said to act on y."""
    for clause in answer.clauses:
        verb = next((verb for verb, shapes in _VERBS.items() if shows(clause, *shapes)), None)
        if verb and not shows(clause, *_OF_OTHER_THINGS):
            yield Cause(verb, clause)
