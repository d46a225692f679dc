"""Which variable a number, a direction or a "no" belongs to."""

from lsq_exact.prose.clauses import Run, has
from lsq_exact.prose.mentions import Mention
from lsq_exact.prose.roles.tagging import Roles

MOVES = ("UP", "DOWN", "EITHER_WAY", "CHANGE")
_OWNED = ("NUMBER", "NONE", "NEGATION", "EACH", "LEAST", "a", "an", "before", *MOVES)
# Words that may stand between a number and its variable: "3 more units of predicted y".
_BRIDGES = (
    *MOVES, "EXTRA", "UNIT", "PREDICT", "AVERAGE", "EITHER_NAME", "POINTS_OF_PERCENT", "of", "in",
    "a", "an", "unit", "any", "number", "amount", "single", "total", "time",
)  # fmt: skip
_VARIABLES = ("X", "Y", "SOME_X", "SOME_Y")
_ANCHORS = {"GIVEN": ("STEP", "AT_ZERO"), "OUTCOME": ("VALUE", "DIRECTION", "PREDICT")}
_NAMELESS = ("UNKNOWN", "EITHER_NAME")


def owners(clause: Run) -> Roles:
    """Tag each such mention OF_X or OF_Y, if it can be told."""
    for index, mention in enumerate(clause):
        if mention.is_a(*_OWNED) and (side := _owner(clause, index)):
            yield index, f"OF_{side}"


def side_of(mention: Mention) -> str:
    """X or Y if the mention points to just one of them, by name, unit or letter."""
    for x, y in (("X", "Y"), ("X_UNIT", "Y_UNIT"), ("SOME_X", "SOME_Y")):
        if mention.is_a(x) != mention.is_a(y):
            return "X" if mention.is_a(x) else "Y"
    return ""


def _owner(clause: Run, index: int) -> str:
    mention = clause[index]
    if own := side_of(mention):
        return own
    ahead = _ahead(clause, index)
    if mention.is_a("EACH", "NONE", "NEGATION", "before", "a", "an"):
        return ahead
    behind = _behind(clause, index)
    if has(clause[index + 1 : index + 2], "X_UNIT", "Y_UNIT") and mention.is_a("NUMBER"):
        return side_of(clause[index + 1]) or ahead or behind
    if mention.is_a("NUMBER") and _is_predicate(clause, index):
        return behind or ahead
    return behind if behind and _starts_next_statement(clause, index) else ahead or behind


def _ahead(clause: Run, index: int) -> str:
    loose = clause[index].is_a("NONE", "NEGATION", "EACH", "before")
    following = clause[index + 1 : index + 7]
    if has(following[:1], "BE"):
        following = following[1:]  # "3 is the predicted y"
    for later in following:
        if side := side_of(later):
            return side
        if not later.is_a(*_BRIDGES) and not (
            loose and later.is_a("UNKNOWN", "ACTION", "HELPER", "on")
        ):
            if not later.is_a("NUMBER") or clause[index].is_a("NUMBER"):
                break
    return ""


def _behind(clause: Run, index: int) -> str:
    for earlier in reversed(clause[:index]):
        if earlier.is_a(*_VARIABLES) and not earlier.is_a("NUMBER"):
            return side_of(earlier)
        if earlier.is_a("COMMA", "EACH", "when", "if", "then"):
            break
    return ""


def _is_predicate(clause: Run, index: int) -> bool:
    """The 0 of "x is 0" and of "an x of 0"."""
    before = [
        m
        for m in clause[max(0, index - 3) : index]
        if not m.is_a("OTHER_WORD", "SOME_VARIABLE") or side_of(m)
    ]
    return has(before[-2:-1], *_VARIABLES) and has(before[-1:], "BE", "EQUALS", "of")


def _starts_next_statement(clause: Run, index: int) -> bool:
    """In "as x rises y falls" and "when x is 0 y is 3", the y that follows is a new subject."""
    rest = [m for m in clause[index + 1 :] if not m.is_a("PREDICT", "AVERAGE", "UNIT", "unit")]
    named = len(rest) > 1 and rest[0].is_a(*_VARIABLES)
    verb_follows = has(rest[1:2], "BE", "HELPER", "TYPICAL", "EQUALS", "get", "X", "Y", *MOVES)
    counts = clause[index].is_a("less", "fewer", "EXTRA") or has(
        clause[index - 1 : index], "with", "has", "have", "for"
    )
    return named and verb_follows and not counts


def slots(clause: Run) -> Roles:
    """Tag unfamiliar words by the half of the statement that they stand in: GIVEN or OUTCOME."""
    slot = "OUTCOME"
    for index, mention in enumerate(clause):
        if mention.is_a("STEP", "AT_ZERO", "when", "if", "as"):
            slot = "GIVEN"
        elif mention.is_a("COMMA", "PREDICT", "AMOUNT", "VALUE", "then"):
            slot = "OUTCOME"
        near = clause[max(0, index - 4) : index + 4]
        if mention.is_a(*_NAMELESS) and has(near, *_ANCHORS[slot]):
            yield index, slot
