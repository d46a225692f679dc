"""Whether a rate has the slope's size and the slope's direction."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from lsq_exact.prose.context import Context
from lsq_exact.prose.names import name_of
from lsq_exact.prose.roles.amounts import readings
from lsq_exact.prose.runs import Mention, Roles, Run, after, has, numbers, where
from lsq_exact.prose.units import conversions

_MOST_STEPS = 12


def rate_values(sentence: Run, context: Context) -> Roles:
    """Tag the VALUE: the slope times whatever step it is quoted for."""
    steps = list(islice(_step_sizes(sentence, context), _MOST_STEPS)) or [Fraction(1)]
    for index, number in numbers(sentence, "CANDIDATE"):
        sizes = [Fraction(1)] if sentence[index].is_a("QUOTED") else steps
        truths = [abs(context.value) * size for size in sizes]
        given = readings(sentence, index, number.unsigned(), context.y)
        if any(reading.stands_for(truth) for reading in given for truth in truths):
            yield index, "VALUE"


def _step_sizes(sentence: Run, context: Context) -> Iterator[Fraction]:
    for index in where(sentence, "EACH") if not has(sentence, "X_UNIT") else ():
        written = [tag for mention in after(sentence, index) for tag in mention.tags]
        yield from conversions(written, name_of(context.x).units)  # "per month" for years
    for index, step in numbers(sentence, "STEP"):
        yield from (abs(reading.value) for reading in readings(sentence, index, step, context.x))
        # "13 years rather than 12" is a step of one.
        others = (other for _, other in numbers(sentence, "OF_X") if other.value != step.value)
        yield from (abs(step.value - other.value) for other in others)


def rate_direction(clause: Run, context: Context) -> Roles:
    """Tag what gives y's DIRECTION, and WRONG_WAY if the slope says otherwise."""
    signed = [index for index, number in numbers(clause, "AMOUNT") if number.value < 0]
    for index in (signed or _moves_of_y(clause) or where(clause, "POSITIVE", "NEGATIVE"))[:1]:
        yield index, "DIRECTION"
        y_way = -1 if signed else way(clause[index])
        about_x = has(clause, "AMOUNT", "STEP", "OF_X") or not clause[index].is_a("MOVE")
        if about_x and y_way * _way_of_x(clause, index) * context.value < 0:
            yield index, "WRONG_WAY"


def _moves_of_y(clause: Run) -> list[int]:
    """The directions that are not part of the step in x, the nearest to the amount first."""
    moves = [i for i in where(clause, "UP", "DOWN", "EITHER_WAY") if not clause[i].is_a("IN_STEP")]
    for amount in (where(clause, "VALUE") + where(clause, "AMOUNT"))[:1]:
        return sorted(moves, key=lambda index: abs(index - amount))
    return [index for index in moves if not clause[index].is_a("OF_X")] or moves[1:]


def _way_of_x(clause: Run, direction_of_y: int) -> int:
    """Upwards, unless the answer says otherwise."""
    moves = [clause[i] for i in where(clause, "IN_STEP", "OF_X") if i != direction_of_y]
    if has(moves, "UP") or not has(moves, "DOWN", "EITHER_WAY"):
        return 1
    return -1 if has(moves, "DOWN") else 0


def way(mention: Mention) -> int:
    """1 for up, −1 for down, and 0 for a word such as "better" that could be either."""
    if mention.is_a("EITHER_WAY"):
        return 0
    return -1 if mention.is_a("DOWN", "NEGATIVE") else 1
