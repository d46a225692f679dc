"""An exercise's reading matter as blocks, for a lesson, a key or a worksheet."""

from collections.abc import Callable, Iterable, Iterator

from lsq_exact.course import exhibits
from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.course.questions import Question
from lsq_exact.course.tasks import AlgebraTask, ChoiceTask
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.numbers import Undefined
from lsq_exact.exact.rounding import brief
from lsq_exact.regression import working
from lsq_exact.regression.linear_model import Fit, coefficients_of, fit_model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.report import figures
from lsq_exact.report.derivation import step_blocks
from lsq_exact.report.document import Block, Numbered, Table, maths, text

Drawer = Callable[[Step, Notation, str], Iterable[Block]]


def paragraphs(words: str) -> list[Block]:
    """Blank lines part paragraphs, and other line ends are only wrapping."""
    return [text(" ".join(part.split())) for part in words.split("\n\n") if part.strip()]


def before_question(exercise: Exercise, step: Step, conceal: bool = False) -> list[Block]:
    """With `conceal`, as on a worksheet, nothing that is worked out appears."""
    shown = [e for e in step.show if not conceal or exhibits.split(e)[0] in exhibits.GIVEN]
    words = exercise.words(step.text, step, conceal)
    return [*paragraphs(words), *exhibit_blocks(exercise, step, shown)]


def after_question(exercise: Exercise, step: Step) -> list[Block]:
    words = exercise.words(step.after, step)
    return [*paragraphs(words), *exhibit_blocks(exercise, step, step.show_after)]


def option_blocks(question: Question) -> list[Block]:
    if not isinstance(question.task, ChoiceTask):
        return []
    return [Numbered(f"{letter})", text(c.text)) for letter, c in question.task.lettered.items()]


def exhibit_blocks(exercise: Exercise, step: Step, shown: Iterable[str]) -> Iterator[Block]:
    for kind, subject in map(exhibits.split, shown):
        yield from _DRAWERS[kind](step, exercise.notation, subject)


def prepare_algebra(exercise: Exercise) -> None:
    """Does whatever needs SymPy ahead of time; the results are cached."""
    for step in exercise.steps:
        slow = [e for e in (*step.show, *step.show_after) if e.startswith(exhibits.NEED_NOTHING)]
        list(exhibit_blocks(exercise, step, slow))
        if step.question and isinstance(task := step.question.task, AlgebraTask):
            task.judge(task.answer())


def _problem(step: Step) -> Problem:
    assert step.problem, "checked when the exercise was loaded"
    return step.problem


def _fit(step: Step) -> Fit:
    problem = _problem(step)
    return (
        fit_model(problem.data, step.model) if problem.data and not step.model.is_line else problem
    )


def _output(step: Step, notation: Notation, subject: str) -> Iterator[Block]:
    """The coefficients as a statistics package prints them. `output:full` adds t and p."""
    fit = _fit(step)
    heads = ("Term", "Coef", "SE Coef", "t", "p")[: 5 if subject == "full" else 3]
    rows = [(c.term, c.estimate, c.se, c.t, c.p)[: len(heads)] for c in coefficients_of(fit)]
    cells = [
        [v if isinstance(v, str) else "" if isinstance(v, Undefined) else brief(v) for v in row]
        for row in rows
    ]
    yield Table(heads, tuple(map(tuple, cells)), align="lrrrr"[: len(heads)])
    labels = {"s": "S", "r2": "R-sq", "n": "n"}
    values = {label: fit[name] for name, label in labels.items()}
    yield text(
        ", ".join(f"{k} = {brief(v)}" for k, v in values.items() if not isinstance(v, Undefined))
    )


def _warnings(step: Step, notation: Notation, subject: str) -> list[Block]:
    from lsq_exact.regression.diagnostics import diagnose

    found: list[Block] = [text(each.message, tone="warning") for each in diagnose(_fit(step))]
    return found or [text("The tutor's checks find nothing amiss.")]


def _derivation(step: Step, notation: Notation, key: str) -> list[Block]:
    from lsq_exact.symbolic.derivation import derive

    steps = derive(step.model, notation).steps
    if key and key not in (keys := dict.fromkeys(each.key for each in steps)):
        raise InputError(f"The derivation has no part {key!r}. Show one of {', '.join(keys)}.")
    return step_blocks([each for each in steps if key in ("", each.key)])


_DRAWERS: dict[str, Drawer] = {
    "data": lambda step, notation, _: [figures.data_table(_problem(step).source, notation)],
    "scatter": lambda step, *_: [figures.scatter_plot(_problem(step), with_line=False)],
    "fit": lambda step, *_: [figures.scatter_plot(_fit(step))],
    "residual_plot": lambda step, *_: [figures.residual_plot(_fit(step))],
    "sums_table": lambda step, *_: [figures.work_table(working.sums_table(_problem(step)))],
    "residual_table": lambda step, *_: [figures.work_table(working.residual_table(_problem(step)))],
    "step": lambda step, _, name: [maths(working.step(_problem(step), name))],
    "output": _output,
    "warnings": _warnings,
    "derivation": _derivation,
}
