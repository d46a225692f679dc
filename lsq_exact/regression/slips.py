"""The slips of hand calculation, each as the wrong formula that the student used.

A slip reaches every later quantity by itself. Where two give one answer, the earlier is likelier.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import combinations

from lsq_exact.exact.tree import (
    Call,
    Node,
    Number,
    Operation,
    Symbol,
    as_node,
    call,
    is_call,
    references,
    sqrt,
    substitute,
    total,
)
from lsq_exact.regression.formulas.table import FormulaTable
from lsq_exact.regression.quantities import (
    Quantity,
    covariance,
    df,
    explained,
    f,
    fitted,
    intercept,
    level,
    mean_x,
    mean_y,
    mse,
    n,
    observed,
    r,
    r2,
    residuals,
    s,
    sd_x,
    sd_y,
    se_mean,
    se_new,
    se_slope,
    slope,
    sse,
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
    t_critical,
    x,
    y,
)


@dataclass(frozen=True, eq=False)
class Slip:
    """A wrong method. Each formula in `changes` is worked from the values before the slip."""

    key: str
    reason: str
    changes: Mapping[str, Node]


def _ways(key: str, reason: str, *changes: Mapping[str, Node]) -> list[Slip]:
    return [Slip(key, reason, change) for change in changes]


def _alone_or_together(key: str, reason: str, **changes: Node) -> list[Slip]:
    return _ways(key, reason, changes, *({name: formula} for name, formula in changes.items()))


def _exchanged(*pairs: tuple[Symbol, Symbol]) -> dict[str, Node]:
    return {one.name: other for pair in pairs for one, other in (pair, pair[::-1])}


def _each(key: str, reason: str, **changes: Node) -> list[Slip]:
    return _ways(key, reason, *({name: formula} for name, formula in changes.items()))


_MOST_EXCHANGED = 5
_UNCENTRED = "take the mean away from each value first, and then multiply and add."
_POPULATION = "for a sample, divide by n − 1, not by n."
_across, _up = x - mean_x, y - mean_y
_adjusted_r2, _residual = Symbol("adjusted_r2"), Symbol("residual")

# Each is used for every model whose table has the quantities that it names.
_COEFFICIENTS = (
    *_each(
        "inverted-ratio",
        "the fraction is upside down. The spread of x goes underneath.",
        slope=sxx / sxy,
    ),
    *_ways(
        "swapped-xy",
        "x and y have changed places.",
        _exchanged(
            (x, y), (sum_x, sum_y), (sum_xx, sum_yy), (mean_x, mean_y), (sxx, syy), (sd_x, sd_y)
        )
        | {"slope": sxy / syy},
        {"slope": sxy / syy},
        {"slope": r * sd_x / sd_y},
        {"slope_x_on_y": sxy / sxx},
        {"se_slope": s / sqrt(syy)},
    ),
    *_ways(
        "slope-intercept-swapped",
        "the slope and the intercept have changed places. The slope is what multiplies x.",
        _exchanged((slope, intercept)),
        _exchanged((se_slope, Symbol("se_intercept"))),
    ),
    *_each(
        "intercept-plus",
        "take slope × mean of x away from the mean of y. Do not add it.",
        intercept=mean_y + slope * mean_x,
    ),
    *_each(
        "means-swapped",
        "the two means have changed places. Start from the mean of y.",
        intercept=mean_x - slope * mean_y,
    ),
    *_each("r-as-slope", "that is the correlation r, not the slope.", slope=r),
    *_each("r-left-out", "that still has to be multiplied by r.", slope=sd_y / sd_x),
    *_each(
        "variances-for-sds",
        "use the standard deviations here, not their squares.",
        slope=r * sd_y**2 / sd_x**2,
        r=covariance / (sd_x**2 * sd_y**2),
    ),
    *_each(
        "covariance-over-sxx",
        "the top has been divided by n − 1 and the bottom has not.",
        slope=covariance / sxx,
    ),
    *_each(
        "reciprocal-slope",
        "that only rearranges the line of y on x. Fitting x on y gives a different line.",
        slope_x_on_y=1 / slope,
    ),
)
_SUMS = (
    *_alone_or_together("uncentred-sums", _UNCENTRED, sxx=sum_xx, sxy=sum_xy, syy=sum_yy),
    *_each("uncentred-sums", _UNCENTRED, slope=sum_xy / sum_xx, sst=sum_yy),
    *_alone_or_together(
        "population-divisor",
        _POPULATION,
        sd_x=sqrt(sxx / n),
        sd_y=sqrt(syy / n),
        covariance=sxy / n,
    ),
    *_ways("population-divisor", _POPULATION, {"sd_x": sqrt(sxx / n), "sd_y": sqrt(syy / n)}),
    *_alone_or_together(
        "no-square-root", "that is the variance. Take its square root.", sd_x=sd_x**2, sd_y=sd_y**2
    ),
    *_each("sign", "the size is right, but the sign is wrong.", sxy=-sxy, r=-r),
    *_alone_or_together(
        "sum-for-mean",
        "that is the total. Divide it by n to get the mean.",
        mean_x=sum_x,
        mean_y=sum_y,
    ),
    *_alone_or_together(
        "square-of-sum", "square each value first, and then add.", sum_xx=sum_x**2, sum_yy=sum_y**2
    ),
    *_each(
        "product-of-sums", "multiply x by y in each row first, and then add.", sum_xy=sum_x @ sum_y
    ),
    *_alone_or_together(
        "dropped-n",
        "divide the second part by n before you take it off.",
        sxx=sum_xx - sum_x**2,
        sxy=sum_xy - sum_x @ sum_y,
        syy=sum_yy - sum_y**2,
    ),
    *_alone_or_together(
        "divided-sums",
        "that has been divided by n − 1. Here you only add up the rows, with no dividing.",
        sxx=sxx / (n - 1),
        sxy=sxy / (n - 1),
        syy=syy / (n - 1),
    ),
    *_alone_or_together(
        "multiplied-sums",
        "that is n times too big. Divide it by n.",
        sxx=n * sxx,
        sxy=n * sxy,
        syy=n * syy,
    ),
    *_each(
        "lost-signs",
        "keep the minus signs. A negative product makes the total smaller.",
        sxy=total(call("abs", _across @ _up)),
    ),
    *_each(
        "unsquared",
        "square each one before you add.",
        sse=total(residuals),
        sxx=total(_across),
        syy=total(_up),
    ),
    *_each(
        "absolute-values",
        "square each one before you add. Dropping the minus signs is not enough.",
        sse=total(call("abs", residuals)),
        sxx=total(call("abs", _across)),
        syy=total(call("abs", _up)),
    ),
)
_THE_FIT = (
    *_each(
        "residual-reversed",
        "the subtraction is backwards. A residual is observed minus predicted.",
        residuals=fitted - y,
        residual=-_residual,
    ),
    *_each(
        "prediction-for-residual",
        "that is the predicted value. Take it away from what was observed.",
        residuals=fitted,
        residual=observed - _residual,
    ),
    *_each(
        "mean-for-prediction",
        "that is measured from the mean of y. Measure from the predicted value.",
        residuals=_up,
        residual=observed - mean_y,
    ),
    *_each(
        "observed-for-fitted", "those are the observed values, not the predicted ones.", fitted=y
    ),
    *_each(
        "complement",
        "that is the share left unexplained. R² is the share that is explained.",
        r2=1 - r2,
        adjusted_r2=1 - _adjusted_r2,
    ),
    *_ways(
        "r-for-r2", "that is the correlation r. Square it to get R².", {"r2": r}, {"r2": sqrt(r2)}
    ),
    *_ways(
        "r2-for-r",
        "that is r squared. Take its square root, and give it the slope's sign.",
        {"r": r2},
        {"r": r * call("abs", r)},
    ),
    *_ways(
        "adjusted-for-r2", "R² and adjusted R² have been mixed up.", _exchanged((r2, _adjusted_r2))
    ),
    *_ways(
        "sums-confused",
        "the explained and the unexplained variation have been mixed up.",
        _exchanged((sse, explained)),
    ),
    *_each(
        "no-square-root", "a square root is missing.", s=s**2, se_slope=s / sxx, r=sxy / (sxx * syy)
    ),
    *_each("pearson-for-spearman", "that is Pearson's r. Rank each column first.", spearman=r),
)
_INFERENCE = (
    *_ways(
        "z-for-t",
        "that is z* from the normal table. Use t* from the t table.",
        {"t_critical": Number(Decimal("1.96"))},
        {"t_critical": call("critical_z", level)},
    ),
    *_each(
        "one-sided",
        "that is for one tail. An interval needs the value for two.",
        t_critical=call("critical_t", 2 @ level - 1, df),
    ),
    *_each(
        "two-sided",
        "that is for two tails. This test has only one.",
        t_test=t_critical,
    ),
    *_each(
        "t-for-critical",
        "that is the t statistic. The critical value t* comes from a table.",
        t_critical=call("abs", t),
    ),
    *_each(
        "critical-left-out", "the standard error has to be multiplied by t*.", t_critical=as_node(1)
    ),
    *_each(
        "s-for-error",
        "s measures how far the points are from the line. The slope has its own standard error.",
        se_slope=s,
    ),
    *_ways(
        "intervals-confused",
        "the interval for a mean and the wider one for a new point have been mixed up.",
        _exchanged((se_mean, se_new)),
    ),
    *_each("inverted-ratio", "the fraction is upside down.", t=1 / t, f=1 / f),
    *_each(
        "sums-for-mean-squares",
        "divide each sum of squares by its degrees of freedom first.",
        f=explained / sse,
    ),
    *_each(
        "total-for-error",
        "that uses the total variation, not the unexplained part.",
        mse=sst / df,
        s=sqrt(sst / df),
    ),
    *_each("s-for-mse", "that is s. The mean squared error is its square.", mse=sqrt(mse)),
)
_THROUGH_THE_ORIGIN = (
    *_each(
        "intercept-kept",
        "that is for a line with an intercept. Through the origin, no means are taken off.",
        slope=(n @ sum_xy - total(x) @ total(y)) / (n @ sum_xx - total(x) ** 2),
        sst=sum_yy - total(y) ** 2 / n,
    ),
    *_each("inverted-ratio", "the fraction is upside down.", slope=sum_xx / sum_xy),
    *_each("swapped-xy", "x and y have changed places.", slope=sum_xy / sum_yy),
    *_each(
        "ratio-of-sums",
        "that line goes through the point of means, but another has smaller squared misses.",
        slope=total(y) / total(x),
    ),
)


@lru_cache(maxsize=64)
def slips_of(table: FormulaTable) -> tuple[Slip, ...]:
    """The slips that can be made with a model's table."""
    names, terms = {*table, *table.supplied}, table["line"].terms
    every = (
        *_COEFFICIENTS,
        *(_THROUGH_THE_ORIGIN if tuple(terms) == ("slope",) else ()),
        *_THE_FIT,
        *_SUMS,
        *_of_coefficients(terms),
        *(slip for each in table.values() if not each.terms for slip in _in_formula(each, table)),
        *_INFERENCE,
    )
    return tuple(
        slip
        for slip in every
        if all(names.issuperset((name, *references(new))) for name, new in slip.changes.items())
    )


