"""The answer key: every question worked, the tables and plots, and the slips to look out for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.column import Column
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.wording import counted
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.pages.figures import residual_plot, scatter_plot, work_table
from lsq_exact.pages.paper.key_tables import answer_grids, as_asked, guide_table, slips_table
from lsq_exact.pages.paper.layout import (
    Item,
    TableMaker,
    data_blocks,
    items_of,
    label_of,
    not_yet_in,
)
from lsq_exact.pages.paper.papers import Paper, Stationery, exercise_json, headings, variant_code
from lsq_exact.pages.passages import exhibit_blocks, paragraphs
from lsq_exact.questions.question import Question
from lsq_exact.regression import working
from lsq_exact.regression.problem import Problem
from lsq_exact.render.document import Block, Document, Heading, Maths, Numbered, Table, text

_MOST_ROWS = 40
_WORKING_EXHIBITS = ("normal_equations", "elimination")


def key_document(papers: Sequence[Paper], stationery: Stationery, digits: int) -> Document:
    """A key for each different paper. Several open with their final answers and common guides."""
    distinct, compact = _distinct(papers), stationery.setup.compact
    common = _common_guides(_exercises_in(papers))
    keys = [_key(paper, digits, compact, common.values()) for paper in distinct]
    if len(keys) == 1:
        return stationery.bound(f"Answer key: {papers[0].exercises[0].title}", keys)
    guides = [block for title, table in common.items() for block in (Heading(title, 3), table)]
    return stationery.bound("Answer keys", [[*answer_grids(papers, digits), *guides], *keys])


def grid_document(papers: Sequence[Paper], stationery: Stationery, digits: int) -> Document:
    """The final answers alone."""
    return stationery.bound("Final answers", [answer_grids(papers, digits)])


def key_json(papers: Sequence[Paper]) -> dict[str, object]:
    """Each different exercise, with an answer to every question that earns full marks if typed."""

    def answered(exercise: Exercise) -> list[dict[str, str]]:
        return [{"id": q.id, "prompt": q.prompt, "answer": q.answer()} for q in exercise.questions]

    keys = ({**exercise_json(each), "questions": answered(each)} for each in _exercises_in(papers))
    return {"exercises": list(keys)}


def _exercises_in(papers: Sequence[Paper]) -> list[Exercise]:
    return list(dict.fromkeys(exercise for paper in papers for exercise in paper.exercises))


def _distinct(papers: Sequence[Paper]) -> list[Paper]:
    """A key names its student only if nobody else has the same paper."""
    students = defaultdict(list)
    for paper in papers:
        students[paper.exercises].append(paper.student)
    return [Paper(held, names[0] * (len(names) == 1)) for held, names in students.items()]


def _common_guides(exercises: Sequence[Exercise]) -> dict[str, Table]:
    """The marking guides that several variants share, under their headings."""
    uses = Counter(
        (f"Marking question {question.number} of “{exercise.title}”", table)
        for exercise in exercises
        for question in exercise.questions
        if question.number and (table := guide_table(question))
    )
    return dict(guide for guide, count in uses.items() if count > 1)


def _key(paper: Paper, digits: int, compact: bool, guides: Collection[Table]) -> Iterator[Block]:
    """`guides` are printed elsewhere."""
    whose = f" for {paper.student}" * bool(paper.student)
    for exercise, heading in zip(paper.exercises, headings(paper), strict=True):
        items, out_of = list(items_of(exercise)), counted(exercise.out_of, "point")
        about = f"Answer key{whose}, out of {out_of}. Sheet {variant_code(exercise)}"
        yield from (heading, text(about, tone="quiet"), *paragraphs(exercise.story))
        yield from _answers(exercise, items, digits, guides)
        if compact:
            continue
        if checks := [*_remaining_tables(exercise, items, digits), *_plots(exercise)]:
            yield from (Heading("The fit"), *checks)
        if slips := slips_table(exercise, digits):
            yield from (Heading("If they wrote this, they did that"), slips)


def _answers(
    exercise: Exercise, items: Sequence[Item], digits: int, guides: Collection[Table]
) -> Iterator[Block]:
    """Each data set, or its computer output, is printed where it is first used."""
    printed: list[Block] = []
    first_uses = {item.step.problem: item for item in reversed(items)}.values()
    for item in items:
        if item in first_uses and (fresh := not_yet_in(printed, _data(exercise, item.step))):
            name = _name_of_data(exercise, item.step)
            yield from [text(f"Data set: {name}", tone="quiet"), *fresh] if name else fresh
        if question := item.question:
            solving = [shown for shown in item.step.show if shown in _WORKING_EXHIBITS]
            answer = (
                *exhibit_blocks(
                    exercise, item.step, solving + ["fit"] * ("grid" in item.step.show)
                ),
                *_worked(item, question, digits),
                *_how_to_mark(question, digits, guides),
            )
            aside = f"{question.id}, {counted(question.points, 'point')}"
            yield Numbered(label_of(question), text(question.prompt), answer, aside)


def _data(exercise: Exercise, step: Step) -> Iterable[Block]:
    about_it = (each for each in exercise.steps if each.problem is step.problem)
    outputs = {shown for each in about_it for shown in each.show if shown.startswith("output")}
    if outputs or not step.problem:
        return exhibit_blocks(exercise, step, sorted(outputs))
    return data_blocks(step.problem)


def _worked(item: Item, question: Question, digits: int) -> Iterator[Block]:
    if right := question.choices and question.choices[question.answer()]:
        yield Numbered(f"{question.answer()})", text(right.text))
        yield text(right.why, tone="quiet")
    elif question.in_words:
        yield text(question.answer(), tone="plain" if question.by_hand else "right")
    elif question.finds:
        problem = question.finds[0]
        before = (name for name in item.leading_up if not isinstance(problem.sheet[name], Column))
        own = (line for step in question.working(digits) for line in step.lines)
        yield from (_table(make, problem, digits) for make in item.tables)
        yield Maths((*(working.step(problem, name, digits) for name in before), *own))
    else:
        yield from step_blocks(question.working(digits))


def _how_to_mark(question: Question, digits: int, guides: Collection[Table]) -> Iterator[Block]:
    precision = question.precision
    if str(precision):
        yield text(f"To {precision}: {as_asked(question, digits)}", tone="right")
    if precision.tolerance:
        margin = f"{brief(100 * precision.tolerance)}%" if precision.relative else ""
        yield text(f"Allow {margin or brief(precision.tolerance)} either way.", tone="quiet")
    if table := guide_table(question):
        yield text("The marking guide is at the front.", tone="quiet") if table in guides else table


def _remaining_tables(exercise: Exercise, items: Sequence[Item], digits: int) -> list[Block]:
    """The first data set's tables, if no question has called for them."""
    first = exercise.problem
    if not (first and first.data):
        return []
    about_it = [i for i in items if i.step.problem and i.step.problem.source is first.source]
    if not (about_it and first.model.is_line):
        return []
    used = {make for item in about_it for make in item.tables}
    both = working.sums_table, working.residual_table
    return [_table(make, first, digits) for make in both if make not in used]


def _plots(exercise: Exercise) -> Iterator[Block]:
    """Both plots, for each data set and model."""
    steps = {_name_of_data(exercise, step): step for step in exercise.steps if step.problem}
    for each in steps.values():
        if (fit := each.problem) and fit.data:
            name = _name_of_data(exercise, each)
            for plot in (scatter_plot(fit), residual_plot(fit)):
                yield replace(plot, title=f"{plot.title}: {name}") if name else plot


def _name_of_data(exercise: Exercise, step: Step) -> str:
    return step.data_set.replace("_", " ")


def _table(make: TableMaker, problem: Problem, digits: int) -> Block:
    return work_table(make(problem), digits, most_rows=_MOST_ROWS)
