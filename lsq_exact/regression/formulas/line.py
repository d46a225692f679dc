"""The straight line: its own formulas, and its shortcuts to those that every model has."""

from collections.abc import Iterator, Mapping
from typing import Any

from lsq_exact.exact.tree import Node, Symbol, call, sqrt, total
from lsq_exact.regression.formulas import fit, sums
from lsq_exact.regression.formulas.inference import SlopeTest, standard_error
from lsq_exact.regression.model import Model
from lsq_exact.regression.quantities import (
    POSITIVE,
    Quantity,
    covariance,
    df,
    f,
    intercept,
    level,
    mean_x,
    mean_y,
    mse,
    n,
    r,
    r2,
    s,
    sd_x,
    sd_y,
    se_slope,
    slope,
    sst,
    sum_x,
    sum_xx,
    sum_xy,
    sum_y,
    sum_yy,
    sxx,
    sxy,
    syy,
    t,
    x,
    y,
)

_MODEL, _CORRELATION = Model(), "Correlation"
_SLOPE_X_ON_Y, _INTERCEPT_X_ON_Y = Symbol("slope_x_on_y"), Symbol("intercept_x_on_y")

TOTAL_VARIATION = fit.total_variation(
    syy, "It is the squared error of guessing the mean of y every time."
)
CORRELATION = Quantity(
    "r",
    "Correlation",
    Symbol("r"),
    sxy / sqrt(sxx * syy),
    "Scale how x and y move together by both spreads, so that the units cancel.",
    "How closely the points follow a straight line, from −1 to 1, with the slope's sign.",
    also=(
        covariance / (sd_x * sd_y),
        sxy / ((n - 1) * sd_x * sd_y),
        slope * sd_x / sd_y,
        call("sign", slope) * sqrt(r2),
    ),
    backwards=(call("sign", sxy) * sqrt(r2),),
    bounds=(-1, 1),
    when_undefined=fit.CONSTANT_Y,
    spellings="correlation corr cor pearson pmcc rxy correlationcoefficient",
)


def up_to_the_fit() -> Iterator[Quantity]:
    """From the sums to the intercept, in the order of a hand calculation."""
    yield sums.raw_sum(_MODEL, (0,), n * mean_x)
    yield sums.raw_sum(_MODEL, (1,), n * mean_y)
    yield sums.raw_sum(_MODEL, (0, 0), sxx + n @ mean_x**2)
    yield sums.raw_sum(_MODEL, (0, 1), sxy + n @ mean_x @ mean_y)
    yield sums.raw_sum(_MODEL, (1, 1), syy + n @ mean_y**2)
    yield sums.mean("x", (mean_y - intercept) / slope)
    yield sums.mean("y", intercept + slope * mean_x)
    yield _spread(x, (n - 1) @ sd_x**2, (s / se_slope) ** 2, sxy / slope)
    yield Quantity(
        "sxy",
        "How x and y move together",
        Symbol("S", "xy"),
        total((x - mean_x) @ (y - mean_y)),
        "In each row multiply x's deviation by y's, keeping the signs, and add the products.",
        "Positive if y tends to be high when x is high, and negative if it tends to be low.",
        routes={"sums": sum_xy - sum_x @ sum_y / n},
        also=(sum_xy - n @ mean_x @ mean_y,),
        backwards=((n - 1) * covariance, slope * sxx, r * sqrt(sxx * syy)),
        headline=True,
        spellings="ssxy sp spxy syx",
    )
    yield _spread(y, (n - 1) @ sd_y**2, sst)
    yield _deviation("x", r * sd_y / slope)
    yield _deviation("y", slope * sd_x / r)
    yield Quantity(
        "covariance",
        "Covariance",
        call("cov", x, y),
        sxy / (n - 1),
        "Share the products of the deviations among one fewer than the points.",
        "How x and y move together, for each point. Unlike r, it has units.",
        also=((sum_xy - n @ mean_x @ mean_y) / (n - 1),),
        backwards=(r * sd_x * sd_y,),
        spellings="cov covxy",
        section=_CORRELATION,
    )
    yield Quantity(
        "slope",
        "Slope",
        Symbol("b"),
        sxy / sxx,
        "Compare how x and y move together with how much x moves by itself.",
        "How much the predicted y changes when x goes up by 1.",
        routes={"correlation": r * sd_y / sd_x},
        also=(
            (n @ sum_xy - sum_x @ sum_y) / (n @ sum_xx - sum_x**2),
            (sum_xy - n @ mean_x @ mean_y) / (sum_xx - n @ mean_x**2),
            covariance / sd_x**2,
        ),
        backwards=((Symbol("slope_low") + Symbol("slope_high")) / 2, (mean_y - intercept) / mean_x),
        headline=True,
        spellings="b b1 m beta1 β1 beta β gradient",
    )
    yield Quantity(
        "intercept",
        "Intercept",
        Symbol("a"),
        mean_y - slope * mean_x,
        "The line passes through the point of means. Follow it from there back to x = 0.",
        "The predicted y when x is 0: where the line crosses the y axis.",
        also=(
            (sum_y - slope * sum_x) / n,
            (sum_y @ sum_xx - sum_x @ sum_xy) / (n @ sum_xx - sum_x**2),
        ),
        headline=True,
        spellings="a b0 c beta0 β0 alpha α yintercept constant",
    )


