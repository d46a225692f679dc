"""New rows for any model: its own fit with each effect changed, and new scatter about that."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import add

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import evaluate
from lsq_exact.exact.rounding import significant, terminating
from lsq_exact.exact.tree import Symbol
from lsq_exact.exact.values import MAX_DIGITS
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.design import columns_of
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.transforms import Transform
from lsq_exact.variants.dice import Dice
from lsq_exact.variants.grids import Grid, Range, last_place, y_grid
from lsq_exact.variants.variety import in_order, placed_afresh, scattered_afresh, without_outlier

_MOST_DRAWS = 40


@dataclass(frozen=True, eq=False)
class ModelRecipe:
    """For rows whose fit cannot be made tidy: several predictors, or a log or the like."""

    problem: Problem
    rows: Dataset
    # For each predictor. One that is to stay as it is has None.
    grids: tuple[Grid | None, ...]
    y_range: Range | None

    def draw(self, dice: Dice, noise: int) -> Dataset | None:
        """The first draw whose y values are in range."""
        for _ in range(_MOST_DRAWS):
            pairs = zip(self.rows.xs, self.grids, strict=True)
            xs = tuple(_moved(x, grid, dice) if grid else x for x, grid in pairs)
            y = self._in_own_units(self._heights(xs, dice, noise))
            if y and self._ends[0] <= min(y) and max(y) <= self._ends[1]:
                return Dataset(xs, y, self.rows.x_variables, self.rows.y_variable)
        return None

    def _heights(self, xs: Sequence[Column], dice: Dice, noise: int) -> list[Fraction]:
        """On the scale that is fitted."""
        fit, n = self.problem.solution, self.rows.n
        transforms = (variable.transform for variable in self.problem.predictors)
        placed = [_as_fitted(*each) for each in zip(xs, fit.xs, transforms, strict=True)]
        low, high = fit.y.span()
        level = fit.fitted.total() / n if self.problem.model.intercept else 0
        heights = [level and level + (high - low) * dice.percent(-20, 20)] * n
        for term, b, column in zip(
            fit.terms, fit.estimates, columns_of(placed, fit.terms), strict=True
        ):
            effect, centre = b * dice.percent(70, 120), level and column.total() / n
            heights = (
                [h + effect * (v - centre) for h, v in zip(heights, column, strict=True)]
                if term
                else heights
            )
        scatter = without_outlier(list(fit.residuals))
        fresh = scattered_afresh(in_order(fit.fitted.numerators), scatter, dice)
        misses = (
            own - old + new * noise * dice.percent(60, 140)
            for own, old, new in zip(fit.residuals, scatter, fresh, strict=True)
        )
        return list(map(add, heights, misses))

    def _in_own_units(self, heights: list[Fraction]) -> Column | None:
        """Turned back, and written to as many places and digits as the original."""
        y, transform = Column.of(heights), self.problem.y_variable.transform
        back = evaluate(transform.undone(Symbol("y")), lambda _: y) if transform else y
        if not isinstance(back, Column):
            return None
        place, digits = self._precision
        return Column.of(round(Fraction(significant(v, digits)) / place) * place for v in back)

    @cached_property
    def _precision(self) -> tuple[Fraction, int]:
        written = (terminating(value, MAX_DIGITS) for value in self.rows.y)
        digits = max(len(each.as_tuple().digits) if each else 1 for each in written)
        return last_place(self.rows.y), max(digits, 2)

    @cached_property
    def _ends(self) -> Range:
        if self.y_range:
            return self.y_range
        grid, (least, _) = y_grid(self.rows.y, None), self.rows.y.span()
        # The grid is too coarse for the small values of data that grow by multiples.
        return min(
            grid.low * grid.step, least / 3
        ) if least > 0 else grid.low * grid.step, grid.high * grid.step


def _moved(x: Column, grid: Grid, dice: Dice) -> Column:
    """Order and ties are kept. Values too uneven for the grid each move by a share of their own."""
    steps = [value / grid.step for value in x]
    if len({round(step) for step in steps}) == len(set(steps)) and all(
        round(s) or not s for s in steps
    ):
        return grid.column(placed_afresh([round(step) for step in steps], grid, False, dice))
    place, (least, most) = last_place(x), x.span()
    shifted = {v: Fraction(significant(v * dice.percent(85, 115), 2)) for v in sorted(set(x))}
    return Column.of(min(most, max(least, round(shifted[v] / place) * place)) for v in x)


def _as_fitted(x: Column, old: Column, transform: Transform | None) -> Column:
    """Stretched over the old span, so that the fit is not extrapolated to make new values."""
    new = transform.at(x) if transform else x
    if not isinstance(new, Column):
        raise InputError("a value has left the domain of its transform.")
    (low, high), (least, most) = old.span(), new.span()
    return Column.of(low + (v - least) * (high - low) / (most - least or 1) for v in new)
