"""Where a student stands in the course, and what to do next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lsq_exact.course.schema import ExerciseFile
from lsq_exact.lessons.attempts import Attempt
from lsq_exact.lessons.practice import how_often, weaknesses

# One slip is an accident; two are a habit.
HABIT = 2


@dataclass(frozen=True)
class Suggestion:
    """The exercise to do next, why, and whether on fresh numbers."""

    name: str
    reason: str
    fresh: bool = False


def standing(own: Sequence[Attempt]) -> tuple[Attempt | None, bool]:
    """The best of the finished attempts at one exercise, and whether the last is part-way."""
    best = max((a for a in own if a.finished), key=lambda a: a.score, default=None)
    return best, any(a.entries and not a.finished for a in own[-1:])


def suggest(course: Mapping[str, ExerciseFile], attempts: Sequence[Attempt]) -> Suggestion | None:
    """What to do next, or None if every exercise has full marks.

    `course` has the exercises in order, by the names that their attempts are stored under.
    """
    own = [a for a in attempts if a.exercise in course and a.entries]
    if own and not own[-1].finished:
        return Suggestion(own[-1].exercise, "carry on where you stopped", own[-1].seed is not None)
    done, names = {attempt.exercise for attempt in own if attempt.finished}, list(course)
    ahead = names[names.index(own[-1].exercise) :] if own else names
    untried = [name for name in (*ahead, *names) if name not in done]
    for habit in weaknesses(attempts):
        helpful = [name for name in untried if habit.fault in course[name].practises]
        if habit.times >= HABIT and helpful:
            reason = f"it works on a mistake that has caught you {how_often(habit.times)}"
            return Suggestion(helpful[0], reason)
    if untried:
        reason = "it comes next" if untried[0] in ahead else "you have not done it yet"
        return Suggestion(untried[0], reason if done else "start here")
    perfect = {a.exercise for a in own if a.finished and a.score == a.out_of}
    return next(
        (Suggestion(n, "it has marks still to earn") for n in course if n not in perfect), None
    )
