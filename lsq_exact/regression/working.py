"""Worked steps: formula, numbers, exact value and decimal, all from the one formula."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import (
    SPARE_DIGITS,
    Form,
    chain_of,
    decimal_form,
    linear_node,
    operand_form,
    result_forms,
)
from lsq_exact.exact.evaluate import evaluate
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
from lsq_exact.exact.values import MAX_DIGITS, Real, Undefined, Value, to_decimal
from lsq_exact.regression import quantities as q
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet

Writer = Callable[[Real, int], Form]

LONGEST_SUM = 8
# Past this many rows, a sum is given without its terms and a table is left out.
MOST_ROWS_WORKED = 200
# Nobody adds a column of fractions such as 27225/49.
_AWKWARD_DENOMINATOR = 12
_LOOKED_UP = ("tails", "critical_t", "critical_z", "rank")


@dataclass(frozen=True)
class WorkTable:
    headings: tuple[Node, ...]
    columns: tuple[Column, ...]


def step(problem: Problem, name: str, digits: int = PAGE_DIGITS) -> Chain:
    """b = Sxy/Sxx = 6/10 = 3/5 = 0.6. An undefined value's step stops at its formula."""
    if name == "line":
        return line_step(problem, digits)
    formula = problem.plan.get(name, Symbol(name))
    return worked(name, formula, problem.sheet, problem.notation.symbols, digits)


def worked(
    name: str, formula: Node, sheet: Sheet, symbols: Mapping[str, Node], digits: int = PAGE_DIGITS
) -> Chain:
    """A step by any formula, on any sheet."""
    value = sheet[name] if name in sheet else sheet.evaluate(formula)
    forms: list[Form] = [(symbols[name], True)] if name in symbols else []
    if name == "p" and formula != Symbol(name):
        forms.append((2 @ call("P", Symbol("T > |t|")), True))
    elif not is_looked_up(formula):
        forms.append((substitute(formula, symbols), True))
        if not isinstance(value, Undefined) and not isinstance(formula, Symbol):
            forms += _with_numbers(formula, sheet, digits)
    if isinstance(value, Column):
        cells, exact = _abbreviated(value, decimal_form, digits)
        forms.append((Matrix((cells,)), exact))
    elif not isinstance(value, Undefined):
        forms += result_forms(value, digits)
    return chain_of(forms)


def hint_steps(problem: Problem, name: str) -> tuple[Chain, ...]:
    """The formula, then the formula with numbers in it, stopping short of the answer."""
    if name == "line":
        return (equation(problem.notation.symbols["fitted"], line_formula(problem)),)
    formula = problem.plan.get(name)
    if formula is None or is_looked_up(formula):
        return ()
    letters = [(problem.notation.written(node), True) for node in (Symbol(name), formula)]
    numbers = _with_numbers(formula, problem.sheet, PAGE_DIGITS, _for_a_calculator)[:1]
    steps = chain_of(letters), chain_of(letters + ([] if isinstance(formula, Symbol) else numbers))
    return tuple(dict.fromkeys(chain for chain in steps if chain.links))


def put_in(formula: Node, sheet: Sheet, symbols: Mapping[str, Node]) -> Chain:
    """Sxx/Sxy = 10/6, and no further. A formula for a column stays in letters."""
    is_plain = not isinstance(sheet.evaluate(formula), Column)
    numbers = _with_numbers(formula, sheet, PAGE_DIGITS, _for_a_calculator)[:1] if is_plain else []
    return chain_of([(substitute(formula, symbols), True), *numbers])


def line_formula(problem: Problem) -> Node:
    rise = q.slope @ q.x
    return problem.notation.written(
        rise + q.intercept if problem.notation.slope_first else q.intercept + rise
    )


def line_form(problem: Problem, intercept: Real, slope: Real, digits: int | None = None) -> Form:
    terms: list[tuple[Real, Node | None]] = [(intercept, None), (slope, q.x)]
    return linear_node(reversed(terms) if problem.notation.slope_first else terms, digits)


