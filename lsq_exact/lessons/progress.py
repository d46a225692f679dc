"""Progress in SQLite. Answers are only ever added, so a crash or a second terminal loses none."""

import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lsq_exact.lessons.attempts import HEADING, Attempt, entry_from, row_of
from lsq_exact.lessons.lesson import Entry

# Each takes the file from one version of the schema to the next, starting from an empty one.
_MIGRATIONS = (
    (
        """CREATE TABLE attempts (
        id INTEGER PRIMARY KEY, exercise TEXT NOT NULL, fingerprint TEXT NOT NULL, seed INTEGER,
        out_of INTEGER NOT NULL, started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
        """CREATE TABLE entries (
        id INTEGER PRIMARY KEY, attempt INTEGER NOT NULL REFERENCES attempts,
        question TEXT NOT NULL, action TEXT NOT NULL, typed TEXT NOT NULL, verdict TEXT NOT NULL,
        points INTEGER NOT NULL, faults TEXT NOT NULL, finishes INTEGER NOT NULL,
        made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
    ),
    (
        "ALTER TABLE attempts ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE attempts ADD COLUMN copy TEXT NOT NULL DEFAULT ''",
    ),
    ("ALTER TABLE attempts ADD COLUMN student TEXT NOT NULL DEFAULT ''",),
)


class ProgressFile:
    """The store on disk. It reports its first trouble to `warn`, then leaves the file alone."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path, self.warn = path, warn
        self.working = True

    def attempts(self) -> list[Attempt]:
        """Every stored attempt, oldest first."""
        with self._tolerating_trouble():
            if self.working and self.path.exists():
                with self._opened() as database:
                    database.execute("BEGIN")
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


def _schema_version(database: sqlite3.Connection) -> int:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(_MIGRATIONS):
        raise sqlite3.DatabaseError("it was written by a newer lsq-tutor")
    if version <= 0 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it belongs to another program")
    return int(version)


def _read_attempts(database: sqlite3.Connection) -> list[Attempt]:
    """A file of an older schema is read as it is, and migrated only when it is written to."""
    if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("it is damaged")
    if not _schema_version(database):
        return []
    entries: dict[int, list[Entry]] = {}
    finished = set()
    for order, attempt, finishes, *row in database.execute(
        "SELECT id, attempt, finishes, question, action, typed, verdict, points, faults "
        "FROM entries ORDER BY id"
    ):
        entries.setdefault(attempt, []).append(entry_from(row, order))
        if finishes:
            finished.add(attempt)
    database.row_factory = sqlite3.Row
    return [
        Attempt(
            **{name: value for name, value in dict(row).items() if name in HEADING},
            id=row["id"],
            entries=tuple(entries.get(row["id"], ())),
            finished=row["id"] in finished,
        )
        for row in database.execute("SELECT * FROM attempts ORDER BY id")
    ]


def _write(
    database: sqlite3.Connection, attempt: Attempt, entry: Entry, finishes: bool
) -> int | None:
    database.execute("BEGIN IMMEDIATE")
    for migration in _MIGRATIONS[_schema_version(database) :]:
        for statement in (*migration, f"PRAGMA user_version = {len(_MIGRATIONS)}"):
            database.execute(statement)
    columns, blanks, values = ", ".join(HEADING), ", ".join("?" * len(HEADING)), attempt.heading
    # Looked for under the write lock, or two terminals could each find none and add their own.
    if key := attempt.id or attempt.id_among(_read_attempts(database)):
        # An attempt that lacks its copy or its student gets them when it is carried on.
        update = f"UPDATE attempts SET ({columns}) = ({blanks})"
        database.execute(f"{update} WHERE id = ? AND '' IN (origin, student)", (*values, key))
    else:
        insert = f"INSERT INTO attempts ({columns}) VALUES ({blanks})"
        key = database.execute(insert, values).lastrowid
    database.execute(
        "INSERT INTO entries (attempt, question, action, typed, verdict, points, faults, finishes) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (key, *row_of(entry), finishes),
    )
    return key
