"""Totals, sources and remarks, mostly at the foot of a table, which are not observations."""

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
_RATING = re.compile(r"good|poor|fair|excellent|(?:above|below) average")
_SUBTOTAL = re.compile(r"sub[- ]?total\b.*")
_REMARK = re.compile(r"(?:sources?|notes?|fuente|fonte|quelle|bron)\s*:|[#*©]\s", re.I)
# With fewer rows, a last row may be the sum of the others by chance: 1, 2, 3, 6.
_ROWS_TO_PROVE_A_SUM = 6


def footer_start(rows: list[Row], chosen: Sequence[int], width: int) -> int:
    """The index at which the table's last rows stop being data."""
    start = len(rows)
    for index in reversed(range(len(rows))):
        row, set_apart = rows[index], index > 0 and is_blank(rows[index - 1])
        if is_blank(row):
            start = index if start == index + 1 else start
        elif _STATISTIC.fullmatch(_label(row)):
            if set_apart or any(is_text(cell_at(row, column)) for column in chosen):
                start = index
        elif is_total(row, rows) or _is_remark(row, chosen, width, set_apart):
            start = index
        else:
            break
    return start


def _label(row: Row) -> str:
    return next((cell.strip(" *").casefold() for cell in row if not is_gap(cell)), "")


def is_total(row: Row, rows: list[Row]) -> bool:
    """A label that other rows bear too marks a category, as does "Average" among ratings."""
    label = _label(row)
    if not _TOTAL.fullmatch(label):
        return False
    labels = list(map(_label, rows))
    is_rating = label == "average" and any(map(_RATING.fullmatch, labels))
    return labels.count(label) == 1 and not is_rating


def is_subtotal(row: Row) -> bool:
    return bool(_SUBTOTAL.fullmatch(_label(row)))


def _is_remark(row: Row, chosen: Sequence[int], width: int, set_apart: bool) -> bool:
    cells = [cell_at(row, column) for column in chosen]
    if is_blank(row) or all(map(is_number, cells)):
        return False
    if _REMARK.match(row[0]):
        return True
    if any(map(is_number, cells)) or not any(map(is_text, row)):
        return False
    return set_apart or len(row) != width or (is_blank(row[1:]) and any(map(is_text, cells)))


def ends_in_sums(columns: Sequence[Column], last_rows: list[Row]) -> bool:
    """Whether the last row, though it has no label, is the total of the rows above."""
    enough = 3 if _stands_out(last_rows) else _ROWS_TO_PROVE_A_SUM
    return len(columns[0]) >= enough and all(
        column.numerators[-1] != 0 and sum(column.numerators) == 2 * column.numerators[-1]
        for column in columns
    )


def _stands_out(rows: list[Row]) -> bool:
    """Whether the last row follows a blank one, or lacks the label that the one above has."""
    if len(rows) < 2:
        return False
    above, last = rows[-2:]
    return is_blank(above) or (is_text(above[0]) and is_gap(cell_at(last, 0)))
