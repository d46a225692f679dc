"""Writing the files of a folder, whole or not at all.

A folder is changed under a lock. The new files are drafted out of sight and listed in a journal.
Then the old files move out, the new move in, and the journal goes. Whoever next finds a journal
undoes the change, so an error, Ctrl-C and a kill are all mended by the same code.
"""

import shutil
import signal
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path
from threading import current_thread, main_thread

from lsq_exact.exact.errors import InputError
from lsq_exact.storage.files import explained, replace_file

# A file's name within a folder, such as "feedback/ann.html", and its content.
Files = Iterable[tuple[str, bytes]]
Checksums = Mapping[str, str | None]

_LOCK, _NEW, _OLD = ".lsq-tutor-lock", ".lsq-tutor-new", ".lsq-tutor-old"
# In plain sight, since a person may open the folder before the tutor next does.
JOURNAL = "UNFINISHED-lsq-tutor.txt"
_JOURNAL_NOTE = "Writing this folder was cut short, so files are missing. Run the command again.\n"
_LEDGER = ".written"
_SECONDS_TO_WAIT = 120


@dataclass(frozen=True)
class HeldFolder:
    """A folder that no other run can change, from `holding`."""

    path: Path

    def checksums(self, names: Iterable[str]) -> dict[str, str | None]:
        """The checksums of the named files as they now are. A missing file has None."""
        return {name: _checksum_of(self.path / name) for name in names}

    def update(self, files: Files, absorbed: Checksums | None = None) -> dict[Path, Path]:
        """`replace` whatever the last update wrote, unless someone has edited it since.

        `absorbed` has the checksums of edited files whose edits are carried into the new ones.
        """

        def with_ledger() -> Files:
            written = {}
            for name, content in files:
                written[name] = _checksum(content)
                yield name, content
            yield _LEDGER, _listed(written).encode()

        edited = {name: checksum for name, checksum in (absorbed or {}).items() if checksum}
        ours = _read_list(self.path / _LEDGER) | edited | self.checksums([_LEDGER])
        return self.replace(with_ledger(), ours)

    def replace(self, files: Files, expendable: Checksums) -> dict[Path, Path]:
        """Put in all the files and take out the `expendable` ones, or else change nothing.

        A file is expendable only while it has the checksum given. Any other that stands in the
        way is kept under a new name. Returns those, each with where it now is.
        """
        folder, kept = self.path, {}
        wanted = {name: self._draft(name, content) for name, content in files}
        with explained(folder):
            found = self.checksums({*wanted, *expendable})
            incoming = {name: new for name, new in wanted.items() if new != found[name]}
            spent = {name for name, old in expendable.items() if old and old == found[name]}
            outgoing = [name for name in spent if name not in wanted]
            for name in [name for name in incoming if found[name]]:
                outgoing.append(name)
                shutil.copymode(folder / name, folder / _NEW / name)
                if name not in spent:
                    kept[folder / name] = place = _unused_name(folder / name)
                    copy = place.relative_to(folder).as_posix()
                    incoming[copy] = self._draft(copy, (folder / name).read_bytes())
            _swap(folder, outgoing, incoming)
        return kept

    def _draft(self, name: str, content: bytes) -> str:
        draft = self.path / _NEW / name
        with explained(self.path):
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(content)
        return _checksum(content)


@contextmanager
def holding(folder: Path) -> Iterator[HeldFolder]:
    """Take a folder for this run alone, making it if need be. Another run waits its turn.

    Read what the new files depend on inside the block, so that nothing changes in between.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give -o the name of a folder.")
    with ExitStack() as on_leaving:
        with explained(folder):
            on_leaving.enter_context(_locked(folder))
            _undo_unfinished(folder)
        on_leaving.callback(_undo_unfinished, folder)
        yield HeldFolder(folder)


@contextmanager
def whole_set(folder: Path, pattern: str) -> Iterator[list[Path]]:
    """The folder's matching files, to be read in the block. A half-made set is refused."""

    def identities() -> dict[Path, tuple[int, int]]:
        stats = {path: path.lstat() for path in folder.glob(pattern)}
        return {path: (stat.st_ino, stat.st_mtime_ns) for path, stat in stats.items()}

    check_finished(folder)
    before = identities()
    yield list(before)
    check_finished(folder)
    if identities() != before:
        raise InputError(f"{folder} changed while it was being read. Run this again.")


