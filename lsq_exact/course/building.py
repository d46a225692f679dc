"""From a checked file, or from bare data, to an exercise."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache

from lsq_exact.course import exhibits
from lsq_exact.course.data_sets import asked_of, problems_of, settings_of
from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.course.faults import Faults
from lsq_exact.course.overrides import check_overrides
from lsq_exact.course.schema import FORMAT, ExerciseFile, Rules, StepEntry
from lsq_exact.course.scheme import check_rules, under_rules
from lsq_exact.course.standard import standard_steps
from lsq_exact.exact.errors import InputError
from lsq_exact.questions.formulas import holds
from lsq_exact.questions.kinds import KINDS_OF_QUESTION, question_of
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.wording import listed

_ID = re.compile(r"\w[\w.-]{0,63}")
# These stand before the questions' ids in marks.csv.
MARKS_COLUMNS = ("student", "variant", "score", "out_of", "needs_review")


def build(file: ExerciseFile, faults: Faults, overrides: Settings | None = None) -> Exercise:
    """The exercise that a file states. The user's `overrides` outrank its own settings."""
    settings = settings_of(file, len(file.xs), faults)
    if overrides:
        check_overrides(file, settings, overrides)
        settings = settings.overridden_by(overrides)
    return _assembled(file, settings, problems_of(file, settings, faults), faults)


def standard_exercise(problem: Problem, name: str = "data") -> Exercise:
    """The standard questions about a problem. A slope's standard error is given to be used."""
    xs = listed(variable.name for variable in problem.predictors)
    title = f"Least squares: {problem.y_variable.name} against {xs}"
    steps = standard_steps(problem, tested=True) if "se_slope" in problem.given else ()
    file = ExerciseFile(FORMAT, title, name, steps=steps)
    return _assembled(file, problem.settings, {"": problem}, Faults(name))


def _assembled(
    file: ExerciseFile, settings: Settings, problems: Mapping[str, Problem], faults: Faults
) -> Exercise:
    bare = Exercise(file, settings, problems, ())
    # A step on a data set that is at fault would only repeat that fault.
    broken = file.data_sets.keys() - problems.keys()
    if not broken:
        _check_whole(bare, faults)
    # Steps that ask in the same way share one problem, and so are marked together.
    first, steps, asked = problems.get(""), [], cache(asked_of)
    for number, entry in enumerate(file.steps or (standard_steps(first) if first else ()), 1):
        with faults.noting(place := f"step {number}"):
            if entry.data not in broken:
                steps.append(_step(entry, _subject(entry, bare, asked), faults, place))
    if not faults.found and not any(
        s.question and s.question.points and s.rules.points != 0 for s in steps
    ):
        faults.add("", "it has no questions. Give x and y values, or steps that ask something.")
    faults.raise_any()
    if first and not _shows_data(steps, first):
        steps.insert(0, Step("The data", "", _opening(first), first, None, "", ()))
    usual = Rules(digits=settings.course.digits)
    return replace(bare, steps=tuple(under_rules(_with_distinct_ids(steps), file, usual, faults)))


def _opening(problem: Problem) -> tuple[str, ...]:
    if problem.data is None:
        return ("output",) if problem.is_printout and "line" in problem else ("data",)
    return ("data",) if problem.predictors[1:] else ("data", "scatter")


def _check_whole(exercise: Exercise, faults: Faults) -> None:
    with faults.noting(""):
        check_rules(exercise.file)
    with faults.noting("marking"):
        check_rules(exercise.file.marking)
    with faults.noting("story"):
        exercise.words(exercise.file.story)
    for number, condition in enumerate(exercise.file.variants.keep, 1):
        with faults.noting(f"variants, keep {number}"):
            holds(condition, exercise.problems)


def _shows_data(steps: list[Step], problem: Problem) -> bool:
    """A plot is enough where nothing is to be worked out."""
    about_it = [step for step in steps if step.problem and step.problem.source is problem.source]
    only_read = all(step.question.form == "choices" for step in about_it if step.question)
    enough = ("data", "output", *("scatter", "fit") * only_read)
    return any(shown.startswith(enough) for step in about_it for shown in step.show)


def _step(entry: StepEntry, subject: Subject, faults: Faults, place: str) -> Step:
    for shown in (*entry.show, *entry.show_after):
        with faults.noting(place):
            exhibits.check(shown, subject.problems)
    for template in (entry.title, entry.text, entry.why, entry.after):
        with faults.noting(place):
            subject.words(template)
    if entry.id and not _ID.fullmatch(entry.id):
        faults.add(place, "an id is up to 64 letters, digits, dots, hyphens and underscores.")
    if entry.id.lower() in MARKS_COLUMNS:
        faults.add(place, f"the id {entry.id} is a column of a class's marks. Choose another.")
    question = question_of(entry, subject)
    if not question and (entry.prompt or not (entry.text or entry.show)):
        raise InputError(f"it asks nothing. Add text, or one of {', '.join(KINDS_OF_QUESTION)}.")
    check_rules(entry, question)
    if question and any(shown.startswith("anova") for shown in entry.show):
        question = replace(question, stated=question.stated | exhibits.IN_AN_ANOVA)
    reading = entry.title or (question.title if question else ""), entry.text, entry.show
    closing = entry.after, entry.show_after
    return Step(
        *reading, subject.problems.get(""), question, *closing, entry.data, entry.why, entry
    )


def _subject(
    entry: StepEntry, exercise: Exercise, asked: Callable[[Problem, Settings], Problem]
) -> Subject:
    problems = dict(exercise.problems)
    if problem := problems.get(entry.data):
        problems[""] = asked(problem, settings_of(entry, len(problem.predictors)))
    elif entry.data:
        raise InputError(f"there is no data set {entry.data!r}. Add [data.{entry.data}].")
    return Subject(entry.data, problems, exercise.notation, exercise.file.design)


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
