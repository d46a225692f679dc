"""An exercise's reading matter as blocks, for a lesson, a key or a worksheet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from lsq_exact.course import exhibits
from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.display import operand_form
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.tree import Matrix, Symbol, equation
from lsq_exact.exact.values import to_fraction
from lsq_exact.pages import figures
from lsq_exact.pages.computer_output import computer_output
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.pages.paper.layout import rank_table, unprinted_data
from lsq_exact.pages.solution.givens import legend
from lsq_exact.questions.question import Question
from lsq_exact.regression import working
from lsq_exact.regression.design import columns_of
from lsq_exact.regression.model import Model
from lsq_exact.regression.problem import Problem
from lsq_exact.render.document import Block, Curve, Numbered, Table, maths, text
from lsq_exact.symbolic.elimination import elimination_of
from lsq_exact.symbolic.ready_made import derivation_of, proof_of

Drawer = Callable[[Exercise, Step, str], Iterable[Block]]
_SIDES = (slice(-1), slice(-1, None))


def paragraphs(words: str) -> list[Block]:
    """Blank lines part paragraphs, and other line ends are only wrapping."""
    return [text(" ".join(part.split())) for part in words.split("\n\n") if part.strip()]


def before_question(exercise: Exercise, step: Step) -> list[Block]:
    """What a step says and shows ahead of its question."""
    words = exercise.words(step.text, step)
    return [*paragraphs(words), *exhibit_blocks(exercise, step, step.show)]


def after_question(exercise: Exercise, step: Step) -> list[Block]:
    """What a step says and shows once its question is over."""
    words = exercise.words(step.after, step)
    return [*paragraphs(words), *exhibit_blocks(exercise, step, step.show_after)]


def option_blocks(question: Question) -> list[Block]:
    """A question's options, if it has any, each after its letter."""
    return [Numbered(f"{choice.letter})", text(choice.text)) for choice in question.choices]


def exhibit_blocks(exercise: Exercise, step: Step, shown: Iterable[str]) -> Iterator[Block]:
    """The named exhibits, drawn from a step's data."""
    for kind, _, subject in (each.partition(":") for each in shown):
        yield from _DRAWERS[kind](exercise, step, subject)


def prepare_algebra(exercise: Exercise) -> None:
    """Does whatever needs SymPy ahead of time; the results are cached."""
    for step in exercise.steps:
        slow = [e for e in (*step.show, *step.show_after) if e.startswith(exhibits.NEED_NOTHING)]
        list(exhibit_blocks(exercise, step, slow))
        if step.question:
            step.question.prepare()


def _problem(step: Step) -> Problem:
    assert step.problem, "checked when the exercise was loaded"
    return step.problem


def _data(exercise: Exercise, step: Step, subject: str) -> list[Block]:
    problem = _problem(step)
    return unprinted_data(problem) or [figures.data_table(problem), *legend(problem)]


def _fitted(exercise: Exercise, step: Step, other: str) -> Iterator[Block]:
    """`fit:NAME` draws that data set's fit as well."""
    plot = figures.scatter_plot(_problem(step))
    if other:
        own = "all the points" if exercise.file.data[other].without else "this fit"
        curves = (
            figures.fitted_curve(_problem(step), own),
            figures.fitted_curve(exercise.problems[other], other.replace("_", " ")),
        )
        plot = replace(
            plot, title="Two fits", alt=f"{plot.alt} A second fit is drawn too.", curves=curves
        )
    yield plot


def _both_lines(exercise: Exercise, step: Step, subject: str) -> Iterator[Block]:
    problem = _problem(step)
    start, rate = (to_fraction(problem.real(f"{part}_x_on_y")) for part in ("intercept", "slope"))
    ends = tuple((start + rate * y, y) for y in problem.column("y").span())
    yield replace(
        plot := figures.scatter_plot(problem),
        title="Both least-squares lines",
        alt=f"{plot.alt} The line of x on y crosses it at the point of means.",
        curves=(figures.fitted_curve(problem, "y on x"), Curve(ends, "x on y")),
    )


