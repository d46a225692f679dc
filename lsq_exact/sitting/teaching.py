"""Taking a student through an attempt, step by step, and saving each line as it is given."""

from dataclasses import replace

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.lessons.attempts import Attempt, Store
from lsq_exact.lessons.lesson import Lesson, respond
from lsq_exact.pages import lesson as pages
from lsq_exact.pages.passages import after_question
from lsq_exact.questions.question import Question
from lsq_exact.sitting.dialogue import Dialogue, Prompt, Script


class Teaching:
    """One attempt in progress."""

    def __init__(
        self, exercise: Exercise, attempt: Attempt, store: Store, dialogue: Dialogue
    ) -> None:
        self.attempt, self.store, self.dialogue = attempt, store, dialogue
        self.lesson = Lesson(exercise, attempt.entries)

    def steps(self) -> Script[None]:
        """Teaches each step that is still to do."""
        exercise = self.lesson.exercise
        for step in self._steps_to_do():
            self.dialogue.show(pages.step_page(exercise, step))
            if step.question:
                yield from self._ask(step, step.question)
            self.dialogue.show(after_question(exercise, step))
            if (step.show_after or not step.question) and step is not exercise.steps[-1]:
                yield from self.dialogue.wait()

    def _steps_to_do(self) -> list[Step]:
        """Each question that is not over, with the reading that leads up to it."""
        steps: list[Step] = []
        wanted = True
        for step in reversed(self.lesson.exercise.steps):
            if step.question:
                wanted = not self.lesson.record(step.question).is_over
            if wanted:
                steps.insert(0, step)
        return steps

    def _ask(self, step: Step, question: Question) -> Script[None]:
        label = getattr(question.task, "name", "")
        while not self.lesson.record(question).is_over:
            prompt = Prompt("answer", label, question, step, ("hint", "skip"))
            request = yield from self.dialogue.ask(prompt)
            if request.text:
                turn = respond(self.lesson, request.text)
                self.lesson = turn.lesson
                key = self.store.add(self.attempt, turn.entry, self.lesson.current is None)
                self.attempt = replace(self.attempt, id=key)
                self.dialogue.answer(pages.reply(question, turn))
