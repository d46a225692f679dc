"""Whether data are diagnostic: no classic slip may give the right answer to a question."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from lsq_exact.exact.column import Column
from lsq_exact.exact.tree import Node
from lsq_exact.exact.values import Real, Root, to_fraction
from lsq_exact.marking.figures import values_on
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import parts
from lsq_exact.regression.sheet import Sheet, upstream
from lsq_exact.regression.slips import SLIPS
from lsq_exact.regression.summary import Summary

CLASSIC_SLIPS = (
    "lost-signs", "swapped-xy", "inverted-ratio", "sign", "uncentred-sums", "population-divisor",
    "wrong-df", "no-square-root", "r-for-r2", "r2-for-r", "complement", "intercept-plus",
    "residual-reversed", "slope-intercept-swapped",
)  # fmt: skip
# Slow to work out, and they move whenever t or the degrees of freedom do.
_FROM_TABLES = {"p", "t_critical"}
# Nothing coincides on these rows, so a slip that is harmless here is harmless everywhere.
_IRREGULAR = Dataset((Column([2, 3, 7, 13, 19, 29]),), Column([5, 17, 3, 31, 11, 43]))


@dataclass(frozen=True)
class Trap:
    """One slip, and the share by which it must move each answer that it reaches."""

    changes: Mapping[str, Node]
    untouched: tuple[str, ...]
    margins: Mapping[str, Fraction]

    def slipped(self, problem: Problem) -> Sheet:
        sheet = problem.sheet
        changed = {name: sheet.evaluate(formula) for name, formula in self.changes.items()}
        return Sheet({name: sheet[name] for name in self.untouched} | changed, problem.plan)

    def catches(self, problem: Problem) -> bool:
        slipped = self.slipped(problem)
        return all(_gap(problem, slipped, name) > least for name, least in self.margins.items())


def margin_for(rows: int) -> Fraction:
    """Enough to change the third digit. Among many rows, no one row could make that difference."""
    return Fraction(1, 100) * Fraction(8, max(8, rows)) ** 2


@lru_cache(maxsize=64)
def traps_for(problem: Problem, asked: tuple[str, ...], strict: bool) -> tuple[Trap, ...]:
    return tuple(_traps(problem, asked, strict))


def _traps(problem: Problem, asked: Sequence[str], strict: bool) -> Iterator[Trap]:
    """Unless `strict`, a slip need only move an answer at all, and only if it did before."""
    steps = {
        name: {s for part in parts(name) for s in upstream(problem.plan, part)} for name in asked
    }
    steps = {name: used for name, used in steps.items() if used.isdisjoint(_FROM_TABLES)}
    probe, margin = _probe(problem), margin_for(problem.data.n if problem.data else 1)
    for trap in _unmeasured(problem, sorted(set().union(*steps.values()))):
        on_probe, before = trap.slipped(probe), trap.slipped(problem)
        gaps = {n: _gap(problem, before, n) for n in steps if _gap(probe, on_probe, n)}
        margins = {
            name: min(margin, gap / 2 or margin * (name in trap.changes)) * strict
            for name, gap in gaps.items()
            if gap or strict
        }
        if margins:
            yield replace(trap, margins=margins)


def _unmeasured(problem: Problem, steps: Sequence[str]) -> Iterator[Trap]:
    behind = {step: set(upstream(problem.plan, step)) for step in steps}
    seen = []
    for slip in SLIPS:
        changes = {name: f for name, f in slip.changes.items() if name in steps}
        if slip.key in CLASSIC_SLIPS and changes and changes not in seen:
            seen.append(changes)
            yield Trap(changes, tuple(s for s in steps if behind[s].isdisjoint(changes)), {})


def _probe(problem: Problem) -> Problem:
    at = None if problem.at is None else Fraction(37)
    rows = replace(problem, source=_IRREGULAR, at=at)
    if isinstance(problem.source, Dataset):
        return rows
    return replace(
        rows, source=Summary({name: rows.real(name) for name in problem.source.statistics})
    )


def _gap(problem: Problem, slipped: Sheet, name: str) -> Fraction:
    """As a share of the answer's size: 1 if the slip gives no answer at all."""
    right, wrong = values_on(problem.sheet, name), values_on(slipped, name)
    if len(wrong) != len(right) or not right:
        return Fraction(1)
    return max(map(_share_apart, right, wrong))


def _share_apart(one: Real, other: Real) -> Fraction:
    if one == other:
        return Fraction(0)
    if isinstance(one, Root) and isinstance(other, Root) and one.sign == other.sign:
        return _share_apart(one.square, other.square) / 2
    first, second = to_fraction(one), to_fraction(other)
    return abs(first - second) / max(abs(first), abs(second))
