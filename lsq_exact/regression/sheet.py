"""Formulas and known values together, each value worked out when it is first wanted."""

from collections.abc import Mapping
from functools import cache

from lsq_exact.exact.evaluate import Result, evaluate
from lsq_exact.exact.tree import Node, references
from lsq_exact.exact.values import DIVISION_BY_ZERO, NEGATIVE_ROOT, Undefined
from lsq_exact.regression.quantities import FUNCTIONS, QUANTITIES, Route

Plan = Mapping[str, Node]


@cache
def make_plan(known: frozenset[str], route: Route) -> Plan:
    """A formula for each quantity within reach, in an order that can be worked through.

    The route's own formulas are used wherever they can be, and others only to get unstuck.
    """
    plan: dict[str, Node] = {}
    preferred = [(name, q.routes.get(route, q.formula)) for name, q in QUANTITIES.items()]
    taught = [(name, formula) for name, q in QUANTITIES.items() for formula in q.taught]
    backwards = [(name, formula) for name, q in QUANTITIES.items() for formula in q.backwards]
    choices = [(name, f, set(references(f))) for name, f in (*preferred, *taught, *backwards)]
    reached = set(known)
    while step := next((c for c in choices if c[0] not in reached and c[2] <= reached), None):
        plan[step[0]] = step[1]
        reached.add(step[0])
    return plan


def upstream(plan: Plan, name: str) -> list[str]:
    """Everything that goes into a quantity, in working order, ending with the quantity itself."""
    found: dict[str, None] = {}

    def visit(name: str) -> None:
        if name not in found:
            for reference in references(plan[name]) if name in plan else ():
                visit(reference)
            found[name] = None

    visit(name)
    return list(found)


class Sheet:
    def __init__(self, known: Mapping[str, Result], plan: Plan) -> None:
        self.plan = plan
        self._values = dict(known)

    def __contains__(self, name: str) -> bool:
        return name in self._values or name in self.plan

    def __getitem__(self, name: str) -> Result:
        if name not in self:
            return Undefined("it cannot be found from what is given")
        if name not in self._values:
            self._values[name] = self._work_out(name)
        return self._values[name]

    def evaluate(self, formula: Node) -> Result:
        return evaluate(formula, self.__getitem__, FUNCTIONS)

    def _work_out(self, name: str) -> Result:
        result = self.evaluate(self.plan[name])
        reason = QUANTITIES[name].when_undefined
        return (
            Undefined(reason) if reason and result in (DIVISION_BY_ZERO, NEGATIVE_ROOT) else result
        )


def sheet_of(known: Mapping[str, Result]) -> Sheet:
    """Every route gives the same values, and the raw sums take the fewest passes over the rows."""
    return Sheet(known, make_plan(frozenset(known), "sums"))
