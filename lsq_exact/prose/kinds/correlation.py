"""The correlation: the direction and strength of a linear association."""

from collections.abc import Sequence
from fractions import Fraction

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.claims.associations import Association, associations, strange_parties
from lsq_exact.prose.claims.causes import Cause, causes
from lsq_exact.prose.claims.changes import Change, changes
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.claims.shares import Share, shares
from lsq_exact.prose.findings import (
    IDEA,
    Findings,
    check_cause,
    check_label,
    doubt,
    fault,
    matches,
    sized,
    supplies,
)
from lsq_exact.prose.runs import has, shows
from lsq_exact.prose.written_numbers import is_unfair

READERS = (labels, associations, shares, changes, causes)
NEAR_ZERO = Fraction(15, 100)


def judge(claims: Sequence[object], answer: Answer) -> Findings:
    """Compare the association that an answer describes with r."""
    size = abs(answer.context.value)
    for claim in claims:
        match claim:
            case Label():
                yield from _label(claim, answer)
            case Association():
                yield from _association(claim, answer)
            case Share(amount=share) if (
                share and share.unsigned().stands_for(size) and 0 < size < 1
            ):
                is_share = share.form != "plain" or claim.of
                if is_share and not share.stands_for(size * size):
                    yield fault("slope" if claim.predicate == "changes" else "percent", claim.words)
            case Change(amount=amount) if amount and (claim.step or shows(claim.words, "MOVE by")):
                given = [amount.number.unsigned(), *sized(amount, answer.context.y)]
                if matches(given, [size]) and not has(claim.words, "STANDARD_DEVIATION"):
                    yield fault("slope", claim.words)
            case Cause():
                yield from check_cause(claim, answer, ["causes", "affects", "has-effect", "alters"])
    yield from supplies([], direction=size < NEAR_ZERO)


def _label(label: Label, answer: Answer) -> Findings:
    r, number = answer.context.value, label.amount.number
    if label.statistic != "r":
        yield from check_label(label, answer, "r", {"slope": "slope"})
    elif number.share.unsigned().stands_for(abs(r)):
        yield from supplies(label.words, value=True)
        if label.amount.units and has(label.amount.words[1:], "X_UNIT", "Y_UNIT"):
            yield fault("has-unit", label.words)
        elif number.value < 0 < r:
            yield fault("sign", label.words)
        elif number.form == "percent":
            yield fault("percent", label.words, IDEA)
    elif not (number.looseness and abs(number.value) in (0, Fraction(1, 2), 1)) and not (
        number.value == 0 and abs(r) < NEAR_ZERO
    ):
        yield fault("wrong-value", label.words, "value")


def _association(claim: Association, answer: Answer) -> Findings:
    r, words = answer.context.value, claim.words
    on_topic = has(
        words,
        "KINSHIP",
        "NOT_RELATION",
        "NOT_CORRELATION",
        "NOT_LINEAR",
        "X",
        "Y",
        "SIGN",
        "MODEL",
        "uncorrelated",
    )
    yield from supplies(
        words,
        linear=claim.shape == "linear",
        direction=claim.way is not None and claim.way * r >= 0,
    )
    yield from supplies(
        words,
        idea=claim.way is not None or (on_topic and (claim.strength or claim.shape == "linear")),
    )
    if claim.way and claim.way * r < 0:
        yield fault("sign", words, "direction" * claim.is_aside)
    if claim.shape == "curved" and abs(r) >= NEAR_ZERO:
        yield (
            doubt("shape", words)
            if claim.is_aside or not claim.strength
            else fault("not-linear", words)
        )
    if claim.predicate == "related":
        yield from _strength(claim, abs(r), has(words, "KINSHIP", "SIGN"))
    else:
        yield from _denial(claim, answer)
    strangers = strange_parties(words)
    if strangers and not (answer.has("X") and answer.has("Y")) and (claim.strength or claim.way):
        yield doubt("variable", strangers[:1])


def _strength(claim: Association, size: Fraction, of_association: bool) -> Findings:
    words = claim.words
    if of_association and is_unfair(claim.strength, size, "fair_strengths"):
        yield fault("wrong-value", words, "strength")
        yield from [doubt("contradiction", words)] * (
            not claim.is_aside and not has(words, "NUMBER", "than")
        )
        return
    if of_association and is_unfair(claim.strength, size, "usual_strengths"):
        yield doubt("strength", words)
    yield from supplies(words, strength=claim.strength)


def _denial(claim: Association, answer: Answer) -> Findings:
    """When r is small, "no linear association" is its strength. "None at all" never follows."""
    size, words = abs(answer.context.value), claim.words
    qualified = answer.has("LINEAR", "NOT_LINEAR", "line", "WEAK", "POSITIVE", "NEGATIVE")
    if claim.predicate == "unrelated in any way" or (
        claim.predicate == "not related" and not qualified
    ):
        yield fault("no-relation", words)
    elif size <= 2 * NEAR_ZERO:
        yield from supplies(words, idea=True, strength=True)
    elif not claim.strength:
        yield fault("wrong-value", words, "strength")
        yield from [doubt("contradiction", words)] * (not claim.is_aside)
    else:
        yield from _strength(claim, size, True)
