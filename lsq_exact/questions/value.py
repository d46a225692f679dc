"""A question whose answer is a number that is none of the problem's own quantities."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from lsq_exact.exact.display import value_text
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import PAGE_DIGITS, significant
from lsq_exact.exact.tree import Symbol
from lsq_exact.exact.values import Real
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.marker import mark_work
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.boxes import Box, WrongAnswer, places_for, typeable
from lsq_exact.questions.formulas import Formula
from lsq_exact.questions.prompts import quantity_prompt
from lsq_exact.questions.question import Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES, Quantity
from lsq_exact.regression.summary import Summary
from lsq_exact.symbolic.steps import Explained

if TYPE_CHECKING:
    from lsq_exact.questions.kinds import QuestionEntry


def mark_value(name: str, typed: str, value: Real) -> Mark:  # OLD
    asked = Quantity("value", name, Symbol("answer"), Symbol("slope"), "")
    problem = Problem(Summary({"slope": value})).with_quantity(asked)
    return mark_work(problem, {"value": typed}).marks[0]


@dataclass(frozen=True, eq=False)
class ValueQuestion(Question):
    """Asks for the value of an author's formula, or for a quantity of another model."""

    is_rounded = True

    value: Real
    worked: tuple[Explained, ...]
    ladder: tuple[Hint, ...]
    source: Formula | None = None
    mistakes: tuple[WrongAnswer, ...] = ()

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        return self.boxes_for({"": self.value}, places_for(self.value))

    def answer(self) -> str:
        return typeable(self.value)

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        return iter(self.mistakes)

    def tells_mistakes_apart(self) -> bool:
        right = significant(self.value, 2)
        return all(significant(mistake.value, 2) != right for mistake in self.mistakes)

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        return self.worked

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        judgement = self.judgement_of(mark_value(self.id, typed, self.value))
        if judgement.verdict != "wrong":
            return judgement
        own = self.source.carried(earlier or {}) if self.source else ()
        if any(mark_value(self.id, typed, value).credited for value in own):
            message = "Right method, carried from your own values."
            remedy = f"With exact values it is {value_text(self.value)}."
            return Judgement(Verdict.CARRIED, self.points, message, remedy)
        for mistake in self.mistakes:
            if mark_value(self.id, typed, mistake.value).credited:
                faults = (mistake.key,) if mistake.key else ()
                return replace(judgement, message=mistake.why, faults=faults)
        return judgement

    def _ladder(self) -> tuple[Hint, ...]:
        return self.ladder


@dataclass(frozen=True)
class MistakeEntry:
    """A wrong answer that the author foresees, as its file gives it."""

    formula: str
    why: str
    reveals: str = ""


def _mistakes(entry: "QuestionEntry", subject: Subject) -> tuple[WrongAnswer, ...]:
    return tuple(
        WrongAnswer(subject.formula(each.formula).value(), subject.words(each.why), each.reveals)
        for each in entry.mistakes
    )


def ask_of_model(entry: "QuestionEntry", subject: Subject) -> Question:
    from lsq_exact.questions.other_models import model_task

    task = model_task(subject.fit, entry.ask, subject.notation)  # type: ignore[arg-type]
    letter = show(task.worked[-1].lines[-1].first)
    prompt = (
        quantity_prompt(entry.ask) if entry.ask in QUANTITIES else f"Find the coefficient {letter}."
    )
    return replace(task, prompt=prompt, mistakes=_mistakes(entry, subject))


def ask_formula(entry: "QuestionEntry", subject: Subject) -> Question:
    """The question for the key `formula`."""
    from lsq_exact.questions.other_models import rungs_of

    formula = subject.formula(entry.formula)
    value, chain = formula.value(), formula.worked(subject.notation)
    working = (Explained(entry.id or "value", "", (chain,)),)
    source = formula if subject.model.is_line else None
    return ValueQuestion(
        value,
        working,
        rungs_of(chain),
        source,
        _mistakes(entry, subject),
        id="value",
        title="Work it out",
    )
