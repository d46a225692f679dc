"""New rows for any model: its own fit with each effect changed, and new scatter about that."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from lsq_exact.exact.column import Column, weighted_sum
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import evaluate
from lsq_exact.exact.rounding import significant, terminating
from lsq_exact.exact.tree import Symbol
from lsq_exact.exact.values import MAX_DIGITS
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.design import columns_of
from lsq_exact.regression.least_squares import LeastSquares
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
        low, high = self.y_range or self._usual_range
        for _ in range(_MOST_DRAWS):
            pairs = zip(self.rows.xs, self.grids, strict=True)
            xs = tuple(_moved(x, grid, dice) if grid else x for x, grid in pairs)
            y = self._in_own_units(self._trend(xs, dice) + self._scatter(dice, noise))
            if y and low <= min(y) and max(y) <= high:
                return replace(self.rows, xs=xs, y=y)
        return None

    def _trend(self, xs: Sequence[Column], dice: Dice) -> Column:
        """On the scale that is fitted."""
        fit, n = self._fit, self.rows.n
        transforms = (variable.transform for variable in self.problem.predictors)
        placed = [_as_fitted(*each) for each in zip(xs, fit.xs, transforms, strict=True)]
        effects = [estimate * dice.percent(70, 120) for estimate in fit.estimates]
        trend, (low, high) = weighted_sum(effects, columns_of(placed, fit.terms)), fit.y.span()
        lift = (fit.y.total() - trend.total()) / n + (high - low) * dice.percent(-20, 20)
        return trend + Column.of([lift * self.problem.model.intercept] * n)

    def _scatter(self, dice: Dice, noise: int) -> Column:
        """An outlier stays where it is."""
        fit = self._fit
        old = without_outlier(list(fit.residuals))
        new = scattered_afresh(in_order(fit.fitted.numerators), Column.of(old), dice)
        resized = Column.of(miss * noise * dice.percent(60, 140) for miss in new)
        return fit.residuals - Column.of(old) + resized

    def _in_own_units(self, y: Column) -> Column | None:
        """Turned back, and written to as many places and digits as the original."""
        transform = self.problem.y_variable.transform
        back = evaluate(transform.undone(Symbol("y")), lambda _: y) if transform else y
        if not isinstance(back, Column):
            return None
        place, digits = self._precision
        return Column.of(round(Fraction(significant(v, digits)) / place) * place for v in back)

    @cached_property
    def _fit(self) -> LeastSquares:
        """With an intercept even if the model has none, or the lack would pass for scatter."""
        with suppress(InputError):
            if not self.problem.model.intercept and self.problem.solution.df > 1:
                return self.problem.changed(intercept=True).solution
        return self.problem.solution

    @cached_property
    def _precision(self) -> tuple[Fraction, int]:
        written = (terminating(value, MAX_DIGITS) for value in self.rows.y)
        digits = max(len(each.as_tuple().digits) if each else 1 for each in written)
        return last_place(self.rows.y), max(digits, 2)

    @cached_property
    def _usual_range(self) -> Range:
        grid, (least, _) = y_grid(self.rows.y, None), self.rows.y.span()
        low, high = grid.low * grid.step, grid.high * grid.step
        # The grid is too coarse for the small values of data that grow by multiples.
        return min(low, least / 3) if least > 0 else low, high


def _moved(x: Column, grid: Grid, dice: Dice) -> Column:
    """Their order is kept. Values too uneven for the grid each move by a share of their own."""
    steps = [round(value / grid.step) for value in x]
    if len(set(steps)) == len(set(x)) and steps.count(0) == x.numerators.count(0):
        return grid.column(placed_afresh(steps, grid, dice))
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
