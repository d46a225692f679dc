"""Tables that run across the page, as textbooks print them: a row of x, then a row of y."""

from collections.abc import Sequence
from itertools import zip_longest

from lsq_exact.tables.cells import is_number, is_text
from lsq_exact.tables.names import columns_named
from lsq_exact.tables.table import Row

_MAX_ROWS = 20


def turned_upright(rows: list[Row], wanted: Sequence[str]) -> list[Row]:
    """The table with a column for each variable, or no rows if it does not run across."""
    if len(rows) > _MAX_ROWS:
        return []
    variables = [row for row in rows if any(map(is_number, row))]
    labels = [row[0] for row in variables]
    if len(labels) < 2 or not all(map(is_text, labels)):
        return []
    headings = [cell for row in rows for cell in row[1:] if is_text(cell)]
    if wanted:
        across = all(columns_named(n, labels) and not columns_named(n, headings) for n in wanted)
    else:
        across = len(labels) == 2 and not headings and sum(map(is_number, variables[0])) > 2
    return [list(cells) for cells in zip_longest(*variables, fillvalue="")] if across else []
