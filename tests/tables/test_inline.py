from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.inline import column_of


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1,2,3", "1 2 3"),
        ("100,200,300,", "100 200 300"),
        ("1, 2, 3", "1 2 3"),
        (" 1 2\n3 ", "1 2 3"),
        ("1,5; 2,5", "1.5 2.5"),
        ("1,5 2 2,5", "1.5 2 2.5"),
        ("1 200; 3", "1200 3"),
        ("1,200.5; 3,000", "1200.5 3000"),
        ("1.234,5.678", "1.234 5.678"),
        ("[1, 2]", "1 2"),
        ("c(1,2)", "1 2"),
        ("np.array([1., 2.])", "1 2"),
        ("1/2,-3/4,0.1", "1/2 -3/4 1/10"),
        ("−3", "-3"),
        ("1e3", "1000"),
        ("$5, $6", "5 6"),
    ],
)
def test_typed_lists(typed, expected):
    assert list(column_of(typed, "x")) == [Fraction(word) for word in expected.split()]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "no values"),
        ("1,,2", "Value 2 .* is missing"),
        ("1,two", 'Value 2 .*"two" is not a number'),
        ("1,5, 2,5", "more than one way"),
        ("1,2 3", "more than one way"),
        ("1, 2 300", "more than one way"),
        ("1,000,2,000", "more than one way"),
        ("1 000 2 000", "more than one way"),
        ("1,200; 2,500", "decimal or thousands"),
        ("1.234; 2,5", "decimal or thousands"),
        ("1/0", "divides by zero"),
        ("1e999999999", "exponent"),
        ("1/" + "7" * 5000, "too long"),
        (",".join(f"1/{n}" for n in range(1, 9000)), "common denominator"),
    ],
    ids=lambda value: value[:20],
)
def test_doubtful_lists_are_refused(typed, message):
    with pytest.raises(InputError, match=message):
        column_of(typed, "x")


@pytest.mark.parametrize(
    "values",
    [
        [0.1, 2],
        ("0.1", " 2 "),
        [Decimal("1E-1"), Fraction(2)],
        iter([Fraction(1, 10), np.int8(2)]),
        np.array([0.1, 2]),
        np.array([0.1, 2], dtype="float32"),
        pd.Series([0.1, 2], index=[5, 3], dtype="float32"),
        pd.Series([0.1, 2], dtype="Float64"),
        pd.Series(["0.1", "2"]),
    ],
)
def test_python_values_are_read_as_they_print(values):
    assert list(column_of(values, "x")) == [Fraction(1, 10), 2]


@pytest.mark.parametrize(
    "value", [None, float("nan"), float("inf"), True, np.True_, pd.NA, "a", 1j, [1], (1,), b"1"]
)
def test_a_value_that_is_not_a_number_is_refused_with_its_position(value):
    with pytest.raises(InputError, match="Value 2 of x"):
        column_of([1, value], "x")


@pytest.mark.parametrize(
    "values",
    [
        b"123",
        5,
        {1, 2},
        np.ones((2, 2)),
        pd.DataFrame({1: [1, 2]}),
        np.array(["2020-01-05"], dtype="datetime64[ns]"),
        [10**5000],
    ],
    ids=lambda values: type(values).__name__,
)
def test_what_is_not_a_sequence_of_numbers_is_refused(values):
    with pytest.raises(InputError):
        column_of(values, "x")
