"""A single value of y: the intercept, which is AT_ZERO, and s, which is a distance."""

from functools import partial

from lsq_exact.prose.clauses import Run, has
from lsq_exact.prose.context import Context
from lsq_exact.prose.roles.amounts import is_relative, readings
from lsq_exact.prose.roles.owners import owners, slots
from lsq_exact.prose.roles.steps import steps
from lsq_exact.prose.roles.tagging import (
    Roles,
    clausewise,
    numbers,
    quoted,
    with_paraphrases,
    with_wrong_value,
)


def read_intercept(mentions: Run, context: Context) -> Run:
    values = partial(_values, context=context)
    mentions = clausewise(mentions, quoted, owners, zeros, steps, values, _claims_at_zero, slots)
    mentions = with_paraphrases(mentions, context, {"X": "GIVEN", "Y": "OUTCOME"})
    return with_wrong_value(mentions, "IS_INTERCEPT")


def read_s(mentions: Run, context: Context) -> Run:
    values = partial(_values, context=context)
    mentions = clausewise(
        mentions, quoted, owners, steps, values, partial(_misses, context=context)
    )
    if not has(mentions, "Y"):
        mentions = [m.tagged("Y") if m.is_a("EITHER_NAME") else m for m in mentions]
    return with_wrong_value(mentions, "IS_S")


def zeros(clause: Run) -> Roles:
    """The ways to say that x is zero: "0 hours", "no snow", "never studies", "brand new"."""
    for index, mention in enumerate(clause):
        after = clause[index + 1 : index + 5]
        if (
            mention.is_a("IMPLIED_ZERO")
            or (mention.is_a("ZERO") and (mention.is_a("OF_X") or not mention.is_a("OF_Y")))
            or (mention.is_a("NONE", "NEGATION", "before") and mention.is_a("OF_X"))
            or (mention.is_a("NONE") and has(after[:1], "UNKNOWN", "UNIT", "EITHER_NAME"))
            or (mention.is_a("NONE") and has(clause[max(0, index - 2) : index], "X", "EITHER_NAME"))
            or (mention.is_a("NEGATION", "before") and has(after, "any", "X", "X_UNIT", "anything"))
        ) and not (mention.is_a("NEGATION") and has(after[:1], "DENIED")):
            yield index, "AT_ZERO"


def _values(clause: Run, context: Context) -> Roles:
    for index, _ in numbers(clause):
        given = list(readings(clause, index, context.y))
        if context.value < 0 and has(clause, "DOWN", "NEGATIVE", "below"):
            given += [reading._replace(value=-reading.value) for reading in given]
        if any(reading.stands_for(context.value) for reading in given):
            yield index, "VALUE"


def _claims_at_zero(clause: Run) -> Roles:
    if has(clause, "AT_ZERO", "START"):
        for index, _ in numbers(clause):
            mention = clause[index]
            if mention.is_a("VALUE") or not mention.is_a("QUOTED", "ZERO", "STEP", "OF_X", "one"):
                yield index, "CLAIMED"


def _misses(clause: Run, context: Context) -> Roles:
    for index, _ in numbers(clause):
        if has(clause[index + 1 : index + 4], "from", "above", "below"):
            yield index, "GAP"
    if has(clause, "ERROR", "GAP", "VARIATION", "STANDARD_DEVIATION", "from"):
        for index, _ in numbers(clause):
            mention = clause[index]
            counts_cases = has(clause[index + 1 : index + 2], "of") and not mention.is_a("PLAIN")
            if counts_cases:
                yield index, "SHARE"
            elif not mention.is_a("QUOTED", "STEP", "one") or mention.is_a("VALUE"):
                yield from ((index, "AMOUNT"), (index, "CLAIMED"))
                if is_relative(clause, index, context.y):
                    yield index, "RELATIVE"
