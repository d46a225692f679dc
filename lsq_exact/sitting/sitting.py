"""A sitting: what a front end starts, sends typed lines to, and stops."""

from collections.abc import Callable

from lsq_exact.course.exercise import Exercise
from lsq_exact.course.loading import course_outline
from lsq_exact.lessons.attempts import Attempt, Store
from lsq_exact.lessons.lesson import Lesson
from lsq_exact.lessons.resuming import Assignment, begun, resumed
from lsq_exact.pages import lesson as pages
from lsq_exact.regression.settings import Settings
from lsq_exact.render.document import text
from lsq_exact.sitting.dialogue import Dialogue, FrontEnd, Prompt, QuitError, Reply, Script
from lsq_exact.sitting.teaching import Teaching

__all__ = ["FrontEnd", "Prompt", "Reply", "Sitting", "lesson_sitting"]


class Sitting:
    """Call `start`, then `send` each typed line, until a reply has no prompt."""

    def __init__(
        self, store: Store, front_end: FrontEnd, script: Callable[["Sitting"], Script[None]]
    ) -> None:
        self.store, self.dialogue = store, Dialogue(front_end)
        self.teaching: Teaching | None = None
        self._script = self._played(script)

    @property
    def lesson(self) -> Lesson:
        """The exercise in hand and what the student has done in it."""
        assert self.teaching, "nothing is being taught"
        return self.teaching.lesson

    def teach(self, exercise: Exercise, attempt: Attempt) -> Teaching:
        """Makes this the attempt in hand."""
        self.teaching = Teaching(exercise, attempt, self.store, self.dialogue)
        return self.teaching

    def start(self) -> Reply:
        """The first screen."""
        return next(self._script)

    def send(self, line: str) -> Reply:
        """What follows from a typed line."""
        return self._script.send(line)

    def stop(self) -> Reply:
        """What to say if the student leaves part-way."""
        saved = bool(self.teaching and self.teaching.attempt.id)
        score = f"Stopped, with {self.lesson.score} of {self.lesson.exercise.out_of} so far."
        more = " Your answers are saved: the same command carries on." * saved
        return Reply((), (text(score + more),), None)

    def _played(self, script: Callable[["Sitting"], Script[None]]) -> Script[None]:
        try:
            yield from script(self)
            last = yield from self.dialogue.end()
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
) -> Sitting:
    """A sitting that carries on with an exercise where the student stopped, or else begins it.

    `options` are the student's own, with which the exercise was loaded.
    """
    assignment = Assignment(exercise, in_course, fresh, options)
    earlier = None if restart else resumed(assignment, store.attempts())

    def script(sitting: Sitting) -> Script[None]:
        show = sitting.dialogue.show
        show(pages.opening(teaching.lesson.exercise))
        if earlier:
            show([text("Carrying on where you stopped. To start over, add --restart.")])
        yield from teaching.steps()
        show(pages.closing(teaching.lesson))
        if in_course and front_end.has_shell and teaching.attempt.id:
            show(pages.whats_next(course_outline(), store.attempts()))

    sitting = Sitting(store, front_end, script)
    teaching = sitting.teach(*(earlier or begun(assignment)))
    return sitting
