"""What new numbers must satisfy before they become a variant."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.rounding import significant
from lsq_exact.exact.values import Real
from lsq_exact.regression.problem import Problem
from lsq_exact.variants.conclusions import alphas_in, keeps_conclusions
from lsq_exact.variants.likeness import is_awkward, is_close, is_like
from lsq_exact.variants.recipes import is_constructed
from lsq_exact.variants.traps import traps_for

_DIGITS_COMPARED = 3
_PATIENCE = 12


@dataclass(frozen=True, eq=False)
class Standard:
    """What is required of one data set, as some of the steps use it."""

    data_set: str
    old: Problem
    asked: tuple[str, ...]
    # The levels at which each test's decision is kept, beside its own. None if it need not be.
    alphas: tuple[Fraction, ...] | None

    def applied_to(self, problems: Mapping[str, Problem]) -> Problem:
        """The new numbers of the data set, worked as those steps work them."""
        new = problems[self.data_set]
        return new if new.settings == self.old.settings else replace(self.old, source=new.source)

    def is_alike(self, new: Problem, tidy: bool, strict: bool) -> bool:
        """Whether the new numbers are of the same kind as the old."""
        is_of_kind = is_like(self.old, new, self.asked) and (tidy or is_awkward(new))
        return is_of_kind and (not strict or is_close(self.old, new))

    def concludes_alike(self, new: Problem) -> bool:
        """Whether the author's words, if there are any to go wrong, are still true."""
        return self.alphas is None or keeps_conclusions(self.old, new, self.alphas, self.asked)

    def is_diagnostic(self, new: Problem, strict: bool) -> bool:
        """Whether every classic slip shows. Rows that are not constructed need only be no worse."""
        strict = strict and self.old.model.is_line and is_constructed(self.old)
        return all(trap.catches(new) for trap in traps_for(self.old, self.asked, strict))

    def answers(self, new: Problem) -> Iterator[tuple[Hashable, Hashable]]:
        """Each single number that is asked for, as it would be written, and which it is."""
        for name in self.asked:
            if isinstance(value := new.sheet[name], Real):
                yield significant(value, _DIGITS_COMPARED), (self, name)


def standards_of(exercise: Exercise) -> Iterator[Standard]:
    """A standard for each data set, and one more for each other way that a step works it."""
    alphas = alphas_in(exercise.file)
    for name, own in exercise.problems.items():
        steps = [step for step in exercise.steps if step.data_set == name and step.problem]
        found = [step.question.finds for step in steps if step.question and step.question.finds]
        problems = (own, *(step.problem for step in steps if step.problem))
        for settings in dict.fromkeys(problem.settings for problem in problems):
            old = own if settings == own.settings else replace(own, settings=settings)
            asked = (
                n for problem, n in found if problem.settings == settings and n in old.quantities
            )
            yield Standard(name, old, tuple(asked), alphas)


class Coincidences:
    """Keeps down the x values and the answers that variants share, as far as the numbers allow."""

    def __init__(self) -> None:
        self._count = 0
        self._uses: Counter[Hashable] = Counter()
        self._holders: dict[Hashable, list[int]] = defaultdict(list)
        self._of_x, self._of_answers = _Ration(0), _Ration(1)

    def has_room_for(self, xs: Hashable) -> bool:
        """Whether few enough variants have these x values, if they vary at all."""
        return self._uses[xs] == self._count or self._of_x.allows(self._uses[xs])

    def are_few(self, answers: Iterable[Hashable]) -> bool:
        """Whether a candidate shares few enough answers with any one variant."""
        holders = (self._holders.get(answer, ()) for answer in answers)
        # An answer that every variant has, such as the degrees of freedom, cannot be helped.
        shared = Counter(each for all_ in holders if len(all_) < self._count for each in all_)
        return self._of_answers.allows(max(shared.values(), default=0))

    def add(self, xs: Hashable, answers: Iterable[Hashable]) -> None:
        """Note a variant that has been taken."""
        for answer in answers:
            self._holders[answer].append(self._count)
        self._uses[xs] += 1
        self._count += 1
        self._of_x.refused = self._of_answers.refused = 0


@dataclass
class _Ration:
    """A limit that rises by one whenever it has refused many candidates for one variant."""

    most: int
    refused: int = 0

    def allows(self, amount: int) -> bool:
        self.refused += amount > self.most
        if self.refused == _PATIENCE:
            self.most, self.refused = self.most + 1, 0
        return amount <= self.most
