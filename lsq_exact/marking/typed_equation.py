"""The fitted equation of any model, typed in any arrangement, on either scale of a transform.

It is recognised by what it does: its values at a few points give its coefficients.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from random import Random

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import linear_node
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.grammar import CURVES, cleaned, parse
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import significant
from lsq_exact.exact.tokens import Comma, UnknownNameError
from lsq_exact.exact.tree import Node, Number, Symbol, references, substitute, walk
from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.marking.typed_number import Objection, TypedAnswer, commas_in
from lsq_exact.marking.typed_values import Figure, entries, figure_within, follows
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.least_squares import least_squares
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import Quantity, y
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.transforms import Transform
from lsq_exact.regression.variable import Variable

# Words before the equation, and the R² that a spreadsheet prints after it.
_AROUND = re.compile(
    r"^[^=≈]*(?::|\bis\b)(?=.*\d)|[£€¥₹]|[.;]$|(?<=[\dx)])[\s,;]*R\^?2\s*=[^=]*$", re.IGNORECASE
)
_PREDICTED = re.compile(
    r"\b(?:predicted|pred|estimated|fitted|expected)\s*|[-_ ]?hat\b"
    r"|(?<=y)(?:\^|'|\(x\)|pred)(?=\s*[=≈])",
    re.IGNORECASE,
)
# Logs are held to many more digits than this, so what is left past it is not the student's.
_FIRM_DIGITS = 25
# A name may be cut short, as educ is, to so many letters.
_SHORTEST = 4
_NEGLIGIBLE = Fraction(1, 10**50)
_ROOT = 1 - Symbol("start") / Symbol("rise")
_NOT_TURNED_BACK = Objection(
    Verdict.WRONG,
    "Those are the numbers for the transformed variables. Now turn the equation back.",
    ("not-turned-back",),
)


@dataclass(frozen=True)
class _Form:
    """A fitted equation, and the points that a typed one is tried at."""

    terms: Mapping[str, Node | None]
    subject: str
    # The predictors, as the typed letters stand for them.
    points: Mapping[str, Column]
    term_columns: tuple[Column, ...]
    # What must be done to the subject to put it on the scale that was fitted.
    transform: Transform | None
    # The letters are taken for the transformed variables themselves.
    on_fitted_scale: bool


def read_equation(typed: str, problem: Problem, name: str) -> TypedAnswer:
    """The coefficients of a typed equation, or the constants of the same model turned back."""
    text = _PREDICTED.sub("", _AROUND.sub("", cleaned(typed))).strip()
    found = [
        _read(text, problem, problem.quantities[name], form, comma)
        for form in _forms(problem, name)
        for comma in commas_in(text)
    ]
    return min(found, key=lambda each: _distance(each, problem)) if found[1:] else found[0]


def _read(text: str, problem: Problem, asked: Quantity, form: _Form, comma: Comma) -> TypedAnswer:
    is_flat = all(problem.sheet[part] == 0 for part, term in form.terms.items() if term)
    left, *others = _sides(text, _names(problem), form.subject, comma, is_flat)
    *earlier, last = [_coefficients(left - side, form) for side in others]
    if last is None:
        shape = show(problem.written(asked.formula))
        return TypedAnswer((), fault=f"That does not have the shape of this model, {shape}.")
    figures = _as_typed(problem, last, left - others[-1])
    for side, each in zip(others, earlier, strict=False):
        before = _as_typed(problem, each, left - side) if each else {}
        if not all(part in before and follows(before[part], figures[part]) for part in figures):
            return TypedAnswer((), fault="The sides of that chain are not the same equation.")
    is_solved = left == Symbol(form.subject)
    is_plain = problem.shape.transforms or (is_solved and not re.search(r"[(/]", show(others[-1])))
    tidy = linear_node(zip(last.values(), form.terms.values(), strict=True))[0]
    return TypedAnswer(
        tuple(figures.values()),
        tuple(figures),
        "" if is_plain else f"{form.subject} = {show(tidy)}",
        objection=_objection(problem, asked, form, is_solved),
        turned_round=isinstance(left, Symbol) and not is_solved,
    )


def _objection(problem: Problem, asked: Quantity, form: _Form, is_solved: bool) -> Objection | None:
    if _is_turned_back(asked):
        if form.on_fitted_scale:
            return _NOT_TURNED_BACK
        return None if is_solved else Objection(Verdict.IMPRECISE, "True. Now get y by itself.")
    hidden = [show(each.formula) for each in problem.shape.transforms if not each.coding]
    if form.on_fitted_scale and hidden:
        ask = f"The numbers are right. Now write {' and '.join(hidden)} in the equation, as fitted."
        return Objection(Verdict.IMPRECISE, ask)
    return None


def _sides(
    text: str, names: Mapping[str, Node], subject: str, comma: Comma, is_flat: bool
) -> list[Node]:
    """The sides of a chain. Labels, and formulas in letters such as a + bx, are passed over."""
    *before, last = [part.strip() for part in re.split("[=≈]", text)]
    if before and not last:
        raise UnreadableError("Nothing follows the = sign.", text, len(text))
    if re.search(r"\d\s*(?:[,;]|\sand\s)\s*[^\W\d]", text):
        raise UnreadableError("Write it as one equation, such as y = 1 + 2x.")
    sides = []
    for part in filter(None, before):
        try:
            sides.append(parse(part, names, comma))
        except UnknownNameError:
            continue
    sides.append(parse(last, names, comma))
    if not any(subject in references(side) for side in (sides[0], sides[-1])):
        if not (is_flat or any(map(references, sides))):
            raise UnreadableError("That is one number. Give the equation, such as y = 1 + 2x.")
        sides.insert(0, Symbol(subject))
    if len(sides) < 2:
        raise UnreadableError("Write it as an equation, such as y = 1 + 2x.")
    return sides


def _coefficients(zero: Node, form: _Form) -> dict[str, Fraction] | None:
    """What each term is multiplied by, given an expression that the equation makes zero."""
    solved = _solved(zero, form)
    values: list[Result | None] = [solved]
    if transform := form.transform:
        # Either y stands alone, or its transform does.
        undone = substitute(zero, {form.subject: transform.undone(Symbol(form.subject))})
        values = [solved and transform.at(solved), _solved(undone, form)]
    for each in (each for each in values if isinstance(each, Column)):
        fit = least_squares(form.term_columns, each, tuple((i,) for i in range(len(form.terms))))
        if fit.sse <= to_fraction(each.dot(each)) * _NEGLIGIBLE**2:
            return dict(zip(form.terms, fit.estimates, strict=True))
    return None


def _solved(zero: Node, form: _Form) -> Column | None:
    """The subject at each point, if the expression is linear in it."""
    by_row = zero + 0 @ Symbol(next(iter(form.points)))
    one, two, three = (
        Sheet({**form.points, form.subject: Fraction(subject)}, {}).evaluate(by_row)
        for subject in (1, 2, 3)
    )
    if not (isinstance(one, Column) and isinstance(two, Column) and isinstance(three, Column)):
        return None
    if any(((three - two) - (two - one)).numerators):
        return None
    root = Sheet({"start": one, "rise": two - one}, {}).evaluate(_ROOT)
    return root if isinstance(root, Column) else None


def _as_typed(problem: Problem, coefficients: Mapping[str, Real], node: Node) -> dict[str, Figure]:
    """For each coefficient, the number typed: itself, or what it becomes when turned back."""
    sheet, figures = Sheet(coefficients, problem.plan), {}
    typed = {each.decimal for each in walk(node) if isinstance(each, Number)} - {0}
    for coefficient in coefficients:
        names = [coefficient, *_turned_back(problem).get(coefficient, ())]
        found = {n: figure_within(_tidied(v), node) for n in names for v in entries(sheet[n])}
        name = next((n for n, f in found.items() if abs(f.decimal or 0) in typed), coefficient)
        figures[name] = found[name]
    return figures


def _tidied(value: Real) -> Fraction:
    """Without the specks that logs leave, far down in the digits."""
    rational = to_fraction(value)
    if rational.denominator * _NEGLIGIBLE < 1:
        return rational
    return Fraction(significant(value, _FIRM_DIGITS) if abs(rational) > _NEGLIGIBLE else 0)


@lru_cache(maxsize=64)
def _turned_back(problem: Problem) -> dict[str, list[str]]:
    """The constants of the model in the original units, under the coefficient each comes from."""
    constants: dict[str, list[str]] = {}
    for name, formula in problem.plan.items() if problem.shape.transforms else ():
        if (sources := references(formula)) and set(sources) <= set(problem.coefficients):
            constants.setdefault(sources[0], []).append(name)
    return constants


def _distance(typed: TypedAnswer, problem: Problem) -> Fraction:
    """How far out a reading is, to choose between readings. Each part counts for at most 1."""
    truths = entries(*(problem.sheet[part] for part in typed.parts))
    pairs = [(to_fraction(f.value), to_fraction(t)) for f, t in zip(typed.figures, truths)]  # noqa: B905
    gaps = (abs(value - true) / (abs(value) + abs(true) or 1) for value, true in pairs)
    return sum(gaps, Fraction(0)) / len(pairs) if pairs else Fraction(2)


def _is_turned_back(quantity: Quantity) -> bool:
    return any(name.startswith("original_x") for name in references(quantity.formula))


@lru_cache(maxsize=256)
def _forms(problem: Problem, name: str) -> list[_Form]:
    """With the letters as the data's own variables; then, if any is transformed, as fitted."""
    asked = problem.quantities[name]
    terms = problem.quantities["line"].terms if _is_turned_back(asked) else asked.terms
    predictors = [*dict.fromkeys(n for term in terms.values() if term for n in references(term))]
    dice = Random(0)
    fitted = {
        n: _points(problem, n, dice.sample(range(1, 999), len(terms) + 2)) for n in predictors
    }
    sheet, one = Sheet(fitted, {}), Symbol(predictors[0]) / Symbol(predictors[0])
    columns = tuple(_column(sheet, term or one) for term in terms.values())
    subject = "x" if "y" in predictors else "y"
    plain = _Form(terms, subject, fitted, columns, None, bool(problem.shape.transforms))
    transforms = {each.column: each for each in problem.shape.transforms}
    original = {
        n: _column(sheet, t.undone(Symbol(n))) for n, t in transforms.items() if n in fitted
    }
    own = _Form(terms, subject, fitted | original, columns, transforms.get(subject), False)
    return [own, plain] if transforms else [plain]


