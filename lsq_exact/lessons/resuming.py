"""Which attempt a student is on, and the very exercise that it was begun with."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from lsq_exact.course.exercise import Exercise
from lsq_exact.course.loading import load_text
from lsq_exact.course.saving import exercise_text
from lsq_exact.exact.errors import InputError
from lsq_exact.lessons.attempts import Attempt
from lsq_exact.lessons.lesson import Lesson, tried
from lsq_exact.regression.settings import Settings

# These options change how an exercise is written, and none of its numbers.
_MATTERS_OF_STYLE = ("notation", "syllabus", "numbers")
# Larger data stay in the student's own file alone.
_MOST_ROWS_COPIED = 1000


@dataclass(frozen=True)
class Assignment:
    """An exercise as the student chose it, loaded with these options of their own."""

    exercise: Exercise
    in_course: bool
    fresh: bool
    options: Settings

    @property
    def name(self) -> str:
        """What its attempts are stored under."""
        return self.exercise.id if self.in_course else f"file:{self.exercise.id}"

    @property
    def origin(self) -> str:
        """A digest that tells apart two sets of data or options, but not two editions."""
        stated = sorted(self.options.as_typed().items())
        options = [(name, value) for name, value in stated if name not in _MATTERS_OF_STYLE]
        numbers = "" if self.in_course else self.exercise.fingerprint
        return sha256(repr((options, numbers)).encode()).hexdigest()[:8]

    @property
    def style(self) -> Settings:
        """The options that may change part-way through an attempt."""
        return Settings(**{name: getattr(self.options, name) for name in _MATTERS_OF_STYLE})


def begun(assignment: Assignment) -> tuple[Exercise, Attempt]:
    """A new attempt, and its exercise."""
    exercise, seed = assignment.exercise, None
    if assignment.fresh:
        from lsq_exact.variants.making import fresh_exercise, new_seed

        exercise = fresh_exercise(exercise, seed := new_seed())
    return exercise, _bound(Attempt(assignment.name, "", 0, seed), exercise, assignment)


def resumed(
    assignment: Assignment, attempts: Sequence[Attempt], finished: bool = False
) -> tuple[Exercise, Attempt] | None:
    """The last attempt and its exercise, if it is part-way or, when so asked, if it is finished."""
    own = _under_name(assignment, attempts)
    same = [a for a in own if a.origin == assignment.origin] or [a for a in own if not a.origin]
    if not same or (attempt := same[-1]).finished != finished:
        return None
    exercise = _exercise_of(attempt, assignment)
    if attempt.origin:
        return exercise, attempt
    # Release 0.1.0 kept no copy. The course's data are as they were, but any others may not be.
    if (assignment.in_course and not assignment.fresh) or _answers_hold(attempt, exercise):
        return exercise, _bound(attempt, exercise, assignment)
    return None


def left_behind(assignment: Assignment, attempts: Sequence[Attempt]) -> bool:
    """Whether the last attempt under this name was left part-way, on other data or options."""
    own = _under_name(assignment, attempts)
    return bool(own) and not own[-1].finished and own[-1].origin != assignment.origin


def copy_of(attempt: Attempt, style: Settings | None) -> Exercise | None:
    """The exercise that an attempt kept, if it kept one and this release can read it."""
    with suppress(InputError):
        return load_text(attempt.copy, Path("copy"), style) if attempt.copy else None
    return None


def _under_name(assignment: Assignment, attempts: Sequence[Attempt]) -> list[Attempt]:
    named = (attempt for attempt in attempts if attempt.exercise == assignment.name)
    return [attempt for attempt in named if (attempt.seed is not None) == assignment.fresh]


def _bound(attempt: Attempt, exercise: Exercise, assignment: Assignment) -> Attempt:
    rows = max((p.data.n for p in exercise.problems.values() if p.data), default=0)
    return replace(
        attempt,
        fingerprint=exercise.fingerprint,
        out_of=exercise.out_of,
        origin=assignment.origin,
        copy=exercise_text(exercise) if rows <= _MOST_ROWS_COPIED else "",
    )


def _exercise_of(attempt: Attempt, assignment: Assignment) -> Exercise:
    """From its own copy, or failing that from today's exercise and its seed."""
    if kept := copy_of(attempt, assignment.style):
        return kept
    if attempt.seed is None:
        return assignment.exercise
    from lsq_exact.variants.making import fresh_exercise
    from lsq_exact.variants.release_0_1_0 import remade_exercise

    make = fresh_exercise if attempt.origin else remade_exercise
    return make(assignment.exercise, attempt.seed)


def _answers_hold(attempt: Attempt, exercise: Exercise) -> bool:
    """Whether the exercise has the attempt's questions, and faults none of its right answers."""
    lesson, questions = Lesson(exercise), {q.id: q for q in exercise.questions}
    for entry in attempt.entries:
        question = questions.get(entry.question)
        if question is None or (
            entry.credited
            and not question.is_conceptual
            and tried(lesson, question, entry.typed)[0].mistaken
        ):
            return False
        lesson = lesson.after(entry)
    return True
