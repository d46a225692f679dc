"""The answer key: every question worked, the tables and plots, and the slips to look out for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.column import Column
from lsq_exact.exact.display import writing_numbers
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.tree import Chain
from lsq_exact.exact.wording import counted
from lsq_exact.pages.figures import plots_of, work_table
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
from lsq_exact.symbolic.steps import MOST_COEFFICIENTS

_MOST_ROWS = 40
_IN_A_KEY = {"normal_equations": "normal_equations", "anova": "anova:full", "grid": "fit"}


def key_document(papers: Sequence[Paper], stationery: Stationery, digits: int) -> Document:
    """A key for each different paper. Several open with their final answers and common guides."""
    distinct, compact = _distinct(papers), stationery.setup.compact
    common = _common_guides(_exercises_in(papers))
    keys = [_keys(paper, digits, compact, common.values()) for paper in distinct]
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


def _keys(paper: Paper, digits: int, compact: bool, guides: Collection[Table]) -> Iterator[Block]:
    whose = f" for {paper.student}" * bool(paper.student)
    for exercise, heading in zip(paper.exercises, headings(paper), strict=True):
        out_of = counted(exercise.out_of, "point")
        about = f"Answer key{whose}, out of {out_of}. Sheet {variant_code(exercise)}"
        with writing_numbers(exercise.settings.numbers):
            blocks = list(_key(exercise, digits, compact, guides))
        yield from (heading, text(about, tone="quiet"), *blocks)


def _key(
    exercise: Exercise, digits: int, compact: bool, guides: Collection[Table]
) -> Iterator[Block]:
    """`guides` are printed elsewhere."""
    items = list(items_of(exercise))
    yield from (*paragraphs(exercise.story), *_answers(exercise, items, digits, guides))
    if compact:
        return
    if checks := [*_remaining_tables(exercise, items, digits), *_plots(exercise)]:
        yield from (Heading("The fit"), *checks)
    if slips := slips_table(exercise, digits):
        yield from (Heading("Likely slips"), slips)


def _answers(
    exercise: Exercise, items: Sequence[Item], digits: int, guides: Collection[Table]
) -> Iterator[Block]:
    """Each data set, its computer output and its normal equations stand where first needed."""
    printed: list[Block] = []
    first_uses = {item.step.data_set: item for item in reversed(items)}.values()
    for item in items:
        step = item.step
        if item in first_uses and (fresh := not_yet_in(printed, _data(exercise, step))):
            name = _name_of(step.data_set) if fresh != printed else ""
            yield from [text(f"Data set: {name}", tone="quiet"), *fresh] if name else fresh
        if question := item.question:
            tables = (_table(make, step.problem, digits) for make in item.tables if step.problem)
            answer = (
                *tables,
                *not_yet_in(printed, exhibit_blocks(exercise, step, _exhibits(item, question))),
                *_worked(item, question, digits),
                *_how_to_mark(question, digits, guides),
            )
            aside = f"{question.id}, {counted(question.points, 'point')}"
            yield Numbered(label_of(question), text(question.prompt), answer, aside)


def _data(exercise: Exercise, step: Step) -> Iterable[Block]:
    about_it = (each for each in exercise.steps if each.data_set == step.data_set)
    outputs = {shown for each in about_it for shown in each.show if shown.startswith("output")}
    if outputs or not step.problem:
        return exhibit_blocks(exercise, step, sorted(outputs))
    return data_blocks(step.problem)


def _exhibits(item: Item, question: Question) -> Iterator[str]:
    """What the answer is read from or worked from, and the points that were to be plotted."""
    yield from (_IN_A_KEY[shown] for shown in item.step.show if shown in _IN_A_KEY)
    if question.finds and "normal_equations" not in item.step.show:
        problem, asked = question.finds
        solved = {asked, *item.leading_up} & {*problem.coefficients} & problem.plan.keys()
        is_small = problem.data and len(problem.coefficients) <= MOST_COEFFICIENTS
        if is_small and any(working.is_looked_up(problem.plan[name]) for name in solved):
            yield "normal_equations"


def _worked(item: Item, question: Question, digits: int) -> Iterator[Block]:
    entry, before = question.key_entry(digits), tuple(_leading_up(item, question, digits))
    if entry.answer:
        yield text(entry.answer, tone="plain" if question.by_hand else "right")
    if entry.remark:
        yield text(entry.remark, tone="quiet")
    # Lines with no words between them are set together, so that their signs line up.
    for step in entry.working:
        if step.why:
            yield from [Maths(before)] * bool(before)
            yield text(step.why)
        before = step.lines if step.why else (*before, *step.lines)
    yield from [Maths(before)] * bool(before)


def _leading_up(item: Item, question: Question, digits: int) -> Iterator[Chain]:
    """The steps on the way to an answer, but for what the item's own tables show."""
    for name in item.leading_up:
        assert question.finds
        problem, is_added_up = question.finds[0], working.sums_table in item.tables
        if isinstance(problem.sheet[name], Column) or (is_added_up and name.startswith("sum_")):
            continue
        if (line := working.step(problem, name, digits)).links:
            yield line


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
    """If the first data set is worked by hand, the table that no question has called for."""
    first = exercise.problems.get("")
    used = {make for item in items if not item.step.data_set for make in item.tables}
    both = {working.sums_table, working.residual_table}
    if first and used & both:
        return [_table(make, first, digits) for make in both - used]
    return []


def _plots(exercise: Exercise) -> Iterator[Block]:
    """Each different fit and its residuals, and a transformed fit turned back."""
    drawn: list[Block] = []
    for data_set, problem in exercise.problems.items():
        if problem.data and any(step.data_set == data_set for step in exercise.steps):
            name, fresh = _name_of(data_set), not_yet_in(drawn, plots_of(problem))
            yield from (replace(p, title=f"{p.title}: {name}") if name else p for p in fresh)


def _name_of(data_set: str) -> str:
    return data_set.replace("_", " ")


def _table(make: TableMaker, problem: Problem, digits: int) -> Block:
    return work_table(make(problem), digits, most_rows=_MOST_ROWS)
