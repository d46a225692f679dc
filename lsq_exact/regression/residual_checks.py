"""The rules that judge a fit's residuals. Each says what it found; diagnostics.py words it.

Curvature, fanning and outliers are all t tests, put as a share of variation so that they stay
rational: t² > c² exactly when the share is above c²/(c² + df).
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress, pairwise

from lsq_exact.exact.column import Column
from lsq_exact.exact.rounding import significant
from lsq_exact.exact.values import Undefined, sign
from lsq_exact.regression.design import columns_of
from lsq_exact.regression.distributions import critical_t
from lsq_exact.regression.least_squares import DependentColumnsError, LeastSquares, least_squares
from lsq_exact.regression.model import Term
from lsq_exact.regression.sheet import sheet_of

CURVATURE_RISK = Fraction(5, 100)
FANNING_RISK = Fraction(1, 100)
OUTLIER_RISK, HIDDEN_OUTLIER_RISK = Fraction(3, 100), Fraction(1, 200)
LEVERAGE_RISK = Fraction(5, 100)
# One-sided: the normal distribution has that risk beyond so many standard deviations.
DEPENDENCE_RISK, _DEPENDENCE_Z = Fraction(2, 100), Fraction(2054, 1000)
_MOST_SET_ASIDE = 3
# Among more points than this, so few outliers cannot swell s enough to hide each other.
_MOST_TO_HIDE_IN = 100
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
    least = _least_gain(fit, fit.sse, CURVATURE_RISK / len(gains), fit.df - 1)
    return best if gains[best] > least else None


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


def durbin_watson(residuals: Column) -> Fraction:
    """Durbin and Watson's d, in row order: near 2 when the errors are independent."""
    steps = _differences(residuals)
    return steps.dot(steps) / residuals.dot(residuals)


