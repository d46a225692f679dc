"""A column of cells as exact numbers, read many cells at a time.

A million cells have only a few dozen shapes. Each shape is parsed once, and the work for each cell
is left to `bytes.translate` and `map`. A cell's digits do not depend on the decimal separator, so
that is settled afterwards, for the column as a whole.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, compress, count, islice
from math import lcm
from operator import mul
from typing import TypeVar

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.numerals import DecimalSeparator
from lsq_exact.tables.cells import Form, ascii_digits, form_of, quoted

Result = TypeVar("Result")

# A column is held over one denominator, so one tiny value lengthens all the others.
MAX_DENOMINATOR_DIGITS, MAX_DIGITS = 2_000, 150_000_000
# Past this many different texts, looking for repeats costs more than it saves.
_MOST_REMEMBERED = 50_000
_ONES = bytes.maketrans(b"0123456789", b"1" * 10)
_NOT_DIGITS = bytes(set(range(1, 256)) - set(b"0123456789"))
# An exponent or a divisor belongs to the shape, not to the digits.
_SCALE = re.compile(rb"([eE/][-+]?[0-9]+)")
_SAME_WAY = "Write every value the same way."


class Cells:
    """One column's cells. Measurements repeat, so each text is kept, and read, only once."""

    def __init__(self, title: str, place: Callable[[int], str], cells: Sequence[str] = ()) -> None:
        self.title, self.place = title, place
        self._code_of: dict[str, int] = defaultdict(count().__next__)
        self._codes: list[int] = []
        self._later: list[str] = []
        for start in range(0, len(cells), 5000):
            self.extend(cells[start : start + 5000])

    def extend(self, cells: Sequence[str]) -> None:
        """Add the cells of the next rows."""
        if len(self._code_of) < _MOST_REMEMBERED:
            self._codes += map(self._code_of.__getitem__, cells)
        elif cells:
            self._later.append(_joined(cells))

    def batches(self) -> list[str]:
        """The texts that were kept, many at a time, with NUL between them."""
        return [_joined([*self._code_of]), *self._later] if self._codes else []

    @property
    def texts(self) -> list[str]:
        """The texts that were kept."""
        return [text for batch in self.batches() for text in batch.split("\0")]

    def by_row(self, results: Iterable[Result]) -> list[Result]:
        """A result for each row, from one for each text."""
        remembered = list(islice(later := iter(results), len(self._code_of)))
        rows = [remembered[code] for code in self._codes]
        rows += later
        return rows

    def rows_where(self, flags: list[bool]) -> set[int]:
        """The indexes of the rows whose texts are flagged."""
        return set(compress(count(), self.by_row(flags))) if any(flags) else set()

    def error(self, text: str, complaint: str) -> InputError:
        """An error about the first row to hold a text."""
        row = self.by_row(self.texts).index(text)
        return InputError(f"{self.place(row)}: {quoted(text)} {complaint}")


