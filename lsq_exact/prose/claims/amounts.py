"""A number with the unit that was written beside it."""

from fractions import Fraction
from typing import NamedTuple

from lsq_exact.prose.mention_runs import Run, after, before, has, shows
from lsq_exact.prose.units import Unit, is_proportion, scales, units_among, units_of
from lsq_exact.prose.written_numbers import Number
from lsq_exact.regression.variable import Variable

_SAY_SCALED = ("thousands", "millions", "billions", "hundreds", "s", "unit")
_BEFORE_A_UNIT = "EXTRA fewer less square sq single full whole passing successive".split()
_ONE = Number(Fraction(1), Fraction(1))
_TEMPERATURES = {"degrees", "celsius", "fahrenheit"}


class Amount(NamedTuple):
    """A number as it was written, with its unit."""

    number: Number
    words: Run  # the number, then its unit
    units: frozenset[Unit]
    is_bound: bool  # "at least 3"
    says_scale: bool  # "in thousands"

    @property
    def is_percent(self) -> bool:
        """Whether the amount is a percentage of something, and not so many percentage points."""
        return self.number.form == "percent" and not has(self.words, "point", "pt", "pts")

    def of(self, variable: Variable) -> list[Number]:
        """The amount in the variable's own unit, by each reading: none, if its unit is foreign."""
        if self.is_percent:
            return [self.number, self.number.share] if is_proportion(variable) else []
        scaled = [self.number.times(factor) for factor in self._factors(variable)]
        rescaled = [number.times(1 / scale) for number in scaled for scale in scales(variable)]
        # $4.35 is not 4.35 thousand dollars, unless the writer says that it is in thousands.
        return rescaled + ([] if rescaled and self.units and not self.says_scale else scaled)

    def sizes(self, variable: Variable) -> list[Number]:
        """The sizes that the amount may have in the variable's unit, whatever its sign."""
        return [number.unsigned() for number in self.of(variable)]

    def _factors(self, variable: Variable) -> list[Fraction]:
        own = units_of(variable)
        pairs = [(a, b) for a in self.units for b in own if a.measures == b.measures]
        if pairs:
            return [Fraction(written.size, wanted.size) for written, wanted in pairs]
        measures = {unit.measures for unit in self.units}
        both = measures | {unit.measures for unit in own}
        fits = "degrees" in both and both <= _TEMPERATURES
        if fits or measures <= {"points", "people", "percent"}:
            return [Fraction(1)]
        if variable.unit:
            return [] if own or len(variable.unit) > 4 else [Fraction(1)]  # mph may hide "miles"
        return [Fraction(1), Fraction(1, 100)] if has(self.words, "cent") else [Fraction(1)]


def amount_at(run: Run, index: int) -> Amount:
    """The number at `index`, or the 1 that "each" or "a" stands for, with its unit."""
    words = [run[index]]
    for later in after(run, index, 4):
        if later.is_a("UNIT", "unit") and not (len(words) > 1 and later.is_a("INDIVIDUAL")):
            words.append(later)
        elif len(words) == 1 and later.is_a("STRANGER") and later.is_a("PLURAL"):
            words.append(later)
            break
        elif len(words) > 1 or not later.is_a(
            *_BEFORE_A_UNIT, *["of", "a", "an"] * has(words, "FRACTION")
        ):
            break
    units = units_among(tag for word in words for tag in word.tags if tag != "%")
    bounded = shows(before(run, index, 2) + after(run, index, 3), "BOUND", "or more|less $")
    return Amount(run[index].number or _ONE, words, units, bounded, has(run, *_SAY_SCALED))
