"""What the tutor says to a student who asks something in passing. None of it costs a try."""

from collections.abc import Iterable, Iterator

from lsq_exact.course.exercise import Step
from lsq_exact.course.standard import MOST_ROWS_TYPED
from lsq_exact.exact.column import Column
from lsq_exact.exact.display import chain_of, operand_form, result_forms
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.tree import Matrix, references
from lsq_exact.exact.values import Undefined
from lsq_exact.lessons.calculator import calculate
from lsq_exact.lessons.known import Known
from lsq_exact.lessons.lesson import Lesson
from lsq_exact.pages.feedback import unreadable, worked_answer
from lsq_exact.pages.lesson import heading
from lsq_exact.pages.passages import (
    after_question,
    before_question,
    exhibit_blocks,
    option_blocks,
    paragraphs,
)
from lsq_exact.pages.step import results_found
from lsq_exact.render.document import Block, Table, text

_COMMANDS = {
    "hint": ("hint, or idk", "get the next hint"),
    "pieces": ("pieces", "take this step a piece at a time"),
    "what is": ("what is Sxx, or Sxx?", "have any word or symbol explained"),
    "why": ("why", "hear why this step is done"),
    "data": ("data", "see the data, the plot and your results so far"),
    "back": ("back", "see the last step again"),
    "calc": ("calc 4 - 0.6*3", "use the calculator, which knows your results by name"),
    "skip": ("skip", "see the answer worked, and move on"),
    "done": ("done", "go on"),
    "quit": ("quit", "stop for now"),
}


def help_blocks(commands: Iterable[str]) -> Iterator[Block]:
    """The words that can be typed just now."""
    rows = tuple(row for command, row in _COMMANDS.items() if command in commands)
    yield Table(("Type", "To"), rows, align="ll")
    yield text("Asking never costs you a try or a point.", tone="quiet")


def why_blocks(lesson: Lesson, step: Step) -> list[Block]:
    """Why a step is done: in its author's words, or else from what its answer goes into."""
    question = step.question
    if step.why:
        return paragraphs(lesson.exercise.words(step.why, step))
    if question and question.finds:
        problem, name = question.finds
        meaning = problem.quantities[name].meaning
        uses = (
            later.title
            for later in lesson.exercise.questions
            if later.finds and later.finds[0] is problem and later.formula
            if name in references(later.formula) and not lesson.record(later).is_over
        )
        ahead = " and ".join(f"“{title}”" for title in list(uses)[:2])
        return [text(f"{meaning} You will need it for {ahead}." if ahead else meaning)]
    if question and question.is_conceptual:
        return [text("A result is of use only when you can say what it means, and no more.")]
    aim = f"“{lesson.exercise.words(step.title, step)}” is one step of “{lesson.exercise.title}”."
    return [text(aim), *paragraphs(lesson.exercise.story)]


def data_blocks(lesson: Lesson, step: Step) -> Iterator[Block]:
    """The table, the plot and the results so far. The plot has the line once that is known."""
    known = Known.at(lesson, step)
    if known is None:
        yield text("This step has no data: it is about any data at all.")
        return
    problem = known.problem
    printouts = (each for s in lesson.exercise.steps if s.problem is problem for each in s.show)
    shown = [next((each for each in printouts if each.startswith("output")), "data")]
    if problem.data:
        shown.insert(0, "fit" if known.may_see("fitted") else "scatter")
    yield from exhibit_blocks(lesson.exercise, step, shown)
    yield from results_found(problem, known.found)


def back_blocks(lesson: Lesson, step: Step) -> Iterator[Block]:
    """An earlier step again, with its answer."""
    yield heading(lesson.exercise, step, "Looking back: ")
    yield from before_question(lesson.exercise, step)
    if step.question:
        yield text(step.question.prompt)
        yield from option_blocks(step.question)
        yield from worked_answer(step.question)
    yield from after_question(lesson.exercise, step)


def calculation_blocks(typed: str, known: Known | None) -> Iterator[Block]:
    """The value of typed arithmetic, or why it has none."""
    if not typed:
        yield text("Type calc and then any arithmetic, such as calc (4 - 3)^2 or calc Sxy/Sxx.")
        return
    try:
        formula, value = calculate(typed, known)
    except UnreadableError as error:
        yield from unreadable(str(error), error.pointer)
        return
    written = known.problem.written(formula) if known else formula
    if isinstance(value, Undefined):
        yield text(f"I cannot work that out: {value.reason}.", tone="unsure")
    elif not isinstance(value, Column):
        yield text(chain_of([(written, True), *result_forms(value, 7)]))
    elif len(value) > MOST_ROWS_TYPED:
        yield text(f"That has {len(value):,} rows. To add them up, put it inside sum( ).")
    else:
        cells, exact = zip(*map(operand_form, value), strict=True)
        yield text(chain_of([(written, True), (Matrix((cells,)), all(exact))]))