def check_finished(folder: Path) -> None:
    """Wait for a change of the folder to end. If it was cut short, undo it and say so."""
    if (folder / JOURNAL).exists():
        with explained(folder), _locked(folder):
            if _undo_unfinished(folder):
                raise InputError(
                    f"Writing {folder} was cut short, so it has been put back as it was before. "
                    "Write it again, or run this again to use what it held before."
                )


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The system lifts the lock if the run is killed. Folders made for nothing are removed."""
    from filelock import FileLock, Timeout

    made = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        with FileLock(folder / _LOCK, timeout=_SECONDS_TO_WAIT):
            try:
                yield
            finally:
                # Windows refuses, and removes the file itself on release.
                with suppress(OSError):
                    (folder / _LOCK).unlink()
    except Timeout:
        raise InputError(f"Another lsq-tutor is writing {folder}. Let it finish first.") from None
    finally:
        with suppress(OSError):
            for each in made:
                each.rmdir()


@contextmanager
def _stoppable() -> Iterator[None]:
    """A plain `kill` acts as Ctrl-C does, so that the change is undone at once."""
    with ExitStack() as on_leaving:
        if current_thread() is main_thread():
            usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
            on_leaving.callback(signal.signal, signal.SIGTERM, usual)
        yield


@_stoppable()
def _swap(folder: Path, outgoing: Iterable[str], incoming: Checksums) -> None:
    """All go out before any comes in, so old and new files never stand side by side."""
    if in_the_way := [name for name in incoming if (folder / name).is_dir()]:
        raise InputError(f"{folder / in_the_way[0]} is a folder. Move it, or choose another place.")
    (folder / _NEW).mkdir(exist_ok=True)
    replace_file(folder / JOURNAL, (_JOURNAL_NOTE + _listed(incoming)).encode(), folder / _NEW)
    for name in outgoing:
        _move(folder / name, folder / _OLD / name)
    for name in incoming:
        _move(folder / _NEW / name, folder / name)
    (folder / JOURNAL).unlink()


def _undo_unfinished(folder: Path) -> bool:
    """Whether there was a change to undo. It can itself be cut short and begun again."""
    if unfinished := (folder / JOURNAL).exists():
        for name, checksum in _read_list(folder / JOURNAL).items():
            if not (folder / _NEW / name).exists() and _checksum_of(folder / name) == checksum:
                _move(folder / name, folder / _NEW / name)
        for old in [path for path in (folder / _OLD).rglob("*") if not path.is_dir()]:
            if (place := folder / old.relative_to(folder / _OLD)).exists():
                _move(place, _unused_name(place))
            _move(old, place)
        (folder / JOURNAL).unlink()
    for scratch in (_NEW, _OLD):
        shutil.rmtree(folder / scratch, ignore_errors=True)
    return unfinished


def _move(source: Path, target: Path) -> None:
    if not target.parent.is_dir():
        target.parent.mkdir(parents=True)
    source.replace(target)


def _listed(checksums: Checksums) -> str:
    return "".join(f"{checksum} {name}\n" for name, checksum in checksums.items())


def _read_list(path: Path) -> dict[str, str | None]:
    """What `_listed` wrote, but for any name that leads out of the folder."""
    lines = path.read_text("utf-8", "replace").split("\n") if path.is_file() else []
    return {
        name: checksum
        for checksum, _, name in (line.partition(" ") for line in lines)
        if name and not Path(name).anchor and ".." not in Path(name).parts
    }


def _unused_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-kept-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _checksum_of(path: Path) -> str | None:
    return _checksum(path.read_bytes()) if path.is_file() else None


def _checksum(content: bytes) -> str:
    return sha256(content).hexdigest()
