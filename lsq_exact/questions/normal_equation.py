"""A question that asks for a normal equation with the data's numbers in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lsq_exact.exact.display import as_ascii
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import JSON_DIGITS, PAGE_DIGITS, terminating
from lsq_exact.exact.values import Real
from lsq_exact.marking import normal_equation
from lsq_exact.questions.boxes import Box, places_for, sum_of_terms
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.question import Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import NORMAL_EQUATIONS, Unknown
from lsq_exact.symbolic.steps import Explained


@dataclass(frozen=True, eq=False)
class NormalEquationQuestion(Question):
    """Asks for the normal equation that comes from one of the two unknowns."""

    typing_note = "Give the sums as they are, without cancelling."

    problem: Problem
    which: Unknown

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        labels = [f"the number that multiplies {letter}" for letter in self._unknowns]
        sums = [self.problem.real(each.name) for each in NORMAL_EQUATIONS[self.which]]
        values = dict(zip([*labels, "the right-hand side"], sums, strict=True))
        return self.boxes_for(values, max(map(_all_places, sums)))

    def joined(self, entries: Sequence[str]) -> str:
        return f"{sum_of_terms(entries[:2], self._unknowns)} = {entries[2]}"

    def answer(self) -> str:
        equation = as_ascii(normal_equation.in_numbers(self.problem, self.which))
        return equation.translate(str.maketrans("₀₁≈", "01="))

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        equation = normal_equation.in_numbers(self.problem, self.which)
        sums = normal_equation.sums_needed(self.problem, self.which)
        return (Explained(self.which, "", (equation, *sums)),)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        mark = normal_equation.mark_normal_equation(self.problem, self.which, typed)
        return self.judgement_of(mark)

    def _ladder(self) -> tuple[Hint, ...]:
        idea = "Work out each sum from the data, and leave the two unknowns as letters."
        sums = normal_equation.sums_needed(self.problem, self.which)
        return (idea, normal_equation.in_letters(self.problem, self.which), *sums[1:2])

    @property
    def _unknowns(self) -> list[str]:
        return [show(self.problem.symbols[name]) for name in ("intercept", "slope")]


def _all_places(value: Real) -> int:
    """The sums in an equation are marked exactly."""
    decimal = terminating(value, JSON_DIGITS)
    return max(places_for(value), -int(decimal.as_tuple().exponent) if decimal else 0)


def ask_normal_equation(entry: QuestionEntry, subject: Subject) -> Question:
    """The question for the key `equation`."""
    if not subject.problem.model.is_line:
        raise InputError("equation is for a straight line with an intercept. Use ask or formula.")
    problem, which = subject.having("sum_xy"), entry.equation
    assert which
    subject.having("sum_xx")
    letters = show(normal_equation.in_letters(problem, which))
    return NormalEquationQuestion(
        problem,
        which,
        id=f"equation_{which}",
        title=f"The {'first' if which == 'intercept' else 'second'} normal equation",
        prompt=f"Put this data's numbers into {letters}, and give the equation.",
    )
