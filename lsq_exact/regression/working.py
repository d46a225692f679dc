"""Worked steps: formula, numbers, exact value and decimal, all from the one formula."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import TypeVar

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import (
    SPARE_DIGITS,
    Form,
    chain_of,
    decimal_form,
    is_all_exact,
    linear_node,
    operand_form,
    result_forms,
    writing_numbers,
)
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import PAGE_DIGITS, terminating
from lsq_exact.exact.tree import (
    DOTS,
    Call,
    Chain,
    Matrix,
    Node,
    Operation,
    Symbol,
    added,
    call,
    equation,
    is_call,
    map_children,
    sqrt,
    substitute,
    walk,
)
from lsq_exact.exact.values import MAX_DIGITS, Real, Undefined, to_decimal
from lsq_exact.regression import quantities as q
from lsq_exact.regression.formulas.general import normal_equation, summed_terms
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import Quantity
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.wording import listed

Writer = Callable[[Real, int], Form]
Item = TypeVar("Item")

LONGEST_SUM = 8
# Past this many rows, a sum is given without its terms and a table is left out.
MOST_ROWS_WORKED = 200
# Nobody adds a column of fractions such as 27225/49.
_AWKWARD_DENOMINATOR = 12


@dataclass(frozen=True)
class WorkTable:
    """Columns to work out row by row, and add up."""

    headings: tuple[Node, ...]
    columns: tuple[Column, ...]
    # So many columns at its left are the data.
    data_columns: int = 2


def step(problem: Problem, name: str, digits: int = PAGE_DIGITS) -> Chain:
    """A line of working: b = Sxy/Sxx = 6/10 = 3/5 = 0.6. It stops short of an undefined value."""
    quantity, formula = problem.quantities.get(name), problem.plan.get(name, Symbol(name))
    with writing_numbers(problem.settings.numbers):
        if quantity and quantity.form == "equation":
            return equation_step(problem, name, digits)
        if quantity and quantity.form == "interval":
            return _interval_step(problem, quantity, digits)
        return worked(name, formula, problem.sheet, problem.symbols, digits)


def worked(
    name: str, formula: Node, sheet: Sheet, symbols: Mapping[str, Node], digits: int = PAGE_DIGITS
) -> Chain:
    """A step by any formula, on any sheet."""
    value = sheet[name] if name in sheet else sheet.evaluate(formula)
    forms: list[Form] = [(symbols[name], True)] if name in symbols else []
    if not is_looked_up(formula):
        forms.append((substitute(formula, symbols), True))
        if not isinstance(value, Undefined) and not isinstance(formula, Symbol):
            forms += _with_numbers(formula, sheet, digits)
    elif name in sheet.table and (in_letters := sheet.table[name].in_letters):
        forms.append((in_letters, True))
    if isinstance(value, Column):
        cells, exact = _abbreviated(value, cell_form, digits)
        forms.append((Matrix((cells,)), exact))
    elif not isinstance(value, Undefined):
        ending = result_forms(value, digits, name in sheet.table and sheet.table[name].headline)
        if forms and not forms[-1][1] and ending[0][1]:
            # After rounded working, "≈ 477/86" or "≈ 3" would hide that the result is exact.
            ending = [(call("exactly", ending[-1][0], ending[0][0]), False)]
        forms += ending
    return chain_of(forms)


def hint_steps(problem: Problem, name: str) -> tuple[Chain, ...]:
    """The formula, then the formula with numbers in it, stopping short of the answer."""
    quantity = problem.quantities[name]
    if quantity.form == "equation":
        return (equation(problem.symbols[name], equation_formula(problem, name)),)
    if quantity.form == "interval":
        return tuple(hint for part in quantity.parts for hint in hint_steps(problem, part)[-1:])
    formula = problem.plan.get(name)
    if formula is None or is_looked_up(formula):
        return ()
    letters = [(problem.written(node), True) for node in (Symbol(name), formula)]
    numbers = _first_numbers(formula, problem.sheet)
    steps = chain_of(letters), chain_of(letters + ([] if isinstance(formula, Symbol) else numbers))
    return tuple(dict.fromkeys(chain for chain in steps if chain.links))


def put_in(formula: Node, sheet: Sheet, symbols: Mapping[str, Node]) -> Chain:
    """A formula with its numbers in, and no further: Sxx/Sxy = 10/6. A column stays in letters."""
    is_plain = not isinstance(sheet.evaluate(formula), Column)
    numbers = _first_numbers(formula, sheet) if is_plain else []
    return chain_of([(substitute(formula, symbols), True), *numbers])


def equation_formula(problem: Problem, name: str = "line") -> Node:
    """An equation's right side in letters: a + bx, or mx + c."""
    quantity = problem.quantities[name]
    if not _is_a_sum(quantity):
        return problem.written(quantity.formula)
    terms = _in_written_order(problem, list(quantity.terms.items()))
    return problem.written(added(Symbol(b) @ term if term else Symbol(b) for b, term in terms))


