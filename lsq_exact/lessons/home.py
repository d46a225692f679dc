"""The student's own folder, and the syllabus remembered in it. This is cheap to import."""

import os
from contextlib import suppress
from pathlib import Path


def home_folder() -> Path:
    """The folder that holds a student's progress."""
    if home := os.environ.get("LSQ_TUTOR_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("lsq-tutor", appauthor=False)


def remembered_syllabus() -> str | None:
    """The name of the syllabus that the student last gave to a lesson, unless it was forgotten."""
    with suppress(OSError):
        return _syllabus_file().read_text("utf-8", "replace").strip() or None
    return None


def remember_syllabus(name: str | None) -> None:
    """Keeps a syllabus's name for later commands. None forgets it."""
    if name is None:
        _syllabus_file().unlink(missing_ok=True)
    else:
        home_folder().mkdir(parents=True, exist_ok=True)
        _syllabus_file().write_text(name + "\n", "utf-8")


def _syllabus_file() -> Path:
    return home_folder() / "syllabus.txt"
