"""What each of a problem's slips makes of an answer, in its own step or in one that leads to it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial

from lsq_exact.exact.evaluate import Result, evaluate
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node, Symbol, references
from lsq_exact.exact.values import Real, Undefined
from lsq_exact.marking.answer import is_possible
from lsq_exact.marking.figures import entries
from lsq_exact.marking.suspects import Finding, Likelihood, Suspect, capitalised
from lsq_exact.marking.ways import is_by_hand, last_formulas, plans
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import FUNCTIONS
from lsq_exact.regression.sheet import Plan, Sheet, upstream
from lsq_exact.regression.slips import Slip
from lsq_exact.regression.working import is_looked_up, put_in

Parts = tuple[str, ...]


@lru_cache(maxsize=4096)
def slips_reaching(problem: Problem, parts: Parts, in_this_step: bool = False) -> list[Suspect]:
    """Every slip that changes these quantities, when it is made from the true values."""
    return list(_suspects(problem, parts, problem.sheet, (), in_this_step))


def slips_from_own(problem: Problem, parts: Parts, own: Mapping[str, Result]) -> list[Suspect]:
    """Every slip in this very step, when it is made from the student's own earlier values."""
    if not own:
        return []
    sheet = Sheet({**problem.given, **own}, plans(problem)[0])
    return list(_suspects(problem, parts, sheet, tuple(own), in_this_step=True))


class _Rework:
    """The steps that lead to an answer, to be worked again with some values changed."""

    def __init__(self, sheet: Sheet, plan: Plan, parts: Parts, fixed: Sequence[str]) -> None:
        self.sheet, self.parts = sheet, parts
        plan = {step: formula for step, formula in plan.items() if step not in fixed}
        self.steps = {step: plan.get(step) for part in parts for step in upstream(plan, part)}

    def with_values(self, changes: Mapping[str, Result]) -> tuple[Real, ...]:
        changed = dict(changes)

        def lookup(name: str) -> Result:
            return changed[name] if name in changed else self.sheet[name]

        for step, formula in self.steps.items():
            if (
                formula
                and step not in changed
                and not changed.keys().isdisjoint(references(formula))
            ):
                changed[step] = evaluate(formula, lookup, FUNCTIONS)
        return entries(*map(lookup, self.parts))


def _suspects(
    problem: Problem, parts: Parts, sheet: Sheet, fixed: Sequence[str], in_this_step: bool
) -> Iterator[Suspect]:
    """By the usual route, and by any other for a slip in a step that only that one has."""
    usual, *others = [_Rework(sheet, plan, parts, fixed) for plan in _routes(problem, parts)]
    steps = {step for rework in (usual, *others) for step in rework.steps}
    own_steps = {*parts, *(_synonym(problem, part) for part in parts)}
    unslipped, quantity = usual.with_values({}), problem.quantities[parts[0]]
    for slip in problem.slips:
        if (own_steps if in_this_step else steps).isdisjoint(slip.changes):
            continue
        changes, seen = _changes(problem, slip, steps, sheet), {unslipped, ()}
        for rework in (usual, *others):
            touched = [step for step in rework.steps if step in changes]
            if not touched or (rework is not usual and set(touched) <= set(usual.steps)):
                continue
            values, is_direct = rework.with_values(changes), touched[-1] in own_steps
            if values not in seen and (is_direct or is_possible(quantity, values[0])):
                seen.add(values)
                likelihood = Likelihood.IN_THIS_STEP if is_direct else Likelihood.IN_AN_EARLIER_STEP
                is_whole = is_direct and len(values) == 1
                words = partial(_explained, problem, sheet, slip, touched[-1], is_direct, is_whole)
                yield Suspect(values, likelihood, words)


def _changes(problem: Problem, slip: Slip, steps: set[str], sheet: Sheet) -> dict[str, Result]:
    values = {
        step: sheet.evaluate(formula)
        for step, formula in slip.changes.items()
        if step in steps and is_by_hand(problem, formula)
    }
    return {step: value for step, value in values.items() if not isinstance(value, Undefined)}


def _synonym(problem: Problem, name: str) -> str:
    formula = problem.quantities[name].formula
    return formula.name if isinstance(formula, Symbol) else name


def _routes(problem: Problem, parts: Parts) -> Iterator[Plan]:
    """Each route, and then each other taught formula for the last step."""
    yield from (routes := plans(problem))
    for formula in last_formulas(problem, parts[0]) if len(parts) == 1 else ():
        if not any(parts[0] in upstream(routes[0], each) for each in references(formula)):
            yield {**routes[0], parts[0]: formula}


def _explained(
    problem: Problem, sheet: Sheet, slip: Slip, made_at: str, is_direct: bool, is_whole: bool
) -> Finding:
    """The slip in words, with the wrong formula and its numbers where those say more."""
    formula, reason = slip.changes[made_at], slip.reason
    letter = show(problem.written(Symbol(made_at)))
    in_short = reason if is_direct else f"a slip in {letter}: {reason}"
    if not _says_more(formula, made_at):
        message = capitalised(reason) if is_direct else f"That follows from {in_short}"
    else:
        numbers = show(put_in(formula, sheet, problem.symbols))
        lead = f"That is {numbers}." if is_whole else f"That takes {letter} as {numbers}."
        message = f"{lead} {capitalised(reason)}"
    return Finding(slip.key, message, in_short)


def _says_more(formula: Node, made_at: str) -> bool:
    names = references(formula)
    return bool(names) and made_at not in (*names, "x", "y") and not is_looked_up(formula)
