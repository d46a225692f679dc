"""Claims that one variable changes by so much for a step in another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lsq_exact.prose.claims.amounts import Amount, amount_at
from lsq_exact.prose.claims.referents import Referent, referent
from lsq_exact.prose.mention_runs import (
    Mention,
    Run,
    after,
    before,
    has,
    marked,
    shows,
    stretch,
    tagged,
    where,
)
from lsq_exact.prose.read_sentence import ReadSentence

_BEFORE_AMOUNT = (
    "by",
    "of",
    "to",
    "a",
    "an",
    "TYPICAL",
    "AVERAGE",
    "PREDICT",
    "exactly",
    "BOUND",
    "between",
    "from",
    "BE",
)
_AFTER_AMOUNT = (
    "UNIT",
    "unit",
    "Y",
    "UNKNOWN",
    "EITHER_NAME",
    "TYPICAL",
    "AVERAGE",
    "of",
    "LOG",
    "score",
    "times",
)
_IN_A_NAME = (
    "MOVE", "EXTRA", "UNIT", "unit", "NUMBER", "UNKNOWN", "EITHER_NAME", "OTHER_WORD", "LOG",
    "AVERAGE", "SOME_VARIABLE", "of", "in", "a", "an", "on", "that", "from", "to", "by", "per",
    "INDIVIDUAL",
)  # fmt: skip
_IN_AN_OBJECT = (
    "Y",
    "SOME_Y",
    "EITHER_NAME",
    "UNKNOWN",
    "INDIVIDUAL",
    "LOG",
    "OTHER_WORD",
    "it",
    "its",
)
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


class Change(NamedTuple):
    """Something changes by an amount, or by one within a range, for a step in something else."""

    predicate: str  # changes by, changes to, is multiplied by, equals, or nothing
    amount: Amount | None
    way: int | None  # as for a step; none if it is not said
    about: Referent
    step: Increment | None
    words: Run

    @property
    def is_plain(self) -> bool:
        """Whether the wording is simple enough for a fault in it not to be a misreading of it."""
        pointing = marked(self.words, "[UP+!EXTRA|DOWN|EITHER_WAY]")
        twisted = shows(
            self.words, "DENIED|NEGATION+!X|off", "GROUP_0 & GROUP_1 & !than|COMPARED|EXCEEDS"
        )
        return len(pointing) <= 2 and not twisted


def changes(answer: ReadSentence) -> Iterator[Change]:
    """Each clause that gives a rate, or the difference between two groups."""
    waiting: Run = []  # a clause that gave only the step
    for plain in answer.clauses:
        same_sentence = waiting and waiting[0].sentence == plain[0].sentence
        clause = waiting + plain if same_sentence and not has(plain, "STEP") else plain
        change = change_in(clause)
        waiting = plain if change and change.step and not change.amount and not change.about else []
        if change:
            yield change


def change_in(clause: Run) -> Change | None:
    """The change that one clause describes, if it describes one."""
    count = _step_count(clause)
    at = _amount_place(clause, count)
    anchor = next(iter([count] if count is not None else _step_words(clause, at)), None)
    move = _move_of_amount(clause, at, anchor) if at is not None else None
    step, phrase = _step(clause, anchor, {at, move})
    if at is None or (move is None and not shows(clause[:at], "STRANGER by $")):
        move = _free_move(clause, phrase, at)
    if (at is None and (step is None or move is None)) or (step is None and move is None):
        return Change("", None, None, referent([]), step, clause) if step and at is None else None
    amount = None if at is None else amount_at(clause, at)
    way = None if move is None else way_of(clause[move], "Y")
    if amount and (
        amount.number.value < 0 or (way is None and has(before(clause, at or 0), "+", "plus"))
    ):
        way = -1 if amount.number.value < 0 else 1
    rest = [m for i, m in enumerate(clause) if i not in phrase and not m.is_a("GROUP")]
    return Change(_predicate(clause, at, move), amount, way, _changed(rest), step, clause)


def way_of(move: Mention, side: str) -> int | None:
    """1 for up and −1 for down. "Faster" is up for a speed and down for a time."""
    if move.is_a("EITHER_WAY"):
        return move.is_a(f"{side}_UP") - move.is_a(f"{side}_DOWN")
    return -1 if move.is_a("DOWN", "below", "off") else 1 if move.is_a("UP", "above") else None


def _step_count(clause: Run) -> int | None:
    """The number that counts the step, and not the change that goes with it."""
    free = [index for index in where(clause, "FREE") if not clause[index].is_a("ZERO", "END")]
    ones = [index for index in free if clause[index].is_a("UNITY")]
    free = ones if has(clause, "GROUP") else free
    of_x = [index for index in free if clause[index].is_a("OF_X")]
    likely = [i for i in free if shows(clause[: i + 1], "EACH+STEP EXTRA|of|by|MOVE* FREE $")]
    likely += [index for index in ones if index in of_x]
    if len(free) + has(clause, "END", "IS_SLOPE") > 1:
        likely += ones + ([] if has(clause, "STEP") else of_x)
    elif has(clause, "MOVE") and not has(clause, "EACH"):
        likely += [index for index in ones if not clause[index].is_a("OF_Y")]
    return next(iter(likely), None)


def _step_words(clause: Run, amount: int | None) -> list[int]:
    """Where "each" or "a year older" marks the step: first those that are plainly of x."""
    found = [index for index in where(clause, "STEP") if index != amount]
    return sorted(found, key=lambda index: not clause[index].is_a("OF_X"))


def _amount_place(clause: Run, count: int | None) -> int | None:
    """The number that gives the change: the one that a word of movement stands nearest to."""
    free = [index for index in where(clause, "FREE", "END") if index != count]
    if not free and shows(
        clause, "IS_SLOPE ... EACH|STEP", "IS_SLOPE ~4 MOVE", "IS_R ~2 EACH|MOVE"
    ):
        free = where(clause, "IS_SLOPE", "IS_R")
    free = [i for i in free if not (clause[i].is_a("ZERO") and not has(before(clause, i), "by"))]
    moved = [index for index in free if _move_beside(clause, index) is not None]
    of_y = [index for index in moved or free if not clause[index].is_a("OF_X")]
    likely = of_y or moved or free
    return next(
        (index for index in likely if clause[index].is_a("VALUE")), next(iter(likely), None)
    )


def _reach(clause: Run, places: Iterable[int], passable: tuple[str, ...]) -> int | None:
    """The first word of movement among the places, if only passable words come before it."""
    for index in places:
        if clause[index].is_a("MOVE", "above", "below", "off"):
            return index
        if not clause[index].is_a(*passable):
            break
    return None


def _move_beside(clause: Run, at: int) -> int | None:
    """The "rises" of "rises by 3", or the "higher" of "3 points higher"."""
    behind = _reach(clause, reversed(range(at)), _BEFORE_AMOUNT)
    if behind is None and has(before(clause, at), "by"):  # "raises the predicted score by 3"
        behind = _reach(clause, reversed(range(at)), (*_BEFORE_AMOUNT, *_IN_AN_OBJECT))
    if behind is not None and clause[behind].is_a("EXTRA"):  # "falls by an extra 3"
        behind = _reach(clause, reversed(range(behind)), ("by", "a", "an")) or behind
    ahead = _reach(
        clause, range(at + 1, min(at + 7, len(clause))), (*_AFTER_AMOUNT, "END", "RANGE")
    )
    if behind is None or ahead is None:
        return ahead if behind is None else behind
    is_verb = has(clause[behind:at], "by") or (behind == at - 1 and clause[ahead].is_a("EXTRA"))
    return behind if is_verb and not clause[behind].is_a("CHANGE") else ahead


def _move_of_amount(clause: Run, at: int, anchor: int | None) -> int | None:
    """A word that is as near to the step as to the amount is the step's, unless "by" follows."""
    move = _move_beside(clause, at)
    if move is not None and anchor is not None and anchor < move < at:
        of_step = all(word.is_a("UNIT", "unit", "X") for word in clause[anchor + 1 : move])
        if of_step and has(clause[move:at], "BE"):
            return None
    return move


