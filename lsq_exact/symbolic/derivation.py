"""From the sum of squares to the coefficients, for any model and a symbolic number of points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import sympy

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.tree import Chain, Node, Symbol, added, equation, total
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.quantities import (
    fitted,
    intercept,
    mean_x,
    mean_y,
    residuals,
    slope,
    sse,
    sum_x,
    sum_xx,
    sum_xy,
    sxx,
    sxy,
)
from lsq_exact.symbolic import moments
from lsq_exact.symbolic.forms import MINUS_TWO, Forms, formula, times
from lsq_exact.symbolic.scope import ANY_LINE, BEST_LINE, DEPARTURE, ERROR, Scope, require
from lsq_exact.symbolic.steps import (
    MOST_COEFFICIENTS,
    Derivation,
    Explained,
    derivative,
    in_notation,
    step,
)

_NUDGE = Symbol("h")

# For a reader with no calculus: what a nudge does, and then the derivative that it leads to.
_NUDGES: dict[Node, tuple[str, str, str]] = {
    intercept: (
        "derivative_intercept",
        "Lift the line by adding a small amount h to the intercept {intercept}: every residual "
        "falls by h, so the total becomes",
        "When h is tiny, h² is too small to matter, so {sse} changes by h times −2Σ{residuals}; "
        "that rate of change is called the derivative of {sse} with respect to {intercept}.",
    ),
    slope: (
        "derivative_slope",
        "Tilt the line by adding a small amount h to the slope {slope}: each residual falls by h "
        "times its own x, so the total becomes",
        "The h² part fades away as h shrinks, and what multiplies h is the rate at which {sse} "
        "changes with {slope}: its derivative.",
    ),
}


@cache
def derive(model: Model, notation: Notation) -> Derivation:
    """The derivation of a model's coefficients, with every line proved."""
    if not can_write_out(model):
        raise InputError(
            f"A derivation is written out for at most {MOST_COEFFICIENTS} coefficients, and this "
            f"model has {len(model.terms)}. Add --matrix, which covers any number."
        )
    return in_notation(f"Least squares for {described(model)}", _steps(model, notation), notation)


def can_write_out(model: Model) -> bool:
    """Whether a model has few enough coefficients to list its equations."""
    return len(model.terms) <= MOST_COEFFICIENTS


def described(model: Model) -> str:
    """A model in words: a straight line through the origin."""
    if model.predictors > 1:
        return f"{model.predictors} predictors" + ("" if model.intercept else " and no intercept")
    shape = f"a polynomial of degree {model.degree}" if model.degree > 1 else "a straight line"
    return shape + ("" if model.intercept else " through the origin")


def scope_of(forms: Forms) -> Scope:
    """The engine's residuals and SSE, about this model's fitted values."""
    return ANY_LINE if forms.model.is_line else ANY_LINE.where({fitted: forms.fitted})


def _steps(model: Model, notation: Notation) -> Iterator[Explained]:
    forms = Forms(model, notation)
    scope = scope_of(forms)
    yield from _criterion(forms, scope)
    yield from _derivatives(forms, scope)
    *leading, normal = _normal_equations(forms, scope)
    yield from (*leading, normal)
    if model.is_line:
        yield from _line_formulas(*normal.lines)
    elif forms.model.has_one_slope:
        yield _origin_formula(scope, *normal.lines)
    yield _minimum(forms, scope)


def _criterion(forms: Forms, scope: Scope) -> Iterator[Explained]:
    yield step(
        "criterion",
        "At each point the model predicts ŷ, and misses the observed y by the "
        "residual {residuals}.",
        scope.identity(fitted, forms.fitted),
        scope.identity(residuals, formula(residuals), forms.residual),
    )
    yield step(
        "criterion",
        "Square the misses so that they cannot cancel, and add them over all n points (Σ means "
        "“add up”): the best fit is the one that makes this total least.",
        scope.identity(sse, formula(sse), total(forms.residual**2)),
    )


def _derivatives(forms: Forms, scope: Scope) -> Iterator[Explained]:
    def rate(row: int, *ways: Node) -> Chain:
        sums = (MINUS_TWO @ forms.weighted_sum(row, residual) for residual in ways)
        return scope.identity(derivative(sse, forms.unknowns[row]), *sums)

    if not forms.model.has_one_slope:
        yield step(
            "derivatives",
            "Differentiate with respect to each coefficient: by the chain rule, {residuals}² "
            "gives 2{residuals} times the derivative of {residuals}, which is minus whatever that "
            "coefficient multiplies.",
            *(rate(row, residuals) for row in forms.rows),
        )
        return
    for row, unknown in enumerate(forms.unknowns):
        key, nudge, limit = _NUDGES[unknown]
        yield step(key, nudge, _nudged(forms, scope, row))
        yield step(key, limit, rate(row, residuals, forms.residual))


