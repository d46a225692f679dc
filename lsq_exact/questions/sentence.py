"""A question that asks what a result means. The grader is imported only when it is needed."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import PAGE_DIGITS, brief, terminating
from lsq_exact.exact.values import to_fraction
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.marker import own_values
from lsq_exact.marking.verdict import Verdict
from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.rubric import rubric
from lsq_exact.questions.interpretation import context_of, quantity_of
from lsq_exact.questions.question import HALF, Band, Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.problem import Problem
from lsq_exact.symbolic.steps import Explained

if TYPE_CHECKING:
    from lsq_exact.questions.kinds import QuestionEntry

SENTENCE_POINTS = 2
_LONGEST_LABEL = 500
_SHARES = {"correct": Decimal(1), "partial": HALF, "wrong": Decimal(0)}


@dataclass(frozen=True, eq=False)
class SentenceQuestion(Question):
    """Asks for a written answer of this kind."""

    form = "essay"
    in_words = True
    lines = 3

    problem: Problem
    kind: Kind
    truth: Context

    @cached_property
    def context(self) -> Context:
        """What the answer is compared with, and the elements that it may leave out."""
        return replace(self.truth, waived=self.truth.waived | self.waived)

    @property
    def elements(self) -> tuple[str, ...]:
        return tuple(rubric(self.kind).elements)

    def answer(self) -> str:
        return self._model_sentence

    def needed_and_barred(self) -> tuple[list[str], list[str]]:
        full, _, none = self.guide()
        return list(full.items), list(none.items)

    def guide(self) -> tuple[Band, ...]:
        rules = rubric(self.kind)
        needed = (words for key, words in rules.elements.items() if key not in self.context.waived)
        partly = "Has the right idea and no misreading, but leaves some of them out."
        return (
            Band(self.points, "Has the right idea, with all of these:", tuple(needed)),
            Band(self.share(_SHARES["partial"]), partly),
            Band(0, "Lacks the idea, or says any of these:", tuple(rules.misreadings.values())),
        )

    def without_data(self) -> str:
        x, y = self.context.x, self.context.y
        value = self.problem.real(quantity_of(self.kind))
        about = "" if terminating(value) is not None else "about "
        return (
            f"For a line that predicts {y.label} from {x.label}, {rubric(self.kind).subject} is "
            f"{about}{brief(value)}."
        )

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        return (Explained(self.kind, f"A model answer: {self.answer()}", ()),)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        """A sound sentence about the student's own wrong value has already paid for that value."""
        judgement = self._graded(typed, self.context)
        wrong = judgement.verdict == Verdict.WRONG
        for own in own_values(earlier or {}, quantity_of(self.kind)) if wrong else ():
            context = replace(self.context, value=to_fraction(own), facts=None)
            if (carried := self._graded(typed, context)).points:
                return replace(
                    carried, message=f"{carried.message} It is judged on your own value."
                )
        return judgement

    def _graded(self, typed: str, context: Context) -> Judgement:
        from lsq_exact.prose.grade import grade

        try:
            result = grade(self.kind, typed, context)
        except InputError as error:
            return Judgement(Verdict.UNREADABLE, message=str(error))
        points = self.share(_SHARES.get(result.verdict, Decimal(0)))
        remedy = self.working()[0].why
        return Judgement(
            Verdict(result.verdict),
            points,
            result.message,
            remedy,
            result.misreadings,
            spans=result.spans,
            frame=result.frame,
            doubt=result.doubt,
            query=result.question,
            suggested=self.share(_SHARES[result.suggested]) if result.suggested else None,
        )

    def _ladder(self) -> tuple[Hint, ...]:
        return rubric(self.kind).hint, rubric(self.kind).frame(self.context)

    @cached_property
    def _model_sentence(self) -> str:
        from lsq_exact.prose.model_sentences import model_sentence

        return model_sentence(self.kind, self.context)


def ask_sentence(entry: "QuestionEntry", subject: Subject) -> Question:
    """The question for the key `interpret`."""
    problem, kind = subject.line, entry.interpret
    assert kind
    for variable in (problem.x_variable, problem.y_variable):
        if len(variable.label) > _LONGEST_LABEL:
            raise InputError(
                f"the name {clipped(variable.label, 40)!r} is too long to use in a sentence. "
                f"Give a name and unit of up to {_LONGEST_LABEL} characters."
            )
    return SentenceQuestion(
        problem,
        kind,
        context_of(problem, kind, subject.design),
        id=f"interpret_{kind}",
        title=f"Say what {rubric(kind).subject} means",
        prompt=rubric(kind).prompt,
        points=SENTENCE_POINTS,
    )
