from fractions import Fraction

import pytest
from mpmath import mp
from regression.samples import as_float
from scipy import stats

from lsq_exact.exact.values import MAX_DIGITS, to_decimal
from lsq_exact.regression.distributions import critical_t, critical_z, two_sided_p

LEVELS = ["1e-9", "0.01", "0.5", "0.95", "0.999999"]


def tails(t, df):
    return mp.betainc(mp.mpf(df) / 2, 0.5, 0, df / (df + t * t), regularized=True)


@pytest.mark.parametrize("df", [1, 2, 3, 10, 29, 30, 500])
@pytest.mark.parametrize("t", ["0.001", "1", "2.5", "4.99", "5.01", "40", "1e12"])
def test_p_is_right_to_every_digit_that_can_be_printed(t, df):
    with mp.workdps(100):
        ours = mp.mpf(str(to_decimal(two_sided_p(Fraction(t), Fraction(df)))))
        assert abs(ours / tails(mp.mpf(t), df) - 1) < mp.mpf(10) ** -(MAX_DIGITS + 5)


@pytest.mark.parametrize("df", [1, 2, 7, 100])
@pytest.mark.parametrize("level", LEVELS)
def test_the_critical_t_leaves_the_level_between_its_tails(level, df):
    with mp.workdps(100):
        t = mp.mpf(str(to_decimal(critical_t(Fraction(level), Fraction(df)))))
        assert abs((1 - tails(t, df)) / mp.mpf(level) - 1) < mp.mpf(10) ** -(MAX_DIGITS + 5)


@pytest.mark.parametrize("t", [0.5, 2, 6, 30])
def test_a_million_degrees_of_freedom(t):
    p = two_sided_p(Fraction(t), Fraction(10**6))
    assert as_float(p) == pytest.approx(2 * stats.t.sf(t, 10**6), rel=1e-8, abs=0)


def test_a_p_too_small_for_any_float_is_still_a_number():
    assert to_decimal(two_sided_p(Fraction(900), Fraction(10**6))).adjusted() < -100_000


def test_the_critical_z():
    assert as_float(critical_z(Fraction("0.95"))) == pytest.approx(stats.norm.ppf(0.975))
