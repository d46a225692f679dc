"""What sets one variant's rows apart from the next: which x values tie, and the scatter."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from lsq_exact.exact.column import Column
from lsq_exact.regression.least_squares import DependentColumnsError, least_squares
from lsq_exact.regression.model import Model
from lsq_exact.variants.dice import Dice

# Durbin and Watson's d, below which residuals run in a curve or a wave.
SMOOTH = Fraction(1)
_CURVE_SHARE, _FEWEST_FOR_A_CURVE = Fraction(4, 5), 5
_OUTLIER_SQUARES, _FEWEST_FOR_AN_OUTLIER = 12, 6


def tied_afresh(xs: Sequence[int], dice: Dice) -> tuple[int, ...]:
    """Levels in the same order as these, of which some may now be shared by several rows."""
    n, most = len(xs), len(set(xs))
    top = dice.between(max(min(most, 3), -(-3 * most // 5)), most) - 1
    places = (100 * rank + dice.between(-90, 90) for rank in range(n))
    levels = sorted(min(top, max(0, (2 * top * at // (100 * (n - 1)) + 1) // 2)) for at in places)
    new = dict(zip(in_order(xs), levels, strict=True))
    return tuple(new[row] for row in range(n))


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


def scattered_afresh(
    order: Sequence[int], scatter: Sequence[Fraction], dice: Dice
) -> list[Fraction]:
    """New signs, and sizes changed only with rows near in `order`, so that a fan stays a fan."""
    reach = 100 * max(2, len(order) // 3)
    nearby = sorted(range(len(order)), key=lambda at: 100 * at + dice.between(0, reach))
    moved = {row: scatter[order[at]] for row, at in zip(order, nearby, strict=True)}
    return [moved[row] if dice.between(0, 1) else -moved[row] for row in range(len(order))]


def jaggedness(xs: Sequence[int], residuals: Sequence[Fraction | int]) -> Fraction:
    """Durbin and Watson's d, in the order of x: about 2 for mere scatter, and less for a curve."""
    ordered = [residual for _, residual in sorted(zip(xs, residuals, strict=True))]
    steps = _squares([after - before for before, after in pairwise(ordered)])
    return steps / total if (total := _squares(ordered)) else Fraction(2)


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


def _squares(values: Sequence[Fraction | int]) -> Fraction:
    return Fraction(sum(value * value for value in values))
