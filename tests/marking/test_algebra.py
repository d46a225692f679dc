import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsq_exact.marking.algebra.questions import (
    TARGETS,
    algebra_answer,
    algebra_hints,
    algebra_prompt,
    algebra_working,
    mark_algebra,
)
from lsq_exact.regression.notation import Notation

NOTATIONS = ["a+bx", "b0+b1x,SSxy,RSS", "mx+c,SP", "mx+b", "ax+b"]

RIGHT = {
    "criterion": [
        "sum((y - a - b*x)^2)",
        "sum(y-a-bx)^2",
        "S(a,b) = Σ(yᵢ − (a + bxᵢ))²",
        r"SSE = \sum_{i=1}^{n} (a + b x_i - y_i)^2",
        "Σe² = Σ(y − a − bx)²",
        "Σy² + na² + b²Σx² − 2aΣy − 2bΣxy + 2abΣx",
        "minimise sum((yi - a - b xi)**2)",
    ],
    "derivative_intercept": [
        "-2 sum(y - a - bx)",
        "dS/da = Σ2(y − a − bx)(−1)",
        r"\frac{\partial SSE}{\partial a} = 2\sum (a + b x_i - y_i)",
        "d/da SSE = -2Σy + 2na + 2bΣx",
        "-2n(ybar - a - b xbar)",
        "∂SSE/∂a = −2Σ(y − ŷ) = 0",
    ],
    "derivative_slope": [
        "-2*sum(x*(y-a-b*x))",
        "Σ−2x(y−a−bx)",
        "-2Σ(y-a-bx)x",
        "2(aΣx + bΣx² − Σxy)",
    ],
    "normal_intercept": [
        "Σy = na + bΣx",
        "-2Σ(y-a-bx) = 0",
        "ybar = a + b xbar",
        "Σa + Σbx = Σy",
        "a = (Σy - bΣx)/n",
        "∂SSE/∂a = 0 => sum(y) = n*a + b*sum(x)",
        "(1) Σe = Σy − na − bΣx = 0",
    ],
    "normal_slope": [
        "sum(xy) = a sum(x) + b sum(x^2)",
        "Σx(y − a − bx)/n = 0",
        "b = (Σxy - aΣx)/Σx^2",
        "a n xbar + b Σx² = Σxy",
    ],
    "intercept_formula": [
        "ybar - b*xbar",
        "a = (Σy - bΣx)/n",
        "ȳ − (Sxy/Sxx)x̄ = a",
        "a = (ΣyΣx² − ΣxΣxy)/(nΣx² − (Σx)²)",
        r"\hat{a} = \bar{y} - \hat{b}\bar{x}",
        "mean(y) - b mean(x)",
    ],
    "slope_formula": [
        "Sxy/Sxx",
        "b = Σ(x − x̄)(y − ȳ)/Σ(x − x̄)²",
        "b = (nΣxy − ΣxΣy)/(nΣx² − (Σx)²)",
        "(Σxy − ΣxΣy/n)/(Σx² − (Σx)²/n)",
        "b = r s_y/s_x",
        "r sqrt(Syy/Sxx)",
        "cov(x, y)/var(x)",
        "b = Σ(x − xbar)y/Σ(x − xbar)x",
        r"b = \frac{S_{xy}}{S_{xx}}",
        "b = (Σxy − aΣx)/Σx² = Sxy/Sxx",
    ],
}
FAULTY = [
    ("criterion", "sum(y - a - bx)", "unsquared"),
    ("criterion", "Σ|y - a - bx|", "absolute"),
    ("criterion", "sum((y - a + b*x)^2)", "bracket-sign"),
    ("criterion", "SSE", "restated"),
    ("criterion", "SSE = SSE", "restated"),
    ("derivative_intercept", "2 sum(y - a - bx)", "sign"),
    ("derivative_intercept", "-2Σy + 2a + 2bΣx", "sum-of-constant"),
    ("derivative_intercept", "∂SSE/∂a", "restated"),
    ("derivative_intercept", "-2Σ(y-a-bx) = -2Σy + 2a + 2bΣx", "sum-of-constant"),
    ("derivative_slope", "-2Σ(y - a - bx)", "missing-x"),
    ("derivative_slope", "-2x sum(y - a - bx)", "x-outside-sum"),
    ("normal_intercept", "a + bΣx = Σy", "sum-of-constant"),
    ("normal_intercept", "0 = 0", "trivial"),
    ("normal_intercept", "Σa = na", "trivial"),
    ("normal_intercept", "dSSE/da = 0", "restated"),
    ("normal_intercept", "y = a + bx", "no-sum"),
    ("normal_slope", "aΣx + bΣx² = ΣxΣy", "product-of-sums"),
    ("normal_slope", "aΣx + b(Σx)² = Σxy", "square-of-sum"),
    ("normal_slope", "na + bΣx = Σy", "missing-x"),
    ("normal_slope", "ΣxΣ(y - a - bx) = 0", "missing-x"),
    ("intercept_formula", "a = ybar + b xbar", "intercept-plus"),
    ("intercept_formula", "a = a", "restated"),
    ("intercept_formula", "a = yhat - bx", "restated"),
    ("slope_formula", "b = Σ(x − x̄)²/Σ(x − x̄)(y − ȳ)", "inverted-ratio"),
    ("slope_formula", "Sxy/sqrt(Sxx Syy)", "r-for-slope"),
    ("slope_formula", "0 = 0", "trivial"),
]
UNFINISHED = [
    ("criterion", "Σ(y − ŷ)²"),
    ("derivative_intercept", "Σ(y - a - bx) = 0"),
    ("normal_slope", "b = Sxy/Sxx"),
    ("intercept_formula", "na + bΣx = Σy"),
    ("slope_formula", "b = (Σxy − aΣx)/Σx²"),
]
UNREADABLE = [
    "",
    "(a+b+x)^9999",
    "9^9^9",
    "1e999999999",
    "__import__('os')",
    "Sxy/(Σx - n xbar)",
    "1/0",
    "sqrt(9^999 + 2) a",
    "Σ(a+b+x+y+n+xbar+ybar+Sxx+Sxy+Syy)^6",
    "+".join(f"1/(a+{k}b+x)" for k in range(20)),
    "a" * 5000,
]


