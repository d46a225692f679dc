"""The one kind of fit: data or statistics, a model's table of formulas, and their values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.tree import Node, substitute
from lsq_exact.exact.values import Real, Undefined, Value, to_fraction
from lsq_exact.regression import givens, refusals
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.formulas.inference import SlopeTest
from lsq_exact.regression.formulas.table import FormulaTable, Plan, Shape, table_of
from lsq_exact.regression.least_squares import DependentColumnsError, LeastSquares, least_squares
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Names, Notation, names_of
from lsq_exact.regression.quantities import ROUTES, Alternative, Quantity, Route
from lsq_exact.regression.settings import USUAL_LEVEL, Settings
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.summary import Summary, check_statistics
from lsq_exact.regression.syllabuses import Syllabus
from lsq_exact.regression.variable import Variable

if TYPE_CHECKING:
    from lsq_exact.regression.slips import Slip


@dataclass(frozen=True, eq=False)
class Problem:
    """A source and the way that it is to be worked. `problem["slope"]` is a quantity's value.

    `source` is as it was given; `data` and the variables are what is fitted, after any transform.
    """

    source: Dataset | Summary
    settings: Settings = field(default_factory=Settings)
    # An author's own quantities, each with the wrong answers that were foreseen for it.
    extras: tuple[tuple[Quantity, tuple["Slip", ...]], ...] = ()

    def __post_init__(self) -> None:
        if self.data:
            refusals.check_data(self.data, self.model)
        elif isinstance(self.source, Summary):
            check_statistics(self.source, table_of(self.shape), givens.terms_of_the_test(self))
        self.given  # noqa: B018 - whatever is wrong with the points shows now

    def changed(self, **settings: Any) -> "Problem":
        """The same source with some fields of its settings replaced."""
        return replace(self, settings=replace(self.settings, **settings))

    def with_quantity(self, quantity: Quantity, slips: Iterable["Slip"] = ()) -> "Problem":
        """The same problem with one more entry in its table, to be marked as any other is."""
        return replace(self, extras=(*self.extras, (quantity, tuple(slips))))

    # What is fitted.

    @cached_property
    def model(self) -> Model:
        """Which equation is fitted."""
        return self.settings.model(len(self.source.x_variables))

    @cached_property
    def _fitted(self) -> Dataset | Summary:
        return givens.as_fitted(self.source, self.settings)

    @property
    def data(self) -> Dataset | None:
        """The rows that are fitted, unless there are only statistics."""
        return self._fitted if isinstance(self._fitted, Dataset) else None

    @property
    def is_printout(self) -> bool:
        """Whether the statistics are a computer's output, and so are known only as rounded."""
        return isinstance(self.source, Summary) and bool(self.source.margins)

    @property
    def predictors(self) -> tuple[Variable, ...]:
        """The x variables that are fitted."""
        return self._fitted.x_variables

    @property
    def x_variable(self) -> Variable:
        """The first predictor."""
        return self.predictors[0]

    @property
    def y_variable(self) -> Variable:
        """The response that is fitted."""
        return self._fitted.y_variable

    @property
    def coefficients(self) -> tuple[str, ...]:
        """The names of the coefficients: the intercept first."""
        return tuple(self.model.coefficients)

    @cached_property
    def points(self) -> tuple[tuple[Real, ...], ...]:
        """Where predictions are made, in the data's own units. A chosen row's x comes last."""
        return givens.points_of(self)

    @property
    def at(self) -> Fraction | None:
        """The first predictor's value at the first prediction, on the scale that is fitted."""
        value = self.sheet[self.model.named("at")[0]]
        return to_fraction(value) if isinstance(value, Real) else None

    # The conventions.

    @property
    def level(self) -> Fraction:
        """The confidence level. A test's α is what it leaves of 1."""
        return self.settings.level or USUAL_LEVEL

    @property
    def null(self) -> Fraction:
        """The slope that the null hypothesis claims."""
        return self.settings.null or Fraction(0)

    @property
    def alternative(self) -> Alternative:
        """The tails of the slope's test."""
        return self.settings.alternative or "two-sided"

    @property
    def syllabus(self) -> Syllabus:
        """The conventions of the student's course."""
        return self.settings.course

    @cached_property
    def notation(self) -> Notation:
        """The letters that are in use."""
        return self.settings.letters

    @cached_property
    def route(self) -> Route:
        """The way of working: as stated, or else as the givens or the syllabus suggest."""
        if not self.model.is_line:
            return "deviations"
        if self.settings.route:
            return self.settings.route
        natural: Mapping[str, Route] = {"r": "correlation", "sum_xy": "sums"}
        return next((natural[name] for name in natural if name in self.given), self.syllabus.route)

    @property
    def routes(self) -> tuple[Route, ...]:
        """Every way of working this model, the problem's own first."""
        return (self.route, *(r for r in ROUTES if r != self.route and self.model.is_line))

    # The formulas.

    @cached_property
    def shape(self) -> Shape:
        """All that decides which formulas there are."""
        variables = (*self.predictors, self.y_variable)
        count = max(1, len(self.points))
        return Shape(
            self.model,
            SlopeTest(self.alternative, bool(self.null)),
            tuple(variable.transform for variable in variables if variable.transform),
            count,
            count - 1 if self.settings.row is not None else 0,
            tuple(self.syllabus.titles.items()),
        )

    @cached_property
    def quantities(self) -> FormulaTable:
        """The table of all that can be asked about this model."""
        return table_of(self.shape, *(quantity for quantity, _ in self.extras))

    @cached_property
    def slips(self) -> tuple["Slip", ...]:
        """The wrong formulas that students use for these quantities."""
        from lsq_exact.regression.slips import slips_of

        foreseen = (slip for _, slips in self.extras for slip in slips)
        return (*foreseen, *slips_of(table_of(self.shape)))

    @cached_property
    def plan(self) -> Plan:
        """The formulas that the working shows. Without an r there is no route through it."""
        no_r = self.route == "correlation" and isinstance(self.sheet["r"], Undefined)
        return self.plan_by("deviations" if no_r else self.route)

    def plan_by(self, route: Route) -> Plan:
        """The formulas of one route."""
        return self.quantities.plan(frozenset(self.given), route)

    @cached_property
    def order(self) -> tuple[str, ...]:
        """Whatever can be answered, in working order: an equation or interval after its parts."""
        place = {name: index for index, name in enumerate((*self.given, *self.plan))}
        within_reach = (each for each in self.quantities.values() if each.name in self)
        ordered = sorted(
            within_reach, key=lambda q: (max(map(place.__getitem__, q.parts)), bool(q.terms))
        )
        return tuple(each.name for each in ordered)

    def parts(self, name: str) -> tuple[str, ...]:
        """The quantities that an answer consists of."""
        return self.quantities[name].parts if name in self.quantities else (name,)

    def needs(self, name: str) -> str:
        """A sentence that says what else would bring a quantity within reach."""
        return refusals.what_is_needed(self, name)

    # The names.

    @cached_property
    def names(self) -> Names:
        """How the quantities are written and read."""
        columns = zip(self.model.columns, (*self.predictors, self.y_variable), strict=True)
        letters: dict[str, str] = {}
        for column, variable in columns:
            letters |= {
                column: variable.symbol,
                f"original_{column}": (variable.original or variable).symbol,
            }
        return names_of(
            self.quantities, self.notation, tuple((k, v) for k, v in letters.items() if v)
        )

    @property
    def symbols(self) -> Mapping[str, Node]:
        """How each name is written."""
        return self.names.symbols

    def written(self, formula: Node) -> Node:
        """A formula in this problem's letters."""
        return substitute(formula, self.symbols)

    def quantity_named(self, spelling: str) -> str:
        """The name of the quantity that any of its usual spellings means."""
        return self.names.quantity_named(spelling)

    # The values.

    @cached_property
    def given(self) -> Mapping[str, Result]:
        """What is known before any work is done."""
        return givens.given_by(self)

    @cached_property
    def solution(self) -> LeastSquares:
        """The normal equations of the rows, solved all at once."""
        if self.data is None:
            raise InputError("This needs the data themselves, not only summary statistics.")
        try:
            return least_squares(self.data.xs, self.data.y, self.model.terms)
        except DependentColumnsError as error:
            raise InputError(refusals.why_dependent(self.data, self.model, error)) from None

    @cached_property
    def sheet(self) -> Sheet:
        """The true value of everything within reach."""
        return givens.sheet_for(self)

    def __contains__(self, name: str) -> bool:
        return all(part in self.sheet for part in self.parts(name))

    def __getitem__(self, name: str) -> Value:
        value = self.sheet[name]
        assert not isinstance(value, Column), f"{name} is a column"
        return value

    def real(self, name: str) -> Real:
        """A value that the caller cannot do without."""
        if name not in self:
            raise InputError(self.needs(name))
        if isinstance(value := self[name], Undefined):
            raise InputError(f"{name} is undefined here: {value.reason}.")
        return value

    def column(self, name: str) -> Column:
        """A quantity with a value for each row."""
        column = self.sheet[name]
        if not isinstance(column, Column):
            raise InputError(f"{name} needs the data themselves, not only summary statistics.")
        return column
