"""From a checked file, or from bare data, to an exercise."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from lsq_exact.course import exhibits
from lsq_exact.course.asking import Setting, question_of
from lsq_exact.course.exercise import Exercise, Step, filled
from lsq_exact.course.schema import (
    FORMAT,
    DataEntry,
    ExerciseFile,
    Faults,
    StepEntry,
    VariableEntry,
)
from lsq_exact.course.standard import standard_steps
from lsq_exact.exact.errors import InputError
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem, Summary
from lsq_exact.regression.settings import Settings, level_of, number_of, statistics_of
from lsq_exact.regression.variable import Variable
from lsq_exact.tables.inline import column_of

_ID = re.compile(r"\w[\w.-]{0,63}")


def build(file: ExerciseFile, faults: Faults, overrides: Settings | None = None) -> Exercise:
    """`overrides` are the user's own options, which outrank the file's."""
    settings = _settings(file, faults).overridden_by(overrides or Settings())
    first = DataEntry(file.x, file.y, file.summary)
    problems: dict[str, Problem] = {}
    for name, entry in {"": first, **file.data}.items():
        if name or entry.summary or entry.x.values or entry.y.values:
            with _noting(faults, f"data, {name}" if name else "the data"):
                problems[name] = settings.problem(_source(entry, first))
            if name not in problems:
                # Each step would only repeat this fault.
                faults.raise_any()
    return _assembled(file, settings.notation or Notation(), problems, faults)


def standard_exercise(problem: Problem, name: str = "data") -> Exercise:
    title = f"{problem.y_variable.name} against {problem.x_variable.name}"
    file = ExerciseFile(FORMAT, f"Least squares: {title}", name)
    return _assembled(file, problem.notation, {"": problem}, Faults(name))


def _assembled(
    file: ExerciseFile, notation: Notation, problems: Mapping[str, Problem], faults: Faults
) -> Exercise:
    first = problems.get("")
    entries = file.steps or (standard_steps(first) if first else ())
    steps = []
    with _noting(faults, "story"):
        filled(file.story, first, problems, notation)
    for number, entry in enumerate(entries, 1):
        with _noting(faults, f"step {number}"):
            steps.append(_step(entry, file, notation, problems))
    if not faults.found and not any(step.question for step in steps):
        faults.add("", "it has no questions. Give x and y values, or steps that ask something.")
    faults.raise_any()
    if first and not any({"data", "output"} & set(step.show) for step in steps):
        show = ("data", "scatter") if first.data else ("data",)
        steps.insert(0, Step("The data", "", show, first, Model(), None, "", ()))
    return Exercise(file, notation, problems, tuple(_with_distinct_ids(steps)))


def _step(
    entry: StepEntry, file: ExerciseFile, notation: Notation, problems: Mapping[str, Problem]
) -> Step:
    if entry.data and entry.data not in problems:
        raise InputError(f"there is no data set {entry.data!r}. Add [data.{entry.data}].")
    if entry.id and not _ID.fullmatch(entry.id):
        raise InputError(
            "an id is made of up to 64 letters, digits, dots, hyphens and underscores."
        )
    problem = problems.get(entry.data)
    if problem and entry.predict is not None:
        problem = replace(problem, at=number_of(str(entry.predict), "predict"))
    for exhibit in (*entry.show, *entry.show_after):
        exhibits.check(exhibit, problem)
    model = Model(entry.degree, entry.intercept)
    words = partial(filled, problem=problem, problems=problems, notation=notation)
    for template in (entry.title, entry.text, entry.after):
        words(template)
    question, title = question_of(entry, Setting(problem, model, notation, file.design, words)) or (
        None,
        "",
    )
    return Step(
        entry.title or title,
        entry.text,
        entry.show,
        problem,
        model,
        question,
        entry.after,
        entry.show_after,
    )


def _with_distinct_ids(steps: list[Step]) -> Iterator[Step]:
    """A repeat takes a suffix: slope, slope_2."""
    taken: Counter[str] = Counter()
    for step in steps:
        if step.question is None:
            yield step
            continue
        name = step.question.id
        while taken[name]:
            taken[step.question.id] += 1
            name = f"{step.question.id}_{taken[step.question.id]}"
        taken[name] += 1
        yield replace(step, question=replace(step.question, id=name))


def _settings(file: ExerciseFile, faults: Faults) -> Settings:
    settings = Settings(route=file.route)
    with _noting(faults, "notation"):
        settings = replace(settings, notation=Notation.named(file.notation))
    with _noting(faults, "predict"):
        if file.predict is not None:
            settings = replace(settings, at=number_of(str(file.predict), "predict"))
    with _noting(faults, "level"):
        if file.level is not None:
            settings = replace(settings, level=level_of(str(file.level)))
    return settings


def _source(entry: DataEntry, first: DataEntry) -> Dataset | Summary:
    x, y = _variable(entry.x, first.x, "x"), _variable(entry.y, first.y, "y")
    if entry.summary:
        if entry.x.values or entry.y.values:
            raise InputError("it has both values and a summary. Keep one.")
        return Summary(statistics_of((k, str(v)) for k, v in entry.summary.items()), x, y)
    across = column_of(entry.x.values or first.x.values, x.name)
    data = Dataset((across,), column_of(entry.y.values or first.y.values, y.name), (x,), y)
    return data if entry.without is None else data.without(entry.without)


def _variable(entry: VariableEntry, first: VariableEntry, letter: str) -> Variable:
    named = entry if entry.name else first
    return Variable(named.name or letter, named.unit, named.aliases)


@contextmanager
def _noting(faults: Faults, place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        faults.add(place, error)
