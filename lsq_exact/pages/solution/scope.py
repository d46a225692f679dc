"""What a solution covers: which rows, in how much detail, and with which warnings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lsq_exact.exact.errors import InputError
from lsq_exact.regression import diagnostics, effort
from lsq_exact.regression.diagnostics import Caution
from lsq_exact.regression.linear_model import Fit, model_of
from lsq_exact.regression.working import MOST_ROWS_WORKED

ROWS_LEFT_OUT = (
    "This fit is large, so whatever needs each row is left out: tables, plots, ranks and the "
    "checks on the residuals. Ask for them with --all."
)
_MOST_ROWS_ON_A_SHORT_PAGE = 20


@dataclass(frozen=True)
class Scope:
    # The fit that is worked, and the one before the rows in `without` were left out.
    fit: Fit
    whole: Fit
    without: tuple[int, ...]
    digits: int
    everything: bool
    each_row: bool

    @property
    def rows_left_out(self) -> bool:
        return self.fit.data is not None and not self.each_row

    @property
    def most_rows(self) -> int:
        """In a table, before its middle is left out."""
        return MOST_ROWS_WORKED if self.everything else _MOST_ROWS_ON_A_SHORT_PAGE

    @cached_property
    def cautions(self) -> tuple[Caution, ...]:
        find = diagnostics.diagnose if self.each_row else diagnostics.extrapolation
        return tuple(find(self.fit))


def scope_of(whole: Fit, digits: int, everything: bool, without: Sequence[int]) -> Scope:
    rows = tuple(sorted(set(without)))
    fit = diagnostics.without(whole, *rows) if rows else whole
    return Scope(fit, whole, rows, digits, everything, _covers_each_row(fit, everything))


def _covers_each_row(fit: Fit, everything: bool) -> bool:
    if fit.data is None:
        return False
    if not everything:
        return diagnostics.is_quick_to_examine(fit.data, model_of(fit))
    if effort.effort_for_rows(fit.data, model_of(fit)) > effort.MOST:
        raise InputError(
            f"Working out each of these {fit.data.n:,} rows exactly would take too long. "
            "Leave out --all, or use fewer rows or a simpler model."
        )
    return True
