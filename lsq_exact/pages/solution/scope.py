"""What a solution covers: which rows, in how much detail, and with which warnings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lsq_exact.exact.errors import InputError
from lsq_exact.regression import diagnostics, effort
from lsq_exact.regression.diagnostics import Caution
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.working import MOST_ROWS_WORKED

ROWS_LEFT_OUT = (
    "This fit is large, so whatever needs each row is left out: tables, plots, ranks and the "
    "checks on the residuals. Ask for them with --all."
)
_MOST_ROWS_ON_A_SHORT_PAGE = 20


@dataclass(frozen=True)
class Scope:
    """How much of a problem a solution covers."""

    # The fit that is worked, and the one before the rows in `without` were left out.
    fit: Problem
    whole: Problem
    without: tuple[int, ...]
    digits: int
    everything: bool
    each_row: bool

    @property
    def rows_left_out(self) -> bool:
        """Whether there are rows, but too many to go through."""
        return self.fit.data is not None and not self.each_row

    @property
    def most_rows(self) -> int:
        """The rows that a table shows before its middle is left out."""
        return MOST_ROWS_WORKED if self.everything else _MOST_ROWS_ON_A_SHORT_PAGE

    @property
    def tests(self) -> bool:
        """Whether the test and the interval are worked: if asked for, or with no rows to show."""
        settings = self.fit.settings
        stated = settings.null is not None or settings.alternative is not None
        return self.everything or stated or self.fit.data is None

    @property
    def out_of_reach(self) -> list[str]:
        """The main results that the statistics given do not allow."""
        main = ("line", "r", "r2", "s", "t", "p", "slope_interval", "f")
        return [name for name in main if name in self.fit.quantities and name not in self.fit]

    @cached_property
    def cautions(self) -> tuple[Caution, ...]:
        """The warnings that the fit draws."""
        find = diagnostics.diagnose if self.each_row else diagnostics.extrapolation
        return tuple(find(self.fit))


def scope_of(whole: Problem, digits: int, everything: bool, without: Sequence[int]) -> Scope:
    """The scope of a solution that leaves out the rows in `without`."""
    rows = tuple(sorted(set(without)))
    fit = diagnostics.without(whole, *rows) if rows else whole
    return Scope(fit, whole, rows, digits, everything, _covers_each_row(fit, everything))


def _covers_each_row(fit: Problem, everything: bool) -> bool:
    if fit.data is None:
        return False
    if not everything:
        return diagnostics.is_quick_to_examine(fit.data, fit.model)
    if effort.effort_for_rows(fit.data, fit.model) > effort.MOST:
        raise InputError(
            f"Working out each of these {fit.data.n:,} rows exactly would take too long. "
            "Leave out --all, or use fewer rows or a simpler model."
        )
    return True
