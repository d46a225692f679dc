"""What a written answer is about."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from lsq_exact.regression.variable import Variable

Design = Literal["observational", "randomised", "unknown"]
Kind = Literal["r2", "slope", "intercept", "correlation", "s"]
KINDS: tuple[Kind, ...] = get_args(Kind)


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
    value: Fraction
    x: Variable
    y: Variable
    design: Design = "unknown"
    facts: Facts | None = None
    waived: frozenset[str] = frozenset()  # elements that the exercise does not insist on
