"""Whether 1,234 is a little over one or over a thousand, when its own column does not show."""

from collections.abc import Iterable

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.numerals import DecimalSeparator
from lsq_exact.tables.cell_numbers import OTHER, Numbers


def decimal_separator(
    numbers: Numbers, neighbours: Iterable[Numbers], between_cells: str, notes: list[str]
) -> DecimalSeparator | None:
    """A column's decimal separator, if it has any. Indirect evidence for thousands is noted."""
    if evident := numbers.evident_separator():
        return evident
    doubtful = {s: index for s in OTHER if (index := numbers.first_doubtful(s)) is not None}
    if not doubtful:
        return None
    (seen, index), *others = doubtful.items()
    proved = {separator for each in neighbours if (separator := each.evident_separator())}
    likely = None if others else _likely(seen, numbers, proved, between_cells)
    this = f"In {numbers.cells.title}, the {seen} in {numbers.cells.text(index)}"
    if likely is None:
        raise InputError(
            f"{this} could be a decimal {seen} or could separate thousands. "
            f"Say which with --decimal {seen} or --decimal {OTHER[seen]}."
        )
    if likely != seen and not _looks_grouped(numbers, seen):
        notes.append(
            f"{this} is read as separating thousands. "
            f"If it is a decimal {seen}, add --decimal {seen}."
        )
    return likely


def _likely(
    seen: DecimalSeparator, numbers: Numbers, proved: set[DecimalSeparator], between_cells: str
) -> DecimalSeparator | None:
    """What the other columns prove, or what the kind of file and the values agree on."""
    if len(proved) == 1 and (between_cells, seen, proved) != (",", "point", {"comma"}):
        return next(iter(proved))
    if between_cells == ",":
        return None if proved == {"comma"} else "point"
    usual: DecimalSeparator = "comma" if between_cells == ";" else "point"
    return usual if _looks_grouped(numbers, seen) == (seen != usual) else None


def _looks_grouped(numbers: Numbers, seen: DecimalSeparator) -> bool:
    """Whether 1,234 stands beside a whole number such as 950, or is in dollars or pounds."""
    return any(
        (form.digits == 3 and not form.doubtful_separator)
        or (seen == "comma" and form.symbol in ("$", "£"))
        for form in numbers.forms
    )
