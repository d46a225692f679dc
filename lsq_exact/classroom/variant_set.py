"""The variants that a class was given, found by whatever a response calls them."""

import re
from collections import Counter
from collections.abc import Sequence

from lsq_exact.classroom.quiz_layout import scored
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.errors import InputError

_MOST_IDS_NAMED = 4


class VariantSet:
    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self.all = exercises
        self._by_id = {_folded(exercise.id): exercise for exercise in exercises}
        for name, count in Counter(_folded(exercise.id) for exercise in exercises).items():
            if count > 1:
                raise InputError(f"{count} exercises have the id {name!r}. Give each its own id.")
        for exercise in exercises:
            if not scored(exercise):
                raise InputError(f"Exercise {exercise.id} has no question with points. Add one.")

    def find(self, name: str) -> Exercise | None:
        """By its id or, as students write v07, by a number that only one id ends in."""
        name = _folded(name)
        if name in self._by_id:
            return self._by_id[name]
        if not name:
            return _only(self.all)
        if number := re.fullmatch(r"(?:variant|version)? ?v?0*(\d+)(?:\.0+)?", name):
            ending = re.compile(rf"(?<!\d)0*{number[1]}$")
            return _only([each for each in self.all if ending.search(each.id)])
        return self._by_id.get(re.sub(r"^(?:variant|version) ", "", name))

    def named(self, name: str) -> Exercise:
        if exercise := self.find(name):
            return exercise
        raise self.unknown(name)

    def unknown(self, name: str) -> InputError:
        ids = [each.id for each in self.all]
        known = ", ".join(ids) if len(ids) <= _MOST_IDS_NAMED else f"{ids[0]} to {ids[-1]}"
        cause = f"{name[:40]!r} is an unknown variant" if name else "no variant is given"
        return InputError(f"{cause}, and the variants are {known}")

    def mentioned(self, words: str) -> str:
        """The one id that stands in these words, or nothing. A bare number may be anything."""
        found = set(re.findall(r"\w+(?:[.-]\w+)*", words.casefold())) & self._by_id.keys()
        return found.pop() if len(found) == 1 and not min(found).isdecimal() else ""


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _only(exercises: Sequence[Exercise]) -> Exercise | None:
    return exercises[0] if len(exercises) == 1 else None