def _points(problem: Problem, name: str, thousandths: Sequence[int]) -> Column:
    """Among the data if they are transformed, since a root or a log may exist only there."""
    data = problem.given.get(name) if problem.shape.transforms else None
    low, high = data.span() if isinstance(data, Column) else (Fraction(1), Fraction(3))
    return Column.of(low + (high - low) * Fraction(2 * each + 1, 2000) for each in thousandths)


def _column(sheet: Sheet, formula: Node) -> Column:
    column = sheet.evaluate(formula)
    assert isinstance(column, Column)
    return column


@lru_cache(maxsize=64)
def _names(problem: Problem) -> dict[str, Node]:
    """Each word or letter that may stand for a variable, and the functions that may be used."""
    columns = (*problem.model.named("x"), "y")
    fitted = dict(zip(columns, (*problem.predictors, problem.y_variable), strict=True))
    variables = {column: each.original or each for column, each in fitted.items()}
    words = {column: _words(variable) for column, variable in variables.items()}
    counts = Counter(word for each in words.values() for word in each)
    names: dict[str, Node] = {w: Symbol(c) for c in columns for w in words[c] if counts[w] == 1}
    # Calculators and Desmos number their lists: Y1 = .6X + 2.2.
    names |= {column + tail: Symbol(column) for column in columns for tail in ("1", "i")}
    names |= {column: Symbol(column) for column in columns} | dict.fromkeys(("f(x)", "E(y)"), y)
    names |= {each.symbol: Symbol(column) for column, each in variables.items() if each.symbol}
    if not problem.shape.transforms:
        return names
    base = next((each.logarithm for each in problem.shape.transforms if each.logarithm), "log10")
    letters = {v.symbol: v.transform.formula for v in fitted.values() if v.symbol and v.transform}
    return {**names, **CURVES, "log": CURVES[base], "lg": CURVES["log10"], **letters}


def _words(variable: Variable) -> set[str]:
    """Its names, whole, run together, word by word and cut short."""
    names = [name.lower() for name in (variable.name, *variable.aliases)]
    spelt = [re.findall(r"[^\W_]+", name) for name in names]
    words = {joined for parts in spelt for joined in (" ".join(parts), "".join(parts), *parts)}
    words |= {word[:end] for word in words if word.isalpha() for end in range(_SHORTEST, len(word))}
    return {word for word in (*words, names[0]) if re.fullmatch(r"[^\W\d][\w .]*", word)}
