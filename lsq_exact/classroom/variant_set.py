"""The variants that a class was given, found by whatever a response calls them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.errors import InputError
from lsq_exact.questions.question import Question

# The ids of the questions that the variants of one exercise have in common.
Family = tuple[str, ...]

_MOST_IDS_NAMED = 4


class VariantSet:
    """Exercises with distinct ids: the variants of one exercise, or of several."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self.all = exercises
        self._by_id = {_folded(exercise.id): exercise for exercise in exercises}
        self._by_number: dict[str, list[Exercise]] = defaultdict(list)
        self._by_fingerprint: dict[str, list[Exercise]] = defaultdict(list)
        self.families: dict[Family, list[Exercise]] = defaultdict(list)
        for name, count in Counter(_folded(exercise.id) for exercise in exercises).items():
            if count > 1:
                raise InputError(f"{count} exercises have the id {name!r}. Give each its own id.")
        for exercise in exercises:
            if not exercise.out_of:
                raise InputError(f"Exercise {exercise.id} has no question with points. Add one.")
            if ending := re.search(r"0*(\d+)$", exercise.id):
                self._by_number[ending[1]].append(exercise)
            self._by_fingerprint[exercise.fingerprint].append(exercise)
            self.families[family(exercise)].append(exercise)

    def find(self, name: str) -> Exercise | None:
        """The variant with this id or, as students write v07, the one whose id ends in 7."""
        name = _folded(name)
        if name in self._by_id:
            return self._by_id[name]
        if not name:
            return _only(self.all)
        if number := re.fullmatch(r"(?:variant|version)? ?v? ?0*(\d+)(?:\.0+)?", name):
            return _only(self._by_number.get(number[1], ()))
        return self._by_id.get(re.sub(r"^(?:variant|version) ", "", name))

    def with_fingerprint(self, fingerprint: str) -> Exercise | None:
        """The one variant whose data have this fingerprint."""
        return _only(self._by_fingerprint.get(fingerprint, ()))

    def unknown(self, name: str) -> str:
        """Why no variant goes by this name, as a clause."""
        ids = [each.id for each in self.all]
        known = ", ".join(ids) if len(ids) <= _MOST_IDS_NAMED else f"{ids[0]} to {ids[-1]}"
        cause = f"{name[:40]!r} is an unknown variant" if name else "no variant is given"
        return f"{cause}, and the variants are {known}"

    def mentioned(self, words: str) -> str:
        """The one id that stands in these words, or nothing. A bare number may be anything."""
        found = set(re.findall(r"\w+(?:[.-]\w+)*", words.casefold())) & self._by_id.keys()
        return found.pop() if len(found) == 1 and not min(found).isdecimal() else ""


@cache
def asked(exercise: Exercise) -> tuple[Question, ...]:
    """The questions on the exercise's worksheet and in its quiz."""
    return tuple(question for question in exercise.questions if question.number)


@cache
def family(exercise: Exercise) -> Family:
    """What the exercise has in common with its other variants."""
    return tuple(question.id for question in asked(exercise))


def numbered(exercise: Exercise, label: str) -> Question | None:
    """The question that a worksheet numbers so, written as 6, Q6, 2a or 2(a)."""
    number = re.sub(r"^(question|q)|\.0$|[\s().]", "", label.casefold())
    return next((question for question in asked(exercise) if question.number == number), None)


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _only(exercises: Sequence[Exercise]) -> Exercise | None:
    return exercises[0] if len(exercises) == 1 else None
