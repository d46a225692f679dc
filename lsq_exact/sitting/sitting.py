"""A sitting: what a front end starts, sends typed lines to, and stops."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from lsq_exact.course.exercise import Exercise
from lsq_exact.course.loading import course_outline
from lsq_exact.exact.display import writing_numbers
from lsq_exact.lessons.attempts import Attempt, Store
from lsq_exact.lessons.lesson import Lesson
from lsq_exact.lessons.resuming import Assignment, begun, left_behind, resumed
from lsq_exact.pages import lesson as pages
from lsq_exact.pages.course import whats_next
from lsq_exact.regression.settings import Settings
from lsq_exact.render.document import Block, text
from lsq_exact.sitting.dialogue import Dialogue, FrontEnd, QuitError, Reply, Script
from lsq_exact.sitting.teaching import Teaching


class Sitting:
    """Call `start`, then `send` each typed line, until a reply has no prompt."""

    def __init__(
        self, store: Store, front_end: FrontEnd, script: Callable[["Sitting"], Script[None]]
    ) -> None:
        self.store, self.dialogue = store, Dialogue(front_end)
        self.teaching: Teaching | None = None
        # The same exercise as it was last finished, if this sitting begins it anew.
        self.finished_before: Lesson | None = None
        self._script = self._played(script)

    @property
    def lesson(self) -> Lesson:
        """The exercise in hand and what the student has done in it."""
        assert self.teaching, "nothing is being taught"
        return self.teaching.lesson

    @property
    def to_hand_in(self) -> Lesson:
        """The lesson to report. One that is finished stands until a new one has been begun."""
        return self.lesson if self.lesson.entries else self.finished_before or self.lesson

    def teach(self, exercise: Exercise, attempt: Attempt) -> Teaching:
        """Makes this the attempt in hand."""
        self.teaching = Teaching(exercise, attempt, self.store, self.dialogue)
        return self.teaching

    def start(self) -> Reply:
        """The first screen."""
        with self._writing_numbers():
            return next(self._script)

    def send(self, line: str) -> Reply:
        """What follows from a typed line."""
        with self._writing_numbers():
            return self._script.send(line)

    def stop(self) -> Reply:
        """What to say if the student leaves part-way."""
        attempt = self.teaching and self.teaching.attempt
        if not (attempt and attempt.out_of) or self.to_hand_in is not self.lesson:
            return Reply((), (text("Stopped."),), None)
        words = f"Stopped, with {self.lesson.score} of {attempt.out_of} so far."
        if attempt.id:
            shell = self.dialogue.front_end.has_shell
            words += " Your answers are saved" + ": the same command carries on" * shell + "."
        return Reply((), (text(words),), None)

    def _writing_numbers(self) -> AbstractContextManager[None]:
        return writing_numbers(self.lesson.exercise.settings.numbers if self.teaching else None)

    def _played(self, script: Callable[["Sitting"], Script[None]]) -> Script[None]:
        try:
            yield from script(self)
            last = yield from self.dialogue.paged(None)
        except QuitError:
            last = self.stop()
        while True:
            yield last


def lesson_sitting(
    exercise: Exercise,
    store: Store,
    front_end: FrontEnd,
    *,
    in_course: bool = False,
    restart: bool = False,
    fresh: bool = False,
    options: Settings | None = None,
    transcript: bool = False,
    student: str = "",
) -> Sitting:
    """A sitting that carries on with an exercise where the student stopped, or else begins it.

    `options` are the student's own, with which the exercise was loaded. With `transcript`, the
    steps already done are shown again, as a page that has been reloaded needs.
    """
    assignment = Assignment(exercise, in_course, fresh, options or Settings())
    stored = store.attempts()
    attempts = [] if restart else [a for a in stored if a.is_open_to(student)]
    earlier = resumed(assignment, attempts)

    def script(sitting: Sitting) -> Script[None]:
        show, own = sitting.dialogue.show, teaching.lesson.exercise
        show(pages.opening(own, front_end.has_shell))
        if earlier and front_end.has_shell:
            show([_carrying_on(own, assignment)])
        elif done := sitting.finished_before:
            score = f"{done.score} of {done.exercise.out_of}"
            show([text(f"You have finished this, with {score}. That stands if you stop now.")])
        elif not earlier and left_behind(assignment, attempts):
            show([text("The data or options have changed, so this starts over.", tone="warning")])
        yield from teaching.all_steps(transcript)
        show(pages.closing(teaching.lesson))
        if in_course and front_end.has_shell and teaching.attempt.id:
            show(whats_next(course_outline(), store.attempts()))

    sitting = Sitting(store, front_end, script)
    exercise, attempt = earlier or begun(assignment)
    attempt = replace(attempt, student=attempt.student or student, begun_after=len(stored))
    teaching = sitting.teach(exercise, attempt)
    if finished := resumed(assignment, attempts, finished=True):
        sitting.finished_before = Lesson.carried_on(finished[0], finished[1].entries)
    return sitting


def _carrying_on(kept: Exercise, assignment: Assignment) -> Block:
    steps = assignment.exercise.file.steps
    if steps and steps != kept.file.steps and not assignment.fresh:
        return text(
            "Carrying on where you stopped, with the exercise as it then was. It has been changed "
            "since: to start the new version, add --restart."
        )
    return text("Carrying on where you stopped. To start over, add --restart.")
