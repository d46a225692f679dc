"""What is wrong with an exercise file, each fault with its place."""

from collections.abc import Iterator
from contextlib import contextmanager

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import counted

MOST_FAULTS_LISTED = 50


class Faults:
    """Collects what is wrong with a file, so that its author can mend everything in one go."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.found: list[str] = []

    def add(self, place: str, problem: object) -> None:
        """Notes one fault. A fault of the whole file has no place."""
        self.found.append(f"{place}: {problem}" if place else str(problem))

    @contextmanager
    def noting(self, place: str) -> Iterator[None]:
        """Notes an InputError raised within as a fault at this place, and goes on."""
        try:
            yield
        except InputError as error:
            self.add(place, error)

    def raise_any(self) -> None:
        """Raises one InputError that lists the faults so far, if there are any."""
        if self.found:
            count = counted(len(self.found), "fault")
            lines = (f"- {fault}" for fault in self.found[:MOST_FAULTS_LISTED])
            raise InputError("\n".join([f"{self.name} has {count}:", *lines]))
