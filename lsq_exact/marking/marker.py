"""Marks a page of answers, given in any order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import readable
from lsq_exact.marking.answer import Answer, read_answer
from lsq_exact.marking.carrying import Earlier, combined
from lsq_exact.marking.diagnosis import parts
from lsq_exact.marking.figures import Figure, entries
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.reading import Reading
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
    problem: Problem, answers: Mapping[str, str], earlier: Earlier | None = None
) -> MarkedWork:
    """Right answers are settled first, so that the others may follow from any of them."""
    order = _working_order(problem, answers)
    marks: dict[str, Mark] = {}
    known = earlier or {}
    pending: list[Answer] = []
    for name in order:
        answer = read_answer(problem, name, answers[name])
        if isinstance(answer, Mark):
            marks[name] = answer
        elif judged := against_truth(answer):
            marks[name], known = judged.mark, combined(known, judged.held)
            if pending and judged.mark.verdict == "rounded":
                pending.append(answer)
        else:
            pending.append(answer)
    while any(answer.name not in marks for answer in pending):
        judged = _next_settled(pending, known, marks)
        name = judged.mark.quantity
        marks.setdefault(name, judged.mark)
        known = combined(known, judged.held)
        pending = [answer for answer in pending if answer.name != name]
    return MarkedWork(tuple(marks[name] for name in order), known)


def as_printed(problem: Problem, names: Iterable[str]) -> Earlier:
    """The tutor's own rounded results, which a student who has seen them may go on from."""
    earlier: Earlier = {}
    for name in names:
        if truths := entries(*(problem.sheet[part] for part in parts(name))):
            figures = tuple(Figure(Fraction(readable(true))) for true in truths)
            printed = Answer(problem, name, "", Reading(figures), truths).held(
                truths, mistaken=False
            )
            earlier = combined(earlier, printed)
    return earlier


def _next_settled(pending: list[Answer], known: Earlier, marks: Mapping[str, Mark]) -> Judged:
    """The next answer in working order, unless a later one is the mistake that it follows from."""
    first, *later = pending
    if judged := against_own(first, known):
        return judged
    # One that rounds to the truth was pending only in case its hidden digits carry a mistake.
    if first.name in marks:
        return Judged(marks[first.name], {})

    def leads_to(cause: Answer, effect: Answer) -> bool:
        return against_own(effect, combined(known, cause.held())) is not None

    for other in later:
        if other.name in _MAY_COME_FIRST and other.name not in marks and leads_to(other, first):
            if judged := against_own(other, known):
                return judged
            if not leads_to(first, other):
                return refused(other, known)
    return refused(first, known)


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