def equation_form(
    problem: Problem, values: Sequence[Real], digits: int | None = None, name: str = "line"
) -> Form:
    """An equation's right side with values for its parts. With `digits`, they are decimals."""
    quantity = problem.quantities[name]
    if _is_a_sum(quantity):
        letters = [term and problem.written(term) for term in quantity.terms.values()]
        return linear_node(
            _in_written_order(problem, list(zip(values, letters, strict=True))), digits
        )
    forms = [decimal_form(value, digits) if digits else operand_form(value) for value in values]
    numbers = {part: node for part, (node, _) in zip(quantity.parts, forms, strict=True)}
    filled = substitute(quantity.formula, {**problem.symbols, **numbers})
    return _signs_merged(filled), all(exact for _, exact in forms)


def equation_step(problem: Problem, name: str = "line", digits: int = PAGE_DIGITS) -> Chain:
    """An equation with its numbers in: ŷ = 1/3 + (5/3)x ≈ 0.3333 + 1.667x."""
    values = [problem.real(part) for part in problem.parts(name)]
    digits = max(digits, _digits_to_predict(problem)) if digits >= PAGE_DIGITS else digits
    exact, decimal = (equation_form(problem, values, places, name) for places in (None, digits))
    forms = [decimal] if not exact[1] else [exact] if is_all_exact() else [exact, decimal]
    return chain_of([(problem.symbols[name], True), *forms])


def transformed_equation(problem: Problem, digits: int = PAGE_DIGITS) -> Chain:
    """The fitted equation with each transform written out: ln(ŷ) ≈ 0.05 + 0.7x."""
    columns = (*problem.model.named("x"), "line")
    written = {
        column: transform.of(problem.symbols[f"original_{column}"])
        for column, variable in zip(columns, (*problem.predictors, problem.y_variable), strict=True)
        if (transform := variable.transform)
    }
    letters = {**problem.symbols, **written}
    terms = [
        (problem.real(name), term and substitute(term, letters))
        for name, term in problem.quantities["line"].terms.items()
    ]
    left = written.get("line", problem.symbols["original_line"])
    return chain_of([(left, True), linear_node(_in_written_order(problem, terms), digits)])


def _is_a_sum(equation: Quantity) -> bool:
    """Whether each part multiplies a term, unlike those of y = A·eᵇˣ."""
    return any(equation.terms.values())


def _in_written_order(problem: Problem, terms: list[Item]) -> list[Item]:
    return terms[::-1] if problem.notation.slope_first and problem.model.has_one_slope else terms


def _signs_merged(node: Node) -> Node:
    """3 − 2·ln(x), rather than 3 + (−2)·ln(x)."""
    match node := map_children(node, _signs_merged):
        case Operation("+", left, Operation(times, Call("neg", (size,)), term)) if times in "*":
            return left - Operation(times, size, term)
    return node


def _interval_step(problem: Problem, interval: Quantity, digits: int) -> Chain:
    (low, exact), (high, _) = (decimal_form(problem.real(end), digits) for end in interval.parts)
    return chain_of([(problem.symbols[interval.name], True), (Matrix(((low, high),)), exact)])


def _digits_to_predict(problem: Problem) -> int:
    """Where x is far from 0, as years are, the two terms nearly cancel and need more digits."""
    ratio = problem.sheet.evaluate(q.slope * q.mean_x / q.sd_y)
    return min(to_decimal(ratio).adjusted() + 4, MAX_DIGITS) if isinstance(ratio, Real) else 0


def normal_equations(problem: Problem) -> list[list[Real]]:
    """The rows of XᵀX | Xᵀy."""
    rows = [normal_equation(problem.model, term) for term in problem.model.terms]
    if missing := [each.name for row in rows for each in row if each.name not in problem]:
        raise InputError(
            f"The normal equations need {listed(dict.fromkeys(missing), most=6)}, which those "
            "statistics do not give. Give them too, or use `lsq-tutor solve`."
        )
    return [[problem.real(each.name) for each in row] for row in rows]


