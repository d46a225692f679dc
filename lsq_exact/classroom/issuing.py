"""Writes a set of variants to a folder, and gives one to each student."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

from lsq_exact.classroom.roster import ROSTER_FILE, roster_csv, stored_roster
from lsq_exact.classroom.students import Student
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.toml_file import file_text
from lsq_exact.exact.errors import InputError
from lsq_exact.storage.folders import holding
from lsq_exact.variants.making import new_seed, variants_of

USUAL_COUNT, MOST_VARIANTS = 30, 1000
_IDS = [f"v{number:02}" for number in range(1, MOST_VARIANTS + 1)]


@dataclass(frozen=True)
class Issue:
    """The variants that were written, and where each of the teacher's own files was moved."""

    variants: Sequence[Exercise]
    seed: int
    kept: dict[Path, Path]


def issue_variants(
    exercise: Exercise,
    folder: Path,
    *,
    count: int | None = None,
    students: Sequence[Student] = (),
    seed: int | None = None,
    force: bool = False,
    source: Path | None = None,
) -> Issue:
    """Write `count` variants, or one for each student. The file `source` is never replaced."""
    count = count or len(students) or USUAL_COUNT
    seed = new_seed() if seed is None else seed
    with holding(folder) as held:
        old = _variants_in(folder, force)
        if source and source.exists() and any(map(source.samefile, old)):
            raise InputError(f"That would replace {source}, the source. Choose another folder.")
        made = dict(zip(_IDS[:count], variants_of(exercise, seed), strict=False))
        files = {
            f"{name}.toml": file_text(replace(variant.file, id=name)).encode(errors="replace")
            for name, variant in made.items()
        }
        if students:
            files[ROSTER_FILE] = roster_csv(students, list(islice(cycle(made), len(students))))
        replaced = [path.name for path in old] + [ROSTER_FILE] * _has_our_roster(folder)
        kept = held.replace(files.items(), held.checksums(replaced))
    return Issue(list(made.values()), seed, kept)


def _has_our_roster(folder: Path) -> bool:
    """Whether the roster is just as the tutor writes one. Any other is the teacher's own file."""
    with suppress(InputError):
        if seats := stored_roster(folder):
            ours = roster_csv([seat.student for seat in seats], [seat.variant for seat in seats])
            return (folder / ROSTER_FILE).read_bytes() == ours
    return False


def _variants_in(folder: Path, force: bool) -> list[Path]:
    """The variants already there. Students may hold their sheets, so they go only if asked."""
    names = {f"{name}.toml" for name in _IDS}
    found = [path for path in folder.glob("*.*") if path.name.lower() in names]
    if not all(path.is_file() for path in found):
        raise InputError(f"{folder} holds a folder named like a variant. Choose another place.")
    if found and not force:
        raise InputError(
            f"{folder} already holds variants, which may have been handed out. Choose another "
            "folder, or add --force to replace them all."
        )
    return found
