"""The exercise file, format 1: what each key may hold."""

from dataclasses import dataclass, field
from decimal import Decimal

from lsq_exact.prose.context import Design, Kind
from lsq_exact.regression.quantities import Route, Unknown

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


@dataclass(frozen=True)
class ChoiceEntry:
    text: str
    why: str
    right: bool = False
    reveals: str = ""


@dataclass(frozen=True)
class MistakeEntry:
    formula: str
    why: str
    reveals: str = ""


@dataclass(frozen=True)
class StepEntry:
    title: str = ""
    text: str = ""
    show: tuple[str, ...] = ()
    data: str = ""
    predict: Numeral | None = None
    # At most one of these makes the step a question.
    ask: str = ""
    formula: str = ""
    equation: Unknown | None = None
    algebra: str = ""
    interpret: Kind | None = None
    choices: tuple[ChoiceEntry, ...] = ()
    explore: bool = False
    essay: bool = False
    answer: str = ""
    points: int | None = None
    part: str = ""
    why: str = ""
    id: str = ""
    prompt: str = ""
    hints: tuple[str, ...] = ()
    mistakes: tuple[MistakeEntry, ...] = ()
    waive: tuple[str, ...] = ()
    after: str = ""
    show_after: tuple[str, ...] = ()


@dataclass(frozen=True)
class ExerciseFile:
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

    @property
    def has_variants(self) -> bool:
        return not self.variants.fixed and bool(self.x.values or self.summary or self.data)

    @property
    def data_sets(self) -> dict[str, DataEntry]:
        """The first is under "", and is absent if there is none."""
        first = {"": DataEntry(self.x, self.y, self.summary)}
        return (first if self.summary or self.x.values or self.y.values else {}) | self.data
