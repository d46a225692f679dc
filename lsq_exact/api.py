"""The Python API: `fit`, `check` and `interpret`, and how a notebook shows their results."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import TYPE_CHECKING, Any

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.values import Value
from lsq_exact.exact.wording import clipped
from lsq_exact.regression import linear_model
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import USUAL_LEVEL, Problem
from lsq_exact.regression.quantities import QUANTITIES, ROUTES, Route
from lsq_exact.regression.settings import Settings, level_of, statistics_of
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.variable import Variable
from lsq_exact.render.document import Document
from lsq_exact.tables.inline import column_of

if TYPE_CHECKING:
    from lsq_exact.marking.mark import Mark
    from lsq_exact.marking.marker import MarkedWork
    from lsq_exact.regression.diagnostics import Caution

__all__ = [
    "Checked",
    "Fit",
    "InputError",
    "Interpreted",
    "check",
    "fit",
    "fit_summary",
    "interpret",
]

Numeral = int | str | Decimal | Fraction | float


class _Page:
    """Prints as a page of text, and shows as typeset maths in a notebook."""

    def document(self) -> Document:
        raise NotImplementedError

    def __str__(self) -> str:
        from lsq_exact.render.formats import render

        return render(self.document(), ".txt").decode().rstrip()

    def _repr_html_(self) -> str:
        from lsq_exact.render.html import html_fragment

        return html_fragment(self.document().blocks)


@dataclass(frozen=True, repr=False)
class Fit(_Page):
    """Every quantity is an attribute: `slope`, `r2`, `se_slope`, `residuals` and the rest.

    A rational is a Fraction. A root and an approximate value take `str` and `float`.
    """

    _fitted: linear_model.Fit
    _notation: Notation | None = None

    def __getattr__(self, name: str) -> Any:
        if name not in QUANTITIES:
            raise AttributeError(f"A fit has no {name!r}. It has {', '.join(QUANTITIES)}.")
        if QUANTITIES[name].is_column:
            return tuple(self._fitted.column(name))
        value = self._fitted[name]
        return int(value) if name == "n" and isinstance(value, Fraction) else value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name for name in QUANTITIES if name in self._fitted)]

    def __repr__(self) -> str:
        from lsq_exact.exact.display import value_text

        terms = (f"{each.term}: {value_text(each.estimate)}" for each in self.coefficients)
        return f"<Fit {', '.join(terms)}>"

    @property
    def coefficients(self) -> tuple[linear_model.Coefficient, ...]:
        """The intercept first, then by power or in the order of the predictors."""
        return linear_model.coefficients_of(self._fitted)

    @property
    def warnings(self) -> tuple["Caution", ...]:
        from lsq_exact.regression.diagnostics import diagnose

        return diagnose(self._fitted)

    def at(self, *x: Numeral) -> "Fit":
        """The same fit with `prediction` and its intervals, given a value for each predictor."""
        point, fitted = tuple(column_of(x, "x")), self._fitted
        if len(point) != len(linear_model.predictors_of(fitted)):
            raise InputError("A prediction needs one value for each predictor.")
        if isinstance(fitted, Problem):
            return Fit(replace(fitted, at=point[0]))
        return Fit(replace(fitted, at=point), self._notation)

    def predict(self, *x: Numeral) -> Value:
        return self.at(*x)._fitted["prediction"]

    def document(self) -> Document:
        from lsq_exact.pages.solution.pages import solution_document

        return solution_document(self._fitted, notation=self._notation)


@dataclass(frozen=True, repr=False)
class Checked(_Page):
    """The marks in working order. `checked["slope"]` is one of them."""

    _problem: Problem
    _work: "MarkedWork"

    @property
    def marks(self) -> tuple["Mark", ...]:
        return self._work.marks

    @property
    def all_right(self) -> bool:
        return self._work.all_right

    def __iter__(self) -> Iterator["Mark"]:
        return iter(self.marks)

    def __len__(self) -> int:
        return len(self.marks)

    def __getitem__(self, key: str | int) -> "Mark":
        if isinstance(key, int):
            return self.marks[key]
        return {mark.quantity: mark for mark in self}[self._problem.notation.quantity_named(key)]

    def __repr__(self) -> str:
        return str(self)

    def document(self) -> Document:
        from lsq_exact.pages.checked_work import marks_document

        return marks_document(self._problem, self._work)


@dataclass(frozen=True)
class Interpreted(_Page):
    verdict: str
    misreadings: tuple[str, ...]
    missing: tuple[str, ...]
    message: str
    model_sentence: str

    def document(self) -> Document:
        from lsq_exact.pages.sentence import sentence_document

        return sentence_document(self.verdict, self.message, self.model_sentence)


def fit(
    x: Iterable[Any],
    y: Iterable[Numeral],
    *,
    degree: int = 1,
    intercept: bool = True,
    level: Numeral = USUAL_LEVEL,
    route: Route | None = None,
    notation: str = "",
    x_name: str = "",
    y_name: str = "",
    x_unit: str = "",
    y_unit: str = "",
) -> Fit:
    """Fit y to x exactly. A float is read as it prints, so 0.1 is 1/10.

    For several predictors, `x` is a mapping of names to columns, a DataFrame or a 2-D array.
    """
    _require(int, degree=degree)
    _require(bool, intercept=intercept)
    _require(str, x_name=x_name, y_name=y_name, x_unit=x_unit, y_unit=y_unit)
    columns = _predictors(x)
    first, *others = map(Variable, columns)
    response = Variable(y_name or _name_of(y, "y"), y_unit)
    variables = Variable(x_name or first.name, x_unit), *others
    data = Dataset(tuple(columns.values()), column_of(y, response.name), variables, response)
    model, settings = Model(degree, intercept, len(columns)), _settings(route, notation, level)
    if model.is_line:
        return Fit(settings.problem(data))
    if route:
        raise InputError("route is for the straight line with an intercept. Leave it out.")
    fitted = linear_model.fit_model(data, model, settings.level or USUAL_LEVEL)
    return Fit(fitted, settings.notation)


def fit_summary(
    *,
    level: Numeral = USUAL_LEVEL,
    route: Route | None = None,
    notation: str = "",
    **given: Numeral,
) -> Fit:
    """The line from summary statistics: n and the sums, or means, standard deviations and r."""
    settings = _settings(route, notation, level)
    pairs = ((name, str(value)) for name, value in given.items())
    return Fit(settings.problem(Summary(statistics_of(pairs, settings.notation))))


def check(fit: Fit, /, **answers: Numeral | Iterable[Numeral]) -> Checked:
    """Mark a hand calculation, as `lsq-tutor check` does. Strings keep their trailing zeros."""
    from lsq_exact.marking.marker import mark_work
    from lsq_exact.marking.page import named_answers

    def typed(answer: Numeral | Iterable[Numeral]) -> str:
        if isinstance(answer, Iterable) and not isinstance(answer, str):
            return "; ".join(map(str, answer))
        return str(answer)

    problem = _line(fit)
    pairs = ((name, typed(answer)) for name, answer in answers.items())
    return Checked(problem, mark_work(problem, named_answers(problem, pairs)))


def interpret(
    kind: str,
    text: str,
    fit: Fit | None = None,
    *,
    value: Numeral | None = None,
    x_name: str = "",
    y_name: str = "",
    x_unit: str = "",
    y_unit: str = "",
    randomised: bool = False,
) -> Interpreted:
    """Grade a sentence about r2, slope, intercept, correlation or s, for a fit or a `value`."""
    from lsq_exact.pages.sentence import sentence_json
    from lsq_exact.questions.interpretation import context_of, kind_named, stated_context

    _require(str, kind=kind, text=text, x_name=x_name, y_name=y_name, x_unit=x_unit, y_unit=y_unit)
    _require(bool, randomised=randomised)
    known = kind_named(kind)
    if fit is not None and value is None:
        context = context_of(_line(fit), known)
    elif fit is None and value is not None:
        context = stated_context(known, str(value), Variable("x"), Variable("y"))
    else:
        raise InputError("Say what the sentence is about, with either a fit or value=.")
    x = Variable(x_name or context.x.name, x_unit or context.x.unit)
    y = Variable(y_name or context.y.name, y_unit or context.y.unit)
    context = replace(context, x=x, y=y, design="randomised" if randomised else context.design)
    return Interpreted(**sentence_json(known, text, context))


def _require(kind: type, /, **arguments: object) -> None:
    wanted = {int: "a whole number", bool: "True or False", str: "a string"}[kind]
    for name, value in arguments.items():
        if not isinstance(value, Integral if kind is int else kind):
            raise InputError(f"{name} must be {wanted}, not {clipped(repr(value), 40)}.")


def _line(fit: Fit) -> Problem:
    if not isinstance(fit, Fit) or not isinstance(fit._fitted, Problem):
        raise InputError("This needs a straight line with an intercept, from lsq_exact.fit(x, y).")
    return fit._fitted


def _settings(route: Route | None, notation: str, level: Numeral) -> Settings:
    _require(str, notation=notation)
    if route not in (None, *ROUTES):
        raise InputError(f"There is no route {route!r}. Choose from {', '.join(ROUTES)}.")
    stated_level = None if level is USUAL_LEVEL else level_of(str(level))
    return Settings(route, Notation.named(notation), level=stated_level)


def _predictors(x: Any) -> dict[str, Column]:
    if isinstance(x, Mapping) or hasattr(x, "columns"):
        named = {str(name): x[name] for name in x}
    elif getattr(x, "ndim", 1) == 2:
        named = {f"x{index}" if x.shape[1] > 1 else "x": v for index, v in enumerate(x.T, 1)}
    else:
        named = {_name_of(x, "x"): x}
    if not named:
        raise InputError("x has no columns. Give at least one predictor.")
    return {name: column_of(values, name) for name, values in named.items()}


def _name_of(values: object, default: str) -> str:
    """A pandas column knows its own name."""
    name = getattr(values, "name", None)
    return name if isinstance(name, str) and name else default
