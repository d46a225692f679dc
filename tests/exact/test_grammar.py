from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import constant, evaluate
from lsq_exact.exact.grammar import parse
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Operation, Symbol, as_node, call, sqrt
from lsq_exact.exact.values import Undefined, compare

NAMES = {name: Symbol(name) for name in ("a", "b", "x", "y", "n", "xbar")}
VALUES = {"x": Column([1, 2, 4]), "y": Column([3, 5, 6]), "n": 3, "a": 2, "b": 5, "xbar": 7}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("2 1/5", "11/5"),
        ("-87 1/7", "-610/7"),
        ("4.5²", "81/4"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2^-1", "1/2"),
        ("8/4/2", "1"),
        ("√16/2", "2"),
        ("1.447,86", "1447.86"),
        ("4,33,750", "433750"),
        ("0.46̅", "7/15"),
        (r"2\frac{1}{5}", "11/5"),
    ],
)
def test_numbers_mean_what_a_person_means(typed, value):
    assert constant(parse(typed)) == Fraction(value)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("Σxy", 37),
        ("ΣxΣy/n", Fraction(98, 3)),
        ("Σx²", 21),
        ("sum(x)^2", 49),
        ("sum(y - a)^2", 26),
        ("Σa", 6),
        (r"\sum_{i=1}^{n} (x_i - \bar{x})y_i", -61),
        ("3/5b", 3),
    ],
)
def test_the_reach_of_a_sum(typed, value):
    def lookup(name):
        return VALUES[name] if name in "xy" else Fraction(VALUES[name])

    assert evaluate(parse(typed, NAMES), lookup) == value


@pytest.mark.parametrize(
    "typed",
    [
        "9^9^9",
        "1e999999999",
        "(a+b+x)^9999",
        "(a+b+x)^7",
        "((9^999)^999)^999",
        "2^x",
        "(" * 40 + "1" + ")" * 40,
        "-" * 200 + "1",
        "1+" * 400 + "1",
        "9" * 1001,
        "1" + " " * 5000,
        "__import__('os')",
        "6/2√15",
    ],
    ids=lambda typed: typed[:20],
)
def test_what_is_too_large_or_unclear_is_refused(typed):
    with pytest.raises(UnreadableError):
        parse(typed, NAMES)


def grown(trees):
    operators = st.sampled_from(["+", "-", "*", "", "/"])
    return st.one_of(
        st.builds(Operation, operators, trees, trees),
        trees.map(lambda tree: call("neg", tree)),
        trees.map(lambda tree: tree**2),
        trees.map(sqrt),
    )


@settings(max_examples=400)
@given(st.recursive(st.integers(-9, 30).map(as_node), grown, max_leaves=6))
def test_a_printed_formula_reads_back_with_the_same_value(tree):
    value, again = constant(tree), constant(parse(show(tree)))
    if isinstance(value, Undefined):
        assert isinstance(again, Undefined)
    else:
        assert compare(value, again) == 0, show(tree)
