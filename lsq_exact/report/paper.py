"""What a worksheet and its key share: the heading, the numbering and where the tables go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.course.tasks import QuantityTask
from lsq_exact.exact.display import as_ascii, exact_node
from lsq_exact.exact.rounding import plain, terminating
from lsq_exact.exact.tree import is_call, references, total, walk
from lsq_exact.marking.diagnosis import parts
from lsq_exact.regression import quantities as q
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import upstream
from lsq_exact.regression.working import MOST_ROWS_WORKED, residual_table, sums_table
from lsq_exact.report.document import Block, Document, Heading, PageBreak, Table, text
from lsq_exact.report.figures import data_table

WORK_TABLES = {"sums_table": sums_table, "residual_table": residual_table}

_ROWS_IN_A_FOLD = 6
_WIDEST_FOLDS = 90


@dataclass(frozen=True)
class Item:
    """A step as it stands on paper. Only a question that carries points has a number."""

    step: Step
    number: int = 0
    # The quantities that lead to its answer, and the tables, that no earlier item has needed.
    leading_up: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()


def items_of(exercise: Exercise) -> Iterator[Item]:
    done: dict[int, set[str]] = defaultdict(set)
    number = 0
    for step in exercise.steps:
        if not (step.question and step.question.points):
            yield Item(step)
            continue
        number += 1
        if not isinstance(task := step.question.task, QuantityTask):
            yield Item(step, number)
            continue
        earlier = done[id(task.problem.source)]
        names = [name for name in needed_for(task.problem, task.name) if name not in earlier]
        tables = [name for name in _tables_for(task.problem, names) if name not in earlier]
        earlier.update(names, tables)
        yield Item(step, number, tuple(n for n in names if n != task.name), tuple(tables))


def needed_for(problem: Problem, name: str) -> list[str]:
    """Everything to be worked out for an answer, in order."""
    names = (needed for part in parts(name) for needed in upstream(problem.plan, part))
    return [needed for needed in dict.fromkeys(names) if needed in problem.plan]


def heading_of(exercise: Exercise) -> Heading:
    """It goes at the foot of each page too, so a loose sheet can be matched with its key."""
    if exercise.id.isdigit():
        return Heading(f"Exercise {exercise.id}: {exercise.title}", 1)
    return Heading(f"{exercise.title} ({exercise.id})", 1)


def points_text(points: int) -> str:
    return f"{points} point" + "s" * (points != 1)


def data_blocks(problem: Problem) -> list[Block]:
    if problem.data and problem.data.n > MOST_ROWS_WORKED:
        return [text(f"The data have {problem.data.n:,} rows, too many to print.", tone="quiet")]
    return [_folded(data_table(problem.source, problem.notation))]


def bound(title: str, sections: Iterable[Sequence[Block]]) -> Document:
    """Each section starts a page."""
    blocks = [block for section in sections if section for block in (PageBreak(), *section)]
    return Document(title, tuple(blocks[1:]))


def exercise_json(exercise: Exercise) -> dict[str, object]:
    data = exercise.problem.data if exercise.problem else None
    x, y = (list(map(_as_given, column)) for column in ((data.x, data.y) if data else ((), ())))
    return {"id": exercise.id, "title": exercise.title, "x": x, "y": y}


def _tables_for(problem: Problem, names: Iterable[str]) -> list[str]:
    tables = []
    for name in names if problem.data else ():
        formula = problem.plan[name]
        sums = {node for node in walk(formula) if is_call(node, "sum")}
        if {"fitted", "residuals"} & {name, *references(formula)}:
            tables.append("residual_table")
        elif sums - {total(q.x), total(q.y)}:
            tables.append("sums_table")
    return list(dict.fromkeys(tables))


def _folded(table: Table) -> Table:
    """A long, narrow table in several runs side by side."""
    across = sum(len(cell) + 4 if isinstance(cell, str) else 0 for cell in table.header)
    folds = min(len(table.rows) // _ROWS_IN_A_FOLD, _WIDEST_FOLDS // max(across + 4, 22))
    if not table.header or folds < 2:
        return table
    height = -(-len(table.rows) // folds)
    rows = (
        tuple(cell for row in table.rows[first::height] for cell in ("", *row))[1:]
        for first in range(height)
    )
    return Table((("", *table.header) * folds)[1:], tuple(rows))


def _as_given(value: Fraction) -> str:
    digits = value.numerator.bit_length() + value.denominator.bit_length()
    decimal = terminating(value, digits)
    return as_ascii(exact_node(value)) if decimal is None else plain(decimal)
