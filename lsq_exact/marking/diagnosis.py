"""Which slips give a wrong answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lsq_exact.exact.evaluate import Result, evaluate
from lsq_exact.exact.numbers import Real, Undefined
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Node, Symbol, references
from lsq_exact.marking.carrying import by_hand, plans, uses_rows
from lsq_exact.marking.figures import Figure, entries, joint_agreement
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import FUNCTIONS, QUANTITIES
from lsq_exact.regression.sheet import Plan, Sheet, upstream
from lsq_exact.regression.slips import SLIPS, Slip
from lsq_exact.regression.working import worked

MOST_SLIPS_NAMED = 3


@dataclass(frozen=True)
class Finding:
    key: str
    message: str


@dataclass(frozen=True)
class Outcome:
    """What a slip makes of an answer. `made_at` is the last quantity that it changes."""

    slip: Slip
    made_at: str
    direct: bool
    values: tuple[Real, ...]


def parts(name: str) -> tuple[str, ...]:
    """The quantities that an answer consists of."""
    return ("intercept", "slope") if name == "line" else (name,)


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
    return tuple(_outcomes(problem, name, problem.sheet, ()))


def slip_table(problem: Problem, name: str) -> list[tuple[tuple[Real, ...], Finding]]:
    """For a teacher: each wrong answer that a slip in this step gives, with its explanation."""
    table: dict[tuple[Real, ...], Finding] = {}
    for outcome in slip_outcomes(problem, name):
        if outcome.direct and outcome.values != entries(*(problem.sheet[p] for p in parts(name))):
            table.setdefault(outcome.values, explain(problem, problem.sheet, outcome))
    return list(table.items())


def matching_slips(
    problem: Problem, name: str, figures: Sequence[Figure], own: Mapping[str, Result]
) -> list[tuple[Outcome, Finding]]:
    """Slips made from the true values or, failing those, from the student's own."""
    sheet = problem.sheet
    found = _matching(slip_outcomes(problem, name), figures, sheet, name)
    if own and not any(outcome.direct for outcome in found):
        own_sheet = Sheet({**problem.given, **own}, plans(problem)[0])
        outcomes = tuple(_outcomes(problem, name, own_sheet, tuple(own)))
        if from_own := _matching(outcomes, figures, own_sheet, name):
            sheet, found = own_sheet, from_own
    first_of_kind = {outcome.slip.key: outcome for outcome in reversed(found)}
    kept = [outcome for outcome in found if first_of_kind[outcome.slip.key] is outcome]
    return [(outcome, explain(problem, sheet, outcome)) for outcome in kept[:MOST_SLIPS_NAMED]]


def explain(problem: Problem, sheet: Sheet, outcome: Outcome) -> Finding:
    slip, symbols = outcome.slip, problem.notation.symbols
    formula = slip.changes[outcome.made_at]
    letter = show(symbols.get(outcome.made_at, Symbol(outcome.made_at)))
    if outcome.made_at in references(formula) or outcome.made_at in ("x", "y"):
        lead = "" if outcome.direct else f"That follows from a slip in {letter}: "
    else:
        chain = worked("", formula, sheet, symbols)
        used = show(Chain(chain.first, chain.links[:1]))
        whole_answer = outcome.direct and len(outcome.values) == 1
        lead = f"That is {used}: " if whole_answer else f"That takes {letter} as {used}: "
    reason = slip.reason.removeprefix("that is ") if lead.startswith("That is") else slip.reason
    keeps_case = lead or reason.startswith("x ")
    return Finding(slip.key, lead + (reason if keeps_case else reason[0].upper() + reason[1:]))


def _matching(
    outcomes: Sequence[Outcome], figures: Sequence[Figure], sheet: Sheet, name: str
) -> list[Outcome]:
    unslipped = entries(*(sheet[part] for part in parts(name)))
    ranked = []
    for outcome in outcomes:
        agreed = joint_agreement(figures, outcome.values)
        if agreed not in (None, "coarse") and outcome.values != unslipped:
            ranked.append((agreed != "exact", outcome))
    return [outcome for _, outcome in sorted(ranked, key=lambda pair: pair[0])]


def _outcomes(problem: Problem, name: str, sheet: Sheet, fixed: Sequence[str]) -> list[Outcome]:
    outcomes = []
    reworks = _reworks(problem, name, sheet, fixed)
    for slip in SLIPS:
        reached = {step for rework, _ in reworks for step in rework.steps if step in slip.changes}
        formulas = {step: slip.changes[step] for step in reached}
        if not by_hand(problem) and any(map(uses_rows, formulas.values())):
            formulas = {step: f for step, f in formulas.items() if not uses_rows(f)}
        values = {step: sheet.evaluate(formula) for step, formula in formulas.items()}
        changes = {
            step: value for step, value in values.items() if not isinstance(value, Undefined)
        }
        for rework, only in reworks:
            touched = [step for step in rework.steps if step in changes]
            if touched and (only is None or not only.isdisjoint(touched)):
                outcome = Outcome(
                    slip, touched[-1], touched[-1] in _own_steps(name), rework.with_values(changes)
                )
                if outcome.values and outcome not in outcomes[-len(reworks) :]:
                    outcomes.append(outcome)
    return sorted(outcomes, key=lambda outcome: not outcome.direct)


def _own_steps(name: str) -> tuple[str, ...]:
    return ("sst", "syy") if name == "sst" else parts(name)


def _reworks(
    problem: Problem, name: str, sheet: Sheet, fixed: Sequence[str]
) -> list[tuple[Rework, set[str] | None]]:
    """Each route; and each other taught formula, for slips in the quantities that it names."""
    routes = [Rework(sheet, plan, name, fixed) for plan in plans(problem)]
    distinct = [r for i, r in enumerate(routes) if all(r.steps != o.steps for o in routes[:i])]
    return [(rework, None) for rework in distinct] + [
        (Rework(sheet, {**plans(problem)[0], name: formula}, name, fixed), set(references(formula)))
        for formula in _other_formulas(problem, name)
    ]


def _other_formulas(problem: Problem, name: str) -> Iterator[Node]:
    plan = plans(problem)[0]
    for formula in QUANTITIES[name].also if name in plan else ():
        circular = any(name in upstream(plan, reference) for reference in references(formula))
        if not circular and (by_hand(problem) or not uses_rows(formula)):
            yield formula
