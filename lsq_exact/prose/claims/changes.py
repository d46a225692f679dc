"""Claims that one variable changes by so much for a step in another."""

from collections.abc import Iterator
from typing import NamedTuple

from lsq_exact.prose.claims.amounts import Amount, amount_at
from lsq_exact.prose.claims.increments import (
    Increment,
    increment_at,
    move_within_reach,
    step_count,
    step_words,
    way_of,
)
from lsq_exact.prose.claims.referents import Referent, referent
from lsq_exact.prose.mention_runs import (
    Run,
    after,
    before,
    has,
    marked,
    shows,
    where,
)
from lsq_exact.prose.read_sentence import ReadSentence

_BEFORE_AMOUNT = "by of to a an TYPICAL AVERAGE PREDICT exactly BOUND between from BE".split()
_AFTER_AMOUNT = "UNIT unit Y UNKNOWN EITHER_NAME TYPICAL AVERAGE of LOG score times".split()
_IN_AN_OBJECT = "in Y SOME_Y EITHER_NAME UNKNOWN INDIVIDUAL LOG OTHER_WORD it its".split()


class Change(NamedTuple):
    """Something changes by an amount, or by one within a range, for a step in something else."""

    predicate: str  # changes by, changes to, is multiplied by, equals, or nothing
    amount: Amount | None
    way: int | None  # as for a step; none if it is not said
    about: Referent
    step: Increment | None
    words: Run

    @property
    def is_factor(self) -> bool:
        """Whether the amount multiplies or divides, and is not added."""
        return self.predicate in ("is multiplied by", "is divided by")

    @property
    def is_plain(self) -> bool:
        """Whether the wording is simple enough for a fault in it not to be a misreading of it."""
        pointing = marked(self.words, "[UP+!EXTRA|DOWN|EITHER_WAY]")
        twisted = shows(
            self.words, "DENIED|NEGATION+!X|off|apart", "GROUP_0 & GROUP_1 & !than|COMPARED|EXCEEDS"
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
    count = step_count(clause)
    at = _amount_place(clause, count)
    anchor = next(iter([count] if count is not None else step_words(clause, at)), None)
    move = _move_of_amount(clause, at, anchor) if at is not None else None
    step, phrase = increment_at(clause, anchor, {at, move})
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
    if way and not step:  # "the younger one costs $950 more"
        way *= next((way_of(w, "X") or 0 for w in marked(clause, "[MOVE+X+!Y]")), 1)
    rest = [m for i, m in enumerate(clause) if i not in phrase and not m.is_a("GROUP")]
    return Change(_predicate(clause, at, move), amount, way, _changed(rest), step, clause)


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


def _move_beside(clause: Run, at: int) -> int | None:
    """The "rises" of "rises by 3", or the "higher" of "3 points higher"."""
    behind = move_within_reach(clause, reversed(range(at)), _BEFORE_AMOUNT)
    if behind is None and has(before(clause, at), "by", "of"):  # "raises the predicted score by 3"
        behind = move_within_reach(clause, reversed(range(at)), (*_BEFORE_AMOUNT, *_IN_AN_OBJECT))
    if behind is not None and clause[behind].is_a("EXTRA"):  # "falls by an extra 3"
        behind = move_within_reach(clause, reversed(range(behind)), ("by", "a", "an")) or behind
    ahead = move_within_reach(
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
    factor = shows(behind, "MULTIPLY+!STEP") and not has(ahead[:1], "Y_UNIT")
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
