"""What one cell holds: a number, in the ways people write them, a gap, or text.

Only a cell's shape matters here, so "$12,345.6" and "$78,901.2" have the same Form. A cell's value
is its digits, read as one integer, times the worth of its last digit.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.numerals import CURRENCY, DecimalSeparator, numeral_values

CELL_DIGITS = 500

_PLAIN_SIGNS = str.maketrans(
    "−–—‒‐‑－＋．，％’\xa0\u202f\u2009", "-------+.,%'   ", "\u200b\u200e\u200f"
)
_ONES = str.maketrans("0123456789", "1" * 10)
_IN_QUOTES = re.compile(r"""^'([^']*)'?$|^=?"(.*)"$""")
_GAP = re.compile(
    r"|\.+|…|:?-*:?|\?+|\*|_+|#?n[./]?[ad]\.?|<na>|-?nan|nat|null|none|missing|\\n|#null!", re.I
)
_NUMBER = re.compile(
    r"(?P<before>[^\d.,]*|Rs\. ?)(?P<numeral>[\d., ']*\d\.?(?:[eE][-+]?\d+)?)"
    r"(?:/(?P<divisor>\d+))?(?P<after>\D*)",
    re.ASCII,
)
_SYMBOL = re.compile(f"%|{CURRENCY}")
_SIGNS = {"#": 1, "+#": 1, "-#": -1, "#-": -1, "(#)": -1}


@dataclass(frozen=True)
class Form:
    """How to read every cell of one shape."""

    worth: Mapping[DecimalSeparator, Fraction] = field(default_factory=dict)
    """The worth of the last digit under each separator that fits; empty for a gap or text."""
    digits: int = 0
    symbol: str = ""
    fault: str = ""
    """Why the cell cannot be used, and the remedy."""

    @property
    def doubtful_separator(self) -> DecimalSeparator | None:
        """The separator in a number such as 1,234, which may be decimal or may part thousands."""
        if len(set(self.worth.values())) < 2:
            return None
        return min(self.worth, key=lambda separator: abs(self.worth[separator]))


_TEXT = Form(fault="is not a number. Correct it or remove it.")


@lru_cache(maxsize=4096)
def form_of(shape: str, fractions: bool = False) -> Form:
    """The Form of a shape. Files have no `fractions`: there 3/4 may be a date or a season."""
    text = _IN_QUOTES.sub(r"\1\2", shape.translate(_PLAIN_SIGNS).strip())
    if _GAP.fullmatch(text):
        return Form()
    if len(text) > 2 * CELL_DIGITS:
        return Form(fault=f"is too long: a number may have {CELL_DIGITS} digits.")
    parts = _NUMBER.fullmatch(text)
    if not parts or (parts["divisor"] and not fractions):
        return _TEXT
    try:
        return _number_form(parts)
    except UnreadableError as error:
        return Form(fault=f"is past a limit. {error} Round it, or use other units.")


def _number_form(parts: re.Match[str]) -> Form:
    surround = f"{parts['before']}#{parts['after']}".replace(" ", "")
    sign = _SIGNS.get(_SYMBOL.sub("", surround, count=1))
    values = numeral_values(parts["numeral"], CELL_DIGITS)
    if not sign or not values:
        return _TEXT
    if not (divisor := int(parts["divisor"] or 1)):
        return Form(fault="divides by zero. Correct it.")
    written = {separator: value.as_tuple() for separator, value in values.items()}
    worth = {
        separator: Fraction(sign, divisor) * Fraction(10) ** int(value.exponent)
        for separator, value in written.items()
    }
    return Form(worth, len(written.popitem()[1].digits), "".join(_SYMBOL.findall(surround)))


def ascii_digits(text: str) -> str:
    """The text with full-width, Arabic and other decimal digits as 0 to 9."""
    return text if text.isascii() else re.sub(r"[^\D0-9]", lambda d: str(int(d[0])), text)


def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal separator."""
    return bool(_rough_form(cell).worth)


def is_text(cell: str) -> bool:
    """Whether a cell is neither a number nor a gap."""
    return bool(_rough_form(cell).fault)


def is_gap(cell: str) -> bool:
    """Whether a cell is blank, NA or the like."""
    return not is_number(cell) and not is_text(cell)


@lru_cache(maxsize=4096)
def _rough_form(cell: str) -> Form:
    return form_of(ascii_digits(cell).translate(_ONES))


def quoted(cell: str) -> str:
    """A user's text for a message: short, on one line and free of control codes."""
    text = " ".join(cell.split())
    shown = text if len(text) <= 40 else text[:37] + "..."
    return '"' + "".join(c if c.isprintable() else "?" for c in shown) + '"'
