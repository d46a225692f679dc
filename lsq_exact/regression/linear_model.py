"""Any model that is linear in its coefficients: through the origin, polynomial or multiple."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import prod

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.tree import Node, Symbol, references
from lsq_exact.exact.values import Undefined, Value, multiply, square_root
from lsq_exact.regression import quantities as q
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.design import Rows, Term, terms_of
from lsq_exact.regression.least_squares import (
    DependentColumnsError,
    LeastSquares,
    least_squares,
    sums_of,
)
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import USUAL_LEVEL, Problem
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.regression.refusals import check_data as check_size
from lsq_exact.regression.refusals import why_dependent
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.variable import Variable
from lsq_exact.regression.wording import listed, term_name

# The formulas of the straight line that hold for every model, in working order.
_OF_THE_FIT = ("explained", "r2", "adjusted_r2", "s", "t_critical")
_OF_A_COEFFICIENT = ("t", "p", "t_critical", "slope_low", "slope_high")
_OF_A_PREDICTION = ("mean_low", "mean_high", "se_new", "prediction_low", "prediction_high")


@dataclass(frozen=True)
class Coefficient:
    term: str
    estimate: Value
    se: Value
    t: Value
    p: Value
    low: Value
    high: Value


@dataclass(frozen=True, eq=False)
class ModelFit:
    """It answers to the names of quantities as a Problem does."""

    data: Dataset
    model: Model
    solution: LeastSquares
    level: Fraction = USUAL_LEVEL
    at: tuple[Fraction, ...] | None = None

    @property
    def x_variable(self) -> Variable:
        return self.data.x_variables[0]

    @property
    def y_variable(self) -> Variable:
        return self.data.y_variable

    @cached_property
    def sheet(self) -> Sheet:
        known = {**self._totals, **self._lone_slope(), **self._prediction()}
        return _sheet(known, (*_OF_THE_FIT, *_OF_A_COEFFICIENT, *_OF_A_PREDICTION))

    @cached_property
    def quantities(self) -> Mapping[str, Value]:
        return {name: self[name] for name in QUANTITIES if name in self}

    @cached_property
    def coefficients(self) -> tuple[Coefficient, ...]:
        solution = self.solution
        errors = [self._error(row[i]) for i, row in enumerate(solution.inverse)]
        return tuple(
            _tested(term_name(self.data, term), estimate, error, self)
            for term, estimate, error in zip(
                solution.terms, solution.estimates, errors, strict=True
            )
        )

    def __contains__(self, name: str) -> bool:
        return name in self.sheet

    def __getitem__(self, name: str) -> Value:
        return _value(self.sheet, name)

    def column(self, name: str) -> Column:
        """`fitted` or `residuals`."""
        return self.solution.fitted if name == "fitted" else self.solution.residuals

    @cached_property
    def _totals(self) -> dict[str, Result]:
        """Without an intercept, variation is measured from 0 and not from the mean."""
        n, (first, *_, sum_yy) = Fraction(self.data.n), self.solution.sums[-1]
        totals: dict[str, Result] = {"n": n, "level": self.level, "sum_yy": sum_yy}
        totals |= {"sse": self.solution.sse, "df": Fraction(self.solution.df)}
        if not self.model.intercept:
            return totals | {"sst": sum_yy, "df_total": n}
        centred = sum_yy - first**2 / n
        return totals | {"sum_y": first, "mean_y": first / n, "sst": centred, "df_total": n - 1}

    def _lone_slope(self) -> dict[str, Result]:
        if self.model != Model(intercept=False):
            return {}
        (sum_xx, sum_xy), (slope,) = self.solution.sums[0], self.solution.estimates
        error = self._error(1 / sum_xx)
        return {"sum_xx": sum_xx, "sum_xy": sum_xy, "slope": slope, "se_slope": error}

    def _prediction(self) -> dict[str, Result]:
        if (at := self.at) is None:
            return {}
        row = [Fraction(prod(at[index] for index in term)) for term in self.solution.terms]
        prediction = Column.of(row).dot(Column.of(self.solution.estimates))
        return {
            "prediction": prediction,
            "se_mean": self._error(self.solution.variance_factor(row)),
        }

    def _error(self, variance_factor: Fraction) -> Value:
        s, factor = _value(_sheet(self._totals, ["s"]), "s"), square_root(variance_factor)
        assert not isinstance(factor, Undefined)
        return s if isinstance(s, Undefined) else multiply(s, factor)


# Whatever has been fitted: the straight line with its working, or any other model.
Fit = Problem | ModelFit


def fit_model(
    data: Dataset,
    model: Model,
    level: Fraction = USUAL_LEVEL,
    at: tuple[Fraction, ...] | None = None,
) -> ModelFit:
    if at is not None and len(at) != len(data.xs):
        names = listed(variable.name for variable in data.x_variables)
        raise InputError(f"A prediction needs one value for each predictor: {names}.")
    check_size(data, model)
    try:
        return ModelFit(data, model, least_squares(data.xs, data.y, terms_of(model)), level, at)
    except DependentColumnsError as error:
        raise InputError(why_dependent(data, model, error)) from None


def normal_equations(data: Dataset, model: Model) -> Rows:
    """The augmented rows XᵀX | Xᵀy."""
    check_size(data, model)
    return sums_of(data.xs, data.y, terms_of(model))[:-1]


def model_of(fit: Fit) -> Model:
    return fit.model if isinstance(fit, ModelFit) else Model()


def predictors_of(fit: Fit) -> tuple[Variable, ...]:
    return fit.data.x_variables if fit.data else (fit.x_variable,)


def predicted_at(fit: Fit) -> tuple[Fraction, ...]:
    """A value for each predictor, or nothing if no prediction was asked for."""
    return (fit.at,) if isinstance(fit.at, Fraction) else fit.at or ()


def coefficients_of(fit: Fit) -> tuple[Coefficient, ...]:
    if isinstance(fit, ModelFit):
        return fit.coefficients
    terms = {"intercept": "intercept", "slope": fit.x_variable.name}
    return tuple(_tested(term, fit[name], fit[f"se_{name}"], fit) for name, term in terms.items())


def coefficient_symbols(model: Model, notation: Notation) -> tuple[Node, ...]:
    if model.degree == model.predictors == 1:
        slope = notation.symbols["slope"]
        return (notation.symbols["intercept"], slope) if model.intercept else (slope,)
    first = 0 if model.intercept else 1
    return tuple(Symbol("b", str(index)) for index, _ in enumerate(terms_of(model), first))


def term_symbols(model: Model) -> tuple[Node | None, ...]:
    """What each coefficient multiplies: nothing, then x, x², … or x₁, x₂, …"""

    def symbol(term: Term) -> Node:
        letter = Symbol("x", str(term[0] + 1) if model.predictors > 1 else "")
        return letter ** len(term) if term[1:] else letter

    return tuple(symbol(term) if term else None for term in terms_of(model))


def _sheet(known: Mapping[str, Result], names: Iterable[str]) -> Sheet:
    """With each of these formulas that is within reach, and no others."""
    plan: dict[str, Node] = {}
    for name in names:
        formula = QUANTITIES[name].formula
        if all(needed in known or needed in plan for needed in references(formula)):
            plan[name] = formula
    return Sheet(known, plan)


def _tested(term: str, estimate: Value, se: Value, fit: Fit) -> Coefficient:
    """Any coefficient is tested as the slope is."""
    known = {"slope": estimate, "se_slope": se, "df": fit["df"], "level": fit.level}
    sheet = _sheet(known, _OF_A_COEFFICIENT)
    t, p, low, high = (_value(sheet, name) for name in ("t", "p", "slope_low", "slope_high"))
    return Coefficient(term, estimate, se, t, p, low, high)


def _value(sheet: Sheet, name: str) -> Value:
    value = sheet[name]
    assert not isinstance(value, Column), f"{name} is a column"
    return value


def symbols_of(fit: ModelFit, notation: Notation) -> dict[str, Node]:
    """The degrees of freedom depend on the model."""
    return {
        **notation.symbols,
        "df": q.n - len(fit.solution.terms),
        "df_total": q.n - 1 if fit.model.intercept else q.n,
    }
