"""What one cell holds: a number, in the ways people write them, a gap, or text.

Only a cell's shape matters here, so "$12,345.6" and "$78,901.2" have the same Form. A cell's value
is its digits, read as one integer, times the worth of its last digit.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Literal

CELL_DIGITS = 500
MAX_EXPONENT = 500

Mark = Literal["point", "comma"]

_PLAIN_SIGNS = str.maketrans(
    "−–—‒‐‑－＋．，％’\xa0\u202f\u2009", "-------+.,%'   ", "\u200b\u200e\u200f"
)
_ZEROS = str.maketrans("123456789", "0" * 9)
_IN_QUOTES = re.compile(r"""^'([^']*)'?$|^=?"(.*)"$""")
_DATE = re.compile(r"\d{1,4}([-/.:])\d\d?\1\d{1,4}(?:[ T].*)?")
_GAP = re.compile(
    r"|\.+|…|:?-*:?|\?+|\*|_+|#?n[./]?[ad]\.?|<na>|-?nan|null|none|missing|\\n|#null!", re.I
)
_NUMBER = re.compile(
    r"(?P<before>[^\d.,]*|Rs\. ?)(?P<body>[\d., ']*\d\.?)"
    r"(?:[eE](?P<exponent>[-+]?\d+)|/(?P<divisor>\d+))?(?P<after>\D*)",
    re.ASCII,
)
_SYMBOL = re.compile(r"%|[A-Z]{0,2}\$|[¢£¥₠-₿]|USD|EUR|GBP|CHF|Rs\.?|kr\.?|zł|Kč")
_SIGNS = {"#": 1, "+#": 1, "-#": -1, "#-": -1, "(#)": -1}
_BODIES: dict[Mark, re.Pattern[str]] = {
    # The third choice is the Indian grouping, 12,34,567.
    "point": re.compile(
        r"(?:\d*|\d{1,3}([, '])\d{3}(?:\1\d{3})*|\d\d?(?:,\d\d)+,\d{3})(?:\.(?P<places>\d*))?"
    ),
    "comma": re.compile(r"(?:\d*|\d{1,3}([. '])\d{3}(?:\1\d{3})*)(?:,(?P<places>\d+))?"),
}


@dataclass(frozen=True)
class Form:
    worth: Mapping[Mark, Fraction] = field(default_factory=dict)
    """The worth of the last digit under each decimal mark that fits; empty for a gap or text."""
    digits: int = 0
    symbol: str = ""
    fault: str = ""
    """Why the cell cannot be used, and the remedy."""

    @property
    def is_gap(self) -> bool:
        return not self.worth and not self.fault

    @property
    def doubtful_mark(self) -> Mark | None:
        """The mark in a number such as 1,234, which may be a decimal mark or part thousands."""
        if len(set(self.worth.values())) < 2:
            return None
        return min(self.worth, key=lambda mark: abs(self.worth[mark]))


_TEXT = Form(fault="is not a number. Correct it or remove it")


@lru_cache(maxsize=4096)
def form_of(shape: str, fractions: bool = False) -> Form:
    """Files have no `fractions`: there 3/4 is as likely a date, a season or a blood pressure."""
    text = _IN_QUOTES.sub(r"\1\2", shape.translate(_PLAIN_SIGNS).strip())
    if _GAP.fullmatch(text):
        return Form()
    if len(text) > 2 * CELL_DIGITS:
        return Form(fault=f"is too long: a number may have {CELL_DIGITS} digits")
    if _DATE.fullmatch(text) and not _BODIES["comma"].fullmatch(text):
        return Form(fault="is a date or a time. Use a count instead, such as days since the first")
    parts = _NUMBER.fullmatch(text)
    if not parts or (parts["divisor"] and not fractions):
        return _TEXT
    return _number_form(parts)


def _number_form(parts: re.Match[str]) -> Form:
    surround = f"{parts['before']}#{parts['after']}".replace(" ", "")
    sign = _SIGNS.get(_SYMBOL.sub("", surround, count=1))
    bodies = {m: body for m, rule in _BODIES.items() if (body := rule.fullmatch(parts["body"]))}
    digits = sum(map(str.isdigit, parts["body"]))
    exponent, divisor = int(parts["exponent"] or 0), int(parts["divisor"] or 1)
    if not sign or not bodies:
        return _TEXT
    if digits > CELL_DIGITS:
        return Form(fault=f"has more than {CELL_DIGITS} digits. Round it")
    if abs(exponent) > MAX_EXPONENT:
        return Form(fault=f"has an exponent beyond ±{MAX_EXPONENT}. Use other units")
    if not divisor:
        return Form(fault="divides by zero. Correct it")
    scale = Fraction(sign, divisor) * Fraction(10) ** exponent
    worth = {mark: scale / 10 ** len(body["places"] or "") for mark, body in bodies.items()}
    return Form(worth, digits, "".join(_SYMBOL.findall(surround)))


def ascii_digits(text: str) -> str:
    """The text with full-width, Arabic and other decimal digits as 0 to 9."""
    return text if text.isascii() else re.sub(r"[^\D0-9]", lambda d: str(int(d[0])), text)


def is_number(cell: str) -> bool:
    return bool(_rough_form(cell).worth)


def is_gap(cell: str) -> bool:
    return _rough_form(cell).is_gap


def is_text(cell: str) -> bool:
    return bool(_rough_form(cell).fault)


def _rough_form(cell: str) -> Form:
    return form_of(ascii_digits(cell).translate(_ZEROS))


def quoted(cell: str) -> str:
    """A user's text for a message: short, on one line and free of control codes."""
    text = " ".join(cell.split())
    shown = text if len(text) <= 40 else text[:37] + "..."
    return '"' + "".join(c if c.isprintable() else "?" for c in shown) + '"'
