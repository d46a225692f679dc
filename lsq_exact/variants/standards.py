"""What new numbers must satisfy before they become a variant."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.rounding import significant
from lsq_exact.exact.values import Real
from lsq_exact.regression.problem import Problem
from lsq_exact.variants.conclusions import keeps_conclusions
from lsq_exact.variants.likeness import is_awkward, is_close, is_like
from lsq_exact.variants.traps import traps_for

_DIGITS_COMPARED = 3
_PATIENCE = 12


@dataclass(frozen=True, eq=False)
class Standard:
    """What is required of one data set, as some of the steps use it."""

    data_set: str
    old: Problem
    asked: tuple[str, ...]

    def applied_to(self, problems: Mapping[str, Problem]) -> Problem:
        """The new numbers of the data set, worked as those steps work them."""
        new = problems[self.data_set]
        return new if new.settings == self.old.settings else replace(self.old, source=new.source)

    def is_alike(self, new: Problem, tidy: bool, strict: bool) -> bool:
        """Whether the new numbers are of the same kind as the old."""
        is_of_kind = is_like(self.old, new, self.asked) and (tidy or is_awkward(new))
        return is_of_kind and (not strict or is_close(self.old, new))

    def concludes_alike(self, new: Problem, alphas: Collection[Fraction] | None) -> bool:
        """Whether the author's words, if there are any to go wrong, are still true."""
        return alphas is None or keeps_conclusions(self.old, new, alphas, self.asked)

    def is_diagnostic(self, new: Problem, strict: bool) -> bool:
        """Whether every classic slip shows."""
        return all(trap.catches(new) for trap in traps_for(self.old, self.asked, strict))

    def answers(self, new: Problem) -> Iterator[tuple[Hashable, Hashable]]:
        """Each single number that is asked for, as it would be written, and which it is."""
        for name in self.asked:
            if isinstance(value := new.sheet[name], Real):
                yield significant(value, _DIGITS_COMPARED), (self, name)


def standards_of(exercise: Exercise) -> Iterator[Standard]:
    """A standard for each data set, and one more for each other way that a step works it."""
    for name, own in exercise.problems.items():
        steps = [step for step in exercise.steps if step.data_set == name and step.problem]
        found = [step.question.finds for step in steps if step.question and step.question.finds]
        problems = (own, *(step.problem for step in steps if step.problem))
        for settings in dict.fromkeys(problem.settings for problem in problems):
            old = own if settings == own.settings else replace(own, settings=settings)
            asked = (
                n for problem, n in found if problem.settings == settings and n in old.quantities
            )
            yield Standard(name, old, tuple(asked))


class Coincidences:
    """Keeps down the answers that any two variants share, as far as the numbers allow."""

    def __init__(self) -> None:
        self.holders: dict[Hashable, list[int]] = defaultdict(list)
        self.count, self.allowed, self.refused = 0, 1, 0

    def are_few(self, answers: Iterable[Hashable]) -> bool:
        """Whether a candidate shares few enough. Refusing many in a row allows one more."""
        holders = (self.holders.get(answer, ()) for answer in answers)
        # An answer that every variant has, such as the degrees of freedom, cannot be helped.
        shared = Counter(each for all_ in holders if len(all_) < self.count for each in all_)
        if max(shared.values(), default=0) <= self.allowed:
            return True
        self.refused += 1
        if self.refused == _PATIENCE:
            self.allowed, self.refused = self.allowed + 1, 0
        return False

    def add(self, answers: Iterable[Hashable]) -> None:
        """Note the answers of a variant that has been taken."""
        for answer in answers:
            self.holders[answer].append(self.count)
        self.count, self.refused = self.count + 1, 0
