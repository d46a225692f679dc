"""What a quantity is, and the names that every model's formulas are written with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, get_args

from lsq_exact.exact.evaluate import Functions
from lsq_exact.exact.tree import Node, Symbol
from lsq_exact.exact.values import Real, compare
from lsq_exact.regression import distributions
from lsq_exact.regression.dataset import ranks
from lsq_exact.regression.least_squares import solve

Route = Literal["deviations", "sums", "correlation"]
ROUTES: tuple[Route, ...] = get_args(Route)
Alternative = Literal["two-sided", "less", "greater"]
ValueForm = Literal["number", "column", "equation", "interval"]
Bounds = tuple[int | None, int | None]
POSITIVE: Bounds = (0, None)

# Their values come from a table or a machine, so there is no arithmetic to show.
LOOKED_UP: Functions = {
    "tails": distributions.two_sided_p,
    "upper_tail": distributions.upper_tail,
    "f_tail": distributions.f_tail,
    "critical_t": distributions.critical_t,
    "critical_z": distributions.critical_z,
    "rank": ranks,
    "solve": solve,
}
FUNCTIONS: Functions = {**LOOKED_UP, "tanh": distributions.tanh, "atanh": distributions.atanh}


@dataclass(frozen=True, eq=False)
class Quantity:
    """One entry in a model's table: something that can be worked out, asked for and explained."""

    name: str
    title: str
    symbol: Node
    formula: Node
    # How to find it, as a first hint; and what it is, for the glossary.
    idea: str
    meaning: str = ""
    # What a route uses in place of the definition, and the other taught formulas.
    routes: Mapping[Route, Node] = field(default_factory=dict)
    also: tuple[Node, ...] = ()
    # These serve only to work from given statistics.
    backwards: tuple[Node, ...] = ()
    # Other values that are right too, because books differ.
    also_right: tuple[Node, ...] = ()
    # What the working shows in place of a formula that is looked up.
    in_letters: Node | None = None
    bounds: Bounds = (None, None)
    when_undefined: str = ""
    spellings: str = ""
    form: ValueForm = "number"
    # An equation's coefficients or an interval's ends, each with whatever it multiplies.
    terms: Mapping[str, Node | None] = field(default_factory=dict)
    # Whether its fraction is worth printing however long it is, as the slope's is.
    headline: bool = False
    # The heading that `solve --all` works it under, unless something else has needed it first.
    section: str = ""

    @property
    def taught(self) -> tuple[Node, ...]:
        """Every formula that a student may have used."""
        return (self.formula, *self.routes.values(), *self.also)

    @property
    def parts(self) -> tuple[str, ...]:
        """The quantities that an answer consists of."""
        return tuple(self.terms) or (self.name,)

    def allows(self, value: Real) -> bool:
        """Whether any data could give it that value."""
        low, high = self.bounds
        too_low = low is not None and compare(value, Fraction(low)) < 0
        return not too_low and (high is None or compare(value, Fraction(high)) <= 0)

    @property
    def is_column(self) -> bool:
        """Whether it has a value for each row."""
        return self.form == "column"


# What a problem supplies: the data, the x to predict at, and the terms of the test.
x, y, n, at, level, null = map(Symbol, ["x", "y", "n", "at", "level", "null"])
sum_x, sum_y, mean_x, mean_y = map(Symbol, ["sum_x", "sum_y", "mean_x", "mean_y"])
sum_xx, sum_xy, sum_yy = map(Symbol, ["sum_xx", "sum_xy", "sum_yy"])
sxx, sxy, syy, sd_x, sd_y = map(Symbol, ["sxx", "sxy", "syy", "sd_x", "sd_y"])
covariance, slope, intercept = map(Symbol, ["covariance", "slope", "intercept"])
fitted, residuals, prediction = map(Symbol, ["fitted", "residuals", "prediction"])
sse, sst, explained, r, r2, s = map(Symbol, ["sse", "sst", "explained", "r", "r2", "s"])
df, df_total, df_model, mse, f = map(Symbol, ["df", "df_total", "df_model", "mse", "f"])
t, t_critical, observed = map(Symbol, ["t", "t_critical", "observed"])
se_slope, se_mean, se_new = map(Symbol, ["se_slope", "se_mean", "se_new"])
Y_HAT = Symbol("y", accent="hat")

Unknown = Literal["intercept", "slope"]
# Each is named for the unknown whose derivative is zero: the two factors, then the right-hand side.
NORMAL_EQUATIONS: Mapping[Unknown, tuple[Symbol, Symbol, Symbol]] = {
    "intercept": (n, sum_x, sum_y),
    "slope": (sum_x, sum_xx, sum_xy),
}
