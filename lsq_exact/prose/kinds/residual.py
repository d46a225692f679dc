"""One residual: how far the observed y is above or below its prediction."""

from collections.abc import Sequence

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.claims.misses import Miss, misses
from lsq_exact.prose.findings import (
    IDEA,
    Findings,
    check_amount,
    check_label,
    check_name,
    doubt,
    fault,
    matches,
    sized,
    supplies,
)
from lsq_exact.prose.runs import has, shows

READERS = (labels, misses)


def judge(claims: Sequence[object], answer: Answer) -> Findings:
    """Compare the distance and the side that an answer gives with the residual."""
    size = abs(answer.context.value)
    for claim in claims:
        match claim:
            case Label(statistic="residual") if matches([claim.amount.number.unsigned()], [size]):
                yield from supplies(claim.words, value=True)
            case Label():
                yield from check_label(claim, answer, "residual", {})
            case Miss():
                yield from _miss(claim, answer)
    for clause in answer.clauses:
        if shows(clause, "FREE & MODEL|PREDICT & STRANGER|than"):
            yield doubt("unread", clause, IDEA)
    if (
        not size
        and answer.has("EQUALS", "same", "on", "exactly")
        and answer.has("PREDICT", "MODEL")
    ):
        yield from supplies([], idea=True, value=True, direction=True, prediction=True)


def _miss(miss: Miss, answer: Answer) -> Findings:
    context, words, amount = answer.context, miss.words, miss.amount
    found = (
        list(check_amount(amount, sized(amount, context.y), [abs(context.value)], context.y, words))
        if amount
        else []
    )
    ours = any(finding.key == "value" for finding in found)
    if miss.reference == "mean":
        yield fault("mean", words, "" if ours else IDEA)
    elif miss.reference == "something else" or (
        miss.extent == "typical" and ours and not has(words, "X")
    ):
        yield fault("one-case", words, "" if ours else IDEA)
    elif miss.way and not miss.reference and not has(words, "ACTUAL"):
        yield from found if ours else ()
        if has(words, "STRANGER", "INDIVIDUAL") and ours and has(words, "than"):
            yield doubt("against-what", words)
        elif amount and (ours or has(words, "Y")):
            yield from (
                supplies(words, idea=True, direction=True)
                if miss.way * context.value > 0
                else [fault("sign", words, "direction")]
            )
    elif miss.way or amount:
        yield from found
        yield from supplies(
            words,
            idea=True,
            direction=miss.way,
            prediction=miss.reference or answer.has("PREDICT", "MODEL"),
        )
        if miss.way and miss.way * context.value < 0:
            yield fault("sign", words)
        if (
            miss.about.name == "x"
            and ours
            and shows(words, "X & !Y_UNIT & !for|with|at|from|on|given ~2 X")
        ):
            yield doubt("roles", words)
        elif ours:
            yield from check_name(miss.about, "y", answer.mentions)
