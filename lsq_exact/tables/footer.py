"""The bottom of a table: totals, sources and notes, which are not observations."""

import re
from collections.abc import Sequence

from lsq_exact.exact.column import Column
from lsq_exact.tables.cells import is_gap, is_number, is_text
from lsq_exact.tables.table import Row, cell_at, is_blank

_TOTAL = re.compile(
    r"(?:grand |sub-?|overall |column )?(?:totals?|totale[sn]?|totaal|totalt|sums?|summe|suma|somme"
    r"|soma|gesamt|insgesamt|итого|всего|合计|合計|σ|∑|means?|averages?|avg|promedio|moyenne"
    r"|mittelwert|gemiddelde)(?: general| général| geral| \(.*\))?\s*[:=.]?"
)
# Max is also a name and SD a state, so these count only beside a total or under a blank row.
_STATISTIC = re.compile(
    r"(?:median|mode|min|max|minimum|maximum|range|count|n|s\.?d|st(?:d|andard)?\.? ?dev\w*|std"
    r"|var|variance|slope|intercept|correlation|r|r2|r²|m[eé]dia|all)\s*[:=.]?"
)
_REMARK = re.compile(r"(?:sources?|notes?|fuente|fonte|quelle|bron)\s*:|[#*©]\s", re.I)
# With fewer rows, a last row may be the sum of the others by chance: 1, 2, 3, 6.
_ROWS_TO_PROVE_A_SUM = 6


def footer_start(rows: list[Row], chosen: Sequence[int], width: int) -> int:
    """The index at which the table's last rows stop being data."""
    start = len(rows)
    for index in reversed(range(len(rows))):
        row, set_apart = rows[index], index > 0 and is_blank(rows[index - 1])
        is_statistic = _STATISTIC.fullmatch(_label(row)) is not None
        if is_statistic and not (set_apart or any(is_text(cell_at(row, c)) for c in chosen)):
            continue
        if is_statistic or _is_total(index, rows) or _is_remark(row, chosen, width, set_apart):
            start = index
        elif not is_blank(row):
            break
        elif start == index + 1:
            start = index
    return start


def _label(row: Row) -> str:
    return next((cell.strip(" *").casefold() for cell in row if not is_gap(cell)), "")


def _is_total(index: int, rows: list[Row]) -> bool:
    """A label that other rows bear too, as "Average" among ratings, marks a category."""
    label = _label(rows[index])
    return bool(_TOTAL.fullmatch(label)) and sum(_label(row) == label for row in rows) == 1


def _is_remark(row: Row, chosen: Sequence[int], width: int, set_apart: bool) -> bool:
    cells = [cell_at(row, column) for column in chosen]
    if is_blank(row) or all(map(is_number, cells)):
        return False
    if _REMARK.match(row[0]):
        return True
    if any(map(is_number, cells)) or not any(map(is_text, row)):
        return False
    return set_apart or len(row) != width or (is_blank(row[1:]) and any(map(is_text, cells)))


def ends_in_sums(columns: Sequence[Column]) -> bool:
    """Whether the last row, though it has no label, is the total of the rows above."""
    return len(columns[0]) >= _ROWS_TO_PROVE_A_SUM and all(
        column.numerators[-1] != 0 and sum(column.numerators) == 2 * column.numerators[-1]
        for column in columns
    )
