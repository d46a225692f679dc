"""A question that asks for the value of an author's formula."""

from collections.abc import Iterator
from dataclasses import dataclass

from lsq_exact.exact.rounding import PAGE_DIGITS
from lsq_exact.exact.tree import Chain, Node, Number
from lsq_exact.questions.boxes import WrongAnswer
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.quantity import QuantityQuestion, foreseen_mistakes
from lsq_exact.questions.question import Hint, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.working import hint_steps, step
from lsq_exact.symbolic.steps import Explained

_NAME = "answer"


@dataclass(frozen=True, eq=False)
class FormulaQuestion(QuantityQuestion):
    """The formula is one more entry in its problem's table, which no later question uses."""

    @property
    def finds(self) -> tuple[Problem, str] | None:
        return None

    @property
    def formula(self) -> Node | None:
        """Unless it borrows from another data set, whose names its step does not have."""
        return None if self.problem.extras[1:] else super().formula

    @property
    def symbol(self) -> str:
        return ""

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        return iter(self.mistakes)

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        return (Explained(self.id, "", (_unnamed(step(self.problem, self.name, digits)),)),)

    def _ladder(self) -> tuple[Hint, ...]:
        is_bare = isinstance(self.problem.plan[self.name], Number)
        return () if is_bare else tuple(map(_unnamed, hint_steps(self.problem, self.name)))


def _unnamed(chain: Chain) -> Chain:
    return Chain(chain.links[0][1], chain.links[1:]) if chain.links else chain


def ask_formula(entry: QuestionEntry, subject: Subject) -> Question:
    """The question for the key `formula`."""
    problem = subject.formula(entry.formula).as_problem(_NAME)
    mistakes = foreseen_mistakes(entry, subject)
    return FormulaQuestion(problem, _NAME, mistakes, id="value", title="Work it out")
