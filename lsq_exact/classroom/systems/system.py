"""What each system supplies: a quiz to import, a reader of its downloads, a gradebook file."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from lsq_exact.classroom.students import Student
from lsq_exact.classroom.submissions import Cover, Submission
from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.exact.rounding import round_at
from lsq_exact.questions.question import Points
from lsq_exact.tables.table import Row


@dataclass(frozen=True)
class Export:
    """A file for a system to import, and what the teacher must do there."""

    content: bytes
    steps: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    """How to read the rows under one header."""

    # The columns that hold answers.
    columns: Collection[int]
    read: Callable[[Row, Cover], Iterable[Submission]]
    # What to do about it, if those columns do not show who had which variant.
    to_show_variant: str = ""
    # The titles of columns that seem to hold answers, but to none of these questions.
    passed_over: Sequence[str] = ()
    is_quiz: bool = True


@dataclass(frozen=True)
class GradebookRow:
    """A student's settled mark."""

    student: Student
    score: Points
    out_of: Points

    def scaled_to(self, maximum: Points) -> Decimal:
        """The score for a column with that maximum."""
        if maximum == self.out_of:
            return Decimal(self.score)
        return round_at(Fraction(self.score) * Fraction(maximum) / Fraction(self.out_of), -2)


@dataclass(frozen=True)
class Gradebook:
    """The grades for one column. `maximum` is the teacher's, if they have named one."""

    assignment: str
    grades: Sequence[GradebookRow]
    out_of: Points
    maximum: Points | None = None


@dataclass(frozen=True)
class System:
    """A learning management system. `layout` gives None for a header that is not its own."""

    quiz_endings: tuple[str, ...]
    quiz: Callable[[VariantSet], Export]
    layout: Callable[[Row, VariantSet], Layout | None]
    gradebook: Callable[[Gradebook], Export]
