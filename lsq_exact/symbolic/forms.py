"""The expressions that a model's derivation is written with. None is shown until it is proved."""

from dataclasses import dataclass
from functools import reduce
from operator import sub

from lsq_exact.exact.tree import Node, Symbol, added, as_node, total
from lsq_exact.regression import quantities as q
from lsq_exact.regression.formulas.table import LINE
from lsq_exact.regression.linear_model import coefficient_symbols, term_symbols
from lsq_exact.regression.model import Model, Term
from lsq_exact.regression.notation import Notation

MINUS_TWO = as_node(-2)


@dataclass(frozen=True)
class Forms:
    """A `column` is what a coefficient multiplies. The intercept's is None."""

    model: Model
    notation: Notation

    @property
    def has_one_slope(self) -> bool:
        return self.model.degree == self.model.predictors == 1

    @property
    def unknowns(self) -> tuple[Node, ...]:
        if self.has_one_slope:
            return (q.intercept, q.slope) if self.model.intercept else (q.slope,)
        return coefficient_symbols(self.model, self.notation)

    @property
    def rows(self) -> range:
        """There is a normal equation for each unknown."""
        return range(len(self.unknowns))

    @property
    def columns(self) -> tuple[Node | None, ...]:
        return term_symbols(self.model)

    @property
    def fitted(self) -> Node:
        """a + bx"""
        return added(self._parts)

    @property
    def residual(self) -> Node:
        """y − a − bx"""
        return reduce(sub, self._parts, q.y)

    def weighted_sum(self, row: int, term: Node) -> Node:
        """Σx(y − a − bx)"""
        return total(times(self.columns[row], term))

    def gram(self, row: int) -> tuple[Node, ...]:
        """A row of XᵀX: Σx, Σx²"""
        terms = self.model.terms
        return tuple(self._sum_of(tuple(sorted(terms[row] + term))) for term in terms)

    def left_terms(self, row: int) -> list[Node]:
        """aΣx, bΣx²"""
        pairs = zip(self.unknowns, self.gram(row), strict=True)
        return [q.n @ unknown if entry == q.n else unknown @ entry for unknown, entry in pairs]

    def right_side(self, row: int) -> Node:
        """Σxy"""
        return self.weighted_sum(row, q.y)

    def summed_apart(self, row: int) -> Node:
        """Σxy − aΣx − bΣx²"""
        return reduce(sub, self.left_terms(row), self.right_side(row))

    @property
    def _parts(self) -> list[Node]:
        pairs = zip(self.unknowns, self.columns, strict=True)
        parts = [unknown @ column if column else unknown for unknown, column in pairs]
        return parts[::-1] if self.has_one_slope and self.notation.slope_first else parts

    def _sum_of(self, term: Term) -> Node:
        if not term:
            return q.n
        several = self.model.predictors > 1
        first, last = (Symbol("x", str(i + 1)) if several else q.x for i in (term[0], term[-1]))
        if first != last:
            return total(first @ last)
        return total(first ** len(term) if term[1:] else first)


def times(column: Node | None, term: Node) -> Node:
    return column @ term if column else term


def formula(quantity: Symbol) -> Node:
    """The engine's own definition."""
    return LINE[quantity.name].formula
