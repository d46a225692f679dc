"""The exercise file, format 1: what each key may hold."""

from dataclasses import dataclass, field
from decimal import Decimal

from lsq_exact.exact.display import Numbers
from lsq_exact.prose.context import Design
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.regression.quantities import Alternative, Route

FORMAT = 1
# A string lets a file hold a fraction, such as "1/3".
Numeral = int | Decimal | str


@dataclass(frozen=True)
class VariableEntry:
    """A predictor or the response."""

    name: str = ""
    unit: str = ""
    aliases: tuple[str, ...] = ()
    symbol: str = ""
    values: tuple[Numeral, ...] = ()
    # The least and the greatest value that a variant may have.
    range: tuple[Numeral, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Inquiry:
    """The points and the test that are asked about. A file, a data set or a step may state them."""

    # One value or a list. With several predictors, each point is itself a list.
    predict: Numeral | tuple[Numeral | tuple[Numeral, ...], ...] | None = None
    observed: Numeral | None = None
    row: int | None = None
    level: Numeral | None = None
    null: Numeral | None = None
    alternative: Alternative | None = None


@dataclass(frozen=True, kw_only=True)
class DataEntry(Inquiry):
    """A data set and how it is worked. Whatever a further one leaves out is as in the first."""

    x: VariableEntry | tuple[VariableEntry, ...] = VariableEntry()
    y: VariableEntry = VariableEntry()
    # Two names for one thing.
    summary: dict[str, Numeral] = field(default_factory=dict)
    given: dict[str, Numeral] = field(default_factory=dict)
    printout: str = ""
    # How far rounding may have moved each figure.
    margins: dict[str, Numeral] = field(default_factory=dict)
    without: int | None = None
    only: tuple[str, ...] = ()
    degree: int | None = None
    intercept: bool | None = None
    transform: str | tuple[str, ...] | None = None
    groups: tuple[str, ...] | None = None
    route: Route | None = None
    notation: str = ""
    syllabus: str | None = None
    numbers: Numbers | None = None

    @property
    def xs(self) -> tuple[VariableEntry, ...]:
        """The predictors, of which there is at least one."""
        return (self.x or (VariableEntry(),)) if isinstance(self.x, tuple) else (self.x,)

    @property
    def statistics(self) -> dict[str, Numeral]:
        """The statistics that are given in place of values."""
        return self.summary | self.given

    @property
    def has_numbers(self) -> bool:
        """Whether it states any values or figures of its own."""
        values = (each.values for each in (*self.xs, self.y))
        return bool(self.statistics or self.printout or any(values))


@dataclass(frozen=True)
class VariantsEntry:
    """What new numbers must keep."""

    fixed: bool = False
    tidy: bool = True
    # Comparisons that hold for every variant, such as "slope < 0".
    keep: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How answers are marked. None is for whatever is left to a more general rule."""

    digits: int | None = None
    places: int | None = None
    tolerance: Numeral | None = None
    # The share of the points for right working from an earlier mistake.
    carried: Numeral | None = None
    waive: tuple[str, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class QuestionRules(Rules):
    """How one question is set and marked."""

    points: int | None = None
    by_hand: bool | None = None
    part: str | None = None
    grid: bool | None = None


@dataclass(frozen=True, kw_only=True)
class MarkingEntry(Rules):
    """The teacher's later changes: for every question, and for some by their number or id."""

    questions: dict[str, QuestionRules] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class StepEntry(QuestionRules, Inquiry, QuestionEntry):
    """One step: what it shows, what it asks, and how that is marked."""

    title: str = ""
    text: str = ""
    why: str = ""
    show: tuple[str, ...] = ()
    data: str = ""
    after: str = ""
    show_after: tuple[str, ...] = ()


@dataclass(frozen=True)
class ExerciseFile(Rules, DataEntry):
    """A whole exercise file, which holds its first data set."""

    format: int
    title: str
    id: str = ""
    story: str = ""
    design: Design = "unknown"
    practises: tuple[str, ...] = ()
    variants: VariantsEntry = VariantsEntry()
    data: dict[str, DataEntry] = field(default_factory=dict)
    steps: tuple[StepEntry, ...] = ()
    marking: MarkingEntry = field(default_factory=MarkingEntry)

    @property
    def has_variants(self) -> bool:
        """Whether it may be set with new numbers."""
        return not self.variants.fixed and bool(self.data_sets)

    @property
    def data_sets(self) -> dict[str, DataEntry]:
        """The data sets by name. The first is under "", and is absent if there is none."""
        return {"": self, **self.data} if self.has_numbers else self.data