def line_step(problem: Problem, digits: int = PAGE_DIGITS) -> Chain:
    coefficients = problem.real("intercept"), problem.real("slope")
    digits = max(digits, _digits_to_predict(problem)) if digits >= PAGE_DIGITS else digits
    exact, decimal = (line_form(problem, *coefficients, places) for places in (None, digits))
    forms = [exact, decimal] if exact[1] else [decimal]
    return chain_of([(problem.notation.symbols["fitted"], True), *forms])


def _digits_to_predict(problem: Problem) -> int:
    """Where x is far from 0, as years are, the two terms nearly cancel and need more digits."""
    ratio = problem.sheet.evaluate(q.slope * q.mean_x / q.sd_y)
    return min(to_decimal(ratio).adjusted() + 4, MAX_DIGITS) if isinstance(ratio, Real) else 0


def sse_of_line(problem: Problem, intercept: Real, slope: Real) -> Value:
    """For any line, by completing the square, so that it needs no pass over the rows."""
    a, b = Symbol("tried_intercept"), Symbol("tried_slope")
    formula = q.sse + q.n * (q.mean_y - a - b * q.mean_x) ** 2 + q.sxx * (b - q.slope) ** 2
    tried = {a.name: intercept, b.name: slope}
    value = evaluate(formula, lambda name: tried[name] if name in tried else problem[name])
    assert not isinstance(value, Column)
    return value


def sums_table(problem: Problem) -> WorkTable:
    """The columns that the route adds up on the way to the slope."""
    if problem.route == "sums":
        return _table(problem, q.x**2, q.x @ q.y, q.y**2)
    across, up = q.x - q.mean_x, q.y - q.mean_y
    return _table(problem, across, up, across**2, across @ up, up**2)


def residual_table(problem: Problem) -> WorkTable:
    return _table(problem, q.fitted, q.residuals, q.residuals**2)


def _table(problem: Problem, *formulas: Node) -> WorkTable:
    headings = (q.x, q.y, *formulas)
    columns = [problem.sheet.evaluate(heading) for heading in headings]
    return WorkTable(
        tuple(map(problem.notation.written, headings)),
        tuple(column for column in columns if isinstance(column, Column)),
    )


def is_looked_up(formula: Node) -> bool:
    return any(isinstance(node, Call) and node.function in _LOOKED_UP for node in walk(formula))


def _in_decimals(value: Real, digits: int) -> Form:
    return decimal_form(value, digits + SPARE_DIGITS)


def _for_a_calculator(value: Real, digits: int) -> Form:
    return (
        operand_form(value, digits) if isinstance(value, Fraction) else _in_decimals(value, digits)
    )


def _with_numbers(
    formula: Node, sheet: Sheet, digits: int, form: Writer = operand_form
) -> list[Form]:
    """The numbers put in, and then the operands of the last operation worked out."""
    if isinstance(formula, Call) and formula.function == "sum":
        return list(_terms_added(formula.arguments[0], sheet, digits))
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

    if isinstance(sheet.evaluate(formula), Column):
        return [] if formula == q.y - q.fitted else [(filled_in(formula), all(exactness))]
    forms = [(filled_in(formula), all(exactness))]
    if isinstance(formula, Operation) and formula.operator != "^":
        forms.append((map_children(formula, collapsed), all(exactness)))
    return forms


def _terms_added(term: Node, sheet: Sheet, digits: int) -> Iterator[Form]:
    rows = sheet["n"]
    if not isinstance(rows, Fraction) or rows > MOST_ROWS_WORKED:
        return
    column = sheet.evaluate(term)
    if isinstance(column, Column):
        awkward = any(
            v.denominator > _AWKWARD_DENOMINATOR and terminating(v) is None for v in column
        )
        terms, exact = _abbreviated(column, _in_decimals if awkward else operand_form, digits)
        yield added(terms), exact


def _abbreviated(column: Column, form: Writer, digits: int) -> tuple[tuple[Node, ...], bool]:
    """Every entry, or the first three and the last; and whether they are all exact."""
    whole = len(column) <= LONGEST_SUM
    rows = range(len(column)) if whole else (0, 1, 2, len(column) - 1)
    nodes, exactness = zip(*(form(column[row], digits) for row in rows), strict=True)
    return nodes if whole else (*nodes[:-1], DOTS, nodes[-1]), all(exactness)
