"""Which slips give a wrong answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lsq_exact.exact.evaluate import Result, evaluate
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Symbol, references
from lsq_exact.exact.values import Real, Undefined
from lsq_exact.marking.carrying import by_hand, is_impossible, plans, uses_rows
from lsq_exact.marking.figures import Figure, entries, firm_digits, joint_agreement, values_on
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import FUNCTIONS, QUANTITIES, parts
from lsq_exact.regression.sheet import Plan, Sheet, upstream
from lsq_exact.regression.slips import SLIPS, Slip
from lsq_exact.regression.working import is_looked_up, put_in

MOST_SLIPS_NAMED = 3


@dataclass(frozen=True)
class Finding:
    key: str
    message: str
    # Without its numbers, to be offered after a likelier one.
    in_short: str = ""


@dataclass(frozen=True)
class Outcome:
    """What a slip makes of an answer. `made_at` is the last quantity that it changes."""

    slip: Slip
    made_at: str
    direct: bool
    # On the route that the problem is worked by.
    usual: bool
    values: tuple[Real, ...]


class Rework:
    """The steps that lead to an answer, to be worked again with some values changed."""

    def __init__(self, sheet: Sheet, plan: Plan, name: str, fixed: Sequence[str] = ()) -> None:
        self.sheet, self.targets = sheet, parts(name)
        plan = {step: f for step, f in plan.items() if step not in fixed}
        order = dict.fromkeys(step for target in self.targets for step in upstream(plan, target))
        self.steps = {step: plan.get(step) for step in order}
        self.inputs = {step: set(references(f)) for step, f in self.steps.items() if f}

    def with_values(self, changes: Mapping[str, Result]) -> tuple[Real, ...]:
        changed = dict(changes)

        def lookup(name: str) -> Result:
            return changed[name] if name in changed else self.sheet[name]

        for step, formula in self.steps.items():
            if formula and step not in changed and not self.inputs[step].isdisjoint(changed):
                changed[step] = evaluate(formula, lookup, FUNCTIONS)
        return entries(*map(lookup, self.targets))


@lru_cache(maxsize=4096)
def slip_outcomes(problem: Problem, name: str) -> tuple[Outcome, ...]:
    """Every slip that reaches this answer, the ones made in this very step first."""
    return tuple(_outcomes(problem, name, problem.sheet))


def slip_table(problem: Problem, name: str) -> list[tuple[tuple[Real, ...], Finding]]:
    """For a teacher: each wrong answer that a slip in this step gives, with its explanation."""
    table: dict[tuple[Real, ...], Finding] = {}
    right = values_on(problem.sheet, name)
    for outcome in _outcomes(problem, name, problem.sheet, slips=_slips_in(name)):
        if outcome.direct and outcome.values != right:
            table.setdefault(outcome.values, explain(problem, problem.sheet, outcome))
    return list(table.items())


def matching_slips(
    problem: Problem, name: str, figures: Sequence[Figure], own: Mapping[str, Result]
) -> list[tuple[Outcome, Finding]]:
    """Slips made from the true values or, failing those, in this step from the student's own."""
    sheet = problem.sheet
    found = _matching(slip_outcomes(problem, name), figures, sheet, name)
    if own and not any(outcome.direct for outcome in found):
        own_sheet = Sheet({**problem.given, **own}, plans(problem)[0])
        outcomes = tuple(_outcomes(problem, name, own_sheet, tuple(own), _slips_in(name)))
        if from_own := _matching(outcomes, figures, own_sheet, name):
            sheet, found = own_sheet, from_own
    first_of_kind = {outcome.slip.key: outcome for outcome in reversed(found)}
    kept = [outcome for outcome in found if first_of_kind[outcome.slip.key] is outcome]
    return [(outcome, explain(problem, sheet, outcome)) for outcome in kept[:MOST_SLIPS_NAMED]]


