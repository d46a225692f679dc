"""Brings a folder's files up to date all together or not at all, and loses nobody else's."""

import shutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from lsq_exact.exact.errors import InputError

# The checksum of each file as it was last written. Only such a file may be replaced or removed.
_LEDGER = ".written"


def checksum_of(path: Path) -> str | None:
    return _checksum(path.read_bytes()) if path.is_file() else None


def update_folder(
    folder: Path, files: Iterable[tuple[str, bytes]], absorbed: Mapping[str, str | None]
) -> dict[Path, Path]:
    """Returns where each file that stood in the way has been kept.

    `absorbed` has the checksums of files whose contents are carried into the new ones.
    """
    try:
        with ExitStack() as undo:
            _make_folder(folder, undo)
            with TemporaryDirectory(prefix=".draft-", dir=folder) as scratch, ExitStack() as back:
                kept = _Update(folder, Path(scratch), back).run(files, absorbed)
                back.pop_all()
            undo.pop_all()
    except OSError as error:
        raise InputError(
            f"Cannot write {error.filename2 or error.filename or folder}: {error.strerror}. "
            "Nothing has changed. Close the file if it is open, or choose another folder."
        ) from None
    return kept


class _Update:
    """Everything is drafted first. Each move into place then notes on `undo` how to reverse it."""

    def __init__(self, folder: Path, scratch: Path, undo: ExitStack) -> None:
        self.folder, self.undo = folder, undo
        self.scratch_files = (scratch / str(number) for number in count())

    def run(
        self, files: Iterable[tuple[str, bytes]], absorbed: Mapping[str, str | None]
    ) -> dict[Path, Path]:
        before, after, drafts = _read_ledger(self.folder), {}, {}
        for name, content in files:
            after[name] = _checksum(content)
            if checksum_of(self.folder / name) != after[name]:
                drafts[name] = self._draft(content)
        kept = {}
        for name, draft in drafts.items():
            path = self.folder / name
            if path.exists() and not _is_among(path, before.get(name), absorbed.get(name)):
                kept[path] = _unused_name(path)
                self._move(path, kept[path])
            self._put(draft, path)
        for name in before.keys() - after.keys():
            if _is_among(self.folder / name, before[name]):
                self._move(self.folder / name, next(self.scratch_files))
        ledger = "".join(f"{checksum} {name}\n" for name, checksum in after.items())
        self._put(self._draft(ledger.encode()), self.folder / _LEDGER)
        return kept

    def _draft(self, content: bytes) -> Path:
        draft = next(self.scratch_files)
        draft.write_bytes(content)
        return draft

    def _put(self, draft: Path, path: Path) -> None:
        _make_folder(path.parent, self.undo)
        if path.exists():
            # Copied, not moved, so that there is no moment without the file.
            backup = Path(shutil.copy2(path, next(self.scratch_files)))
            shutil.copymode(path, draft)
            draft.replace(path)
            self.undo.callback(backup.replace, path)
        else:
            self._move(draft, path)

    def _move(self, source: Path, target: Path) -> None:
        source.rename(target)
        self.undo.callback(target.rename, source)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)


def _read_ledger(folder: Path) -> dict[str, str]:
    path = folder / _LEDGER
    lines = path.read_text("utf-8", "replace").splitlines() if path.is_file() else []
    entries = (line.partition(" ") for line in lines)
    return {
        name: checksum
        for checksum, _, name in entries
        if not Path(name).anchor and ".." not in Path(name).parts
    }


def _is_among(path: Path, *checksums: str | None) -> bool:
    return (checksum_of(path) or "") in checksums


def _unused_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-kept-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _checksum(content: bytes) -> str:
    return sha256(content).hexdigest()
