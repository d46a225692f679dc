"""Least squares from the definitions alone. It shares no formula with the package."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from lsq_exact.exact.column import Column
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings

STEPS = [
    "mean_x",
    "mean_y",
    "sxx",
    "sxy",
    "syy",
    "sd_x",
    "sd_y",
    "slope",
    "intercept",
    "sse",
    "r",
    "r2",
    "s",
    "se_slope",
    "t",
]


def problem_of(x, y, **settings):
    data = Dataset((Column.of(map(Fraction, x)),), Column.of(map(Fraction, y)))
    return Problem(data, Settings.read(**settings))


def random_data(rng):
    """Five to eight points with a clear but imperfect trend."""
    while True:
        x = rng.sample(range(1, 30), rng.randint(5, 8))
        slope = rng.choice([-1, 1]) * Fraction(rng.randint(5, 60), 10)
        y = [round(200 + slope * value + rng.randint(-12, 12)) for value in x]
        if 0.2 < worked(x, y)["r2"] < 0.99:
            return x, y


def root(value):
    context = Context(prec=40)
    return Fraction(context.sqrt(context.divide(value.numerator, value.denominator)))


def worked(x, y, **wrong):
    """Each step in turn. `wrong` maps a step to a function of the values so far."""
    n, v = len(x), {}

    def step(name, value):
        v[name] = value
        if name in wrong:
            v[name] = wrong[name](v)
        return v[name]

    v["n"], v["x"], v["y"] = n, x, y
    mean_x, mean_y = step("mean_x", Fraction(sum(x), n)), step("mean_y", Fraction(sum(y), n))
    sxx = step("sxx", sum((a - mean_x) ** 2 for a in x))
    sxy = step("sxy", sum((a - mean_x) * (b - mean_y) for a, b in zip(x, y, strict=True)))
    syy = step("syy", sum((b - mean_y) ** 2 for b in y))
    step("sd_x", root(sxx / (n - 1)))
    step("sd_y", root(syy / (n - 1)))
    slope = step("slope", sxy / sxx)
    intercept = step("intercept", mean_y - slope * mean_x)
    sse = step("sse", sum((b - intercept - slope * a) ** 2 for a, b in zip(x, y, strict=True)))
    step("r", sxy / root(sxx * syy))
    step("r2", 1 - sse / syy)
    s = step("s", root(sse / (n - 2)))
    se_slope = step("se_slope", s / root(sxx))
    step("t", slope / se_slope if se_slope else Fraction(0))
    return v


def written(value, digits=5):
    """As a student would copy it from a calculator."""
    value = Fraction(value)
    rounded = Context(prec=digits, rounding=ROUND_HALF_UP).divide(
        value.numerator, value.denominator
    )
    return format(rounded.quantize(Decimal(1).scaleb(rounded.adjusted() - digits + 1)), "f")