def _nudged(forms: Forms, scope: Scope, row: int) -> Chain:
    column, size = forms.columns[row], forms.gram(row)[row]
    first_order = 2 @ _NUDGE @ forms.weighted_sum(row, residuals)
    second_order = _NUDGE**2 @ size if column else size @ _NUDGE**2
    moved = total((residuals - (_NUDGE @ column if column else _NUDGE)) ** 2)
    return scope.identity(moved, sse - first_order + second_order)


def _normal_equations(forms: Forms, scope: Scope) -> Iterator[Explained]:
    def lines(sides: Sequence[tuple[Node, Node | int]]) -> Iterator[Chain]:
        for unknown, (left, right) in zip(forms.unknowns, sides, strict=True):
            flat = equation(derivative(sse, unknown), 0)
            yield scope.rearranged(flat, left, right, *forms.unknowns)

    rows = forms.rows
    residual = forms.residual if forms.model.has_one_slope else residuals
    yield step(
        "normal_equations",
        "Where {sse} is least, no nudge up or down can lower it, so every rate of change is zero; "
        "write that down, and divide by −2.",
        *lines([(forms.weighted_sum(row, residual), 0) for row in rows]),
    )
    if forms.model.has_one_slope:
        constant = ", remembering that {intercept} added once for each point is n{intercept}"
        yield step(
            "normal_equations",
            f"Multiply out and add up each part by itself{constant * forms.model.intercept}.",
            *lines([(forms.summed_apart(row), 0) for row in rows]),
        )
    move = (
        "Move"
        if forms.model.has_one_slope
        else "Write {residuals} out, add up each part by itself, and move"
    )
    yield step(
        "normal_equations",
        f"{move} the sum with y in it to the other side, to get the normal "
        + ("equations, one for each unknown." if rows[1:] else "equation."),
        *lines([(added(forms.left_terms(row)), forms.right_side(row)) for row in rows]),
    )


def _line_formulas(first: Chain, second: Chain) -> Iterator[Explained]:
    _solves_to_the_engines_formulas(first, second)
    unknowns = intercept, slope
    yield step(
        "intercept_formula",
        "Divide the first equation by n, which turns the sums into the means x̄ and ȳ, and then "
        "get {intercept} by itself.",
        ANY_LINE.rearranged(first, intercept + slope * mean_x, mean_y, *unknowns),
        ANY_LINE.rearranged(first, intercept, formula(intercept), *unknowns),
    )
    scope = BEST_LINE.freeing(slope)
    spread, together = sum_xx - mean_x @ sum_x, sum_xy - mean_y @ sum_x
    yield step(
        "slope_formula",
        "Put that in place of {intercept} in the second equation, and gather the terms in {slope}.",
        scope.rearranged(second, formula(intercept) @ sum_x + slope @ sum_xx, sum_xy, slope),
        scope.rearranged(second, slope @ spread, together, slope),
    )
    yield step(
        "slope_formula",
        "The bracket and the right-hand side have names: they are what {sxx}, the spread of x, "
        "and {sxy}, how x and y move together, come to when multiplied out.",
        scope.identity(sxx, formula(sxx), spread),
        scope.identity(sxy, formula(sxy), together),
    )
    yield step(
        "slope_formula",
        "Divide by {sxx}, which is more than zero unless every x is the same.",
        scope.rearranged(second, slope * sxx, sxy, slope),
        scope.rearranged(second, slope, formula(slope), slope),
    )


def _solves_to_the_engines_formulas(*normal: Chain) -> None:
    """SymPy solves the equations for itself, and must arrive at what the engine evaluates."""
    system = [ANY_LINE.value(line.first - line.parts[-1]) for line in normal]
    (solution,) = sympy.linsolve(system, ANY_LINE.value(intercept), ANY_LINE.value(slope))
    for unknown, found in zip((intercept, slope), solution, strict=True):
        agrees = moments.is_zero(found - BEST_LINE.value(unknown))
        require(agrees, equation(unknown, formula(unknown)))


def _origin_formula(scope: Scope, normal: Chain) -> Explained:
    return step(
        "slope_formula",
        "Divide by Σx², which is more than zero unless every x is 0.",
        scope.rearranged(normal, slope, sum_xy / sum_xx, slope),
    )


def _minimum(forms: Forms, scope: Scope) -> Explained:
    # Σde is a combination of the normal equations' sums, whatever change to the model d is.
    cross, nudges = total(DEPARTURE @ residuals), [Symbol("h", str(row)) for row in forms.rows]
    combination = added(h @ forms.weighted_sum(row, residuals) for row, h in enumerate(nudges))
    scope.where({DEPARTURE: added(map(times, forms.columns, nudges))}).identity(cross, combination)

    any_residuals = Scope({sse: formula(sse), residuals: ERROR})
    at_the_solution = replace(any_residuals, vanishing=(cross,))
    moved, extra = total((residuals - DEPARTURE) ** 2), total(DEPARTURE**2)
    return step(
        "minimum",
        "No other choice does better: it would move each prediction by some amount d, but "
        "with every derivative zero Σd{residuals} is zero too, so the total could only grow.",
        any_residuals.identity(moved, sse - 2 @ cross + extra),
        at_the_solution.ordered(moved, sse + extra, sign="≥", bound=sse),
    )
