"""Marks a page of answers, given in any order, by the reading that finds the fewest mistakes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import readable
from lsq_exact.marking.answer import Answer, read_answer
from lsq_exact.marking.carrying import combined
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.precision import ANY_PRECISION, Precision
from lsq_exact.marking.retracing import Earlier as Earlier
from lsq_exact.marking.single_answer import Judged, against_own, against_truth, follows_from
from lsq_exact.marking.taught_methods import leading_to, methods_of
from lsq_exact.marking.typed_number import TypedAnswer
from lsq_exact.marking.typed_values import Figure, values_on
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.problem import Problem

MOST_CAUSES = 2


@dataclass(frozen=True)
class MarkedWork:
    """The marks in working order, and the values that later work may be carried from."""

    problem: Problem
    marks: tuple[Mark, ...]
    earlier: Earlier

    @property
    def all_right(self) -> bool:
        """Whether every answer is credited. A mistake that is carried has a mark of its own."""
        return all(mark.credited for mark in self.marks)

    @property
    def first_mistake(self) -> Mark | None:
        """The first answer, in working order, that is wrong in itself."""
        return next((mark for mark in self.marks if mark.verdict is Verdict.WRONG), None)


def mark_work(
    problem: Problem,
    answers: Mapping[str, str],
    earlier: Earlier | None = None,
    precisions: Mapping[str, Precision] | None = None,
) -> MarkedWork:
    """Mark answers, given by the names of their quantities, carrying from them and from `earlier`.

    An answer with no precision of its own is held to the syllabus's.
    """
    if beyond := next((name for name in answers if name not in problem), None):
        raise InputError(problem.needs(beyond))
    order, known = [name for name in problem.order if name in answers], earlier or {}
    marks: dict[str, Mark] = {}
    pending: list[Answer] = []
    for name in order:
        first = _at_first_sight(problem, name, answers[name], (precisions or {}).get(name))
        if isinstance(first, Answer):
            pending.append(first)
        else:
            marks[name], known = first.mark, combined(known, first.written)
    for judged in _best_reading(pending, known):
        marks[judged.mark.quantity], known = judged.mark, combined(known, judged.written)
    return MarkedWork(problem, tuple(marks[name] for name in order), known)


def as_printed(problem: Problem, names: Iterable[str]) -> Earlier:
    """The tutor's own rounded results, which a student who has seen them may go on from."""
    earlier: Earlier = {}
    for name in names:
        if truths := values_on(problem.sheet, name):
            figures = tuple(Figure(Fraction(each), each) for each in map(readable, truths))
            typed = TypedAnswer(figures, tuple(problem.quantities[name].terms))
            earlier = combined(earlier, Answer(problem, name, "", typed).written())
    return earlier


@lru_cache(maxsize=32768)
def _at_first_sight(
    problem: Problem, name: str, typed: str, precision: Precision | None
) -> Judged | Answer:
    """The mark, if it does not depend on the rest of the page. A class types the same things."""
    precision = precision or ANY_PRECISION
    if not str(precision) and problem.syllabus.digits:
        precision = replace(precision, digits=problem.syllabus.digits)
    answer = read_answer(problem, name, typed, precision)
    return Judged(answer, {}) if isinstance(answer, Mark) else against_truth(answer) or answer


def _best_reading(pending: Sequence[Answer], known: Earlier) -> list[Judged]:
    """Before an answer is blamed, any later one that could have led to it is tried in its place.

    So a wrong r is the mistake when the slope was found from it, though the slope comes first.
    """
    reading: list[Judged] = []
    for index, first in enumerate(pending):
        judged, rest = against_own(first, known), pending[index:]
        leading = (each for each in rest if _leads_to(each, first, known))
        causes = [] if judged.mark.credited else list(islice(leading, MOST_CAUSES))
        if causes:
            starts = [judged, *(against_own(each, known) for each in causes)]
            return reading + min(
                (_going_on(each, rest, known) for each in starts), key=_implausibility
            )
        reading.append(judged)
        known = combined(known, judged.written)
    return reading


def _going_on(judged: Judged, pending: Sequence[Answer], known: Earlier) -> list[Judged]:
    others = [answer for answer in pending if answer.name != judged.mark.quantity]
    return [judged, *_best_reading(others, combined(known, judged.written))]


def _leads_to(cause: Answer, effect: Answer, known: Earlier) -> bool:
    """An equation only restates its coefficients, so it is never the cause of one."""
    inputs = (leading_to(methods_of(effect.problem), part) for part in effect.parts)
    could = cause.parts.keys().isdisjoint(effect.parts) and any(
        cause.parts.keys() & each for each in inputs
    )
    return could and follows_from(effect, combined(known, cause.written(mistaken=True)))


def _implausibility(reading: Sequence[Judged]) -> tuple[int, int, int]:
    """Fewest mistakes; then fewest that no known slip explains; then the usual formulas."""
    refusals = [each.mark for each in reading if not each.mark.credited]
    unexplained = sum(not mark.slips for mark in refusals)
    return len(refusals), unexplained, sum(each.is_unusual for each in reading)
