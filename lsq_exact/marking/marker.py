"""Marks a page of answers, given in any order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import readable
from lsq_exact.exact.values import Real
from lsq_exact.marking.answer import Answer, read_answer
from lsq_exact.marking.carrying import Earlier as Earlier
from lsq_exact.marking.carrying import combined
from lsq_exact.marking.figures import Figure, values_on
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.precision import Precision
from lsq_exact.marking.typed_number import Reading
from lsq_exact.marking.verdicts import Judged, against_own, against_truth, refused
from lsq_exact.regression.problem import Problem

# Some route finds each of these before a quantity that comes earlier in the usual order.
_MAY_COME_FIRST = ("r", "r2", "sst", "explained", "line")


@dataclass(frozen=True)
class MarkedWork:
    """The marks in working order, and the values that later work may be carried from."""

    marks: tuple[Mark, ...]
    earlier: Earlier

    @property
    def all_right(self) -> bool:
        """A carried answer is credited, and any mistake behind it has a mark of its own."""
        return all(mark.credited for mark in self.marks)

    @property
    def first_mistake(self) -> Mark | None:
        return next((mark for mark in self.marks if mark.verdict == "wrong"), None)


def mark_work(
    problem: Problem,
    answers: Mapping[str, str],
    earlier: Earlier | None = None,
    precisions: Mapping[str, Precision] | None = None,
) -> MarkedWork:
    """Right answers are settled first, so that the others may follow from any of them."""
    order, page = _working_order(problem, answers), _Page(earlier or {})
    for name in order:
        page.take(read_answer(problem, name, answers[name]))
    while any(answer.name not in page.marks for answer in page.pending):
        page.settle(page.next_judged())
    return MarkedWork(tuple(page.marks[name] for name in order), page.known)


class _Page:
    def __init__(self, earlier: Earlier) -> None:
        self.known = earlier
        self.marks: dict[str, Mark] = {}
        self.pending: list[Answer] = []

    def take(self, answer: Answer | Mark) -> None:
        if isinstance(answer, Mark):
            self.marks[answer.quantity] = answer
            return
        if judged := against_truth(answer):
            self.settle(judged)
        # After a mistake, even one that rounds to the truth may carry it in its hidden digits.
        if not judged or (self.pending and judged.mark.verdict == "rounded"):
            self.pending.append(answer)

    def settle(self, judged: Judged) -> None:
        name = judged.mark.quantity
        self.marks.setdefault(name, judged.mark)
        self.known = combined(self.known, judged.held)
        self.pending = [answer for answer in self.pending if answer.name != name]

    def next_judged(self) -> Judged:
        first = self.pending[0]
        if judged := against_own(first, self.known):
            return judged
        if first.name in self.marks:
            return Judged(self.marks[first.name], {})
        return self._later_cause(first) or refused(first, self.known)

    def _later_cause(self, effect: Answer) -> Judged | None:
        """Such as a wrong r that the slope was found from, though the slope usually comes first."""
        for other in self.pending[1:]:
            is_open = other.name in _MAY_COME_FIRST and other.name not in self.marks
            if is_open and self._leads_to(other, effect):
                if judged := against_own(other, self.known):
                    return judged
                if not self._leads_to(effect, other):
                    return refused(other, self.known)
        return None

    def _leads_to(self, cause: Answer, effect: Answer) -> bool:
        return against_own(effect, combined(self.known, cause.held())) is not None


def is_right(problem: Problem, name: str, typed: str) -> bool:
    """Whether an answer is the true value, exact or rounded. Nothing is carried or diagnosed."""
    answer = read_answer(problem, name, typed)
    return answer.credited if isinstance(answer, Mark) else against_truth(answer) is not None


def own_values(earlier: Earlier, name: str) -> list[Real]:
    """What the student wrote for a quantity, where that is not its true value."""
    typed = (o.value for o in earlier.get(name, ()) if any(s.as_typed for s in o.sources))
    return [value for value in typed if isinstance(value, Real)]


def as_printed(problem: Problem, names: Iterable[str]) -> Earlier:
    """The tutor's own rounded results, which a student who has seen them may go on from."""
    earlier: Earlier = {}
    for name in names:
        if truths := values_on(problem.sheet, name):
            figures = tuple(Figure(Fraction(readable(true))) for true in truths)
            printed = Answer(problem, name, "", Reading(figures), truths).held(
                truths, mistaken=False
            )
            earlier = combined(earlier, printed)
    return earlier


def _working_order(problem: Problem, answers: Mapping[str, str]) -> list[str]:
    order = [*problem.given, *problem.plan]
    order.insert(max(order.index("slope"), order.index("intercept")) + 1, "line")
    for name in answers:
        if name not in order:
            raise InputError(_out_of_reach(problem, name))
    return [name for name in order if name in answers]


def _out_of_reach(problem: Problem, name: str) -> str:
    if name in replace(problem, at=Fraction(0)):
        return f"{name} needs the x to predict at. Give it with --predict."
    return f"{name} cannot be found from the statistics given. Give more of them, or the data."
