"""Writing a file, or the files of a folder, whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from lsq_exact.exact.errors import InputError

_DRAFT = ".draft-"


def write_file(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device cannot be replaced, and a folder refuses either way.
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {_cause_and_remedy(path, error)}") from error


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give -o the name of a folder.")


def write_together(folder: Path, files: Mapping[str, bytes], removed: Iterable[Path]) -> None:
    with changing(folder) as change:
        drafts = {name: change.draft(content) for name, content in files.items()}
        for path in removed:
            change.remove(path)
        for name, draft in drafts.items():
            change.put(draft, folder / name)


@contextmanager
def changing(folder: Path) -> Iterator["Change"]:
    """If anything fails, the folder is left as it was."""
    try:
        with ExitStack() as undo:
            _make_folder(folder, undo)
            with TemporaryDirectory(prefix=_DRAFT, dir=folder) as scratch, ExitStack() as back:
                yield Change(Path(scratch), back)
                back.pop_all()
            undo.pop_all()
    except OSError as error:
        path = Path(error.filename2 or error.filename or folder)
        path = folder if _DRAFT in str(path) else path
        cause = _cause_and_remedy(path, error)
        raise InputError(f"Cannot write to {path}: {cause} Nothing has changed.") from None


class Change:
    """Everything is drafted first. Each move into place then notes on `undo` how to reverse it."""

    def __init__(self, scratch: Path, undo: ExitStack) -> None:
        self.undo = undo
        self.scratch_files = (scratch / str(number) for number in count())

    def draft(self, content: bytes) -> Path:
        draft = next(self.scratch_files)
        draft.write_bytes(content)
        return draft

    def put(self, draft: Path, path: Path) -> None:
        _make_folder(path.parent, self.undo)
        if path.exists():
            # Copied, not moved, so that there is no moment without the file.
            backup = Path(shutil.copy2(path, next(self.scratch_files)))
            shutil.copymode(path, draft)
            draft.replace(path)
            self.undo.callback(backup.replace, path)
        else:
            self.move(draft, path)

    def remove(self, path: Path) -> None:
        self.move(path, next(self.scratch_files))

    def move(self, source: Path, target: Path) -> None:
        source.rename(target)
        self.undo.callback(target.rename, source)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        draft.write_bytes(content)
        if path.exists():
            # Renaming would get round a file's being read-only; opening it does not.
            path.open("ab").close()
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _cause_and_remedy(path: Path, error: OSError) -> str:
    match error:
        case FileNotFoundError() | NotADirectoryError():
            return f"there is no folder {path.parent}. Make it, or choose another."
        case IsADirectoryError():
            return "it is a folder. Give the name of a file."
        case OSError(errno=errno.ENOSPC):
            return "the disk is full, with no space left. Free some space, or choose another place."
        case PermissionError():
            return "permission is denied. Close it if it is open, or choose another place."
    return f"{(error.strerror or str(error)).lower()}. Mend that, or choose another place."
