"""Writing a file whole or not at all."""

import errno
import os
import shutil
from pathlib import Path

from lsq_exact.exact.errors import InputError


def write_file(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device cannot be replaced, and a folder refuses either way.
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {_cause_and_remedy(path, error)}") from error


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
            return "the disk is full. Free some space, or choose another place."
        case PermissionError():
            return "permission is denied. Close it if it is open, or choose another place."
    return f"{(error.strerror or str(error)).lower()}. Mend that, or choose another place."
