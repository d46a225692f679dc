"""Which way each data set of an exercise is drawn afresh."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from math import comb

from lsq_exact.course.data_sets import stated_range
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.column import Column
from lsq_exact.exact.values import to_fraction
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.variable import Variable
from lsq_exact.variants.any_model import ModelRecipe
from lsq_exact.variants.grids import Grid, Range, x_grid
from lsq_exact.variants.one_predictor import TidyRecipe
from lsq_exact.variants.pattern import pattern_of
from lsq_exact.variants.summaries import SummaryRecipe

Recipe = TidyRecipe | ModelRecipe | SummaryRecipe

# Of x values. Only one in a few has a tidy mean.
_ENOUGH_SETS = 1000
_COUNTS_TIME = re.compile(r"(t|time|date|day|week|month|quarter|year|period)s?\b", re.IGNORECASE)


def recipes_of(exercise: Exercise, as_in_0_1_0: bool = False) -> Iterator[tuple[str, Recipe]]:
    """A recipe for each data set that has numbers of its own."""
    for name, problem in exercise.problems.items():
        if name and not exercise.file.data[name].has_numbers:
            continue
        if isinstance(source := problem.source, Summary):
            yield name, SummaryRecipe(problem, source, exercise.file.variants.tidy)
        else:
            yield name, _for_rows(exercise, name, source, as_in_0_1_0)


def is_constructed(problem: Problem) -> bool:
    """Whether rows can be built to give a tidy fit: one predictor, at most shifted and scaled."""
    transforms = (variable.transform for variable in (problem.x_variable, problem.y_variable))
    return problem.model.predictors == 1 and all(each.coding for each in transforms if each)


def _for_rows(exercise: Exercise, name: str, data: Dataset, as_in_0_1_0: bool) -> Recipe:
    file = exercise.file
    entry = file.data.get(name, file)
    derived = {n: e for n, e in file.data.items() if not (name or e.has_numbers)}
    problems = [exercise.problems[each] for each in (name, *derived)]
    sharing = [n for n, e in file.data.items() if e.y.values and not e.xs[0].values]
    same_x = name in sharing or bool(sharing and not name)
    ranges = [*map(stated_range, entry.xs), *[None] * len(data.xs)]
    points = _points(exercise, data)

    def grids(rows: Dataset) -> Iterator[Grid]:
        """Each stops short of 0, and of wherever a prediction is made."""
        for place, (x, variable) in enumerate(zip(rows.xs, rows.x_variables, strict=True)):
            landmarks = [Fraction(0), *(point[place] for point in points)]
            grid = x_grid(x, ranges[place], landmarks, as_in_0_1_0)
            yield replace(grid, may_tie=rows is data and _may_tie(x, variable, grid, ranges[place]))

    whole = [each for each in problems if _rows_of(each) == (data.xs, data.y)]
    if harder := [each for each in whole if not is_constructed(each)]:
        pairs = zip(data.xs, grids(data), strict=True)
        moving = (None if same_x or len(set(x)) < 3 else grid for x, grid in pairs)
        best = max(harder, key=lambda p: (p.model.intercept, to_fraction(p.real("r2"))))
        return ModelRecipe(best, data, tuple(moving), stated_range(entry.y))
    apart = sorted({each.without for each in derived.values() if each.without})
    core = reduce(Dataset.without, apart, data) if data.n > len(apart) + 2 else data
    return TidyRecipe(
        data,
        pattern_of(core, next(grids(core)), stated_range(entry.y)),
        tuple(dict.fromkeys(each.model for each in problems)),
        tuple(row - 1 for row in apart if core is not data),
        file.variants.tidy,
        same_x,
    )


def _rows_of(problem: Problem) -> object:
    return isinstance(source := problem.source, Dataset) and (source.xs, source.y)


def _points(exercise: Exercise, data: Dataset) -> list[list[Fraction]]:
    own = (step.problem for step in exercise.steps if step.problem and step.problem.source is data)
    asked = (point for each in own for point in each.points[: len(each.settings.predict or ())])
    return [list(map(to_fraction, point)) for point in asked]


def _may_tie(x: Column, variable: Variable, grid: Grid, stated: Range | None) -> bool:
    """Whether x has too little room to vary unless rows share values, and may plausibly do so.

    A series may not, nor a design with as many rows at each level.
    """
    counts = Counter(x.numerators)
    is_cramped = len(counts) > 2 and comb(grid.room + 1, len(counts)) < _ENOUGH_SETS
    fills_range = stated is not None and len(counts) > grid.room and variable.name != "x"
    is_series = fills_range or _COUNTS_TIME.match(variable.name) or variable.style.day_zero
    is_ordered = is_series if len(counts) == len(x) else len(set(counts.values())) == 1
    return is_cramped and not is_ordered
