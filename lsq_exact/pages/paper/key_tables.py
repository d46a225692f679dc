"""The tables to mark from: final answers by variant, and the wrong answers that slips give."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.column import Column
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief
from lsq_exact.marking.diagnosis import slip_table
from lsq_exact.pages.paper.layout import Item, items_of
from lsq_exact.questions.tasks import ChoiceTask, QuantityTask
from lsq_exact.questions.value_tasks import ValueTask
from lsq_exact.render.document import Block, Heading, Table, text

_MOST_SLIPS = 10
_CHIEF_ANSWERS = ("slope", "intercept", "r2")
_MOST_SLIPS_EACH = 3
_MOST_GRID_COLUMNS = 16
_GRID_NOTE = "The columns are the questions, by number. Lines, lists and sentences are in the keys."


def answer_grids(exercises: Sequence[Exercise], digits: int) -> Iterator[Block]:
    """One for each exercise, with a row for each of its variants."""
    grids: dict[tuple[str, tuple[str, ...]], list[tuple[str, ...]]] = defaultdict(list)
    for exercise in exercises:
        answers = dict(_final_answers(exercise, digits))
        grids[exercise.title, tuple(answers)].append((exercise.id, *answers.values()))
    yield text(_GRID_NOTE, tone="quiet")
    for (title, headings), rows in grids.items():
        if headings:
            yield Heading(title, 3)
            yield from _in_parts(headings, rows)


def slips_table(items: Sequence[Item], digits: int) -> Table | None:
    slips = sorted(islice(_slips(items, digits), _MOST_SLIPS), key=lambda slip: slip[0])
    header = ("Question", "They wrote", "What happened")
    return Table(header, tuple(row for _, row in slips), align="lll") if slips else None


def _slips(items: Sequence[Item], digits: int) -> Iterator[tuple[int, tuple[str, ...]]]:
    """With their questions' numbers. The chief answers come first, and no kind comes twice."""
    tasks = [(item.number, task) for item in items if (task := _single_quantity(item))]
    seen: set[str] = set()
    for number, task in sorted(tasks, key=lambda pair: pair[1].name not in _CHIEF_ANSWERS):
        fresh = (slip for slip in slip_table(task.problem, task.name) if slip[1].key not in seen)
        for (value,), finding in islice(fresh, _MOST_SLIPS_EACH):
            seen.add(finding.key)
            yield number, (_label(number, task), brief(value, digits), finding.message)


def _final_answers(exercise: Exercise, digits: int) -> Iterator[tuple[str, str]]:
    for item in items_of(exercise):
        task = item.step.question.task if item.step.question and item.number else None
        if quantity := _single_quantity(item):
            value = quantity.problem.real(quantity.name)
            yield _label(item.number, quantity), brief(value, digits)
        elif isinstance(task, ValueTask):
            yield f"{item.number}.", brief(task.value, digits)
        elif isinstance(task, ChoiceTask):
            yield f"{item.number}.", f"{task.answer()})"


def _single_quantity(item: Item) -> QuantityTask | None:
    task = item.step.question.task if item.step.question else None
    if not isinstance(task, QuantityTask) or task.name == "line":
        return None
    return None if isinstance(task.problem.sheet[task.name], Column) else task


def _label(number: int, task: QuantityTask) -> str:
    return f"{number}. {show(task.problem.notation.symbols[task.name])}"


def _in_parts(headings: Sequence[str], rows: Sequence[tuple[str, ...]]) -> Iterator[Table]:
    for first in range(0, len(headings), _MOST_GRID_COLUMNS):
        part = slice(first, first + _MOST_GRID_COLUMNS)
        cells = tuple((variant, *answers[part]) for variant, *answers in rows)
        yield Table(("Variant", *headings[part]), cells, align="l")
