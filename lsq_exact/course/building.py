"""From a checked file, or from bare data, to an exercise."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from lsq_exact.course import exhibits
from lsq_exact.course.data_sets import fits_of, problems_of
from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.course.faults import Faults
from lsq_exact.course.schema import FORMAT, ExerciseFile, Rules, StepEntry, VariableEntry
from lsq_exact.course.scheme import check_rules, under_rules
from lsq_exact.course.standard import standard_steps
from lsq_exact.exact.errors import InputError
from lsq_exact.questions.formulas import holds
from lsq_exact.questions.kinds import KINDS_OF_QUESTION, question_of
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.linear_model import model_of
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings, level_of, number_of

_ID = re.compile(r"\w[\w.-]{0,63}")
# These stand before the questions' ids in marks.csv.
MARKS_COLUMNS = ("student", "variant", "score", "out_of", "needs_review")


def build(file: ExerciseFile, faults: Faults, overrides: Settings | None = None) -> Exercise:
    """`overrides` are the user's own options, which outrank the file's."""
    settings = _settings(file, faults).overridden_by(overrides or Settings())
    return _assembled(file, settings, problems_of(file, settings, faults), faults)


def standard_exercise(problem: Problem, name: str = "data") -> Exercise:
    x, y = (VariableEntry(v.name, v.unit) for v in (problem.x_variable, problem.y_variable))
    file = ExerciseFile(FORMAT, f"Least squares: {y.name} against {x.name}", name, x=x, y=y)
    settings = Settings(problem.route, problem.notation, problem.at, problem.level)
    return _assembled(file, settings, {"": problem}, Faults(name))


def _assembled(
    file: ExerciseFile, settings: Settings, problems: Mapping[str, Problem], faults: Faults
) -> Exercise:
    bare = Exercise(file, settings, problems, fits_of(file, problems), ())
    # A step on a data set that is at fault would only repeat that fault.
    broken = file.data_sets.keys() - problems.keys()
    if not broken:
        _check_whole(bare, faults)
    first, steps = problems.get(""), []
    for number, entry in enumerate(file.steps or (standard_steps(first) if first else ()), 1):
        if entry.data not in broken and (step := _step(entry, bare, faults, f"step {number}")):
            steps.append(step)
    if not faults.found and not any(
        s.question and s.question.points and s.rules.points != 0 for s in steps
    ):
        faults.add("", "it has no questions. Give x and y values, or steps that ask something.")
    faults.raise_any()
    if first and not _shows_data(steps, first):
        show = ("data", "scatter") if first.data else ("data",)
        steps.insert(0, Step("The data", "", show, first, Model(), None, "", ()))
    return replace(bare, steps=tuple(under_rules(_with_distinct_ids(steps), file, Rules(), faults)))


def _check_whole(exercise: Exercise, faults: Faults) -> None:
    with faults.noting(""):
        check_rules(exercise.file)
    with faults.noting("marking"):
        check_rules(exercise.file.marking)
    with faults.noting("story"):
        exercise.words(exercise.file.story)
    for number, condition in enumerate(exercise.file.variants.keep, 1):
        with faults.noting(f"variants, keep {number}"):
            holds(condition, exercise.fits)


def _shows_data(steps: list[Step], problem: Problem) -> bool:
    about_it = (step for step in steps if step.problem and step.problem.source is problem.source)
    return any(shown.startswith(("data", "output")) for step in about_it for shown in step.show)


def _step(entry: StepEntry, exercise: Exercise, faults: Faults, place: str) -> Step | None:
    """None if it is too much at fault to be built."""
    with faults.noting(place):
        subject = _subject(entry, exercise)
        for shown in (*entry.show, *entry.show_after):
            with faults.noting(place):
                exhibits.check(shown, subject.data and subject.fit, exercise.fits)
        for template in (entry.title, entry.text, entry.why, entry.after):
            with faults.noting(place):
                subject.words(template)
        if entry.id and not _ID.fullmatch(entry.id):
            faults.add(place, "an id is up to 64 letters, digits, dots, hyphens and underscores.")
        if entry.id.lower() in MARKS_COLUMNS:
            faults.add(place, f"the id {entry.id} is a column of a class's marks. Choose another.")
        question = question_of(entry, subject)
        if not question and (entry.prompt or not (entry.text or entry.show)):
            kinds = ", ".join(KINDS_OF_QUESTION)
            raise InputError(f"it asks nothing. Add text, or one of {kinds}.")
        check_rules(entry, question)
        reading = entry.title or (question.title if question else ""), entry.text, entry.show
        return Step(
            *reading,
            subject.data,
            subject.model,
            question,
            entry.after,
            entry.show_after,
            entry.data,
            entry.why,
            entry,
        )
    return None


def _subject(entry: StepEntry, exercise: Exercise) -> Subject:
    problem = exercise.problems.get(entry.data)
    if entry.data and not problem:
        raise InputError(f"there is no data set {entry.data!r}. Add [data.{entry.data}].")
    model = model_of(exercise.fits[entry.data]) if problem else Model()
    if problem and entry.predict is not None:
        problem = replace(problem, at=number_of(str(entry.predict), "predict"))
    return Subject(
        entry.data, problem, model, exercise.fits, exercise.notation, exercise.file.design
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
    with faults.noting("notation"):
        settings = replace(settings, notation=Notation.named(file.notation))
    with faults.noting("predict"):
        if file.predict is not None:
            settings = replace(settings, at=number_of(str(file.predict), "predict"))
    with faults.noting("level"):
        if file.level is not None:
            settings = replace(settings, level=level_of(str(file.level)))
    return settings
