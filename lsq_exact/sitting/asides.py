"""Answering what a student asks in passing, at any prompt or pause."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from lsq_exact.course.exercise import Step
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.lessons.calculator import calculate
from lsq_exact.lessons.glossary import Glossary, Term, any_problem
from lsq_exact.lessons.known import Known
from lsq_exact.lessons.lesson import Lesson
from lsq_exact.pages import asides as pages
from lsq_exact.pages.glossary import term_blocks, unknown_term
from lsq_exact.render.document import Block, text
from lsq_exact.sitting.requests import Request, is_worded_as_question

COMMANDS = ("what is", "why", "data", "back", "calc", "help", "quit")
# So few words, with a question mark, are no sentence.
_LONGEST_TERM = 3


class Asides:
    """The answers at one step, as the lesson then stands."""

    def __init__(self, lesson: Lesson, step: Step) -> None:
        self.lesson, self.step, self.known = lesson, step, Known.at(lesson, step)
        self._steps_back = 0

    def answer(self, request: Request, commands: Iterable[str]) -> list[Block]:
        """The answer to a request, or nothing if it is not one of those asked in passing."""
        self._steps_back = (self._steps_back + 1) * (request.kind == "back")
        match request.kind:
            case "help":
                return list(pages.help_blocks(commands))
            case "why":
                return pages.why_blocks(self.lesson, self.step)
            case "data":
                return list(pages.data_blocks(self.lesson, self.step))
            case "back":
                return self._back()
            case "calculate":
                return list(pages.calculation_blocks(request.text, self.known))
            case "explain":
                return self._explained(request.text)
            case "question" if not self._is_hesitant_answer(request):
                return self._explained(request.text.rstrip("? "))
        return []

    def calculated(self, typed: str) -> list[Block]:
        """The value of a line, if it is arithmetic that the calculator can do."""
        with suppress(UnreadableError):
            calculate(typed, self.known)
            return list(pages.calculation_blocks(typed, self.known))
        return []

    @cached_property
    def _glossary(self) -> Glossary:
        return Glossary(self.step.problem or any_problem(self.lesson.exercise.settings))

    def _is_hesitant_answer(self, request: Request) -> bool:
        """As `0.6?` is, or `b?` among choices, or a whole sentence."""
        words, question = request.text.rstrip("? "), self.step.question
        if question and (choice := question.chosen(words)):
            # An option's words may be the very term that is being asked about.
            return words.lower().strip("().") == choice.letter or not self._glossary.look_up(words)
        if is_worded_as_question(words) or self._glossary.look_up(words):
            return False
        return len(words.split()) > _LONGEST_TERM or not words.replace(" ", "").isalpha()

    def _explained(self, words: str) -> list[Block]:
        glossary = self._glossary
        if not words:
            return [text("Name the word or symbol too, as in: what is a residual")]
        if term := glossary.look_up(words):
            return self._term(term)
        if value := self.calculated(words):
            return value
        if term := glossary.mentioned_in(words):
            return self._term(term)
        if len(words.split()) > _LONGEST_TERM or is_worded_as_question(words):
            return [text("I cannot answer that. Type an answer by itself, or hint, or help.")]
        return [text(unknown_term(words, glossary))]

    def _term(self, term: Term) -> list[Block]:
        with_value = bool(term.quantity and self.known and self.known.may_see(term.quantity))
        return list(term_blocks(term, self._glossary.problem, with_value))

    def _back(self) -> list[Block]:
        """Each `back` in a row goes one step further."""
        steps = self.lesson.exercise.steps
        earlier = steps[: steps.index(self.step)]
        if self._steps_back > len(earlier):
            return [text("There is no step before that." if earlier else "This is the first step.")]
        return list(pages.back_blocks(self.lesson, earlier[-self._steps_back]))
