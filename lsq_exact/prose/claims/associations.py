"""Claims about the direction, strength and shape of an association."""

from collections.abc import Iterator
from typing import NamedTuple

from lsq_exact.prose.claims.increments import way_of
from lsq_exact.prose.cueing import with_cues
from lsq_exact.prose.mention_runs import Run, has, marked, shows, tagged
from lsq_exact.prose.read_sentence import ReadSentence

_STRENGTHS = ("PERFECT", "STRONG", "MODERATE", "WEAK", "weaker")
_NO_RELATION = (
    "NOT_RELATION+!NOT_LINEAR of any kind|sort|type|form",
    "INDEPENDENT & !linearly|NOT_linearly",
    "NOT_RELATION+!NOT_LINEAR & CURVED|NOT_CURVED|whatsoever|NOT_whatsoever|NOT_any|NOT_kind"
    " & !NOT_linearly",
)


class Association(NamedTuple):
    """Two variables are said to go together, or not to."""

    predicate: str  # related, not linearly related, not related, or unrelated in any way
    way: int | None  # 0 if it could be either
    strength: tuple[str, ...]  # the words of the scale that it uses, "graded" for any other
    shape: str  # linear or curved
    words: Run

    @property
    def is_aside(self) -> bool:
        """Whether it may be about other things than x and y."""
        named = shows(self.words, "X+!SYNONYM & Y+!SYNONYM")
        return not named and shows(
            self.words, "STRANGER|COLUMN|OTHER_CAUSES|NUMBER+!VALUE+!one|whereas|while"
        )


def associations(answer: ReadSentence) -> Iterator[Association]:
    """Each clause that describes how the variables go together."""
    for plain in answer.clauses:
        clause = with_cues(plain, "roles.association")
        way, graded = sign_in(clause), tagged(clause, "STRENGTH")
        strength = tuple(word.lower() for word in _STRENGTHS if has(graded, word))
        if shows(clause, "NEARLY a? PERFECT|straight"):
            strength = ("nearly-perfect",)
        shape = (
            "linear"
            if has(clause, "LINEAR", "NOT_LINEAR", "line") and not shows(clause, "STRANGER line")
            else ""
        )
        if shows(clause, "CURVED & !HEDGED|could|might|may|if") or shows(
            clause, "BE NEGATION a? NOT_LINEAR+!NOT_RELATION|LINEAR+!RELATION $"
        ):
            shape = "curved"
        predicate = _predicate(clause)
        said = (
            way is not None or graded or shape or predicate != "related" or has(clause, "KINSHIP")
        )
        if said and not has(clause, "ABOUT_SCALE"):
            yield Association(predicate, way, strength or ("graded",) * bool(graded), shape, clause)


def _predicate(clause: Run) -> str:
    if has(clause, "NOT_SAY", "NOT_CAUSE", "NOT_STRONG", "if", "would", "WARNING") or shows(
        clause, "REJECT+!NEGATION"
    ):
        return "related"
    if shows(clause, *_NO_RELATION):
        return "unrelated in any way"
    if shows(clause, "NOT_RELATION+!NOT_LINEAR & !NOT_LINEAR|LINEAR|line|NOT_SIGNIFICANT"):
        return "not related"
    denied = has(clause, "NOT_RELATION", "NOT_CORRELATION", "NOT_LINEAR", "uncorrelated")
    return "not linearly related" if denied else "related"


def sign_in(clause: Run) -> int | None:
    """The sign that is stated, or that follows from a pair of movements."""
    ways = {-1 if sign.is_a("NEGATIVE") else 1 for sign in tagged(clause, "SIGN")}
    moved = _sign_of_moves(clause)
    if moved and shows(clause, "GOES+OF_X|GOES+X & GOES+OF_Y|GOES+Y"):
        ways.add(moved)
    return moved if not ways else ways.pop() if len(ways) == 1 else 0


def _sign_of_moves(clause: Run) -> int | None:
    moves = marked(
        clause, "[GOES] !GOES+!X+!Y", "[GOES] X|Y", "[GOES] $", "[GOES+!more+!less] GOES"
    )
    of_x, of_y = (tagged(moves, side) or tagged(moves, f"OF_{side}") for side in "XY")
    if len(moves) >= 2:
        x = of_x[0] if of_x else next(move for move in moves if move not in of_y[-1:])
        y = next(move for move in [*of_y, *moves] if move != x)
        return (way_of(x, "X") or 0) * (way_of(y, "Y") or 0)
    if moves and shows(clause, "X & Y & with|too|also|STEP|ages", "SLOPE|trend"):
        return way_of(moves[0], "Y") if not has(clause, "too") else 1
    return None
