"""A many-part step taken a piece at a time, and the rows in which a piece went wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from lsq_exact.course.standard import MOST_ROWS_TYPED
from lsq_exact.exact.column import Column
from lsq_exact.exact.rounding import terminating
from lsq_exact.exact.tree import Node, Symbol, children, is_call, references
from lsq_exact.exact.values import Real, Undefined, compare, to_fraction
from lsq_exact.lessons.known import Known
from lsq_exact.marking.typed_number import read_list, read_number
from lsq_exact.marking.typed_values import agreement
from lsq_exact.regression.working import is_looked_up

_MOST_PIECES = 7
# Working from a rounded mean or slope moves every entry a little: this share of the largest.
_ROUNDING_DRIFT = Fraction(1, 50)


@dataclass(frozen=True)
class Piece:
    """Part of a formula, with its value: a number, or one for each row."""

    formula: Node
    values: tuple[Real, ...]
    is_column: bool
    # Whether it is worked from numbers that a student would round.
    from_rounded: bool


@dataclass(frozen=True)
class Checked:
    """A typed piece: the rows that are wrong, and whether any other is only close."""

    wrong_rows: tuple[int, ...]
    only_signs: bool
    rounded: bool


def pieces_of(known: Known) -> list[Piece]:
    """The pieces in working order, short of the answer itself. There are none if it is one step."""
    if (formula := known.formula) is None or is_looked_up(formula):
        return []
    answers = {formula, *map(Symbol, known.answer_parts)}
    last = children(formula) if len(known.answer_parts) < 2 else ()
    for deep in (True, False):
        found = (*_parts(formula, known, deep), *filter(_takes_work, last))
        parts = [part for part in dict.fromkeys(found) if part not in answers]
        pieces = [piece for part in parts if (piece := _piece(part, known))]
        if len(pieces) <= _MOST_PIECES:
            return pieces
    return []


def check_piece(piece: Piece, typed: str) -> Checked:
    """How typed values compare with a piece's. An unreadable line is an UnreadableError."""
    truths = piece.values
    reading = read_list(typed, truths) if piece.is_column else read_number(typed, truths[0])
    drift = max(abs(to_fraction(v)) for v in truths) * _ROUNDING_DRIFT * piece.from_rounded
    wrong, only_signs, rounded = [], True, False
    for row, (figure, true) in enumerate(zip(reading.figures, truths, strict=True)):
        own, right = to_fraction(figure.value), to_fraction(true)
        rounded |= compare(figure.value, true) != 0
        if not agreement(figure, true).credited and abs(own - right) > drift:
            wrong.append(row)
            only_signs &= abs(own + right) <= drift
    return Checked(tuple(wrong), only_signs, rounded)


def _parts(node: Node, known: Known, deep: bool) -> Iterator[Node]:
    """Each column that is added up, after its factors, and each quantity not yet found."""
    plan = known.problem.plan
    if isinstance(node, Symbol) and node.name in plan and not known.has(node.name):
        if deep and not is_looked_up(plan[node.name]):
            yield from _parts(plan[node.name], known, deep)
        yield node
    for child in children(node):
        yield from _parts(child, known, deep)
        if is_call(node, "sum"):
            yield from filter(_takes_work, (*children(child), child))


def _takes_work(node: Node) -> bool:
    return not isinstance(node, Symbol) and bool(set(references(node)) - {"n"})


def _piece(formula: Node, known: Known) -> Piece | None:
    sheet = known.problem.sheet
    value = sheet.evaluate(formula)
    if isinstance(value, Undefined) or (isinstance(value, Column) and len(value) > MOST_ROWS_TYPED):
        return None
    inputs = (sheet[name] for name in references(formula) if name not in known.problem.given)
    entries = (v for each in inputs for v in (each if isinstance(each, Column) else [each]))
    from_rounded = any(isinstance(v, Undefined) or terminating(v, 3) is None for v in entries)
    values = tuple(value) if isinstance(value, Column) else (value,)
    return Piece(formula, values, isinstance(value, Column), from_rounded)