class Numbers:
    """For each of a column's texts, its digits and its form. Other text is an error."""

    def __init__(self, cells: Cells, fractions: bool = False) -> None:
        self.cells, self.forms, self.digits = cells, list[Form](), list[int]()
        kinds: dict[Form, None] = {}
        for shapes, digits in map(_shapes_and_digits, cells.batches()):
            read = {shape: form_of(shape.decode(), fractions) for shape in dict.fromkeys(shapes)}
            self.forms += map(read.__getitem__, shapes)
            kinds |= dict.fromkeys(read.values())
            for form in (form for form in read.values() if form.fault):
                raise cells.error(self.example(form), form.fault)
            self.digits += map(int, digits if all(digits) else (d or 0 for d in digits))
        if any(form.doubtful for form in kinds) and min(self.digits) < 1000:
            # The separator in 0,125 cannot be parting thousands, though its shape could.
            for index, text in enumerate(cells.texts):
                if self.forms[index].doubtful and self.digits[index] < 1000:
                    self.forms[index] = form_of(ascii_digits(text))
            kinds = dict.fromkeys(self.forms)
        self.kinds, is_complete = [*kinds], all(form.worth for form in kinds)
        self.gaps = set() if is_complete else cells.rows_where([not f.worth for f in self.forms])
        self.proved = next((next(iter(f.worth)) for f in self.kinds if len(f.worth) == 1), None)

    def example(self, form: Form) -> str:
        """The first text of a form."""
        return self.cells.texts[self.forms.index(form)]

    def column(self, separator: DecimalSeparator) -> Column:
        """The value in each row, with 0 for a gap."""
        for text, complaint in self._misfits(separator):
            raise self.cells.error(text, f"{complaint}. {_SAME_WAY}")
        worths = {form: form.worth.get(separator, Fraction(0)) for form in self.kinds}
        for common in accumulate((worth.denominator for worth in worths.values()), lcm, initial=1):
            if common.bit_length() * 0.301 > MAX_DENOMINATOR_DIGITS:
                limit = f"a common denominator of over {MAX_DENOMINATOR_DIGITS:,} digits"
                raise InputError(f"The fractions in {self.cells.title} need {limit}. Round them.")
        factors = {form: int(worth * common) for form, worth in worths.items()}
        wide = {form: len(str(factor)) for form, factor in factors.items() if abs(factor) > 10**20}
        if wide and sum(self.cells.by_row([wide.get(f, 0) for f in self.forms])) > MAX_DIGITS:
            fault = f"differ so much in size that they take over {MAX_DIGITS:,} digits"
            raise InputError(f"The values in {self.cells.title} {fault}. Round the smallest.")
        scaled = map(mul, self.digits, map(factors.__getitem__, self.forms))
        # Multiplying by 1 would copy every number. A gap's digits are 0 already.
        values = self.digits if set(factors.values()) <= {0, 1} else scaled
        return Column(self.cells.by_row(values), common)

    def _misfits(self, separator: DecimalSeparator) -> Iterator[tuple[str, str]]:
        for form in (form for form in self.kinds if form.worth and separator not in form.worth):
            yield self.example(form), f"does not fit a column read with a decimal {separator}"
        # A currency sign may be left off, but 0.5 beside 40% could mean 50% or 0.5%.
        if symbol := next((form.symbol for form in self.kinds if form.symbol), ""):
            for text, form, digits in zip(self.cells.texts, self.forms, self.digits, strict=True):
                if digits and form.symbol != symbol and (form.symbol or symbol == "%"):
                    yield text, f"is not in {symbol}, as others are"

    def separator(
        self, neighbours: Iterable["Numbers"], between_cells: str, notes: list[str]
    ) -> DecimalSeparator | None:
        """The decimal separator, if any. For 1,234 alone, the rest of the file decides."""
        doubtful = {form.doubtful: form for form in reversed(self.kinds) if form.doubtful}
        if self.proved or not doubtful:
            return self.proved
        seen, form = doubtful.popitem()
        proved = {each.proved for each in neighbours if each.proved}
        # It stands beside a whole number such as 950, or is in dollars or pounds.
        is_grouped = any(f.digits == 3 and not f.doubtful for f in self.kinds)
        is_grouped |= seen == "comma" and any(f.symbol in ("$", "£") for f in self.kinds)
        usual = usual_separator(between_cells)
        is_usual = between_cells == "," or is_grouped == (seen != usual)
        likely = proved.pop() if len(proved) == 1 else usual if is_usual else None
        this = f"In {self.cells.title}, the {seen} in {quoted(self.example(form))}"
        if doubtful or not likely or (between_cells, seen, likely) == (",", "point", "comma"):
            raise InputError(
                f"{this} could be a decimal {seen} or could separate thousands. Say which with "
                f"--decimal {seen} or --decimal {'comma' if seen == 'point' else 'point'}."
            )
        if likely != seen and not is_grouped:
            notes.append(f"{this} is read as separating thousands. If not, add --decimal {seen}.")
        return likely


def usual_separator(between_cells: str) -> DecimalSeparator:
    """The decimal separator that usually goes with what stands between a table's cells."""
    return "comma" if between_cells == ";" else "point"


def _joined(cells: Sequence[str]) -> str:
    is_sound = (text := "\0".join(cells)).count("\0") < len(cells)
    return text if is_sound else "\0".join(cell.replace("\0", "?") for cell in cells)


def _shapes_and_digits(batch: str) -> tuple[list[bytes], list[bytes]]:
    """For "-12.5e3", the shape "-11.1e3" and the digits "125"."""
    joined = ascii_digits(batch).encode(errors="replace")
    pieces = _SCALE.split(joined) if any(letter in joined for letter in b"eE/") else [joined]
    digits = b"".join(pieces[::2]).translate(None, _NOT_DIGITS)
    pieces[::2] = [piece.translate(_ONES) for piece in pieces[::2]]
    return b"".join(pieces).split(b"\0"), digits.split(b"\0")
