"""The boxes that a numerical answer goes in, and the way that a key types a number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from lsq_exact.exact.display import as_ascii, decimal_form, short_exact
from lsq_exact.exact.rounding import round_at
from lsq_exact.exact.values import Real, absolute, sign, to_decimal

KEY_DIGITS = 6
FEWEST_PLACES = 2
FEWEST_DIGITS = 3
# Digits kept in a key beyond those asked for, so that a longer right answer passes too.
_SPARE_PLACES = 4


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


def typeable(value: Real) -> str:
    """A value as a key gives it: exactly if that is short, and in plain ASCII."""
    return as_ascii(short_exact(value) or decimal_form(value, KEY_DIGITS)[0])


def sum_of_terms(entries: Sequence[str], letters: Sequence[str]) -> str:
    """Typed coefficients with their letters, as in 2 - 3x."""
    terms = (
        (entry if re.fullmatch(r"-?[\d.,]+", entry) else f"({entry})") + letter
        for entry, letter in zip(entries, letters, strict=True)
    )
    return " + ".join(terms).replace("+ -", "- ")
