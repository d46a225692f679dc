"""Questions whose answer is a number, but none of the straight line's own quantities."""

from dataclasses import dataclass, field, replace

from lsq_exact.exact.display import value_text
from lsq_exact.exact.values import Real
from lsq_exact.marking.carrying import Earlier
from lsq_exact.marking.verdicts import mark_value
from lsq_exact.questions.formulas import Formula
from lsq_exact.questions.question import Hint, Judgement
from lsq_exact.questions.tasks import typeable
from lsq_exact.regression.problem import Problem
from lsq_exact.symbolic.steps import Explained


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that the author foresaw."""

    value: Real
    why: str
    reveals: str = ""


@dataclass(frozen=True)
class ValueTask:
    """Any other number: an author's formula, or a quantity of another model."""

    name: str
    value: Real
    worked: tuple[Explained, ...]
    ladder: tuple[Hint, ...]
    mistakes: tuple[Mistake, ...] = field(default=(), kw_only=True)

    def answer(self) -> str:
        return typeable(self.value)

    def hints(self) -> tuple[Hint, ...]:
        return self.ladder

    def working(self) -> tuple[Explained, ...]:
        return self.worked

    def judge(self, typed: str) -> Judgement:
        judgement = Judgement.of(mark_value(self.name, typed, self.value))
        for mistake in self.mistakes if judgement.verdict == "wrong" else ():
            if mark_value(self.name, typed, mistake.value).credited:
                faults = (mistake.reveals,) if mistake.reveals else ()
                return replace(judgement, message=mistake.why, faults=faults)
        return judgement


@dataclass(frozen=True)
class FormulaTask(ValueTask):
    """An author's formula, which may be worked from the student's own earlier answers."""

    problem: Problem
    formula: Formula

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        judgement = super().judge(typed)
        own = self.formula.carried(earlier or {}) if judgement.verdict == "wrong" else ()
        if any(mark_value(self.name, typed, value).credited for value in own):
            remedy = f"With exact values it is {value_text(self.value)}."
            return Judgement("carried", 1, "Right method, carried from your own values.", remedy)
        return judgement
