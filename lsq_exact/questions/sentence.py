"""A question that asks what a result means. The grader is imported only when it is needed."""

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import PAGE_DIGITS, brief, terminating
from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.verdict import Verdict
from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.rubric import rubric
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.interpretation import context_of, quantity_of
from lsq_exact.questions.prompts import case_of, claim_of
from lsq_exact.questions.question import HALF, Band, Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.wording import listed, percent
from lsq_exact.symbolic.steps import Explained

SENTENCE_POINTS = 2
_LONGEST_LABEL = 500
_SHARES = {"correct": Decimal(1), "partial": HALF, "wrong": Decimal(0)}


@dataclass(frozen=True, eq=False)
class SentenceQuestion(Question):
    """Asks for a written answer of this kind."""

    form = "essay"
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

    @property
    def about(self) -> Problem:
        return self.problem

    def context_for(self, kind: str) -> Context | None:
        return self.context if kind == self.kind else None

    def answer(self) -> str:
        return self._model_sentence

    def guide(self) -> tuple[Band, ...]:
        rules = rubric(self.kind)
        needed = (words for key, words in rules.elements.items() if key not in self.context.waived)
        logs = self.context.log_x or self.context.log_y
        allowed = {"percent" if logs else "ignores-log"} if self.kind == "slope" else set()
        allowed |= {"causal"} if self.context.design == "randomised" else set()
        barred = (words for key, words in rules.misreadings.items() if key not in allowed)
        partly = "Has the right idea and no misreading, but leaves some of them out."
        return (
            Band(self.points, "Has the right idea, with all of these:", tuple(needed)),
            Band(self.share(_SHARES["partial"]), partly),
            Band(0, "Lacks the idea, or says any of these:", tuple(barred)),
        )

    def without_data(self) -> str:
        problem = self.problem
        values = list(map(problem.real, problem.parts(quantity_of(self.kind))))
        about = "about " * any(terminating(value) is None for value in values)
        xs = listed(variable.label for variable in problem.predictors)
        subject = "the p-value" if self.kind == "conclusion" else rubric(self.kind).subject
        return (
            f"For a {problem.model.noun if problem.model.predictors == 1 else 'model'} that "
            f"predicts {problem.y_variable.label} from {xs}, {subject} is "
            f"{about}{' to '.join(map(brief, values))}."
        )

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        return (Explained(self.kind, f"A model answer: {self.answer()}", ()),)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        """A sound sentence about the student's own wrong value has already paid for that value."""
        judgement = _graded(self, typed)
        parts = self.problem.parts(quantity_of(self.kind))
        owns = [
            [each for each in (earlier or {}).get(part, ()) if not each.barred] for part in parts
        ]
        for written in zip(*owns, strict=False) if not judgement.verdict.credited else ():
            values = [to_fraction(each.typed) for each in written if isinstance(each.typed, Real)]
            carried = _graded(self, typed, *values)
            if carried.points > judgement.points:
                follows = any(each.mistaken for each in written)
                points = self.share((self.carried if follows else 1) * _SHARES[carried.verdict])
                message = f"{carried.message} It is judged on your own value."
                judgement = replace(
                    carried, points=points, message=message, follows_mistake=follows
                )
        return judgement

    def _ladder(self) -> tuple[Hint, ...]:
        return rubric(self.kind).hint, rubric(self.kind).frame(self.context)

    @cached_property
    def _model_sentence(self) -> str:
        from lsq_exact.prose.model_sentences import model_sentence

        return model_sentence(self.kind, self.context)


@lru_cache(maxsize=4096)
def _graded(question: SentenceQuestion, typed: str, *own: Fraction) -> Judgement:
    """Against the truth, or the student's own values. A class types many sentences alike."""
    from lsq_exact.prose.grade import grade

    context = question.context
    if own:
        context = replace(context, value=own[0], high=own[-1], facts=None)
    try:
        result = grade(question.kind, typed, context)
    except InputError as error:
        return Judgement(Verdict.UNREADABLE, message=str(error))
    points = question.share(_SHARES.get(result.verdict, Decimal(0)))
    remedy = question.working()[0].why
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
        suggested=question.share(_SHARES[result.suggested]) if result.suggested else None,
    )


def ask_sentence(entry: QuestionEntry, subject: Subject) -> Question:
    """The question for the key `interpret`."""
    kind = entry.interpret
    assert kind
    problem = subject.having(quantity_of(kind))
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
        prompt=_prompt(kind, problem, subject),
        points=SENTENCE_POINTS,
    )


def _prompt(kind: Kind, problem: Problem, subject: Subject) -> str:
    """A residual needs its point, an interval its level, and a conclusion its test."""
    if kind == "residual":
        return f"In one sentence, say what the residual {case_of(problem)} tells you."
    if kind == "conclusion":
        test = f"the test, at α = {brief(1 - problem.level)}, of whether {claim_of(problem)}"
        return f"Give the conclusion of {test}, with your reason."
    about = "{y}" if problem.predictors[1:] else "{x} and {y}"
    prompt = subject.words(rubric(kind).prompt.replace("{x} and {y}", about))
    level = f"the {percent(problem.level)} interval"
    return prompt.replace("the interval", level, 1) if kind == "interval" else prompt
