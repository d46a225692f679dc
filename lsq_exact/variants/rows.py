"""Constructs rows of a pattern, with tidy means, a tidy slope and a product of the other sign.

Everything is in whole steps. The y values are built about zero and lifted into range at the end.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, gcd

from lsq_exact.exact.column import Column, weighted_sum
from lsq_exact.exact.rounding import unit
from lsq_exact.exact.values import sign, to_decimal
from lsq_exact.variants.dice import Dice
from lsq_exact.variants.pattern import Pattern
from lsq_exact.variants.traps import margin_for

# As a share of the steepest slope that fits.
_FLATTEST = Fraction(2, 5)


def draw_line(
    pattern: Pattern, xs: Sequence[int], dice: Dice, tidy: bool, noise: int
) -> tuple[list[int], Fraction]:
    """The y values, about zero, and how far the old pattern has been scaled to give them."""
    n = len(xs)
    total = dice.pick((0, n // 2)) if n % 2 == 0 else 0
    usual, low, high = _slope_range(pattern, xs, noise)
    step, choices = _tidy_slopes(pattern, xs, total, low, high) if tidy else (Fraction(0), [])
    size = step * dice.pick(choices) if choices else low + (high - low) * dice.percent(0, 100)
    slope, scale = size * (sign(pattern.slope) or 1), size / usual
    ys = _scattered(pattern, xs, slope, scale, dice, noise)
    pinned = _cross_the_mean(xs, ys, slope, Fraction(total, n))
    free = [row for row in range(n) if row != pinned]
    if tidy:
        _settle_total(ys, free, total, dice)
    if choices:
        _settle_products(xs, ys, free, _products_for(slope, xs, total).numerator, dice)
    return ys, scale


def draw_curve(
    pattern: Pattern, xs: Sequence[int], dice: Dice, noise: int
) -> tuple[list[int], Fraction]:
    """As `draw_line`, for rows that no straight line with an intercept is fitted to."""
    usual, _, high = _slope_range(pattern, xs, noise)
    scale = high / usual * dice.percent(40, 100)
    return _scattered(pattern, xs, pattern.slope * scale, scale, dice, noise), scale


def _slope_range(
    pattern: Pattern, xs: Sequence[int], noise: int
) -> tuple[Fraction, Fraction, Fraction]:
    """The old slope's size, lifted if it is all but flat; and the least and most that may fit."""
    run = max(1, max(xs) - min(xs))
    usual = max(abs(pattern.slope), Fraction(pattern.up.room, 12 * run))
    trend = usual * (sign(pattern.slope) or 1)
    bottom, top = weighted_sum((trend, Fraction(1)), (Column(list(xs)), pattern.residuals)).span()
    high = usual * min(pattern.steepest * noise, pattern.up.room / (top - bottom + 1))
    return usual, high * _FLATTEST, high


def _tidy_slopes(
    pattern: Pattern, xs: Sequence[int], total: int, low: Fraction, high: Fraction
) -> tuple[Fraction, list[int]]:
    """Those of two digits that whole steps of y give exactly, as multiples of the last digit."""
    rate = pattern.up.step / pattern.across.step
    last_digit = unit(to_decimal(low * rate).adjusted() - 1) / rate
    # With Σy fixed, Σxy − x₁Σy can be any multiple of the spacing of x.
    start = _products_for(Fraction(0), xs, total) - xs[0] * total
    each = _products_for(last_digit * (sign(pattern.slope) or 1), xs, 0)
    whole = Column.of([start, each, gcd(*(x - xs[0] for x in xs))])
    first, stride, spacing = whole.numerators
    return last_digit, [
        digits
        for digits in range(ceil(low / last_digit), floor(high / last_digit) + 1)
        if (digits < 100 or digits % 10 == 0) and (first + digits * stride) % spacing == 0
    ]


def _products_for(slope: Fraction, xs: Sequence[int], total: int) -> Fraction:
    """The Σxy that gives this slope, when Σy is `total`."""
    n, sum_x = len(xs), sum(xs)
    rise, run = slope.as_integer_ratio()
    return Fraction(rise * (n * sum(x * x for x in xs) - sum_x**2) + run * sum_x * total, n * run)


def _scattered(
    pattern: Pattern, xs: Sequence[int], slope: Fraction, scale: Fraction, dice: Dice, noise: int
) -> list[int]:
    n, sum_x = len(xs), sum(xs)
    kept = scale * dice.percent(70, 110)
    reach = noise * max(1, round(scale * pattern.roughness * 2 / 3))
    deviations = Column([n * x - sum_x for x in xs], n)
    heights = weighted_sum((slope, kept), (deviations, pattern.residuals))
    return [round(height) + dice.between(-reach, reach) for height in heights]


def _cross_the_mean(xs: Sequence[int], ys: list[int], slope: Fraction, mean_y: Fraction) -> int:
    """Puts a point on the wrong side of ȳ, by the least move, so that lost signs will show."""
    n, sum_x = len(xs), sum(xs)
    whole = Column.of([mean_y, margin_for(n) * _products_for(slope, xs, 0) * n])
    mean, product = whole.numerators
    moves = {}
    for row, x in enumerate(xs):
        if deviation := n * x - sum_x:
            # The edge is ȳ − product/deviation.
            edge, parts = mean * deviation - product, whole.denominator * deviation
            low, high = edge // parts - ys[row], -(-edge // parts) - ys[row]
            moves[row] = min(0, low) if product * deviation > 0 else max(0, high)
    row = min(moves, key=lambda row: abs(moves[row]))
    ys[row] += moves[row]
    return row


def _settle_total(ys: list[int], free: Sequence[int], total: int, dice: Dice) -> None:
    excess, start = sum(ys) - total, dice.between(0, len(free))
    each, extra = divmod(abs(excess), len(free))
    for turn in range(len(free)):
        ys[free[(start + turn) % len(free)]] -= (each + (turn < extra)) * (1 if excess > 0 else -1)


def _settle_products(
    xs: Sequence[int], ys: list[int], free: Sequence[int], wanted: int, dice: Dice
) -> None:
    """Moving a step from one row to another keeps Σy, and changes Σxy by the gap in their x."""
    short = wanted - sum(x * y for x, y in zip(xs, ys, strict=True))
    for _ in range(4 * len(xs)):
        if not short:
            return
        giver = dice.pick(free)
        taker = min((abs(short - xs[row] + xs[giver]), row) for row in free)[1]
        ys[giver] -= 1
        ys[taker] += 1
        short -= xs[taker] - xs[giver]
