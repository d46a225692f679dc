"""What every variant keeps of the original, whether or not its file says so."""

from collections.abc import Collection
from fractions import Fraction

from lsq_exact.exact.rounding import terminating
from lsq_exact.exact.values import Real, sign, to_fraction
from lsq_exact.regression.dataset import Dataset, outside
from lsq_exact.regression.problem import Problem
from lsq_exact.variants.variety import SMOOTH, jaggedness

_MOST_CHANGE_IN_R2 = Fraction(1, 3)
_STILL_SMOOTH = Fraction(5, 4)


def is_like(old: Problem, new: Problem, asked: Collection[str]) -> bool:
    """Whether each slope or curve goes the same way, and the rows make for like working."""
    slopes = [
        name for name, term in old.model.coefficients.items() if len(term) == old.model.degree
    ]
    return all(_keeps_sign(old, new, name) for name in slopes) and _rows_are_like(old, new, asked)


def is_close(old: Problem, new: Problem) -> bool:
    """Whether the fit is about as good, with any curve still there. Cramped data give this up."""
    shares = [to_fraction(share) for share in (old["r2"], new["r2"]) if isinstance(share, Real)]
    drift = max(shares, default=0) - min(shares, default=0)
    straightened = _jaggedness(old) < SMOOTH and _jaggedness(new) > _STILL_SMOOTH
    return drift <= _MOST_CHANGE_IN_R2 and _keeps_sign(old, new, "intercept") and not straightened


def is_awkward(problem: Problem) -> bool:
    """For an exercise about untidy numbers: the slope never ends, and neither mean is whole."""
    means = (problem[name] for name in (("mean_x", "mean_y") if problem.data else ()))
    whole = any(isinstance(mean, Fraction) and mean.denominator == 1 for mean in means)
    slope = problem["slope"]
    return not whole and not (isinstance(slope, Real) and terminating(slope) is not None)


def _keeps_sign(old: Problem, new: Problem, name: str) -> bool:
    before, after = old[name], new[name]
    if not isinstance(before, Real):
        return True
    return isinstance(after, Real) and sign(after) != 0 and sign(before) in (0, sign(after))


def _rows_are_like(old: Problem, new: Problem, asked: Collection[str]) -> bool:
    if not (isinstance(old.source, Dataset) and isinstance(new.source, Dataset)):
        return True
    on_the_fit = new.column("residuals").numerators.count(0) if new["df"] else 0
    # Ties change how ranks are worked.
    new_ties = "spearman" in asked and _has_ties(new.source) and not _has_ties(old.source)
    same_sides = _extrapolations(old, old.source) == _extrapolations(new, new.source)
    return on_the_fit <= max(1, new.source.n // 4) and not new_ties and same_sides


def _extrapolations(problem: Problem, rows: Dataset) -> list[bool]:
    values = (pair for point in problem.points for pair in zip(rows.xs, point, strict=True))
    return [outside(column, to_fraction(value)) for column, value in values]


def _jaggedness(problem: Problem) -> Fraction:
    if problem.data is None:
        return Fraction(2)
    return jaggedness(problem.data.x.numerators, problem.column("residuals").numerators)


def _has_ties(rows: Dataset) -> bool:
    return any(len(set(column.numerators)) < rows.n for column in (*rows.xs, rows.y))
