"""The slips of hand calculation, each as the wrong formula that the student used.

A slip reaches every later quantity by itself. Where two give one answer, the earlier is likelier.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from lsq_exact.exact.tree import Node, Number, Symbol, call, references, sqrt, total
from lsq_exact.regression.formulas.table import FormulaTable
from lsq_exact.regression.quantities import (
    at,
    covariance,
    df,
    explained,
    fitted,
    intercept,
    level,
    mean_x,
    mean_y,
    n,
    r,
    r2,
    residuals,
    s,
    sd_x,
    sd_y,
    se_slope,
    slope,
    sse,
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


@dataclass(frozen=True)
class Slip:
    """Each formula in `changes` is worked from the values as they were before the slip."""

    key: str
    reason: str
    changes: Mapping[str, Node]


def _ways(key: str, reason: str, *changes: Mapping[str, Node]) -> list[Slip]:
    return [Slip(key, reason, change) for change in changes]


def _alone_or_together(key: str, reason: str, **changes: Node) -> list[Slip]:
    return _ways(key, reason, changes, *({name: formula} for name, formula in changes.items()))


def _exchanged(*pairs: tuple[Symbol, Symbol]) -> dict[str, Node]:
    return {one.name: other for pair in pairs for one, other in (pair, pair[::-1])}


_UNCENTRED = "the means have not been taken off first."
_POPULATION = "a sample's spread is divided by n − 1, not by n."
_across, _up = x - mean_x, y - mean_y

SLIPS = (
    *_ways(
        "inverted-ratio",
        "the ratio is upside down. The spread of x goes underneath.",
        {"slope": sxx / sxy},
    ),
    *_ways(
        "swapped-xy",
        "x and y have changed places.",
        _exchanged(
            (x, y), (sum_x, sum_y), (sum_xx, sum_yy), (mean_x, mean_y), (sxx, syy), (sd_x, sd_y)
        )
        | {"slope": sxy / syy},
        {"slope": sxy / syy},
        {"slope_x_on_y": sxy / sxx},
        {"se_slope": s / sqrt(syy)},
    ),
    *_ways(
        "slope-intercept-swapped",
        "the slope and the intercept have changed places. The slope is what multiplies x.",
        _exchanged((slope, intercept)),
        _exchanged((se_slope, Symbol("se_intercept"))),
    ),
    *_ways(
        "intercept-plus",
        "the slope's part has been added. It is taken away from the mean of y.",
        {"intercept": mean_y + slope * mean_x},
    ),
    *_ways(
        "residual-reversed",
        "the subtraction is backwards. A residual is observed minus fitted.",
        {"residuals": fitted - y},
    ),
    *_ways(
        "complement",
        "that is the share left unexplained. R² is the share explained.",
        {"r2": 1 - r2},
        {"adjusted_r2": 1 - Symbol("adjusted_r2")},
    ),
    *_ways(
        "r-for-r2", "that is the correlation. R² is its square.", {"r2": r}, {"r2": call("abs", r)}
    ),
    *_ways(
        "r2-for-r",
        "that is the square of the correlation. Take its root, with the slope's sign.",
        {"r": r2},
        {"r": r * call("abs", r)},
    ),
    *_alone_or_together(
        "uncentred-sums",
        _UNCENTRED,
        sxx=sum_xx,
        sxy=sum_xy,
        syy=sum_yy,
    ),
    *_ways("uncentred-sums", _UNCENTRED, {"slope": sum_xy / sum_xx}),
    *_alone_or_together(
        "population-divisor",
        _POPULATION,
        sd_x=sqrt(sxx / n),
        sd_y=sqrt(syy / n),
        covariance=sxy / n,
    ),
    *_ways(
        "population-divisor",
        _POPULATION,
        {"sd_x": sqrt(sxx / n), "sd_y": sqrt(syy / n)},
    ),
    *(
        slip
        for wrong in (n - 1, n)
        for slip in _alone_or_together(
            "wrong-df",
            "the line uses up two degrees of freedom, which leaves n − 2.",
            s=sqrt(sse / wrong),
            df=wrong,
            t_critical=call("critical_t", level, wrong),
            p=call("tails", t, wrong),
        )
    ),
    *_alone_or_together(
        "no-square-root", "that is a variance. Take its square root.", sd_x=sd_x**2, sd_y=sd_y**2
    ),
    *_ways(
        "no-square-root",
        "a square root is missing.",
        *({name: Symbol(name) ** 2} for name in ("s", "se_slope", "se_intercept")),
        {"se_slope": s / sxx},
        {"r": sxy / (sxx * syy)},
    ),
    *_ways(
        "sign",
        "the size is right, but the sign is wrong.",
        *({name: -Symbol(name)} for name in ("slope", "sxy", "intercept", "r")),
    ),
    *_alone_or_together(
        "sum-for-mean", "that is the total. A mean divides it by n.", mean_x=sum_x, mean_y=sum_y
    ),
    *_alone_or_together(
        "square-of-sum",
        "square each value first, and then add.",
        sum_xx=sum_x**2,
        sum_yy=sum_y**2,
    ),
    *_ways(
        "product-of-sums",
        "multiply within each row first, and then add.",
        {"sum_xy": sum_x @ sum_y},
    ),
    *_alone_or_together(
        "dropped-n",
        "the part that is taken off must be divided by n.",
        sxx=sum_xx - sum_x**2,
        sxy=sum_xy - sum_x @ sum_y,
        syy=sum_yy - sum_y**2,
    ),
    *_alone_or_together(
        "divided-sums",
        "this is a plain sum. Dividing it gives a variance or a covariance.",
        sxx=sxx / (n - 1),
        sxy=sxy / (n - 1),
        syy=syy / (n - 1),
    ),
    *_alone_or_together(
        "multiplied-sums",
        "that is n times too big, as in nΣx² − (Σx)². Divide it by n.",
        sxx=n * sxx,
        sxy=n * sxy,
        syy=n * syy,
    ),
    *_ways(
        "lost-signs",
        "the products keep their signs, so a negative one is taken off.",
        {"sxy": total(call("abs", _across @ _up))},
    ),
    *_ways(
        "means-swapped",
        "the two means have changed places. Start from the mean of y.",
        {"intercept": mean_x - slope * mean_y},
    ),
    *_ways(
        "r-as-slope", "that is the correlation, which has no units. The slope has.", {"slope": r}
    ),
    *_ways(
        "r-left-out", "the ratio of the spreads must be multiplied by r.", {"slope": sd_y / sd_x}
    ),
    *_ways(
        "variances-for-sds",
        "this takes standard deviations, not variances.",
        {"slope": r * sd_y**2 / sd_x**2},
        {"r": covariance / (sd_x**2 * sd_y**2)},
    ),
    *_ways(
        "covariance-over-sxx",
        "the top has been divided by n − 1 and the bottom has not.",
        {"slope": covariance / sxx},
    ),
    *_ways(
        "unsquared",
        "each one is squared before it is added.",
        {"sse": total(residuals)},
        {"sxx": total(_across)},
        {"syy": total(_up)},
    ),
    *_ways(
        "absolute-values",
        "least squares adds their squares, not their sizes.",
        {"sse": total(call("abs", residuals))},
        {"sxx": total(call("abs", _across))},
        {"syy": total(call("abs", _up))},
    ),
    *_ways(
        "adjusted-for-r2",
        "R² and adjusted R² have changed places.",
        _exchanged((r2, Symbol("adjusted_r2"))),
    ),
    *_ways(
        "sums-confused",
        "the explained and the unexplained variation have changed places.",
        _exchanged((sse, explained)),
    ),
    *_ways("observed-for-fitted", "those are the observed values, not the line's.", {"fitted": y}),
    *_ways(
        "intercept-left-out",
        "the intercept has been left out.",
        {"intercept": 0 @ intercept},
        {"prediction": slope * at},
    ),
    *_ways(
        "z-for-t",
        "that is the normal distribution's value. With an estimated s, use t.",
        {"t_critical": Number(Decimal("1.96"))},
        {"t_critical": call("critical_z", level)},
    ),
    *_ways(
        "one-sided",
        "that counts one tail. The test and the interval are two-sided.",
        {"p": call("tails", t, df) / 2},
        {"t_critical": call("critical_t", 2 @ level - 1, df)},
    ),
    *_ways(
        "reciprocal-slope",
        "that turns the line of y on x round. Fitting x on y gives a different line.",
        {"slope_x_on_y": 1 / slope},
    ),
    *_ways("pearson-for-spearman", "that is Pearson's r. Rank each column first.", {"spearman": r}),
)


def slips_of(table: FormulaTable) -> tuple[Slip, ...]:
    """The slips that can be made with a model's table."""
    names = {*table, "x", "y", "at", "level"}
    return tuple(
        slip
        for slip in SLIPS
        if all(names.issuperset((name, *references(f))) for name, f in slip.changes.items())
    )
