"""Whether data are diagnostic: no classic slip may give the right answer to a question."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.tree import Node
from lsq_exact.exact.values import Real, Root, to_fraction
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet, upstream
from lsq_exact.regression.working import is_looked_up

CLASSIC_SLIPS = (
    "lost-signs", "swapped-xy", "inverted-ratio", "sign", "uncentred-sums", "population-divisor",
    "wrong-df", "no-square-root", "r-for-r2", "r2-for-r", "complement", "intercept-plus",
    "residual-reversed", "slope-intercept-swapped",
)  # fmt: skip
# Nothing coincides on these rows, so a slip that is harmless here is harmless everywhere.
_IRREGULAR = (Column([2, 3, 7, 13, 19, 29]),), Column([5, 17, 3, 31, 11, 43])


@dataclass(frozen=True)
class Trap:
    """One slip, and the share by which it must move each answer that it reaches."""

    changes: Mapping[str, Node]
    untouched: tuple[str, ...]
    margins: Mapping[str, Fraction]

    def slipped(self, problem: Problem) -> Sheet:
        """The values of a student who makes this slip and no other."""
        sheet = problem.sheet
        changed = {name: sheet.evaluate(formula) for name, formula in self.changes.items()}
        return Sheet({name: sheet[name] for name in self.untouched} | changed, problem.plan)

    def catches(self, problem: Problem) -> bool:
        """Whether the slip shows in every answer that it should."""
        slipped = self.slipped(problem)
        return all(
            any(gap > least for gap in _gaps(problem, slipped, name))
            for name, least in self.margins.items()
        )


def margin_for(rows: int) -> Fraction:
    """The least that a slip must move an answer: its third digit, unless there are many rows."""
    return Fraction(1, 100) * Fraction(8, max(8, rows)) ** 2


@lru_cache(maxsize=64)
def traps_for(problem: Problem, asked: tuple[str, ...], strict: bool) -> tuple[Trap, ...]:
    """The classic slips that can reach the quantities asked of problems like this one.

    Unless `strict`, a slip need only move an answer at all, and only if it did before.
    """
    steps = {name: _steps_to(problem, name) for name in asked}
    steps = {name: used for name, used in steps.items() if not _needs_tables(problem, used)}
    probe = _probe(problem) if strict else problem
    margin = margin_for(problem.data.n if problem.data else 1)
    traps = []
    for trap in _unmeasured(problem, sorted(set().union(*steps.values()))):
        on_probe, before = trap.slipped(probe), trap.slipped(problem)
        reached = (name for name in steps if any(_gaps(probe, on_probe, name)))
        gaps = {name: max(_gaps(problem, before, name)) for name in reached}
        margins = {
            name: min(margin, gap / 2 or margin * (name in trap.changes)) * strict
            for name, gap in gaps.items()
            if gap or strict
        }
        traps += [replace(trap, margins=margins)] if margins else []
    return tuple(traps)


def _steps_to(problem: Problem, name: str) -> set[str]:
    return {step for part in problem.parts(name) for step in upstream(problem.plan, part)}


def _needs_tables(problem: Problem, steps: set[str]) -> bool:
    """A p or a t* is slow to work out, and moves whenever t or the degrees of freedom do."""
    tabled = (step for step in steps if step.split("_")[0] in ("p", "t") and step in problem.plan)
    return any(is_looked_up(problem.plan[step]) for step in tabled)


def _unmeasured(problem: Problem, steps: Sequence[str]) -> Iterator[Trap]:
    behind = {step: set(upstream(problem.plan, step)) for step in steps}
    seen = []
    for slip in problem.slips:
        changes = {name: f for name, f in slip.changes.items() if name in steps}
        if slip.key in CLASSIC_SLIPS and changes and changes not in seen:
            seen.append(changes)
            yield Trap(changes, tuple(s for s in steps if behind[s].isdisjoint(changes)), {})


def _probe(problem: Problem) -> Problem:
    """The same straight line on irregular numbers, if it can be had, and otherwise itself."""
    source = problem.source
    with suppress(InputError):
        rows = replace(problem, source=Dataset(*_IRREGULAR, source.x_variables, source.y_variable))
        if isinstance(source, Dataset):
            return rows
        figures = {name: rows.real(name) for name in source.statistics}
        return replace(problem, source=replace(source, statistics=figures))
    return problem


def _gaps(problem: Problem, slipped: Sheet, name: str) -> Iterator[Fraction]:
    """For each number in an answer, as a share of its size: 1 if the slip gives no answer."""
    for part in problem.parts(name):
        right, wrong = problem.sheet[part], slipped[part]
        if isinstance(right, Column) and isinstance(wrong, Column):
            yield from map(_share_apart, right, wrong)
        else:
            yield _share_apart(right, wrong)


def _share_apart(one: Result, other: Result) -> Fraction:
    if not (isinstance(one, Real) and isinstance(other, Real)):
        return Fraction(1)
    if isinstance(one, Root) and isinstance(other, Root) and one.sign == other.sign:
        return _share_apart(one.square, other.square) / 2
    (a, b), (c, d) = to_fraction(one).as_integer_ratio(), to_fraction(other).as_integer_ratio()
    return Fraction(abs(a * d - c * b), max(abs(a * d), abs(c * b)) or 1)