def explain(problem: Problem, sheet: Sheet, outcome: Outcome) -> Finding:
    slip, symbols = outcome.slip, problem.notation.symbols
    formula = slip.changes[outcome.made_at]
    letter = show(symbols.get(outcome.made_at, Symbol(outcome.made_at)))
    in_short = slip.reason if outcome.direct else f"a slip in {letter}: {slip.reason}"
    if outcome.made_at in (*references(formula), "x", "y") or is_looked_up(formula):
        message = _sentence(slip.reason) if outcome.direct else f"That follows from {in_short}"
    elif outcome.direct and len(outcome.values) == 1:
        reason = slip.reason.removeprefix("that is ")
        message = f"That is {show(put_in(formula, sheet, symbols))}: {reason}"
    else:
        message = f"That takes {letter} as {show(put_in(formula, sheet, symbols))}: {slip.reason}"
    return Finding(slip.key, message, in_short)


def _sentence(clause: str) -> str:
    return clause if clause.startswith("x ") else clause[0].upper() + clause[1:]


def _matching(
    outcomes: Sequence[Outcome], figures: Sequence[Figure], sheet: Sheet, name: str
) -> list[Outcome]:
    """Two digits match something by chance too often to accuse anyone of an unlikely slip."""
    unslipped = values_on(sheet, name)
    exact, rounded = [], []
    for outcome in outcomes:
        agreed = joint_agreement(figures, outcome.values) if outcome.values != unslipped else None
        if agreed == "exact":
            exact.append(outcome)
        elif agreed in ("rounded", "noise"):
            needed = (2 if outcome.usual else 3) * len(figures)
            if outcome.direct or firm_digits(figures) >= needed:
                rounded.append(outcome)
    return exact + rounded


def _outcomes(
    problem: Problem,
    name: str,
    sheet: Sheet,
    fixed: Sequence[str] = (),
    slips: Sequence[Slip] = SLIPS,
) -> list[Outcome]:
    """By the usual route, and by any other for a slip in a step that only that one has."""
    usual, *others = [Rework(sheet, plan, name, fixed) for plan in _ways(problem, name)]
    steps = {step for rework in (usual, *others) for step in rework.steps}
    outcomes: dict[tuple[str, tuple[Real, ...]], Outcome] = {}
    for slip in slips:
        changes = _changes(problem, slip, steps, sheet)
        for rework in (usual, *others):
            touched = [step for step in rework.steps if step in changes]
            if not touched or (rework is not usual and set(touched) <= set(usual.steps)):
                continue
            values, direct = rework.with_values(changes), touched[-1] in _own_steps(name)
            if values and (direct or name == "line" or not is_impossible(name, values[0])):
                outcome = Outcome(slip, touched[-1], direct, rework is usual, values)
                outcomes.setdefault((slip.key, values), outcome)
    return sorted(outcomes.values(), key=lambda outcome: (not outcome.direct, not outcome.usual))


def _changes(problem: Problem, slip: Slip, steps: set[str], sheet: Sheet) -> dict[str, Result]:
    values = {
        step: sheet.evaluate(formula)
        for step, formula in slip.changes.items()
        if step in steps and (by_hand(problem) or not uses_rows(formula))
    }
    return {step: value for step, value in values.items() if not isinstance(value, Undefined)}


def _slips_in(name: str) -> list[Slip]:
    return [slip for slip in SLIPS if not slip.changes.keys().isdisjoint(_own_steps(name))]


def _own_steps(name: str) -> tuple[str, ...]:
    return ("sst", "syy") if name == "sst" else parts(name)


def _ways(problem: Problem, name: str) -> Iterator[Plan]:
    """Each route, and then each other taught formula for the last step."""
    yield from (routes := plans(problem))
    for formula in QUANTITIES[name].also if name in routes[0] else ():
        circular = any(name in upstream(routes[0], each) for each in references(formula))
        if not circular and (by_hand(problem) or not uses_rows(formula)):
            yield {**routes[0], name: formula}
