"""Which attempt a student is on, and the very exercise that it was begun with."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from hashlib import sha256
from pathlib import Path

from lsq_exact.course.exercise import Exercise
from lsq_exact.course.loading import load_text
from lsq_exact.course.toml_file import file_text
from lsq_exact.exact.errors import InputError
from lsq_exact.lessons.attempts import Attempt
from lsq_exact.lessons.lesson import RIGHT, Lesson, respond
from lsq_exact.regression.settings import Settings

# These change how an exercise is written, and none of its answers.
_MATTERS_OF_STYLE = ("notation", "syllabus", "numbers")


@dataclass(frozen=True)
class Assignment:
    """An exercise as the student chose it. `options` are those of their own that it was given."""

    exercise: Exercise
    in_course: bool = False
    fresh: bool = False
    options: Settings | None = None

    @property
    def name(self) -> str:
        """What its attempts are stored under."""
        return self.exercise.id if self.in_course else f"file:{self.exercise.id}"

    @property
    def origin(self) -> str:
        """Tells apart two files of one name, or two sets of options, but not two editions."""
        options, plain = self.options or Settings(), Settings()
        stated = [
            (each.name, str(getattr(options, each.name)))
            for each in fields(options)
            if each.name not in _MATTERS_OF_STYLE
            and getattr(options, each.name) != getattr(plain, each.name)
        ]
        problems = () if self.in_course else self.exercise.problems.values()
        numbers = [sorted(problem.given.items()) for problem in problems]
        return sha256(repr((stated, numbers)).encode()).hexdigest()[:12]


def begun(assignment: Assignment) -> tuple[Exercise, Attempt]:
    """A new attempt, and its exercise."""
    exercise, seed = assignment.exercise, None
    if assignment.fresh:
        from lsq_exact.variants.making import fresh_exercise, new_seed

        exercise = fresh_exercise(exercise, seed := new_seed())
    return exercise, _at(exercise, Attempt(assignment.name, "", 0, seed), assignment)


def unfinished(assignment: Assignment, attempts: Sequence[Attempt]) -> list[Attempt]:
    """The part-way attempts under this name that nothing later has replaced, newest first."""
    latest: dict[str, Attempt] = {}
    for attempt in reversed(attempts):
        if attempt.exercise == assignment.name and (attempt.seed is not None) == assignment.fresh:
            latest.setdefault(attempt.origin, attempt)
    return [attempt for attempt in latest.values() if not attempt.finished]


def resumed(assignment: Assignment, attempts: Sequence[Attempt]) -> tuple[Exercise, Attempt] | None:
    """The attempt to carry on with, if there is one, and its exercise."""
    origin = assignment.origin
    superseded = any(a.exercise == assignment.name and a.origin == origin for a in attempts
                     if (a.seed is not None) == assignment.fresh)  # fmt: skip
    for attempt in unfinished(assignment, attempts):
        if attempt.origin == origin:
            return _exercise_of(attempt, assignment), attempt
        if not attempt.origin and not superseded:
            exercise = _exercise_of(attempt, assignment)
            unchanged = assignment.in_course and not assignment.fresh
            if unchanged or _answers_hold(attempt, exercise):
                return exercise, _at(exercise, attempt, assignment)
    return None


def _at(exercise: Exercise, attempt: Attempt, assignment: Assignment) -> Attempt:
    return replace(
        attempt,
        fingerprint=exercise.fingerprint,
        out_of=exercise.out_of,
        origin=assignment.origin,
        copy=file_text(exercise.file) if exercise.file.steps or exercise.file.data_sets else "",
    )


def _exercise_of(attempt: Attempt, assignment: Assignment) -> Exercise:
    """From its own copy, or failing that from today's exercise and its seed."""
    today = assignment.exercise
    if attempt.copy:
        with suppress(InputError):
            return load_text(attempt.copy, Path(today.id), assignment.options)
    if attempt.seed is None:
        return today
    from lsq_exact.variants.making import fresh_exercise

    return fresh_exercise(today, attempt.seed)


def _answers_hold(attempt: Attempt, exercise: Exercise) -> bool:
    """Whether every answer that was right is right for this exercise too."""
    lesson = Lesson(exercise)
    for entry in attempt.entries:
        question = next((q for q in exercise.questions if q.id == entry.question), None)
        if question is None:
            return False
        if (
            entry.verdict in RIGHT
            and respond(lesson, entry.typed, question).entry.verdict == "wrong"
        ):
            return False
        lesson = replace(lesson, entries=(*lesson.entries, entry))
    return True
