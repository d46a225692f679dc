"""New summary statistics: those that are free to vary are nudged, and the rest follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from lsq_exact.exact.rounding import PAGE_DIGITS, round_at, significant, terminating
from lsq_exact.exact.values import Real, Undefined, to_fraction
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.regression.sheet import make_plan, sheet_of
from lsq_exact.variants.dice import Dice

_MOST_DRAWS = 30
# Raw sums nearly cancel, so they follow from these and are never nudged themselves.
_BEHIND_THE_SUMS = ("mean_x", "mean_y", "sxx", "slope", "sse")
_BEST_DERIVED = ("r2", "adjusted_r2", "t", "p")


@dataclass(frozen=True)
class SummaryRecipe:
    problem: Problem
    given: tuple[str, ...]
    free: tuple[str, ...]
    tidy: bool

    def draw(self, dice: Dice, noise: int) -> dict[str, Fraction] | None:
        """The first with a tidy slope, if one is wanted, or failing that the last."""
        for _ in range(_MOST_DRAWS):
            sheet = sheet_of({name: self._nudged(name, dice, noise) for name in self.free})
            slope = sheet["slope"]
            if not self.tidy or (isinstance(slope, Fraction) and terminating(slope, 3)):
                break
        values = {name: value for name in self.given if isinstance(value := sheet[name], Real)}
        if len(values) < len(self.given):
            return None
        return {name: self._as_printed(name, value) for name, value in values.items()}

    def _nudged(self, name: str, dice: Dice, noise: int) -> Fraction:
        value = to_fraction(self.problem.real(name))
        if name in ("n", "df"):
            return value
        spread = self.problem[name.replace("mean", "sd")]
        size = abs(value) if isinstance(spread, Undefined) else abs(to_fraction(spread))
        return self._as_printed(name, value + size * noise * dice.percent(-15, 15))

    def _as_printed(self, name: str, value: Real) -> Fraction:
        """To the old one's last place, and two digits at least. A derived one keeps its units."""
        old = terminating(self.problem.real(name)) or significant(
            self.problem.real(name), PAGE_DIGITS
        )
        place = min(int(old.as_tuple().exponent), old.adjusted() - 1)
        return Fraction(round_at(value, place if name in self.free else min(place, 0)))


def summary_recipe(problem: Problem, given: Mapping[str, Real], tidy: bool) -> SummaryRecipe:
    first = [
        n for n in QUANTITIES if n in given and not n.startswith("sum_") and n not in _BEST_DERIVED
    ]
    free: list[str] = []
    for name in (*first, *_BEHIND_THE_SUMS, *given):
        reached = {*free, *make_plan(frozenset(free), "sums")}
        if name not in reached and not isinstance(problem[name], Undefined):
            free.append(name)
    tidy = tidy and terminating(problem.real("slope"), 3) is not None
    return SummaryRecipe(problem, tuple(given), tuple(free), tidy)
