"""`lsq-tutor variants`"""

from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

from typer import Option

from lsq_exact.classroom.roster import ROSTER_FILE, read_roster, roster_csv, stored_roster
from lsq_exact.cli.options import DataOptions, SourceArgument
from lsq_exact.cli.output import note, warn
from lsq_exact.cli.sources import exercise_from
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.toml_file import file_text
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import counted
from lsq_exact.render.files import holding
from lsq_exact.variants.making import MOST_VARIANTS, new_seed, variants_of

_IDS = [f"v{number:02}" for number in range(1, MOST_VARIANTS + 1)]
_USUAL_COUNT = 30


def variants(
    data: DataOptions,
    output: Annotated[
        Path, Option("-o", "--output", metavar="FOLDER", help="Where v01.toml and on go.")
    ],
    source: SourceArgument = None,
    count: Annotated[
        int | None,
        Option(
            metavar="N", min=1, max=MOST_VARIANTS, help="How many: 30, or one for each student."
        ),
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="The class list. Each student gets a variant.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="S", help="The same seed gives the same variants.")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace all the variants that the folder holds.")
    ] = False,
) -> None:
    """Write copies of an exercise, each with its own numbers.

    \b
    Examples:
      lsq-tutor variants 2 --count 30 --seed 7 -o week3
      lsq-tutor variants 2 --roster class.csv -o week3
      lsq-tutor variants cars.csv --x speed --y distance -o week4
    """
    exercise = exercise_from(source, data)
    students = read_roster(roster) if roster else []
    count = count or min(len(students), MOST_VARIANTS) or _USUAL_COUNT
    seed = new_seed() if seed is None else seed
    with holding(output) as folder:
        issued = _issued(output, force)
        if source and Path(source).exists() and any(map(Path(source).samefile, issued)):
            raise InputError(f"That would replace {source}, the source. Choose another folder.")
        made = dict(zip(_IDS[:count], variants_of(exercise, seed), strict=False))
        files = {
            f"{name}.toml": file_text(replace(variant.file, id=name)).encode(errors="replace")
            for name, variant in made.items()
        }
        if students:
            files[ROSTER_FILE] = roster_csv(students, list(islice(cycle(made), len(students))))
        replaced = [path.name for path in issued] + [ROSTER_FILE] * _has_our_roster(output)
        kept = folder.replace(files.items(), folder.checksums(replaced))
    for path, place in kept.items():
        warn(f"{path} was not as the tutor wrote it, so yours is kept as {place.name}.")
    rows = f" of {_rows(made['v01'])} rows" * (_rows(made["v01"]) != _rows(exercise))
    whose = f" for {counted(len(students), 'student')}" * bool(students)
    note(f"Wrote {counted(count, 'variant')}{rows}{whose} to {output}, from seed {seed}")


def _rows(exercise: Exercise) -> int:
    return exercise.problem.data.n if exercise.problem and exercise.problem.data else 0


def _has_our_roster(folder: Path) -> bool:
    """Whether the roster is just as the tutor writes one. Any other is the teacher's own file."""
    with suppress(InputError):
        if seats := stored_roster(folder):
            ours = roster_csv([seat.student for seat in seats], [seat.variant for seat in seats])
            return (folder / ROSTER_FILE).read_bytes() == ours
    return False


def _issued(folder: Path, force: bool) -> list[Path]:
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
