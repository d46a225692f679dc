"""Whether a description of a correlation has r's size, direction and strength."""

from fractions import Fraction

from lsq_exact.prose.context import Context
from lsq_exact.prose.roles.amounts import readings
from lsq_exact.prose.roles.rates import way
from lsq_exact.prose.runs import Roles, Run, has, numbers, where
from lsq_exact.prose.written_numbers import is_unfair

NEAR_ZERO = Fraction(15, 100)


def sizes(clause: Run, context: Context) -> Roles:
    """Tag a number that is the SIZE of r, r SQUARED, or a LANDMARK on its scale."""
    r = context.value
    for index, number in numbers(clause):
        size = number.share.unsigned()
        given = (size, *readings(clause, index, number.unsigned(), context.y))
        if any(n.stands_for(abs(r)) for n in given) and not clause[index].is_a("STEP", "IS_R2"):
            yield from ((index, tag) for tag in ("SIZE", "SHARE", "VALUE"))
            if clause[index].is_a("IS_R") and number.value < 0 < r:
                yield index, "WRONG_WAY"
        elif size.stands_for(r * r):
            yield index, "SQUARED"
        elif size.value in (0, 1):
            yield index, "LANDMARK"


def claims(clause: Run, context: Context) -> Roles:
    """Tag the number CLAIMED to be r. "Close to 1" and "basically 0" claim no number."""
    for index, number in numbers(clause, "IS_R"):
        roughly = number.looseness and abs(number.value) in (0, Fraction(1, 2), 1)
        if not roughly and not (number.value == 0 and abs(context.value) < NEAR_ZERO):
            yield index, "CLAIMED"


def direction(clause: Run, context: Context) -> Roles:
    """Tag a sign, or a pair of movements, as the DIRECTION; and WRONG_WAY if r says otherwise."""
    signs, moves = where(clause, "SIGN"), _one_move_each(clause)
    if signs:
        ways = {-1 if clause[index].is_a("NEGATIVE") else 1 for index in signs}
        claimed = ways.pop() if len(ways) == 1 else 0
    elif len(moves) == 2:
        claimed = way(clause[moves[0]]) * way(clause[moves[1]])
    elif moves and has(clause, "STEP", "with", "trend", "too"):
        claimed = 0
    else:
        return
    yield (signs or moves)[0], "DIRECTION"
    if claimed * context.value < 0:
        yield (signs or moves)[0], "WRONG_WAY"


def _one_move_each(clause: Run) -> list[int]:
    moves = where(clause, "GOES")
    of_x, of_y = ([i for i in moves if clause[i].is_a(tag)] for tag in ("OF_X", "OF_Y"))
    return [of_x[0], of_y[0]] if of_x and of_y else moves[:2]


def strength(clause: Run, context: Context) -> Roles:
    """Tag a WRONG_STRENGTH. When r is small, "no correlation" is a STRENGTH too."""
    size = abs(context.value)
    words = where(clause, "STRENGTH")
    tags = {tag for index in words for tag in clause[index].tags}
    if has(clause, "KINSHIP", "SIGN") and is_unfair(tags, size, "fair_strengths"):
        yield words[0], "WRONG_STRENGTH"
    if size <= 2 * NEAR_ZERO:
        yield from ((index, "STRENGTH") for index in where(clause, "NO_KINSHIP"))
    elif size >= 3 * NEAR_ZERO and not words:
        yield from ((index, "WRONG_STRENGTH") for index in where(clause, "NONE_AT_ALL"))
