"""Rows that sum up the others, known by their arithmetic and by how they stand out.

The chances that each cell matches a statistic by luck are multiplied together. A row is left out
when the product is tiny and is data when it is not small. Between the two, the user is asked.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import prod

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.cells import is_gap, is_text
from lsq_exact.tables.coincidence import Series
from lsq_exact.tables.layout import Layout
from lsq_exact.tables.table import TOTAL_HINT, Row, cell_at, is_blank

_CERTAIN, _DOUBTFUL = Fraction(1, 10_000), Fraction(1, 200)
_LAST_ROWS = 10
_WAYS = [{"sum", "mean"}, {"spread"}, {"least"}, {"median"}, {"most"}, {"count"}]


@dataclass(frozen=True)
class Totals:
    """The search of one table. `rows` are those in hand, and `series` its columns of numbers."""

    layout: Layout
    rows: Mapping[int, Row]
    series: Mapping[int, Series]

    def find(self) -> list[int]:
        """The indexes of the totals, subtotals, means and the like, and of working under them."""
        chosen = [self.series[column] for column in self.layout.measured]
        live = sorted(set(self.rows).difference(*(series.unused for series in chosen)))
        if not chosen or len(live) < 3:
            return []
        found: list[int] = []
        start = running = 0
        for at, index in enumerate(live):
            value, is_late = chosen[0].column.numerators[index], at >= len(live) - _LAST_ROWS
            if index >= start and (is_late or value == running or self._is_hinted(index)):
                spans = {range(start, index), range(index)}
                run = max((self._summaries(live, at, rows) for rows in spans), key=len)
                found += run
                for series in self.series.values():
                    series.unused.update(run)
                start, running = (run[-1] + 1, 0) if run else (start, running)
            running += value * (index >= start)
        on_top = self._chance(live[0], range(live[0] + 1, live[-1] + 1), _WAYS[:1])
        found += live[:1] if on_top is not None and on_top <= _CERTAIN else []
        return sorted(found + self._working([i for i in live if i not in found], found))

    def _summaries(self, live: list[int], at: int, rows: range) -> list[int]:
        """The rows from `live[at]` on that beyond doubt sum up these rows."""
        run: list[int] = []
        chance = Fraction(1)
        for index in live[at : at + _LAST_ROWS]:
            if (luck := self._chance(index, rows, _WAYS)) is None:
                break
            run, chance = [*run, index], chance * luck
        if not run or run[-1] != live[-1]:
            # Any row of many might match, so one in mid-table needs more.
            return run if run and chance * (1 if self._is_named(run[0]) else at) <= _CERTAIN else []
        if chance <= _CERTAIN or (at > 2 and self._stands_apart(run[0])):
            return run
        if chance <= _DOUBTFUL:
            raise self._doubt(run[0], "a total or a mean of the rows above")
        return []

    def _chance(self, index: int, rows: range, ways: list[set[str]]) -> Fraction | None:
        """The chance that a row sums up these rows by luck, or None if it does not do so."""
        matches = {column: series.matches(index, rows) for column, series in self.series.items()}
        fits = (way for way in ways if all(way & set(matches[c]) for c in self.layout.measured))
        way = next(fits, None)
        # A total row may hold a rate or a weighted mean beside its sums.
        found = [
            [luck for name, luck in m.items() if name in (way or {"sum"})] for m in matches.values()
        ]
        if not any(found) or (not way and len(rows) < 2):
            return None
        chance = prod((min(lucks) for lucks in found if lucks), start=Fraction(1))
        if self._is_named(index):
            return chance * _CERTAIN
        is_sum = way and all("sum" in matches[column] for column in self.layout.measured)
        chance *= 1 if is_sum or any(map(is_text, self.rows[index])) else 10
        return min(chance, Fraction(1)) if way or chance <= _DOUBTFUL else None

    def _working(self, kept: list[int], found: list[int]) -> list[int]:
        """The last rows, if both set apart and labelled. One of the two is doubt."""
        breaks = [i for i in kept[1:][-50:] if self._follows_blank(i) or i - 1 in found]
        is_open = len(breaks) == 1 and max(found, default=0) < breaks[0]
        tail = [index for index in kept if is_open and index >= breaks[0]]
        if tail and len(tail) <= _LAST_ROWS and self._is_named(tail[0]):
            return tail
        if tail and 2 * len(tail) < min(len(kept), _LAST_ROWS if found else 7):
            raise self._doubt(tail[0], "working under the table")
        for index in kept[:1] + kept[-1:]:
            is_alone = sum(map(self._is_hinted, kept[:50] + kept[50:][-50:])) == self._is_hinted(
                index
            )
            if is_alone and self._is_named(index) and (index == kept[-1] or self._is_hinted(index)):
                raise self._doubt(index, "a total, though the other rows do not add up to it")
        return []

    def _is_hinted(self, index: int) -> bool:
        return any(map(TOTAL_HINT.search, self.rows[index][:3]))

    def _is_named(self, index: int) -> bool:
        """Whether a row is called a total, or starts with a word where other rows have none."""
        row = self.rows[index]
        column = next(c for c, cell in enumerate(row) if cell.strip())
        is_word = is_text(row[column]) and not any(map(str.isdigit, row[column]))
        return self._is_hinted(index) or (is_word and column not in self._columns_of_words)

    @cached_property
    def _columns_of_words(self) -> set[int]:
        """The columns that have text in the upper half of the table."""
        upper = self.layout.first_rows[: min(len(self.rows) // 2 + 1, 50)]
        return {column for row in upper for column, cell in enumerate(row) if is_text(cell)}

    def _follows_blank(self, index: int) -> bool:
        """Whether a blank row comes between this one and the numbers above it."""
        for row in (self.rows.get(above) for above in range(index - 1, index - 4, -1)):
            if row is None or self.layout.is_data(row):
                return False
            if is_blank(row):
                return True
        return False

    def _stands_apart(self, index: int) -> bool:
        """Whether a row alone follows a blank one, or lacks the label that the one above has."""
        above = cell_at(self.rows.get(index - 1, []), 0)
        lacks_label = is_text(above) and is_gap(self.rows[index][0])
        return lacks_label or (self._follows_blank(index) and not self._follows_blank(index - 2))

    def _doubt(self, index: int, what: str) -> InputError:
        without = f"1-{index}" if index else "2-"
        return self.layout.doubt(index, self.rows[index], what, f"{without} without it, or 1- with")
