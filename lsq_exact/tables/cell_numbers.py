"""A column of cells as exact numbers, read many cells at a time.

A million cells have only a few dozen shapes. Each shape is parsed once, and the work for each cell
is left to `bytes.translate`, `map` and a JSON decoder. A cell's digits do not depend on the decimal
mark, so that is settled at the end, for the column as a whole.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, compress, count
from math import lcm, log10
from operator import lt, mul

import msgspec

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import Form, Mark, ascii_digits, form_of, quoted

# A column is held over one denominator, so one tiny value lengthens all the others.
MAX_DENOMINATOR_DIGITS = 2_000
MAX_COLUMN_DIGITS = 150_000_000

_END = b"\0"
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_COMMAS = bytes.maketrans(_END, b",")
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789" + _END))
# An exponent or a divisor belongs to the shape, not to the digits.
_SCALE = re.compile(rb"([eE/][-+]?[0-9]+)")
_LEADING_ZEROS = re.compile(rb",0+(?=[0-9])")


@dataclass(frozen=True)
class _Kind:
    """A shape of cell, and the first cell to have it."""

    form: Form
    index: int
    cell: str


class Numbers:
    """Collects a column's cells. `place` words the position of a cell, from its index."""

    def __init__(self, name: str, place: Callable[[int], str], fractions: bool = False) -> None:
        self.name = name
        self._place = place
        self._fractions = fractions
        self._kinds: list[_Kind] = []
        self._kind_of_shape: dict[bytes, int] = defaultdict(count().__next__)
        self._cell_kinds: list[int] = []
        self._digits: list[tuple[int, ...]] = []

    def extend(self, cells: Sequence[str]) -> None:
        if not cells:
            return
        shapes, digits = _shapes_and_digits(cells)
        kinds = list(map(self._kind_of_shape.__getitem__, shapes))
        for new in range(len(self._kinds), len(self._kind_of_shape)):
            at = kinds.index(new)
            self._add_kind(shapes[at], len(self._cell_kinds) + at, cells[at])
        self._cell_kinds += kinds
        self._digits.append(_integers(digits, not all(form.digits for form in self.forms)))

    def _add_kind(self, shape: bytes, index: int, cell: str) -> None:
        kind = _Kind(form_of(shape.decode(), self._fractions), index, cell)
        if kind.form.fault:
            raise self._error(kind, f"{kind.form.fault}.")
        self._kinds.append(kind)

    def _error(self, kind: _Kind, complaint: str) -> InputError:
        return InputError(f"{self._place(kind.index)}: {quoted(kind.cell)} {complaint}")

    @property
    def forms(self) -> list[Form]:
        return [kind.form for kind in self._kinds]

    def gaps(self) -> Iterator[int]:
        """The indices of the blank and NA cells."""
        is_gap = [form.is_gap for form in self.forms]
        return self._indices(is_gap) if any(is_gap) else iter(())

    def _indices(self, kind_wanted: Sequence[bool]) -> Iterator[int]:
        return compress(count(), map(kind_wanted.__getitem__, self._cell_kinds))

    def doubtful_cell(self, mark: Mark) -> str | None:
        """A cell in which this mark could be decimal or could part thousands, if there is one."""
        return next((k.cell for k in self._kinds if k.form.doubtful_mark == mark), None)

    def evident_mark(self) -> Mark | None:
        """The decimal mark that the column's own cells prove."""
        for form in self.forms:
            if len(form.worth) == 1:
                return next(iter(form.worth))
        marks: tuple[Mark, ...] = ("point", "comma")
        return next((mark for mark in marks if self._zero_before(mark) is not None), None)

    def _zero_before(self, mark: Mark) -> int | None:
        """The index of a cell such as 0,125, whose mark cannot be parting thousands."""
        floors = [10 ** (f.digits - 1) if f.doubtful_mark == mark else 0 for f in self.forms]
        if not any(floors):
            return None
        digits = chain.from_iterable(self._digits)
        below = map(lt, digits, map(floors.__getitem__, self._cell_kinds))
        return next(compress(count(), below), None)

    def column(self, mark: Mark) -> Column:
        """The values, with 0 for each gap. This uses up the cells, to keep memory low."""
        self._check_mark(mark)
        self._check_symbols()
        worths = [form.worth.get(mark, Fraction(0)) for form in self.forms]
        denominator = self._common_denominator(worths)
        factors = [int(worth * denominator) for worth in worths]
        self._check_size(factors)
        digits = chain.from_iterable(self._digits.pop(0) for _ in range(len(self._digits)))
        if set(factors) <= {0, 1}:
            return Column(list(digits), denominator)
        scaled = map(mul, digits, map(factors.__getitem__, self._cell_kinds))
        return Column(list(scaled), denominator)

    def _check_mark(self, mark: Mark) -> None:
        complaint = (
            f"does not fit a column read with a decimal {mark}. Write every number the same way."
        )
        for kind in self._kinds:
            if kind.form.worth and mark not in kind.form.worth:
                raise self._error(kind, complaint)
        index = self._zero_before("comma" if mark == "point" else "point")
        if index is not None:
            raise InputError(f"{self._place(index)}: the number {complaint}")

    def _check_symbols(self) -> None:
        """A currency sign may be left off, but 0.5 beside 40% could mean 50% or 0.5%."""
        marked = next((kind for kind in self._kinds if kind.form.symbol), None)
        if marked is None:
            return
        complaint = f"is not in the units of {quoted(marked.cell)}. Write every value the same way."
        allowed = {"%"} if marked.form.symbol == "%" else {marked.form.symbol, ""}
        odd = [form.symbol not in allowed for form in self.forms]
        for kind, digits in zip(self._cell_kinds, chain.from_iterable(self._digits), strict=True):
            if odd[kind] and digits:
                raise self._error(self._kinds[kind], complaint)

    def _common_denominator(self, worths: Sequence[Fraction]) -> int:
        common = 1
        for worth in worths:
            common = lcm(common, worth.denominator)
            if log10(common) > MAX_DENOMINATOR_DIGITS:
                raise InputError(
                    f"The fractions in {self.name} need a common denominator of more than "
                    f"{MAX_DENOMINATOR_DIGITS:,} digits. Round them to decimals."
                )
        return common

    def _check_size(self, factors: Sequence[int]) -> None:
        widths = [f.digits + len(str(n)) for f, n in zip(self.forms, factors, strict=True)]
        if max(widths, default=0) * len(self._cell_kinds) <= MAX_COLUMN_DIGITS:
            return
        if sum(map(widths.__getitem__, self._cell_kinds)) > MAX_COLUMN_DIGITS:
            raise InputError(
                f"The values in {self.name} differ so much in size that holding them exactly takes "
                f"over {MAX_COLUMN_DIGITS:,} digits. Round the smallest, or use fewer rows."
            )


def _shapes_and_digits(cells: Sequence[str]) -> tuple[list[bytes], bytes]:
    """For "-12.5e3", the shape "-00.0e3" and the digits "125", joined by commas."""
    text = "\0".join(cells)
    if text.count("\0") >= len(cells):
        text = "\0".join(cell.replace("\0", "?") for cell in cells)
    joined = ascii_digits(text).encode(errors="replace")
    pieces = _SCALE.split(joined) if any(letter in joined for letter in b"eE/") else [joined]
    digits = b"".join(pieces[::2]).translate(_COMMAS, _NOT_DIGITS)
    pieces[::2] = [piece.translate(_ZEROS) for piece in pieces[::2]]
    return b"".join(pieces).split(_END), digits


def _integers(digits: bytes, has_gaps: bool) -> tuple[int, ...]:
    """Each cell's digits as an integer, 0 if it has none. This is twice as fast as `int`."""
    listed = b",%s," % digits
    if has_gaps:
        listed = listed.replace(b",,", b",0,").replace(b",,", b",0,")  # Twice, for a run of them.
    return tuple(msgspec.json.decode(b"[%s]" % _LEADING_ZEROS.sub(b",", listed)[1:-1]))
