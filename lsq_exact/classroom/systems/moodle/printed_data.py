"""Checks the numbers in a question's text, for a quiz that has no fingerprints, as 0.1.0's."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache

from lsq_exact.classroom.systems.tags import gaps
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.rounding import terminating
from lsq_exact.exact.values import Real
from lsq_exact.questions.question import Question
from lsq_exact.regression.summary import Summary

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_STATED = re.compile(r"(\d+(?:\.\d+)?)\.\s+Use\s+this\s+value")
# Any other number may have been printed rounded, or with a power of ten.
_PRINTED_PLAINLY = range(-4, 9)


@lru_cache(maxsize=4096)
def prints_data_of(stem: str, variant: Exercise) -> bool:
    """Whether a cloze's text has the variant's numbers, or too few of any to tell."""
    printed = list(map(Decimal, _NUMBER.findall(stem)))
    columns = [list(_plainly(values)) for values in _shown(variant)]
    return len(printed) < sum(map(len, columns)) or all(_runs_in(c, printed) for c in columns)


def states_value_of(stem: str, question: Question) -> bool:
    """Whether any value that an essay's text asks about is this question's."""
    stated = _STATED.search(stem)
    own = map(Decimal, _NUMBER.findall(question.without_data()))
    return not stated or Decimal(stated[1]) in own


def _shown(variant: Exercise) -> Iterator[Iterable[Real]]:
    """Each run of numbers that the cloze prints in order: a column, or one given statistic."""
    with_gaps = [i for i, step in enumerate(variant.steps) if step.question and gaps(step.question)]
    for step in variant.steps[: max(with_gaps, default=0) + 1]:
        shown = variant.given_at(step)
        if step.problem and "data" in shown:
            source = step.problem.source
            if isinstance(source, Summary):
                yield from ([value] for value in source.statistics.values())
            else:
                yield from (*source.xs, source.y)
        elif step.problem and "output" in {each.partition(":")[0] for each in shown}:
            yield from ([step.problem.real(name)] for name in ("intercept", "slope"))


def _plainly(values: Iterable[Real]) -> Iterator[Decimal]:
    decimals = (terminating(value) for value in values)
    return (abs(each) for each in decimals if each and each.adjusted() in _PRINTED_PLAINLY)


def _runs_in(column: list[Decimal], printed: list[Decimal]) -> bool:
    rest = iter(printed)
    return all(value in rest for value in column)
