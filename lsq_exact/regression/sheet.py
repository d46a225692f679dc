"""Formulas and known values together, each value worked out when it is first wanted."""

from collections.abc import Mapping

from lsq_exact.exact.evaluate import Result, evaluate
from lsq_exact.exact.tree import Node, references
from lsq_exact.exact.values import DIVISION_BY_ZERO, NEGATIVE_ROOT, Undefined
from lsq_exact.regression.formulas.table import LINE, FormulaTable, Plan
from lsq_exact.regression.quantities import FUNCTIONS

__all__ = ["OUT_OF_REACH", "Plan", "Sheet", "sheet_of", "upstream"]

OUT_OF_REACH = Undefined("it cannot be found from what is given")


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
    """Values by name. The table says why a quantity is undefined, when it is."""

    def __init__(self, known: Mapping[str, Result], plan: Plan, table: FormulaTable = LINE) -> None:
        self.plan, self.table = plan, table
        self._values = dict(known)

    def __contains__(self, name: str) -> bool:
        return name in self._values or name in self.plan

    def __getitem__(self, name: str) -> Result:
        if name not in self._values:
            if name not in self.plan:
                return OUT_OF_REACH
            self._values[name] = self._work_out(name)
        return self._values[name]

    def evaluate(self, formula: Node) -> Result:
        """The value of any formula in these names."""
        return evaluate(formula, self.__getitem__, FUNCTIONS)

    def _work_out(self, name: str) -> Result:
        result = self.evaluate(self.plan[name])
        if result is DIVISION_BY_ZERO or result is NEGATIVE_ROOT:
            reason = self.table[name].when_undefined if name in self.table else ""
            return Undefined(reason) if reason else result
        return result


def sheet_of(known: Mapping[str, Result], table: FormulaTable = LINE) -> Sheet:
    """The sheet of all that follows from some values.

    Every route gives the same results, and the raw sums take the fewest passes over the rows.
    """
    return Sheet(known, table.plan(frozenset(known), "sums"), table)
