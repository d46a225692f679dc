"""How far the wording of an answer bears out what its claims say.

The limits were chosen on answers from writers who had no part in the weights.
"""

from lsq_exact.prose.context import Kind
from lsq_exact.prose.findings import IDEA, Finding, doubt
from lsq_exact.prose.loose_ends import loose_ends
from lsq_exact.prose.mention_runs import shows
from lsq_exact.prose.model_sentences import model_sentence
from lsq_exact.prose.read_sentence import ReadSentence, read_sentence
from lsq_exact.prose.resemblance import is_stock, resemblance
from lsq_exact.prose.rubric import rubric

_PLAINLY_SOUND, _SUSPECT, _PLAINLY_WRONG = -55, -15, 30
# A sum of traits cannot say which variable is meant, or tell a sentence from its words shuffled.
_BEYOND_WEIGHTS = "variable", "roles", "order"


def with_second_opinion(findings: list[Finding], answer: ReadSentence, kind: Kind) -> list[Finding]:
    """The findings, with the loose ends that the wording leaves open and any doubt of its own."""
    weight, words = resemblance(kind, answer)
    ends = list(loose_ends(answer, findings, rubric(kind)))
    if not any(found.key == IDEA for found in findings):
        if weight > _PLAINLY_WRONG:
            return firm(findings + ends)
        is_refuted = any(found.effect in ("fault", "suspicion") for found in findings + ends)
        if weight < _SUSPECT and shows(answer.mentions, "VALUE+FREE") and not is_refuted:
            ends.append(doubt("unread", answer.mentions))
        return findings + ends
    if weight < _PLAINLY_SOUND:
        return findings + firm(ends)
    is_suspect = weight > _SUSPECT and not _is_above_suspicion(answer, kind)
    return findings + ends + [doubt("wording", words)] * is_suspect


def firm(findings: list[Finding]) -> list[Finding]:
    """The findings that no wording can settle."""
    return [found for found in findings if found.effect != "doubt" or found.key in _BEYOND_WEIGHTS]


def _is_above_suspicion(answer: ReadSentence, kind: Kind) -> bool:
    """Whether the wording is a textbook's, or the usual misreadings are true in this setting."""
    context = answer.context
    is_perfect = kind in ("r2", "correlation") and abs(context.value) == 1
    is_true_cause = context.design == "randomised" and answer.has("CAUSE", "INFLUENCE", "ALTERS")
    model = read_sentence(model_sentence(kind, context), context)
    return is_perfect or is_true_cause or is_stock(answer, model)
