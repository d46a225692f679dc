"""The intercept: the predicted y when x is zero."""

from collections.abc import Sequence

from lsq_exact.prose.checks import check_amount, check_label, check_name, gives_value, is_predicted
from lsq_exact.prose.claims.amounts import Amount
from lsq_exact.prose.claims.changes import Change, changes
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.claims.levels import Level, levels
from lsq_exact.prose.context import Context, growth_factor
from lsq_exact.prose.findings import IDEA, Findings, doubt, fault, supplies, suspicion
from lsq_exact.prose.mention_runs import Run, has, shows
from lsq_exact.prose.read_sentence import ReadSentence

READERS = (labels, levels, changes)
_MEAN_OF_ALL = (
    "AVERAGE|TYPICAL & all|overall|whole|entire|everyone|sample|data"
    " & that|this|it|which|INTERCEPT|JOINT|VALUE & !GROUP|far|outside|than|above|below|AT_ZERO"
    " & !AVERAGE FULL_NAME+X"
)


def judge(claims: Sequence[object], answer: ReadSentence) -> Findings:
    """Compare the values that an answer gives, and their conditions, with the intercept."""
    rates = [claim for claim in claims if isinstance(claim, Change) and _is_rate(claim)]
    for claim in claims:
        match claim:
            case Label():
                yield from check_label(claim, answer, "intercept", {"slope": "slope"})
            case Level() if not any(rate.amount == claim.amount for rate in rates if rate.amount):
                yield from _level(claim, answer)
            case Change(amount=amount) if claim in rates:
                yield fault(
                    "slope", claim.words, IDEA * (not amount or not has(amount.words, "VALUE"))
                )
    for clause in answer.clauses:
        if shows(clause, _MEAN_OF_ALL):
            yield fault("mean", clause)
    yield from supplies([], prediction=is_predicted(answer))


def _is_rate(change: Change) -> bool:
    if change.step and not has(change.step.words, "GROUP"):
        moves = change.predicate in ("changes by", "is multiplied by")
        of_x = change.step.of.name == "x" or not has(change.step.words, "UNIT", "STRANGER", "/")
        return moves and of_x and not has(change.words, "AT_ZERO", "START")
    return shows(change.words, "MOVE by FREE", "rate|SLOPE & MOVE & !AT_ZERO", "GROUP & than")


def _level(level: Level, answer: ReadSentence) -> Findings:
    words, when = level.words, _condition(level, answer)
    found = list(_amount(level.amount, words, answer.context)) if level.amount else []
    ours = gives_value(found) or shows(words, "VALUE+!QUOTED")
    if level.predicate == "is at least":
        if ours or shows(
            words, "INTERCEPT|that|this|it & !FREE|X", "NONE|NEGATION ... NOT_that|that|this"
        ):
            yield fault("minimum", words)
        else:
            of_y = not level.amount and not has(words, "X", "ZERO", "NOT_ZERO")
            yield suspicion("minimum", words) if of_y else fault("minimum", words, IDEA)
    elif level.predicate == "is at most":
        yield fault("limit", words, IDEA * (not ours))
    elif when == "y is 0" or (level.about.name, level.of.name) == ("x", "y"):
        is_plain = has(level.of.words, "Y") and not shows(words, "VALUE Y_UNIT+!X_UNIT")
        yield (
            fault("swapped", words, IDEA * (not ours))
            if is_plain or not ours
            else doubt("roles", words)
        )
    elif when in ("x is not 0", "x is something else", "x is a number"):
        also_zero = when != "x is not 0" and has(answer.sentence_of(words), "AT_ZERO")
        yield (
            doubt("condition", words)
            if ours and also_zero
            else fault("not-at-zero", words, IDEA * (not ours))
        )
    elif when in ("x is 0", "the start"):
        yield from found
        at_zero, by_unit = when == "x is 0", has(level.of.words, "X_UNIT")
        yield from supplies(words, idea=True, at_zero=at_zero, explanatory=by_unit)
        if ours or not answer.has("FREE"):
            yield from check_name(level.about, "y", answer.sentence_of(words))
            yield from check_name(level.of, "x", words)
            if not level.predicate:
                yield doubt("verb", words)
    elif ours and when:
        yield from found
        yield doubt("condition", words, "at-zero")
    elif has(words, "AVERAGE", "TYPICAL") and not answer.has("AT_ZERO", "START", "CROSSES"):
        yield doubt("condition", words) if ours and has(words, "X") else fault("mean", words)
    elif ours:
        yield from found
        if answer.has("AT_ZERO"):
            yield from supplies(words, idea=True, at_zero=True)
        else:
            yield doubt("condition", words, IDEA)


def _condition(level: Level, answer: ReadSentence) -> str:
    """The condition, as it bears on the fitted x: a group is 0 or 1, and ln x is 0 at x = 1."""
    sentence = answer.sentence_of(level.words)
    if level.when == "a group":
        groups = level.words if has(level.words, "GROUP") else sentence
        return "x is 0" if has(groups, "GROUP_0") else "x is a number"
    if answer.context.log_x and not has(sentence, "LOG"):
        return "x is 0" if has(sentence, "UNITY") else "x is a number" if level.when else ""
    return level.when


def _amount(amount: Amount, words: Run, context: Context) -> Findings:
    if context.log_y and has(amount.words, "VALUE") and not has(words, "LOG"):
        return iter([fault("wrong-value", words, "value")])  # it was not turned back
    truths = [context.value]
    if context.value < 0 and has(words, "DOWN", "NEGATIVE", "below", "BELOW", "debt"):
        truths.append(-context.value)  # "a loss of 5"
    if context.log_y:
        turned_back = [growth_factor(context.value * context.log_y)]
        truths = truths + turned_back if has(words, "LOG") else turned_back
    marks = [amount.number] * (context.y.unit == "points")  # a score of 58 is often 58%
    return check_amount(
        amount, amount.of(context.y) or marks * amount.is_percent, truths, context.y, words
    )
