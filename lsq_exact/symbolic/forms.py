"""The expressions that a model's derivation is written with. None is shown until it is proved."""

from dataclasses import dataclass
from functools import reduce
from operator import sub

from lsq_exact.exact.tree import Node, Symbol, added, as_node, total
from lsq_exact.regression import quantities as q
from lsq_exact.regression.formulas.sums import written_term
from lsq_exact.regression.formulas.table import LINE
from lsq_exact.regression.model import Model, Term
from lsq_exact.regression.notation import Notation

MINUS_TWO = as_node(-2)


@dataclass(frozen=True)
class Forms:
    """A `column` is what a coefficient multiplies. The intercept's is None."""

    model: Model
    notation: Notation

    @property
    def unknowns(self) -> tuple[Node, ...]:
        """The coefficients. A line's are named, to be put into a course's letters later."""
        names = self.model.coefficients
        return tuple(Symbol(b) if self.model.has_one_slope else Symbol("b", b[1:]) for b in names)

    @property
    def rows(self) -> range:
        """There is a normal equation for each unknown."""
        return range(len(self.unknowns))

    @property
    def columns(self) -> tuple[Node | None, ...]:
        """What each coefficient multiplies."""
        return tuple(written_term(self.model, term) for term in self.model.terms)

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
        return parts[::-1] if self.model.has_one_slope and self.notation.slope_first else parts

    def _sum_of(self, term: Term) -> Node:
        product = written_term(self.model, term)
        return total(product) if product else q.n


def times(column: Node | None, term: Node) -> Node:
    """A term times a column, of which the intercept's is None."""
    return column @ term if column else term


def formula(quantity: Symbol) -> Node:
    """The engine's own definition."""
    return LINE[quantity.name].formula
