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
_NAMELESS = ("UNKNOWN", "EITHER_NAME", "UNIT")


def owners(clause: Run) -> Roles:
    """Tag each such mention OF_X or OF_Y, if it can be told."""
    for index, mention in enumerate(clause):
        if mention.is_a(*_OWNED) and (side := _owner(clause, index)):
            yield index, f"OF_{side}"


def side_of(mention: Mention) -> str:
    """X or Y if the mention points to just one of them, by name, unit or letter."""
    for x, y in (("X", "Y"), ("X_UNIT", "Y_UNIT"), ("x", "y"), ("independent", "dependent")):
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
    return behind if behind and _starts_next_statement(clause, index) else ahead or behind


def _ahead(clause: Run, index: int) -> str:
    loose = clause[index].is_a("NONE", "NEGATION", "EACH", "before")
    for later in clause[index + 1 : index + 7]:
        if side := side_of(later):
            return side
        if not later.is_a(*_BRIDGES) and not (loose and later.is_a("UNKNOWN", "ACTION", "HELPER")):
            if not later.is_a("NUMBER") or clause[index].is_a("NUMBER"):
                break
    return ""


def _behind(clause: Run, index: int) -> str:
    for earlier in reversed(clause[:index]):
        if earlier.is_a("X", "Y", "x", "y") and not earlier.is_a("NUMBER"):
            return side_of(earlier)
        if earlier.is_a("COMMA", "EACH", "when", "if", "then"):
            break
    return ""


def _starts_next_statement(clause: Run, index: int) -> bool:
    """In "as x rises y falls" and "when x is 0 y is 3", the y that follows is a new subject."""
    rest = [m for m in clause[index + 1 :] if not m.is_a("PREDICT", "AVERAGE", "UNIT", "unit")]
    named = len(rest) > 1 and rest[0].is_a("X", "Y", "x", "y")
    verb_follows = has(rest[1:2], "BE", "HELPER", "TYPICAL", "EQUALS", "get", "X", "Y", *MOVES)
    return named and verb_follows and not clause[index].is_a("more", "less", "fewer", "EXTRA")


def slots(clause: Run) -> Roles:
    """Tag unfamiliar words by the half of the statement that they stand in: GIVEN or OUTCOME."""
    slot = "OUTCOME"
    for index, mention in enumerate(clause):
        if mention.is_a("STEP", "AT_ZERO", "when", "if", "as"):
            slot = "GIVEN"
        elif mention.is_a("COMMA", "PREDICT", "AMOUNT", "VALUE", "then"):
            slot = "OUTCOME"
        if mention.is_a(*_NAMELESS) and not mention.is_a("NUMBER", "UNIT"):
            yield index, slot
