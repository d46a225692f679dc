"""The working of a general model: its normal equations, their solution and the fit."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from lsq_exact.exact.display import chain_of, decimal_form, linear_node, operand_form, stated
from lsq_exact.exact.rounding import JSON_DIGITS
from lsq_exact.exact.tree import Chain, Node, Symbol, added, equation, total
from lsq_exact.pages.solution.parts import coefficient_table, steps_with_reasons
from lsq_exact.pages.solution.scope import Scope
from lsq_exact.regression import quantities as q
from lsq_exact.regression.linear_model import (
    ModelFit,
    coefficient_symbols,
    symbols_of,
    term_symbols,
)
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.working import worked
from lsq_exact.render.document import Block, Heading, Maths, Table, maths, text

_MOST_EQUATIONS_ON_A_SHORT_PAGE = 8
_Y_HAT = Symbol("y", accent="hat")


def working(fit: ModelFit, scope: Scope, notation: Notation) -> Iterator[Block]:
    letters = coefficient_symbols(fit.model, notation)
    yield from _model(fit, letters)
    yield from _normal_equations(fit, scope, letters)
    yield Heading("The coefficients")
    estimates = zip(letters, fit.solution.estimates, strict=True)
    yield Maths(tuple(stated(letter, estimate, scope.digits) for letter, estimate in estimates))
    fitted = _fitted_equation(fit, scope.digits)
    yield maths(fitted)
    if fit.model.degree > 1 and fitted.links[0][0] == "≈":
        yield text("Powers magnify rounding: predict with --predict, or take more --digits.")
    yield from coefficient_table(fit, scope.digits, with_intervals=scope.everything)
    yield from _quality(fit, scope.digits, symbols_of(fit, notation))


def _model(fit: ModelFit, letters: Sequence[Node]) -> Iterator[Block]:
    terms = term_symbols(fit.model)
    parts = (letter @ term if term else letter for letter, term in zip(letters, terms, strict=True))
    yield Heading("The model")
    yield maths(equation(_Y_HAT, added(parts)))
    if fit.model.predictors > 1:
        named = zip(filter(None, terms), fit.data.x_variables, strict=True)
        yield Table((), tuple((term, f"is {x.label}") for term, x in named), align="ll")


def _normal_equations(fit: ModelFit, scope: Scope, letters: Sequence[Node]) -> Iterator[Block]:
    yield Heading("The normal equations")
    if len(letters) > _MOST_EQUATIONS_ON_A_SHORT_PAGE and not scope.everything:
        yield text(f"There are {len(letters)}, one for each coefficient. --all prints them.")
        return
    yield text("The sum of the squared residuals is least where")
    yield Maths(tuple(_normal_equation(row, letters) for row in fit.solution.sums[:-1]))


def _normal_equation(row: Sequence[Fraction], letters: Sequence[Node]) -> Chain:
    """Long sums keep many digits, because the solution is sensitive to every one."""
    *left, right = row
    terms = list(zip(left, letters, strict=True))
    sides = [linear_node(terms), operand_form(right)]
    if not all(exact for _, exact in sides):
        sides = [linear_node(terms, JSON_DIGITS), decimal_form(right, JSON_DIGITS)]
    return chain_of(sides)


def _fitted_equation(fit: ModelFit, digits: int) -> Chain:
    terms = zip(fit.solution.estimates, term_symbols(fit.model), strict=True)
    return chain_of([(_Y_HAT, True), linear_node(terms, digits)])


def _quality(fit: ModelFit, digits: int, symbols: Mapping[str, Node]) -> Iterator[Block]:
    yield Heading("How well it fits")
    if not fit.model.intercept:
        yield text(
            "With no intercept, variation is measured from 0 and not from the mean. This is the "
            "uncentred R², which cannot be compared with that of a fit with an intercept."
        )
    spread = q.y - symbols["mean_y"] if fit.model.intercept else q.y
    sums = {"sse": total((q.y - _Y_HAT) ** 2), "sst": total(spread**2)}
    lines = {name: _sum_step(fit, symbols[name], name, sums[name], digits) for name in sums}
    for name in ("r2", "adjusted_r2", "s"):
        lines[name] = worked(name, fit.sheet.plan[name], fit.sheet, symbols, digits)
    yield from steps_with_reasons(fit, lines, symbols)


def _sum_step(fit: ModelFit, symbol: Node, name: str, formula: Node, digits: int) -> Chain:
    value = fit[name]
    assert isinstance(value, Fraction)
    return Chain(symbol, (("=", formula), *stated(symbol, value, digits).links))
