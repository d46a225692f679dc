"""The answer key: every question worked, the tables and plots, and the slips to look out for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.column import Column
from lsq_exact.exact.wording import counted
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.pages.figures import residual_plot, scatter_plot, work_table
from lsq_exact.pages.paper.key_tables import answer_grids, slips_table
from lsq_exact.pages.paper.layout import (
    Item,
    TableMaker,
    bound,
    data_blocks,
    exercise_json,
    heading_of,
    items_of,
    not_yet_in,
)
from lsq_exact.pages.passages import exhibit_blocks, paragraphs
from lsq_exact.questions.question import Question
from lsq_exact.questions.tasks import SENTENCE_POINTS, ChoiceTask, QuantityTask, SentenceTask
from lsq_exact.regression import working
from lsq_exact.regression.linear_model import model_of
from lsq_exact.regression.problem import Problem
from lsq_exact.render.document import Block, Document, Heading, Numbered, Table, maths, text

_MOST_ROWS = 40
_WORKING_EXHIBITS = ("normal_equations", "elimination")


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
    yield text(f"Answer key, out of {counted(exercise.out_of, 'point')}.", tone="quiet")
    yield from paragraphs(exercise.story)
    yield from _answers(exercise, items, digits)
    if checks := [*_remaining_tables(exercise, items, digits), *_plots(exercise)]:
        yield from (Heading("The fit"), *checks)
    if slips := slips_table(items, digits):
        yield from (Heading("If they wrote this, they did that"), slips)


def _answers(exercise: Exercise, items: Sequence[Item], digits: int) -> Iterator[Block]:
    """Each data set, or its computer output, is printed where it is first used."""
    printed: list[Block] = []
    first_uses = {item.step.problem: item for item in reversed(items)}.values()
    for item in items:
        if item in first_uses and (fresh := not_yet_in(printed, _data(exercise, item.step))):
            name = _name_of_data(exercise, item.step)
            yield from [text(f"Data set: {name}", tone="quiet"), *fresh] if name else fresh
        if (question := item.step.question) and item.number:
            solving = [shown for shown in item.step.show if shown in _WORKING_EXHIBITS]
            answer = *exhibit_blocks(exercise, item.step, solving), *_answer(item, question, digits)
            aside = f"{question.id}, {counted(question.points, 'point')}"
            yield Numbered(f"{item.number}.", text(question.prompt), answer, aside)


def _data(exercise: Exercise, step: Step) -> Iterable[Block]:
    about_it = (each for each in exercise.steps if each.problem is step.problem)
    outputs = {shown for each in about_it for shown in each.show if shown.startswith("output")}
    if outputs or not step.problem:
        return exhibit_blocks(exercise, step, sorted(outputs))
    return data_blocks(step.problem)


def _answer(item: Item, question: Question, digits: int) -> Iterator[Block]:
    match question.task:
        case QuantityTask() as task:
            yield from _worked(item, task, digits)
        case SentenceTask() as task:
            yield from _model_sentence(task)
        case ChoiceTask() as task:
            right = task.lettered[task.answer()]
            yield Numbered(f"{task.answer()})", text(right.text))
            yield text(right.why, tone="quiet")
        case task:
            yield from step_blocks(task.working())


def _worked(item: Item, task: QuantityTask, digits: int) -> Iterator[Block]:
    problem = task.problem
    yield from (_table(make, problem, digits) for make in item.tables)
    before = [name for name in item.leading_up if not isinstance(problem.sheet[name], Column)]
    yield maths(*(working.step(problem, name, digits) for name in (*before, task.name)))


def _model_sentence(task: SentenceTask) -> Iterator[Block]:
    needed, barred = task.needed_and_barred()
    rows = (
        (str(SENTENCE_POINTS), f"Has all of these: {'; '.join(needed)}."),
        ("1", "Has the right idea and no misreading, but leaves some of them out."),
        ("0", f"Says any of these: {'; '.join(barred)}."),
    )
    yield text(task.answer(), tone="right")
    yield Table(("Points", "The sentence"), rows, align="ll")


def _remaining_tables(exercise: Exercise, items: Sequence[Item], digits: int) -> list[Block]:
    """The first data set's tables, if no question has called for them."""
    first = exercise.problem
    if not (first and first.data):
        return []
    about_it = [i for i in items if i.step.problem and i.step.problem.source is first.source]
    if not any(item.step.model.is_line for item in about_it):
        return []
    used = {make for item in about_it for make in item.tables}
    both = working.sums_table, working.residual_table
    return [_table(make, first, digits) for make in both if make not in used]


def _plots(exercise: Exercise) -> Iterator[Block]:
    """Both plots, for each data set and model."""
    steps = {(id(s.problem.source), s.model): s for s in exercise.steps if s.problem}
    for each in steps.values():
        if (fit := each.fit) and fit.data:
            name = _name_of_data(exercise, each)
            for plot in (scatter_plot(fit), residual_plot(fit)):
                yield replace(plot, title=f"{plot.title}: {name}") if name else plot


def _name_of_data(exercise: Exercise, step: Step) -> str:
    source = step.problem.source if step.problem else None
    names = (
        name
        for name, problem in exercise.problems.items()
        if problem.source is source and model_of(exercise.fits[name]) == step.model
    )
    return next(names, "").replace("_", " ")


def _table(make: TableMaker, problem: Problem, digits: int) -> Block:
    return work_table(make(problem), digits, most_rows=_MOST_ROWS)
