"""The Python API: `fit`, `check` and `interpret`, and how a notebook shows their results."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Symbol, equation, substitute
from lsq_exact.exact.values import Undefined, Value
from lsq_exact.exact.wording import clipped
from lsq_exact.pages.sentence import GradedSentence, graded_sentence
from lsq_exact.regression.coefficients import Coefficient, coefficients_of
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.formulas.table import LINE
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import Quantity
from lsq_exact.regression.settings import SETTING_NAMES, Settings
from lsq_exact.regression.wording import term_name
from lsq_exact.render.document import Document
from lsq_exact.sources import Labels, Request
from lsq_exact.tables.inline import select_values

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

    _problem: Problem

    def __getattr__(self, name: str) -> Any:
        # Pickling and copying ask for special names before there is a problem to ask.
        quantities: Mapping[str, Quantity] = {} if name[0] == "_" else self._problem.quantities
        if name not in quantities:
            if name in LINE:
                return Undefined("this model has none")
            raise AttributeError(f"A fit has no {name!r}. `dir(fit)` lists what it has.")
        problem, quantity = self._problem, quantities[name]
        if quantity.is_column:
            return tuple(problem.column(name).values())
        if quantity.terms:
            return tuple(problem[part] for part in quantity.parts)
        if name not in problem:
            return Undefined(problem.needs(name))
        value = problem[name]
        return int(value) if name == "n" and isinstance(value, Fraction) else value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._problem.order]

    def __repr__(self) -> str:
        from lsq_exact.exact.display import value_text

        model, predictors = self._problem.model, self._problem.predictors
        terms = (
            f"{term_name(predictors, term)}: {value_text(self._problem[name])}"
            for name, term in model.coefficients.items()
        )
        return f"<Fit {', '.join(terms)}>"

    @property
    def coefficients(self) -> tuple[Coefficient, ...]:
        """The intercept first, then by power or in the order of the predictors."""
        return coefficients_of(self._problem)

    @property
    def warnings(self) -> tuple["Caution", ...]:
        """What the checks on the residuals find."""
        from lsq_exact.regression.diagnostics import diagnose

        return diagnose(self._problem)

    def at(self, *x: Numeral) -> "Fit":
        """The same fit with `prediction` and its intervals, given a value for each predictor."""
        if len(x) != self._problem.model.predictors:
            raise InputError("A prediction needs one value for each predictor.")
        return Fit(self._problem.changed(predict=Settings.read(predict=[x]).predict))

    def predict(self, *x: Numeral) -> Value:
        """The predicted y, in the data's own units.

        >>> fit([1, 2, 3], [2, 4, 7]).predict(4)
        Fraction(28, 3)
        """
        problem = self.at(*x)._problem
        return problem[problem.quantity_named("original_prediction")]

    def document(self) -> Document:
        """The worked solution."""
        from lsq_exact.pages.solution.pages import solution_document

        return solution_document(self._problem)


@dataclass(frozen=True, repr=False)
class Checked(_Page):
    """The marks in working order. `checked["slope"]` is one of them."""

    _work: "MarkedWork"

    @property
    def marks(self) -> tuple["Mark", ...]:
        """A mark for each answer."""
        return self._work.marks

    @property
    def all_right(self) -> bool:
        """Whether every answer earned credit."""
        return self._work.all_right

    def __iter__(self) -> Iterator["Mark"]:
        return iter(self.marks)

    def __len__(self) -> int:
        return len(self.marks)

    def __getitem__(self, key: str | int) -> "Mark":
        if isinstance(key, int):
            return self.marks[key]
        return {mark.quantity: mark for mark in self}[
            self._work.problem.quantity_named(_spelling(key))
        ]

    def __repr__(self) -> str:
        return str(self)

    def document(self) -> Document:
        """The marked page."""
        from lsq_exact.pages.checked_work import marks_document

        return marks_document(self._work)


class Interpreted(GradedSentence, _Page):
    """A graded sentence: `verdict`, `misreadings`, `missing`, `message`, `model_sentence`…"""

    def document(self) -> Document:
        """The feedback."""
        return self.page()


def fit(x: Iterable[Any], y: Iterable[Numeral], **options: Any) -> Fit:
    """Fit y to x exactly. A float is read as it prints, so 0.1 is 1/10.

    For several predictors, `x` is a mapping of names to columns, a DataFrame or a 2-D array.
    The keywords are the command line's options: `degree`, `intercept`, `transform`, `predict`,
    `level`, `syllabus`, `x_name`, `y_unit` and the rest.

    >>> fit([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]).slope
    Fraction(3, 5)
    >>> fit([0, 1, 2, 3], [1, 2, 5, 10], degree=2).line
    (Fraction(1, 1), Fraction(0, 1), Fraction(1, 1))
    """
    dates = options.pop("dates", None)
    labels, settings, unknown = _sorted_out(options)
    if unknown:
        raise TypeError(f"fit() got an unexpected keyword argument {next(iter(unknown))!r}")
    columns, response = _predictors(x), _name_of(y, "y")
    for name, values in (*columns.items(), (response, y)):
        if isinstance(values, str):
            raise InputError(f"{name} must be a sequence of numbers, such as [1, 2, 3].")
    found = select_values(list(columns.values()), y, settings.groups, dates, [*columns, response])
    data = Dataset.of(found)
    return Fit(Request(dataset=data, labels=labels, settings=settings).problem())


def fit_summary(*, printout: str = "", **given: Any) -> Fit:
    """Whatever follows from some statistics, or from the text of a program's printout.

    It takes the keywords of `fit` too, but here `intercept` is a statistic unless it is False.

    >>> fit_summary(mean_x=3, mean_y=4, sd_x=2, sd_y=3, r=0.5).intercept
    Fraction(7, 4)
    >>> fit_summary(slope=3, se_slope=2).t
    Fraction(3, 2)
    """
    value = (
        {}
        if isinstance(given.get("intercept", False), bool)
        else {"intercept": given.pop("intercept")}
    )
    labels, settings, statistics = _sorted_out(given)
    pairs = [(name, str(number)) for name, number in (statistics | value).items()]
    if not isinstance(printout, str) or not (pairs or printout):
        raise InputError("Give some statistics, such as slope=2, or a printout's text.")
    return Fit(Request(given=pairs, printout=printout, labels=labels, settings=settings).problem())


def check(fit: Fit, /, **answers: Numeral | Iterable[Numeral]) -> Checked:
    """Mark a hand calculation, as `lsq-tutor check` does. Strings keep their trailing zeros.

    >>> checked = check(fit([1, 2, 3, 4, 5], [2, 4, 5, 4, 5]), sxy=7, m="0.7")
    >>> [mark.verdict for mark in checked]
    ['wrong', 'carried']
    """
    from lsq_exact.marking.page import check_page

    problem = _problem_of(fit)

    def typed(name: str, answer: Numeral | Iterable[Numeral]) -> str:
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            return str(answer)
        quantity, items = problem.quantities.get(name), [str(each) for each in answer]
        if not (quantity and quantity.form == "equation" and len(items) == len(quantity.parts)):
            return "; ".join(items)
        values = {
            part: Symbol(f"({item})") for part, item in zip(quantity.parts, items, strict=True)
        }
        letters = {**problem.symbols, **values}
        return show(equation(problem.symbols[name], substitute(quantity.formula, letters)))

    pairs = ((_spelling(name), typed(name, answer)) for name, answer in answers.items())
    return Checked(check_page(problem, pairs))


def interpret(
    kind: str,
    text: str,
    fit: Fit | None = None,
    *,
    value: Numeral | tuple[Numeral, Numeral] | None = None,
    randomised: bool = False,
    **options: Any,
) -> Interpreted:
    """Grade a sentence about a fit, or about a `value`: two ends for an interval, p for a test.

    The kinds are r2, slope, intercept, correlation, s, residual, interval and conclusion. The
    options are the names, units and settings that `fit` takes, such as `transform`, `groups`,
    `level`, `alternative` and `syllabus`.

    >>> said = "Each extra year of education goes with about 8.3% higher wages, on average."
    >>> interpret("slope", said, value=0.083, x_name="education", y_name="log(wage)").verdict
    'correct'
    >>> interpret("r2", "The model is 60% accurate.", value=0.6).misreadings
    ('accuracy',)
    """
    from lsq_exact.questions.interpretation import kind_named

    _require(str, kind=kind, text=text)
    _require(bool, randomised=randomised)
    known, (labels, settings, unknown) = kind_named(kind), _sorted_out(options)
    if unknown:
        raise InputError(f"interpret has no option {next(iter(unknown))!r}.")
    request = Request(labels=labels, settings=settings)
    if fit is not None:
        own = _problem_of(fit)
        request = replace(
            request, dataset=own.source, settings=own.settings.overridden_by(settings)
        )
    ends = value if isinstance(value, tuple | list) else [value]
    context = request.context(
        known, None if value is None else ",".join(map(str, ends)), randomised
    )
    return Interpreted(**vars(graded_sentence(known, text, context)))


def _spelling(keyword: str) -> str:
    """`sse` is the residual sum, as it is on a fit, whichever letters the syllabus uses."""
    return "ssres" if keyword == "sse" else keyword


def _require(kind: type, /, **arguments: object) -> None:
    wanted = {bool: "True or False", str: "a string"}[kind]
    for name, value in arguments.items():
        if not isinstance(value, kind):
            raise InputError(f"{name} must be {wanted}, not {clipped(repr(value), 40)}.")


def _problem_of(fit: Fit) -> Problem:
    if not isinstance(fit, Fit):
        raise InputError("This needs a fit, from lsq_exact.fit(x, y) or fit_summary(...).")
    return fit._problem


def _sorted_out(options: Mapping[str, Any]) -> tuple[Labels, Settings, dict[str, Any]]:
    """The keywords that label the variables, those that are settings, and the rest."""
    rest = dict(options)
    labels = Labels(**{name: rest.pop(name) for name in options if name in vars(Labels())})
    settings = Settings.read(**{name: rest.pop(name) for name in options if name in SETTING_NAMES})
    return labels, settings, rest


def _predictors(x: Any) -> dict[str, Any]:
    if isinstance(x, Mapping) or hasattr(x, "columns"):
        named = {str(name): x[name] for name in x}
    elif getattr(x, "ndim", 1) == 2:
        named = {f"x{index}" if x.shape[1] > 1 else "x": v for index, v in enumerate(x.T, 1)}
    else:
        named = {_name_of(x, "x"): x}
    if not named:
        raise InputError("x has no columns. Give at least one predictor.")
    return named


def _name_of(values: object, default: str) -> str:
    """A pandas column knows its own name."""
    name = getattr(values, "name", None)
    return name if isinstance(name, str) and name else default
