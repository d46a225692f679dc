"""Whether 1,234 is a little over one or over a thousand, when its own column does not show."""

from collections.abc import Iterable, Iterator, Sequence

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cell_numbers import Numbers
from lsq_exact.tables.cells import Mark, is_number, quoted

_OTHER: dict[Mark, Mark] = {"point": "comma", "comma": "point"}


def decimal_mark(
    numbers: Numbers, neighbours: Iterable[Sequence[str]], separator: str
) -> tuple[Mark, list[str]]:
    """The column's decimal mark, with a note if the evidence for thousands is indirect."""
    if evident := numbers.evident_mark():
        return evident, []
    doubtful = {mark: cell for mark in _OTHER if (cell := numbers.doubtful_cell(mark))}
    if not doubtful:
        return "point", []
    (seen, cell), *others = doubtful.items()
    mark = None if others else _likely_mark(seen, numbers, set(_evident(neighbours)), separator)
    if mark is None:
        raise InputError(
            f"In {numbers.name}, the {seen} in {quoted(cell)} could be a decimal {seen} or could "
            f"separate thousands. Say which with --decimal {seen} or --decimal {_OTHER[seen]}."
        )
    if mark == seen or _looks_grouped(numbers, seen):
        return mark, []
    return mark, [
        f"In {numbers.name}, the {seen} in {quoted(cell)} is read as separating thousands. "
        f"If it is a decimal {seen}, add --decimal {seen}."
    ]


def _evident(columns: Iterable[Sequence[str]]) -> Iterator[Mark]:
    for cells in columns:
        numbers = Numbers("", str)
        numbers.extend([cell for cell in cells if is_number(cell)])
        if mark := numbers.evident_mark():
            yield mark


def _likely_mark(seen: Mark, numbers: Numbers, proved: set[Mark], separator: str) -> Mark | None:
    """The mark that the other columns prove, or on which the separator and the values agree."""
    if len(proved) == 1 and (separator, seen, proved) != (",", "point", {"comma"}):
        return next(iter(proved))
    if separator == ",":
        return None if proved == {"comma"} else "point"
    usual: Mark = "comma" if separator == ";" else "point"
    return usual if _looks_grouped(numbers, seen) == (seen != usual) else None


def _looks_grouped(numbers: Numbers, seen: Mark) -> bool:
    """Whether 1,234 stands beside a whole number such as 950, or is in dollars or pounds."""
    return any(
        (form.digits == 3 and not form.doubtful_mark)
        or (seen == "comma" and form.symbol in ("$", "£"))
        for form in numbers.forms
    )
