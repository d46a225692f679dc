"""How a problem is to be worked, as a user or an exercise file states it."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from fractions import Fraction

from lsq_exact.exact.errors import InputError, UnreadableError
from lsq_exact.exact.evaluate import constant
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.values import Real, Undefined, to_fraction
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import USUAL_LEVEL, Problem
from lsq_exact.regression.quantities import QUANTITIES, Route
from lsq_exact.regression.summary import Summary

HIGHEST_LEVEL = 1 - Fraction(1, 10**9)


@dataclass(frozen=True)
class Settings:
    """None is for whatever has not been stated."""

    route: Route | None = None
    notation: Notation | None = None
    at: Fraction | None = None
    level: Fraction | None = None

    def overridden_by(self, other: "Settings") -> "Settings":
        pairs = ((getattr(self, f.name), getattr(other, f.name)) for f in fields(self))
        return Settings(*(mine if theirs is None else theirs for mine, theirs in pairs))

    def problem(self, source: Dataset | Summary) -> Problem:
        given = source.statistics if isinstance(source, Summary) else {}
        natural: Route = (
            "correlation" if "r" in given else "sums" if "sum_xy" in given else "deviations"
        )
        notation, level = self.notation or Notation(), self.level or USUAL_LEVEL
        return Problem(source, self.route or natural, notation, self.at, level)


def real_of(text: str, what: str) -> Real:
    """A number in an option or a file: 6, −1.5, 2/3, sqrt(6)."""
    from lsq_exact.exact.grammar import parse
    from lsq_exact.exact.tokens import EITHER_WAY

    try:
        value = constant(parse(text))
    except UnreadableError as error:
        raise InputError(f"{what} must be a number, not {text[:40]!r}. {error}") from None
    if isinstance(value, Undefined):
        raise InputError(f"{what} has no value: {value.reason}.")
    if EITHER_WAY.search(text):
        raise InputError(
            f"The comma in {what} = {text} could mark thousands or decimals. "
            "Leave it out, or use a point."
        )
    return value


def number_of(text: str, what: str) -> Fraction:
    return to_fraction(real_of(text, what))


def level_of(text: str) -> Fraction:
    """0.95, 95% and 95 are one level."""
    level = number_of(text, "The confidence level")
    level = level / 100 if level > 1 and "%" not in text else level
    if not Fraction(1, 100) <= level <= HIGHEST_LEVEL:
        raise InputError(f"A confidence level of {brief(100 * level)}% is out of range. Try 95%.")
    return level


def statistics_of(
    pairs: Iterable[tuple[str, str]], notation: Notation | None = None
) -> dict[str, Real]:
    statistics: dict[str, Real] = {}
    for spelling, text in pairs:
        name = (notation or Notation()).quantity_named(spelling)
        if name == "line" or QUANTITIES[name].is_column:
            raise InputError(
                f"{name} is not a summary statistic. Give numbers such as n or mean_x."
            )
        if name in statistics:
            raise InputError(f"{name} is given twice. Keep one.")
        statistics[name] = real_of(text, name)
    return statistics
