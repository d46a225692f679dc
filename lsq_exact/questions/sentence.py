"""A question that asks what a result means. The grader is imported only when it is needed."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import PAGE_DIGITS, brief, terminating
from lsq_exact.exact.values import to_fraction
from lsq_exact.marking.marker import own_values
from lsq_exact.marking.verdict import Verdict
from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.rubric import rubric
from lsq_exact.questions.interpretation import quantity_of
from lsq_exact.questions.question import Band, Earlier, Hint, Judgement, Question
from lsq_exact.regression.problem import Problem
from lsq_exact.symbolic.steps import Explained

SENTENCE_POINTS = 2
_SHARES = {"correct": Decimal(1), "partial": Decimal("0.5"), "wrong": Decimal(0)}


@dataclass(frozen=True, eq=False)
class SentenceQuestion(Question):
    """Asks for a written answer of this kind."""

    form = "essay"
    in_words = True
    lines = 3

    problem: Problem
    kind: Kind
    context: Context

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
