"""The one reader of numbers: what digits and their separators mean, wherever they were written.

Typed maths, table cells, options, printouts and sentences each find their own signs and units,
and bring the digits here.
"""

import re
from decimal import Decimal
from typing import Literal

from lsq_exact.exact.errors import UnreadableError

MOST_DIGITS = 1000
LARGEST_EXPONENT = 1000

DecimalSeparator = Literal["point", "comma"]
# What the comma means in 4,880, the one form of typed number that can be read either way.
Comma = Literal["decimal", "thousands"]
EITHER_WAY = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d]|[.,]\d)")

# A numeral in running text: 433 750.5, or 1,447.86, with any exponent.
NUMERAL = re.compile(
    r"(?:[1-9]\d{0,2}(?: \d{3})+(?!\d)(?:[.,]\d+)?|(?:\d|[.,]\d)(?:\d|[.,']\d)*(?:\.(?!\.))?)"
    r"(?:[eE][-+]?\d+)?"
)
# Ł is the byte of £ in a code page that a short file cannot be told from.
CURRENCY = r"[A-Z]{0,2}\$|[¢£Ł¥₠-₿]|USD|EUR|GBP|CHF|Rs\.?|kr\.?|zł|Kč"
_EXPONENT = r"(?:[eE](?P<exponent>[-+]?\d+))?"
_SPELLINGS: dict[DecimalSeparator, str] = {
    # The third choice is the Indian grouping, 12,34,567.
    "point": r"(?P<whole>\d*|[1-9]\d{0,2}([, '])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})"
    r"(?:\.(?P<places>\d*))?",
    "comma": r"(?P<whole>\d*|[1-9]\d{0,2}([. '])\d{3}(?:\2\d{3})*)(?:,(?P<places>\d+))?",
}


def numeral_values(numeral: str, limit: int = MOST_DIGITS) -> dict[DecimalSeparator, Decimal]:
    """An unsigned numeral's value under each decimal separator that fits it.

    A value keeps its trailing zeros. `limit` bounds both the digits and the exponent.

    >>> numeral_values("4,880")
    {'point': Decimal('4880'), 'comma': Decimal('4.880')}
    """
    values = {}
    for separator, spelling in _SPELLINGS.items():
        parts = re.fullmatch(spelling + _EXPONENT, numeral)
        if parts and (parts["whole"] or parts["places"]):
            whole, places = re.sub(r"\D", "", parts["whole"]), parts["places"] or ""
            exponent = parts["exponent"] or "0"
            if len(whole + places) > limit:
                raise UnreadableError(f"A number may have at most {limit} digits.")
            if len(exponent) > 9 or abs(int(exponent)) > limit:
                raise UnreadableError(f"An exponent may be at most {limit}.")
            values[separator] = Decimal(f"{whole}.{places}e{exponent}")
    return values


def read_numeral(numeral: str, comma: Comma = "decimal") -> Decimal | None:
    """An unsigned numeral that stands alone, or None if its separators are misplaced.

    With no column round it to show otherwise, the point in 4.880 is a decimal point.
    """
    values = numeral_values(numeral)
    likeliest: DecimalSeparator = "comma" if comma == "decimal" and "," in numeral else "point"
    return values.get(likeliest, next(iter(values.values()), None))
