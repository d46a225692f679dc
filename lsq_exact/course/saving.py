"""An exercise as a file that needs nothing else: no data file, and none of the user's options."""

from dataclasses import replace
from fractions import Fraction

from lsq_exact.course.exercise import Exercise
from lsq_exact.course.schema import ExerciseFile, Numeral
from lsq_exact.course.standard import standard_steps
from lsq_exact.course.toml_file import file_text
from lsq_exact.exact.display import as_ascii, exact_node
from lsq_exact.exact.rounding import terminating
from lsq_exact.exact.values import MAX_DIGITS, Approximate, Real
from lsq_exact.regression.problem import USUAL_LEVEL
from lsq_exact.regression.summary import Summary


def exercise_text(exercise: Exercise) -> str:
    """TOML from which `loading.load_text` makes the same exercise, in any later release too."""
    file, first = self_contained(exercise), exercise.problems.get("")
    steps = file.steps or (standard_steps(first) if first else ())
    return file_text(replace(file, steps=steps))


def self_contained(exercise: Exercise) -> ExerciseFile:
    """The exercise's file with the user's options written in, and the numbers of bare data."""
    settings = exercise.settings
    return replace(
        _with_numbers(exercise),
        route=settings.route,
        notation=",".join(exercise.notation.choices),
        predict=None if settings.at is None else numeral(settings.at),
        level=numeral(settings.level) if settings.level not in (None, USUAL_LEVEL) else None,
    )


def numeral(value: Real) -> Numeral:
    """A number as an exercise file holds it, exactly."""
    if isinstance(value, Approximate):
        return value.decimal
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    return terminating(value, MAX_DIGITS) or as_ascii(exact_node(value))


def _with_numbers(exercise: Exercise) -> ExerciseFile:
    file, first = exercise.file, exercise.problems.get("")
    if first is None or "" in file.data_sets:
        return file
    if isinstance(source := first.source, Summary):
        return replace(file, summary={k: numeral(v) for k, v in source.statistics.items()})
    x, y = (tuple(map(numeral, column)) for column in (source.x, source.y))
    return replace(file, x=replace(file.x, values=x), y=replace(file.y, values=y))
