"""One run at an exercise as it is stored, and what a store must be able to do."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

from lsq_exact.lessons.lesson import Entry
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.question import Points

HEADING = "exercise", "fingerprint", "out_of", "seed", "origin", "copy", "student"


@dataclass(frozen=True)
class Attempt:
    """One run at an exercise. `seed` is set if it had fresh numbers; `id` once it is stored."""

    exercise: str
    fingerprint: str
    out_of: int
    seed: int | None = None
    # A digest of the data and options that it was begun with. Release 0.1.0 kept none.
    origin: str = ""
    # The exercise file as it then was, unless its data are too many to keep.
    copy: str = ""
    # Whose it is, once a name has been given. Several students may share a computer.
    student: str = ""
    id: int | None = None
    entries: tuple[Entry, ...] = ()
    finished: bool = False
    # How many attempts were stored when this one was begun.
    begun_after: int | None = None

    @property
    def heading(self) -> tuple[object, ...]:
        """What is stored of it besides its entries."""
        return tuple(getattr(self, name) for name in HEADING)

    def id_among(self, stored: Sequence["Attempt"]) -> int | None:
        """The id of this same attempt, if another terminal was the first to save an answer."""
        newer = () if self.begun_after is None else stored[self.begun_after :]
        return next((a.id for a in newer if a.heading == self.heading and not a.finished), None)

    def is_open_to(self, student: str) -> bool:
        """Whether a student may carry on with it and hand it in. A blank name is anybody's."""
        return not (student and self.student) or same_name(student, self.student)

    @property
    def score(self) -> Points:
        """The sum of the best try at each question."""
        best: dict[str, Points] = {}
        for entry in self.entries:
            best[entry.question] = max(entry.points, best.get(entry.question, 0))
        return sum(best.values())


class Store(Protocol):
    """Where attempts are kept: a progress file, or a journal that a browser holds."""

    def attempts(self) -> list[Attempt]:
        """Every stored attempt, oldest first."""

    def add(self, attempt: Attempt, entry: Entry, finishes: bool) -> int | None:
        """Stores an entry, and its attempt if that is new. Returns the attempt's id if it could."""


def same_name(one: str, other: str) -> bool:
    """Whether two typed names differ only in case or spacing."""
    return one.casefold().split() == other.casefold().split()


def row_of(entry: Entry) -> tuple[str, ...]:
    """An entry as the six texts that a store keeps."""
    judged = entry.verdict or "", str(entry.points), json.dumps(entry.faults)
    return entry.question, entry.action, entry.typed, *judged


def entry_from(row: Sequence[Any], order: int) -> Entry:
    """The entry that `row_of` wrote. A row that it cannot have written is a ValueError."""
    question, action, typed, verdict, points, faults = row
    judged = Verdict(verdict) if verdict else None, json.loads(str(points), parse_float=Decimal)
    return Entry(question, action, typed, *judged, tuple(json.loads(faults)), order)
