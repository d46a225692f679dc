"""A slope's parts: the STEP in x, the AMOUNT by which y changes, and its DIRECTION."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from lsq_exact.prose.clauses import Run, by_sentence, has
from lsq_exact.prose.context import Context
from lsq_exact.prose.roles.amounts import is_relative, readings
from lsq_exact.prose.roles.owners import MOVES, owners, slots
from lsq_exact.prose.roles.points import zeros
from lsq_exact.prose.roles.tagging import (
    Roles,
    clausewise,
    numbers,
    quoted,
    tangents,
    with_paraphrases,
    with_roles,
    with_wrong_value,
)
from lsq_exact.prose.roles.steps import steps


def read_slope(mentions: Run, context: Context) -> Run:
    mentions = clausewise(mentions, quoted, owners, zeros, steps)
    mentions = with_roles(by_sentence(mentions), partial(_amounts, context=context))
    mentions = clausewise(mentions, partial(_direction, slope=context.value), slots, tangents)
    mentions = with_paraphrases(mentions, context, {"X": "GIVEN", "Y": "OUTCOME"})
    return with_wrong_value(mentions, "IS_SLOPE")


def _amounts(sentence: Run, context: Context) -> Roles:
    sizes = list(_step_sizes(sentence, context)) or [Fraction(1)]
    for index, _ in numbers(sentence):
        mention = sentence[index]
        if mention.is_a("STEP") or (
            mention.is_a("QUOTED") and not _could_be_slope(sentence, index)
        ):
            continue
        truths = [abs(context.value) * size for size in ([1] if mention.is_a("QUOTED") else sizes)]
        given = [reading.unsigned() for reading in readings(sentence, index, context.y)]
        if any(reading.stands_for(truth) for reading in given for truth in truths):
            yield index, "VALUE"
        if _is_amount(sentence, index):
            yield from ((index, "AMOUNT"), (index, "CLAIMED"))
            if is_relative(sentence, index, context.y):
                yield index, "RELATIVE"


def _could_be_slope(sentence: Run, index: int) -> bool:
    return sentence[index].is_a("IS_SLOPE", "IS_R", "IS_CORRELATION")


def _step_sizes(sentence: Run, context: Context) -> Iterator[Fraction]:
    for index, step in numbers(sentence):
        if sentence[index].is_a("STEP"):
            yield from (abs(reading.value) for reading in readings(sentence, index, context.x))
            # "13 years rather than 12" is a step of one.
            others = (n for i, n in numbers(sentence) if i != index and sentence[i].is_a("OF_X"))
            yield from (abs(step.value - other.value) for other in others if other != step)


def _is_amount(sentence: Run, index: int) -> bool:
    mention = sentence[index]
    if mention.is_a("QUOTED", "AT_ZERO") or has(sentence[index + 1 : index + 3], "VARIATION"):
        return False
    if has(sentence[index + 1 : index + 2], "CHANCE") or _is_bound(sentence, index):
        return False
    clause = [other for other in sentence if other.clause == mention.clause]
    near = sentence[max(0, index - 4) : index + 5]
    return has(near, *MOVES) or (has(clause, "STEP") and not has(clause, "AT_ZERO"))


def _is_bound(sentence: Run, index: int) -> bool:
    """One end of "between 2.7 and 4.3"."""
    return has(sentence[max(0, index - 3) : index], "between") and has(
        sentence[index - 1 : index + 2], "and"
    )


def _direction(clause: Run, slope: Fraction) -> Roles:
    """Tag the word that gives y's direction, and WRONG_WAY if the slope says otherwise."""
    signs = [i for i, mention in enumerate(clause) if mention.is_a("POSITIVE", "NEGATIVE")]
    moves = _moves_of_y(clause)
    signed = [i for i, n in numbers(clause) if clause[i].is_a("AMOUNT") and n.value < 0]
    for index in moves or signed or signs:
        yield index, "DIRECTION"
    if moves and not signed and (has(clause, "AMOUNT", "STEP") or has(clause, "OF_X")):
        claimed = claimed_sign(clause, moves)
    elif signed:
        claimed = -1 if not any(m.is_a("DOWN") and m.is_a("OF_X") for m in clause) else 0
    else:
        claimed = 0 if moves or not signs else -1 if clause[signs[0]].is_a("NEGATIVE") else 1
    if claimed * slope < 0:
        yield (moves or signed or signs)[0], "WRONG_WAY"


def _moves_of_y(clause: Run) -> list[int]:
    """The directions that are not part of the step in x, the nearest to the amount first."""
    amount = next((i for i, mention in enumerate(clause) if mention.is_a("AMOUNT")), None)
    moves = [
        index
        for index, mention in enumerate(clause)
        if mention.is_a("UP", "DOWN", "EITHER_WAY") and not mention.is_a("IN_STEP")
    ]
    if amount is None:
        return [index for index in moves if not clause[index].is_a("OF_X")] or moves[1:]
    return sorted(moves, key=lambda index: (abs(index - amount), index))[:1]


def claimed_sign(clause: Run, moves_of_y: list[int]) -> int:
    """1 if x and y are said to move together, −1 if in opposite ways, 0 if it cannot be told."""
    move = clause[moves_of_y[0]]
    others = [m for i, m in enumerate(clause) if i not in moves_of_y and m.is_a("IN_STEP", "OF_X")]
    if (
        has([move, *others], "EITHER_WAY")
        and not has(others, "UP", "DOWN")
        or move.is_a("EITHER_WAY")
    ):
        return 0
    x_falls = has(others, "DOWN") and not has(others, "UP")
    return -1 if move.is_a("DOWN") != x_falls else 1
