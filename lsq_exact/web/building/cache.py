"""The folder that keeps the runtime, and whatever has been compiled for it, between builds."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from lsq_exact.storage.files import write_file


def cache_folder() -> Path:
    """The user's cache folder, or the one that LSQ_TUTOR_CACHE names."""
    if folder := os.environ.get("LSQ_TUTOR_CACHE"):
        return Path(folder).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("lsq-tutor", appauthor=False)


def digest(*parts: bytes | str) -> str:
    """A short name for some content, which changes whenever the content does."""
    hashes = (sha256(part.encode() if isinstance(part, str) else part).digest() for part in parts)
    return sha256(b"".join(hashes)).hexdigest()[:16]


def cached(name: str, key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gave the last time that it was called for this name and key."""
    path = cache_folder() / "compiled" / f"{name}-{key}"
    if not path.is_file():
        content = make()
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, content)
    return path.read_bytes()
