"""How each data set of an exercise is drawn afresh."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce

from lsq_exact.course.data_sets import is_derived, stated_range
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.schema import DataEntry
from lsq_exact.exact.column import Column
from lsq_exact.exact.rounding import terminating
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.design import terms_of
from lsq_exact.regression.least_squares import DependentColumnsError, least_squares
from lsq_exact.regression.linear_model import model_of
from lsq_exact.regression.model import Model
from lsq_exact.variants.dice import Dice
from lsq_exact.variants.rows import draw_line, draw_pattern, draw_xs
from lsq_exact.variants.shape import Shape, shape_of

_MOST_DRAWS = 40


@dataclass(frozen=True, eq=False)
class RowsRecipe:
    data: Dataset
    shape: Shape
    # Those fitted to these rows.
    models: tuple[Model, ...]
    # The indexes of rows that another data set leaves out. They keep their distance from the rest.
    apart: tuple[int, ...]
    tidy: bool
    same_x: bool

    def draw(self, dice: Dice, noise: int) -> tuple[Column, Column] | None:
        """The first tidy draw, or failing that the last that lies in range."""
        found = None
        for _ in range(_MOST_DRAWS):
            if steps := self._steps(dice, noise):
                found = self._columns(*self._with_apart(*steps))
                if not self.tidy or self._is_tidy(*self._columns(*steps[:2])):
                    break
        return found

    def _steps(self, dice: Dice, noise: int) -> tuple[list[int], list[int], Fraction] | None:
        shape = self.shape
        xs = list(shape.xs) if self.same_x else draw_xs(shape, dice, self.tidy)
        if max(xs) > shape.across.high or len(set(xs)) < 2 or shape.up.room < 1:
            return None
        ys, scale = (
            draw_line(shape, xs, dice, self.tidy, noise)
            if Model() in self.models
            else draw_pattern(shape, xs, dice, noise)
        )
        least, most = shape.up.low - min(ys), shape.up.high - max(ys)
        through_origin = not all(model.intercept for model in self.models)
        lift = (
            round(shape.slope * scale * sum(xs) / len(xs))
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
            height = round(new_mean + scale * (self.data.y[row] - old_mean) / self.shape.up.step)
            xs = _inserted(xs, row, round(self.data.x[row] / self.shape.across.step))
            ys = _inserted(ys, row, max(height, 0) if self.data.y[row] >= 0 else height)
        return xs, ys

    def _columns(self, xs: Sequence[int], ys: Sequence[int]) -> tuple[Column, Column]:
        return self.shape.across.column(xs), self.shape.up.column(ys)

    def _is_tidy(self, x: Column, y: Column) -> bool:
        return all(has_tidy_fit(x, y, model) for model in self._tidy_models)

    @cached_property
    def _tidy_models(self) -> list[Model]:
        """Another model's fit cannot be constructed, so it is sought only if it was tidy before."""
        x, y = self.data.x, self.data.y
        return [m for m in reversed(self.models) if m.is_line or has_tidy_fit(x, y, m)]


def has_tidy_fit(x: Column, y: Column, model: Model) -> bool:
    """Whether the last coefficient has two digits at most, and the others come to an end."""
    try:
        *others, last = least_squares((x,), y, terms_of(model)).estimates
    except DependentColumnsError:
        return False
    return terminating(last, 2) is not None and all(terminating(b) is not None for b in others)


def rows_recipe(exercise: Exercise, name: str, data: Dataset) -> RowsRecipe:
    file = exercise.file
    entry = file.data.get(name, DataEntry(file.x, file.y))
    derived = {n: e for n, e in file.data.items() if is_derived(e) and not name}
    apart = sorted({each.without for each in derived.values() if each.without})
    core = reduce(Dataset.without, apart, data) if data.n > len(apart) + 2 else data
    ranges = stated_range(entry.x), stated_range(entry.y)
    shape = shape_of(core, ranges, [Fraction(0), *_predicted_at(exercise, data)])
    models = dict.fromkeys(model_of(exercise.fits[each]) for each in (name, *derived))
    sharing = [n for n, e in file.data.items() if e.y.values and not e.x.values]
    same_x = name in sharing or bool(sharing and not name)
    indexes = tuple(row - 1 for row in apart if core is not data)
    return RowsRecipe(data, shape, tuple(models), indexes, file.variants.tidy, same_x)


def _predicted_at(exercise: Exercise, data: Dataset) -> Iterator[Fraction]:
    for step in exercise.steps:
        if step.problem and step.problem.data is data and step.problem.at is not None:
            yield step.problem.at


def _inserted(values: list[int], row: int, value: int) -> list[int]:
    """A value above the rest goes a little higher if that makes the mean whole."""
    more = -(sum(values) + value) % (len(values) + 1) if value > max(values) else 0
    return [*values[:row], value + more, *values[row:]]
