"""New rows of one predictor, constructed so that their fit is tidy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from lsq_exact.exact.column import Column
from lsq_exact.exact.rounding import terminating
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.least_squares import DependentColumnsError, least_squares
from lsq_exact.regression.model import Model
from lsq_exact.variants.dice import Dice
from lsq_exact.variants.pattern import Pattern
from lsq_exact.variants.rows import draw_curve, draw_line
from lsq_exact.variants.variety import in_order, lasting_part, placed_afresh, scattered_afresh

_MOST_DRAWS, _TRIES_FOR_EACH_ROW = 40, 20


@dataclass(frozen=True, eq=False)
class TidyRecipe:
    """For rows that lines or polynomials are fitted to."""

    data: Dataset
    pattern: Pattern
    models: tuple[Model, ...]
    # The indexes of rows that another data set leaves out. They keep their distance from the rest.
    apart: tuple[int, ...]
    tidy: bool
    same_x: bool

    def draw(self, dice: Dice, noise: int) -> Dataset | None:
        """The first tidy draw, or failing that the last that lies in range."""
        found = None
        for _ in range(_MOST_DRAWS):
            if steps := self._steps(self._varied(dice), dice, noise):
                found = self._columns(*self._with_apart(*steps))
                if not self.tidy or self._is_tidy(*self._columns(*steps[:2])):
                    break
        return found and replace(self.data, xs=found[:1], y=found[1])

    def _varied(self, dice: Dice) -> Pattern:
        fresh = scattered_afresh(
            in_order(self.pattern.xs), self.pattern.residuals - self._lasting, dice
        )
        return replace(self.pattern, residuals=self._lasting + fresh)

    def _xs(self, dice: Dice) -> list[int]:
        """With a mean that is whole or half if the fit is to be tidy, and neither if it is not."""
        old, grid = self.pattern.xs, self.pattern.across
        if len(set(old)) == grid.room + 1 and not grid.may_tie:
            return list(old)
        # A curve through too few different values could be any curve.
        fewest = min(len(set(old)), max(2 * model.degree + 1 for model in self.models))
        for _ in range(_TRIES_FOR_EACH_ROW * len(old)):
            xs = placed_afresh(old, grid, dice)
            if (2 * sum(xs) % len(xs) == 0) == self.tidy and len(set(xs)) >= fewest:
                break
        return xs

    @cached_property
    def _lasting(self) -> Column:
        degree = max(model.degree for model in self.models)
        return Column.of(lasting_part(self.pattern.xs, list(self.pattern.residuals), degree))

    def _steps(
        self, pattern: Pattern, dice: Dice, noise: int
    ) -> tuple[list[int], list[int], Fraction] | None:
        xs = list(pattern.xs) if self.same_x else self._xs(dice)
        if max(xs) > pattern.across.high or len(set(xs)) < 2 or pattern.up.room < 1:
            return None
        ys, scale = (
            draw_line(pattern, xs, dice, self.tidy, noise)
            if Model() in self.models
            else draw_curve(pattern, xs, dice, noise)
        )
        least, most = pattern.up.low - min(ys), pattern.up.high - max(ys)
        through_origin = not all(model.intercept for model in self.models)
        lift = (
            round(pattern.slope * scale * sum(xs) / len(xs))
            if through_origin
            else dice.between(least, most)
        )
        return (xs, [y + lift for y in ys], scale) if least <= lift <= most else None

    def _with_apart(self, xs: list[int], ys: list[int], scale: Fraction) -> tuple[list[int], ...]:
        if not self.apart:
            return xs, ys
        rest = [y for row, y in enumerate(self.data.y) if row not in self.apart]
        old_mean, new_mean = sum(rest, Fraction(0)) / len(rest), Fraction(sum(ys), len(ys))
        for row in self.apart:
            height = round(new_mean + scale * (self.data.y[row] - old_mean) / self.pattern.up.step)
            xs = _inserted(xs, row, round(self.data.x[row] / self.pattern.across.step))
            ys = _inserted(ys, row, max(height, 0) if self.data.y[row] >= 0 else height)
        return xs, ys

    def _columns(self, xs: Sequence[int], ys: Sequence[int]) -> tuple[Column, Column]:
        return self.pattern.across.column(xs), self.pattern.up.column(ys)

    def _is_tidy(self, x: Column, y: Column) -> bool:
        return all(_has_tidy_fit(x, y, model) for model in self._tidy_models)

    @cached_property
    def _tidy_models(self) -> list[Model]:
        """Another model's fit cannot be constructed, so it is sought only if it was tidy before."""
        x, y = self.data.x, self.data.y
        return [m for m in reversed(self.models) if m.is_line or _has_tidy_fit(x, y, m)]


def _has_tidy_fit(x: Column, y: Column, model: Model) -> bool:
    """Whether the last coefficient has two digits at most, and the others come to an end."""
    try:
        *others, last = least_squares((x,), y, model.terms).estimates
    except DependentColumnsError:
        return False
    return terminating(last, 2) is not None and all(terminating(b) is not None for b in others)


def _inserted(values: list[int], row: int, value: int) -> list[int]:
    """A value above the rest goes a little higher if that makes the mean whole."""
    more = -(sum(values) + value) % (len(values) + 1) if value > max(values) else 0
    return [*values[:row], value + more, *values[row:]]
