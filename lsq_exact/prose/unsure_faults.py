"""Faults that may be the tutor's own misreading, and so are only doubts."""

from collections.abc import Sequence

from lsq_exact.prose.findings import IDEA, Finding, doubt
from lsq_exact.prose.mention_runs import has, shows, tagged
from lsq_exact.prose.read_sentence import ReadSentence

_EASILY_MISREAD = ("sign", "reversed", "swapped", "not-at-zero", "other-side", "wrong-value")
_NEED_EVERY_WORD = ("complement", "not-a-change", "not-residuals", "denies", "no-relation")
_ONE_NUMBER = "PLAIN Y_UNIT & !NUMBER ... NUMBER & !STEP|NEGATION & !START"
_HARD_TO_READ = (
    "STRANGER+!SETTING+!NOUN+!THING+!BEING|NOT_STRANGER",
    "NONE STRANGER",
    "STRANGER+!SETTING & !X",
    "STRANGER+!SETTING & !Y",
    "NEGATION ... NEGATION",
    "hardly|barely|scarcely",
    "far from GRADED",
    "FRACTION ~2 UNIT",
)
_WARNED_AGAINST = ("causal", "accuracy", "points-on-line", "success-rate", "probability", "proves")
_WARNS = ("^ ~4 NEGATION|NONE+!X", "BE wrong|mistake|WARNING", "RETRACTION")
WRONG_NUMBERS = ("wrong-unit", "wrong-step", "has-unit", "multiplies")
# In a long answer, these may have been read from a remark on some other number.
_OF_ANOTHER_NUMBER = ("correlation", "percent", "not-a-change", "not-residuals", "one-case")
_LONG = 30  # mentions


def unless_misread(found: Finding, findings: Sequence[Finding], answer: ReadSentence) -> Finding:
    """The finding as it is, or a doubt in place of a fault that was hard to read."""
    if found.effect != "fault":
        return found
    rivals = [other for other in findings if other.key == IDEA and other.words != found.words]
    if (
        rivals
        and found.key in (*_EASILY_MISREAD, *WRONG_NUMBERS, *_OF_ANOTHER_NUMBER)
        and len(answer.mentions) > _LONG
        and not found.unless
    ):
        return doubt("contradiction", found.words)
    is_simple = found.key == "wrong-value" and shows(found.words, _ONE_NUMBER)
    is_hard = shows(found.words, *_HARD_TO_READ) and not is_simple
    if is_hard and found.key in _EASILY_MISREAD + _NEED_EVERY_WORD:
        return doubt("unread", found.words, found.unless)
    if rivals and found.key in _WARNED_AGAINST and shows(found.words, *_WARNS):
        return doubt("hedge", found.words, found.unless)
    if len(tagged(found.words, "FREE")) > 3 and has(found.words, "VALUE"):
        return doubt("which-number", found.words, found.unless)
    if found.key == "wrong-value" and found.unless:
        rest = [word for word in answer.sentence_of(found.words) if word not in found.words]
        if shows(rest, "VALUE+FREE") or (
            has(rest, "VALUE") and shows(found.words, "FREE & !Y|Y_UNIT|QUOTED")
        ):
            return doubt("which-number", found.words, found.unless)
    return found
