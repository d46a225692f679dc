"""What every variant keeps of the original, whether or not its file says so."""

from collections.abc import Collection
from fractions import Fraction
from itertools import pairwise

from lsq_exact.exact.rounding import terminating
from lsq_exact.exact.values import sign, to_fraction
from lsq_exact.regression.dataset import outside
from lsq_exact.regression.problem import Problem

_MOST_CHANGE_IN_R2 = Fraction(1, 3)
_CURVED, _STILL_CURVED = Fraction(1), Fraction(5, 4)


def is_like(old: Problem, new: Problem, asked: Collection[str]) -> bool:
    return _keeps_sign(old, new, "slope") and _rows_are_like(old, new, asked)


def is_close(old: Problem, new: Problem) -> bool:
    """This is given up for data so cramped that it leaves too few variants."""
    shares = [share for share in (old["r2"], new["r2"]) if isinstance(share, Fraction)]
    drift = max(shares, default=0) - min(shares, default=0)
    straightened = _jaggedness(old) < _CURVED and _jaggedness(new) > _STILL_CURVED
    return drift <= _MOST_CHANGE_IN_R2 and _keeps_sign(old, new, "intercept") and not straightened


def is_awkward(problem: Problem) -> bool:
    """For an exercise about untidy numbers: the slope never ends, and neither mean is whole."""
    means = ("mean_x", "mean_y") if problem.data else ()
    whole = any(to_fraction(problem.real(mean)).denominator == 1 for mean in means)
    return not whole and terminating(problem.real("slope")) is None


def _keeps_sign(old: Problem, new: Problem, name: str) -> bool:
    before, after = sign(old.real(name)), sign(new.real(name))
    return after != 0 and before in (0, after)


def _rows_are_like(old: Problem, new: Problem, asked: Collection[str]) -> bool:
    if not (old.data and new.data):
        return True
    on_the_line = new.column("residuals").numerators.count(0)
    # Ties change how ranks are worked.
    new_ties = "spearman" in asked and _has_ties(new) and not _has_ties(old)
    sides = {outside(data.x, old.at) for data in (old.data, new.data) if old.at is not None}
    return on_the_line <= max(1, new.data.n // 4) and not new_ties and len(sides) < 2


def _jaggedness(problem: Problem) -> Fraction:
    """Durbin and Watson's d, in the order of x: about 2 for mere scatter, and less for a curve."""
    if problem.data is None or problem["sse"] == 0:
        return Fraction(2)
    rows = sorted(
        zip(problem.data.x.numerators, problem.column("residuals").numerators, strict=True)
    )
    steps = sum((after - before) ** 2 for (_, before), (_, after) in pairwise(rows))
    return Fraction(steps, sum(miss**2 for _, miss in rows))


def _has_ties(problem: Problem) -> bool:
    columns = (problem.column(name).numerators for name in ("x", "y"))
    return any(len(set(column)) < len(column) for column in columns)