def _output(exercise: Exercise, step: Step, subject: str) -> Iterator[Block]:
    """A printout as it was pasted, or else a summary as a package prints it."""
    yield from computer_output(exercise.problems[step.data_set], with_tests=subject == "full")


def _design_matrix(exercise: Exercise, step: Step, subject: str) -> Iterator[Block]:
    """The columns of X, and then y."""
    problem = _problem(step)
    assert problem.data, "checked when the exercise was loaded"
    terms = [*map(problem.model.product, problem.model.terms), Symbol("y")]
    columns = *columns_of(problem.data.xs, problem.model.terms), problem.data.y
    cells = [[operand_form(value)[0] for value in column.values()] for column in columns]
    headings = tuple(problem.written(term) if term else "1" for term in terms)
    yield Table(headings, tuple(zip(*cells, strict=True)))


def _anova(exercise: Exercise, step: Step, subject: str) -> Iterator[Block]:
    """Short of `anova:full`, the cells that a question asks for are blank."""
    problem = _problem(step)
    asked = [name for name in problem.order if exercise.asks(problem, name)]
    # With one slope, the F test's p is the slope's.
    asked += ["p_f"] * ("p" in asked)
    yield figures.anova_table(problem, blank=() if subject else asked)


def _warnings(exercise: Exercise, step: Step, subject: str) -> list[Block]:
    from lsq_exact.regression.diagnostics import diagnose

    found: list[Block] = [text(each.message, tone="warning") for each in diagnose(_problem(step))]
    return found or [text("The tutor's checks find nothing amiss.")]


def _normal_equations(exercise: Exercise, step: Step, subject: str) -> Iterator[Block]:
    """As XᵀXβ = Xᵀy, and then one at a time."""
    problem = _problem(step)
    rows = [[operand_form(cell)[0] for cell in row] for row in working.normal_equations(problem)]
    unknowns = Matrix(tuple((problem.symbols[name],) for name in problem.coefficients))
    left, right = (Matrix(tuple(tuple(row[part]) for row in rows)) for part in _SIDES)
    yield maths(equation(left @ unknowns, right))
    yield maths(*elimination_of(problem).steps[0].lines)


def _derivation(exercise: Exercise, step: Step, key: str) -> list[Block]:
    steps = derivation_of(step.problem.model if step.problem else Model(), exercise.notation).steps
    if key and key not in (keys := dict.fromkeys(each.key for each in steps)):
        raise InputError(f"This derivation has no part {key!r}. Show one of {', '.join(keys)}.")
    return step_blocks([each for each in steps if key in ("", each.key)])


def _points(with_line: bool = False, **changes: Any) -> Drawer:
    return lambda _, step, __: [replace(figures.scatter_plot(_problem(step), with_line), **changes)]


def _table(make: Callable[[Problem], working.WorkTable]) -> Drawer:
    return lambda _, step, __: [figures.work_table(make(_problem(step)))]


_DRAWERS: dict[str, Drawer] = {
    "data": _data,
    "scatter": _points(),
    "grid": _points(blank=True),
    "drag_line": _points(movable="line"),
    "drag_point": _points(with_line=True, movable="point"),
    "fit": _fitted,
    "both_lines": _both_lines,
    "residual_plot": lambda _, step, __: [figures.residual_plot(_problem(step))],
    "sums_table": _table(working.sums_table),
    "residual_table": _table(working.residual_table),
    "rank_table": _table(rank_table),
    "step": lambda _, step, name: [maths(working.step(_problem(step), name))],
    "original_fit": lambda _, step, __: [figures.original_plot(_problem(step))],
    "output": _output,
    "anova": _anova,
    "design_matrix": _design_matrix,
    "warnings": _warnings,
    "normal_equations": _normal_equations,
    "elimination": lambda _, step, __: step_blocks(elimination_of(_problem(step)).steps),
    "derivation": _derivation,
    "proof": lambda exercise, _, name: step_blocks(proof_of(name, exercise.notation).steps),
}
