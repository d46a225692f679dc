"""A straight-line problem: data or summary statistics, and the way that it is to be worked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.numbers import Real, Undefined, Value, compare, sign
from lsq_exact.exact.rounding import brief
from lsq_exact.regression.dataset import Dataset, is_constant
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.quantities import QUANTITIES, Route
from lsq_exact.regression.sheet import Plan, Sheet, make_plan, sheet_of
from lsq_exact.regression.variable import Variable

USUAL_LEVEL = Fraction(95, 100)


@dataclass(frozen=True)
class Summary:
    """Statistics given in place of data, by the names of the quantities."""

    statistics: Mapping[str, Real]
    x_variable: Variable = Variable("x")
    y_variable: Variable = Variable("y")


@dataclass(frozen=True, eq=False)
class Problem:
    source: Dataset | Summary
    route: Route = "deviations"
    notation: Notation = field(default_factory=Notation)
    at: Fraction | None = None
    level: Fraction = USUAL_LEVEL

    def __post_init__(self) -> None:
        if isinstance(self.source, Summary):
            self._check_summary(self.source.statistics)
        elif is_constant(self.source.x):
            raise InputError(
                f"Every value of {self.x_variable.name} is {brief(self.source.x[0])}, so no slope "
                "fits better than any other. Give at least two different x values."
            )

    @property
    def data(self) -> Dataset | None:
        return self.source if isinstance(self.source, Dataset) else None

    @property
    def x_variable(self) -> Variable:
        source = self.source
        return source.x_variables[0] if isinstance(source, Dataset) else source.x_variable

    @property
    def y_variable(self) -> Variable:
        return self.source.y_variable

    @cached_property
    def given(self) -> Mapping[str, Result]:
        given: dict[str, Result] = {"level": self.level}
        if self.at is not None:
            given["at"] = self.at
        if isinstance(self.source, Summary):
            return given | dict(self.source.statistics)
        return given | {"x": self.source.x, "y": self.source.y, "n": Fraction(self.source.n)}

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_of(self.given)

    @cached_property
    def plan(self) -> Plan:
        """The formulas that the working shows. Without an r there is no route through it."""
        no_r = self.route == "correlation" and isinstance(self.sheet["r"], Undefined)
        return self.plan_by("deviations" if no_r else self.route)

    def plan_by(self, route: Route) -> Plan:
        return make_plan(frozenset(self.given), route)

    def __contains__(self, name: str) -> bool:
        return name in self.sheet

    def __getitem__(self, name: str) -> Value:
        value = self.sheet[name]
        assert not isinstance(value, Column), f"{name} is a column"
        return value

    def real(self, name: str) -> Real:
        """A value that the caller cannot do without."""
        value = self[name]
        if isinstance(value, Undefined):
            raise InputError(f"{name} is undefined here: {value.reason}.")
        return value

    def column(self, name: str) -> Column:
        column = self.sheet[name]
        if not isinstance(column, Column):
            raise InputError(f"{name} needs the data themselves, not only summary statistics.")
        return column

    def _check_summary(self, statistics: Mapping[str, Real]) -> None:
        n = statistics.get("n", Fraction(2))
        if not isinstance(n, Fraction) or n.denominator != 1 or n < 2:
            raise InputError(f"n is {brief(n)}, but it counts the points. Give 2 or more.")
        if "slope" not in self or "intercept" not in self:
            raise InputError(
                "Those statistics do not fix a line. Give n, sum_x, sum_y, sum_xx and sum_xy; "
                "or mean_x, mean_y, sxx and sxy; or mean_x, mean_y, sd_x, sd_y and r."
            )
        for name in (*statistics, "sxx", "syy", "r", "sse"):
            value = self[name]
            if not isinstance(value, Undefined) and not is_possible(name, value):
                raise InputError(
                    f"Those statistics make {name} = {brief(value)}, which no data can have. "
                    "Check them against the question."
                )
        if isinstance(self["slope"], Undefined):
            raise InputError("Those statistics give x no spread, so there is no slope. Check them.")
        if sign(self.real("slope")) * sign(statistics.get("r", Fraction(0))) < 0:
            raise InputError("r and the slope must have the same sign. Check the statistics.")


def is_possible(name: str, value: Real) -> bool:
    low, high = QUANTITIES[name].bounds
    too_low = low is not None and compare(value, Fraction(low)) < 0
    return not too_low and (high is None or compare(value, Fraction(high)) <= 0)
