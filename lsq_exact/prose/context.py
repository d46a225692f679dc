"""What a written answer is about."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal, get_args

from lsq_exact.regression.variable import Variable

Design = Literal["observational", "randomised", "unknown"]
Kind = Literal["r2", "slope", "intercept", "correlation", "s", "residual", "interval", "conclusion"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_LARGEST_LOG = Fraction(700)


@dataclass(frozen=True)
class Facts:
    """What the data show, so that feedback can set them against a misreading."""

    n: int
    on_line: int
    x_low: Fraction
    x_high: Fraction
    values: Mapping[str, Fraction]  # those defined of r2, r, slope, intercept, s and mean_y


@dataclass(frozen=True)
class Context:
    """The truth that a written answer is compared with."""

    value: Fraction  # of an interval, its lower end; of a conclusion, p
    x: Variable
    y: Variable
    design: Design = "unknown"
    facts: Facts | None = None
    waived: frozenset[str] = frozenset()  # elements that the exercise does not insist on
    high: Fraction = Fraction(0)  # an interval's upper end
    level: Fraction = Fraction(95, 100)
    alternative: str = "two-sided"  # or less, or greater
    null: Fraction = Fraction(0)
    groups: tuple[str, ...] = ()  # the names of x = 0 and x = 1
    log_x: Fraction = Fraction(0)  # if the line is fitted to a logarithm: ln of its base
    log_y: Fraction = Fraction(0)
    predictors: tuple[Variable, ...] = ()  # if x stands for several
    is_line: bool = True  # and not a curve, or an equation in several predictors

    @property
    def is_significant(self) -> bool:
        """Whether a conclusion's p-value is below α."""
        return self.value < 1 - self.level

    @property
    def circumstances(self) -> frozenset[str]:
        """The names by which a rubric chooses among its frames and its model sentences."""
        holding = {
            "plain": True,
            "zero": self.value == 0,
            "significant": self.is_significant,
            "groups": bool(self.groups),
            "logs": self.log_x and self.log_y,
            "log-x": self.log_x,
            "log-y": self.log_y,
        }
        return frozenset(name for name, holds in holding.items() if holds)


def growth_factor(change_in_log: Fraction) -> Fraction:
    """The factor by which a variable grows when its natural logarithm changes by so much."""
    bounded = max(-_LARGEST_LOG, min(_LARGEST_LOG, change_in_log))
    return Fraction((Decimal(bounded.numerator) / bounded.denominator).exp())


def natural_log(ratio: Fraction) -> Fraction:
    """The natural logarithm of a positive number, to more digits than any sentence gives."""
    return Fraction((Decimal(ratio.numerator) / ratio.denominator).ln())
