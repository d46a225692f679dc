"""The chosen columns as values: numbers, days since the first date, or 0 and 1 for two groups."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, count

from lsq_exact.exact.column import Column
from lsq_exact.exact.dates import DateOrder, days_between, is_date, moments
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.numerals import DecimalSeparator
from lsq_exact.exact.style import Style
from lsq_exact.exact.wording import counted
from lsq_exact.tables.cell_numbers import Numbers
from lsq_exact.tables.cells import is_gap, is_number, is_text, quoted
from lsq_exact.tables.column_cells import Cells

Groups = tuple[str, str]


@dataclass(frozen=True)
class LeftOut:
    """Rows of a file that were not used: why, how many, their numbers and the first's text."""

    reason: str
    count: int
    rows: tuple[int, ...]
    """Rows above the first data row have no numbers."""
    text: str

    @property
    def note(self) -> str:
        """The same in a sentence."""
        listed = ", ".join(map(str, self.rows[:8])) + ", …" * (self.count > 8)
        which = f" (row{'s' * (self.count > 1)} {listed})" * bool(self.rows)
        text = f': "{self.text}"{" and more" * (self.count > 1)}' * bool(self.text)
        return f"Left out {counted(self.count, 'row')} {self.reason}{which}{text}."


@dataclass(frozen=True)
class Selection:
    """The x columns and the y column, with all that the user should know of how they were read."""

    x_names: tuple[str, ...]
    y_name: str
    xs: tuple[Column, ...]
    y: Column
    x_styles: tuple[Style, ...]
    y_style: Style
    skipped_rows: tuple[int, ...] = ()
    """The table's rows that are not used. The first under the header is 1."""
    notes: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()


@dataclass(frozen=True)
class Values:
    """A column with a value for every row: 0 in each of its `gaps`."""

    column: Column
    style: Style
    gaps: set[int] = field(default_factory=set)
    note: str = ""


def selection_of(
    names: Sequence[str], columns: Sequence[Values], groups: Groups | None
) -> Selection:
    """The last column is y. A column with no name gets a letter."""
    letters = ["x"] if len(names) == 2 else [f"x{n}" for n in range(1, len(names))]
    printable = ["".join(filter(str.isprintable, name)) for name in names]
    *x_names, y_name = (n or letter for n, letter in zip(printable, [*letters, "y"], strict=True))
    *xs, y = columns
    styles = _with_groups(xs, groups) if groups else [x.style for x in xs]
    notes = tuple(values.note for values in columns if values.note)
    plain = tuple(x.column for x in xs)
    return Selection(tuple(x_names), y_name, plain, y.column, tuple(styles), y.style, (), notes)


def number_values(numbers: Numbers, decimal: DecimalSeparator | None) -> Values:
    """A column of numbers, given its decimal separator if it has any."""
    column, has_sign = numbers.column(decimal or "point"), "%" in (f.symbol for f in numbers.forms)
    note = f"The values in {numbers.cells.title} are in per cent: 12% is read as 12." * has_sign
    return Values(column, style_of(column, has_sign, decimal), numbers.gaps(), note)


def style_of(
    column: Column, has_sign: bool = False, decimal: DecimalSeparator | None = None
) -> Style:
    """The style of some numbers. Those that run past 2 are not shares, so 25% is 25 beside them."""
    largest = max(map(abs, column.numerators[:1000]), default=0)
    return Style(has_sign or largest > 2 * column.denominator, decimal)


def date_values(cells: Cells, unused: Collection[int], order: DateOrder | None) -> Values | None:
    """A column as days since its earliest date, or None if it does not start with a date."""
    texts = list(cells.texts())
    if not is_date(next(filter(is_text, texts), "")):
        return None
    used = set(_used(cells, texts, unused))
    options = {text: moments(text) for text in texts if text in used and not is_gap(text)}
    orders: list[DateOrder] = [order] if order else ["dmy", "mdy", "ymd"]
    for text, meanings in options.items():
        if not (orders := [each for each in orders if each in meanings]):
            complaint = "is not a date like the others. Correct it or remove it."
            raise cells.error(texts.index(text), complaint)
    for text, meanings in options.items():
        if len(meant := {meanings[each]: each for each in orders}) > 1:
            choices = " or ".join(f"{when:%d %B %Y} (--dates {o})" for when, o in meant.items())
            raise cells.error(texts.index(text), f"could be {choices}. Say which.")
    dates = {text: meanings[orders[0]] for text, meanings in options.items()}
    if not (first := min(dates.values(), default=None)):
        return None
    days = Column.of(days_between(first, dates.get(text, first)) for text in texts)
    return Values(
        Column(cells.by_row(list(days.numerators)), days.denominator),
        Style(day_zero=first, date_order=orders[0] if len(orders) == 1 else None),
        set(compress(count(), cells.by_row([text not in dates for text in texts]))),
        f"The dates in {cells.title} are read as days since {first}.".replace(" 00:00:00", ""),
    )


def group_values(cells: Cells, unused: Collection[int], groups: Groups | None) -> Values | None:
    """A column of two words as 0 and 1, or None if it holds numbers."""
    texts = [" ".join(text.split()).strip("'\"") for text in cells.texts()]
    used = dict.fromkeys(_used(cells, texts, unused))
    if any(map(is_number, used)):
        return None
    names = {text.casefold(): text for text in reversed(used) if is_text(text)}
    if len(names) == 1:  # Beside one other word, "none" is a group and not a gap.
        names |= {text.casefold(): text for text in used if text.casefold() == "none"}
    if len(names) != 2:
        if len(names) < 2 or any(name[0].isdigit() for name in names):
            return None
        raise InputError(
            f"There are {len(names):,} different words in {cells.title}, such as "
            f"{', '.join(map(quoted, sorted(names.values())[:4]))}. "
            "Choose a column of numbers, of dates, or of just two groups."
        )
    asked = [name.strip().casefold() for name in groups or ()]
    zero, one = asked if set(asked) == set(names) else sorted(names)
    return Values(
        Column(cells.by_row([int(text.casefold() == one) for text in texts])),
        Style(groups=(quoted(names[zero])[1:-1], quoted(names[one])[1:-1])),
        set(compress(count(), cells.by_row([text.casefold() not in names for text in texts]))),
        f"In {cells.title}, {quoted(names[zero])} is read as 0 and {quoted(names[one])} as 1.",
    )


def _used(cells: Cells, texts: list[str], unused: Collection[int]) -> list[str]:
    return [text for row, text in enumerate(cells.by_row(texts)) if row not in unused]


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
