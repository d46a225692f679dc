"""The answer key: every question worked, the tables and plots, and the slips to look out for."""

from collections.abc import Iterator, Sequence

from lsq_exact.course.exercise import Exercise
from lsq_exact.course.questions import Question
from lsq_exact.course.tasks import ChoiceTask, QuantityTask, SentenceTask
from lsq_exact.exact.column import Column
from lsq_exact.exact.rounding import brief
from lsq_exact.regression.linear_model import fit_model
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.working import step
from lsq_exact.report.derivation import step_blocks
from lsq_exact.report.document import Block, Document, Heading, Numbered, maths, text
from lsq_exact.report.figures import residual_plot, scatter_plot, work_table
from lsq_exact.report.key_tables import answer_grids, slips_table
from lsq_exact.report.paper import (
    WORK_TABLES,
    Item,
    bound,
    data_blocks,
    exercise_json,
    heading_of,
    items_of,
    points_text,
)
from lsq_exact.report.passages import exhibit_blocks, paragraphs

_MOST_ROWS = 40


def key_document(exercises: Sequence[Exercise], digits: int) -> Document:
    keys = [list(_key(exercise, digits)) for exercise in exercises]
    if len(exercises) == 1:
        return bound(f"Answer key: {exercises[0].title}", keys)
    grids = [Heading("Final answers", 1), *answer_grids(exercises, digits)]
    return bound("Answer keys", [grids, *keys])


def key_json(exercises: Sequence[Exercise]) -> dict[str, object]:
    def answered(question: Question) -> dict[str, str]:
        return {"id": question.id, "prompt": question.prompt, "answer": question.task.answer()}

    return {
        "exercises": [
            exercise_json(exercise) | {"questions": list(map(answered, exercise.questions))}
            for exercise in exercises
        ]
    }


def _key(exercise: Exercise, digits: int) -> Iterator[Block]:
    items = list(items_of(exercise))
    yield heading_of(exercise)
    yield text(f"Answer key, out of {points_text(exercise.out_of)}.", tone="quiet")
    yield from paragraphs(exercise.story)
    yield from _answers(exercise, items, digits)
    if checks := [*_remaining_tables(exercise, items, digits), *_plots(exercise)]:
        yield from (Heading("The fit"), *checks)
    if slips := slips_table(items, digits):
        yield from (Heading("If they wrote this, they did that"), slips)


def _answers(exercise: Exercise, items: Sequence[Item], digits: int) -> Iterator[Block]:
    """Each data set, or its computer output, is printed where it is first used."""
    printed: set[int] = set()
    for item in items:
        problem, question = item.step.problem, item.step.question
        if problem and id(problem.source) not in printed:
            printed.add(id(problem.source))
            outputs = [shown for shown in item.step.show if shown.startswith("output")]
            yield from _data_heading(exercise, problem)
            yield from list(exhibit_blocks(exercise, item.step, outputs)) or data_blocks(problem)
        if question and item.number:
            aside = f"{question.id}, {points_text(question.points)}"
            answer = tuple(_answer(item, question, digits))
            yield Numbered(f"{item.number}.", text(question.prompt), answer, aside)


def _answer(item: Item, question: Question, digits: int) -> Iterator[Block]:
    match question.task:
        case QuantityTask() as task:
            yield from _worked(item, task, digits)
        case SentenceTask() as task:
            yield from _model_sentence(task)
        case ChoiceTask() as task:
            right = task.lettered[task.answer()]
            yield text(f"{task.answer()}) {right.text}", tone="right")
            yield text(right.why, tone="quiet")
        case task:
            yield from step_blocks(task.working())


def _worked(item: Item, task: QuantityTask, digits: int) -> Iterator[Block]:
    problem = task.problem
    yield from (_table(name, problem, digits) for name in item.tables)
    before = [name for name in item.leading_up if not isinstance(problem.sheet[name], Column)]
    yield maths(*(step(problem, name, digits) for name in (*before, task.name)))
    if isinstance(column := problem.sheet[task.name], Column):
        yield text(", ".join(brief(value, digits) for value in column))


def _model_sentence(task: SentenceTask) -> Iterator[Block]:
    from lsq_exact.prose.rubric import rubric

    rules = rubric(task.kind)
    needs = [words for key, words in rules.elements.items() if key not in task.context.waived]
    yield text(task.answer(), tone="right")
    yield text(f"Both points for all of: {'; '.join(needs)}.", tone="quiet")
    yield text("One point for the right idea with any of these missing.", tone="quiet")
    yield text(f"None for saying that: {'; '.join(rules.misreadings.values())}.", tone="quiet")


def _remaining_tables(exercise: Exercise, items: Sequence[Item], digits: int) -> list[Block]:
    """The first data set's tables, if no question has called for them."""
    first = exercise.problem
    if not (first and first.data):
        return []
    about_it = [i for i in items if i.step.problem and i.step.problem.source is first.source]
    if not any(item.step.model.is_line for item in about_it):
        return []
    used = {name for item in about_it for name in item.tables}
    return [_table(name, first, digits) for name in WORK_TABLES if name not in used]


def _plots(exercise: Exercise) -> Iterator[Block]:
    """Both plots, for each data set and model."""
    steps = {(id(s.problem.source), s.model): s for s in exercise.steps if s.problem}
    for each in steps.values():
        if (problem := each.problem) and problem.data:
            fit = problem if each.model.is_line else fit_model(problem.data, each.model)
            yield from _data_heading(exercise, problem)
            yield from (scatter_plot(fit), residual_plot(fit))


def _data_heading(exercise: Exercise, problem: Problem) -> list[Block]:
    if len(exercise.problems) < 2:
        return []
    sources = [id(each.source) for each in exercise.problems.values()]
    return [Heading(f"Data set {sources.index(id(problem.source)) + 1}", 3)]


def _table(name: str, problem: Problem, digits: int) -> Block:
    return work_table(WORK_TABLES[name](problem), digits, most_rows=_MOST_ROWS)
