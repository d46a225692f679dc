"""XᵀXβ = Xᵀy, proved for matrices of symbolic size."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise

import sympy

from lsq_exact.exact.tree import Call, Chain, Matrix, Node, Operation, Symbol, equation
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.quantities import residuals, sse, y
from lsq_exact.symbolic.derivation import can_write_out, described, scope_of
from lsq_exact.symbolic.forms import MINUS_TWO, Forms
from lsq_exact.symbolic.moments import Expr
from lsq_exact.symbolic.scope import ANY_LINE, OPERATIONS, require
from lsq_exact.symbolic.steps import Derivation, Explained, derivative, in_notation, step

X, BETA, _NUDGE, _T = map(Symbol, "XβhT")
_POINTS, _COEFFICIENTS = sympy.symbols("n p", integer=True, positive=True)
_LETTERS: Mapping[Node, Expr] = {
    X: sympy.MatrixSymbol("X", _POINTS, _COEFFICIENTS),
    y: sympy.MatrixSymbol("y", _POINTS, 1),
    BETA: sympy.MatrixSymbol("β", _COEFFICIENTS, 1),
    _NUDGE: sympy.MatrixSymbol("h", _COEFFICIENTS, 1),
}
_DEFINITIONS: Mapping[Node, Node] = {residuals: y - X @ BETA, sse: residuals**_T @ residuals}
_GRAM, _CROSS = X**_T @ X, X**_T @ y


@cache
def derive_in_matrices(model: Model, notation: Notation) -> Derivation:
    """The derivation of XᵀXβ = Xᵀy, and then the model's own entries."""
    steps = list(_general_steps())
    if can_write_out(model):
        steps.append(_entries(Forms(model, notation)))
    return in_notation("Least squares in matrix form", steps, notation)


def matrix_identity(*parts: Node) -> Chain:
    """A line of equal matrix expressions, once it is proved for any size."""
    line = equation(*parts)
    for left, right in pairwise(parts):
        require(_vanishes(left - right), line)
    return line


def _general_steps() -> Iterator[Explained]:
    residual, gradient = _DEFINITIONS[residuals], derivative(sse, BETA)
    yield step(
        "criterion",
        "Give X a row for each point and a column for each coefficient in β, so that Xβ lists the "
        "predictions and e lists the residuals.",
        matrix_identity(residuals, residual),
    )
    yield step(
        "criterion",
        "A column's transpose times itself is its sum of squares, and when that is multiplied out "
        "the two middle terms are the same number.",
        matrix_identity(sse, _DEFINITIONS[sse], residual**_T @ residual),
        matrix_identity(sse, y**_T @ y - 2 @ BETA**_T @ _CROSS + BETA**_T @ _GRAM @ BETA),
    )
    yield step(
        "derivatives",
        "Differentiate with respect to all the coefficients at once.",
        matrix_identity(
            gradient, MINUS_TWO @ _CROSS + 2 @ _GRAM @ BETA, MINUS_TWO @ X**_T @ residuals
        ),
    )
    normal = equation(_GRAM @ BETA, _CROSS)
    require(_vanishes(gradient - 2 @ (_GRAM @ BETA - _CROSS)), normal)
    yield step("normal_equations", "Set that to zero, to get the normal equations.", normal)
    solution = _GRAM**-1 @ _CROSS
    require(_vanishes(_GRAM @ solution - _CROSS), equation(BETA, solution))
    yield step(
        "solution",
        "If no column of X can be made from the others, XᵀX has an inverse, and there is just one "
        "solution.",
        equation(BETA, solution),
    )
    shift = X @ _NUDGE
    yield step(
        "minimum",
        "It is the minimum: add any h to β, and the middle term below is zero by the normal "
        "equations, while the last is a sum of squares.",
        matrix_identity(
            (residuals - shift) ** _T @ (residuals - shift),
            sse - 2 @ _NUDGE**_T @ X**_T @ residuals + shift**_T @ shift,
        ),
    )


def _entries(forms: Forms) -> Explained:
    left = Matrix(tuple(map(forms.gram, forms.rows))) @ _column(*forms.unknowns)
    right = _column(*map(forms.right_side, forms.rows))
    gradient = _column(*(derivative(sse, unknown) for unknown in forms.unknowns))
    scope_of(forms).identity(gradient, 2 @ (left - right))
    why = f"For {described(forms.model)}, the entries of XᵀXβ = Xᵀy are these sums."
    return step("entries", why, equation(left, right))


def _column(*entries: Node) -> Matrix:
    return Matrix(tuple((entry,) for entry in entries))


def _vanishes(node: Node) -> bool:
    gap = _value(node)
    # SymPy does not know that a 1 × 1 matrix is its own transpose.
    gap = gap + gap.T if gap.shape == (1, 1) else gap
    return bool(gap.doit().expand().doit().is_ZeroMatrix)


def _value(node: Node) -> Expr:
    match node:
        case Symbol():
            return _LETTERS[node] if node in _LETTERS else _value(_DEFINITIONS[node])
        case Operation("/", Call("partial", (function,)), Call("partial", (variable,))):
            return _value(function).doit().expand().diff(_value(variable))
        case Operation("^", base, exponent):
            return _value(base).T if exponent == _T else _value(base) ** _value(exponent)
        case Operation(sign, left, right):
            return OPERATIONS[sign](_value(left), _value(right))
    return ANY_LINE.value(node)
