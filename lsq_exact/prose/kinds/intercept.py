"""The intercept: the predicted y when x is zero."""

from collections.abc import Sequence

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.claims.amounts import Amount
from lsq_exact.prose.claims.changes import Change, changes
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.claims.levels import Level, levels
from lsq_exact.prose.context import growth_factor
from lsq_exact.prose.findings import (
    IDEA,
    Findings,
    check_amount,
    check_label,
    check_name,
    doubt,
    fault,
    is_predicted,
    matches,
    sized,
    supplies,
)
from lsq_exact.prose.runs import Run, has, shows

READERS = (labels, levels, changes)


def judge(claims: Sequence[object], answer: Answer) -> Findings:
    """Compare the values that an answer gives, and their conditions, with the intercept."""
    rates = [claim for claim in claims if isinstance(claim, Change) and _is_rate(claim)]
    for claim in claims:
        match claim:
            case Label():
                yield from check_label(claim, answer, "intercept", {"slope": "slope"})
            case Level() if not any(rate.amount == claim.amount for rate in rates if rate.amount):
                yield from _level(claim, answer)
            case Change() if claim in rates:
                ours = claim.amount and matches(
                    sized(claim.amount, answer.context.y), [abs(answer.context.value)]
                )
                yield fault("slope", claim.words, "" if ours else IDEA)
    for clause in answer.clauses:
        if shows(
            clause,
            "AVERAGE|TYPICAL & all|overall|whole|entire|everyone|sample|CASES+data"
            " & that|this|it|which|INTERCEPT|so & !AT_ZERO|GROUP|far|outside|than|above|below",
        ):
            yield fault("mean", clause)
    yield from supplies([], prediction=is_predicted(answer))


def _is_rate(change: Change) -> bool:
    if change.step and not has(change.step.words, "GROUP"):
        return change.predicate in ("changes by", "is multiplied by") and not has(
            change.words, "AT_ZERO", "START"
        )
    return shows(change.words, "MOVE by FREE", "rate|SLOPE & MOVE & !AT_ZERO", "GROUP & than")


def _level(level: Level, answer: Answer) -> Findings:
    words = level.words
    found = list(_amount(level.amount, words, answer)) if level.amount else []
    ours = any(finding.key == "value" for finding in found)
    when = _condition(level, answer)
    if level.predicate == "is at least":
        yield fault(
            "minimum", words, "" if ours or (not level.amount and not has(words, "X")) else IDEA
        )
    elif level.predicate == "is at most":
        yield fault("limit", words, "" if ours else IDEA)
    elif when == "y is 0" or (
        when == "x is 0" and level.about.name == "x" and level.of.name == "y"
    ):
        yield fault(
            "swapped", words, "" if ours or (found and found[0].key == "wrong-unit") else IDEA
        )
    elif when in ("x is not 0", "x is something else", "x is a number"):
        yield fault("not-at-zero", words, "" if ours else IDEA)
    elif when in ("x is 0", "the start"):
        yield from found
        yield from supplies(
            words, idea=True, at_zero=when == "x is 0", explanatory=has(level.of.words, "X_UNIT")
        )
        if ours or not answer.has("FREE"):
            yield from check_name(level.about, "y", answer.sentence_of(words))
            yield from check_name(level.of, "x", words)
            yield from [doubt("verb", words)] * (not level.predicate)
    elif ours and when:
        yield from found
        yield doubt("condition", words, "at-zero")
    elif has(words, "AVERAGE", "TYPICAL") and not answer.has("AT_ZERO", "START", "CROSSES"):
        yield fault("mean", words)
    elif ours:
        yield from found
        yield from supplies(
            words, idea=answer.has("AT_ZERO") or shows(words, "PREDICT ~2 Y ~2 FREE")
        )
        yield from supplies(words, at_zero=answer.has("AT_ZERO"))
        if shows(words, "AVERAGE|TYPICAL & all|overall|whole|sample|entire"):
            yield fault("mean", words)
        elif has(words, "STRANGER"):
            yield doubt("unread", words, IDEA)


def _condition(level: Level, answer: Answer) -> str:
    """The condition, as it bears on the fitted x: a group is 0 or 1, and ln x is 0 at x = 1."""
    sentence = answer.sentence_of(level.words)
    if level.when == "a group":
        groups = level.words if has(level.words, "GROUP") else sentence
        return "x is 0" if has(groups, "GROUP_0") else "x is a number"
    if answer.context.log_x and not has(sentence, "LOG"):
        return "x is 0" if has(sentence, "UNITY") else "x is a number" if level.when else ""
    return level.when


def _amount(amount: Amount, words: Run, answer: Answer) -> Findings:
    context = answer.context
    truths = [context.value]
    if context.value < 0 and has(words, "DOWN", "NEGATIVE", "below", "BELOW", "debt"):
        truths.append(-context.value)  # "a loss of 5"
    if context.log_y and not has(words, "LOG"):
        truths = [growth_factor(context.value * context.log_y)]
    return check_amount(amount, amount.of(context.y), truths, context.y, words)
