"""Progress in SQLite. Rows are only ever added, so a crash or a second terminal loses nothing."""

import json
import os
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from lsq_exact.lessons.lesson import Entry

SCHEMA_VERSION = 1
_SCHEMA = (
    """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY, exercise TEXT NOT NULL, fingerprint TEXT NOT NULL, seed INTEGER,
        out_of INTEGER NOT NULL, started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY, attempt INTEGER NOT NULL REFERENCES attempts,
        question TEXT NOT NULL, action TEXT NOT NULL, typed TEXT NOT NULL, verdict TEXT NOT NULL,
        points INTEGER NOT NULL, faults TEXT NOT NULL, finishes INTEGER NOT NULL,
        made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


@dataclass(frozen=True)
class Attempt:
    """One run at an exercise. `seed` is set if it had fresh numbers; `id` once it is stored."""

    exercise: str
    fingerprint: str
    out_of: int
    seed: int | None = None
    id: int | None = None
    entries: tuple[Entry, ...] = ()
    finished: bool = False

    @property
    def score(self) -> int:
        best: dict[str, int] = {}
        for entry in self.entries:
            best[entry.question] = max(entry.points, best.get(entry.question, 0))
        return sum(best.values())


def store_path() -> Path:
    if home := os.environ.get("LSQ_TUTOR_HOME"):
        return Path(home).expanduser() / "progress.sqlite3"
    from platformdirs import user_data_path

    return user_data_path("lsq-tutor", appauthor=False) / "progress.sqlite3"


class Store:
    """At its first trouble it says so through `warn`, and from then on leaves the file alone."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path, self.warn = path, warn
        self.working = True

    def attempts(self) -> list[Attempt]:
        """Oldest first."""
        with self._tolerating_trouble():
            if self.working and self.path.exists():
                with self._opened() as database:
                    return _read_attempts(database)
        return []

    def add(self, attempt: Attempt, entry: Entry, finishes: bool) -> int | None:
        """Stores the attempt too if it is new, and returns its id."""
        with self._tolerating_trouble():
            if self.working:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with self._opened() as database:
                    return _write(database, attempt, entry, finishes)
        return None

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        # The superuser could write to it regardless, but should not.
        read_only = self.path.exists() and not self.path.stat().st_mode & stat.S_IWUSR
        address = self.path.absolute().as_uri() + ("?mode=ro" if read_only else "")
        with closing(sqlite3.connect(address, timeout=10, uri=True)) as database, database:
            yield database

    @contextmanager
    def _tolerating_trouble(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            self.working = False
            self.warn(
                f"Progress is not being saved: {self.path}: {error}. The file is untouched. "
                "Mend or move it, or set LSQ_TUTOR_HOME to another folder."
            )


def _has_schema(database: sqlite3.Connection) -> bool:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise sqlite3.DatabaseError("it was written by a newer lsq-tutor")
    if version == 0 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it belongs to another program")
    return bool(version)


def _read_attempts(database: sqlite3.Connection) -> list[Attempt]:
    database.execute("BEGIN")
    if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it is damaged")
    if not _has_schema(database):
        return []
    entries: dict[int, list[Entry]] = {}
    finished = set()
    for attempt, question, action, typed, verdict, points, faults, finishes in database.execute(
        "SELECT attempt, question, action, typed, verdict, points, faults, finishes "
        "FROM entries ORDER BY id"
    ):
        entry = Entry(question, action, typed, verdict, points, tuple(json.loads(faults)))
        entries.setdefault(attempt, []).append(entry)
        if finishes:
            finished.add(attempt)
    rows = database.execute(
        "SELECT exercise, fingerprint, out_of, seed, id FROM attempts ORDER BY id"
    )
    return [
        Attempt(
            exercise, fingerprint, out_of, seed, key, tuple(entries.get(key, ())), key in finished
        )
        for exercise, fingerprint, out_of, seed, key in rows
    ]


def _write(
    database: sqlite3.Connection, attempt: Attempt, entry: Entry, finishes: bool
) -> int | None:
    database.execute("BEGIN IMMEDIATE")
    for statement in () if _has_schema(database) else _SCHEMA:
        database.execute(statement)
    key = (
        attempt.id
        or database.execute(
            "INSERT INTO attempts (exercise, fingerprint, seed, out_of) VALUES (?, ?, ?, ?)",
            (attempt.exercise, attempt.fingerprint, attempt.seed, attempt.out_of),
        ).lastrowid
    )
    said = entry.question, entry.action, entry.typed, entry.verdict, entry.points
    database.execute(
        "INSERT INTO entries (attempt, question, action, typed, verdict, points, faults, finishes) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (key, *said, json.dumps(entry.faults), finishes),
    )
    return key
