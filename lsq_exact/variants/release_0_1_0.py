"""The numbers that release 0.1.0 drew, for the fresh attempts that it stored as only a seed.

It kept the original's scatter, moved x and statistics less, and held only straight lines to any
standard. What it shares with today's making must go on using the dice in the same way.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.values import Real
from lsq_exact.regression.sheet import Sheet
from lsq_exact.variants.dice import Dice
from lsq_exact.variants.making import Maker, to_vary
from lsq_exact.variants.one_predictor import TidyRecipe
from lsq_exact.variants.pattern import Pattern
from lsq_exact.variants.recipes import recipes_of
from lsq_exact.variants.standards import standards_of
from lsq_exact.variants.summaries import SummaryRecipe
from lsq_exact.variants.variety import kept_apart, spread_over


def remade_exercise(exercise: Exercise, seed: int) -> Exercise:
    """The exercise with the numbers that 0.1.0 drew from this seed."""
    original, kinds = to_vary(exercise), {TidyRecipe: _Rows, SummaryRecipe: _Statistics}
    recipes = {
        name: kinds.get(type(recipe), type(recipe))(**vars(recipe))
        for name, recipe in recipes_of(original, as_in_0_1_0=True)
    }
    standards = (replace(s, alphas=None) for s in standards_of(original) if s.old.model.is_line)
    return next(Maker(original, recipes, standards).variants(seed))


class _Rows(TidyRecipe):
    def _varied(self, dice: Dice) -> Pattern:
        return self.pattern

    def _xs(self, dice: Dice) -> list[int]:
        old, grid = self.pattern.xs, self.pattern.across
        centres = spread_over(sorted(set(old)), grid)
        reach = max(1, grid.room // len(centres))
        for _ in range(20):
            xs = kept_apart(old, [at + dice.between(-reach, reach) for at in centres], grid)
            if (2 * sum(xs) % len(xs) == 0) == self.tidy:
                break
        return xs


class _Statistics(SummaryRecipe):
    @cached_property
    def _old(self) -> Sheet:
        return self._sheet(dict(self.summary.statistics))

    def _nudge(self, name: str, size: Fraction, dice: Dice, noise: int) -> Fraction:
        return size * noise * dice.percent(-15, 15)

    def _as_printed(self, name: str, value: Real, noise: int) -> Fraction:
        return super()._as_printed(name, value, 1)