def _free_move(clause: Run, phrase: range, at: int | None) -> int | None:
    """A word of movement outside the step: the nearest to the amount."""
    moves = [i for i in where(clause, "MOVE") if i not in phrase]
    moves.sort(key=lambda index: (clause[index].is_a("CHANGE"), abs(index - (at or 0))))
    return next(iter(moves), None)


def _step(
    clause: Run, anchor: int | None, taken: set[int | None]
) -> tuple[Increment | None, range]:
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
    return Increment(
        amount, 1 if way is None else way, referent(words if has(words, "X") else naming), words
    ), phrase


def _step_phrase(clause: Run, anchor: int, taken: set[int | None]) -> range:
    """From "each" on to the variable's name; or from the name in "when x rises by 1"."""
    start, end, named = anchor, anchor + 1, ""
    if not clause[anchor].is_a("EACH"):
        move = _reach(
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


def _changed(rest: Run) -> Referent:
    """What is said to change. A word that has the look of a verb does not name it."""
    found = referent(
        [word for word in rest if not (word.is_a("PARTICIPLE") and word.is_a("STRANGER"))]
    )
    return found._replace(name="y") if found.name == "both" else found


def _predicate(clause: Run, at: int | None, move: int | None) -> str:
    if at is None:
        return "changes by"
    behind, ahead = before(clause, at, 4), after(clause, at, 4)
    factor = has(behind, "MULTIPLY") and not has(ahead[:1], "Y_UNIT")
    if factor or has(ahead[:1], "times", "fold", "×") or shows(clause[:at], "multiply ~4 by $"):
        return "is multiplied by"
    if has(behind, "divide"):
        return "is divided by"
    if move is not None:
        to = shows(clause[:at], "MOVE Y|UNKNOWN? to|until between? $")
        return "changes to" if to and not has(ahead[:3], "MOVE") else "changes by"
    gives = shows(behind, "worth|cost|with|plus|OPERATOR|ASSOCIATED|get|give|earn a|an? $")
    if shows(behind, "STRANGER|DOWN ~1 at|to $"):
        return ""
    if gives or has(ahead, "EACH") or clause[at].is_a("IS_SLOPE"):
        return "changes by"
    return "equals" if shows(behind, "BE|EQUALS|at $") else ""
