"""A question as an exercise file states it."""

from dataclasses import dataclass

from lsq_exact.marking.hypotheses import Which
from lsq_exact.prose.context import Kind
from lsq_exact.regression.quantities import Unknown


@dataclass(frozen=True)
class ChoiceEntry:
    """An option as its file gives it. `right` may be a comparison, such as `p < 0.05`."""

    text: str
    why: str
    right: bool | str = False
    reveals: str = ""


@dataclass(frozen=True)
class MistakeEntry:
    """A wrong answer that the author foresees, as its file gives it."""

    formula: str
    why: str
    reveals: str = ""


@dataclass(frozen=True, kw_only=True)
class QuestionEntry:
    """The keys of a step that state its question. Those before `id` each ask one kind."""

    ask: str = ""
    formula: str = ""
    equation: Unknown | None = None
    algebra: str = ""
    interpret: Kind | None = None
    hypothesis: Which | None = None
    conditions: bool = False
    choices: tuple[ChoiceEntry, ...] = ()
    explore: bool = False
    essay: bool = False
    id: str = ""
    prompt: str = ""
    hints: tuple[str, ...] = ()
    mistakes: tuple[MistakeEntry, ...] = ()
    answer: str = ""
