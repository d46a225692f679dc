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

    number: int
    reason: str
    fresh: bool = False


def standing(attempts: Sequence[Attempt], number: int) -> str:
    """The best score at one exercise of the course, and whether it is part-way."""
    own = [attempt for attempt in attempts if attempt.exercise == str(number) and attempt.entries]
    best = max((a for a in own if a.finished), key=lambda a: a.score, default=None)
    parts = [
        f"{best.score}/{best.out_of}" if best else "",
        "started" if own and not own[-1].finished else "",
    ]
    return ", ".join(filter(None, parts))


def suggest(course: Mapping[int, ExerciseFile], attempts: Sequence[Attempt]) -> Suggestion | None:
    """What to do next. None if every exercise has full marks."""
    own = [a for a in attempts if a.exercise in map(str, course) and a.entries]
    if own and not own[-1].finished:
        return Suggestion(
            int(own[-1].exercise), "carry on where you stopped", own[-1].seed is not None
        )
    done = {int(attempt.exercise) for attempt in own if attempt.finished}
    last = int(own[-1].exercise) if own else 0
    untried = sorted(set(course) - done, key=lambda number: (number < last, number))
    for habit in weaknesses(attempts):
        helpful = [number for number in untried if habit.fault in course[number].practises]
        if habit.times >= HABIT and helpful:
            reason = f"it works on a mistake that has caught you {how_often(habit)}"
            return Suggestion(helpful[0], reason)
    if untried:
        reason = "it is the next in the course" if untried[0] > last else "you have not done it yet"
        return Suggestion(untried[0], reason if done else "start here")
    perfect = {int(a.exercise) for a in own if a.finished and a.score == a.out_of}
    return next(
        (Suggestion(n, "it has marks still to earn") for n in course if n not in perfect), None
    )
