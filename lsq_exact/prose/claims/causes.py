"""Claims that one thing makes another change."""

from collections.abc import Iterator
from typing import NamedTuple

from lsq_exact.prose.mention_runs import Run, has, shows
from lsq_exact.prose.read_sentence import ReadSentence

_VERBS = {
    "causes": (
        "CAUSE+!WEAK_CAUSE & X|Y|STEP|X_UNIT",
        "CAUSE+!WEAK_CAUSE by? it|them",
        "it BE a? CAUSE+!WEAK_CAUSE",
        "X|X_UNIT BE|HELPER|what|MID_CLAUSE|itself* WEAK_CAUSE+!make ~3 Y|UP|DOWN|NUMBER",
        "makes|forces ~3 MOVE by? VALUE",
        "X|X_UNIT ... make|made|force Y|PRONOUN|UNKNOWN|CASES|INDIVIDUAL ~4 MOVE|Y",
        "X HELPER? BE MID_CLAUSE? what BE? ~1 MOVE|ALTERS|UNKNOWN|ACTION|WEAK_CAUSE|determine ~3 Y",
        "X BE why ... Y",
        "Y ... because|by ~2 X & MOVE ~2 because",
    ),
    "affects": (
        "X ~3 INFLUENCE+!effect+!impact ~3 Y",
        "X ~2 impacts|impacted Y",
        "X BE bad|good for Y",
        "Y ~2 INFLUENCE by ~1 X",
    ),
    "has an effect": ("X ~5 INFLUENCE on ~1 Y",),
    "alters": (
        "X HELPER* ALTERS+!AFTER_THE|MOVE+!CHANGE+!EXTRA+PLURAL Y"
        " & !as|when|if|whenever|with|where|STEP|NUMBER|tend & !Y ~3 MOVE|too",
    ),
    "may act": (
        "make|made|force|WEAK_CAUSE ... Y ~2 MOVE|EITHER_WAY & !NUMBER",
        "X ... BE what",
        "Y ~1 INFLUENCE+BACKWARD X",
        "GERUND X ... will|would get|give|earn|buy you",
        "make|made|force ~3 X ... Y & !NUMBER",
        "BE what ~2 Y|you & !MODEL|PREDICT",
        "X ... by ALTERS+GERUND|WEAK_CAUSE+GERUND Y",
        "X ~1 will|would|can get|give|earn|buy|ALTERS you|MOVE+!CHANGE & !NUMBER",
        "^ CUT|SAY|REFERS_BACK* GERUND ..."
        " ALTERS+PLURAL|REMOVE+PLURAL|WEAK_CAUSE+PLURAL|STRANGER+PLURAL ~1 Y|INDIVIDUAL|you"
        " & !NUMBER|PREDICT|TYPICAL|AVERAGE|RELATION|CORRELATION",
        "you want ... Y ... X",
        "X ... will|would WEAK_CAUSE ~1 Y",
        "you will|would|can ALTERS|MOVE+!CHANGE & !NUMBER|PREDICT|TYPICAL|AVERAGE",
        "^ CUT* PARTICIPLE+!EXPLAIN ... will|would ALTERS|MOVE+!CHANGE|WEAK_CAUSE"
        " & !NUMBER|PREDICT|TYPICAL|AVERAGE",
        "EVIDENCE ... that ... MOVE+PLURAL|ALTERS+PLURAL|STRANGER+PLURAL+!AFTER_THE Y+AFTER_THE"
        " & !as|when|with|NUMBER ... MOVE",
        "you|we should|need|must ... X & !NUMBER",
        "^ because|since ~1 X ~1 keep|help|give|let|ALTERS|WEAK_CAUSE|STRANGER+!PARTICIPLE",
    ),
}
# The cause is not x, or what it brings about is a result of the analysis.
_OF_OTHER_THINGS = (
    "OTHER_CAUSES|both|REGARDLESS|WARNING",
    "PERCENT of CAUSE ... EXPLAIN",
    "^ CAUSE+BACKWARD this|analysis|test",
    "MODEL|SLOPE|R2|R|P|INTERCEPT|CORRELATION ~1 CAUSE",
    "CAUSE+!causal by? ~2"
    " MODEL|SLOPE|RELATION|CORRELATION|R|R2|P|OTHER_STATISTIC|us|me|i|we|INTERCEPT|fact",
    "make|made ... predictor|SIGNIFICANT|MODEL|GOOD+!better",
)


class Cause(NamedTuple):
    """x is said to act on y."""

    verb: str  # a key of _VERBS, from the most plainly causal to the least
    words: Run

    @property
    def is_of_x(self) -> bool:
        """Whether it is surely x that acts, and on y itself and not on a prediction."""
        acts = has(self.words, "X", "X_UNIT", "STEP", "it", "them")
        return acts and not shows(self.words, "LEADS ... PREDICT")


def causes(answer: ReadSentence) -> Iterator[Cause]:
    """Each clause in which x is said to act on y."""
    for clause in answer.clauses:
        verb = next((verb for verb, shapes in _VERBS.items() if shows(clause, *shapes)), None)
        if verb and not shows(clause, *_OF_OTHER_THINGS):
            yield Cause(verb, clause)