def _of_coefficients(terms: Mapping[str, Node | None]) -> Iterator[Slip]:
    """The slips that any model's coefficients allow."""
    for name, term in terms.items():
        coefficient, error = Symbol(name), Symbol(f"se_{name}")
        yield Slip("sign", "the size is right, but the sign is wrong.", {name: -coefficient})
        yield Slip("no-square-root", "a square root is missing.", {error.name: error**2})
        if term is None:
            yield Slip("intercept-left-out", "the intercept is missing.", {name: 0 @ coefficient})
        elif len(terms) > 2:
            alone = (n @ total(term @ y) - total(term) @ total(y)) / (
                n @ total(term**2) - total(term) ** 2
            )
            reason = "that is its slope when it is fitted alone. Fit all the terms together."
            yield Slip("fitted-alone", reason, {name: alone})
    for pair in combinations(map(Symbol, terms), 2) if 2 < len(terms) <= _MOST_EXCHANGED else ():
        reason = "two coefficients have changed places. Check what each one multiplies."
        yield Slip("coefficients-swapped", reason, _exchanged(pair))


def _in_formula(quantity: Quantity, table: FormulaTable) -> Iterator[Slip]:
    """The slips that are a change to a quantity's own formula, whichever model it belongs to."""
    name, formula = quantity.name, quantity.formula
    used = references(formula)
    if name == "df" or "df" in used:
        count = len(table["line"].terms)
        reason = f"the degrees of freedom are n − {count}. Each fitted coefficient uses up one."
        for wrong in (n - lost if lost else n for lost in sorted({0, 1, 2, count - 1} - {count})):
            changed = wrong if name == "df" else substitute(formula, {"df": wrong})
            yield Slip("wrong-df", reason, {name: changed})
    if "null" in used:
        reason = "that tests against 0. Take the null hypothesis's value off first."
        yield Slip("null-ignored", reason, {name: substitute(formula, {"null": as_node(0)})})
    if isinstance(formula, Call):
        yield from _of_tails(name, formula)
    if name.startswith("prediction") and "intercept" in used and isinstance(formula, Operation):
        yield Slip("intercept-left-out", "the intercept is missing.", {name: formula.right})
    yield from _of_scales(name, formula)


