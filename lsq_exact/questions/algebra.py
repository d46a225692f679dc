"""A question that asks for one line of the derivation."""

from dataclasses import dataclass

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import PAGE_DIGITS
from lsq_exact.exact.tree import Node
from lsq_exact.marking.algebra import questions as algebra
from lsq_exact.marking.algebra.typed_algebra import read_algebra
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.question import Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.notation import Notation
from lsq_exact.symbolic.steps import Explained


@dataclass(frozen=True, eq=False)
class AlgebraQuestion(Question):
    """Asks for the expression or equation that `target` names, in any equivalent form."""

    form = "maths"
    typing_note = "Type it on one line of plain text, with ^ for a power."

    target: str
    notation: Notation

    def answer(self) -> str:
        return algebra.algebra_answer(self.target, self.notation)

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        return algebra.algebra_working(self.target, self.notation)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        return self.judgement_of(algebra.mark_algebra(self.target, typed, self.notation))

    def reading(self, typed: str) -> tuple[Node, ...]:
        return tuple(map(self.notation.written, read_algebra(typed, self.notation).sides))

    def _ladder(self) -> tuple[Hint, ...]:
        return algebra.algebra_hints(self.target, self.notation)


def ask_algebra(entry: QuestionEntry, subject: Subject) -> Question:
    """The question for the key `algebra`."""
    target = entry.algebra
    if target not in algebra.TARGETS:
        raise InputError(f"algebra must be one of {', '.join(algebra.TARGETS)}.")
    notation = subject.problem.notation if "" in subject.problems else subject.notation
    prompt = algebra.algebra_prompt(target, notation)
    return AlgebraQuestion(target, notation, id=target, title="Algebra", prompt=prompt)