def errors(name: str, words: str, test: SlopeTest) -> Iterator[Quantity]:
    """The standard error of the slope or of the intercept."""
    if name == "slope":
        idea = "More scatter makes the slope less certain; more spread in x makes it more certain."
        also: tuple[Node, ...] = s / (sd_x * sqrt(n - 1)), sqrt(mse / sxx)
        yield standard_error(name, words, s / sqrt(sxx), idea, test, *also)
    else:
        idea = "The line is least certain far from the mean of x, and the intercept is at x = 0."
        also = se_slope * sqrt(sum_xx / n), s * sqrt(sum_xx / (n * sxx))
        yield standard_error(name, words, s * sqrt(1 / n + mean_x**2 / sxx), idea, test, *also)


def variance_factor(suffix: str) -> Node:
    """The variance of a prediction, in units of the variance of one point."""
    return 1 / n + (Symbol(f"at{suffix}") - mean_x) ** 2 / sxx


def shortcuts(test: SlopeTest, suffixes: list[str]) -> Mapping[str, Mapping[str, Any]]:
    """Further formulas, for quantities that every model has, which hold only for the line."""
    shortcuts: dict[str, dict[str, Any]] = {
        "sse": {
            "routes": {"sums": syy - slope * sxy, "correlation": (1 - r**2) * syy},
            "also": (
                syy - sxy**2 / sxx,
                syy - slope**2 * sxx,
                sum_yy - intercept * sum_y - slope * sum_xy,
            ),
        },
        "explained": {"also": (slope * sxy, slope**2 * sxx)},
        "r2": {
            "routes": {"correlation": r**2},
            "also": (sxy**2 / (sxx * syy), slope * sxy / syy, slope**2 * sxx / syy),
            "backwards": (slope * _SLOPE_X_ON_Y,),
        },
        "s": {"backwards": (se_slope * sqrt(sxx),)},
    }
    for suffix in suffixes:
        from_the_means = mean_y + slope @ (Symbol(f"at{suffix}") - mean_x)
        shortcuts[f"prediction{suffix}"] = {"also": (from_the_means,)}
    if test.has_null:
        return shortcuts
    through_r = r * sqrt(df) / sqrt(1 - r**2), r * sqrt(df) / sqrt(1 - r2)
    return shortcuts | {
        "t": {"also": through_r, "backwards": (call("sign", slope) * sqrt(f),)},
        "f": {"also": (t**2,)},
        "r": {"backwards": (t / sqrt(t**2 + df),)},
        "slope": {"backwards": (t * se_slope,)},
    }


