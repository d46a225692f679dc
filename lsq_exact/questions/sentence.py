"""A question that asks what a result means. The grader is imported only when it is needed."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import PAGE_DIGITS, brief, terminating
from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.marking.carrying import Earlier
from lsq_exact.prose.context import Context, Kind
from lsq_exact.questions.interpretation import quantity_of
from lsq_exact.questions.question import Band, Hint, Judgement, Question
from lsq_exact.regression.problem import Problem
from lsq_exact.symbolic.steps import Explained

SENTENCE_POINTS = 2
SENTENCE_SUBJECTS: dict[Kind, str] = {
    "r2": "R²",
    "slope": "the slope",
    "intercept": "the intercept",
    "correlation": "the correlation",
    "s": "s",
}
_SHARES = {"correct": Decimal(1), "partial": Decimal("0.5")}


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
        from lsq_exact.prose.rubric import rubric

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
            f"For a line that predicts {y.label} from {x.label}, {SENTENCE_SUBJECTS[self.kind]} is "
            f"{about}{brief(value)}."
        )

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        return (Explained(self.kind, f"A model answer: {self.answer()}", ()),)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        """A sound sentence about the student's own wrong value has already paid for that value."""
        judgement = self._graded(typed, self.context)
        for own in (earlier or {}).get(quantity_of(self.kind), ()):
            typed_by_them = any(source.as_typed for source in own.sources)
            if judgement.verdict == "wrong" and typed_by_them and isinstance(own.value, Real):
                context = replace(self.context, value=to_fraction(own.value), facts=None)
                if (carried := self._graded(typed, context)).points:
                    message = f"{carried.message} It is judged on your own value."
                    return replace(carried, message=message)
        return judgement

    def _graded(self, typed: str, context: Context) -> Judgement:
        from lsq_exact.prose.grade import grade

        try:
            result = grade(self.kind, typed, context)
        except InputError as error:
            return Judgement("unreadable", message=str(error))
        points = self.share(_SHARES.get(result.verdict, Decimal(0)))
        remedy = self.working()[0].why
        return Judgement(result.verdict, points, result.message, remedy, result.misreadings)

    def _ladder(self) -> tuple[Hint, ...]:
        from lsq_exact.prose.rubric import rubric

        return rubric(self.kind).hints

    @cached_property
    def _model_sentence(self) -> str:
        from lsq_exact.prose.model_sentences import model_sentence

        return model_sentence(self.kind, self.context)
