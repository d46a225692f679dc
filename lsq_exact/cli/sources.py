"""Every command reads its SOURCE here. Exercises and files are imported only when they are used."""

import re
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from lsq_exact.cli.options import DataOptions
from lsq_exact.cli.output import warn
from lsq_exact.exact.errors import InputError
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings, level_of, number_of, statistics_of
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.variable import Variable
from lsq_exact.tables.inline import read_values

if TYPE_CHECKING:
    from lsq_exact.course.exercise import Exercise

_ROWS_BEFORE_PROGRESS = 200_000


def is_given(source: str | None, data: DataOptions) -> bool:
    return source is not None or bool(data.x or data.y or data.given)


def is_course_number(source: str | None) -> bool:
    return bool(source and re.fullmatch(r"[0-9]{1,9}", source) and not Path(source).is_file())


def settings_from(data: DataOptions) -> Settings:
    several = len(data.x or ()) > 1
    return Settings(
        data.route,
        None if data.notation is None else Notation.named(data.notation),
        None if data.predict is None or several else number_of(data.predict, "--predict"),
        None if data.level is None else level_of(data.level),
    )


def point_from(data: DataOptions, settings: Settings) -> tuple[Fraction, ...] | None:
    """Where to predict, with a value for each predictor."""
    if data.predict is not None and len(data.x or ()) > 1:
        return tuple(read_values(data.predict))
    return None if settings.at is None else (settings.at,)


def material_from(source: str | None, data: DataOptions) -> tuple[Dataset | Summary, Settings]:
    """The data or statistics, of any number of predictors, and how to work them."""
    if not _is_exercise(source):
        return _bare_data(source, data), settings_from(data)
    problem = problem_from(source, data)
    return problem.source, Settings(problem.route, problem.notation, problem.at, problem.level)


def problem_from(source: str | None, data: DataOptions) -> Problem:
    if _is_exercise(source):
        exercise = exercise_from(source, data)
        if exercise.problem is None:
            raise InputError(f"Exercise {exercise.id} has no data. Choose another, or give data.")
        return exercise.problem
    if len(data.x or ()) > 1:
        raise InputError("This command works on one predictor. Give --x once.")
    return settings_from(data).problem(_bare_data(source, data))


def exercise_from(source: str | None, data: DataOptions) -> "Exercise":
    exercise, *others = exercises_from([] if source is None else [source], data)
    if others:
        raise InputError(f"{source} holds {len(others) + 1} exercises. Name one of its files.")
    return exercise


def exercises_from(sources: list[str] | None, data: DataOptions) -> list["Exercise"]:
    from lsq_exact.course import building, loading

    def load(source: str | None) -> list["Exercise"]:
        if source is None or not _is_exercise(source):
            name = re.sub(r"\W+", "-", Path(source or "-").stem).strip("-") or "data"
            return [building.standard_exercise(problem_from(source, data), name)]
        if is_given(None, data):
            raise InputError(f"{source} has its own data. Leave out either it or --x and --y.")
        if data.x_name or data.y_name or data.x_unit or data.y_unit:
            raise InputError(f"{source} names its own variables. Leave out the names and units.")
        if is_course_number(source):
            return [loading.load_number(int(source), settings_from(data))]
        if Path(source).is_dir():
            return loading.load_folder(Path(source), settings_from(data))
        return [loading.load_file(Path(source), settings_from(data))]

    return [exercise for source in sources for exercise in load(source)] if sources else load(None)


def _is_exercise(source: str | None) -> bool:
    if not source:
        return False
    return is_course_number(source) or source.lower().endswith(".toml") or Path(source).is_dir()


def _bare_data(source: str | None, data: DataOptions) -> Dataset | Summary:
    if data.given:
        if source or data.x or data.y:
            raise InputError("Give either data or --given statistics, not both.")
        statistics = statistics_of(_pairs(data.given), settings_from(data).notation)
        return Summary(
            statistics, _named("x", data.x_name, data.x_unit), _named("y", data.y_name, data.y_unit)
        )
    dataset = _from_file(Path(source), data) if source else _from_values(data)
    first, *others = dataset.x_variables
    return replace(
        dataset,
        x_variables=(_named(first.name, data.x_name, data.x_unit), *others),
        y_variable=_named(dataset.y_variable.name, data.y_name, data.y_unit),
    )


def _named(default: str, name: str, unit: str) -> Variable:
    return Variable(name or default, unit)


def _pairs(given: list[str]) -> list[tuple[str, str]]:
    items = re.split(r"[,;\s]+(?=[^\W\d][^=,;\s]*\s*=)", " ".join(given).strip())
    if malformed := [item for item in items if item.count("=") != 1]:
        raise InputError(f"--given takes NAME=VALUE, such as n=5, not {malformed[0][:40]!r}.")
    return [(name, value) for name, value in (item.split("=") for item in items)]


def _from_values(data: DataOptions) -> Dataset:
    if not data.x or data.y is None:
        raise InputError(
            "There is no data. Give an exercise's number, a file, or both --x and --y, "
            "as in --x 1,2,3,4,5 --y 2,4,5,4,5."
        )
    names = ["x"] if len(data.x) == 1 else [f"x{i}" for i in range(1, len(data.x) + 1)]
    return Dataset(
        tuple(map(read_values, data.x)), read_values(data.y), tuple(map(Variable, names))
    )


def _from_file(path: Path, data: DataOptions) -> Dataset:
    from lsq_exact.tables.columns import read_columns

    found = read_columns(
        path, data.x or (), data.y, data.sheet, _show_progress, decimal=data.decimal
    )
    for note in found.notes:
        warn(note)
    variables = tuple(map(Variable, found.x_names))
    return Dataset(found.xs, found.y, variables, Variable(found.y_name), found.skipped_rows)


def _show_progress(rows: int) -> None:
    if rows >= _ROWS_BEFORE_PROGRESS and sys.stderr.isatty():
        print(f"Read {rows:,} rows", end="\r", file=sys.stderr, flush=True)