def about_correlation(test: SlopeTest) -> Iterator[Quantity]:
    """The test of r, its interval, Spearman's ρ, and the line of x on y."""
    yield Quantity(
        "r_critical",
        "Critical value of r",
        Symbol("r*"),
        test.critical / sqrt(test.critical**2 + df),
        "Look in a table of critical values of r, for this n and the test's tails.",
        "How far from 0 the correlation must be before it is evidence of a real one.",
        also_right=(-Symbol("r_critical"),),
        bounds=(-1, 1),
        spellings="r* rstar rcrit rc criticalr",
        section=_CORRELATION,
    )
    z, margin = call("atanh", r), call("critical_z", level) / sqrt(n - 3)
    for end, word, formula in (("low", "lower", z - margin), ("high", "upper", z + margin)):
        yield Quantity(
            f"r_{end}",
            f"{word.capitalize()} end for the correlation",
            Symbol(word),
            call("tanh", formula),
            "Fisher's atanh makes r nearly normal: build the interval there, then turn it back.",
            "The range of values for the true correlation that the data make plausible.",
            when_undefined="Fisher's interval needs at least four points",
        )
    rank_x, rank_y = (call("rank", column) - (n + 1) / 2 for column in (x, y))
    yield Quantity(
        "spearman",
        "Spearman's rank correlation",
        Symbol("ρ"),
        total(rank_x @ rank_y) / sqrt(total(rank_x**2) * total(rank_y**2)),
        "Replace each column by its ranks, ties sharing the mean rank, and find r for those.",
        "The correlation of the ranks: how steadily y rises or falls with x, straight or not.",
        bounds=(-1, 1),
        when_undefined="every y is the same, so every rank is too",
        spellings="rho ρ rs spearmanrho",
        section=_CORRELATION,
    )
    yield from _x_on_y()


def _x_on_y() -> Iterator[Quantity]:
    yield Quantity(
        _SLOPE_X_ON_Y.name,
        "Slope of x on y",
        Symbol("d"),
        sxy / syy,
        "Now y is the predictor, so its spread goes underneath.",
        "How much the predicted x changes when y goes up by 1.",
        routes={"correlation": r * sd_x / sd_y},
        headline=True,
        backwards=(r2 / slope,),
        when_undefined=fit.CONSTANT_Y,
    )
    yield Quantity(
        _INTERCEPT_X_ON_Y.name,
        "Intercept of x on y",
        Symbol("k"),
        mean_x - _SLOPE_X_ON_Y * mean_y,
        "This line passes through the point of means too.",
        "The predicted x when y is 0.",
        headline=True,
    )
    yield Quantity(
        "line_x_on_y",
        "The line of x on y",
        Symbol("x", accent="hat"),
        _INTERCEPT_X_ON_Y + _SLOPE_X_ON_Y @ y,
        "Fit the line again with y as the predictor. Do not just rearrange the first line.",
        "The line that predicts x from y. It makes the sideways misses least.",
        spellings="xony xhat",
        form="equation",
        terms={_INTERCEPT_X_ON_Y.name: None, _SLOPE_X_ON_Y.name: y},
    )


def _spread(column: Symbol, *backwards: Node) -> Quantity:
    letter = column.name
    mean, summed, squares = map(Symbol, (f"mean_{letter}", f"sum_{letter}", f"sum_{letter * 2}"))
    return Quantity(
        f"s{letter}{letter}",
        f"Spread of {letter}",
        Symbol("S", letter * 2),
        total((column - mean) ** 2),
        f"Find how far each {letter} is from its mean, square those distances, and add them.",
        f"How spread out the {letter} values are: their squared distances from the mean, added.",
        routes={"sums": squares - summed**2 / n},
        also=(squares - n @ mean**2,),
        backwards=backwards,
        bounds=POSITIVE,
        headline=True,
        spellings=f"ss{letter}{letter} ss{letter}",
    )


def _deviation(letter: str, *backwards: Node) -> Quantity:
    return Quantity(
        f"sd_{letter}",
        f"Standard deviation of {letter}",
        Symbol("s", letter),
        sqrt(Symbol(f"s{letter * 2}") / (n - 1)),
        "Share the squared deviations among one fewer than the points, then undo the squaring.",
        f"How far a value of {letter} typically is from its mean.",
        also=(sqrt((Symbol(f"sum_{letter * 2}") - n @ Symbol(f"mean_{letter}") ** 2) / (n - 1)),),
        backwards=backwards,
        bounds=POSITIVE,
        spellings=f"s{letter} std{letter} stdev{letter}",
        section=_CORRELATION,
    )
