"""Student's t, F and the normal distribution, at working precision."""

from collections.abc import Callable
from decimal import Context, Decimal, getcontext, localcontext
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any

from lsq_exact.exact.values import (
    WORKING,
    Approximate,
    Real,
    Undefined,
    Value,
    multiply,
    sign,
    subtract,
    to_decimal,
)

NO_DEGREES_OF_FREEDOM = Undefined("the fit uses up every point, so none is left to measure scatter")
_SPARE_DIGITS = 12
_CONVERGED = Decimal(10) ** (_SPARE_DIGITS - WORKING.prec)
_HALF = Decimal("0.5")


def two_sided_p(t: Real, df: Real, context: Context = WORKING) -> Value:
    """The area of both tails beyond t."""
    if to_decimal(df) <= 0:
        return NO_DEGREES_OF_FREEDOM
    if sign(t) == 0:
        return Fraction(1)
    with localcontext(context):
        return Approximate(_tails(abs(to_decimal(t)), to_decimal(df)))


def upper_tail(t: Real, df: Real, context: Context = WORKING) -> Value:
    """The area to the right of t."""
    if isinstance(both := two_sided_p(t, df, context), Undefined):
        return both
    half = multiply(both, Fraction(1, 2))
    return half if sign(t) > 0 else subtract(Fraction(1), half)


def f_tail(f: Real, top_df: Real, df: Real) -> Value:
    """The area of the F distribution to the right of f."""
    if to_decimal(df) <= 0:
        return NO_DEGREES_OF_FREEDOM
    if sign(f) <= 0:
        return Fraction(1)
    with localcontext(WORKING):
        a, b, ratio = to_decimal(df) / 2, to_decimal(top_df) / 2, to_decimal(f)
        x, rest = a / (a + b * ratio), b * ratio / (a + b * ratio)
        kernel = x**a * rest**b / _beta(a, b)
        # Each continued fraction converges quickly on its own side of the peak.
        if b * ratio > min(a, b + 12):
            return Approximate(kernel / a / _beta_fraction(a, b, x))
        return Approximate(1 - kernel / b / _beta_fraction(b, a, rest))


@lru_cache(maxsize=256)
def critical_t(level: Real, df: Real) -> Value:
    """The t* that leaves `level` of the distribution between −t* and t*."""
    if to_decimal(df) <= 0:
        return NO_DEGREES_OF_FREEDOM
    if sign(level) <= 0:
        return Undefined("a one-sided test needs a confidence level above 50%")
    with localcontext(WORKING):
        freedom, wanted = to_decimal(df), 1 - to_decimal(level)
        # Newton's method on log p against log t, where the tail is nearly straight.
        t, step = Decimal(2), Decimal(1)
        while abs(step) > _CONVERGED.sqrt():
            tails = _tails(t, freedom)
            step = (tails / wanted).ln() * tails / (2 * _kernel(t, freedom))
            t *= min(step, Decimal(2)).exp()
        return Approximate(t)


@lru_cache(maxsize=16)
def critical_z(level: Real) -> Approximate:
    """The z* that leaves `level` of the normal distribution between −z* and z*."""
    return Approximate(_from_mpmath(lambda mp, p: mp.sqrt(2) * mp.erfinv(p), to_decimal(level)))


def tanh(value: Real) -> Approximate:
    """The hyperbolic tangent, which undoes Fisher's transformation."""
    return Approximate(_from_mpmath(lambda mp, z: mp.tanh(z), to_decimal(value)))


def atanh(value: Real) -> Value:
    """Fisher's transformation, from 1 − r², which is exact however near r is to ±1."""
    gap = to_decimal(subtract(Fraction(1), multiply(value, value)))
    if gap <= 0:
        return Undefined("the points lie exactly on a line")
    with localcontext(WORKING):
        r = to_decimal(value)
        return Approximate(((1 + abs(r)) / gap.sqrt()).ln().copy_sign(r))


def _tails(t: Decimal, df: Decimal) -> Decimal:
    """P(|T| > t) as an incomplete beta function. mpmath's own stalls when df is large."""
    if t * t > min(df, Decimal(25)):
        return _kernel(t, df) / (df / 2) / _beta_fraction(df / 2, _HALF, df / (df + t * t))
    return 1 - 2 * _kernel(t, df) / _beta_fraction(_HALF, df / 2, t * t / (df + t * t))


def _kernel(t: Decimal, df: Decimal) -> Decimal:
    """t times the density at t."""
    total = df + t * t
    half, odd = divmod(df, 2)
    # Only one root, since a root costs as much as all the rest.
    root = ((df / total) ** odd / total).sqrt()
    return t * root * (df / total) ** half / _beta(df / 2, _HALF)


def _beta_fraction(a: Decimal, b: Decimal, x: Decimal) -> Decimal:
    """The continued fraction of the incomplete beta function, to nearly the context's precision."""
    top = last_top = bottom = Decimal(1)
    # The terms cancel to as many digits as a has, and no agreement can be closer than that.
    lost = max(_SPARE_DIGITS, a.adjusted() + 3)
    last_bottom, converged = Decimal(0), Decimal(1).scaleb(lost - getcontext().prec)
    for batch in count():
        old_top, old_bottom = top, bottom
        for factor in _beta_factors(a, b, batch):
            term = factor * x
            top, last_top = top + term * last_top, top
            bottom, last_bottom = bottom + term * last_bottom, bottom
        if abs(top * old_bottom - old_top * bottom) <= converged * abs(top * old_bottom):
            break
    return top / bottom


@lru_cache(maxsize=4096)
def _beta_factors(a: Decimal, b: Decimal, batch: int) -> list[Decimal]:
    """Six more of the fraction's terms, without their x."""
    with localcontext(WORKING):
        return [
            factor / ((a + index - 1) * (a + index))
            for m in range(3 * batch, 3 * batch + 3)
            for index, factor in enumerate(
                (-(a + m) * (a + b + m), (m + 1) * (b - m - 1)), 2 * m + 1
            )
        ]


@lru_cache(maxsize=256)
def _beta(a: Decimal, b: Decimal) -> Decimal:
    """The two tails add up to it, cut where both converge quickly. That spares loading mpmath."""
    with localcontext(WORKING):
        x = a / (a + b + min(a, Decimal(12)))
        tails = 1 / (a * _beta_fraction(a, b, x)) + 1 / (b * _beta_fraction(b, a, 1 - x))
        return x**a * (1 - x) ** b * tails


def _from_mpmath(function: Callable[[Any, Any], Any], argument: Decimal) -> Decimal:
    from mpmath import mp

    with mp.workdps(WORKING.prec):
        return Decimal(str(function(mp, mp.mpf(str(argument)))))
