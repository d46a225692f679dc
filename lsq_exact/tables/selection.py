"""The chosen columns as values: numbers, days since the first date, or 0 and 1 for two groups."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from lsq_exact.exact.column import Column
from lsq_exact.exact.dates import DateOrder, days_between, is_date, moments
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.numerals import DecimalSeparator
from lsq_exact.exact.style import Style
from lsq_exact.exact.wording import counted
from lsq_exact.tables.cell_numbers import Cells, Numbers
from lsq_exact.tables.cells import is_number, is_text, quoted
from lsq_exact.tables.layout import Layout

Groups = tuple[str, str]


@dataclass(frozen=True)
class LeftOut:
    """Rows that were not used: why, how many, any numbers that they have, and the first's text."""

    reason: str
    count: int
    rows: tuple[int, ...]
    text: str

    @property
    def note(self) -> str:
        """What was left out, in a sentence."""
        listed = ", ".join(map(str, self.rows[:8])) + ", …" * (self.count > 8)
        which = f" (row{'s' * (self.count > 1)} {listed})" * bool(self.rows)
        text = f': "{self.text}"{" and more" * (self.count > 1)}' * bool(self.text)
        return f"Left out {counted(self.count, 'row')} {self.reason}{which}{text}."


@dataclass(frozen=True)
class Values:
    """A column with a value for every row: 0 in each of its `gaps`."""

    column: Column
    style: Style = field(default_factory=Style)
    gaps: set[int] = field(default_factory=set)
    note: str = ""

    def without(self, rows: set[int]) -> "Values":
        """The column with the rows of these indexes left out."""
        kept = (value for row, value in enumerate(self.column.numerators) if row not in rows)
        return replace(self, column=Column([*kept], self.column.denominator)) if rows else self


class Selection:
    """The x columns and then y, with all that the user should know of how they were read."""

    # The first row under the header is 1.
    skipped_rows: tuple[int, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    layout: Layout | None = None

    def __init__(self, names: Sequence[str], columns: Sequence[Values], groups: Groups | None):
        letters = ["x"] if len(names) == 2 else [f"x{n}" for n in range(1, len(names))]
        pairs = zip(names, [*letters, "y"], strict=True)
        names = tuple("".join(filter(str.isprintable, name)) or letter for name, letter in pairs)
        *xs, y = columns
        self.x_names, self.xs = names[:-1], tuple(x.column for x in xs)
        self.x_styles = _with_groups(xs, groups) if groups else [x.style for x in xs]
        self.y_name, self.y, self.y_style = names[-1], y.column, y.style
        self.notes = tuple(values.note for values in columns if values.note)


def number_values(numbers: Numbers, decimal: DecimalSeparator | None) -> Values:
    """A column of numbers, given its decimal separator if it has any."""
    column, has_sign = numbers.column(decimal or "point"), "%" in (f.symbol for f in numbers.kinds)
    note = f"The values in {numbers.cells.title} are in per cent: 12% is read as 12." * has_sign
    return Values(column, Style.of(column, has_sign, decimal), numbers.gaps, note)


def coded_values(
    cells: Cells,
    unused: Collection[int],
    dates: DateOrder | None = None,
    groups: Groups | None = None,
) -> Values | None:
    """Dates as days since the earliest, or two words as 0 and 1. None for anything else."""
    texts = cells.by_row(cells.texts)
    used = [*dict.fromkeys(text for row, text in enumerate(texts) if row not in unused)]
    is_dated = is_date(next(filter(is_text, used), ""))
    return _days(cells, used, dates) if is_dated else _two_groups(cells, used, groups)


def _days(cells: Cells, used: list[str], order: DateOrder | None) -> Values:
    options = {text: moments(text) for text in used if is_text(text) or is_number(text)}
    orders: list[DateOrder] = [order] if order else ["dmy", "mdy", "ymd"]
    for text, meanings in options.items():
        if not (orders := [each for each in orders if each in meanings]):
            raise cells.error(text, "is not a date like the others. Correct it or remove it.")
    for text, meanings in options.items():
        if len(meant := {meanings[each]: each for each in orders}) > 1:
            choices = " or ".join(f"{when:%d %B %Y} (--dates {o})" for when, o in meant.items())
            raise cells.error(text, f"could be {choices}. Say which.")
    dates = {text: meanings[orders[0]] for text, meanings in options.items()}
    first, texts = min(dates.values()), cells.texts
    days = Column.of(days_between(first, dates.get(text, first)) for text in texts)
    return Values(
        Column(cells.by_row(list(days.numerators)), days.denominator),
        Style(day_zero=first, date_order=orders[0] if len(orders) == 1 else None),
        cells.rows_where([text not in dates for text in texts]),
        f"The dates in {cells.title} are read as days since {first}.".replace(" 00:00:00", ""),
    )


def _two_groups(cells: Cells, used: list[str], groups: Groups | None) -> Values | None:
    used, texts = ([" ".join(t.split()).strip("'\"") for t in each] for each in (used, cells.texts))
    names = {text.casefold(): quoted(text) for text in reversed(used) if is_text(text)}
    if len(names) == 1:  # Beside one other word, "none" is a group and not a gap.
        names |= {text.casefold(): quoted(text) for text in used if text.casefold() == "none"}
    if any(map(is_number, used)) or len(names) < 2:
        return None
    if len(names) > 2:
        raise InputError(
            f"There are {len(names):,} different texts in {cells.title}, such as "
            f"{', '.join(sorted(names.values())[:4])}. "
            "Choose a column of bare numbers, of dates, or of just two groups."
        )
    asked = [name.strip().casefold() for name in groups or ()]
    zero, one = asked if set(asked) == set(names) else sorted(names)
    return Values(
        Column(cells.by_row([int(text.casefold() == one) for text in texts])),
        Style(groups=(names[zero][1:-1], names[one][1:-1])),
        cells.rows_where([text.casefold() not in names for text in texts]),
        f"In {cells.title}, {names[zero]} is read as 0 and {names[one]} as 1.",
    )


def _with_groups(xs: Sequence[Values], groups: Groups) -> list[Style]:
    """The names go to the column of those words, or else to the first column of 0s and 1s."""
    styles, asked = [x.style for x in xs], [name.strip().casefold() for name in groups]
    if any(asked == [name.casefold() for name in style.groups or ()] for style in styles):
        return styles
    for index, x in enumerate(xs):
        if not x.style.groups and set(x.column.numerators) <= {0, x.column.denominator}:
            return [*styles[:index], replace(x.style, groups=groups), *styles[index + 1 :]]
    found = next((" and ".join(map(quoted, s.groups)) for s in styles if s.groups), "")
    remedy = f"The groups in the data are {found}." if found else "x must be 0 or 1 in every row."
    raise InputError(f"--groups cannot name {' and '.join(map(quoted, groups))}. {remedy}")
