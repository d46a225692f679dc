"""A correlation's parts: its DIRECTION, its STRENGTH and its SIZE."""

from fractions import Fraction
from functools import partial

from lsq_exact.prose.clauses import Run, has
from lsq_exact.prose.context import Context
from lsq_exact.prose.roles.amounts import readings
from lsq_exact.prose.roles.owners import owners
from lsq_exact.prose.roles.shares import wholes
from lsq_exact.prose.roles.steps import steps
from lsq_exact.prose.roles.tagging import (
    Roles,
    clausewise,
    numbers,
    quoted,
    tangents,
    with_paraphrases,
    with_wrong_value,
)

NEAR_ZERO = Fraction(15, 100)
# Books draw the lines in different places, so only a word that none would use is wrong.
_FAIR_RANGES = {
    "STRONG": (Fraction(4, 10), Fraction(1)),
    "MODERATE": (Fraction(15, 100), Fraction(93, 100)),
    "WEAK": (Fraction(0), Fraction(65, 100)),
}
_RELATIONS = ("RELATION", "CORRELATION", "LINEAR")
_NO_RELATIONS = ("NOT_RELATION", "NOT_CORRELATION", "NOT_LINEAR", "uncorrelated")


def read_correlation(mentions: Run, context: Context) -> Run:
    finders = (partial(finder, r=context.value) for finder in (_direction, _strength))
    mentions = clausewise(
        mentions, quoted, owners, steps, partial(_sizes, context=context), *finders, wholes
    )
    if not has(mentions, "LINEAR", "NOT_LINEAR", "line", "WEAK", "DIRECTION"):
        mentions = clausewise(mentions, _unrelated)
    mentions = with_paraphrases(
        clausewise(mentions, _partners), context, dict.fromkeys("XY", "PARTNER")
    )
    return with_wrong_value(clausewise(mentions, _ruled_out), None, ("SIZE",))


def _partners(clause: Run) -> Roles:
    """The words that stand where the second of "between A and B" would."""
    for index, mention in enumerate(clause):
        before, after = clause[max(0, index - 3) : index], clause[index + 1 : index + 3]
        paired = has(before, "X", "Y") and has(before, "and", "with", "vs")
        if (
            paired
            or (has(after[:1], "and", "vs") and has(after, "X", "Y"))
            or mention.is_a("EITHER_NAME")
        ):
            yield index, "PARTNER"


def _sizes(clause: Run, context: Context) -> Roles:
    r = context.value
    for index, number in numbers(clause):
        mention = clause[index]
        size = number.share.unsigned()
        sizes = (size, *(reading.unsigned() for reading in readings(clause, index, context.y)))
        if any(size.stands_for(abs(r)) for size in sizes) and not mention.is_a("STEP", "IS_R2"):
            yield from ((index, tag) for tag in ("SIZE", "SHARE", "VALUE"))
            if mention.is_a("IS_R", "IS_CORRELATION") and number.value < 0 < r:
                yield index, "WRONG_WAY"
        elif size.stands_for(r * r):
            yield index, "SQUARED"
        about_zero = mention.is_a("ZERO") and abs(r) < NEAR_ZERO
        near_an_end = number.looseness and abs(number.value) in (0, 1, Fraction(1, 2))
        if mention.is_a("IS_R", "IS_CORRELATION") and not (about_zero or near_an_end):
            yield index, "CLAIMED"


def _describes_the_scale(clause: Run) -> bool:
    """ "−1 would be a perfect negative correlation" says nothing of these data."""
    ends = (
        n
        for i, n in numbers(clause)
        if abs(n.value) in (0, 1) and not n.looseness and not clause[i].is_a("STEP", "one", "SIZE")
    )
    return any(ends) and not has(clause, "X", "Y", "SIZE")


def _direction(clause: Run, r: Fraction) -> Roles:
    signs = [i for i, mention in enumerate(clause) if mention.is_a("POSITIVE", "NEGATIVE")]
    moves = [i for i, mention in enumerate(clause) if mention.is_a("UP", "DOWN", "EITHER_WAY")]
    claimed = 0
    if _describes_the_scale(clause):
        return
    if signs:
        senses = {clause[index].is_a("NEGATIVE") for index in signs}
        claimed = 0 if len(senses) > 1 else -1 if True in senses else 1
    elif len(moves := _one_for_each_variable(clause, moves)) == 2:
        first, second = (clause[index] for index in moves)
        if not has([first, second], "EITHER_WAY"):
            claimed = 1 if first.is_a("DOWN") == second.is_a("DOWN") else -1
    elif not (moves and has(clause, "STEP", "with", "trend", "too")):
        return
    yield (signs or moves)[0], "DIRECTION"
    if claimed * r < 0:
        yield (signs or moves)[0], "WRONG_WAY"


def _one_for_each_variable(clause: Run, moves: list[int]) -> list[int]:
    """ "A high correlation" is a strength; of the rest, take x's direction and y's."""
    moves = [i for i in moves if not has(clause[i + 1 : i + 2], *_RELATIONS, "R", "NUMBER")]
    of_x, of_y = ([i for i in moves if clause[i].is_a(tag)] for tag in ("OF_X", "OF_Y"))
    return [of_x[0], of_y[0]] if of_x and of_y else moves[:2]


def _strength(clause: Run, r: Fraction) -> Roles:
    if _describes_the_scale(clause):
        return
    words = [i for i in range(len(clause)) if _is_strength(clause, i)]
    yield from ((index, "STRENGTH") for index in words)
    ranges = [span for tag, span in _FAIR_RANGES.items() for i in words if clause[i].is_a(tag)]
    if ranges and has(clause, *_RELATIONS) and not any(a <= abs(r) <= b for a, b in ranges):
        yield words[0], "WRONG_STRENGTH"
    for index, mention in enumerate(clause):
        if mention.is_a(*_NO_RELATIONS) and abs(r) <= 2 * NEAR_ZERO:
            yield index, "STRENGTH"


def _is_strength(clause: Run, index: int) -> bool:
    """ "High" and "small" give a strength only when they do not describe a variable."""
    mention, after = clause[index], clause[index + 1 : index + 2]
    if mention.is_a("high", "low", "large", "small", "little", "good", "close"):
        if has(after, "to"):
            return has(clause[index + 2 : index + 4], "MODEL")
        return not has(after, "X", "Y", "value", "UNKNOWN") and has(clause, *_RELATIONS, "R")
    return mention.is_a(*_FAIR_RANGES, "NOT_STRONG", "NOT_WEAK")


def _unrelated(clause: Run) -> Roles:
    """With no word of lines anywhere, "no relationship" is said of every shape."""
    if not has(clause, "NOT_SAY"):
        yield from ((i, "UNRELATED") for i, m in enumerate(clause) if m.is_a("NOT_RELATION"))


def _ruled_out(clause: Run) -> Roles:
    if has(clause, "NOT_SAY"):
        return
    every_shape = has(
        clause, "curved", "NOT_curved", "whatsoever", "NOT_whatsoever", "NOT_any", "NOT_kind"
    )
    for index, mention in enumerate(clause):
        if mention.is_a("INDEPENDENT") or (mention.is_a("NOT_RELATION") and every_shape):
            if not has(clause, "linearly", "NOT_linearly") and not mention.is_a("NOT_LINEAR"):
                yield index, "UNRELATED"
