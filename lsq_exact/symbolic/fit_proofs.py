"""What is true of every least-squares line with an intercept, whatever the data."""

from collections.abc import Iterator

from lsq_exact.exact.tree import Symbol, sqrt, total
from lsq_exact.regression.quantities import (
    explained,
    fitted,
    intercept,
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
    sst,
    sum_x,
    sum_xx,
    sum_xy,
    sum_y,
    sxx,
    sxy,
    syy,
    t,
    x,
    y,
)
from lsq_exact.symbolic.forms import formula
from lsq_exact.symbolic.scope import ANY_LINE, BEST_LINE
from lsq_exact.symbolic.steps import Explained, step

_identity = BEST_LINE.identity
_ANY_FIT = "however badly the line fits"


def residual_sum() -> Iterator[Explained]:
    """The proof that Σe = 0."""
    yield step(
        "add",
        "Add up the residuals part by part.",
        ANY_LINE.identity(
            total(residuals),
            total(y - intercept - slope @ x),
            sum_y - n @ intercept - slope @ sum_x,
        ),
    )
    yield step(
        "means",
        "Each sum is n times its mean.",
        ANY_LINE.identity(total(residuals), n @ (mean_y - intercept - slope * mean_x)),
    )
    yield step(
        "zero",
        f"The formula for the intercept makes that bracket zero, {_ANY_FIT}.",
        _identity(intercept, formula(intercept)),
        _identity(total(residuals), 0),
    )


def fitted_sum() -> Iterator[Explained]:
    """The proof that Σŷ = Σy."""
    yield step(
        "add",
        "Add up the fitted values part by part.",
        ANY_LINE.identity(total(fitted), total(formula(fitted)), n @ intercept + slope @ sum_x),
    )
    yield step(
        "normal",
        f"The first normal equation says that this is Σy, {_ANY_FIT}.",
        _identity(total(fitted), sum_y),
    )


def point_of_means() -> Iterator[Explained]:
    """The proof that the line passes through (x̄, ȳ)."""
    yield step(
        "intercept",
        "The first normal equation, divided by n, gives the intercept.",
        _identity(intercept, formula(intercept)),
    )
    yield step(
        "height",
        f"So the height of the line at x = x̄ is ȳ, {_ANY_FIT}.",
        _identity(intercept + slope * mean_x, formula(intercept) + slope * mean_x, mean_y),
    )


def shortcut() -> Iterator[Explained]:
    """The proof that Sxy = Σxy − ΣxΣy/n."""
    yield step(
        "expand",
        "Multiply out the brackets.",
        _identity(sxy, formula(sxy), total(x @ y - mean_y @ x - mean_x @ y + mean_x @ mean_y)),
    )
    yield step(
        "add",
        "Add up each part by itself; the means are the same in every row, so they come outside.",
        _identity(sxy, sum_xy - mean_y @ sum_x - mean_x @ sum_y + n @ mean_x @ mean_y),
    )
    yield step(
        "collect",
        "The last three terms are all the same size, so two of them cancel.",
        _identity(mean_y @ sum_x, mean_x @ sum_y, n @ mean_x @ mean_y, sum_x @ sum_y / n),
        _identity(sxy, sum_xy - sum_x @ sum_y / n),
    )
    yield step(
        "spread",
        "With x in place of y, the same steps give the shortcut for {sxx}.",
        _identity(sxx, sum_xx - sum_x**2 / n),
    )


def decomposition() -> Iterator[Explained]:
    """The proof that SST = explained + SSE."""
    rise = fitted - mean_y
    cross = total(rise @ residuals)
    yield step(
        "split",
        "Split each deviation of y into the part that the line predicts and the residual.",
        ANY_LINE.identity(y - mean_y, rise + (y - fitted), rise + residuals),
    )
    yield step(
        "square",
        "Square both sides, and add over the points.",
        ANY_LINE.identity(sst, formula(syy), total(rise**2) + 2 @ cross + formula(sse)),
    )
    yield step(
        "cross",
        "The middle sum is zero, because the normal equations say that Σ{residuals} and "
        "Σx{residuals} are.",
        ANY_LINE.identity(
            cross, (intercept - mean_y) @ total(residuals) + slope @ total(x @ residuals)
        ),
        _identity(total(residuals), total(x @ residuals), 0),
    )
    yield step(
        "result",
        "What is left is the variation that the line explains and the variation that it does not.",
        _identity(sst, total(rise**2) + formula(sse), explained + sse),
    )


def r_squared() -> Iterator[Explained]:
    """The proof that R² = r²."""
    yield step(
        "rise",
        "The line passes through the point of means, so a fitted value is above ȳ by",
        _identity(fitted - mean_y, slope @ (x - mean_x)),
    )
    yield step(
        "explained",
        "Square and add to get the explained variation, then put in the formula for {slope}.",
        _identity(explained, total((fitted - mean_y) ** 2), slope**2 * sxx, sxy**2 / sxx),
    )
    yield step(
        "share",
        "Divide by {sst}, which is {syy}, and is more than zero unless every y is the same.",
        _identity(r2, formula(r2), explained / sst, sxy**2 / (sxx * syy)),
    )
    yield step(
        "result",
        "That is the square of the correlation.",
        _identity(r2, formula(r) ** 2, r**2),
    )


def slope_from_r() -> Iterator[Explained]:
    """The proof that b = r·s_y/s_x."""
    yield step(
        "ratio",
        "In the ratio of the standard deviations, n − 1 cancels.",
        _identity(sd_y / sd_x, formula(sd_y) / formula(sd_x), sqrt(syy) / sqrt(sxx)),
    )
    yield step(
        "result",
        "Multiply by r: the roots of {syy} cancel, and the two roots of {sxx} make {sxx}.",
        _identity(r * sd_y / sd_x, formula(r) * (sqrt(syy) / sqrt(sxx)), formula(slope), slope),
    )


def same_t() -> Iterator[Explained]:
    """The proof that the slope and the correlation have the same t."""
    yield step(
        "t",
        "The slope's t is the slope over its standard error, which needs more than two points, "
        "not all on the line.",
        _identity(t, formula(t), slope / formula(se_slope), slope * sqrt(sxx) / s),
    )
    yield step(
        "top",
        "Write the top in terms of r.",
        _identity(slope * sqrt(sxx), sxy / sqrt(sxx), r * sqrt(syy)),
    )
    yield step(
        "bottom",
        "Do the same for s, using R² = r².",
        _identity(sse, (1 - r**2) * syy),
        _identity(s, sqrt(sse / (n - 2)), sqrt(1 - r**2) * sqrt(syy) / sqrt(n - 2)),
    )
    yield step(
        "result",
        "The roots of {syy} cancel, leaving the statistic that tests for zero correlation.",
        _identity(t, r * sqrt(n - 2) / sqrt(1 - r**2)),
    )


def two_lines() -> Iterator[Explained]:
    """The proof that the slopes of y on x and of x on y multiply to r²."""
    other = Symbol("slope_x_on_y")
    yield step(
        "slopes",
        "To predict x from y, exchange their roles, which gives another slope, {slope_x_on_y}.",
        _identity(slope, formula(slope)),
        _identity(other, formula(other)),
    )
    yield step(
        "product",
        "Multiply the two.",
        _identity(slope * other, sxy**2 / (sxx * syy), r**2),
    )
    yield step(
        "differ",
        "They are one line only if each slope is 1 over the other, so that their product is 1; "
        "that needs {sse} = 0, with every point on the line.",
        _identity(1 - slope * other, 1 - r**2, sse / sst),
    )
