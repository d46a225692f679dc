"""Taking a student through an attempt, step by step, and saving each line as it is given."""

from collections.abc import Iterator
from dataclasses import replace

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.lessons.attempts import Attempt, Store
from lsq_exact.lessons.known import Known
from lsq_exact.lessons.lesson import Entry, Lesson, tried
from lsq_exact.lessons.pieces import pieces_of
from lsq_exact.marking.verdict import Verdict
from lsq_exact.pages import lesson as pages
from lsq_exact.pages.feedback import feedback, hint_blocks, what_now, worked_answer
from lsq_exact.pages.passages import after_question
from lsq_exact.pages.step import step_page
from lsq_exact.questions.question import Question
from lsq_exact.render.document import Block, text
from lsq_exact.sitting.asides import COMMANDS, Asides
from lsq_exact.sitting.dialogue import Dialogue, Prompt, Script
from lsq_exact.sitting.pieces import take_in_pieces


class Teaching:
    """One attempt in progress."""

    def __init__(
        self, exercise: Exercise, attempt: Attempt, store: Store, dialogue: Dialogue
    ) -> None:
        self.attempt, self.store, self.dialogue = attempt, store, dialogue
        self.lesson = Lesson.carried_on(exercise, attempt.entries)
        self._in_shell = dialogue.front_end.has_shell

    def all_steps(self, transcript: bool) -> Script[None]:
        """Teaches each step still to do. With `transcript`, those that are done are shown too."""
        exercise, to_do = self.lesson.exercise, self._steps_to_do()
        for step in exercise.steps if transcript else to_do:
            self.dialogue.show([pages.heading(exercise, step)])
            yield from self.one_step(step)
            self.dialogue.show(after_question(exercise, step))
            if (step.show_after or not step.question) and step in to_do[:-1]:
                yield from self.dialogue.wait()

    def one_step(self, step: Step) -> Script[None]:
        """Shows a step, with any earlier tries at its question, and asks until that is over."""
        self.dialogue.asides = Asides(self.lesson, step)
        before = self._before(step.question) if step.question else self.lesson
        self.dialogue.show(step_page(before, step))
        if question := step.question:
            self.dialogue.show(self._asking(question))
            self.dialogue.show(self._earlier_tries(before, step, question))
            yield from self._ask(step, question)
            self.dialogue.asides = Asides(self.lesson, step)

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

    def _before(self, question: Question) -> Lesson:
        """The lesson as it was when the student came to a question."""
        entries = self.lesson.entries
        first = next((i for i, e in enumerate(entries) if e.question == question.id), len(entries))
        return replace(self.lesson, entries=entries[:first])

    def _asking(self, question: Question) -> list[Block]:
        return list(pages.question_blocks(question, self._in_shell))

    def _earlier_tries(self, lesson: Lesson, step: Step, question: Question) -> Iterator[Block]:
        for entry in self.lesson.record(question).entries:
            if entry.typed:
                again, judgement = tried(lesson, question, entry.typed)
                yield pages.answered(question, entry.typed, judgement)
                if again.verdict == entry.verdict:
                    yield from feedback(lesson.after(entry), step, judgement)
            elif entry.action == "skip":
                yield from worked_answer(question)
            lesson = lesson.after(entry)

    def _ask(self, step: Step, question: Question) -> Script[None]:
        known = Known.at(self.lesson, step)
        pieces, say = pieces_of(known) if known else [], self.dialogue.answer
        label = pages.prompt_label(question) if self._in_shell else question.symbol
        leave = "done" if question.open_ended else "skip"
        commands = ("hint", *["pieces"] * bool(pieces), leave, *COMMANDS)
        prompt = Prompt("answer", label, question, step, commands, pages.cell_labels(question))
        while not (record := self.lesson.record(question)).is_over:
            # What is tried out fills the screen, and the label says all that is needed.
            reminder = [] if question.open_ended and record.tries else self._asking(question)
            request = yield from self.dialogue.ask(prompt, reminder)
            if request.kind == "pieces" and known and pieces:
                self._log(Entry(question.id, "pieces"))
                yield from take_in_pieces(self.dialogue, known, pieces)
                self.dialogue.show(self._asking(question))
            elif request.kind in ("hint", "pieces"):
                if request.kind == "pieces":
                    say([text("This step has no smaller pieces, so here is a hint.", tone="quiet")])
                self._log(Entry(question.id, "hint"))
                say(hint_blocks(self.lesson.record(question), self._in_shell))
            elif request.kind == "skip" or (request.kind == "done" and not question.points):
                self._log(Entry(question.id, "skip"))
                say(worked_answer(question))
            elif request.kind == "done":
                how = pages.use("skip", self._in_shell)
                say([text(f"This one wants an answer. To give it up, {how}.", tone="quiet")])
            elif request.text:
                self._try(step, question, request.text.rstrip("? "), bool(pieces))

    def _try(self, step: Step, question: Question, typed: str, has_pieces: bool) -> None:
        entry, judgement = tried(self.lesson, question, typed)
        # A formula in letters is no answer, but the calculator may know its value.
        is_formula = question.form == "boxes" and any(map(str.isalpha, typed))
        asides = self.dialogue.asides if judgement.verdict == Verdict.UNREADABLE else None
        if is_formula and asides and (value := asides.calculated(typed)):
            note = text("That was the calculator, not a try. Type your answer.", tone="quiet")
            return self.dialogue.answer([*value, note])
        self._log(entry)
        advice = what_now(self.lesson.record(question), has_pieces, self._in_shell)
        return self.dialogue.answer(feedback(self.lesson, step, judgement, advice), judgement)

    def _log(self, entry: Entry) -> None:
        self.lesson = self.lesson.after(entry)
        key = self.store.add(self.attempt, entry, self.lesson.current is None)
        self.attempt = replace(self.attempt, id=key)
