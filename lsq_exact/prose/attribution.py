"""Which variable a number, a direction or a "no" belongs to."""

from lsq_exact.prose.mention_runs import Mention, Roles, Run, after, where

_FURTHEST = 6


def attributions(clause: Run) -> Roles:
    """Tag each such mention OF_X or OF_Y, if it can be told."""
    for index in where(clause, "OWNED"):
        if side := side_of(clause[index]) or _nearest_side(clause, index):
            yield index, f"OF_{side}"


def side_of(mention: Mention) -> str:
    """X or Y if the mention points to just one of them, by name, unit or role."""
    for x, y in (("X", "Y"), ("X_UNIT", "Y_UNIT"), ("SOME_X", "SOME_Y")):
        if mention.is_a(x) != mention.is_a(y):
            return "X" if mention.is_a(x) else "Y"
    return ""


def _nearest_side(clause: Run, index: int) -> str:
    ahead = _ahead(clause, index)
    if clause[index].is_a("LOOKS_AHEAD"):
        return ahead
    behind = _behind(clause, index)
    return (behind or ahead) if clause[index].is_a("LOOKS_BEHIND") else (ahead or behind)


def _ahead(clause: Run, index: int) -> str:
    passable = ["BRIDGE"]
    if not clause[index].is_a("NUMBER"):
        passable += ["NUMBER"]
    if clause[index].is_a("LONG_REACH"):
        passable += ["UNKNOWN", "ACTION", "HELPER", "on"]
    for later in after(clause, index, _FURTHEST):
        if (side := side_of(later)) or not later.is_a(*passable):
            return side
    return ""


def _behind(clause: Run, index: int) -> str:
    for earlier in reversed(clause[:index]):
        if earlier.is_a("VARIABLE"):
            return side_of(earlier)
        if earlier.is_a("COMMA", "EACH", "when", "if", "then"):
            break
    return ""
