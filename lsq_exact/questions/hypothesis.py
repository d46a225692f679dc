"""A question that asks for a hypothesis of the slope's test, in symbols."""

from dataclasses import dataclass

from lsq_exact.exact.rounding import PAGE_DIGITS
from lsq_exact.marking.hypotheses import Which, hypothesis, mark_hypothesis
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.prompts import claim_of
from lsq_exact.questions.question import Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.problem import Problem
from lsq_exact.symbolic.steps import Explained

_IDEAS = {
    "null": "The null hypothesis is the doubter's: it gives the true slope one exact value.",
    "alternative": "The alternative is what the study looks for. Does that name a direction?",
}
_FORMS = {
    "null": "Write beta, then =, then the value that is being tested.",
    "alternative": "Write beta, then <, > or != (not equal), then the value that is being tested.",
}


@dataclass(frozen=True, eq=False)
class HypothesisQuestion(Question):
    """Asks for the null hypothesis or for the alternative."""

    form = "maths"
    lines = 1
    typing_note = "You may type beta for β, and != for ≠."

    problem: Problem
    which: Which

    def answer(self) -> str:
        return hypothesis(self.problem, self.which)

    def final_answer(self, digits: int = PAGE_DIGITS) -> str:
        return self.answer().partition(": ")[2]

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        return (Explained(self.which, f"{self.answer()}, where β is the true slope.", ()),)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        return self.judgement_of(mark_hypothesis(self.problem, self.which, typed))

    def _ladder(self) -> tuple[Hint, ...]:
        return _IDEAS[self.which], _FORMS[self.which]


def ask_hypothesis(entry: QuestionEntry, subject: Subject) -> Question:
    """The question for the key `hypothesis`."""
    problem, which = subject.having("slope"), entry.hypothesis
    assert which
    return HypothesisQuestion(
        problem,
        which,
        id=f"hypothesis_{which}",
        title=f"The {which} hypothesis",
        prompt=f"State the {which} hypothesis, in symbols, to test whether {claim_of(problem)}.",
    )
