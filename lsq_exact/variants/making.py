"""The same exercise with new numbers, which keep its point and let no classic slip go unseen."""

import re
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from random import randint

from lsq_exact.course.building import build
from lsq_exact.course.data_sets import fits_of, is_derived, problems_of
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.faults import Faults
from lsq_exact.course.schema import ChoiceEntry, DataEntry, ExerciseFile, Numeral, StepEntry
from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import significant, terminating
from lsq_exact.exact.values import MAX_DIGITS
from lsq_exact.questions.formulas import holds
from lsq_exact.questions.tasks import QuantityTask
from lsq_exact.questions.value_tasks import ValueTask
from lsq_exact.regression.linear_model import model_of
from lsq_exact.regression.problem import USUAL_LEVEL, Problem
from lsq_exact.regression.summary import Summary
from lsq_exact.variants.dice import Dice
from lsq_exact.variants.likeness import is_awkward, is_close, is_like
from lsq_exact.variants.recipes import RowsRecipe, rows_recipe
from lsq_exact.variants.resizing import resized
from lsq_exact.variants.summaries import SummaryRecipe, summary_recipe
from lsq_exact.variants.traps import traps_for

MOST_VARIANTS = 1000
_LAST = re.compile(r"(nothing|none|neither|all of)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Round:
    draws: int
    noise: int
    strict: bool


# When one kind of draw runs dry, the next is wilder. The last two are for data so cramped that they
# can only be as diagnostic as the original.
_ROUNDS = (
    _Round(200, 1, True),
    _Round(150, 2, True),
    _Round(100, 3, True),
    _Round(50, 1, False),
    _Round(100, 3, False),
)


@dataclass(frozen=True, eq=False)
class _Standard:
    """What is required of one data set, as some of the steps use it."""

    data_set: str
    problem: Problem
    asked: tuple[str, ...]

    def is_met(self, problems: Mapping[str, Problem], tidy: bool, strict: bool) -> bool:
        old, new = self.problem, problems[self.data_set]
        new = new if new.at == old.at else replace(new, at=old.at)
        return (
            is_like(old, new, self.asked)
            and (tidy or is_awkward(new))
            and (not strict or is_close(old, new))
            and all(trap.catches(new) for trap in traps_for(old, self.asked, strict))
        )


def new_seed() -> int:
    """Short enough to note down."""
    return randint(1, 999_999)


def fresh_exercise(exercise: Exercise, seed: int) -> Exercise:
    return next(variants_of(exercise, seed))


def remade_exercise(exercise: Exercise, seed: int) -> Exercise:
    """The numbers of an attempt stored by release 0.1.0, which kept only their seed."""
    return next(variants_of(exercise, seed))


def variants_of(exercise: Exercise, seed: int) -> Iterator[Exercise]:
    """No two have the same numbers, and none has the original's. Each keeps the original's id."""
    if exercise.file.variants.fixed or not exercise.problems:
        reason = "its point lies in these very numbers" if exercise.problems else "it has no data"
        raise InputError(f"Exercise {exercise.id} has no variants: {reason}. Use it as it is.")
    maker, dice = _Maker(_of_handy_size(exercise)), Dice(seed)
    # Dice of their own, so that a seed's numbers do not depend on the exercise's choices.
    order = Dice(~seed)
    while True:
        yield maker.next_variant(dice, tuple(_shuffled(step, order) for step in maker.file.steps))


class _Maker:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.file = exercise, _with_settings(exercise)
        self.recipes = dict(_recipes(exercise))
        self.standards = list(_standards(exercise))
        self.rounds = list(_ROUNDS)
        self.seen = {_numbers(exercise.problems)}

    def next_variant(self, dice: Dice, steps: tuple[StepEntry, ...]) -> Exercise:
        while self.rounds:
            now = self.rounds[0]
            for _ in range(now.draws):
                if (file := self._drawn(dice, now.noise)) is None:
                    break
                file = replace(file, steps=steps)
                # Some numbers cannot be worked at all, such as a formula that divides by 0.
                with suppress(InputError):
                    numbers = self._accepted(file, now.strict)
                    if numbers and _shows_mistakes(variant := build(file, Faults(file.id))):
                        self.seen.add(numbers)
                        return variant
            del self.rounds[0]
        made = len(self.seen) - 1
        found = f"Only {made} different variants" if made else "No variant"
        remedy = (
            "In an exercise file, give x and y a wider range = [low, high], or loosen what "
            "[variants] keeps."
            if any(problem.data for problem in self.exercise.problems.values())
            else "Start from other statistics, with a slope that is not 0, or ask for fewer."
        )
        raise InputError(f"{found} of exercise {self.file.id} could be made. {remedy}")

    def _drawn(self, dice: Dice, noise: int) -> ExerciseFile | None:
        file = self.file
        entries = {"": DataEntry(file.x, file.y, file.summary), **file.data}
        for name, recipe in self.recipes.items():
            if (drawn := recipe.draw(dice, noise)) is None:
                return None
            entries[name] = _holding(entries[name], drawn)
        first = entries.pop("")
        return replace(file, x=first.x, y=first.y, summary=first.summary, data=entries)

    def _accepted(self, file: ExerciseFile, strict: bool) -> Hashable:
        """Its numbers, or None if they will not do."""
        faults = Faults(file.id)
        problems = problems_of(file, self.exercise.settings, faults)
        if faults.found or (numbers := _numbers(problems)) in self.seen:
            return None
        fits, tidy = fits_of(file, problems), file.variants.tidy
        if not all(holds(comparison, fits) for comparison in file.variants.keep):
            return None
        return numbers if all(s.is_met(problems, tidy, strict) for s in self.standards) else None


def _shuffled(step: StepEntry, dice: Dice) -> StepEntry:
    """So that a neighbour's letters are no help. A choice that refers to the rest goes last."""

    def place(choice: ChoiceEntry) -> tuple[bool, int]:
        return bool(_LAST.match(choice.text)), dice.between(0, 2**32)

    return replace(step, choices=tuple(sorted(step.choices, key=place)))


def _shows_mistakes(exercise: Exercise) -> bool:
    """Whether each mistake that the author foresaw gives a wrong answer, even to two digits."""
    tasks = (q.task for q in exercise.questions if isinstance(q.task, ValueTask))
    pairs = ((task.value, mistake.value) for task in tasks for mistake in task.mistakes)
    return all(significant(right, 2) != significant(wrong, 2) for right, wrong in pairs)


def _of_handy_size(exercise: Exercise) -> Exercise:
    """Not if other data sets lean on its rows, or if its story may count them in its own words."""
    file, first = _with_settings(exercise), exercise.problems.get("")
    is_free = first and not file.data and (not file.story or "{n}" in file.story)
    if not (first and is_free and (rows := resized(first))):
        return exercise
    entry = _holding(DataEntry(file.x, file.y), rows)
    return build(replace(file, x=entry.x, y=entry.y), Faults(file.id))


def _recipes(exercise: Exercise) -> Iterator[tuple[str, RowsRecipe | SummaryRecipe]]:
    """One for each data set that has numbers of its own."""
    for name, problem in exercise.problems.items():
        if name and is_derived(exercise.file.data[name]):
            continue
        if isinstance(source := problem.source, Summary):
            yield name, summary_recipe(problem, source.statistics, exercise.file.variants.tidy)
        else:
            yield name, rows_recipe(exercise, name, source)


def _standards(exercise: Exercise) -> Iterator[_Standard]:
    """One for each straight line, and one more for each other x that it predicts at."""
    tasks = [q.task for q in exercise.questions if isinstance(q.task, QuantityTask)]
    for name, own in exercise.problems.items():
        if model_of(exercise.fits[name]).is_line:
            related = [task.problem for task in tasks if task.problem.source is own.source]
            for problem in dict.fromkeys([own, *related]):
                yield _Standard(name, problem, tuple(t.name for t in tasks if t.problem is problem))


def _with_settings(exercise: Exercise) -> ExerciseFile:
    """A variant's file states the user's own options, since it is read without them."""
    settings = exercise.settings
    return replace(
        exercise.file,
        route=settings.route,
        notation=",".join(exercise.notation.choices),
        predict=None if settings.at is None else _numeral(settings.at),
        level=_numeral(settings.level)
        if settings.level and settings.level != USUAL_LEVEL
        else None,
    )


def _holding(entry: DataEntry, drawn: tuple[Column, Column] | dict[str, Fraction]) -> DataEntry:
    if isinstance(drawn, dict):
        return replace(entry, summary={name: _numeral(value) for name, value in drawn.items()})
    x, y = (tuple(map(_numeral, column)) for column in drawn)
    return replace(entry, x=replace(entry.x, values=x), y=replace(entry.y, values=y), without=None)


def _numeral(value: Fraction) -> Numeral:
    return (
        value.numerator if value.denominator == 1 else terminating(value, MAX_DIGITS) or str(value)
    )


def _numbers(problems: Mapping[str, Problem]) -> Hashable:
    """Those of the first data set, by which two sheets are told apart at a glance."""
    source = next(iter(problems.values())).source
    if isinstance(source, Summary):
        return tuple(source.statistics.values())
    return tuple(zip(source.x, source.y, strict=True))
