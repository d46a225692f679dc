"""`lsq-tutor variants`"""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, SourceArgument
from lsq_exact.cli.output import note
from lsq_exact.cli.sources import exercise_from
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.toml_file import file_text
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import counted
from lsq_exact.render.files import holding
from lsq_exact.variants.making import MOST_VARIANTS, new_seed, variants_of

_NAMES = {f"v{number:02}.toml" for number in range(1, MOST_VARIANTS + 1)}


def variants(
    data: DataOptions,
    output: Annotated[
        Path, Option("-o", "--output", metavar="FOLDER", help="Where v01.toml and on go.")
    ],
    source: SourceArgument = None,
    count: Annotated[
        int, Option(metavar="N", min=1, max=MOST_VARIANTS, help="How many to make.")
    ] = 30,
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
      lsq-tutor variants cars.csv --x speed --y distance -o week4
    """
    exercise = exercise_from(source, data)
    seed = new_seed() if seed is None else seed
    with holding(output) as folder:
        issued = _issued(output, force)
        if source and Path(source).exists() and any(map(Path(source).samefile, issued)):
            raise InputError(f"That would replace {source}, the source. Choose another folder.")
        made = list(islice(variants_of(exercise, seed), count))
        files = (replace(each.file, id=f"v{number:02}") for number, each in enumerate(made, 1))
        contents = ((f"{file.id}.toml", file_text(file).encode(errors="replace")) for file in files)
        folder.replace(contents, folder.checksums(path.name for path in issued))
    rows = f" of {_rows(made[0])} rows" * (_rows(made[0]) != _rows(exercise))
    note(f"Wrote {counted(count, 'variant')}{rows} to {output}, from seed {seed}")


def _rows(exercise: Exercise) -> int:
    return exercise.problem.data.n if exercise.problem and exercise.problem.data else 0


def _issued(folder: Path, force: bool) -> list[Path]:
    """The variants already there. Students may hold their sheets, so they go only if asked."""
    found = [path for path in folder.glob("*") if path.name.lower() in _NAMES]
    if not all(path.is_file() for path in found):
        raise InputError(f"{folder} holds a folder named like a variant. Choose another place.")
    if found and not force:
        raise InputError(
            f"{folder} already holds variants, which may have been handed out. Choose another "
            "folder, or add --force to replace them all."
        )
    return found
