"""The rules that judge a fit's residuals. Each says what it found; diagnostics.py words it.

Curvature, fanning and outliers are all t tests, put as a share of variation so that they stay
rational: t² > c² exactly when the share is above c²/(c² + df).
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from lsq_exact.exact.column import Column
from lsq_exact.exact.rounding import significant
from lsq_exact.exact.values import Undefined, sign
from lsq_exact.regression.design import Term, columns_of
from lsq_exact.regression.distributions import critical_t
from lsq_exact.regression.least_squares import LeastSquares
from lsq_exact.regression.sheet import sheet_of

CURVATURE_RISK = Fraction(5, 100)
FANNING_RISK = Fraction(1, 100)
OUTLIER_RISK = Fraction(5, 100)
# One-sided: the normal distribution has that risk beyond so many standard deviations.
DEPENDENCE_RISK, _DEPENDENCE_Z = Fraction(5, 100), Fraction(1645, 1000)
_LEVERAGE_FACTOR = 3
# With fewer degrees of freedom, the spacing of x all but dictates the residuals' pattern.
_LEAST_DF_FOR_A_PATTERN = 3
_CRITICAL_DIGITS = 20


def missing_power(fit: LeastSquares) -> Term | None:
    """The next power of a predictor, if adding it helps more than chance would."""
    if fit.df < 2 or fit.sse == 0:
        return None
    highest = {term[0]: term for term in fit.terms if term}
    gains = {(*term, index): _gain(fit, (*term, index)) for index, term in highest.items()}
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > _critical_share(CURVATURE_RISK / len(gains), fit.df - 1) else None


def fanning(fit: LeastSquares) -> int:
    """1 if the squared residuals grow with x, −1 if they shrink, and otherwise 0.

    This is Koenker's form of the Breusch–Pagan test. With several predictors, ŷ stands for x.
    """
    if fit.df < _LEAST_DF_FOR_A_PATTERN:
        return 0
    along = fit.xs[0] if len(fit.xs) == 1 else fit.fitted
    trend = sheet_of({"x": along, "y": fit.residuals * fit.residuals, "n": Fraction(fit.n)})
    share, slope = trend["r2"], trend["slope"]
    if not isinstance(share, Fraction) or not isinstance(slope, Fraction):
        return 0
    return sign(slope) if share > _critical_share(FANNING_RISK, fit.n - 2) else 0


def durbin_watson(fit: LeastSquares) -> Fraction:
    steps = _differences(fit.residuals)
    return steps.dot(steps) / fit.sse


def is_dependent(fit: LeastSquares) -> bool:
    """Whether neighbouring rows' residuals are more alike than chance would make them."""
    if fit.df < _LEAST_DF_FOR_A_PATTERN or fit.sse == 0:
        return False
    mean, variance = durbin_watson_moments(fit)
    shortfall = mean - durbin_watson(fit)
    return shortfall > 0 and shortfall**2 > _DEPENDENCE_Z**2 * variance


def durbin_watson_moments(fit: LeastSquares) -> tuple[Fraction, Fraction]:
    """The exact mean and variance of d = eᵀAe/eᵀe for these x values and independent errors."""
    steps = [_differences(column) for column in fit.columns]
    bends = [_differences(Column([0, *step.numerators, 0], step.denominator)) for step in steps]
    once, twice = _through_inverse(fit, steps), _through_inverse(fit, bends)
    places = range(len(once))
    # The traces of MA and of (MA)², where M takes y to its residuals.
    first = 2 * (fit.n - 1) - sum(once[i][i] for i in places)
    second = 2 * (3 * fit.n - 4) - 2 * sum(twice[i][i] for i in places)
    second += sum(Column.of(once[i]).dot(Column.of(row[i] for row in once)) for i in places)
    mean = Fraction(first, fit.df)
    return mean, 2 * (second - first * mean) / (fit.df * (fit.df + 2))


def outliers(fit: LeastSquares) -> list[int]:
    """The indexes of points too far from the fit of the others, with Bonferroni's correction."""
    if fit.df < 2 or fit.sse == 0:
        return []
    residuals, leverages = fit.residuals, fit.leverages
    # Leaving a point out takes e²/(1 − h) from SSE. The denominators are cleared once, here.
    least = _critical_share(OUTLIER_RISK / fit.n, fit.df - 1) * fit.sse
    top, bottom = (least * residuals.denominator**2 / leverages.denominator).as_integer_ratio()
    rows = enumerate(zip(residuals.numerators, leverages.numerators, strict=True))
    return [i for i, (e, h) in rows if e * e * bottom > top * (leverages.denominator - h)]


def leverage_limit(fit: LeastSquares) -> Fraction:
    return Fraction(_LEVERAGE_FACTOR * len(fit.terms), fit.n)


def high_leverage(fit: LeastSquares) -> list[int]:
    """Above 3p/n; or 1, where a point fixes a coefficient alone, however few the points."""
    if fit.df == 0:
        return []
    whole = fit.leverages.denominator
    most = min(int(leverage_limit(fit) * whole), whole - 1)
    return [i for i, leverage in enumerate(fit.leverages.numerators) if leverage > most]


def cooks_distance(fit: LeastSquares, index: int) -> Fraction | None:
    """None if there is no fit without the point."""
    residual, leverage = fit.residuals[index], fit.leverages[index]
    if leverage == 1:
        return None
    shift = residual**2 * leverage / (1 - leverage) ** 2
    return shift and shift * fit.df / (len(fit.terms) * fit.sse)


def _gain(fit: LeastSquares, term: Term) -> Fraction:
    """The share of SSE that adding a term would take away."""
    (column,) = columns_of(fit.xs, [term])
    unexplained = column.dot(column) - fit.variance_factor([column.dot(x) for x in fit.columns])
    return unexplained and column.dot(fit.residuals) ** 2 / (unexplained * fit.sse)


def _critical_share(risk: Fraction, df: int) -> Fraction:
    critical = critical_t(1 - risk, Fraction(df))
    assert not isinstance(critical, Undefined)
    square = Fraction(significant(critical, _CRITICAL_DIGITS)) ** 2
    return square / (square + df)


def _differences(column: Column) -> Column:
    steps = [after - before for before, after in pairwise(column.numerators)]
    return Column(steps, column.denominator)


def _through_inverse(fit: LeastSquares, columns: Sequence[Column]) -> list[list[Fraction]]:
    """(XᵀX)⁻¹ZᵀZ, where Z has these columns."""
    products = [Column.of(left.dot(right) for right in columns) for left in columns]
    return [[row.dot(column) for column in products] for row in map(Column.of, fit.inverse)]
