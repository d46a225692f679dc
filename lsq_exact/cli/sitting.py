"""One sitting at a lesson: shows steps, reads lines, and saves each as it is given."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from threading import Thread

from lsq_exact.cli.prompt import ask, is_interactive
from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.errors import InputError
from lsq_exact.lessons.lesson import Lesson, respond
from lsq_exact.lessons.progress import Attempt, Store
from lsq_exact.pages import lesson as pages
from lsq_exact.pages.passages import after_question, exhibit_blocks, prepare_algebra
from lsq_exact.questions.question import Question
from lsq_exact.questions.tasks import QuantityTask
from lsq_exact.render.document import Block, text
from lsq_exact.render.terminal import show_blocks

_QUIT = ("quit", "exit", "q")


class Sitting:
    """`run` raises EOFError if the student quits or the input ends."""

    def __init__(self, exercise: Exercise, attempt: Attempt, store: Store) -> None:
        self.exercise, self.attempt, self.store = exercise, attempt, store
        self.lesson = Lesson(exercise, attempt.entries)
        # SymPy loads while the student reads the first screen.
        self.preparation = Thread(target=self._prepare, daemon=True)

    def run(self) -> None:
        show_blocks(pages.opening(self.exercise))
        for step in self._remaining_steps():
            show_spaced(pages.step_page(self.exercise, step))
            if step.question:
                self._ask(step.question)
            remarks = after_question(self.exercise, step)
            show_spaced(remarks)
            if (step.show_after or not step.question) and step is not self.exercise.steps[-1]:
                self._pause()

    def _remaining_steps(self) -> tuple[Step, ...]:
        """Those after the last question that is over, with a reminder of the data."""
        steps, current = self.exercise.steps, self.lesson.current
        here = next(
            (i for i, step in enumerate(steps) if current and step.question is current), len(steps)
        )
        start = max((i + 1 for i in range(here) if steps[i].question), default=0)
        if self.attempt.entries:
            show_spaced([text("Carrying on where you stopped. To start over, add --restart.")])
        if 0 < start < len(steps) and steps[start].problem and "data" not in steps[start].show:
            show_spaced(exhibit_blocks(self.exercise, steps[start], ["data"]))
        return steps[start:]

    def _ask(self, question: Question) -> None:
        label = question.task.name if isinstance(question.task, QuantityTask) else ""
        while not self.lesson.record(question).is_over:
            if line := self._read(label):
                turn = respond(self.lesson, line)
                self.lesson = turn.lesson
                key = self.store.add(self.attempt, turn.entry, self.lesson.current is None)
                self.attempt = replace(self.attempt, id=key)
                show_blocks(pages.reply(question, turn), indent=2)

    def _pause(self) -> None:
        while is_interactive() and self._read("\nEnter to go on").lower() == "hint":
            show_blocks([text("There is nothing to answer here.", tone="quiet")], indent=2)

    def _read(self, label: str) -> str:
        if is_interactive() and self.preparation.ident is None:
            self.preparation.start()
        line = ask(label).strip()
        if line.lower() in _QUIT:
            raise EOFError
        return line

    def _prepare(self) -> None:
        # A fault in a step is reported when the lesson reaches it.
        with suppress(InputError):
            prepare_algebra(self.exercise)


def show_spaced(blocks: Iterable[Block]) -> None:
    if blocks := list(blocks):
        print()
        show_blocks(blocks)
