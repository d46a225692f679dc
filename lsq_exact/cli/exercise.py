"""`lsq-tutor exercise`"""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, SourceArgument
from lsq_exact.cli.output import json_text, note, warn
from lsq_exact.cli.sources import exercise_from, is_given, settings_from
from lsq_exact.exact.errors import InputError
from lsq_exact.lessons.home import remember_syllabus, remembered_syllabus
from lsq_exact.regression.settings import NO_SYLLABUS
from lsq_exact.sources import is_course_number


def exercise(
    data: DataOptions,
    source: SourceArgument = None,
    restart: Annotated[bool, Option("--restart", help="Start over. Old scores are kept.")] = False,
    fresh: Annotated[bool, Option("--fresh", help="The same exercise with new numbers.")] = False,
    report: Annotated[
        Path | None, Option(metavar="FILE.json", help="Write a record to hand in.")
    ] = None,
    student: Annotated[
        str, Option(metavar="NAME", help="Your name, for the report.", show_default=False)
    ] = "",
) -> None:
    """Work an exercise step by step, or list the course.

    \b
    Examples:
      lsq-tutor exercise        the course, with your scores
      lsq-tutor exercise 1
      lsq-tutor exercise data.csv --x hours --y score
    """
    from lsq_exact.cli.sitting import progress_file, sit, terminal
    from lsq_exact.course.loading import course_outline
    from lsq_exact.lessons.report import report as report_of
    from lsq_exact.pages.course import course_page
    from lsq_exact.render.terminal import show_blocks
    from lsq_exact.sitting.sitting import lesson_sitting
    from lsq_exact.storage.files import write_file

    options, student = settings_from(data), student.strip()
    if not is_given(source, data):
        if restart or fresh or report or student:
            raise InputError("Say which exercise, as in: lsq-tutor exercise 1")
        _remember(options.syllabus)
        return show_blocks(course_page(course_outline(), progress_file().attempts()))
    _check(source, report, student)
    chosen = exercise_from(source, data)
    _remember(options.syllabus)
    sitting = lesson_sitting(
        chosen,
        progress_file(),
        terminal(),
        in_course=is_course_number(source),
        restart=restart,
        fresh=fresh,
        options=options,
        student=student,
    )
    try:
        sit(sitting)
    finally:
        if report:
            record = json_text(report_of(sitting.to_hand_in, student, fresh))
            write_file(report, record.encode(errors="replace"))
            note(f"Wrote {report}")


def _check(source: str | None, path: Path | None, student: str) -> None:
    """Before the lesson, so that nobody finds out at its end."""
    if source == "-":
        raise InputError("Your answers need standard input. Save the data to a file, and name it.")
    if path and (path.suffix.lower() != ".json" or not path.parent.is_dir()):
        raise InputError(f"--report needs a .json file in a folder that exists, not {path}.")
    if path and path.exists():
        _check_replaceable(path, student)
    if student and not path:
        raise InputError("--student puts your name on a report. Add --report FILE.json.")


def _check_replaceable(path: Path, student: str) -> None:
    from lsq_exact.lessons.attempts import same_name

    try:
        held = json.loads(path.read_bytes().strip() or '{"questions": []}')
        _, owner = held["questions"], str(held.get("student") or "")
    except (ValueError, TypeError, KeyError):
        raise InputError(
            f"{path} is there already, and is not a report. Choose another name."
        ) from None
    if owner and not same_name(owner, student):
        raise InputError(
            f"{path} is the report of {owner}. Choose another file, or give that name to --student."
        )


def _remember(syllabus: str | None) -> None:
    name = None if syllabus == NO_SYLLABUS else syllabus
    if not syllabus or name == remembered_syllabus():
        return
    try:
        remember_syllabus(name)
    except OSError as error:
        warn(f"The syllabus holds for this time only: {error.filename}: {error.strerror}.")
    else:
        note(f"The {name} syllabus will be remembered." if name else "The syllabus is forgotten.")
