"""A question that asks for one of a problem's quantities: a number, a column or an equation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import as_ascii, operand_form
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import PAGE_DIGITS
from lsq_exact.exact.tree import Node
from lsq_exact.exact.values import Undefined
from lsq_exact.marking.diagnosis import slip_table
from lsq_exact.marking.marker import mark_work
from lsq_exact.questions.boxes import Box, WrongAnswer, places_for, sum_of_terms, typeable
from lsq_exact.questions.prompts import quantity_prompt
from lsq_exact.questions.question import Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.questions.value import MistakeEntry as MistakeEntry
from lsq_exact.questions.value import ask_of_model
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES, parts
from lsq_exact.regression.working import hint_steps, line_form, step
from lsq_exact.symbolic.steps import Explained

if TYPE_CHECKING:
    from lsq_exact.questions.kinds import QuestionEntry


@dataclass(frozen=True, eq=False)
class QuantityQuestion(Question):
    """Asks for the quantity with this name."""

    is_rounded = True

    problem: Problem
    name: str

    @property
    def finds(self) -> tuple[Problem, str]:
        return self.problem, self.name

    @property
    def formula(self) -> Node | None:
        return self.problem.plan.get(self.name)

    @property
    def symbol(self) -> str:
        return "" if self.name == "line" else show(self.problem.notation.symbols[self.name])

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        if self.name == "line":
            values = {name: self.problem.real(name) for name in parts("line")}
            return self.boxes_for(values, max(map(places_for, values.values())))
        if isinstance(column := self.problem.sheet[self.name], Column):
            largest = max(map(abs, column.span()))
            return self.boxes_for(
                {f"row {i}": v for i, v in enumerate(column, 1)}, places_for(largest)
            )
        value = self.problem.real(self.name)
        return self.boxes_for({"": value}, places_for(value))

    def joined(self, entries: Sequence[str]) -> str:
        if self.name == "line":
            return f"y = {sum_of_terms(entries, ('', 'x'))}"
        return super().joined(entries)

    def answer(self) -> str:
        if self.name == "line":
            coefficients = self.problem.real("intercept"), self.problem.real("slope")
            return "y = " + as_ascii(line_form(self.problem, *coefficients)[0])
        value = self.problem.sheet[self.name]
        if isinstance(value, Column):
            return ", ".join(as_ascii(operand_form(entry)[0]) for entry in value)
        return typeable(self.problem.real(self.name))

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        for first, name in enumerate(parts(self.name)):
            for values, finding in slip_table(self.problem, name):
                for box, value in enumerate(values, first):
                    yield WrongAnswer(value, finding.message, finding.key, box)

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        return (Explained(self.name, "", (step(self.problem, self.name, digits),)),)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        work = mark_work(self.problem, {self.name: typed}, earlier, {self.name: self.precision})
        return self.judgement_of(work.marks[0])

    def _ladder(self) -> tuple[Hint, ...]:
        line = "Put the intercept and the slope into the equation of a straight line."
        idea = line if self.name == "line" else QUANTITIES[self.name].idea
        return (idea, *hint_steps(self.problem, self.name))


def ask_quantity(entry: "QuestionEntry", subject: Subject) -> Question:
    """The question for the key `ask`."""
    if not subject.model.is_line:
        return ask_of_model(entry, subject)
    if entry.mistakes:
        raise InputError("mistakes go with a formula or another model only. Remove them.")
    problem, name = subject.problem, subject.notation.quantity_named(entry.ask)
    if name != "line" and isinstance(value := problem.sheet[name], Undefined):
        needs_x = problem.at is None and name not in problem and problem.data
        reason = "there is no x to predict at. Add predict = …" if needs_x else value.reason
        raise InputError(f"{name} cannot be asked: {reason}.")
    title = "The line" if name == "line" else QUANTITIES[name].title
    return QuantityQuestion(problem, name, id=name, title=title, prompt=quantity_prompt(name))
