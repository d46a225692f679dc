"""The step in x that a rate is quoted for, and the directions that belong to it."""

from lsq_exact.prose.context import Context
from lsq_exact.prose.runs import Roles, Run, after, has, numbers, where

_FURTHEST = 4


def steps(clause: Run, _: Context) -> Roles:
    """Tag the number that counts the STEP, and x's own directions IN_STEP."""
    counts = _step_counts(clause)[:1]
    yield from ((index, "STEP") for index in counts)
    for step in where(clause, "STEP") + counts:
        directions = _directions_after(clause, step) or _directions_before(clause, step)
        yield from ((index, "IN_STEP") for index in directions[:1])


def _step_counts(clause: Run) -> list[int]:
    """The numbers that may count the step rather than the change in y, the likeliest first."""
    free = dict(numbers(clause, "FREE"))
    ones = [i for i, n in free.items() if n.value == n.place == 1 and not n.looseness]
    of_x = [index for index in free if clause[index].is_a("OF_X")]
    ones_of_x = [index for index in ones if index in of_x]
    surest = where(clause, "AFTER_EACH") + ones_of_x
    if len(free) > 1:
        return surest + ones + ([] if has(clause, "EACH") else of_x)
    if has(clause, "MOVE") and not has(clause, "EACH"):
        return surest + [index for index in ones if not clause[index].is_a("OF_Y")]
    return surest


def _directions_after(clause: Run, step: int) -> list[int]:
    """The "more" of "one more hour", but not the "rises" of "each hour it rises by 3"."""
    for index, mention in enumerate(after(clause, step, _FURTHEST), start=step + 1):
        of_y = mention.is_a("OF_Y") and clause[step].is_a("OF_X")
        has_amount = index > step + 1 and has(after(clause, index, 2), "NUMBER")
        if mention.is_a("MOVE") and not of_y and not has_amount:
            return [index]
        if not mention.is_a("WITHIN_STEP"):
            break
    return []


def _directions_before(clause: Run, step: int) -> list[int]:
    """The "rises" of "x rises by one"."""
    nearest_first = reversed(range(max(0, step - _FURTHEST), step))
    if has(clause[max(0, step - 1) : step + 1], "EACH"):
        return []
    return [index for index in nearest_first if clause[index].is_a("MOVE")]
