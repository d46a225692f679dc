"""The data sets of an exercise file, each as a problem."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import fields, replace
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from lsq_exact.course.faults import Faults
from lsq_exact.course.schema import DataEntry, ExerciseFile, Inquiry, VariableEntry
from lsq_exact.exact.errors import InputError
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import SETTING_NAMES, Settings, number_of
from lsq_exact.regression.stated_statistics import statistics_of, summary_of
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.variable import Variable
from lsq_exact.tables.inline import select_values

Source = Dataset | Summary

# These speak of the first data set's own columns and rows, so one with another x starts afresh.
_OF_THESE_COLUMNS = ("degree", "intercept", "transform", "groups", "row", "observed")
# Given figures that no longer hold when a step changes one of these.
_OUTDATED = {"null": "[tp](_b.*)?", "alternative": "p(_b.*)?", "level": ".*_(low|high|critical)"}


def settings_of(entry: Inquiry, predictors: int, faults: Faults | None = None) -> Settings:
    """The settings that a file, a data set or a step states. With `faults`, each is noted there."""
    stated = {key.name: getattr(entry, key.name) for key in fields(entry)}
    points = stated["predict"]
    if predictors > 1 and isinstance(points, tuple) and not any(map(_is_a_point, points)):
        stated["predict"] = (points,)
    read: dict[str, Any] = {}
    for name in (name for name in SETTING_NAMES if stated.get(name) is not None):
        with faults.noting(name) if faults else nullcontext():
            # An empty list undoes what the first data set states.
            value = stated[name]
            read[name] = () if value == () else getattr(Settings.read(**{name: value}), name)
    return Settings(**read)


def problems_of(file: ExerciseFile, settings: Settings, faults: Faults) -> dict[str, Problem]:
    """The problem of each data set that is not at fault. `settings` are the whole file's."""
    problems: dict[str, Problem] = {}
    for name, entry in file.data_sets.items():
        with faults.noting(f"data, {name}" if name else "the data"):
            first = problems.get("")
            if name and not first and "" in file.data_sets and not entry.has_numbers:
                continue
            own = _settings_for(entry, file, settings) if name else settings
            problems[name] = _problem(entry, file, own, first)
            problems[name].sheet  # noqa: B018 - dependent columns show now
            for variable in (*entry.xs, entry.y):
                stated_range(variable)
    return problems


def first_problem(file: ExerciseFile, overrides: Settings) -> Problem:
    """The problem of a checked file's first data set, apart from any steps."""
    if not file.data_sets:
        raise InputError(f"Exercise {file.id} has no data. Choose another, or give data.")
    name, entry = next(iter(file.data_sets.items()))
    settings = settings_of(file, len(file.xs)).overridden_by(overrides)
    return _problem(entry, file, _settings_for(entry, file, settings) if name else settings, None)


def asked_of(problem: Problem, stated: Settings) -> Problem:
    """A data set's problem, as a step's own point or test changes it."""
    old, new, source = problem.settings, _with_point(problem.settings, stated), problem.source
    if isinstance(source, Summary):
        changed = Problem(
            Summary({}, source.x_variables), replace(new, predict=None, observed=None)
        )
        stale = [
            p for key, p in _OUTDATED.items() if getattr(problem, key) != getattr(changed, key)
        ]
        kept = {k: v for k, v in source.statistics.items() if not re.fullmatch("|".join(stale), k)}
        if len(kept) < len(source.statistics):
            margins = {name: each for name, each in source.margins.items() if name in kept}
            source = replace(source, statistics=kept, margins=margins)
    return problem if new == old else Problem(source, new)


def stated_range(entry: VariableEntry) -> tuple[Fraction, Fraction] | None:
    """The least and the greatest value that a variable may have in a variant."""
    ends = [number_of(str(end), "range") for end in entry.range]
    if ends and (len(ends) != 2 or ends[0] >= ends[1]):
        raise InputError("a range is a least value and a greater one, as in range = [1, 10].")
    return (ends[0], ends[1]) if ends else None


def _is_a_point(item: object) -> bool:
    return isinstance(item, tuple) or bool(re.search("[;,]", str(item)))


def _with_point(settings: Settings, stated: Settings) -> Settings:
    """A new x to predict at leaves behind the y that was observed at the old one."""
    return replace(settings, observed=None if stated.predict else settings.observed).overridden_by(
        stated
    )


