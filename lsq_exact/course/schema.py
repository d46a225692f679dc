"""The exercise file, format 1: what each key may hold."""

from dataclasses import dataclass, field
from decimal import Decimal

from lsq_exact.prose.context import Design
from lsq_exact.questions.choice import ChoiceEntry as ChoiceEntry
from lsq_exact.questions.kinds import QuestionEntry
from lsq_exact.regression.quantities import Route

FORMAT = 1
# A string lets a file hold a fraction, such as "1/3".
Numeral = int | Decimal | str


@dataclass(frozen=True)
class VariableEntry:
    name: str = ""
    unit: str = ""
    aliases: tuple[str, ...] = ()
    values: tuple[Numeral, ...] = ()
    # The least and the greatest value that a variant may have.
    range: tuple[Numeral, ...] = ()


@dataclass(frozen=True)
class DataEntry:
    """A further data set. Whatever it leaves out is as in the first."""

    x: VariableEntry = VariableEntry()
    y: VariableEntry = VariableEntry()
    summary: dict[str, Numeral] = field(default_factory=dict)
    without: int | None = None
    degree: int = 1
    intercept: bool = True


@dataclass(frozen=True)
class VariantsEntry:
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
class StepEntry(QuestionRules, QuestionEntry):
    """One step: what it shows, what it asks, and how that is marked."""

    title: str = ""
    text: str = ""
    why: str = ""
    show: tuple[str, ...] = ()
    data: str = ""
    predict: Numeral | None = None
    after: str = ""
    show_after: tuple[str, ...] = ()


@dataclass(frozen=True)
class ExerciseFile(Rules):
    """A whole exercise file."""

    format: int
    title: str
    id: str = ""
    story: str = ""
    notation: str = ""
    route: Route | None = None
    design: Design = "unknown"
    predict: Numeral | None = None
    level: Numeral | None = None
    practises: tuple[str, ...] = ()
    x: VariableEntry = VariableEntry()
    y: VariableEntry = VariableEntry()
    summary: dict[str, Numeral] = field(default_factory=dict)
    variants: VariantsEntry = VariantsEntry()
    data: dict[str, DataEntry] = field(default_factory=dict)
    steps: tuple[StepEntry, ...] = ()
    marking: MarkingEntry = field(default_factory=MarkingEntry)

    @property
    def has_variants(self) -> bool:
        return not self.variants.fixed and bool(self.x.values or self.summary or self.data)

    @property
    def data_sets(self) -> dict[str, DataEntry]:
        """The first is under "", and is absent if there is none."""
        first = {"": DataEntry(self.x, self.y, self.summary)}
        return (first if self.summary or self.x.values or self.y.values else {}) | self.data
