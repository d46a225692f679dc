"""Rows of a file that pass for data: full marks, counts, predictions and codes for a gap.

As for totals, the chances that an observation would look so by luck are multiplied together.
None of these can be proved, so the user is asked and nothing is left out.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice, pairwise, zip_longest
from math import gcd, prod, sqrt

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.design import columns_of
from lsq_exact.regression.least_squares import LeastSquares
from lsq_exact.regression.problem import Problem
from lsq_exact.tables.cells import is_text
from lsq_exact.tables.layout import DOUBTFUL, Layout

_FEWEST_ROWS, _NEARBY, _MOST_PREDICTIONS, _MOST_ROWS = 3, 40, 5, 10_000


def check_for_strays(problem: Problem, layout: Layout) -> None:
    """Stop at a row that may be no observation, unless the user has said which rows are."""
    data = problem.source
    if layout.stated or not isinstance(data, Dataset) or data.n <= _FEWEST_ROWS:
        return
    for place, column in zip(layout.chosen, (*data.xs, data.y), strict=True):
        for at, text in _codes(column) if place in layout.measured else ():
            raise InputError(
                f"{layout.place(data.row_numbers[at] - 1)}: {text} may be a code for a missing "
                "value. If it is, write NA in its place. If it is not, give --rows 1-."
            )
    fit = problem.solution if data.n <= _MOST_ROWS else None
    if not fit or (fit.sse and fit.df > 1):  # A row on an exact fit changes nothing.
        luck, index, what = min(_suspects(data, layout, fit), default=(1, 0, ""))
        if luck <= DOUBTFUL:
            raise layout.doubt(index, what, [row - 1 for row in data.row_numbers])


def _suspects(
    data: Dataset, layout: Layout, fit: LeastSquares | None
) -> Iterator[tuple[float, int, str]]:
    """The first row and the last few: the luck of each, its index and what it may be."""
    skipped, own = set(data.skipped_rows), slice(layout.own.start, layout.own.stop + 1)
    nearness = [
        _nearness(fit, at) if fit else 1
        for at in range(-min(_MOST_PREDICTIONS, data.n - _FEWEST_ROWS), 0)
    ]
    for at in range(-len(nearness), 1):
        # The rows that lead up to the one in question: for the first, from below.
        run = slice(max(at - _NEARBY, -data.n), at + 1 or None) if at else slice(_NEARBY, None, -1)
        kept = (index for index in layout.span[:: -1 if at else 1] if index + 1 not in skipped)
        indexes = sorted(islice(kept, 2 * _NEARBY))[run]
        near = [Column(c.numerators[run], c.denominator) for c in (*data.xs, data.y)]
        rows = [layout.row(index)[own] for index in indexes]
        shapes = zip_longest(*(map(_shape, row) for row in rows), fillvalue="")
        looks = {each[-1]: _novelty(each) for each in shapes if each[-1] not in each[:-1]}
        steps, look = [b - a for a, b in pairwise(near[0].numerators)], prod(looks.values())
        order = _novelty([step > 0 for step in steps])
        if at and max(later := nearness[at:][1:], default=0) < 1:
            luck = min(nearness[at] * order * _novelty(steps) * look * _lead(near[0]), 1)
            luck *= prod(3 * each for each in later)
            # Whoever adds a prediction seldom fills in the table's other columns.
            luck *= 30 if layout.width > len(near) + 1 and not looks else 1
            yield luck * prod(map(_fineness, near)), indexes[-1], "a prediction or other working"
        if at >= -1 and any(map(is_text, rows[-2])):
            # Standing out from rows that are all alike counts twice.
            luck = look * prod(each for each in looks.values() if each == 1 / len(rows))
            luck *= max(map(_lead, near)) * prod(map(_as_ceiling, near)) * (3 if at else 0.1)
            yield luck, indexes[-1], "the most that can be scored"
        sizes = () if at or any(layout.header.names) else (layout.width, layout.width - 1)
        count, ends = layout.span.stop - 1, {column[-1] for column in near}
        if at >= -1 and count in ends <= {count, *sizes} and len({*steps}) > 1:
            choices = prod(1 + (max(c) - min(c)) // gcd(*c) for c in (c.numerators for c in near))
            yield 1 / choices * order * look, indexes[-1], "a count of the rows"


def _nearness(fit: LeastSquares, at: int) -> float:
    """The chance that a row lies so near the fit to the others."""
    row = [column[0] for column in columns_of([Column.of([x[at]]) for x in fit.xs], fit.terms)]
    if not (share := 1 - fit.variance_factor(row)):
        return 1
    miss = abs(fit.y[at] - Column.of(fit.estimates).dot(Column.of(row))) / share
    digit = Fraction(gcd(*fit.y.numerators), fit.y.denominator)
    # A miss counts for less than a hit, but it may come from rounded coefficients.
    width = digit if 2 * miss <= digit else 20 * miss
    return 0.4 * sqrt(min(width**2 * share * fit.df / fit.sse, Fraction(100)))


def _shape(cell: str) -> str:
    """For "Lee, Ann", "Aa, Aa". All numbers are alike."""
    kinds = ("A" if c.isupper() else "a" if c.isalnum() else c for c in cell.strip()[:60])
    return re.sub(r"(.)\1+", r"\1", "".join(kinds)) if is_text(cell) else "1" * bool(cell.strip())


def _novelty(items: Sequence[object]) -> float:
    """The chance that the last item is unlike all the others, if it is."""
    return 1 if items[-1] in items[:-1] else len({*items[:-1]}) / len(items)


def _lead(column: Column) -> float:
    """The chance that the last value is the greatest, if it is. In sorted data that is sure."""
    *rest, last = column.numerators
    return 1 / sum(each >= rest[-1] for each in rest) if last >= max(rest) else 1


def _as_ceiling(column: Column) -> float:
    """The odds against the last value's being full marks, which are round and seldom passed."""
    *rest, last = column
    above = sum(each > last for each in rest)
    if last.denominator > 1 or not 5 <= last <= 1000 or 10 * above > len(rest):
        return 1e9
    unit = gcd(int(last), 100) if last % 5 == 0 and [*column] != sorted(column) else 1
    chance = max(gcd(unit, *map(int, rest)) / unit, rest.count(last) / len(rest))
    return chance * 4.0 ** (above + bool(last % 5))


def _fineness(column: Column) -> float:
    """The chance that the last value has more decimals and more figures than any other."""
    *figures, last = (len(str(each).strip("-0")) for each in column.numerators)
    rest = gcd(column.denominator, *column.numerators[:-1])
    ratio = gcd(rest, column.numerators[-1]) / rest
    return ratio / min(len(column), 10) if ratio < 1 and last > max(figures) else 1


def _codes(column: Column) -> Iterator[tuple[int, str]]:
    """Each extreme that is all nines, and is far from the rest or the only negative value."""
    values = sorted(set(column.numerators[:_MOST_ROWS]))
    for end, *rest in (values, values[::-1]) if values[_FEWEST_ROWS:] else ():
        text, spread = f"{Decimal(end) / column.denominator:f}", abs(rest[-1] - rest[0])
        is_apart = abs(end - rest[0]) > spread * (3 if text == "99" else 1) or end < 0 <= rest[0]
        if is_apart and re.fullmatch(r"-?99+(\.9+)?", text):
            yield column.numerators.index(end), text
