from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsq_exact.exact.display import as_json, value_text
from lsq_exact.exact.rounding import brief, significant
from lsq_exact.exact.values import Approximate, Root, add, compare, multiply, square_root

rationals = st.fractions(-(10**9), 10**9, max_denominator=10**9)
positives = rationals.filter(bool).map(abs)


@given(rationals, st.integers(1, 30))
def test_rounding_agrees_with_decimal_division(value, digits):
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    assert significant(value, digits) == context.divide(value.numerator, value.denominator)


@given(positives, st.integers(1, 30))
def test_a_rounded_root_brackets_its_square(square, digits):
    rounded = significant(square_root(square), digits)
    half = Fraction(10) ** rounded.as_tuple().exponent / 2
    assert (Fraction(rounded) - half) ** 2 <= square < (Fraction(rounded) + half) ** 2


@given(positives)
def test_a_root_times_itself_is_exact(square):
    assert multiply(square_root(square), square_root(square)) == square


def test_like_roots_add_exactly_and_unlike_ones_approximately():
    assert add(Root(Fraction(2)), Root(Fraction(8))) == Root(Fraction(18))
    assert isinstance(add(Root(Fraction(2)), Root(Fraction(3))), Approximate)
    assert compare(Root(Fraction(2), -1), Fraction(-7, 5)) == -1


def test_ties_go_away_from_zero():
    assert [significant(Fraction(v), 3) for v in ("74.25", "-74.25")] == [
        Decimal("74.3"),
        Decimal("-74.3"),
    ]
    assert brief(Fraction(29999, 3000)) == "10.00"


@pytest.mark.parametrize(
    ("value", "text", "exact"),
    [
        (Fraction(6, 10), "3/5 = 0.6", "3/5"),
        (Fraction(-1, 3), "−1/3 ≈ −0.3333", "-1/3"),
        (Root(Fraction(3, 5)), "about 0.7746", "sqrt(15)/5"),
        (Root(Fraction(4, 5), -1), "about −0.8944", "-2*sqrt(5)/5"),
    ],
)
def test_how_a_value_is_written(value, text, exact):
    assert (value_text(value), as_json(value)["exact"]) == (text, exact)


def test_integers_past_pythons_printing_limit():
    assert len(as_json(Fraction(10**5000 + 1))["exact"]) == 5001
