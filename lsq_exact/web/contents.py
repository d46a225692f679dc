"""What one site holds: its exercises, and the derivations that they show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from lsq_exact.course.building import build
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.faults import Faults
from lsq_exact.course.loading import load_text
from lsq_exact.course.saving import exercise_text
from lsq_exact.course.schema import ExerciseFile
from lsq_exact.lessons.attempts import Attempt
from lsq_exact.lessons.resuming import Assignment
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.settings import Settings
from lsq_exact.symbolic.steps import Derivation

# Where a site's pack puts it, beside the tutor's own package.
CONTENTS_FILE = "contents.pickle"


@dataclass(frozen=True)
class Listing:
    """An exercise of a site, with all that a list needs to know without working it out."""

    file: ExerciseFile
    questions: int
    out_of: int
    in_course: bool
    # What its attempts are stored under.
    name: str
    origin: str

    @staticmethod
    def of(exercise: Exercise, in_course: bool) -> "Listing":
        """The listing of an exercise, with its data and its options written into its file."""
        own = load_text(exercise_text(exercise), Path(exercise.id))
        assignment = Assignment(own, in_course, False, Settings())
        counts = len(own.questions), own.out_of
        return Listing(own.file, *counts, in_course, assignment.name, assignment.origin)

    @property
    def id(self) -> str:
        """The exercise's number in the course, or its own id."""
        return self.file.id

    @property
    def route(self) -> str:
        """The end of its link."""
        return f"#/exercise/{quote(self.id, safe='')}"

    def exercise(self) -> Exercise:
        """The exercise itself."""
        return build(self.file, Faults(self.id))

    def attempts(self, everything: Sequence[Attempt]) -> list[Attempt]:
        """The attempts at this exercise, and not at another site's of the same name."""
        return [a for a in everything if (a.exercise, a.origin) == (self.name, self.origin)]


@dataclass(frozen=True)
class Contents:
    """The exercises of a site, and the derivations that were worked out when it was built."""

    listings: tuple[Listing, ...]
    derivations: Mapping[tuple[Model | str, Notation], Derivation] = field(default_factory=dict)
    # The variant that a roster gives to each student, under the `seat_key` of each of their ids.
    seats: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_course(self) -> bool:
        """Whether these are several of the built-in exercises, and nothing else."""
        return len(self.listings) > 1 and all(each.in_course for each in self.listings)

    @property
    def is_variants(self) -> bool:
        """Whether these are versions of one exercise, of which each student works their own."""
        return len(self.listings) > 1 and len({each.file.title for each in self.listings}) == 1

    @property
    def title(self) -> str:
        """What the site as a whole is called."""
        one = self.is_variants or len(self.listings) == 1
        return self.listings[0].file.title if one else "Least squares, step by step"

    def set_for(self, student: str) -> tuple[Listing, ...]:
        """The exercises that count for a student whom an LMS has named, or for anyone."""
        if not (self.is_variants and student):
            return self.listings
        key = seat_key(student)
        seated = tuple(each for each in self.listings if each.id == self.seats.get(key))
        return seated or (self.listings[int(key, 16) % len(self.listings)],)


def seat_key(identifier: str) -> str:
    """A digest of a student's id, username or address, so that a site holds no class list."""
    return sha256(identifier.strip().casefold().lstrip("0").encode()).hexdigest()[:12]
