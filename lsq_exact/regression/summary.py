"""Summary statistics given in place of data, and whether any data could have them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import brief, terminating, unit
from lsq_exact.exact.values import Real, add, compare, sign, to_fraction
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.regression.sheet import Sheet, sheet_of
from lsq_exact.regression.variable import Variable

Statistics = Mapping[str, Real]
_CHECK = "Check them against the question."


@dataclass(frozen=True)
class Summary:
    statistics: Statistics
    x_variable: Variable = Variable("x")
    y_variable: Variable = Variable("y")


def is_possible(name: str, value: Real) -> bool:
    low, high = QUANTITIES[name].bounds
    too_low = low is not None and compare(value, Fraction(low)) < 0
    return not too_low and (high is None or compare(value, Fraction(high)) <= 0)


def check_statistics(statistics: Statistics) -> None:
    if fault := next(_faults(statistics, sheet_of(statistics)), None):
        raise InputError(fault)


def _faults(statistics: Statistics, sheet: Sheet) -> Iterator[str]:
    n = statistics.get("n", Fraction(3))
    if not isinstance(n, Fraction) or n.denominator != 1 or n < 2:
        yield f"n is {brief(n)}, but it counts the points. Give 2 or more."
    if "slope" not in sheet or "intercept" not in sheet:
        yield (
            "Those statistics do not fix a line. Give n, sum_x, sum_y, sum_xx and sum_xy; "
            "or mean_x, mean_y, sxx and sxy; or mean_x, mean_y, sd_x, sd_y and r."
        )
    names = (*statistics, "sxx", "syy", "slope", "r", "r2", "sse")
    values = {name: value for name in names if isinstance(value := sheet[name], Real)}
    for name, value in values.items():
        if not is_possible(name, value):
            yield f"Those statistics make {name} = {brief(value)}, which no data can have. {_CHECK}"
    if "slope" not in values:
        yield f"Those statistics give x no spread, so there is no slope. {_CHECK}"
    yield from _contradictions(statistics)
    slope, r, r2 = values["slope"], values.get("r"), values.get("r2")
    if (r is not None and sign(r) != sign(slope)) or (
        r2 is not None and sign(r2) > abs(sign(slope))
    ):
        yield f"r and the slope must have the same sign, or both be 0. {_CHECK}"
    if n == 2 and r2 not in (None, 1):
        yield f"Two points lie exactly on their line, so r must be 1 or −1. {_CHECK}"


def _contradictions(statistics: Statistics) -> Iterator[str]:
    """Printouts are rounded, so each may differ from the rest by what their last digits allow."""
    for name, given in statistics.items():
        others = {key: value for key, value in statistics.items() if key != name}
        if isinstance(implied := sheet_of(others)[name], Real):
            moved = (
                sheet_of({**others, key: add(value, _half_unit(key, value))})[name]
                for key, value in others.items()
            )
            shifts = [
                abs(to_fraction(m) - to_fraction(implied)) for m in moved if isinstance(m, Real)
            ]
            # Twice the first-order estimate, since a formula bends.
            if abs(to_fraction(given) - to_fraction(implied)) > 2 * sum(shifts) + _half_unit(
                name, given
            ):
                yield (
                    f"{name} is given as {brief(given)}, but the other statistics make it "
                    f"{brief(implied)}. Correct it, or leave it out."
                )


def _half_unit(name: str, value: Real) -> Fraction:
    """A fraction or a root is exact. A decimal is taken to be good to two digits at least."""
    decimal = None if name == "n" else terminating(value)
    if decimal is None:
        return Fraction(0)
    return (
        unit(min(int(decimal.as_tuple().exponent), decimal.adjusted() - 1) if decimal else -3) / 2
    )
