"""The kinds of question: each knows its answer, its hints, its working and how to judge a try."""

import re
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import as_ascii, decimal_form, operand_form, short_exact
from lsq_exact.exact.errors import InputError, UnreadableError
from lsq_exact.exact.values import Real
from lsq_exact.marking import normal_equation
from lsq_exact.marking.algebra import questions as algebra
from lsq_exact.marking.exploring import try_line
from lsq_exact.marking.marker import mark_work
from lsq_exact.prose.context import Context, Kind
from lsq_exact.questions.question import Hint, Judgement
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES, Unknown
from lsq_exact.regression.working import hint_steps, line_form, step
from lsq_exact.symbolic.steps import Explained

KEY_DIGITS = 6
SENTENCE_POINTS = 2


def typeable(value: Real) -> str:
    return as_ascii(short_exact(value) or decimal_form(value, KEY_DIGITS)[0])


@dataclass(frozen=True)
class QuantityTask:
    """A standard quantity, a column or the line."""

    problem: Problem
    name: str

    def answer(self) -> str:
        if self.name == "line":
            coefficients = self.problem.real("intercept"), self.problem.real("slope")
            return "y = " + as_ascii(line_form(self.problem, *coefficients)[0])
        value = self.problem.sheet[self.name]
        if isinstance(value, Column):
            return ", ".join(as_ascii(operand_form(entry)[0]) for entry in value)
        return typeable(self.problem.real(self.name))

    def hints(self) -> tuple[Hint, ...]:
        line = "Put the intercept and the slope into the equation of a straight line."
        idea = line if self.name == "line" else QUANTITIES[self.name].idea
        return (idea, *hint_steps(self.problem, self.name))

    def working(self) -> tuple[Explained, ...]:
        return (Explained(self.name, "", (step(self.problem, self.name),)),)

    def judge(self, typed: str) -> Judgement:
        return Judgement.of(mark_work(self.problem, {self.name: typed}).marks[0])


@dataclass(frozen=True)
class EquationTask:
    """A normal equation with the data's numbers in it."""

    problem: Problem
    which: Unknown

    def answer(self) -> str:
        equation = as_ascii(normal_equation.in_numbers(self.problem, self.which))
        return equation.translate(str.maketrans("₀₁≈", "01="))

    def hints(self) -> tuple[Hint, ...]:
        idea = "Work out each sum from the data, and leave the two unknowns as letters."
        sums = normal_equation.sums_needed(self.problem, self.which)
        return (idea, normal_equation.in_letters(self.problem, self.which), *sums[1:2])

    def working(self) -> tuple[Explained, ...]:
        equation = normal_equation.in_numbers(self.problem, self.which)
        sums = normal_equation.sums_needed(self.problem, self.which)
        return (Explained(self.which, "", (equation, *sums)),)

    def judge(self, typed: str) -> Judgement:
        return Judgement.of(normal_equation.mark_normal_equation(self.problem, self.which, typed))


@dataclass(frozen=True)
class AlgebraTask:
    target: str
    notation: Notation

    def answer(self) -> str:
        return algebra.algebra_answer(self.target, self.notation)

    def hints(self) -> tuple[Hint, ...]:
        return algebra.algebra_hints(self.target, self.notation)

    def working(self) -> tuple[Explained, ...]:
        return algebra.algebra_working(self.target, self.notation)

    def judge(self, typed: str) -> Judgement:
        return Judgement.of(algebra.mark_algebra(self.target, typed, self.notation))


@dataclass(frozen=True)
class Choice:
    text: str
    why: str
    right: bool
    # The slip or misreading that choosing it shows.
    reveals: str = ""


@dataclass(frozen=True)
class ChoiceTask:
    choices: tuple[Choice, ...]

    @cached_property
    def lettered(self) -> dict[str, Choice]:
        return dict(zip(ascii_lowercase, self.choices, strict=False))

    def answer(self) -> str:
        return next(letter for letter, choice in self.lettered.items() if choice.right)

    def hints(self) -> tuple[Hint, ...]:
        wrong = [(letter, choice) for letter, choice in self.lettered.items() if not choice.right]
        return tuple(f"It is not {letter}. {choice.why}" for letter, choice in wrong[:-1]) or (
            "Try each option against the figures and the plots above.",
        )

    def working(self) -> tuple[Explained, ...]:
        return (
            Explained("choice", f"It is {self.answer()}. {self.lettered[self.answer()].why}", ()),
        )

    def judge(self, typed: str) -> Judgement:
        choice = self._chosen(typed)
        if choice is None:
            letters = ", ".join(self.lettered)
            return Judgement("unreadable", message=f"Type one of the letters {letters}.")
        if choice.right:
            return Judgement("correct", 1, choice.why)
        faults = (choice.reveals,) if choice.reveals else ()
        return Judgement("wrong", 0, choice.why, self.working()[0].why, faults)

    def _chosen(self, typed: str) -> Choice | None:
        """By its letter, its words, or both, as a quiz exports it."""

        def bare(text: str) -> str:
            return re.sub(r"[\s().:,]", "", text.casefold())

        spellings = {
            bare(spelling): choice
            for form in ("{0}{1}", "option{0}", "{1}", "{0}")
            for letter, choice in self.lettered.items()
            for spelling in [form.format(letter, choice.text)]
        }
        return spellings.get(bare(typed))


@dataclass(frozen=True)
class SentenceTask:
    """The grader is imported when it is first needed, since most commands never use it."""

    problem: Problem
    kind: Kind
    context: Context

    def answer(self) -> str:
        return self._model_sentence

    @cached_property
    def _model_sentence(self) -> str:
        from lsq_exact.prose.model_sentences import model_sentence

        return model_sentence(self.kind, self.context)

    def hints(self) -> tuple[Hint, ...]:
        from lsq_exact.prose.rubric import rubric

        return rubric(self.kind).hints

    def needed_and_barred(self) -> tuple[list[str], list[str]]:
        """For a marking guide: what full points need, and the misreadings that earn none."""
        from lsq_exact.prose.rubric import rubric

        rules = rubric(self.kind)
        needed = [words for key, words in rules.elements.items() if key not in self.context.waived]
        return needed, list(rules.misreadings.values())

    def working(self) -> tuple[Explained, ...]:
        return (Explained(self.kind, f"A model answer: {self.answer()}", ()),)

    def judge(self, typed: str) -> Judgement:
        from lsq_exact.prose.grade import grade

        try:
            result = grade(self.kind, typed, self.context)
        except InputError as error:
            return Judgement("unreadable", message=str(error))
        points = {"correct": SENTENCE_POINTS, "partial": 1}.get(result.verdict, 0)
        remedy = self.working()[0].why
        return Judgement(result.verdict, points, result.message, remedy, result.misreadings)


@dataclass(frozen=True)
class ExploreTask:
    """Try any line and see its SSE. It carries no points."""

    problem: Problem

    def answer(self) -> str:
        return QuantityTask(self.problem, "line").answer()

    def hints(self) -> tuple[Hint, ...]:
        return (
            "Change one number at a time, and keep a change if the total falls.",
            "The best line passes through the mean of x and the mean of y.",
        )

    def working(self) -> tuple[Explained, ...]:
        lines = step(self.problem, "line"), step(self.problem, "sse")
        return (Explained("explore", "No line does better than this one.", lines),)

    def judge(self, typed: str) -> Judgement:
        try:
            is_best, message = try_line(self.problem, typed)
        except UnreadableError as error:
            return Judgement("unreadable", message=str(error), pointer=error.pointer)
        return Judgement("exact" if is_best else "explored", message=message)
