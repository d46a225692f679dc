"""How a column was written, so that one more value of it is read in the same way."""

import re
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import lru_cache

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError, UnreadableError
from lsq_exact.exact.numerals import CURRENCY, EITHER_WAY, DecimalSeparator
from lsq_exact.exact.values import Real, Undefined


@dataclass(frozen=True)
class Style:
    """What a column's own cells say about how its values are written."""

    in_percent: bool = False
    """Whether 25% is 25, as beside 10% or 40, and not 0.25, as beside 0.1."""
    decimal: DecimalSeparator | None = None
    groups: tuple[str, str] | None = None
    """The names of 0 and 1."""
    day_zero: datetime | None = None
    date_order: str | None = None

    @staticmethod
    def of(
        column: Column, has_sign: bool = False, decimal: DecimalSeparator | None = None
    ) -> "Style":
        """A column's style. Numbers that run past 2 are not shares: beside them 25% is 25."""
        largest = max(map(abs, column.numerators[:1000]), default=0)
        return Style(has_sign or largest > 2 * column.denominator, decimal)


_NO_COLUMN = Style()


# Each variant of an exercise has the same ranges, shares and points to read.
@lru_cache(maxsize=256)
def read_value(text: str, what: str, style: Style = _NO_COLUMN) -> Real:
    """One value, such as 6, −1.5, 2/3, sqrt(6) or $1,200, in the units of a column of this style.

    Beside dates it may be a date, and beside groups a group's name. `what` names it in an error.
    """
    from lsq_exact.exact.dates import days_between, is_date, moments
    from lsq_exact.exact.evaluate import constant
    from lsq_exact.exact.grammar import parse

    names = [name.casefold() for name in style.groups or ()]
    if text.strip().casefold() in names:
        return Fraction(names.index(text.strip().casefold()))
    if is_date(text) and (style.day_zero or re.match(r"\d{4}-\d\d-", text)):
        meant = [when for order, when in moments(text).items() if order == style.date_order]
        if style.day_zero and len(options := set(meant or moments(text).values())) == 1:
            return days_between(style.day_zero, options.pop())
        remedy = "Write the date as in 2024-03-31." if style.day_zero else "Give a number."
        raise InputError(f"{what} cannot be {text[:40]!r}. {remedy}")
    bare = re.sub(CURRENCY + "|%" * style.in_percent, "", text)
    has_point = style.decimal == "comma" and EITHER_WAY.search(
        bare.replace(",", ";").replace(".", ",")
    )
    if has_point or (EITHER_WAY.search(bare) and not style.decimal):
        raise InputError(
            f"The {'point' if has_point else 'comma'} in {what} = {text} could mark thousands or "
            f"decimals. Leave it out, or use a {'comma' if has_point else 'point'}."
        )
    try:
        value = constant(parse(bare, comma="thousands" if style.decimal == "point" else "decimal"))
    except UnreadableError as error:
        wanted = " or ".join(map(repr, style.groups)) if style.groups else "a number"
        raise InputError(f"{what} must be {wanted}, not {text[:40]!r}. {error}") from None
    if isinstance(value, Undefined):
        raise InputError(f"{what} has no value: {value.reason}.")
    return value
