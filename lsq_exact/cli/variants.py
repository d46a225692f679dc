"""`lsq-tutor variants`"""

import re
import secrets
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, SourceArgument
from lsq_exact.cli.output import note
from lsq_exact.cli.sources import exercise_from
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.schema import file_text
from lsq_exact.course.variants import MOST_VARIANTS, variants_of
from lsq_exact.exact.errors import InputError

_SEEDS = 10**6
_VARIANT = re.compile(r"v\d{2,}\.toml", re.IGNORECASE)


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
    issued = _issued(output, force)
    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    made = list(islice(variants_of(exercise, seed), count))
    files = (replace(variant.file, id=f"v{number:02}") for number, variant in enumerate(made, 1))
    try:
        _write_together(output, {f"{file.id}.toml": file_text(file) for file in files}, issued)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"Cannot write to {output}: {cause}. Choose another folder.") from None
    rows = f" of {_rows(made[0])} rows" * (_rows(made[0]) != _rows(exercise))
    note(f"Wrote {count} variant{'s' * (count > 1)}{rows} to {output}, from seed {seed}")


def _rows(exercise: Exercise) -> int:
    return exercise.problem.data.n if exercise.problem and exercise.problem.data else 0


def _issued(folder: Path, force: bool) -> list[Path]:
    """The variants already there. Students may hold their sheets, so they go only if asked."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the variants.")
    found = [path for path in folder.glob("*") if _VARIANT.fullmatch(path.name)]
    if not all(path.is_file() for path in found):
        raise InputError(f"{folder} holds a folder named like a variant. Choose another place.")
    if found and not force:
        raise InputError(
            f"{folder} already holds variants, which may have been handed out. Choose another "
            "folder, or add --force to replace them all."
        )
    return found


def _write_together(folder: Path, texts: Mapping[str, str], replaced: list[Path]) -> None:
    """Everything is written aside and then moved in. If anything fails, every move is undone."""
    with ExitStack() as undo:
        for level in reversed([path for path in (folder, *folder.parents) if not path.exists()]):
            level.mkdir()
            undo.callback(level.rmdir)
        aside = TemporaryDirectory(prefix=".", dir=folder)
        undo.callback(aside.cleanup)
        for name, text in texts.items():
            Path(aside.name, name).write_bytes(text.encode(errors="replace"))
        moves = [(path, Path(aside.name, f"old-{path.name}")) for path in replaced]
        for start, end in (*moves, *((Path(aside.name, name), folder / name) for name in texts)):
            start.rename(end)
            undo.callback(end.rename, start)
        undo.pop_all()
    aside.cleanup()
