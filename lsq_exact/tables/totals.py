"""Rows that sum up the others, known by their arithmetic and by how they stand out.

The chances that a row's cells match a statistic by luck are multiplied together. The row is left
out when the product is tiny, and is data when it is not small. Between the two, the user is asked.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate, count, takewhile
from math import gcd, isqrt, prod

from lsq_exact.exact.dates import is_date
from lsq_exact.tables.cells import is_text
from lsq_exact.tables.layout import DOUBTFUL, Layout
from lsq_exact.tables.selection import Values
from lsq_exact.tables.table import SAMPLE_ROWS, Row

_CERTAIN = 1 / 10_000
_LAST_ROWS, _ROWS_WITH_SUBTOTALS = 10, 10_000
_STATISTICS = "mean", "sum", "deviation", "variance", "least", "median", "most", "count"


class Totals:
    """The search of a table for totals, means and working, given its columns of numbers."""

    def __init__(self, layout: Layout, columns: Mapping[int, Values]) -> None:
        self.layout, self.columns, self.found = layout, columns, set[int]()
        near = {*layout.span[:_ROWS_WITH_SUBTOTALS], *layout.span[-SAMPLE_ROWS:]}
        self.live = live = sorted(near.difference(*(columns[c].gaps for c in layout.measured)))
        self.sums = {column: sum(values.column.numerators) for column, values in columns.items()}
        upper = [layout.row(index)[layout.own] for index in live[: min(len(live) // 2 + 1, 50)]]
        self.wordy = {c for r in upper for c, t in enumerate(r) if is_text(t) and not is_date(t)}
        self.is_category = 2 * sum(map(_is_called_total, upper)) > len(upper)
        top = [[columns[c].column.numerators[i] for i in live[:50]] for c in layout.measured]
        # On a straight line, y matches a statistic where x does, which is little further luck.
        self.implied = layout.measured[-1:] if top[1:] and _is_straight(top[0], top[-1]) else []
        self.apart = layout.break_among(live[-50:])

    def settled(self) -> set[int]:
        """The indexes of the rows to leave out. Unless rows were stated, any doubt is an error."""
        layout = self.layout
        if layout.measured and len(self.live) > 2:
            for at, spans in self._candidates():
                self.found |= max((set(self._run(at, rows)) for rows in spans), key=len)
            self._find_working([index for index in self.live if index not in self.found])
        if layout.stated:  # A total that is named as an end shows that totals are wanted.
            ends = {int(end) - 1 for end in re.findall(r"\d+", layout.stated)}
            return set() if self.found & ends else self.found
        for index, what in sorted(d for d in layout.doubts.items() if d[0] not in self.found):
            raise layout.doubt(index, what, [row for row in self.live if row not in self.found])
        return self.found

    def _candidates(self) -> Iterator[tuple[int, set[range]]]:
        """Each place in `live` that is worth a look, with the rows that it may sum up."""
        live, cells = self.live, [self.columns[c].column.numerators for c in self.layout.measured]
        # Running totals of the first and last columns at once show any block that a row adds up.
        keys = [cells[0][index] * 1_000_003 + cells[-1][index] for index in live]
        place_of = {total: at for at, total in enumerate(accumulate(keys, initial=0))}
        repeats = Counter(keys)
        for at, (index, key, total) in enumerate(zip(live, keys, accumulate(keys), strict=True)):
            first, end = place_of.get(total - 2 * key, at), place_of.get(total + key, at)
            spans = [range(live[first], index)] if first < at else []
            spans += [range(index + 1, live[end - 1] + 1)] * (end > at + 1 or not at)
            if at >= len(live) - _LAST_ROWS or (at < SAMPLE_ROWS and self._is_named(index)):
                spans += range(index), range(max(self.found, default=-1) + 1, index)
            if len(live) - 4 < (missed := place_of.get(key, at)) < at:  # Rows were added since.
                spans.append(range(live[missed]))
            if spans and key and repeats[key] < 4 and index not in self.found:
                yield at, set(spans)

    def _run(self, at: int, rows: range) -> list[int]:
        """The rows from `live[at]` on that beyond doubt sum up these rows, each in its own way."""
        rest = self.live[at : at + (_LAST_ROWS if self.live[at] >= rows.stop else 1)]
        is_late, unmet, lucks = rest[-1] == self.live[-1], {*_STATISTICS}, list[float]()
        for index in rest:
            luck, name = self._luck(index, rows, unmet if is_late or lucks else {"sum", "mean"})
            lucks, unmet = [*lucks, luck], unmet - {name}
            if lucks[0] == 1:
                return []
        if not is_late or 2 * lucks.count(1) >= len(rest):
            # Any row of many might match, so in mid-table it takes more.
            sure = [*takewhile(lambda luck: luck <= DOUBTFUL, lucks)]
            return rest[: len(sure)] * (min(sure, default=1) * len(self.live) <= _CERTAIN)
        if (min(lucks) <= DOUBTFUL and prod(lucks) <= _CERTAIN) or rest[0] == self.apart:
            return rest
        if min(lucks) <= DOUBTFUL:
            self.layout.doubts[rest[0]] = "a total or a mean of the rows above"
        return []

    def _luck(self, index: int, rows: range, statistics: set[str]) -> tuple[float, str]:
        """The chance that a row gives one of these statistics of some rows by luck, and which."""
        is_named, lucks = self._is_named(index), [(1.0, "")]
        matches = {c: self._matches(c, index, rows, 1 if is_named else 3) for c in self.columns}
        for name in statistics.intersection(name for each in matches.values() for name in each):
            # A total may hold a mean or a rate beside its sums, so any column can show it.
            also = "mean" if name == "sum" else name
            found = {column: m.get(name, m.get(also, 1)) for column, m in matches.items()}
            missed = sum(found[column] == 1 for column in self.layout.measured)
            # Columns in proportion match together, so above the last rows they count once.
            luck = prod(found.values() if index >= self.live[-2] else set(found.values()))
            if name == "sum" or not missed:
                odds = len(found) ** 2 * (100**missed / 4 if name == "sum" else 2)
                luck *= _CERTAIN / len(self.live) if is_named else odds
                lucks.append((luck if missed else min(luck, 0.5), name))
        return min(lucks)

    def _matches(self, column: int, index: int, rows: range, fewest: int) -> dict[str, float]:
        """The statistics of some rows that a cell equals. A chance is a tolerance over a range."""
        values = self.columns[column]
        cells, one, gaps = values.column.numerators, values.column.denominator, values.gaps
        near = rows if len(rows) < len(gaps) else (*gaps, *self.found)
        unused = {row for row in near if row in rows and (row in gaps or row in self.found)}
        last = sorted(cells[row] for row in rows[-SAMPLE_ROWS:] if row not in unused)
        if (k := len(last)) < fewest or index in gaps:
            return {}
        value, n = cells[index], len(rows) - len(unused)
        if 2 * len(rows) < len(cells):
            total = sum(cells[rows.start : rows.stop])
        else:
            total = self.sums[column] - sum(cells[: rows.start]) - sum(cells[rows.stop :])
        total -= sum(cells[row] for row in unused)
        digit = one // next(10**places for places in count() if value * 10**places % one == 0)
        step, is_finer = gcd(value, *last) or 1, bool(value % (gcd(*last) or one))
        room = max(abs(value - total // n), 2 * (last[~(k // 4)] - last[k // 4]), step, digit)
        found = {}
        # Rounded figures need not add up exactly. Data that double end in their sum.
        if value and abs(value - total) <= min(step * isqrt(n), abs(total) // 1000):
            beyond = abs(value) - 2 * max(-last[0], last[-1])
            found["sum"] = step / room / (10 if beyond > 0 else 1) if beyond else 1 / 4
        if (2 - is_finer) * abs(value * n - total) <= digit * n:
            found["mean"] = max(digit, step) / room / (10 if is_finer else 1)
        scatter = 4 * (k * sum(each * each for each in last) - sum(last) ** 2)
        for square in (scatter // k**2, scatter // k // (k - 1)) if scatter and value > 0 else ():
            doubled = {"deviation": isqrt(square), "variance": square // (2 * one)}
            found |= {s: 2 * digit / value for s in doubled if abs(doubled[s] - 2 * value) <= digit}
        ranks = 2 * last[0], last[k // 2] + last[~(k // 2)], 2 * last[-1], 2 * n * one
        found |= {_STATISTICS[i]: 0.5 for i, rank in enumerate(ranks, 4) if 2 * value == rank}
        given = 0.1 if "sum" in found else any(each % (10 * digit) for each in last)
        least = max(last.count(value) / k, given * (column in self.implied), 1e-30)
        return {name: min(max(luck, least), 0.9) for name, luck in found.items()}

    def _find_working(self, kept: list[int]) -> None:
        """The last rows, if they are both set apart and named. Just one of the two is doubt."""
        last = max(self.found, default=-1)
        start = last + 1 if kept and last > kept[len(kept) // 2] else self.apart
        tail = [index for index in kept if last < start <= index]
        if 0 < len(tail) <= _LAST_ROWS and self._is_named(tail[0]):
            self.found.update(tail)
        elif 0 < len(tail) <= min(len(kept) // 3, 6):
            self.layout.doubts[tail[0]] = "working under the table"
        if kept and self._is_named(kept[0]):
            head = [index for index in kept[:6] if index < self.layout.break_among(kept[:6])]
            self.layout.doubts[max(head, default=kept[0])] = "a total or a mean of the rows below"
        if kept and self._is_named(kept[-1]):
            self.layout.doubts[kept[-1]] = "a total, though the other rows do not add up to it"

    def _is_named(self, index: int) -> bool:
        """Whether a row is called a total, or starts with a word where other rows have none."""
        row = self.layout.row(index)[self.layout.own]
        column, cell = next(((c, cell) for c, cell in enumerate(row) if cell.strip()), (0, ""))
        is_word = column not in self.wordy and is_text(cell) and not any(map(str.isdigit, cell))
        return is_word or (not self.is_category and _is_called_total(row))


def _is_straight(x: list[int], y: list[int]) -> bool:
    """Whether each point is on the line through the two at the ends, but for rounding."""
    (a, b), *points, (c, d) = sorted(zip(x, y, strict=True)) if x[1:] else [(0, 0)] * 2
    slack = (c - a) * (abs(d - b) > 10)
    return all(abs((v - b) * (c - a) - (u - a) * (d - b)) <= slack for u, v in points)


def _is_called_total(row: Row) -> bool:
    """Only arithmetic proves a total. The label is a reason to try it, and to ask if it fails."""
    return bool(re.search(r"(?i)\b((sub-?)?totals?|sum|mean|average)\b", " ".join(row[:3])))
