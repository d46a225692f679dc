"""Writing one file, whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsq_exact.exact.errors import InputError


def write_file(path: Path, content: bytes) -> None:
    """Write one file. If that fails or is cut short, the old one stays whole."""
    with explained(path):
        if path.exists() and not path.is_file():
            # A pipe or a device cannot be replaced, and a folder refuses either way.
            path.write_bytes(content)
        else:
            replace_file(path.resolve(), content, path.resolve().parent)


def replace_file(path: Path, content: bytes, scratch: Path) -> None:
    """Put in a file by renaming a draft, which is written in the `scratch` folder."""
    draft = scratch / f".{os.urandom(8).hex()}.part"
    try:
        draft.write_bytes(content)
        if path.exists():
            # Renaming would get round a file's being read-only; opening it does not.
            path.open("ab").close()
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to write at or under a path into an error with its cause and remedy."""
    try:
        yield
    except OSError as error:
        # Within a folder, name the file at fault if it is one that the user can see.
        named = (Path(each) for each in (error.filename, error.filename2) if each)
        seen = (each for each in named if path in each.parents and ".lsq-tutor" not in str(each))
        path = next(seen, path)
        raise InputError(f"Cannot write {path}: {_cause_and_remedy(path, error)}") from error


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
