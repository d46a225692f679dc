"""The step that a rate is quoted for: "per hour", "one more mile", "when x goes up by 10"."""

from lsq_exact.prose.clauses import Run, has
from lsq_exact.prose.roles.owners import MOVES
from lsq_exact.prose.roles.tagging import Roles, numbers

_IN_A_STEP = (*MOVES, "EXTRA", "UNIT", "X", "NUMBER", "unit", "a", "an", "single", "UNKNOWN")


def steps(clause: Run) -> Roles:
    """Tag the STEP, and the directions that belong to it IN_STEP."""
    anchors = [i for i in range(len(clause)) if _is_each(clause, i) or _is_article_step(clause, i)]
    anchors += _numbered_step(clause)
    for anchor in anchors:
        yield anchor, "STEP"
        yield from ((index, "IN_STEP") for index in _directions_of(clause, anchor))


def _is_each(clause: Run, index: int) -> bool:
    """ "Per" is no step inside a unit, as in "46 kg per hectare"."""
    mention = clause[index]
    if not mention.is_a("EACH"):
        counted = has(clause[max(0, index - 1) : index], "NUMBER")
        return mention.is_a("unit") and has(clause[index + 1 : index + 2], *MOVES) and not counted
    in_unit = mention.is_a("per", "/") and has(clause[max(0, index - 1) : index], "Y_UNIT", "Y")
    others = has(clause[:index] + clause[index + 1 :], "each", "every")
    return mention.is_a("OF_X") or not (in_unit and others)


def _is_article_step(clause: Run, index: int) -> bool:
    """ "An extra hour", "a year older", "add a person", "$5 a mile"."""
    mention, after = clause[index], clause[index + 1 : index + 4]
    if mention.is_a("another"):
        return not has(after[:1], "NUMBER")
    if not mention.is_a("a", "an") or has(after[:2], "NUMBER") or mention.is_a("OF_Y"):
        return False
    counted = has(after[:1], "X_UNIT", "unit", "EXTRA", "single")
    before = clause[max(0, index - 3) : index]
    return counted and (has(after, *MOVES) or has(before, "NUMBER", *MOVES))


def _numbered_step(clause: Run) -> list[int]:
    """The number that counts the step, as opposed to the amount by which y changes."""
    free = [i for i, _ in numbers(clause) if not clause[i].is_a("QUOTED", "AT_ZERO", "ZERO")]
    after_each = [i for i in free if _follows_each(clause, i)]
    ones = [
        i for i, n in numbers(clause) if i in free and n.value == n.place == 1 and not n.looseness
    ]
    of_x = [i for i in free if clause[i].is_a("OF_X")]
    ones_of_x = [i for i in ones if i in of_x]
    if after_each:
        return after_each[:1]
    if len(free) > 1:
        return (ones_of_x or ones or ([] if has(clause, "EACH") else of_x))[:1]
    alone = not has(clause, "EACH") and has(clause, *MOVES)
    return [i for i in ones if not clause[i].is_a("OF_Y") and (alone or i in of_x)]


def _follows_each(clause: Run, index: int) -> bool:
    before = [m for m in clause[:index] if not m.is_a("EXTRA", "of", "by", *MOVES)]
    return has(before[-1:], "EACH")


def _directions_of(clause: Run, anchor: int) -> list[int]:
    """The first direction in the words after the anchor; failing that, the one that leads to it."""
    for index in range(anchor + 1, min(anchor + 5, len(clause))):
        mention = clause[index]
        if mention.is_a(*MOVES) and not (mention.is_a("OF_Y") and clause[anchor].is_a("OF_X")):
            if not has(clause[index + 1 : index + 3], "NUMBER") or index == anchor + 1:
                return [index]
        if not mention.is_a(*_IN_A_STEP) or mention.is_a("Y"):
            break
    if clause[anchor].is_a("EACH"):
        return []
    before = range(anchor - 1, max(-1, anchor - 5), -1)
    return [index for index in before if clause[index].is_a(*MOVES)][:1]
