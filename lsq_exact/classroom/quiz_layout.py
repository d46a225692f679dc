"""How questions are laid out in a quiz, so that what is exported can be read back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.column import Column
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import round_at, terminating
from lsq_exact.exact.values import Real, absolute, sign, to_decimal
from lsq_exact.questions.question import Question
from lsq_exact.questions.tasks import ChoiceTask, EquationTask, QuantityTask
from lsq_exact.questions.value_tasks import ValueTask
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import NORMAL_EQUATIONS

FEWEST_PLACES = 2
FEWEST_DIGITS = 3
# Digits kept in a key beyond those asked for, so that a longer right answer passes too.
_SPARE_PLACES = 4
_TAG = re.compile(r"\[variant (.+?)(?:; ([\w.-]+)(?:; (\d{1,4}))?)?\]", re.IGNORECASE)


@dataclass(frozen=True)
class Tag:
    """Printed in a stem, because an export says nothing else of which question was drawn."""

    variant: str
    question: str = ""
    # From 1, where each box of a question is an item of its own.
    box: int = 0

    def __str__(self) -> str:
        return f"[Variant {'; '.join(str(part) for part in vars(self).values() if part)}]"


@dataclass(frozen=True)
class Box:
    """Room for one decimal, which is to be given to so many places."""

    label: str
    value: Real
    places: int

    @property
    def tolerance(self) -> Decimal:
        return Decimal(5).scaleb(-self.places - 1)

    def key(self, value: Real) -> Decimal:
        return round_at(value, -self.places - _SPARE_PLACES)


def find_tag(stem: str) -> Tag | None:
    found = _TAG.search(" ".join(stem.split()))
    return found and Tag(found[1], found[2] or "", int(found[3] or 0))


def scored(exercise: Exercise) -> list[Question]:
    return [question for question in exercise.questions if question.points]


def family(exercise: Exercise) -> tuple[str, ...]:
    """What the variants of one exercise have in common."""
    return tuple(question.id for question in scored(exercise))


def gaps(question: Question) -> int:
    """A sentence or algebra has none: no quiz system can mark it, so it is written out."""
    return 1 if isinstance(question.task, ChoiceTask) else len(boxes(question))


@lru_cache(maxsize=16_384)
def boxes(question: Question) -> tuple[Box, ...]:
    match question.task:
        case QuantityTask(problem, "line"):
            values = {name: problem.real(name) for name in ("intercept", "slope")}
            return _boxes(values, max(map(_places, values.values())))
        case QuantityTask(problem, name) if isinstance(column := problem.sheet[name], Column):
            largest = max(map(abs, column.span()))
            return _boxes({f"row {i}": v for i, v in enumerate(column, 1)}, _places(largest))
        case QuantityTask(problem, name):
            return _boxes({"": problem.real(name)}, _places(problem.real(name)))
        case ValueTask(value=value):
            return _boxes({"": value}, _places(value))
        case EquationTask(problem, which):
            labels = [f"the number that multiplies {letter}" for letter in _unknowns(problem)]
            sums = [problem.real(each.name) for each in NORMAL_EQUATIONS[which]]
            values = dict(zip([*labels, "the right-hand side"], sums, strict=True))
            return _boxes(values, max(map(_all_places, sums)))
    return ()


def joined(question: Question, entries: Sequence[str]) -> str:
    """What was put in a question's gaps, as the one line that a student would type."""
    if not any(entries):
        return ""
    if not boxes(question):
        lettered = re.match(r"([a-z])\) ", entries[0])
        return lettered[1] if lettered else entries[0]
    numbers = [_unpadded(e, box) or "?" for e, box in zip(entries, boxes(question), strict=True)]
    match question.task:
        case QuantityTask(name="line"):
            return f"y = {_sum(numbers, ('', 'x'))}"
        case EquationTask(problem):
            return f"{_sum(numbers[:2], _unknowns(problem))} = {numbers[2]}"
    return "; ".join(numbers)


def _boxes(values: dict[str, Real], places: int) -> tuple[Box, ...]:
    return tuple(Box(label, value, places) for label, value in values.items())


def _places(value: Real) -> int:
    first_digit = to_decimal(absolute(value)).adjusted() if sign(value) else 0
    return max(FEWEST_PLACES, FEWEST_DIGITS - 1 - first_digit)


def _all_places(value: Real) -> int:
    """The sums in an equation are marked exactly."""
    decimal = terminating(value, 15)
    return max(_places(value), -int(decimal.as_tuple().exponent) if decimal else 0)


def _unknowns(problem: Problem) -> list[str]:
    return [show(problem.notation.symbols[name]) for name in ("intercept", "slope")]


def _unpadded(entry: str, box: Box) -> str:
    """A quiz may pad 0.977 to 0.9770, which would claim a digit that the student did not."""
    return re.sub(rf"^([-\d,]*\.\d{{{box.places}}}\d*?)0+$", r"\1", entry)


def _sum(numbers: Sequence[str], letters: Sequence[str]) -> str:
    terms = (
        (number if re.fullmatch(r"-?[\d.,]+", number) else f"({number})") + letter
        for number, letter in zip(numbers, letters, strict=True)
    )
    return " + ".join(terms).replace("+ -", "- ")
