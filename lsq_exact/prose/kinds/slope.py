"""The slope: predicted y changes by so much for each step in x."""

from collections.abc import Sequence

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.claims.associations import Association, associations
from lsq_exact.prose.claims.causes import Cause, causes
from lsq_exact.prose.claims.changes import Change, changes
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.findings import (
    IDEA,
    Findings,
    check_cause,
    check_label,
    doubt,
    fault,
    is_predicted,
    matches,
    supplies,
)
from lsq_exact.prose.rates import check_rate, check_roles, rate_way
from lsq_exact.prose.runs import has, shows
from lsq_exact.prose.written_numbers import Number

READERS = (labels, changes, associations, causes)


def judge(claims: Sequence[object], answer: Answer) -> Findings:
    """Compare the changes that an answer describes with the slope."""
    quantified = any(isinstance(claim, Change) and claim.amount and claim.step for claim in claims)
    for claim in claims:
        match claim:
            case Label():
                mistaken = {} if quantified else {"r": "correlation", "intercept": "intercept"}
                yield from check_label(claim, answer, "slope", mistaken)
            case Change():
                yield from _change(claim, answer)
            case Association():
                yield from _association(claim, answer, quantified)
            case Cause():
                yield from check_cause(claim, answer, ["causes"])
    for clause in answer.clauses:
        if any(
            word.number and word.is_a("FREE") and _is_slope(word.number, answer) for word in clause
        ):
            if has(clause, "AT_ZERO", "START") and not has(clause, "STEP", "MOVE"):
                yield fault("intercept", clause)
            elif shows(
                clause,
                "FREE ~2 CORRELATION|VARIATION+!CHANGE & !STEP",
                "CASES & NEAR|LIE & MODEL & !STEP",
            ):
                yield fault("correlation", clause)
            else:
                yield doubt("unread", clause, IDEA)
    yield from supplies([], prediction=is_predicted(answer), direction=answer.context.value == 0)


def _is_slope(number: Number, answer: Answer) -> bool:
    return matches([number.unsigned(), number.share.unsigned()], [abs(answer.context.value)])


def _change(change: Change, answer: Answer) -> Findings:
    context, words, step = answer.context, change.words, change.step
    if not change.amount:
        if (change.predicate and step and change.about and not has(words, "QUOTED")) or (
            has(words, "IS_SLOPE") and change.predicate
        ):
            yield from supplies(
                words, idea=True, unit_change=step and (step.amount or has(step.words, "GROUP"))
            )
            yield from _way(change, answer, IDEA)
            yield from check_roles(change, context) if step and step.of.name == "y" else ()
        return
    if has(words, "AT_ZERO") and not (step and change.way is not None):
        return
    found = list(check_rate(change, change.amount, [context.value], context))
    right = any(finding.key == "value" for finding in found)
    if change.predicate in ("equals", "changes to"):
        ours = right or _is_slope(change.amount.number, answer)
        yield from [fault("not-a-change", words)] * (
            ours and bool(step) and not has(words, "SLOPE", "CHANGE")
        )
        return
    if not step and not right and not has(words, "Y", "Y_UNIT", "SLOPE"):
        return
    swapped = list(check_roles(change, context))
    if any(finding.effect == "fault" for finding in swapped):
        yield from swapped
        return
    yield from found
    if right:
        yield from swapped
        if not change.predicate:
            yield doubt("verb", words)
        if not step and not has(answer.sentence_of(words), "X", "SLOPE") and has(words, "STRANGER"):
            yield doubt("unread", words)
    named = step and (step.of.name == "x" and not has(step.words, "SOME_X"))
    yield from supplies(
        words,
        idea=True,
        unit_change=step and (step.amount or has(step.words, "GROUP")),
        explanatory=named and answer.has("Y"),
        response=has(change.amount.words, "Y"),
    )
    yield from _way(change, answer, "" if right else "value")


def _way(change: Change, answer: Answer, unless: str) -> Findings:
    way = rate_way(change, answer.context)
    if way is None:
        return
    if way * answer.context.value < 0:
        yield fault("sign", change.words, "direction" if unless else "")
    elif way:
        yield from supplies(change.words, direction=True)
    elif not (change.step and has(change.step.words, "GROUP")):
        yield doubt("direction", change.words, "direction")


def _association(claim: Association, answer: Answer, quantified: bool) -> Findings:
    words, slope = claim.words, answer.context.value
    if (
        claim.way
        and not has(words, "FREE", "STEP", "GROUP")
        and has(words, "X", "Y", "KINSHIP", "SLOPE")
    ):
        if claim.way * slope >= 0:
            yield from supplies(words, direction=True, idea=has(words, "X", "Y"))
        else:
            yield fault(
                "sign",
                words,
                "direction" if claim.is_aside or not has(words, "X", "KINSHIP", "SLOPE") else "",
            )
    if claim.strength and has(words, "KINSHIP", "CASES") and not quantified:
        yield fault("correlation", words)
    if claim.predicate != "related" and not claim.is_aside and slope:
        yield doubt("contradiction", words) if quantified else fault("correlation", words, IDEA)
