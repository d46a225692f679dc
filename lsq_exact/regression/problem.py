"""A straight-line problem: data or summary statistics, and the way that it is to be worked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.values import Real, Undefined, Value
from lsq_exact.regression.dataset import Dataset, is_constant
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.quantities import Route
from lsq_exact.regression.sheet import Plan, Sheet, make_plan, sheet_of
from lsq_exact.regression.summary import Summary, check_statistics
from lsq_exact.regression.variable import Variable

USUAL_LEVEL = Fraction(95, 100)


@dataclass(frozen=True, eq=False)
class Problem:
    source: Dataset | Summary
    route: Route = "deviations"
    notation: Notation = field(default_factory=Notation)
    at: Fraction | None = None
    level: Fraction = USUAL_LEVEL

    def __post_init__(self) -> None:
        if isinstance(self.source, Summary):
            check_statistics(self.source.statistics)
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
