"""What a worksheet and its key share: the heading, the numbering and where the tables go."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from math import ceil

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Symbol, call, is_call, references, total, walk
from lsq_exact.pages.figures import data_table, statistics_table
from lsq_exact.pages.solution.givens import legend
from lsq_exact.questions.question import Question
from lsq_exact.regression import quantities as q
from lsq_exact.regression.dataset import ranks
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import upstream
from lsq_exact.regression.working import MOST_ROWS_WORKED, WorkTable, residual_table, sums_table
from lsq_exact.render.document import Block, Shown, Span, Table, text

TableMaker = Callable[[Problem], WorkTable]

_STRIP_WIDTH = 78
_FEWEST_IN_A_STRIP = 4
_IN_AN_ANOVA = ("df_model", "df", "df_total", "explained", "sse", "sst", "ms_model", "mse")


@dataclass(frozen=True)
class Item:
    """A step as it stands on paper."""

    step: Step
    # The quantities that lead to its answer, and the tables, that no earlier item has needed.
    leading_up: tuple[str, ...] = ()
    tables: tuple[TableMaker, ...] = ()

    @property
    def question(self) -> Question | None:
        """The step's question, unless it is one for a lesson only, and so has no number."""
        return self.step.question if self.step.question and self.step.question.number else None


def rank_table(problem: Problem) -> WorkTable:
    """The ranks of x and y, and the gaps between them."""
    x, y = problem.column("x"), problem.column("y")
    gaps, d = ranks(x) - ranks(y), Symbol("d")
    headings = q.x, q.y, call("rank", q.x), call("rank", q.y), d, d**2
    return WorkTable(headings, (x, y, ranks(x), ranks(y), gaps, gaps * gaps))


def items_of(exercise: Exercise) -> Iterator[Item]:
    """An exercise's steps, each with the working that it is the first to need."""
    known: dict[str, dict[str, Result]] = defaultdict(dict)
    drawn: dict[str, set[TableMaker]] = defaultdict(set)
    for step in exercise.steps:
        question, data = step.question, step.data_set
        if not (question and question.number and question.finds):
            yield Item(step)
            continue
        problem, asked = question.finds
        shown = (n for n in _IN_AN_ANOVA if "anova" in step.show and not exercise.asks(problem, n))
        known[data] |= {name: problem.sheet[name] for name in (*question.stated, *shown)}
        # A step may predict at an x of its own, where an earlier result no longer holds.
        holding = {name for name, value in known[data].items() if problem.sheet[name] == value}
        names = _needed_for(problem, asked, holding)
        tables = [t for t in _tables_for(problem, names) if t not in drawn[data]]
        known[data] |= {name: problem.sheet[name] for name in names}
        drawn[data].update(tables)
        yield Item(step, tuple(name for name in names if name != asked), tuple(tables))


def label_of(question: Question) -> str:
    """A question's number as it is printed: 3. or, for a part, 2(a)."""
    return re.sub(r"\D+$", r"(\g<0>)", question.number) + "." * question.number.isdigit()


def unprinted_data(problem: Problem) -> list[Block]:
    """What stands in for too many rows: the sums, from which the questions can still be worked."""
    if not (problem.data and problem.data.n > MOST_ROWS_WORKED):
        return []
    names = (name for name in problem.quantities if name == "n" or name.startswith("sum_"))
    sums = statistics_table(problem, {name: problem.real(name) for name in names})
    words = f"The data have {problem.data.n:,} rows, too many to print. These are their sums."
    return [text(words, tone="quiet"), sums]


def data_blocks(problem: Problem) -> list[Block]:
    """A problem's data as they are printed on paper."""
    if not (blocks := unprinted_data(problem)):
        table = data_table(problem)
        blocks = [_laid_across(table) if table.header else table]
    return [*blocks, *legend(problem)]


def not_yet_in(printed: list[Block], blocks: Iterable[Shown]) -> list[Shown]:
    """A lesson shows its data again and again, but a page need show them only once."""
    fresh = [block for block in blocks if block not in printed]
    printed += fresh
    return fresh


def _needed_for(problem: Problem, asked: str, known: Collection[str]) -> list[str]:
    """Everything still to be worked out for an answer, in order."""
    plan = {name: formula for name, formula in problem.plan.items() if name not in known}
    names = (name for part in problem.parts(asked) for name in upstream(plan, part))
    return [name for name in dict.fromkeys(names) if name in plan]


def _tables_for(problem: Problem, names: Iterable[str]) -> list[TableMaker]:
    tables: list[TableMaker] = []
    for name in names if problem.data else ():
        formula = problem.plan[name]
        sums = {node for node in walk(formula) if is_call(node, "sum")}
        if name == "spearman":
            tables.append(rank_table)
        elif {"fitted", "residuals"} & {name, *references(formula)}:
            tables.append(residual_table)
        elif sums - {total(q.x), total(q.y)}:
            tables.append(sums_table)
    return list(dict.fromkeys(tables))


def _laid_across(table: Table) -> Table:
    """A tall table on its side, in as many even strips as it needs, whose columns line up."""
    cells = (cell for row in table.rows for cell in row)
    widest = max(len(cell if isinstance(cell, str) else show(cell)) for cell in cells)
    fitting = (_STRIP_WIDTH - max(len(str(label)) for label in table.header)) // (widest + 2)
    if fitting < _FEWEST_IN_A_STRIP:
        return table
    length = ceil(len(table.rows) / ceil(len(table.rows) / fitting))
    rows: list[tuple[Span, ...]] = []
    for first in range(0, len(table.rows), length):
        rows += [("",), *zip(table.header, *table.rows[first : first + length], strict=True)]
    return Table((), tuple((*row, *[""] * (length + 1 - len(row))) for row in rows[1:]), align="l")