def _settings_for(entry: DataEntry, file: ExerciseFile, shared: Settings) -> Settings:
    count = len(entry.only) or max(len(entry.xs), 0 if entry.has_numbers else len(file.xs))
    dropped: dict[str, Any] = {}
    if entry.statistics or entry.printout or any(x.values for x in entry.xs):
        dropped |= dict.fromkeys(_OF_THESE_COLUMNS)
    if count != len(file.xs):
        dropped |= dict.fromkeys(("predict", "observed", "groups"))
    if entry.without is not None and entry.without == shared.row:
        dropped["row"] = None
    return _with_point(replace(shared, **dropped), settings_of(entry, count))


def _problem(
    entry: DataEntry, file: ExerciseFile, settings: Settings, first: Problem | None
) -> Problem:
    source: Source
    if entry.statistics or entry.printout:
        source, settings = _summary(entry, file, settings)
    elif first and not entry.has_numbers:
        # The very same object, where nothing is renamed: pages then print it only once.
        is_renamed = any(each.name for each in (*entry.xs, entry.y))
        source = _named(first.source, entry, file) if is_renamed else first.source
    else:
        xs = [x.values or other.values for x, other in _beside(entry.xs, file.xs)]
        found = select_values(xs, entry.y.values or file.y.values, settings.groups or None)
        source = _named(Dataset.of(found), entry, file)
    if entry.without is None and not entry.only:
        return Problem(source, settings)
    if isinstance(source, Summary):
        raise InputError("a summary has no rows or columns to leave out. Give the values.")
    source = _with_only(source, entry.only) if entry.only else source
    return Problem(source if entry.without is None else source.without(entry.without), settings)


def _summary(entry: DataEntry, file: ExerciseFile, settings: Settings) -> tuple[Source, Settings]:
    if entry.y.values or any(x.values for x in entry.xs):
        raise InputError("it has both values and a summary. Keep one.")
    # In a file sse is always the residual sum, whichever letters the student's course uses.
    pairs = [("ssres" if k == "sse" else k, str(v)) for k, v in entry.statistics.items()]
    symbols = (
        ("x", (entry.xs[0].symbol or file.xs[0].symbol)),
        ("y", entry.y.symbol or file.y.symbol),
    )
    letters = tuple(pair for pair in symbols if pair[1])
    if entry.xs[1:] and not entry.printout:
        variables = tuple(map(Variable, settings.model(len(entry.xs)).named("x")))
        summary = Summary(statistics_of(pairs, settings, len(variables), letters), variables)
    else:
        summary, settings = summary_of(pairs, settings, entry.printout, letters)
    if stray := entry.margins.keys() - summary.statistics.keys():
        raise InputError(f"margins names {min(stray)}, which is not given. Remove it.")
    margins = {name: abs(number_of(str(each), name)) for name, each in entry.margins.items()}
    return _named(replace(summary, margins={**summary.margins, **margins}), entry, file), settings


def _named(source: Source, entry: DataEntry, file: ExerciseFile) -> Source:
    """The source with the names that its entry gives, or else the first data set's."""
    if len(entry.xs) > len(source.x_variables):
        raise InputError(f"x names {len(entry.xs)} predictors, and the figures have fewer.")
    stated = _beside((*entry.xs, *[VariableEntry()] * len(source.x_variables)), file.xs)
    xs = (_variable(found, *pair) for found, pair in zip(source.x_variables, stated, strict=False))
    y = _variable(source.y_variable, entry.y, file.y)
    return replace(source, x_variables=tuple(xs), y_variable=y)


def _beside(
    own: Sequence[VariableEntry], first: Sequence[VariableEntry]
) -> list[tuple[VariableEntry, VariableEntry]]:
    """Each predictor with the first data set's in the same place. One with no x has them all."""
    pairs = list(zip_longest(own, first, fillvalue=VariableEntry()))
    return pairs[: len(own)] if any(x.values for x in own) else pairs


def _variable(found: Variable, entry: VariableEntry, first: VariableEntry) -> Variable:
    named = entry if entry.name else first
    symbol = entry.symbol or named.symbol
    if symbol and not (len(symbol) == 1 and symbol.isalpha()):
        raise InputError(f"a symbol is one letter, such as w, not {symbol[:40]!r}.")
    name = named.name or found.name
    return replace(found, name=name, unit=named.unit, aliases=named.aliases, symbol=symbol)


def _with_only(data: Dataset, names: Sequence[str]) -> Dataset:
    known = [variable.name for variable in data.x_variables]
    if not set(names) <= set(known):
        raise InputError(f"only may hold the names of predictors: {', '.join(known)}.")
    places = [known.index(name) for name in names]
    xs, variables = (tuple(each[i] for i in places) for each in (data.xs, data.x_variables))
    return replace(data, xs=xs, x_variables=variables)  # type: ignore[arg-type]
