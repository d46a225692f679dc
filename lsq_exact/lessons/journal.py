"""A store held as lines of text, for a browser. It can be packed to fit an LMS's saved state."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from secrets import randbits
from typing import Any

from lsq_exact.exact.errors import InputError
from lsq_exact.lessons.attempts import Attempt, entry_from, row_of
from lsq_exact.lessons.lesson import Entry

FORMAT = 1
SCORM_CHARACTERS = 4096
# How much is kept of a right answer and of any other, as room runs short.
_TYPED_KEPT = ((3100, 200), (400, 40), (60, 0), (0, 0))


class Journal:
    """Lines are only ever added, each through `keep`, so two tabs can share one journal."""

    def __init__(
        self, lines: Iterable[str] = (), keep: Callable[[str], None] | None = None
    ) -> None:
        self.lines, self._keep = list(lines), keep

    def attempts(self) -> list[Attempt]:
        """Every stored attempt, oldest first. A line that cannot be read is passed over."""
        found: dict[int, Attempt] = {}
        for order, line in enumerate(self.lines):
            with suppress(ValueError, TypeError, KeyError):
                match json.loads(line):
                    case ["attempt", key, *own]:
                        found.setdefault(key, replace(Attempt(*own), id=key))
                    case ["entry", key, finishes, own]:
                        attempt = found[key]
                        entries = (*attempt.entries, entry_from(own, order))
                        finished = attempt.finished or finishes
                        found[key] = replace(attempt, entries=entries, finished=finished)
        return list(found.values())

    def add(self, attempt: Attempt, entry: Entry, finishes: bool) -> int:
        """Stores an entry, and its attempt if that is new. Returns the attempt's id."""
        key = attempt.id or attempt.id_among(self.attempts())
        if key is None:
            self._append("attempt", key := randbits(40) + 1, *attempt.heading)
        self._append("entry", key, finishes, row_of(entry))
        return key

    def compact(self, most: int = SCORM_CHARACTERS) -> str:
        """The journal in at most so many ASCII characters. Scores are the last thing to go.

        Exercises' copies are left out, since the package that holds this state holds them too.
        """
        attempts = [replace(attempt, copy="") for attempt in self.attempts()]
        return next(text for text in map(_packed, _ever_shorter(attempts)) if len(text) <= most)

    @staticmethod
    def from_compact(text: str, keep: Callable[[str], None] | None = None) -> "Journal":
        """The journal that `compact` wrote. An empty text is an empty journal."""
        journal = Journal()
        for heading, finished, entries in _unpacked(text) if text else ():
            attempt = Attempt(*heading)
            for own in entries:
                attempt = replace(attempt, id=journal.add(attempt, entry_from(own, 0), finished))
        return Journal(journal.lines, keep)

    def _append(self, *row: object) -> None:
        self.lines.append(line := json.dumps(row))
        if self._keep:
            self._keep(line)


def _packed(attempts: list[Attempt]) -> str:
    rows = [(a.heading, a.finished, list(map(row_of, a.entries))) for a in attempts]
    text = json.dumps([FORMAT, rows], separators=(",", ":"))
    return b64encode(zlib.compress(text.encode(), 9)).decode()


def _unpacked(text: str) -> Any:
    with suppress(ValueError, TypeError, zlib.error):
        version, rows = json.loads(zlib.decompress(b64decode(text)))
        if version == FORMAT:
            return rows
    raise InputError("The saved progress is damaged, or is from a newer version of this lesson.")


def _ever_shorter(attempts: list[Attempt]) -> Iterator[list[Attempt]]:
    yield attempts
    for right, other in _TYPED_KEPT:
        yield [_trimmed(attempt, right, other) for attempt in attempts]
    # Of each exercise, only the best score and the latest attempt are ever shown.
    best = {a.exercise: a for a in sorted(attempts, key=lambda a: a.score) if a.finished}
    latest = {(a.exercise, a.seed is None): a for a in attempts}
    kept = [a for a in attempts if a in best.values() or a in latest.values()]
    kept = [_score_alone(a) if a.finished else _trimmed(a, 0, 0) for a in kept]
    while True:
        yield kept
        kept.remove(next((attempt for attempt in kept if not attempt.finished), kept[0]))


def _trimmed(attempt: Attempt, right: int, other: int) -> Attempt:
    """An answer is kept whole or not at all, since part of a number is another number."""
    entries = (
        entry
        if len(entry.typed) <= (right if entry.credited else other)
        else replace(entry, typed="")
        for entry in attempt.entries
    )
    return replace(attempt, entries=tuple(entries))


def _score_alone(attempt: Attempt) -> Attempt:
    entries = (Entry("", "try", points=attempt.score),)
    return replace(attempt, fingerprint="", entries=entries)
