from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Symbol, equation, sqrt, total
from lsq_exact.regression import quantities as q
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.symbolic import derivation, matrix_form
from lsq_exact.symbolic.derivation import derive
from lsq_exact.symbolic.elimination import eliminate
from lsq_exact.symbolic.matrix_form import BETA, X, derive_in_matrices, matrix_identity
from lsq_exact.symbolic.proofs import PROOFS, prove
from lsq_exact.symbolic.scope import ANY_LINE, BEST_LINE, FalseLineError
from lsq_exact.symbolic.steps import derivative


def lines(result):
    return [show(line) for step in result.steps for line in step.lines]


def test_the_straight_line_goes_from_the_criterion_to_the_formulas():
    result = derive(Model(), Notation())
    assert list(dict.fromkeys(step.key for step in result.steps)) == [
        "criterion",
        "derivative_intercept",
        "derivative_slope",
        "normal_equations",
        "intercept_formula",
        "slope_formula",
        "minimum",
    ]
    assert {
        "SSE = Σe² = Σ(y − a − bx)²",
        "∂SSE/∂b = −2Σxe = −2Σx(y − a − bx)",
        "na + bΣx = Σy",
        "aΣx + bΣx² = Σxy",
        "a = ȳ − b·x̄",
        "b = Sxy/Sxx",
    } <= set(lines(result))


@pytest.mark.parametrize(
    ("model", "line"),
    [
        (Model(intercept=False), "b = Σxy/Σx²"),
        (Model(degree=2), "b₀Σx² + b₁Σx³ + b₂Σx⁴ = Σx²y"),
        (Model(degree=2, intercept=False), "b₁Σx² + b₂Σx³ = Σxy"),
        (Model(predictors=2), "b₀Σx₂ + b₁Σx₁x₂ + b₂Σx₂² = Σx₂y"),
    ],
)
def test_other_models_reach_their_normal_equations(model, line):
    assert line in lines(derive(model, Notation()))
    assert "β = (XᵀX)⁻¹Xᵀy" in lines(derive_in_matrices(model, Notation()))


def test_lines_and_sentences_use_the_notation():
    result = derive(Model(), Notation.named("mx+c,SSxy,RSS"))
    assert {"ŷ = mx + c", "m = SSxy/SSxx"} <= set(lines(result))
    assert not any("SSE" in step.why or "{" in step.why for step in result.steps)


def test_a_model_too_long_to_write_out_has_the_matrix_form():
    with pytest.raises(InputError, match="--matrix"):
        derive(Model(predictors=50), Notation())
    assert "XᵀXβ = Xᵀy" in lines(derive_in_matrices(Model(predictors=50), Notation()))


ENDINGS = {
    "minimum": "SSE = Syy − Sxy²/Sxx",
    "hessian": "det(H) = 4nΣx² − 4(Σx)² = 4n·Sxx > 0",
    "residual-sum": "Σe = 0",
    "fitted-sum": "Σŷ = Σy",
    "means": "a + b·x̄ = ȳ − b·x̄ + b·x̄ = ȳ",
    "shortcut": "Sxy = Σxy − ΣxΣy/n",
    "decomposition": "= explained + SSE",
    "r-squared": "= r²",
    "slope-from-r": "= Sxy/Sxx = b",
    "t-tests": "t = r·√(n − 2)/√(1 − r²)",
    "two-lines": "b·d = Sxy²/(Sxx·Syy) = r²",
    "unbiased": "E(b) = β + E(Σwε) = β",
    "variance": "= σ²/Sxx",
    "gauss-markov": "Var(g) = Var(b) + σ²Σd² ≥ Var(b)",
}


@pytest.mark.parametrize("name", PROOFS)
def test_each_proof_reaches_its_result(name):
    assert any(line.endswith(ENDINGS[name]) for line in lines(prove(name, Notation())))


FIRST = equation(q.n @ q.intercept + q.slope @ q.sum_x, q.sum_y)
FALSE_LINES = {
    "lost sign": lambda: ANY_LINE.identity(derivative(q.sse, q.intercept), 2 @ total(q.residuals)),
    "product of sums": lambda: ANY_LINE.identity(q.sum_xy, q.sum_x @ q.sum_y),
    "true only of the best line": lambda: ANY_LINE.identity(total(q.residuals), 0),
    "true only of exercise 1": lambda: BEST_LINE.identity(q.slope, q.r2),
    "true only if r is positive": lambda: BEST_LINE.identity(q.r, sqrt(q.r2)),
    "a false later link": lambda: BEST_LINE.identity(q.sst, q.syy, q.sse),
    "either sign": lambda: BEST_LINE.ordered(q.sxy, sign="≥", bound=0),
    "may be zero": lambda: BEST_LINE.ordered(q.sxy**2, sign=">", bound=0),
    "bad rearrangement": lambda: ANY_LINE.rearranged(FIRST, q.intercept, q.mean_y, q.intercept),
    "empty equation": lambda: ANY_LINE.rearranged(FIRST, q.n, q.n, q.intercept),
    "matrix sign": lambda: matrix_identity(q.residuals, q.y + X @ BETA),
    "matrix square": lambda: matrix_identity(q.sse, q.y ** Symbol("T") @ q.y),
}


@pytest.mark.parametrize("name", FALSE_LINES)
def test_a_false_line_is_rejected(name):
    with pytest.raises(FalseLineError):
        FALSE_LINES[name]()


def test_a_wrong_formula_in_the_engine_stops_the_derivation(monkeypatch):
    monkeypatch.setattr(derivation, "BEST_LINE", BEST_LINE.where({q.slope: q.sxy / q.syy}))
    with pytest.raises(FalseLineError):
        derive.__wrapped__(Model(), Notation())


def test_wrong_normal_equations_stop_the_matrix_form(monkeypatch):
    monkeypatch.setattr(matrix_form, "_CROSS", 2 @ matrix_form._CROSS)
    with pytest.raises(FalseLineError):
        derive_in_matrices.__wrapped__(Model(), Notation())


def eliminated(rows):
    return eliminate(
        [list(map(Fraction, row)) for row in rows], list(map(Symbol, "abc"[: len(rows)]))
    )


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([[5, 15, 20], [15, 55, 66]], "subtract 3 times the first equation from the second"),
        ([[8, 36, 594], [36, 204, 2820]], "9 times the first equation from 2 times the second"),
        ([[3, -3, 1], [-3, 5, 2]], "add the first equation to the second"),
        ([[3, 0, 6], [0, 2, 1]], "Only b is left"),
    ],
)
def test_elimination_goes_as_it_would_by_hand(rows, words):
    assert words in eliminated(rows)[0].why


def test_a_system_with_no_single_solution_is_refused():
    with pytest.raises(InputError, match="do not fix b"):
        eliminated([[2, 4, 1], [4, 8, 2]])


@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=3, max_size=8))
def test_elimination_agrees_with_numpy(points):
    x, y = np.array(points).T
    assume(len(set(x)) > 2)
    design = np.vander(x, 3, increasing=True)
    rows = np.column_stack([design.T @ design, design.T @ y]).tolist()
    answers = [step.lines[-1].parts[-1] for step in eliminated(rows)[-3:]]
    found = [float(show(answer).replace("−", "-")) for answer in answers]
    assert found == pytest.approx(np.polyfit(x, y, 2), rel=1e-3, abs=1e-9)
