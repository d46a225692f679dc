"""Brings a folder's files up to date all together or not at all, and loses nobody else's."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path

from lsq_exact.render.files import changing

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
    with changing(folder) as change:
        before, after, drafts = _read_ledger(folder), {}, {}
        for name, content in files:
            after[name] = _checksum(content)
            if checksum_of(folder / name) != after[name]:
                drafts[name] = change.draft(content)
        kept = {}
        for name, draft in drafts.items():
            path = folder / name
            if path.exists() and not _is_among(path, before.get(name), absorbed.get(name)):
                kept[path] = _unused_name(path)
                change.move(path, kept[path])
            change.put(draft, path)
        for name in before.keys() - after.keys():
            if _is_among(folder / name, before[name]):
                change.remove(folder / name)
        ledger = "".join(f"{checksum} {name}\n" for name, checksum in after.items())
        change.put(change.draft(ledger.encode()), folder / _LEDGER)
    return kept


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
