"""Finding and reading exercise files."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lsq_exact.course.building import build
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.faults import Faults
from lsq_exact.course.schema import ExerciseFile, MarkingEntry
from lsq_exact.course.scheme import check_rules, rules_for
from lsq_exact.course.toml_file import read_file, read_marking
from lsq_exact.exact.errors import InputError
from lsq_exact.regression.settings import Settings
from lsq_exact.storage.folders import check_finished, whole_set
from lsq_exact.tables.rows import read_text

MARKING_FILE = "marking.toml"


def course_files() -> dict[int, Path]:
    """The shipped exercises by number. A wheel holds them in the package, a checkout beside it."""
    package = Path(__file__).parents[1]
    folder = next(f for f in (package / "exercises", package.parent / "exercises") if f.is_dir())
    return {int(path.name.split("-")[0]): path for path in sorted(folder.glob("[0-9]*.toml"))}


def course_outline() -> dict[str, ExerciseFile]:
    """The shipped files by id, as written and without working anything out."""
    files = course_files().items()
    return {str(n): read_file(path.read_text("utf-8"), Faults(path.name)) for n, path in files}


def load_number(number: int, overrides: Settings | None = None) -> Exercise:
    """The course's exercise of that number."""
    files = course_files()
    if number not in files:
        raise InputError(f"There is no exercise {number}. The course runs from 1 to {max(files)}.")
    return load_text(files[number].read_text("utf-8"), files[number], overrides)


def load_file(path: Path, overrides: Settings | None = None) -> Exercise:
    """The exercise in a file, under its folder's marking.toml if there is one."""
    check_finished(path.parent)
    return load_text(read_text(path), path, overrides, _marking_of(path.parent))


def load_text(
    text: str, path: Path, overrides: Settings | None = None, marking: MarkingEntry | None = None
) -> Exercise:
    """The exercise that a text states. `path` names it in messages, and gives the id if need be."""
    faults = Faults(str(path))
    file = read_file(text, faults)
    file = replace(file, id=file.id or path.stem, marking=marking or file.marking)
    return build(file, faults, overrides)


def load_folder(folder: Path, overrides: Settings | None = None) -> list[Exercise]:
    """Every exercise in a folder, such as a set of variants, in the order of their names."""

    def natural(path: Path) -> list[str]:
        return [part.zfill(20) for part in re.split(r"(\d+)", path.name)]

    with whole_set(folder, "[!.]*.toml") as everything:
        paths = sorted((path for path in everything if path.name != MARKING_FILE), key=natural)
        if not paths:
            raise InputError(
                f"The folder {folder} holds no exercise files (.toml). Check its name."
            )
        marking = _marking_of(folder)
        exercises = [load_text(read_text(path), path, overrides, marking) for path in paths]
    if marking:
        _check_names(marking, exercises, folder / MARKING_FILE)
    return exercises


def _marking_of(folder: Path) -> MarkingEntry | None:
    if not (path := folder / MARKING_FILE).is_file():
        return None
    marking = read_marking(read_text(path), faults := Faults(str(path)))
    with faults.noting(""):
        check_rules(marking)
    for name, rules in marking.questions.items():
        with faults.noting(f"questions, {name}"):
            check_rules(rules)
    faults.raise_any()
    return marking


def _check_names(marking: MarkingEntry, exercises: Sequence[Exercise], path: Path) -> None:
    """A rule for a question that no exercise has would change nothing, and nobody would know."""
    used = {name for each in exercises for q in each.questions for name in rules_for(marking, q)}
    if unused := [name for name in marking.questions if name not in used]:
        known = ", ".join(f"{q.number} ({q.id})" for q in exercises[0].questions if q.number)
        raise InputError(f"{path} names a question {unused[0]!r}. The questions are {known}.")
