"""Finding and reading exercise files."""

import re
from dataclasses import replace
from pathlib import Path

from lsq_exact.course.building import build
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.faults import Faults
from lsq_exact.course.schema import ExerciseFile
from lsq_exact.course.toml_file import read_file
from lsq_exact.exact.errors import InputError
from lsq_exact.regression.settings import Settings
from lsq_exact.render.files import check_finished, whole_set
from lsq_exact.tables.rows import read_text


def course_files() -> dict[int, Path]:
    """The shipped exercises by number. A wheel holds them in the package, a checkout beside it."""
    package = Path(__file__).parents[1]
    folder = next(f for f in (package / "exercises", package.parent / "exercises") if f.is_dir())
    return {int(path.name.split("-")[0]): path for path in sorted(folder.glob("[0-9]*.toml"))}


def course_outline() -> dict[int, ExerciseFile]:
    """The shipped files as written, without working anything out."""
    files = course_files().items()
    return {number: read_file(read_text(path), Faults(path.name)) for number, path in files}


def load_number(number: int, overrides: Settings | None = None) -> Exercise:
    files = course_files()
    if number not in files:
        raise InputError(f"There is no exercise {number}. The course runs from 1 to {max(files)}.")
    return load_file(files[number], overrides)


def load_file(path: Path, overrides: Settings | None = None) -> Exercise:
    check_finished(path.parent)
    return load_text(read_text(path), path, overrides)


def load_text(text: str, path: Path, overrides: Settings | None = None) -> Exercise:
    """`path` names the file in messages, and gives the id if the file has none."""
    faults = Faults(str(path))
    file = read_file(text, faults)
    return build(replace(file, id=file.id or path.stem), faults, overrides)


def load_folder(folder: Path, overrides: Settings | None = None) -> list[Exercise]:
    def natural(path: Path) -> list[str]:
        return [part.zfill(20) for part in re.split(r"(\d+)", path.name)]

    with whole_set(folder, "[!.]*.toml") as paths:
        if not paths:
            raise InputError(
                f"The folder {folder} holds no exercise files (.toml). Check its name."
            )
        return [load_file(path, overrides) for path in sorted(paths, key=natural)]
