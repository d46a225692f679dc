"""What one cell holds: a number, in the ways people write them, a gap, or text.

Only a cell's shape matters here, so "$12,345.6" and "$78,901.2" have the same Form. A cell's value
is its digits, read as one integer, times the worth of its last digit.
"""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.numerals import CURRENCY, DecimalSeparator, numeral_values

CELL_DIGITS = 500

_SIGNS = str.maketrans("−–—‒‐‑－＋．，％’\xa0\u202f\u2009", "-------+.,%'   ", "\u200b\u200e\u200f")
_ONES = str.maketrans("0123456789", "1" * 10)
_IN_QUOTES = re.compile(r"""^'([^']*)'?$|^=?"(.*)"$""")
_GAP = r"(?i)|\.+|…|:?-*:?|\?+|\*|_+|#?n[./]?[ad]\.?|<na>|-?nan|nat|null|none|missing|\\n|#null!"
_NUMBER = re.compile(r"(?a)([^\d.,]*|Rs\. ?)([\d., ']*\d\.?(?:[eE][-+]?\d+)?)(?:/(\d+))?(\D*)")
_SYMBOL = re.compile(f"%|{CURRENCY}")
_SIGN_OF = {"#": 1, "+#": 1, "-#": -1, "#-": -1, "(#)": -1}


@dataclass(frozen=True, eq=False)
class Form:
    """How to read every cell of one shape. A gap has neither a worth nor a fault."""

    # The worth of the last digit, under each decimal separator that fits.
    worth: dict[DecimalSeparator, Fraction] = field(default_factory=dict)
    digits: int = 0
    symbol: str = ""
    fault: str = ""
    # The separator in a number such as 1,234, which may be decimal or may part thousands.
    doubtful: DecimalSeparator | None = None


@lru_cache(maxsize=4096)
def form_of(shape: str, fractions: bool = False) -> Form:
    """The Form of a shape. Files have no `fractions`: there 3/4 may be a date or a season."""
    text = _IN_QUOTES.sub(r"\1\2", shape.translate(_SIGNS).strip())
    if re.fullmatch(_GAP, text):
        return Form()
    if len(text) > 2 * CELL_DIGITS:
        return Form(fault=f"is too long: a number may have {CELL_DIGITS} digits.")
    before, numeral, divisor, after = m.groups("") if (m := _NUMBER.fullmatch(text)) else [""] * 4
    surround = f"{before}#{after}".replace(" ", "")
    try:
        values = numeral_values(numeral, CELL_DIGITS)
    except UnreadableError as error:
        return Form(fault=f"is past a limit. {error} Round it, or use other units.")
    sign = _SIGN_OF.get(_SYMBOL.sub("", surround, count=1))
    if not sign or not values or (divisor and not fractions):
        return Form(fault="is not a number. Correct it or remove it.")
    if not int(divisor or 1):
        return Form(fault="divides by zero. Correct it.")
    places = {separator: int(value.as_tuple().exponent) for separator, value in values.items()}
    worth = {s: Fraction(sign, int(divisor or 1)) * Fraction(10) ** p for s, p in places.items()}
    doubtful = min(places, key=places.__getitem__) if len(set(places.values())) > 1 else None
    digits = len(values.popitem()[1].as_tuple().digits)
    return Form(worth, digits, "".join(_SYMBOL.findall(surround)), doubtful=doubtful)


def ascii_digits(text: str) -> str:
    """The text with full-width, Arabic and other decimal digits as 0 to 9."""
    return text if text.isascii() else re.sub(r"[^\D0-9]", lambda d: str(int(d[0])), text)


@lru_cache(maxsize=4096)
def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal separator."""
    return bool(form_of(ascii_digits(cell).translate(_ONES)).worth)


@lru_cache(maxsize=4096)
def is_text(cell: str) -> bool:
    """Whether a cell is neither a number nor a gap, such as a blank or NA."""
    return bool(form_of(ascii_digits(cell).translate(_ONES)).fault)


def with_points(text: str) -> str:
    """Text with a workbook's 125e-2 as 1.25."""
    return re.sub(r"\b\d+e-\d\d?\b", lambda number: f"{Decimal(number[0]):f}", text)


def quoted(cell: str) -> str:
    """A user's text for a message: short, on one line and free of control codes."""
    shown = text if len(text := " ".join(cell.split())) <= 40 else text[:37] + "..."
    return '"' + "".join(c if c.isprintable() else "?" for c in shown) + '"'
