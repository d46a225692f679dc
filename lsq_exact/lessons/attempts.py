"""One run at an exercise as it is stored, and what a store must be able to do."""

from dataclasses import dataclass
from typing import Protocol

from lsq_exact.lessons.lesson import Entry


@dataclass(frozen=True)
class Attempt:
    """One run at an exercise. `seed` is set if it had fresh numbers; `id` once it is stored."""

    exercise: str
    fingerprint: str
    out_of: int
    seed: int | None = None
    # A digest of the data and options that it was begun with. Release 0.1.0 kept none.
    origin: str = ""
    # The exercise file as it then was. Bare data has none: the student's own file is the copy.
    copy: str = ""
    id: int | None = None
    entries: tuple[Entry, ...] = ()
    finished: bool = False

    @property
    def score(self) -> int:
        """The sum of the best try at each question."""
        best: dict[str, int] = {}
        for entry in self.entries:
            best[entry.question] = max(entry.points, best.get(entry.question, 0))
        return sum(best.values())


class Store(Protocol):
    """Where attempts are kept: a progress file, or a journal that a browser holds."""

    def attempts(self) -> list[Attempt]:
        """Every stored attempt, oldest first."""

    def add(self, attempt: Attempt, entry: Entry, finishes: bool) -> int | None:
        """Stores an entry, and its attempt if that is new. Returns the attempt's id if it could."""
