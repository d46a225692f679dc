"""A column of cells as exact numbers, read many cells at a time.

A million cells have only a few dozen shapes. Each shape is parsed once, and the work for each cell
is left to `bytes.translate` and `map`. A cell's digits do not depend on the decimal separator, so
that is settled afterwards, for the column as a whole.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, count
from math import lcm, log10
from operator import mul

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.numerals import DecimalSeparator
from lsq_exact.tables.cells import Form, ascii_digits, form_of
from lsq_exact.tables.column_cells import END, Cells

# A column is held over one denominator, so one tiny value lengthens all the others.
MAX_DENOMINATOR_DIGITS = 2_000
MAX_COLUMN_DIGITS = 150_000_000
OTHER: dict[DecimalSeparator, DecimalSeparator] = {"point": "comma", "comma": "point"}

_END = END.encode()
_ONES = bytes.maketrans(b"0123456789", b"1" * 10)
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789" + _END))
# An exponent or a divisor belongs to the shape, not to the digits.
_SCALE = re.compile(rb"([eE/][-+]?[0-9]+)")
_SAME_WAY = "Write every value the same way."


@dataclass(frozen=True)
class Numbers:
    """For each of a column's texts, its digits and which of the forms it has."""

    cells: Cells
    forms: list[Form]
    kinds: list[int]
    digits: list[int]

    def gaps(self) -> set[int]:
        """The indexes of the rows that are blank or NA."""
        is_gap = [not form.worth for form in self.forms]
        rows = self.cells.by_row([is_gap[kind] for kind in self.kinds]) if any(is_gap) else []
        return set(compress(count(), rows))

    def first_doubtful(self, separator: DecimalSeparator) -> int | None:
        """The first text in which this separator could be decimal or could part thousands."""
        kinds = (k for k, form in enumerate(self.forms) if form.doubtful_separator == separator)
        return next(map(self.kinds.index, kinds), None)

    def evident_separator(self) -> DecimalSeparator | None:
        """The decimal separator that the column's own cells prove."""
        proved = [next(iter(form.worth)) for form in self.forms if len(form.worth) == 1]
        return next(iter(proved or (s for s in OTHER if self._zero_before(s) is not None)), None)

    def column(self, separator: DecimalSeparator) -> Column:
        """The value in each row, with 0 for a gap."""
        self._check_separator(separator)
        self._check_symbols()
        worths = [form.worth.get(separator, Fraction(0)) for form in self.forms]
        denominator = self._common_denominator(worths)
        factors = [int(worth * denominator) for worth in worths]
        self._check_size(factors)
        scaled = map(mul, self.digits, map(factors.__getitem__, self.kinds))
        values = self.digits if set(factors) <= {0, 1} else list(scaled)
        return Column(self.cells.by_row(values), denominator)

    def _zero_before(self, separator: DecimalSeparator) -> int | None:
        """The first text such as 0,125, whose separator cannot be parting thousands."""
        floors = [(f.doubtful_separator == separator) * 10**f.digits // 10 for f in self.forms]
        below = map(int.__lt__, self.digits, map(floors.__getitem__, self.kinds))
        return next(compress(count(), below), None) if any(floors) else None

    def _check_separator(self, separator: DecimalSeparator) -> None:
        misfits = (k for k, f in enumerate(self.forms) if f.worth and separator not in f.worth)
        index = next(map(self.kinds.index, misfits), self._zero_before(OTHER[separator]))
        if index is not None:
            complaint = f"does not fit a column read with a decimal {separator}. {_SAME_WAY}"
            raise self.cells.error(index, complaint)

    def _check_symbols(self) -> None:
        """A currency sign may be left off, but 0.5 beside 40% could mean 50% or 0.5%."""
        if symbol := next((form.symbol for form in self.forms if form.symbol), ""):
            allowed = {symbol} if symbol == "%" else {symbol, ""}
            odd = [form.symbol not in allowed for form in self.forms]
            for index in compress(count(), map(mul, self.digits, map(odd.__getitem__, self.kinds))):
                raise self.cells.error(index, f"is not in {symbol}, as others are. {_SAME_WAY}")

    def _common_denominator(self, worths: list[Fraction]) -> int:
        common = 1
        for worth in worths:
            common = lcm(common, worth.denominator)
            if log10(common) > MAX_DENOMINATOR_DIGITS:
                raise InputError(
                    f"The fractions in {self.cells.title} need a common denominator of more than "
                    f"{MAX_DENOMINATOR_DIGITS:,} digits. Round them to decimals."
                )
        return common

    def _check_size(self, factors: list[int]) -> None:
        widths = [f.digits + len(str(n)) for f, n in zip(self.forms, factors, strict=True)]
        if max(widths, default=0) * len(self.cells) <= MAX_COLUMN_DIGITS:
            return
        if sum(map(widths.__getitem__, self.cells.by_row(self.kinds))) > MAX_COLUMN_DIGITS:
            raise InputError(
                f"The values in {self.cells.title} differ so much in size that holding them "
                f"exactly takes over {MAX_COLUMN_DIGITS:,} digits. Round the smallest, or use "
                "fewer rows."
            )


def numbers_in(cells: Cells, fractions: bool = False) -> Numbers:
    """Read a column as numbers and gaps, or raise the error of the first cell that is neither."""
    numbers = Numbers(cells, [], [], [])
    kind_of: dict[bytes, int] = defaultdict(count().__next__)
    for batch in cells.batches():
        shapes, digits = _shapes_and_digits(batch)
        numbers.kinds.extend(map(kind_of.__getitem__, shapes))
        for shape in list(kind_of)[len(numbers.forms) :]:
            numbers.forms.append(form := form_of(shape.decode(), fractions))
            if form.fault:
                raise cells.error(numbers.kinds.index(kind_of[shape]), form.fault)
        numbers.digits.extend(map(int, digits if all(digits) else (d or 0 for d in digits)))
    return numbers


def _shapes_and_digits(batch: str) -> tuple[list[bytes], list[bytes]]:
    """For "-12.5e3", the shape "-11.1e3" and the digits "125"."""
    joined = ascii_digits(batch).encode(errors="replace")
    pieces = _SCALE.split(joined) if any(letter in joined for letter in b"eE/") else [joined]
    digits = b"".join(pieces[::2]).translate(None, _NOT_DIGITS)
    pieces[::2] = [piece.translate(_ONES) for piece in pieces[::2]]
    return b"".join(pieces).split(_END), digits.split(_END)
