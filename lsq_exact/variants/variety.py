"""What sets one variant's rows apart from the next: where the x values lie, and the scatter."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from lsq_exact.exact.column import Column
from lsq_exact.regression.least_squares import DependentColumnsError, least_squares
from lsq_exact.regression.model import Model
from lsq_exact.regression.residual_checks import durbin_watson
from lsq_exact.variants.dice import Dice
from lsq_exact.variants.grids import Grid

# Durbin and Watson's d, below which residuals run in a curve or a wave.
SMOOTH = Fraction(1)
_TRIES_FOR_A_SPREAD = 20
_CURVE_SHARE, _FEWEST_FOR_A_CURVE = Fraction(4, 5), 5
_OUTLIER_SQUARES, _FEWEST_FOR_AN_OUTLIER = 12, 6


def placed_afresh(xs: Sequence[int], grid: Grid, dice: Dice) -> list[int]:
    """New steps in the same order, each near its old place in the range, so a skew stays a skew.

    Rows that shared a value go on sharing one, unless the grid lets any of them tie.
    """
    old = sorted(xs if grid.may_tie else set(xs))
    reach = max(2, 3 * grid.room // (2 * len(old)))
    ends = [(max(grid.low, c - reach), min(grid.high, c + reach)) for c in spread_over(old, grid)]
    fewest, most_alike = 2 * len(set(xs)) // 3, _most_alike(xs) + 2
    for _ in range(_TRIES_FOR_A_SPREAD):
        new = sorted([dice.between(*each) for each in ends])
        is_wide = 4 * (new[-1] - new[0]) >= 3 * grid.room
        if is_wide and len(set(new)) >= fewest and _most_alike(new) <= most_alike:
            break
    if grid.may_tie:
        return [step for _, step in sorted(zip(in_order(xs), new, strict=True))]
    return kept_apart(xs, new, grid)


def _most_alike(xs: Sequence[int]) -> int:
    return max(Counter(xs).values())


def spread_over(old: Sequence[int], grid: Grid) -> list[int]:
    """Rising steps, stretched to run from end to end of the grid."""
    return [grid.low + (x - old[0]) * grid.room // max(1, old[-1] - old[0]) for x in old]


def kept_apart(xs: Sequence[int], wanted: Sequence[int], grid: Grid) -> list[int]:
    """Each different x at a step of its own, in order and as near as can be to the one wanted."""
    moved, least = {}, grid.low
    for place, (x, step) in enumerate(zip(sorted(set(xs)), wanted, strict=True), 1):
        moved[x] = max(least, min(step, grid.high - (len(wanted) - place)))
        least = moved[x] + 1
    return [moved[x] for x in xs]


def lasting_part(xs: Sequence[int], residuals: Sequence[Fraction], degree: int) -> list[Fraction]:
    """What there is in residuals about a line beyond mere scatter: a curve, wave or outlier."""
    n, total = len(xs), _squares(residuals)
    rest = _about_polynomial(xs, residuals, max(degree, 2))
    is_curved = n >= _FEWEST_FOR_A_CURVE and _squares(rest) <= (1 - _CURVE_SHARE) * total
    rest = rest if degree > 1 or is_curved else residuals
    if jaggedness(xs, rest) < SMOOTH:
        return list(residuals)
    return [old - new for old, new in zip(residuals, without_outlier(rest), strict=True)]


def without_outlier(residuals: Sequence[Fraction]) -> list[Fraction]:
    """The residuals, with 0 in place of one that dwarfs the others."""
    n, total = len(residuals), _squares(residuals)

    def dwarfs(miss: Fraction) -> bool:
        return n >= _FEWEST_FOR_AN_OUTLIER and miss**2 * (n - 1) > _OUTLIER_SQUARES * (
            total - miss**2
        )

    return [Fraction(0) if dwarfs(miss) else miss for miss in residuals]


def scattered_afresh(order: Sequence[int], scatter: Column, dice: Dice) -> Column:
    """New signs, and sizes changed only with rows near in `order`, so that a fan stays a fan."""
    reach = 100 * max(2, len(order) // 3)
    nearby = sorted(range(len(order)), key=lambda at: 100 * at + dice.between(0, reach))
    moved = {row: scatter.numerators[order[at]] for row, at in zip(order, nearby, strict=True)}
    signed = [moved[row] if dice.between(0, 1) else -moved[row] for row in range(len(order))]
    return Column(signed, scatter.denominator)


def jaggedness(xs: Sequence[int], residuals: Sequence[Fraction | int]) -> Fraction:
    """Durbin and Watson's d, in the order of x: about 2 for mere scatter, and less for a curve."""
    ordered = Column.of(residual for _, residual in sorted(zip(xs, residuals, strict=True)))
    return durbin_watson(ordered) if any(residuals) else Fraction(2)


def in_order(values: Sequence[int]) -> list[int]:
    """The indexes of the values, from the least value's to the greatest's."""
    return sorted(range(len(values)), key=values.__getitem__)


def _about_polynomial(xs: Sequence[int], ys: Sequence[Fraction], degree: int) -> Sequence[Fraction]:
    try:
        return list(
            least_squares((Column(list(xs)),), Column.of(ys), Model(degree).terms).residuals
        )
    except DependentColumnsError:
        return ys


def _squares(values: Sequence[Fraction]) -> Fraction:
    return Fraction(sum(value * value for value in values))
