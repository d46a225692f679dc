"""Every formula of the straight-line fit, each written once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from lsq_exact.exact.evaluate import Functions
from lsq_exact.exact.tree import Node, Symbol, call, sqrt, total
from lsq_exact.regression import distributions
from lsq_exact.regression.dataset import ranks

Route = Literal["deviations", "sums", "correlation"]
ROUTES: tuple[Route, ...] = get_args(Route)
Bounds = tuple[int | None, int | None]

FUNCTIONS: Functions = {
    "tails": distributions.two_sided_p,
    "critical_t": distributions.critical_t,
    "critical_z": distributions.critical_z,
    "tanh": distributions.tanh,
    "atanh": distributions.atanh,
    "rank": ranks,
}


@dataclass(frozen=True)
class Quantity:
    """`formula` is the definition, and `routes` what each route uses in its place.

    `also` holds other taught forms. `backwards` serves only to work from summary statistics.
    """

    name: str
    title: str
    symbol: Node
    formula: Node
    idea: str
    routes: Mapping[Route, Node] = field(default_factory=dict)
    also: tuple[Node, ...] = ()
    backwards: tuple[Node, ...] = ()
    bounds: Bounds = (None, None)
    when_undefined: str = ""
    spellings: str = ""
    is_column: bool = False

    @property
    def taught(self) -> tuple[Node, ...]:
        return (self.formula, *self.routes.values(), *self.also)


# What a problem supplies: the data, the x to predict at, and the confidence level.
x, y, n, at, level = map(Symbol, ["x", "y", "n", "at", "level"])
sum_x, sum_y, mean_x, mean_y = map(Symbol, ["sum_x", "sum_y", "mean_x", "mean_y"])
sum_xx, sum_xy, sum_yy = map(Symbol, ["sum_xx", "sum_xy", "sum_yy"])
sxx, sxy, syy, sd_x, sd_y = map(Symbol, ["sxx", "sxy", "syy", "sd_x", "sd_y"])
covariance, slope, intercept = map(Symbol, ["covariance", "slope", "intercept"])
fitted, residuals, prediction = map(Symbol, ["fitted", "residuals", "prediction"])
sse, sst, explained, r, r2, s = map(Symbol, ["sse", "sst", "explained", "r", "r2", "s"])
df, df_total, t, t_critical = map(Symbol, ["df", "df_total", "t", "t_critical"])
se_slope, se_mean, se_new = map(Symbol, ["se_slope", "se_mean", "se_new"])

Unknown = Literal["intercept", "slope"]
# Each is named for the unknown whose derivative is zero: the two factors, then the right-hand side.
NORMAL_EQUATIONS: Mapping[Unknown, tuple[Symbol, Symbol, Symbol]] = {
    "intercept": (n, sum_x, sum_y),
    "slope": (sum_x, sum_xx, sum_xy),
}

POSITIVE: Bounds = (0, None)
_CONSTANT_Y = "every y is the same, so SST is 0"
_NO_FREEDOM = distributions.NO_DEGREES_OF_FREEDOM.reason
_SAME_ROWS = "Work row by row, then add up."


def _mean(letter: str, summed: Symbol, *backwards: Node) -> Quantity:
    return Quantity(
        f"mean_{letter}",
        f"Mean of {letter}",
        Symbol(letter, accent="bar"),
        summed / n,
        f"Add the {letter} values, and divide by how many there are.",
        backwards=backwards,
        spellings=f"{letter}bar {letter}mean m{letter} avg{letter}",
    )


def _raw_sum(name: str, words: str, term: Node, backwards: Node, spellings: str) -> Quantity:
    return Quantity(
        name,
        f"Sum of {words}",
        total(term),
        total(term),
        _SAME_ROWS if term not in (x, y) else f"Add up the {words} column.",
        backwards=(backwards,),
        bounds=POSITIVE if name in ("sum_xx", "sum_yy") else (None, None),
        spellings=spellings,
    )


def _spread(
    column: Symbol, mean: Symbol, sums: tuple[Symbol, Symbol], *backwards: Node
) -> Quantity:
    letter, (summed, squares) = column.name, sums
    return Quantity(
        f"s{letter}{letter}",
        f"Spread of {letter}",
        Symbol("S", letter * 2),
        total((column - mean) ** 2),
        f"Find how far each {letter} is from its mean, square those distances, and add them.",
        routes={"sums": squares - summed**2 / n},
        also=(squares - n @ mean**2,),
        backwards=backwards,
        bounds=POSITIVE,
        spellings=f"ss{letter}{letter} ss{letter}",
    )


def _deviation(letter: str, spread: Symbol) -> Quantity:
    return Quantity(
        f"sd_{letter}",
        f"Standard deviation of {letter}",
        Symbol("s", letter),
        sqrt(spread / (n - 1)),
        "Share the squared deviations among one fewer than the points, then undo the squaring.",
        also=(sqrt((Symbol(f"sum_{letter * 2}") - n @ Symbol(f"mean_{letter}") ** 2) / (n - 1)),),
        bounds=POSITIVE,
        spellings=f"s{letter} std{letter} stdev{letter}",
    )


def _interval(name: str, title: str, centre: Symbol, error: Symbol) -> tuple[Quantity, Quantity]:
    idea = "Start at the estimate, and go t* standard errors {}."
    low, high = centre - t_critical * error, centre + t_critical * error
    return (
        Quantity(
            f"{name}_low", f"Lower end for {title}", Symbol("lower"), low, idea.format("down")
        ),
        Quantity(
            f"{name}_high", f"Upper end for {title}", Symbol("upper"), high, idea.format("up")
        ),
    )


def _fisher(end: str, word: str, operator: Literal["+", "-"]) -> Quantity:
    z, margin = call("atanh", r), call("critical_z", level) / sqrt(n - 3)
    return Quantity(
        f"r_{end}",
        f"{word.capitalize()} end for the correlation",
        Symbol(word),
        call("tanh", z + margin if operator == "+" else z - margin),
        "Fisher's atanh makes r nearly normal: build the interval there, then turn it back.",
        when_undefined="Fisher's interval needs at least four points",
    )


_rank_x, _rank_y = (call("rank", column) - (n + 1) / 2 for column in (x, y))

# In the order of a hand calculation.
_ALL = (
    Quantity("n", "Number of points", n, n, "Count the rows.", bounds=POSITIVE),
    _raw_sum("sum_x", "x", x, n * mean_x, "σx"),
    _raw_sum("sum_y", "y", y, n * mean_y, "σy"),
    _raw_sum("sum_xx", "x²", x**2, sxx + n @ mean_x**2, "σx2 σxx sumx2"),
    _raw_sum("sum_xy", "xy", x @ y, sxy + n @ mean_x @ mean_y, "σxy"),
    _raw_sum("sum_yy", "y²", y**2, syy + n @ mean_y**2, "σy2 σyy sumy2"),
    _mean("x", sum_x),
    _mean("y", sum_y, intercept + slope * mean_x),
    _spread(x, mean_x, (sum_x, sum_xx), (n - 1) @ sd_x**2, (s / se_slope) ** 2),
    Quantity(
        "sxy",
        "How x and y move together",
        Symbol("S", "xy"),
        total((x - mean_x) @ (y - mean_y)),
        "In each row multiply x's deviation by y's, keeping the signs, and add the products.",
        routes={"sums": sum_xy - sum_x @ sum_y / n},
        also=(sum_xy - n @ mean_x @ mean_y,),
        backwards=((n - 1) * covariance, slope * sxx, r * sqrt(sxx * syy)),
        spellings="ssxy sp spxy syx",
    ),
    _spread(y, mean_y, (sum_y, sum_yy), (n - 1) @ sd_y**2, sst),
    _deviation("x", sxx),
    _deviation("y", syy),
    Quantity(
        "covariance",
        "Covariance",
        call("cov", x, y),
        sxy / (n - 1),
        "Share the products of the deviations among one fewer than the points.",
        also=((sum_xy - n @ mean_x @ mean_y) / (n - 1),),
        backwards=(r * sd_x * sd_y,),
        spellings="cov covxy",
    ),
    Quantity(
        "slope",
        "Slope",
        Symbol("b"),
        sxy / sxx,
        "Compare how x and y move together with how much x moves by itself.",
        routes={"correlation": r * sd_y / sd_x},
        also=(
            (n @ sum_xy - sum_x @ sum_y) / (n @ sum_xx - sum_x**2),
            (sum_xy - n @ mean_x @ mean_y) / (sum_xx - n @ mean_x**2),
            covariance / sd_x**2,
        ),
        spellings="b b1 m beta1 β1 beta β gradient",
    ),
    Quantity(
        "intercept",
        "Intercept",
        Symbol("a"),
        mean_y - slope * mean_x,
        "The line passes through the point of means. Follow it from there back to x = 0.",
        also=(
            (sum_y - slope * sum_x) / n,
            (sum_y @ sum_xx - sum_x @ sum_xy) / (n @ sum_xx - sum_x**2),
        ),
        spellings="a b0 c beta0 β0 alpha α yintercept constant",
    ),
    Quantity(
        "prediction",
        "Prediction",
        Symbol("y", accent="hat"),
        intercept + slope * at,
        "Put that value of x into the line.",
        also=(mean_y + slope @ (at - mean_x),),
        spellings="predict predicted pred",
    ),
    Quantity(
        "fitted",
        "Fitted values",
        Symbol("y", accent="hat"),
        intercept + slope @ x,
        "Put each x into the line, in the order of the table.",
        spellings="fits fittedvalues",
        is_column=True,
    ),
    Quantity(
        "residuals",
        "Residuals",
        Symbol("e"),
        y - fitted,
        "Observed minus fitted: a point above the line has a positive residual.",
        spellings="e residual resid res",
        is_column=True,
    ),
    Quantity(
        "sse",
        "Unexplained variation",
        Symbol("SSE"),
        total(residuals**2),
        "Square each residual and add. This is the total that the line makes least.",
        routes={"sums": syy - slope * sxy, "correlation": (1 - r**2) * syy},
        also=(
            syy - sxy**2 / sxx,
            syy - slope**2 * sxx,
            sst - explained,
            (1 - r2) * sst,
            sum_yy - intercept * sum_y - slope * sum_xy,
        ),
        backwards=(df * s**2,),
        bounds=POSITIVE,
        spellings="rss ssres sserror ssresid ssresidual",
    ),
    Quantity(
        "sst",
        "Total variation",
        Symbol("SST"),
        syy,
        "It is the squared error of guessing the mean of y every time.",
        backwards=(sse + explained, sse / (1 - r2)),
        bounds=POSITIVE,
        spellings="tss sstot sstotal ssto",
    ),
    Quantity(
        "explained",
        "Explained variation",
        Symbol("explained"),
        sst - sse,
        "Take what the line leaves unexplained from the total.",
        also=(total((fitted - mean_y) ** 2), slope * sxy, slope**2 * sxx, r2 * sst),
        bounds=POSITIVE,
        spellings="ssreg ssregression ssm ssmodel",
    ),
    Quantity(
        "r",
        "Correlation",
        Symbol("r"),
        sxy / sqrt(sxx * syy),
        "Scale how x and y move together by both spreads, so that the units cancel.",
        also=(
            covariance / (sd_x * sd_y),
            sxy / ((n - 1) * sd_x * sd_y),
            slope * sd_x / sd_y,
            call("sign", slope) * sqrt(r2),
        ),
        bounds=(-1, 1),
        when_undefined=_CONSTANT_Y,
        spellings="correlation corr cor pearson pmcc rxy",
    ),
    Quantity(
        "r2",
        "Share of variation explained",
        Symbol("R") ** 2,
        1 - sse / sst,
        "Find the share of the total variation that is left unexplained, and take it from 1.",
        routes={"correlation": r**2},
        also=(explained / sst, sxy**2 / (sxx * syy), slope * sxy / syy, slope**2 * sxx / syy),
        bounds=(0, 1),
        when_undefined=_CONSTANT_Y,
        spellings="rsquared rsquare rsq",
    ),
    Quantity(
        "df", "Degrees of freedom", n - 2, n - 2, "Each fitted coefficient uses up one point."
    ),
    Quantity("df_total", "Total degrees of freedom", n - 1, n - 1, "The mean uses up one point."),
    Quantity(
        "adjusted_r2",
        "Adjusted R²",
        Symbol("adjusted R") ** 2,
        1 - (1 - r2) * df_total / df,
        "Inflate the unexplained share to charge for each coefficient that was fitted.",
        also=(1 - (sse / df) / (sst / df_total),),
        bounds=(None, 1),
        when_undefined=_NO_FREEDOM,
        spellings="adjr2 r2adj radj2 adjustedrsquared adjrsquared rsqadj",
    ),
    Quantity(
        "mse",
        "Mean squared error",
        Symbol("MSE"),
        sse / df,
        "Share the squared residuals among the degrees of freedom.",
        bounds=POSITIVE,
        when_undefined=_NO_FREEDOM,
        spellings="s2 msres mserror",
    ),
    Quantity(
        "s",
        "Typical miss",
        Symbol("s"),
        sqrt(sse / df),
        "Share the squared residuals among the degrees of freedom, then undo the squaring.",
        also=(sqrt(Symbol("mse")),),
        bounds=POSITIVE,
        when_undefined=_NO_FREEDOM,
        spellings="rse sigma sigmahat",
    ),
    Quantity(
        "se_slope",
        "Standard error of the slope",
        call("SE", slope),
        s / sqrt(sxx),
        "More scatter makes the slope less certain; more spread in x makes it more certain.",
        also=(s / (sd_x * sqrt(n - 1)), sqrt(Symbol("mse") / sxx)),
        backwards=(slope / t,),
        bounds=POSITIVE,
    ),
    Quantity(
        "se_intercept",
        "Standard error of the intercept",
        call("SE", intercept),
        s * sqrt(1 / n + mean_x**2 / sxx),
        "The line is least certain far from the mean of x, and the intercept is at x = 0.",
        also=(se_slope * sqrt(sum_xx / n), s * sqrt(sum_xx / (n * sxx))),
        bounds=POSITIVE,
    ),
    Quantity(
        "t",
        "t statistic",
        Symbol("t"),
        slope / se_slope,
        "Count how many standard errors the slope is from zero.",
        also=(r * sqrt(df) / sqrt(1 - r**2), r * sqrt(df) / sqrt(1 - r2)),
        when_undefined="the points lie exactly on the fit, so the standard error is 0",
        spellings="tstat tvalue tstatistic",
    ),
    Quantity(
        "p",
        "Two-sided p-value",
        Symbol("p"),
        call("tails", t, df),
        "Find the area in both tails of the t distribution beyond your t.",
        bounds=(0, 1),
        spellings="pvalue pval",
    ),
    Quantity(
        "t_critical",
        "Critical value of t",
        Symbol("t*"),
        call("critical_t", level, df),
        "Look in a t table under the confidence level, at the degrees of freedom.",
        bounds=POSITIVE,
        spellings="t* tstar tcrit tc",
    ),
    *_interval("slope", "the slope", slope, se_slope),
    Quantity(
        "se_mean",
        "Standard error of the mean response",
        call("SE", Symbol("mean")),
        s * sqrt(1 / n + (at - mean_x) ** 2 / sxx),
        "The line is best known at the mean of x, and less well the further you go from it.",
        bounds=POSITIVE,
    ),
    *_interval("mean", "the mean response", prediction, se_mean),
    Quantity(
        "se_new",
        "Standard error of a new point",
        call("SE", Symbol("new")),
        sqrt(s**2 + se_mean**2),
        "A new point scatters about the line, and the line itself is uncertain.",
        bounds=POSITIVE,
    ),
    *_interval("prediction", "a new point", prediction, se_new),
    _fisher("low", "lower", "-"),
    _fisher("high", "upper", "+"),
    Quantity(
        "spearman",
        "Spearman's rank correlation",
        Symbol("ρ"),
        total(_rank_x @ _rank_y) / sqrt(total(_rank_x**2) * total(_rank_y**2)),
        "Replace each column by its ranks, ties sharing the mean rank, and find r for those.",
        bounds=(-1, 1),
        when_undefined="every y is the same, so every rank is too",
        spellings="rho ρ rs spearmanrho",
    ),
    Quantity(
        "slope_x_on_y",
        "Slope of x on y",
        Symbol("d"),
        sxy / syy,
        "Now y is the predictor, so its spread goes underneath.",
        routes={"correlation": r * sd_x / sd_y},
        when_undefined=_CONSTANT_Y,
    ),
    Quantity(
        "intercept_x_on_y",
        "Intercept of x on y",
        Symbol("k"),
        mean_x - Symbol("slope_x_on_y") * mean_y,
        "This line passes through the point of means too.",
    ),
)
QUANTITIES: Mapping[str, Quantity] = {quantity.name: quantity for quantity in _ALL}


def parts(name: str) -> tuple[str, ...]:
    """The quantities that an answer consists of."""
    return get_args(Unknown) if name == "line" else (name,)
