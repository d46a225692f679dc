"""Dates in the ways that people and spreadsheets write them."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Literal

DateOrder = Literal["dmy", "mdy", "ymd"]

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = rf"\b({'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|t?ember|ober)?\b\.?"
_DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?P<day>\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d{4}-\d\d|\d{4}年\d\d?月\d\d?日"
    rf"|(?:\d\d?(?:st|nd|rd|th)?[- /])?{_MONTH}[- /](?:\d\d?(?:st|nd|rd|th)?,? \d{{4}}|\d{{4}})"
    rf"|\d\d?[- /]{_MONTH}[- /]\d\d|{_MONTH}-\d\d)"
    r"(?:,?[ t](?P<time>\d\d?:\d\d(?::\d\d)?)(?:\.0+)? ?(?P<half>[ap]m)?z?)?"
)


def is_date(cell: str) -> bool:
    """Whether a cell is written as a date."""
    return bool(_DATE.fullmatch(cell.strip().lower()))


def moments(cell: str) -> dict[DateOrder, datetime]:
    """The moment that a cell means, under each order of day, month and year that it allows."""
    if not (match := _DATE.fullmatch(cell.strip().lower())):
        return {}
    parts, found = re.findall(r"\d+", match["day"]), {}
    hour, minute, second, *_ = map(int, f"{match['time'] or 0}:0:0".split(":"))
    hour = hour % 12 + 12 * (match["half"] == "pm") if match["half"] else hour
    if month := re.search(_MONTH, match["day"]):
        parts = [parts[-1], str(_MONTHS.index(month[1]) + 1), *parts[:-1]]
    # The 1st stands for a whole month. Only hyphens ever put a year of two digits first.
    parts, is_year_first = [*parts, "1"][:3], bool(month) or len(parts[0]) == 4
    orders: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
    for order in orders[: 2 + (is_year_first or "-" in match["day"])]:
        fields = dict(zip("ymd" if is_year_first else order, parts, strict=True))
        with suppress(ValueError):
            year = _year(fields["y"])
            found[order] = datetime(year, int(fields["m"]), int(fields["d"]), hour, minute, second)
    return found


def days_between(start: datetime, end: datetime) -> Fraction:
    """The days from one moment to another, with a time of day as a fraction."""
    return Fraction((end - start) // timedelta(seconds=1), 24 * 60 * 60)


def _year(digits: str) -> int:
    """Two digits are a year from 1950 to 2049. One or three are no year."""
    if len(digits) == 2:
        return 1950 + (int(digits) - 50) % 100
    return int(digits) if len(digits) == 4 else 0
