"""The boxes that a numerical answer goes in, and the way that a key types a number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from lsq_exact.exact.display import as_ascii, short_exact
from lsq_exact.exact.rounding import plain, round_at, significant, terminating
from lsq_exact.exact.tree import Node, Symbol, substitute
from lsq_exact.exact.values import Real, absolute, sign, to_decimal
from lsq_exact.regression.problem import Problem

KEY_DIGITS = 6
FEWEST_PLACES = 2
FEWEST_DIGITS = 3
# Digits kept in a key beyond those asked for, so that a longer right answer passes too.
_SPARE_PLACES = 4
# Private characters, which hold the places of numbers while an equation is printed.
_BLANK = 0xE000


@dataclass(frozen=True)
class Box:
    """Room for one decimal, which is to be given to so many places."""

    label: str
    value: Real
    places: int
    # The margin that the teacher allows.
    margin: Fraction = Fraction(0)

    @property
    def tolerance(self) -> Decimal:
        """How far from the key a quiz system may accept an entry."""
        return max(Decimal(5).scaleb(-self.places - 1), self.key(self.margin).normalize())

    def key(self, value: Real) -> Decimal:
        """A value as a quiz system is to hold it for this box."""
        return round_at(value, -self.places - _SPARE_PLACES)


@dataclass(frozen=True)
class WrongAnswer:
    """What a slip puts in the box with this index. `key` names the slip, if it has a name."""

    value: Real
    why: str
    key: str = ""
    box: int = 0


def places_for(value: Real) -> int:
    """The decimal places that a value is asked to, when the teacher has not said."""
    first_digit = to_decimal(absolute(value)).adjusted() if sign(value) else 0
    return max(FEWEST_PLACES, FEWEST_DIGITS - 1 - first_digit)


def typeable(box: Box, among_others: bool) -> str:
    """A box's value as a key gives it: exactly if that is short, and in plain ASCII.

    In a list or an equation, a decimal that ends is easier to read than a fraction.
    """
    value, place = box.value, -box.places
    if among_others and (decimal := terminating(value)) is not None:
        return plain(decimal)
    if exact := short_exact(value):
        return as_ascii(exact)
    return plain(round_at(value, min(place, significant(value, 1).adjusted() - KEY_DIGITS + 1)))


def typed_equation(problem: Problem, name: str, entries: Sequence[str]) -> str:
    """One of a problem's equations, with a typed number for each of its parts."""
    quantity, left = problem.quantities[name], problem.symbols[name]
    left = replace(left, accent="") if isinstance(left, Symbol) else left
    if any(quantity.terms.values()):
        letters = [_typed(problem.written(t)) if t else "" for t in quantity.terms.values()]
        way = -1 if problem.notation.slope_first and problem.model.has_one_slope else 1
        return f"{_typed(left)} = {sum_of_terms(entries[::way], letters[::way])}"
    blanks = {part: Symbol(chr(_BLANK + i)) for i, part in enumerate(quantity.parts)}
    right = _typed(substitute(quantity.formula, {**problem.symbols, **blanks}))
    typed = {_BLANK + i: _operand(entry, r"[\d.,]+") for i, entry in enumerate(entries)}
    return f"{_typed(left)} = {right.translate(typed)}"


def sum_of_terms(entries: Sequence[str], letters: Sequence[str]) -> str:
    """Typed coefficients with their letters, as in 2 - 3x."""
    pairs = zip(entries, letters, strict=True)
    terms = (_operand(e, r"-?[\d.,]+" if letter else r"-?[\d.,/]+") + letter for e, letter in pairs)
    return " + ".join(terms).replace("+ -", "- ")


def _operand(entry: str, needs_no_brackets: str) -> str:
    return entry if re.fullmatch(needs_no_brackets, entry) else f"({entry})"


def _typed(node: Node) -> str:
    """With x^2 and x1, in place of what no keyboard has."""
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", as_ascii(node)).replace("·", "*").replace("×", "*")
    return text.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2))
