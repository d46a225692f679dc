"""An exercise as a file that needs nothing else: no data file, and none of the user's options."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from lsq_exact.course.data_sets import Source
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.schema import DataEntry, ExerciseFile, Numeral, VariableEntry
from lsq_exact.course.standard import standard_steps
from lsq_exact.course.toml_file import file_text
from lsq_exact.exact.display import as_ascii, exact_node
from lsq_exact.exact.rounding import terminating
from lsq_exact.exact.values import MAX_DIGITS, Approximate, Real
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import SETTING_NAMES, Settings
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.variable import Variable

Entry = TypeVar("Entry", bound=DataEntry)


def exercise_text(exercise: Exercise) -> str:
    """TOML from which `loading.load_text` makes the same exercise, in any later release too."""
    file, first = self_contained(exercise), exercise.problems.get("")
    steps = file.steps or (standard_steps(first) if first else ())
    return file_text(replace(file, steps=steps))


def self_contained(exercise: Exercise) -> ExerciseFile:
    """The exercise's file with the user's options written in, and the numbers of bare data."""
    file, problems = exercise.file, exercise.problems
    first = problems.get("")
    # A printout says which model it has, and new numbers will come without the printout.
    data = {
        name: replace(entry, **_keys(problems[name].settings, problems[name]))
        if entry.printout
        else entry
        for name, entry in file.data.items()
    }
    file = replace(file, data=data, **_keys(first.settings if first else exercise.settings, first))
    if first is None or file.has_numbers:
        return file
    file, source = _holding(file, first.source), first.source
    if isinstance(source, Summary) and source.printout:
        typed = {name: each for name, each in file.summary.items() if name not in source.margins}
        return replace(file, printout=source.printout, summary=typed, margins={})
    return file


def with_numbers(file: ExerciseFile, sources: Mapping[str, Source]) -> ExerciseFile:
    """The file with these values or statistics in place of its own, by the name of the data set."""
    data = {n: _holding(e, sources[n]) if n in sources else e for n, e in file.data.items()}
    return replace(_holding(file, sources[""]) if "" in sources else file, data=data)


def numeral(value: Real) -> Numeral:
    """A number as an exercise file holds it, exactly."""
    if isinstance(value, Approximate):
        return value.decimal
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    return terminating(value, MAX_DIGITS) or as_ascii(exact_node(value))


def _keys(settings: Settings, problem: Problem | None) -> dict[str, Any]:
    """Settings as a file's keys. Points become numbers, since a date or 2,5 needs its column."""
    typed = {k: tuple(v) if isinstance(v, list) else v for k, v in settings.as_typed().items()}
    keys = dict.fromkeys(SETTING_NAMES) | typed
    keys |= {"notation": typed.get("notation", "")}
    keys |= {name: numeral(value) for name in ("level", "null") if (value := vars(settings)[name])}
    if problem and settings.predict:
        points = [tuple(map(numeral, each)) for each in problem.points[: len(settings.predict)]]
        items = tuple(point if point[1:] else point[0] for point in points)
        keys["predict"] = items if items[1:] else items[0]
        observed = problem.given.get("original_observed", problem.given.get("observed"))
        if settings.observed is not None and isinstance(observed, Real):
            keys["observed"] = numeral(observed)
    return keys


def _holding(entry: Entry, source: Source) -> Entry:
    variables = (*source.x_variables, source.y_variable)
    stated = (*(*entry.xs, *[VariableEntry()] * len(variables))[: len(variables) - 1], entry.y)
    columns: Sequence[Iterable[Fraction]] = (
        [()] * len(variables) if isinstance(source, Summary) else (*source.xs, source.y)
    )
    *xs, y = (
        replace(_described(own, variable), values=tuple(_cell(v, variable) for v in column))
        for own, variable, column in zip(stated, variables, columns, strict=True)
    )
    entry = replace(entry, x=tuple(xs) if xs[1:] else xs[0], y=y, without=None, only=())
    if not isinstance(source, Summary):
        groups = next((x.groups for x in source.x_variables if x.groups), None)
        return replace(entry, groups=entry.groups or groups)
    statistics = {name: numeral(value) for name, value in source.statistics.items()}
    margins = {name: numeral(value) for name, value in source.margins.items()}
    return replace(entry, summary=statistics, margins=margins, given={}, printout="")


def _described(entry: VariableEntry, variable: Variable) -> VariableEntry:
    name, unit, aliases, symbol = variable.name, variable.unit, variable.aliases, variable.symbol
    return replace(entry, name=name, unit=unit, aliases=aliases, symbol=symbol)


def _cell(value: Fraction, variable: Variable) -> Numeral:
    return variable.groups[value == 1] if variable.groups else numeral(value)
