"""The conclusion of the slope's test: from p and α to evidence of a relationship, or too little."""

from collections.abc import Sequence
from fractions import Fraction

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.claims.associations import Association, associations, strange_parties
from lsq_exact.prose.claims.causes import Cause, causes
from lsq_exact.prose.claims.decisions import Comparison, Decision, comparisons, decisions
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.findings import (
    IDEA,
    Findings,
    check_cause,
    doubt,
    fault,
    supplies,
)
from lsq_exact.prose.runs import Run, affirmed, has, shows

READERS = (labels, comparisons, decisions, associations, causes)
_TINY = Fraction(1, 1000)  # printouts give any smaller p as 0.000, or as a bound
_PROVES = ("PROVE+!confirm+!establish+!verify & !EVIDENCE", "BE CHANCE+certain that", "definitely")
_P_AS_CHANCE = (
    "CHANCE+!CONFIDENT ... NULL|ALTERNATIVE ~1 BE RIGHT|false|wrong"
    " & !if|assuming|given|under|when",
    "NUMBER CHANCE that? there? BE? NONE|a|an ~2 RELATION|CORRELATION|NOT_RELATION"
    " & !if|assuming|given",
    "NUMBER CHANCE+!CONFIDENT ~3 SLOPE|RELATION|CASES|X|NULL ... BE|HELPER"
    " & !if|assuming|given|under|when|EXTREME|extreme",
    "CHANCE+!CONFIDENT that|of ~4 NULL|NONE|SLOPE ... BE NUMBER & !if|assuming|given|under|extreme",
    "NULL ~2 NUMBER CHANCE",
)


def judge(claims: Sequence[object], answer: Answer) -> Findings:
    """Compare the decision that an answer reaches, and its reason, with what p implies."""
    decided = [claim for claim in claims if isinstance(claim, Decision)]
    for claim in claims:
        match claim:
            case Label(statistic="p"):
                yield from _p_value(claim, answer.context.value)
            case Comparison():
                yield from _comparison(claim, answer)
            case Decision():
                yield from _decision(claim, answer)
            case Association():
                yield from _association(claim, answer)
            case Cause() if answer.context.is_significant:
                yield from check_cause(claim, answer, ["causes", "alters"], ["affects"])
    for clause in answer.clauses:
        if shows(clause, *_PROVES):
            yield fault("proves", clause)
        if shows(clause, *_P_AS_CHANCE) and not has(answer.sentence_of(clause), "if", "assuming"):
            yield fault("p-as-chance", clause)
    if not decided and answer.has("X") and answer.has("Y") and answer.has("P"):
        yield doubt("unread", answer.mentions, IDEA)


def _p_value(label: Label, p: Fraction) -> Findings:
    number = label.amount.number.share
    bound = number.looseness in ("below", "above") or has(label.words, "<")
    if number.stands_for(p) or (p < _TINY and number.value < _TINY):
        yield from supplies(label.words, value=True)
    elif not bound:
        yield (
            doubt("number", label.words, "value")
            if p / 2 <= number.value <= 2 * p + _TINY
            else fault("wrong-value", label.words, "value")
        )


def _comparison(claim: Comparison, answer: Answer) -> Findings:
    context, small = answer.context, claim.predicate == "small"
    limit = claim.threshold.value if claim.threshold else 1 - context.level
    if small == context.is_significant and (
        small == (context.value <= limit) or context.value < _TINY
    ):
        yield from supplies(claim.words, link=True, idea=answer.has("yes", "no", "NEGATION"))
    elif small != (context.value <= limit):
        yield fault("reversed", claim.words)
    else:
        yield doubt("alpha", claim.words, "link")


def _decision(claim: Decision, answer: Answer) -> Findings:
    context, words = answer.context, claim.words
    finds = claim.predicate in ("evidence", "a relationship")
    if claim.predicate == "no relationship" and not context.is_significant:
        yield fault("accepts-null", words)
    elif finds != context.is_significant:
        aside = claim.predicate == "a relationship" or has(words, "STRANGER")
        yield doubt("contradiction", words) if aside else fault("reversed", words)
        yield fault("reversed", words, "decision")
    else:
        one_sided = context.alternative != "two-sided"
        stated = claim.predicate != "a relationship" or has(words, "conclude")
        yield from supplies(
            words, idea=True, decision=stated, relationship=claim.says_of_what and not one_sided
        )
        strangers = strange_parties(words)
        if strangers and stated and not (answer.has("X") and answer.has("Y")):
            yield doubt("variable", strangers[:1])
        if has(words, "CURVED"):
            yield fault("not-linear", words)


def _association(claim: Association, answer: Answer) -> Findings:
    context, words = answer.context, claim.words
    wanted = {"less": -1, "greater": 1}.get(context.alternative, 0)
    way = claim.way if claim.way is not None else _denied_way(words)
    if wanted and way and not has(words, "OTHER_STATISTIC"):
        if way == wanted:
            yield from supplies(words, relationship=True)
        else:
            yield fault("other-side", words, "relationship" * claim.is_aside)
    if shows(
        words,
        "STRONG+!highly+!high+!large|PERFECT ~2 KINSHIP & !STRONG ~1 EVIDENCE|SIGNIFICANT",
        "KINSHIP ... BE STRONG+!highly $",
    ) and not answer.has("R2", "IS_R"):
        yield fault("strength", words)


def _denied_way(words: Run) -> int:
    said = affirmed(words)
    return has(said, "POSITIVE") - has(said, "NEGATIVE") if has(words, "DENIED") else 0
