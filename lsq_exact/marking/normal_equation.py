"""A normal equation with the data's numbers in it. Any multiple or rearrangement counts."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import get_args

from lsq_exact.exact.display import chain_of, linear_node, operand_form
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import evaluate
from lsq_exact.exact.grammar import cleaned, degree, parse_chain
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Node, Symbol, as_node, equation, references
from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.marking.mark import Mark, unreadable
from lsq_exact.marking.typed_number import commas_in
from lsq_exact.marking.typed_values import (
    Agreement,
    Figure,
    entries,
    figure_within,
    in_step,
    joint_agreement,
)
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression import quantities as q
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import NORMAL_EQUATIONS, Unknown
from lsq_exact.regression.working import step

Row = tuple[Node, Node, Node]

_UNKNOWNS = get_args(Unknown)
# For each equation, the wrong rows that are typed for it, by the key of the slip.
_FAULTS: dict[Unknown, dict[str, Row]] = {
    "intercept": {
        "sum-of-constant": (as_node(1), q.sum_x, q.sum_y),
        "swapped-xy": (q.n, q.sum_y, q.sum_x),
        "slope-intercept-swapped": (q.sum_x, q.n, q.sum_y),
        "other-equation": NORMAL_EQUATIONS["slope"],
    },
    "slope": {
        "square-of-sum": (q.sum_x, q.sum_x**2, q.sum_xy),
        "product-of-sums": (q.sum_x, q.sum_xx, q.sum_x * q.sum_y),
        "slope-intercept-swapped": (q.sum_xx, q.sum_x, q.sum_xy),
        "other-equation": NORMAL_EQUATIONS["intercept"],
    },
}
_REASONS = {
    "sum-of-constant": "The intercept is added once for each point, so it is multiplied by n.",
    "swapped-xy": "Σx and Σy have changed places.",
    "slope-intercept-swapped": "The two unknowns have changed places.",
    "square-of-sum": "That uses (Σx)². Σx² squares each x first, and then adds.",
    "product-of-sums": "That uses Σx times Σy. Σxy multiplies within each row, and then adds.",
    "other-equation": "That is true, but it is the other one of the two normal equations.",
}


def in_letters(problem: Problem, which: Unknown) -> Chain:
    """A normal equation in the problem's letters."""
    first, second, right = NORMAL_EQUATIONS[which]
    first_term = first @ q.intercept if which == "intercept" else q.intercept @ first
    return equation(first_term + q.slope @ second, right).map(problem.written)


def in_numbers(problem: Problem, which: Unknown) -> Chain:
    """A normal equation with the data's sums put in."""
    *factors, right = _values(problem, NORMAL_EQUATIONS[which])
    letters = [problem.symbols[name] for name in _UNKNOWNS]
    return chain_of([linear_node(zip(factors, letters, strict=True)), operand_form(right)])


def sums_needed(problem: Problem, which: Unknown) -> list[Chain]:
    """The working for each sum in a normal equation."""
    return [step(problem, name) for node in NORMAL_EQUATIONS[which] for name in references(node)]


def mark_normal_equation(problem: Problem, which: Unknown, typed: str) -> Mark:
    """Mark a typed normal equation, which may be any multiple of the true one."""
    name, remedy = f"normal_{which}", show(in_numbers(problem, which))
    try:
        rows = list(_typed_rows(problem, typed))
    except UnreadableError as error:
        return unreadable(name, typed, error)

    def agrees(row: Row) -> Agreement:
        true = _values(problem, row)
        return min((_proportional(figures, true) for figures in rows), default=Agreement.NONE)

    if (agreed := agrees(NORMAL_EQUATIONS[which])).credited:
        return Mark(name, typed, Verdict.EXACT if agreed is Agreement.EXACT else Verdict.ROUNDED)
    for key, row in _FAULTS[which].items():
        if agrees(row).credited:
            return Mark(name, typed, Verdict.WRONG, _REASONS[key], remedy, (key,))
    return Mark(name, typed, Verdict.WRONG, _which_number(problem, which, rows), remedy)


def _typed_rows(problem: Problem, typed: str) -> Iterator[list[Figure]]:
    """Each reading of it, as the two factors and the right-hand side."""
    text = re.sub(r"^\(?[12]\)\s|^[^=]*:|\s\([12]\)$|\.$", "", cleaned(typed))
    names = {show(problem.symbols[name]): Symbol(name) for name in _UNKNOWNS}
    for comma in commas_in(text):
        sides = parse_chain(text, names, comma)
        links = [left - right for left, right in pairwise(sides)]
        # A link such as 5 × 4 = 20 is only arithmetic.
        claims = [link for link in links if any(_factors(link) or [1])] or links
        if len(claims) != 1:
            first, second = names
            raise UnreadableError(f"Write one whole equation, such as 2{first} + 3{second} = 4.")
        if found := _factors(claims[0]):
            yield [figure_within(value, claims[0]) for value in (*found[1:], -found[0])]


def _factors(node: Node) -> list[Fraction] | None:
    """The constant and then each unknown's factor, or None if it is not linear."""
    if degree(node) > 1:
        return None

    def value_with(one: str) -> Fraction:
        if not isinstance(value := evaluate(node, lambda name: Fraction(name == one)), Real):
            raise UnreadableError("That divides by zero, or has no value for some other reason.")
        return to_fraction(value)

    constant = value_with("")
    return [constant, *(value_with(unknown) - constant for unknown in _UNKNOWNS)]


def _proportional(figures: Sequence[Figure], true: Sequence[Fraction]) -> Agreement:
    """Exactly, or rounded after dividing through so that one unknown's factor is 1."""
    for figure, pivot in zip(figures[:2], true, strict=False):
        if pivot and figure.value != 0:
            scale = to_fraction(figure.value) / pivot
            agreed = joint_agreement(in_step(figures), [scale * value for value in true])
            is_divided = 1 in (abs(scale), abs(scale * pivot))
            if agreed is Agreement.EXACT or (agreed.credited and is_divided):
                return agreed
    return Agreement.NONE


def _which_number(problem: Problem, which: Unknown, rows: list[list[Figure]]) -> str:
    if not rows or all(figure.value == 0 for figure in rows[0][:2]):
        return (
            "A normal equation has each unknown multiplied by a number, and a number on the right."
        )
    true = _values(problem, NORMAL_EQUATIONS[which])
    names = [show(problem.written(node)) for node in NORMAL_EQUATIONS[which]]
    off = [
        name
        for name, figure, value in zip(names, rows[0], true, strict=True)
        if figure.value != value
    ]
    if len(off) == 1:
        return f"Two of the three numbers are right. Check {off[0]}."
    return f"That is not {show(in_letters(problem, which))} with this data's sums put in."


def _values(problem: Problem, row: Row) -> list[Fraction]:
    return [to_fraction(value) for node in row for value in entries(problem.sheet.evaluate(node))]
