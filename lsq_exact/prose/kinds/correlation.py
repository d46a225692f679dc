"""The correlation: the direction and strength of a linear association."""

from collections.abc import Sequence
from fractions import Fraction

from lsq_exact.prose.checks import check_cause, check_label, matches
from lsq_exact.prose.claims.associations import Association, associations
from lsq_exact.prose.claims.causes import Cause, causes
from lsq_exact.prose.claims.changes import Change, changes
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.claims.shares import Share, shares
from lsq_exact.prose.findings import IDEA, Findings, doubt, fault, supplies, suspicion
from lsq_exact.prose.mention_runs import has, shows
from lsq_exact.prose.read_sentence import ReadSentence
from lsq_exact.prose.written_numbers import is_unfair

READERS = (labels, associations, shares, changes, causes)
_NEAR_ZERO = Fraction(15, 100)
_SURELY_STRONG = Fraction(4, 5)
_LANDMARKS = (0, Fraction(1, 2), 1)  # r may be called near these, or above or below them


def judge(claims: Sequence[object], answer: ReadSentence) -> Findings:
    """Compare the association that an answer describes with r."""
    size = abs(answer.context.value)
    for claim in claims:
        match claim:
            case Label():
                yield from _label(claim, answer)
            case Association() if not shows(claim.words, "WARNING|NOT_SAY & !KINSHIP|SIGN"):
                yield from _association(claim, answer)
            case Share(amount=share) if (
                share and share.unsigned().stands_for(size) and 0 < size < 1
            ):
                if (
                    share.form != "plain" or (claim.of and share.value > 0)
                ) and not share.stands_for(size * size):
                    yield fault("slope" if claim.predicate == "changes" else "percent", claim.words)
            case Change(amount=amount) if amount and matches(
                [amount.number.unsigned(), *amount.sizes(answer.context.y)], [size]
            ):
                moves = shows(claim.words, "MOVE by", "STEP & MOVE|EACH")
                if moves and not has(claim.words, "STANDARD_DEVIATION"):
                    yield fault("slope", claim.words)
            case Cause():
                yield from check_cause(
                    claim, answer, "causes", "affects", "has an effect", "alters"
                )
    yield from supplies([], direction=size < _NEAR_ZERO)


def _label(label: Label, answer: ReadSentence) -> Findings:
    r, number = answer.context.value, label.amount.number
    is_landmark = number.looseness and abs(number.value) in _LANDMARKS
    if label.statistic != "r":
        yield from check_label(label, answer, "r", {"slope": "slope"})
    elif number.share.unsigned().stands_for(abs(r)):
        yield from supplies(label.amount.words, value=True)
        if label.amount.units and has(label.amount.words[1:], "X_UNIT", "Y_UNIT"):
            yield fault("has-unit", label.words)
        elif number.value < 0 < r:
            yield fault("sign", label.words)
        elif number.form == "percent":
            yield fault("percent", label.words, IDEA)
    elif not (is_landmark or (number.value == 0 and abs(r) < _NEAR_ZERO)):
        yield fault("wrong-value", label.words, "value")


def _association(claim: Association, answer: ReadSentence) -> Findings:
    r, words = answer.context.value, claim.words
    of_r = has(words, "KINSHIP", "SIGN", "NOT_RELATION", "NOT_CORRELATION") or shows(
        words, "^ JOINT|COMMA? which|it|this|that BE ~1 STRENGTH"
    )
    on_topic = of_r or has(words, "X", "Y", "MODEL")
    yield from supplies(
        words,
        linear=claim.shape == "linear",
        direction=claim.way is not None and claim.way * r >= 0,
        idea=claim.way is not None or (on_topic and (claim.strength or has(words, "LINEAR"))),
    )
    if claim.way == 0 and has(words, "SIGN") and not claim.is_aside:
        yield doubt("either", words)
    if claim.way and claim.way * r < 0:
        is_sure = not claim.is_aside and not shows(
            words,
            "because|MODEL+!LINEAR & !KINSHIP",
        )
        yield fault("sign", words) if is_sure else suspicion("sign", words)
    if claim.shape == "curved" and abs(r) >= _NEAR_ZERO:
        may_be_seen = answer.context.facts or claim.is_aside  # the plot may well be curved
        is_sure = bool(claim.strength) and has(words, "KINSHIP") and not may_be_seen
        yield fault("not-linear", words) if is_sure else doubt("shape", words)
    if claim.predicate == "related":
        yield from _strength(claim, abs(r), of_r)
    else:
        yield from _denial(claim, answer)


def _strength(claim: Association, size: Fraction, of_r: bool) -> Findings:
    words = claim.words
    belittled = size >= _SURELY_STRONG and shows(words, "NOT_STRONG & !PERFECT|NOT_PERFECT")
    if of_r and (belittled or is_unfair(claim.strength, size, "fair_strengths")):
        yield fault("wrong-value", words, "strength")
        if not claim.is_aside and not has(words, "NUMBER", "than"):
            yield doubt("contradiction", words)
        return
    if (of_r or not claim.is_aside) and is_unfair(claim.strength, size, "usual_strengths"):
        yield doubt("strength", words)
    if {"strong", "weak"} <= {*claim.strength} and of_r:
        yield doubt("either", words)
    if shows(words, "NOT_MODERATE|NOT_WEAK|NOT_STRONG SIGN|LINEAR|NOT_POSITIVE|NOT_NEGATIVE"):
        yield doubt("denied", words)
    yield from supplies(words, strength=claim.strength)


def _denial(claim: Association, answer: ReadSentence) -> Findings:
    """When r is small, "no linear association" is its strength. "None at all" never follows."""
    size, words = abs(answer.context.value), claim.words
    if claim.predicate == "unrelated in any way":
        yield fault("no-relation", words)
    elif claim.predicate == "not related" and not answer.has(
        "LINEAR", "NOT_LINEAR", "line", "WEAK"
    ):
        yield suspicion("no-relation", words)
    elif size <= 2 * _NEAR_ZERO:
        yield from supplies(words, idea=True, strength=True)
    elif not claim.strength or has(words, "NOT_POSITIVE", "NOT_NEGATIVE"):
        yield fault("wrong-value", words, "strength")
        if not claim.is_aside:
            yield doubt("contradiction", words)
    else:
        yield from _strength(claim, size, True)
