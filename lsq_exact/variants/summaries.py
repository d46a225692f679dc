"""New summary statistics: those that are free to vary are nudged, and the rest follow from them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from lsq_exact.exact.rounding import PAGE_DIGITS, round_at, significant, terminating
from lsq_exact.exact.tree import Node, Symbol
from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.regression.givens import terms_of_the_test
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import f, r2, t
from lsq_exact.regression.sheet import Sheet, sheet_of
from lsq_exact.regression.summary import Summary
from lsq_exact.variants.dice import Dice

_MOST_DRAWS = 30
# Raw sums nearly cancel, so they follow from these and are never nudged themselves.
_BEHIND_THE_SUMS = ("mean_x", "mean_y", "sxx", "slope", "sse")
# By the first word of their names.
_COUNTS, _BEST_DERIVED = ("n", "df"), ("sum", "r2", "adjusted", "t", "p", "f")


@dataclass(frozen=True)
class SummaryRecipe:
    """For a problem that is given statistics or a printout, of any model."""

    problem: Problem
    summary: Summary
    tidy: bool

    def draw(self, dice: Dice, noise: int) -> Summary | None:
        """The first with a tidy slope, if the original has one, or failing that the last."""
        given, wants_tidy = self.summary.statistics, self.tidy and _has_tidy_slope(self._old)
        for _ in range(_MOST_DRAWS):
            sheet = self._sheet({name: self._nudged(name, dice, noise) for name in self._free})
            if not wants_tidy or _has_tidy_slope(sheet):
                break
        values = {name: value for name in given if isinstance(value := sheet[name], Real)}
        if len(values) < len(given):
            return None
        printed = {name: self._as_printed(name, value, noise) for name, value in values.items()}
        return replace(self.summary, statistics=printed)

    def _sheet(self, statistics: dict[str, Real]) -> Sheet:
        return sheet_of({**terms_of_the_test(self.problem), **statistics}, self.problem.quantities)

    @cached_property
    def _old(self) -> Sheet:
        """With the n that its figures imply, so that the new ones imply one n too."""
        sheet = self._sheet(given := dict(self.summary.statistics))
        if "n" in sheet:
            return sheet
        terms = len(self.problem.coefficients)
        implied = (sheet.evaluate(formula + terms) for formula in _implied_df(self.problem))
        counts = (round(to_fraction(n)) for n in implied if isinstance(n, Real))
        return next((self._sheet({**given, "n": Fraction(n)}) for n in counts if n > terms), sheet)

    @cached_property
    def _free(self) -> dict[str, Real]:
        """The original's values of some statistics from which all the given ones follow."""
        given = self.summary.statistics
        first = [n for n in self._old.table if n in given and _kind(n) not in _BEST_DERIVED]
        free: dict[str, Real] = {}
        for name in (*first, "n", *_BEHIND_THE_SUMS, *given):
            if name not in self._sheet(free) and isinstance(value := self._old[name], Real):
                free[name] = value
        return free

    def _nudged(self, name: str, dice: Dice, noise: int) -> Fraction:
        value, spread = to_fraction(self._free[name]), self._old[name.replace("mean", "sd")]
        if _kind(name) in _COUNTS:
            return value
        size = abs(to_fraction(spread)) if isinstance(spread, Real) else abs(value)
        return self._as_printed(name, value + self._nudge(name, size, dice, noise), noise)

    def _nudge(self, name: str, size: Fraction, dice: Dice, noise: int) -> Fraction:
        # A strong correlation stays strong.
        size = min(size, 2 * (1 - size)) if name in ("r", "r2") else size
        # Whole percents of 200.01 would leave every variant's figure ending in .01.
        return size * dice.percent(-2500, 2500) / 100

    def _as_printed(self, name: str, value: Real, noise: int) -> Fraction:
        """To the old one's last place, and two digits at least. A derived one keeps its units.

        When too few figures are left to choose from, they take another place.
        """
        before = self._old[name]
        assert isinstance(before, Real)
        old = terminating(before) or significant(before, PAGE_DIGITS)
        place = min(int(old.as_tuple().exponent), old.adjusted() - 1) - (noise - 1)
        if margin := self.summary.margins.get(name):
            place = significant(2 * margin, 1).adjusted()
        rounded = round_at(value, place if name in self._free else min(place, 0))
        return Fraction(rounded or (old and significant(value, 2)))


def _implied_df(problem: Problem) -> list[Node]:
    slopes, adjusted = len(problem.coefficients) - problem.model.intercept, Symbol("adjusted_r2")
    return [t**2 * (1 - r2) / r2, f * slopes * (1 - r2) / r2, (1 - r2) * slopes / (r2 - adjusted)]


def _kind(name: str) -> str:
    return name.partition("_")[0]


def _has_tidy_slope(sheet: Sheet) -> bool:
    return isinstance(slope := sheet["slope"], Fraction) and terminating(slope, 3) is not None