def is_dependent(fit: LeastSquares) -> bool:
    """Whether neighbouring rows' residuals are more alike than chance would make them."""
    if fit.df < _LEAST_DF_FOR_A_PATTERN or fit.sse == 0 or _is_sorted_by_outcome(fit):
        return False
    mean, variance = durbin_watson_moments(fit)
    shortfall = mean - durbin_watson(fit.residuals)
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
    """The indexes of points too far from the fit of the others, with Bonferroni's correction.

    Outliers hide each other, so the worst points are set aside in turn, as in Rosner's test. If
    one then stands out, so do those that were set aside before it and miss the fit of the rest.
    """
    found = _beyond(fit, OUTLIER_RISK)
    aside: list[int] = []
    rest, rows = fit, list(range(fit.n))
    steps = min(_MOST_SET_ASIDE, max(1, fit.n // 4 - 1), fit.df - 3) * (fit.n <= _MOST_TO_HIDE_IN)
    for _ in range(steps):
        aside.append(rows.pop(_worst(rest)))
        if (smaller := fit_without(fit, aside)) is None or not (rest := smaller).sse:
            break
        if hidden := _beyond(rest, HIDDEN_OUTLIER_RISK / steps):
            found += _missing(fit, [*aside, *(rows[i] for i in hidden)], OUTLIER_RISK / fit.n)
    return sorted(set(found))


def leverage_limit(fit: LeastSquares) -> Fraction:
    """2p/n: twice the mean leverage."""
    return Fraction(2 * len(fit.terms), fit.n)


def pulling_points(fit: LeastSquares, spread: LeastSquares) -> list[int]:
    """The indexes of far-out points that fix a coefficient alone, or pull the fit off the rest.

    A high leverage is no fault in itself: any skewed x has some. `spread` gives the leverages.
    """
    leverages, whole = spread.leverages.numerators, spread.leverages.denominator
    if fit.df == 0:
        return []
    if alone := [i for i, leverage in enumerate(leverages) if leverage == whole]:
        return alone
    limit = int(leverage_limit(spread) * whole)
    far = sorted((i for i, h in enumerate(leverages) if h > limit), key=leverages.__getitem__)
    # Far points that agree with each other show only when they are set aside together.
    groups = [far[-size:] for size in range(min(len(far), _MOST_SET_ASIDE), 0, -1)]
    for group in groups:
        missing = _missing(fit, group, LEVERAGE_RISK / len(groups) / len(group))
        if missing and (distance := cooks_distance(fit, *missing)) and distance > 1:
            return sorted(missing)
    return []


def cooks_distance(fit: LeastSquares, *indexes: int) -> Fraction | None:
    """How far some points together move the fit. None if there is no fit without them."""
    if indexes[1:]:
        if (rest := fit_without(fit, indexes)) is None:
            return None
        moves = fit.fitted - rest.predictions(fit.xs)
        shift = moves.dot(moves)
    elif (leverage := fit.leverages[indexes[0]]) == 1:
        return None
    else:
        shift = fit.residuals[indexes[0]] ** 2 * leverage / (1 - leverage) ** 2
    return shift and shift * fit.df / (len(fit.terms) * fit.sse)


def fit_without(fit: LeastSquares, indexes: Sequence[int]) -> LeastSquares | None:
    """The same terms fitted to the other points, if they fix a fit."""
    keep = [True] * fit.n
    for index in indexes:
        keep[index] = False
    *xs, y = (replace(c, numerators=list(compress(c.numerators, keep))) for c in (*fit.xs, fit.y))
    try:
        return least_squares(tuple(xs), y, fit.terms)
    except DependentColumnsError:
        return None


def _beyond(fit: LeastSquares, risk: Fraction) -> list[int]:
    """The points whose externally studentised residuals have p < risk/n."""
    if fit.df < 2 or fit.sse == 0:
        return []
    residuals, leverages = fit.residuals, fit.leverages
    # Leaving a point out takes e²/(1 − h) from SSE. The denominators are cleared once, here.
    least = _least_gain(fit, fit.sse, risk / fit.n, fit.df - 1)
    top, bottom = (least * residuals.denominator**2 / leverages.denominator).as_integer_ratio()
    rows = enumerate(zip(residuals.numerators, leverages.numerators, strict=True))
    return [i for i, (e, h) in rows if e * e * bottom > top * (leverages.denominator - h)]


def _worst(fit: LeastSquares) -> int:
    whole = fit.leverages.denominator
    rows = zip(fit.residuals.numerators, fit.leverages.numerators, strict=True)
    sizes = [Fraction(e * e, whole - h or 1) for e, h in rows]
    return sizes.index(max(sizes))


def _missing(fit: LeastSquares, aside: Sequence[int], risk: Fraction) -> list[int]:
    """Those of some points that lie outside their prediction intervals from the rest."""
    if (rest := fit_without(fit, aside)) is None or rest.df < 1:
        return []

    def misses(index: int) -> bool:
        row = [column[index] for column in fit.columns]
        miss = fit.y[index] - Column.of(row).dot(Column.of(rest.estimates))
        added = miss**2 / (1 + rest.variance_factor(row))
        return added > _least_gain(fit, rest.sse + added, risk, rest.df)

    return list(filter(misses, aside))


def _is_sorted_by_outcome(fit: LeastSquares) -> bool:
    """Whether the rows run in order of y or of the residual, at least mostly, and not of x."""
    if any(fit.n - 1 in _ups_and_downs(x) for x in fit.xs):
        return False
    return any(max(ways) >= 3 * min(ways) for ways in map(_ups_and_downs, (fit.y, fit.residuals)))


def _ups_and_downs(column: Column) -> tuple[int, int]:
    steps = _differences(column).numerators
    return sum(step > 0 for step in steps), sum(step < 0 for step in steps)


def _gain(fit: LeastSquares, term: Term) -> Fraction:
    """How much of SSE adding a term would take away."""
    (column,) = columns_of(fit.xs, [term])
    unexplained = column.dot(column) - fit.variance_factor([column.dot(x) for x in fit.columns])
    return unexplained and column.dot(fit.residuals) ** 2 / unexplained


def _least_gain(fit: LeastSquares, sse: Fraction, risk: Fraction, df: int) -> Fraction:
    """The fall in SSE that chance exceeds with this risk.

    A few whole numbers often fit exactly by luck, so what is left counts as no less than the
    variance of y's own rounding.
    """
    share, rounding = _critical_share(risk, df), Fraction(df, 12 * fit.y.denominator**2)
    return share * max(sse, rounding / (1 - share))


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