def _of_tails(name: str, formula: Call) -> Iterator[Slip]:
    area = Symbol(name)
    if is_call(formula, "tails"):
        yield Slip(
            "one-sided",
            "that is the area in one tail. This test is two-sided, so double it.",
            {name: area / 2},
        )
    if is_call(formula, "upper_tail"):
        both = call("tails", *formula.arguments)
        yield Slip(
            "two-sided",
            "that is the area in both tails. This test is one-sided, so it counts only one.",
            {name: both},
        )
    if formula.function in ("tails", "upper_tail", "f_tail"):
        reason = "that is the area on the other side of t. Take it away from 1."
        yield Slip("wrong-tail", reason, {name: 1 - area})


def _of_scales(name: str, formula: Node) -> Iterator[Slip]:
    """Between the data's own units and those of a transform."""
    if isinstance(formula, Symbol) or not references(formula):
        return
    source = Symbol(references(formula)[0])
    if source.name == f"original_{name}":
        reason = "the value has to be transformed, as the data were, before it goes in."
        yield Slip("not-transformed", reason, {name: source})
        logs: dict[Node, Node] = {call("ln", source): call("log10", source)}
        if wrong := (logs | {new: old for old, new in logs.items()}).get(formula):
            reason = "that is the wrong log. On a calculator, ln and log are different keys."
            yield Slip("wrong-base", reason, {name: wrong})
    elif name.startswith("original_") or name in ("multiplier", "growth_factor"):
        reason = (
            "that is still on the transformed scale. Undo the transformation to get y's own units."
        )
        yield Slip("not-turned-back", reason, {name: source})
        bases: dict[Node, Node] = {call("exp", source): as_node(10) ** source}
        if other := (bases | {new: old for old, new in bases.items()}).get(formula):
            reason = "that undoes the wrong log. Use e for ln, and 10 for log₁₀."
            yield Slip("wrong-base", reason, {name: other})