def sums_table(problem: Problem) -> WorkTable:
    """The columns that the route adds up on the way to the slope."""
    if not problem.model.is_line:
        products = map(problem.model.product, summed_terms(problem.model))
        return _table(problem, *(p for p in products if p and not isinstance(p, Symbol)))
    if problem.route == "sums":
        return _table(problem, q.x**2, q.x @ q.y, q.y**2)
    across, up = q.x - q.mean_x, q.y - q.mean_y
    return _table(problem, across, up, across**2, across @ up, up**2)


def residual_table(problem: Problem) -> WorkTable:
    """The fitted values, the residuals and their squares."""
    return _table(problem, q.fitted, q.residuals, q.residuals**2)


def _table(problem: Problem, *formulas: Node) -> WorkTable:
    headings = (*map(Symbol, problem.model.named("x")), q.y, *formulas)
    columns = [problem.sheet.evaluate(heading) for heading in headings]
    return WorkTable(
        tuple(map(problem.written, headings)),
        tuple(column for column in columns if isinstance(column, Column)),
        problem.model.predictors + 1,
    )


def is_looked_up(formula: Node) -> bool:
    """Whether a formula needs a table or a machine, so that it has no arithmetic to show."""
    return any(isinstance(node, Call) and node.function in q.LOOKED_UP for node in walk(formula))


def cell_form(value: Real, digits: int = PAGE_DIGITS) -> Form:
    """An entry of a column, which is a decimal unless every number is to be exact."""
    return operand_form(value, digits) if is_all_exact() else decimal_form(value, digits)


def _in_decimals(value: Real, digits: int) -> Form:
    return decimal_form(value, digits + SPARE_DIGITS)


def _for_a_calculator(value: Real, digits: int) -> Form:
    return (
        operand_form(value, digits) if isinstance(value, Fraction) else _in_decimals(value, digits)
    )


def _first_numbers(formula: Node, sheet: Sheet) -> list[Form]:
    return list(islice(_with_numbers(formula, sheet, PAGE_DIGITS, _for_a_calculator), 1))


def _with_numbers(
    formula: Node, sheet: Sheet, digits: int, form: Writer = operand_form
) -> Iterator[Form]:
    """The numbers put in, and then the operands of the last operation worked out."""
    exactness: list[bool] = []

    def as_number(node: Node) -> Node:
        value = sheet.evaluate(node)
        if isinstance(value, Column | Undefined):
            return node if isinstance(node, Symbol) else filled_in(node)
        number, exact = form(value, digits)
        exactness.append(exact)
        return number

    def filled_in(node: Node) -> Node:
        if isinstance(node, Symbol) or is_call(node, "sum"):
            return as_number(node)
        return map_children(node, filled_in)

    def collapsed(node: Node) -> Node:
        if isinstance(node, Call) and node.function == "sqrt":
            return sqrt(as_number(node.arguments[0]))
        return as_number(node)

    if isinstance(formula, Call) and formula.function == "sum":
        yield from _terms_added(formula.arguments[0], sheet, digits)
    elif isinstance(sheet.evaluate(formula), Column):
        yield from [] if formula == q.y - q.fitted else [(filled_in(formula), all(exactness))]
    else:
        yield filled_in(formula), all(exactness)
        if isinstance(formula, Operation) and formula.operator != "^":
            yield map_children(formula, collapsed), all(exactness)
        elif is_call(formula, "sqrt"):
            yield collapsed(formula), all(exactness)


def _terms_added(term: Node, sheet: Sheet, digits: int) -> Iterator[Form]:
    rows = sheet["n"]
    if not isinstance(rows, Fraction) or rows > MOST_ROWS_WORKED:
        return
    column = sheet.evaluate(term)
    if isinstance(column, Column):
        awkward = not is_all_exact() and any(
            v.denominator > _AWKWARD_DENOMINATOR and terminating(v) is None for v in column
        )
        terms, exact = _abbreviated(column, _in_decimals if awkward else operand_form, digits)
        yield added(terms), exact


def _abbreviated(column: Column, form: Writer, digits: int) -> tuple[tuple[Node, ...], bool]:
    """Every entry, or the first three and the last; and whether they are all exact."""
    whole = len(column) <= LONGEST_SUM
    rows = range(len(column)) if whole else (0, 1, 2, len(column) - 1)
    nodes, exactness = zip(*(form(column.value(row), digits) for row in rows), strict=True)
    return nodes if whole else (*nodes[:-1], DOTS, nodes[-1]), all(exactness)
