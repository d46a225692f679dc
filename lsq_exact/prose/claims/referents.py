"""What a phrase refers to: x, y, or something that the tutor does not know."""

from typing import NamedTuple

from lsq_exact.prose.mention_runs import Run, has, shows, tagged, with_roles


class Referent(NamedTuple):
    """What fills a slot of a claim."""

    name: str  # x, y, both, column (a name from the data), other, or nothing at all
    words: Run

    def __bool__(self) -> bool:
        return bool(self.name)


NOBODY = Referent("", [])


def referent(phrase: Run) -> Referent:
    """The variable that a phrase names, by its own words before its role or its unit."""
    strangers = tagged(phrase, "STRANGER")
    x, y = has(phrase, "X"), has(phrase, "Y")
    if x != y and shows(
        phrase, "X|Y or STRANGER", "STRANGER or X|Y", "X and STRANGER+!PARTICIPLE $"
    ):
        return Referent("other", with_roles(strangers, [(0, "OFFERED")]))
    if x or y:
        return Referent("both" if x and y else "x" if x else "y", tagged(phrase, "X", "Y"))
    if has(phrase, "COLUMN"):
        return Referent("column", tagged(phrase, "COLUMN"))
    if strangers:
        return Referent("other", strangers)
    for of_x, of_y in (("SOME_X", "SOME_Y"), ("X_UNIT", "Y_UNIT")):
        if has(phrase, of_x) != has(phrase, of_y):
            return Referent("x" if has(phrase, of_x) else "y", tagged(phrase, of_x, of_y))
    return NOBODY