def mark(target, typed):
    return mark_algebra(target, typed, Notation())


@pytest.mark.parametrize("name", NOTATIONS)
@pytest.mark.parametrize("target", TARGETS)
def test_its_own_answer_earns_full_marks_in_every_notation(target, name):
    notation = Notation.named(name)
    assert mark_algebra(target, algebra_answer(target, notation), notation).verdict == "exact"
    assert "{" not in algebra_prompt(target, notation) + "".join(algebra_hints(target, notation))
    assert algebra_working(target, notation)


@pytest.mark.parametrize(("target", "typed"), [(t, a) for t in RIGHT for a in RIGHT[t]])
def test_a_right_answer_counts_in_any_form(target, typed):
    assert mark(target, typed).verdict == "exact"


@pytest.mark.parametrize(("target", "typed", "slip"), FAULTY)
def test_a_usual_fault_is_named(target, typed, slip):
    marked = mark(target, typed)
    assert (marked.verdict, marked.slips) == ("wrong", (slip,))
    assert marked.remedy == algebra_answer(target, Notation())
    assert marked.remedy not in marked.message


@pytest.mark.parametrize("target", TARGETS)
def test_no_listed_fault_is_right_or_hidden_by_another(target):
    ending = " = 0" if TARGETS[target].kind == "equation" else ""
    for fault in TARGETS[target].faults:
        assert mark(target, fault.gives + ending).slips == (fault.key,)


@pytest.mark.parametrize(("target", "typed"), UNFINISHED)
def test_a_true_but_unfinished_answer_is_asked_for_again(target, typed):
    assert mark(target, typed).verdict == "imprecise"


@pytest.mark.parametrize("typed", UNREADABLE, ids=lambda typed: typed[:20])
def test_what_cannot_be_worked_out_is_refused_with_a_reason(typed):
    marked = mark("slope_formula", typed)
    assert marked.verdict == "unreadable"
    assert marked.message


def test_the_letters_follow_the_notation():
    calculator = Notation.named("ax+b")
    assert mark_algebra("intercept_formula", "b = ybar - a xbar", calculator).credited
    assert not mark_algebra("intercept_formula", "a = ybar - b xbar", calculator).credited


def test_an_equation_may_not_be_scaled_by_an_unknown_or_by_zero():
    assert not mark("normal_intercept", "a(na + bΣx) = aΣy").credited
    assert not mark("normal_intercept", "0(na + bΣx) = 0Σy").credited


@given(st.lists(st.integers(-9, 9), min_size=3, max_size=3))
def test_an_equation_is_right_just_when_it_is_a_multiple(factors):
    i, j, k = factors
    typed = f"({i})aΣx + ({j})bΣx² = ({k})Σxy"
    assert mark("normal_slope", typed).credited == (i == j == k != 0)


PIECES = ["a", "b", "x", "y", "n", "r", "e", "Sxx", "xbar", "2", "0", "Σ", "√", "^2", "^-1", "abs"]


@given(st.sampled_from(list(TARGETS)), st.lists(st.sampled_from(PIECES + list("+-/()= "))))
def test_any_jumble_gets_a_verdict_with_a_message(target, pieces):
    marked = mark(target, "".join(pieces))
    assert marked.credited or marked.message


def test_asking_a_question_does_not_load_sympy():
    script = (
        "import sys; from lsq_exact.marking.algebra.questions import *;"
        "algebra_answer('criterion', Notation()); sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_capital_s_that_may_mean_a_sum_is_asked_about():
    assert mark_algebra("normal_intercept", "na + b Sx = Sy", Notation()).verdict == "unreadable"
    assert mark_algebra("slope_formula", "r*Sy/Sx", Notation()).verdict == "exact"
