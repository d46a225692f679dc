"""The step in x that a change is quoted for: "per hour", "a year older", "than women"."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lsq_exact.prose.claims.amounts import Amount, amount_at
from lsq_exact.prose.claims.referents import Referent, referent
from lsq_exact.prose.mention_runs import (
    Mention,
    Run,
    has,
    shows,
    stretch,
    tagged,
    where,
)

_IN_A_NAME = """MOVE EXTRA UNIT unit NUMBER UNKNOWN EITHER_NAME OTHER_WORD LOG AVERAGE SOME_VARIABLE
    of in a an on that from to by per INDIVIDUAL""".split()
_AGAINST = ("than", "COMPARED", "from", "over", "above", "below")


class Increment(NamedTuple):
    """The difference in the explanatory variable that a change is quoted for."""

    amount: Amount | None  # none if it has no size, as in "for every increase"
    way: int  # 1 for up, −1 for down, and 0 for a word that could mean either
    of: Referent
    words: Run

    @property
    def is_sized(self) -> bool:
        """Whether it says how large the step is, as naming a group does."""
        return bool(self.amount) or has(self.words, "GROUP")


def way_of(move: Mention, side: str) -> int | None:
    """1 for up and −1 for down. "Faster" is up for a speed and down for a time."""
    if move.is_a("EITHER_WAY"):
        return move.is_a(f"{side}_UP") - move.is_a(f"{side}_DOWN")
    return -1 if move.is_a("DOWN", "below", "off") else 1 if move.is_a("UP", "above") else None


def step_count(clause: Run) -> int | None:
    """The number that counts the step, and not the change that goes with it."""
    free = [index for index in where(clause, "FREE") if not clause[index].is_a("ZERO", "END")]
    ones = [index for index in free if clause[index].is_a("UNITY")]
    free = ones if has(clause, "GROUP") else free
    of_x = [index for index in free if clause[index].is_a("OF_X")]
    likely = [i for i in free if shows(clause[: i + 1], "EACH+STEP EXTRA|of|by|MOVE* FREE $")]
    likely += [index for index in ones if index in of_x]
    if len(free) + has(clause, "END", "IS_SLOPE") > 1:
        counts = [index for index in of_x if not clause[index].is_a("VALUE")]
        likely += [index for index in ones if not (counts and clause[index].is_a("OF_Y"))]
        likely += [] if has(clause, "STEP") else of_x
    elif has(clause, "MOVE") and not has(clause, "EACH"):
        likely += [index for index in ones if not clause[index].is_a("OF_Y")]
    return next(iter(likely), None)


def step_words(clause: Run, amount: int | None) -> list[int]:
    """Where "each" or "a year older" marks the step: first those that are plainly of x."""
    found = [index for index in where(clause, "STEP") if index != amount]
    return sorted(found, key=lambda index: not clause[index].is_a("OF_X"))


def move_within_reach(clause: Run, places: Iterable[int], passable: Sequence[str]) -> int | None:
    """The first word of movement among the places, if only passable words come before it."""
    for index in places:
        if clause[index].is_a("MOVE", "above", "below", "off"):
            return index
        if not clause[index].is_a(*passable):
            break
    return None


def increment_at(
    clause: Run, anchor: int | None, taken: set[int | None]
) -> tuple[Increment | None, range]:
    """The step that is marked at `anchor`, and the places of its words."""
    if anchor is None or (
        has(clause, "GROUP") and not shows(clause[anchor:], "^ NUMBER+!one|unit")
    ):
        return _between_groups(clause), range(0)
    phrase = _step_phrase(clause, anchor, taken)
    words = stretch(clause, phrase)
    naming = words[: next(iter(where(words, "that")), len(words))]
    moves = sorted(
        tagged(words, "MOVE"), key=lambda move: (move.is_a("CHANGE"), move.is_a("EXTRA"))
    )
    moves = moves or [word for word in tagged(clause, "MOVE") if shows([word], "X+!Y+SYNONYM")]
    way = way_of(moves[0], "X") if moves else None
    sizeless = shows(words, "^ EACH time? MOVE in|of & !UNIT|unit|NUMBER")
    amount = None if sizeless else amount_at(clause, anchor)
    of = referent(words if has(words, "X") else naming)
    return Increment(amount, 1 if way is None else way, of, words), phrase


def _step_phrase(clause: Run, anchor: int, taken: set[int | None]) -> range:
    """From "each" on to the variable's name; or from the name in "when x rises by 1"."""
    start, end, named = anchor, anchor + 1, ""
    if not clause[anchor].is_a("EACH"):
        move = move_within_reach(
            clause, reversed(range(anchor)), ("by", "of", "a", "an", "VARIABLE", "in", "UNKNOWN")
        )
        if move is not None and move not in taken:
            start = move
            while (
                start
                and start - 1 not in taken
                and _continues(clause[start - 1], named, "BE", "HELPER")
            ):
                start -= 1
                named = named or _side(clause[start])
    named = next(filter(None, map(_side, clause[start:end])), "")
    subject_first = start < anchor and bool(referent(clause[start:anchor]))
    while end < len(clause) and end not in taken:
        word = clause[end]
        verbs = ("BE", "HELPER", "ACTION") if has(clause[end + 1 : end + 2], "MOVE") else ()
        if subject_first and not word.is_a("UNIT", "unit", "EXTRA"):
            break
        if not _continues(word, named, *verbs) or (named and word.is_a("STRANGER", "AVERAGE")):
            break
        if word.is_a("NUMBER") and not word.is_a("UNITY"):
            break
        named, end = named or _side(word, clause[end - 1]), end + 1
        if word.is_a("Y") and not word.is_a("X") and named != "Y":
            return range(start, end - 1)
    return range(start, end)


def _side(word: Mention, earlier: Mention | None = None) -> str:
    """The variable that a word of a step names. After "each hour", y starts the main clause."""
    if word.is_a("X", "SOME_X"):
        return "X"
    introduced = earlier is None or earlier.is_a(
        "of", "in", "EXTRA", "EACH", "NUMBER", "AVERAGE", "INDIVIDUAL"
    )
    return "Y" if word.is_a("Y", "SOME_Y") and introduced else ""


def _continues(word: Mention, named: str, *also: str) -> bool:
    if word.is_a("VARIABLE"):
        return not named or word.is_a(named, f"SOME_{named}")
    return word.is_a(*_IN_A_NAME, *also)


def _between_groups(clause: Run) -> Increment | None:
    """From the group that follows "than" to the one that is spoken of."""
    groups = where(clause, "GROUP")
    if not groups:
        return None
    against = [i for i in where(clause, "than") or where(clause, *_AGAINST) if i < groups[-1]]
    reference = next((i for i in groups if against and i > against[-1] and against[-1] > 0), None)
    if against and against[0] < groups[0] and len(groups) > 1:
        reference = groups[0]  # "compared with men, women…", "from automatic to manual"
    if reference is not None:
        way = 1 if clause[reference].is_a("GROUP_0") else -1
    elif shows(clause, "between ... GROUP ... and ... GROUP"):
        way = 0
    else:
        way = 1 if clause[groups[0]].is_a("GROUP_1") else -1
    words = [clause[index] for index in groups]
    return Increment(None, way, Referent("x", words), words)
