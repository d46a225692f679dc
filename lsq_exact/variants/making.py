"""The same exercise with new numbers, which keep its point and let no classic slip go unseen."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import randint

from lsq_exact.course.building import build
from lsq_exact.course.data_sets import problems_of
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.faults import Faults
from lsq_exact.course.saving import self_contained, with_numbers
from lsq_exact.course.schema import ExerciseFile, StepEntry
from lsq_exact.exact.errors import InputError
from lsq_exact.questions.entry import ChoiceEntry
from lsq_exact.questions.formulas import holds
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.summary import Summary
from lsq_exact.variants.dice import Dice
from lsq_exact.variants.recipes import Recipe, recipes_of
from lsq_exact.variants.resizing import resized
from lsq_exact.variants.standards import Coincidences, Standard, standards_of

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
_MOST_PERSISTENCE = 4


def new_seed() -> int:
    """A seed short enough to note down."""
    return randint(1, 999_999)


def fresh_exercise(exercise: Exercise, seed: int) -> Exercise:
    """One variant of an exercise."""
    return next(variants_of(exercise, seed))


def variants_of(exercise: Exercise, seed: int) -> Iterator[Exercise]:
    """Variants without end, all different from the original and from each other, with its id."""
    original = to_vary(exercise)
    return Maker(original, dict(recipes_of(original)), standards_of(original)).variants(seed)


def to_vary(exercise: Exercise) -> Exercise:
    """The exercise that variants are drawn from, which has a handy number of rows if it may.

    It may not if other data sets lean on its rows, or if its story counts them in its own words.
    """
    file, first = exercise.file, exercise.problems.get("")
    if file.variants.fixed or not exercise.problems:
        reason = "its point lies in these very numbers" if exercise.problems else "it has no data"
        raise InputError(f"Exercise {exercise.id} has no variants: {reason}. Use it as it is.")
    is_free = not file.data and (not file.story or "{n}" in file.story)
    if not (first and is_free and (rows := resized(first))):
        return exercise
    return build(with_numbers(self_contained(exercise), {"": rows}), Faults(file.id))


class Maker:
    """Draws numbers by a recipe for each data set, until they meet the standards."""

    def __init__(
        self, exercise: Exercise, recipes: Mapping[str, Recipe], standards: Iterable[Standard]
    ) -> None:
        self.exercise, self.file = exercise, self_contained(exercise)
        self.recipes, self.standards = recipes, list(standards)
        self.rounds = list(_ROUNDS)
        self.seen = {_numbers(exercise.problems)}
        self.coincidences = Coincidences()

    def variants(self, seed: int) -> Iterator[Exercise]:
        """The variants that a seed gives."""
        # Dice of their own, so that a seed's numbers do not depend on the exercise's choices.
        dice, order = Dice(seed), Dice(~seed)
        while True:
            yield self._next(dice, tuple(_shuffled(step, order) for step in self.file.steps))

    def _next(self, dice: Dice, steps: tuple[StepEntry, ...]) -> Exercise:
        while self.rounds:
            now = self.rounds[0]
            # A kind of draw that has given variants is not given up for one run of bad luck.
            for _ in range(now.draws * min(len(self.seen), _MOST_PERSISTENCE)):
                # Some numbers cannot be worked at all, such as a formula that divides by 0.
                with suppress(InputError):
                    if (file := self._drawn(dice, now.noise)) is None:
                        break
                    if variant := self._accepted(replace(file, steps=steps), now.strict):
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
        sources = {}
        for name, recipe in self.recipes.items():
            if (drawn := recipe.draw(dice, noise)) is None:
                return None
            sources[name] = drawn
        return with_numbers(self.file, sources)

    def _accepted(self, file: ExerciseFile, strict: bool) -> Exercise | None:
        """The variant, if its numbers will do. The quickest tests come first."""
        problems = problems_of(file, self.exercise.settings, faults := Faults(file.id))
        if faults.found or (numbers := _numbers(problems)) in self.seen:
            return None
        pairs = [(standard, standard.applied_to(problems)) for standard in self.standards]
        across = _across(problems)
        if not (
            self.coincidences.has_room_for(across)
            and all(holds(comparison, problems) for comparison in file.variants.keep)
            and all(standard.is_alike(new, file.variants.tidy, strict) for standard, new in pairs)
            and all(standard.concludes_alike(new) for standard, new in pairs)
        ):
            return None
        # Two questions with one answer count as one.
        answers = dict(each for standard, new in pairs for each in standard.answers(new)).items()
        if not self.coincidences.are_few(answers):
            return None
        if not all(standard.is_diagnostic(new, strict) for standard, new in pairs):
            return None
        variant = build(file, faults)
        if not all(question.tells_mistakes_apart() for question in variant.questions):
            return None
        self.seen.add(numbers)
        self.coincidences.add(across, answers)
        return variant


def _shuffled(step: StepEntry, dice: Dice) -> StepEntry:
    """So that a neighbour's letters are no help. A choice that refers to the rest goes last."""

    def place(choice: ChoiceEntry) -> tuple[bool, int]:
        return bool(_LAST.match(choice.text)), dice.between(0, 2**32)

    return replace(step, choices=tuple(sorted(step.choices, key=place))) if step.choices else step


def _numbers(problems: Mapping[str, Problem]) -> Hashable:
    """Those of the first data set, by which two sheets are told apart at a glance."""
    source = next(iter(problems.values())).source
    if isinstance(source, Summary):
        return tuple(source.statistics.values())
    return tuple(zip(*source.xs, source.y, strict=True))


def _across(problems: Mapping[str, Problem]) -> Hashable:
    sources = (problem.source for problem in problems.values())
    return tuple(tuple(x) for each in sources if not isinstance(each, Summary) for x in each.xs)
