"""Statistics given in place of data, and whether any data could have them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import brief, terminating, unit
from lsq_exact.exact.values import Real, add, sign, to_fraction
from lsq_exact.regression.formulas.table import FormulaTable
from lsq_exact.regression.sheet import Sheet, sheet_of, upstream
from lsq_exact.regression.variable import Variable

Statistics = Mapping[str, Real]
_CHECK = "Check them against the question."
_COUNTS = ("n", "df", "df_total", "df_model")


@dataclass(frozen=True)
class Summary:
    """Any statistics at all, by the names of their quantities."""

    statistics: Statistics
    x_variables: tuple[Variable, ...] = (Variable("x"),)
    y_variable: Variable = Variable("y")
    # For figures read from a printout: how far the rounding may have moved each.
    margins: Mapping[str, Fraction] = field(default_factory=dict)
    # And where each was found: its name, the label beside it, and its digits as printed.
    as_printed: tuple[tuple[str, str, str], ...] = ()
    printout: str = ""
    # Robust standard errors need not agree with R² and s, as the usual ones must.
    is_robust: bool = False

    def margin(self, name: str) -> Fraction:
        """How far a figure may be from the value that it was rounded from.

        A count, a fraction or a root is exact. A decimal is good to two digits at least.
        """
        if name in self.margins:
            return self.margins[name]
        decimal = None if name in _COUNTS else terminating(self.statistics[name])
        if decimal is None:
            return Fraction(0)
        place = min(int(decimal.as_tuple().exponent), decimal.adjusted() - 1) if decimal else -3
        return unit(place) / 2


def check_statistics(summary: Summary, table: FormulaTable, context: Statistics) -> None:
    """Refuse statistics that no data could have. `context` holds the level, and any null."""
    sheet = sheet_of({**context, **summary.statistics}, table)
    if fault := next(_faults(summary, sheet, context), None):
        raise InputError(fault)


def _faults(summary: Summary, sheet: Sheet, context: Statistics) -> Iterator[str]:
    statistics, table = summary.statistics, sheet.table
    for name in _COUNTS:
        count, least = statistics.get(name), 2 if name == "n" else 0
        if count is not None and not (
            to_fraction(count) >= least and to_fraction(count).denominator == 1
        ):
            yield f"{name} is {brief(count)}, but it is a count. Give {least} or more."
    names = (
        *statistics,
        "n",
        "df",
        "sxx",
        "syy",
        "sd_x",
        "sd_y",
        "slope",
        "se_slope",
        "r",
        "r2",
        "sse",
    )
    values = {name: value for name in names if isinstance(value := sheet[name], Real)}
    for name, value in values.items():
        if name in table and not table[name].allows(value):
            yield f"Those statistics make {name} = {brief(value)}, which no data can have. {_CHECK}"
    if values.get("sxx") == 0 or values.get("sd_x") == 0:
        yield f"Those statistics give x no spread, so there is no slope. {_CHECK}"
    if not summary.is_robust:
        yield from _contradictions(summary, table, context)
    slope, r, r2 = values.get("slope"), values.get("r"), values.get("r2")
    if slope is not None and r is not None and sign(r) * sign(slope) < 0:
        yield f"r and the slope must have the same sign. {_CHECK}"
    if slope is not None and r2 is not None and not summary.margins and (slope == 0) != (r2 == 0):
        yield f"r and the slope must have the same sign, or both be 0. {_CHECK}"
    if values.get("df") == 0 and r2 not in (None, 1):
        yield f"So few points lie exactly on their fit, so R² must be 1. {_CHECK}"


def _contradictions(summary: Summary, table: FormulaTable, context: Statistics) -> Iterator[str]:
    """Figures are rounded, so each may differ from the rest by what their last digits allow."""
    for name, given in summary.statistics.items():
        others = {**context, **{k: v for k, v in summary.statistics.items() if k != name}}
        sheet = sheet_of(others, table)
        if not isinstance(implied := sheet[name], Real):
            continue
        gap = abs(to_fraction(given) - to_fraction(implied)) - summary.margin(name)
        used = [key for key in upstream(sheet.plan, name) if key in others and key not in context]
        for key, way in ((key, way) for key in used for way in (1, -1) if gap > 0):
            moved = sheet_of({**others, key: add(others[key], way * summary.margin(key))}, table)
            shifted = moved[name]
            # Both ways are added, which allows for a formula that bends. Past its edge, all is.
            gap -= (
                abs(to_fraction(shifted) - to_fraction(implied))
                if isinstance(shifted, Real)
                else gap
            )
        if gap > 0:
            yield (
                f"{name} is given as {brief(given)}, but the other statistics make it "
                f"{brief(implied)}. Correct it, or leave it out."
            )
