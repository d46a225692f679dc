"""The conclusion of the slope's test: from p and α to evidence of a relationship, or too little."""

from collections.abc import Sequence
from fractions import Fraction

from lsq_exact.prose.checks import check_cause
from lsq_exact.prose.claims.associations import Association, associations, sign_in
from lsq_exact.prose.claims.causes import Cause, causes
from lsq_exact.prose.claims.decisions import Comparison, Decision, comparisons, decisions
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.context import Context
from lsq_exact.prose.cueing import with_cues
from lsq_exact.prose.findings import Findings, doubt, fault, supplies
from lsq_exact.prose.mention_runs import Run, affirmed, has, shows, where
from lsq_exact.prose.read_sentence import ReadSentence

READERS = (labels, comparisons, decisions, associations, causes)
_TINY = Fraction(1, 1000)  # printouts give any smaller p as 0.000, or as a bound
_PROVES = (
    "PROVE+!confirm+!establish+!verify+!definitely & !EVIDENCE",
    "BE CHANCE+certain that",
)
_P_AS_CHANCE = (
    "CHANCE+!CONFIDENT ... NULL|ALTERNATIVE ~1 BE RIGHT|false|wrong",
    "NUMBER CHANCE that? there|they? BE? NONE|a|an ~2 RELATION|CORRELATION|NOT_RELATION",
    "NUMBER CHANCE+!CONFIDENT ~3 SLOPE|RELATION|CASES|X|NULL|they ... BE|HELPER",
    "CHANCE+!CONFIDENT that|of ~4 NULL|NONE|SLOPE ... BE NUMBER",
    "NULL ~2 VALUE+PERCENT",
)
# Words that may turn a decision round, though the reader did not follow them.
_TWISTED = ("too|OVERESTIMATES|UNDERESTIMATES ~4 to", "any")
_MAY_DENY = (
    "EVIDENCE ... NEGATION|SHORT|LACKING|FAIL",
    "need|would",
    "EVIDENCE+AFTER_THE ... STRANGER",
)
_TAKEN_BACK = "^ CUT* there BE WARNING & !NOT_CAUSE|NOT_INFLUENCE|NOT_CURVED|NOT_STRONG|NOT_ALTERS"
_SIGNS = {"less": -1, "greater": 1}
_SIDES = {
    "greater": ("ABOVE", "UP", "EXCEEDS", ">"),
    "less": ("BELOW", "DOWN", "<"),
    "two-sided": ("different", "differ", "not", "≠"),
}
_STRONG = (
    "STRONG+!highly+!high+!large|PERFECT ~2 KINSHIP & !STRONG ~1 EVIDENCE|SIGNIFICANT",
    "KINSHIP ... BE STRONG+!highly $",
)


def judge(claims: Sequence[object], answer: ReadSentence) -> Findings:
    """Compare the decision that an answer reaches, and its reason, with what p implies."""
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
                yield from check_cause(claim, answer, "causes", "alters")
    for clause in answer.clauses:
        yield from _against_null(affirmed(clause), answer.context)
        if answer.context.is_significant and shows(clause, _TAKEN_BACK):
            yield doubt("contradiction", clause)
        if shows(clause, *_PROVES):
            yield fault("proves", clause)
        supposed = has(answer.sentence_of(clause), "if", "assuming", "under", "extreme")
        if shows(clause, *_P_AS_CHANCE) and not supposed:
            yield fault("p-as-chance", clause)


def _p_value(label: Label, p: Fraction) -> Findings:
    number = label.amount.number.share
    if number.stands_for(p) or (p < _TINY and number.value < _TINY):
        yield from supplies(label.amount.words, value=True)
    elif number.is_limit or has(label.words, "<"):
        return
    elif p / 2 <= number.value <= 2 * p + _TINY:
        yield doubt("number", label.words, "value")
    else:
        yield fault("wrong-value", label.words, "value")


def _comparison(claim: Comparison, answer: ReadSentence) -> Findings:
    context, small = answer.context, claim.predicate == "small"
    if claim.predicate not in ("small", "large"):
        yield from supplies(claim.words, link=True)
        return
    limit = claim.threshold.value if claim.threshold else 1 - context.level
    holds = small == (context.value <= limit)
    if small == context.is_significant and (holds or context.value < _TINY):
        yield from supplies(
            claim.words, link=True, idea=has(answer.mentions[:1], "yes", "no", "NEGATION")
        )
    elif holds or shows(
        answer.sentence_of(claim.words), "need|would|if", "ALPHA ~4 EXCEEDS|than P"
    ):
        yield doubt("alpha", claim.words, "link")
    else:
        if not answer.has("EVIDENCE", "REJECT", "SIGNIFICANT") or shows(claim.words, "^ P|VALUE"):
            yield fault("reversed", claim.words, "link")
        yield doubt("contradiction", claim.words)


def _decision(claim: Decision, answer: ReadSentence) -> Findings:
    context, words = answer.context, claim.words
    finds = claim.predicate in ("evidence", "a relationship")
    if claim.predicate == "no relationship" and not context.is_significant:
        is_hedged = has(words, "FIT", "plausible")  # "consistent with no relationship"
        yield doubt("hedge", words) if is_hedged else fault("accepts-null", words)
    elif finds != context.is_significant:
        is_denied = finds and (
            shows(answer.sentence_of(words), *_MAY_DENY) or shows(words, "^ CUT* EVIDENCE")
        )
        if not is_denied and not shows(answer.sentence_of(words), *_TWISTED):
            yield fault("reversed", words, "decision")
        yield doubt("contradiction", words)
    else:
        stated = claim.predicate != "a relationship" or has(words, "conclude")
        of_both = (
            shows(affirmed(words), "SIGNIFICANT & !X|Y") and answer.names("X") and answer.names("Y")
        )
        of_what = claim.says_of_what or of_both
        if side := _SIGNS.get(context.alternative):
            of_what = sign_in(with_cues(words, "roles.association")) == side
        yield from supplies(
            words, idea=True, decision=stated, relationship=of_what and not context.null
        )
        if has(words, "CURVED"):
            yield fault("not-linear", words)


def _against_null(clause: Run, context: Context) -> Findings:
    """ "The slope is greater than 2" says what the evidence is of, if 2 is the null slope."""
    for index in where(clause, "NUMBER") if has(clause, "SLOPE", "BETA") else ():
        number, words = clause[index].number, clause[max(0, index - 3) : index + 1]
        if number and number.value == context.null and not shows(words, "QUOTED+!ABOVE+!BELOW"):
            said = next((side for side, tags in _SIDES.items() if has(words, *tags)), None)
            yield from supplies(clause, relationship=said == context.alternative)
            if {said, context.alternative} == {"less", "greater"}:
                yield fault("other-side", clause, "relationship")


def _association(claim: Association, answer: ReadSentence) -> Findings:
    words, said = claim.words, affirmed(claim.words)
    wanted = 0 if answer.context.null else _SIGNS.get(answer.context.alternative, 0)
    way = claim.way
    if way is None and has(words, "DENIED"):
        way = has(said, "POSITIVE") - has(said, "NEGATIVE")
    if wanted and way == wanted:
        yield from supplies(words, relationship=True)
    elif wanted and way and not has(words, "OTHER_STATISTIC"):
        yield fault("other-side", words, "relationship" * claim.is_aside)
    if shows(words, *_STRONG) and not answer.has("R2", "IS_R", "how", "WARNING"):
        yield fault("strength", words)
