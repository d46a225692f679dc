"""s: how far observed values typically are from the line."""

from collections.abc import Sequence

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.claims.changes import Change, changes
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

READERS = (labels, misses, changes)
TWO_SIDED = True  # "above or below the line" is right


def judge(claims: Sequence[object], answer: Answer) -> Findings:
    """Compare the distances that an answer describes with s."""
    context = answer.context
    for claim in claims:
        match claim:
            case Label():
                yield from check_label(claim, answer, "s", {"slope": "not-residuals"})
            case Miss():
                yield from _miss(claim, answer)
            case Change(amount=amount) if amount and matches(
                sized(amount, context.y), [context.value]
            ):
                if claim.way and not has(claim.words, "ERROR", "GAP", "than", "above", "below"):
                    yield fault("not-residuals", claim.words)
    for clause in answer.clauses:
        if shows(clause, "FREE & MODEL|PREDICT & STRANGER"):
            yield doubt("unread", clause, IDEA)
    yield from supplies([], typical=answer.has("TYPICAL", "AVERAGE", "STANDARD_DEVIATION"))


def _miss(miss: Miss, answer: Answer) -> Findings:
    context, words, amount = answer.context, miss.words, miss.amount
    found = (
        list(check_amount(amount, sized(amount, context.y), [context.value], context.y, words))
        if amount
        else []
    )
    ours = any(finding.key == "value" for finding in found)
    unless = "" if ours else IDEA
    if amount and not ours and shows(words, "PERCENT of & !NUMBER+!PERCENT"):
        yield fault("percent", words, unless)
    elif miss.reference == "mean" or shows(
        words, "STANDARD_DEVIATION|VARIATION of|in Y|X & !MODEL|PREDICT|ERROR|given"
    ):
        yield fault("around-mean", words, unless)
    elif miss.reference == "something else" or has(words, "SLOPE"):
        yield fault("not-residuals", words, unless)
    elif miss.extent in ("every case", "total"):
        yield fault(miss.extent.replace(" ", "-"), words, unless)
    elif miss.way:
        yield fault("one-sided", words, unless)
    elif miss.about.name == "x" and shows(words, "ACTUAL|PREDICT X", "NUMBER X_UNIT"):
        yield fault("horizontal", words, unless)
    elif (
        amount
        or has(words, "TYPICAL", "AVERAGE", "Y")
        or shows(words, "STANDARD_DEVIATION of ERROR")
    ):
        yield from (finding for finding in found if finding.key != "bound")
        yield from supplies(
            words,
            idea=miss.reference or miss.extent,
            distance=miss.reference,
            response=has(words, "EITHER_NAME"),
        )
        if ours:
            yield from check_name(miss.about, "y", answer.mentions)
            yield from [doubt("unread", words, IDEA)]
