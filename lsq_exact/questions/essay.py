"""A question that the teacher marks."""

from dataclasses import dataclass

from lsq_exact.exact.rounding import PAGE_DIGITS
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.question import FOR_THE_TEACHER, Band, Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.symbolic.steps import Explained


@dataclass(frozen=True, eq=False)
class Essay(Question):
    """Takes any answer, and leaves it for review. `model` is the author's own, if there is one."""

    form = "essay"
    lines = 5

    model: str

    def answer(self) -> str:
        return self.model or FOR_THE_TEACHER

    def guide(self) -> tuple[Band, ...]:
        return (Band(self.points, self.answer()),)

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        return (Explained("essay", "A model answer: " * bool(self.model) + self.answer(), ()),)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        return Judgement(Verdict.REVIEW, message=FOR_THE_TEACHER, doubt="by-hand")

    def _ladder(self) -> tuple[Hint, ...]:
        return ("Answer in your own words, and back each claim with a figure or a plot.",)


def ask_essay(entry: QuestionEntry, subject: Subject) -> Question:
    """The question for the key `essay`."""
    return Essay(subject.words(entry.answer), id="essay", title="In your own words", by_hand=True)
