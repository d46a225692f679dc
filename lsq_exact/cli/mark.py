"""`lsq-tutor mark`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lsq_exact.classroom.class_marking import MarkingOptions, mark_class
from lsq_exact.classroom.roster import read_seats, stored_roster
from lsq_exact.classroom.spreadsheets import number_in
from lsq_exact.classroom.submissions import SystemName
from lsq_exact.classroom.systems.forms import blank_table
from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.classroom.whose_papers import Attempt
from lsq_exact.cli.options import DataOptions
from lsq_exact.cli.output import note, warn
from lsq_exact.cli.sources import exercises_from, is_given
from lsq_exact.exact.errors import InputError
from lsq_exact.render.document import text
from lsq_exact.render.terminal import show_blocks
from lsq_exact.storage.files import write_file

_MOST_WARNINGS_SHOWN = 20
_LARGEST_MAXIMUM = 10_000


def mark(
    data: DataOptions,
    output: Annotated[Path, Option("-o", "--output", metavar="FOLDER", help="Where the marks go.")],
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="SOURCE RESPONSES...",
            help="The exercise or folder of variants, then the class's answers: CSV, xlsx or "
            "report files, or a folder or zip of them.",
        ),
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="The class list, if not the variants' own.")
    ] = None,
    blank: Annotated[
        bool, Option("--blank", help="Only write a table to fill in, to -o FILE.csv.")
    ] = False,
    attempt: Annotated[
        Attempt | None, Option(help="Which of a student's submissions counts. [default: last]")
    ] = None,
    gradebook: Annotated[
        SystemName | None, Option(help="Whose gradebook to write for, if not the responses' own.")
    ] = None,
    assignment: Annotated[
        str, Option(metavar="NAME", help="The gradebook's column, if not the exercise's title.")
    ] = "",
    out_of: Annotated[
        str | None,
        Option(
            metavar="N",
            help="That column's maximum, if not 100 for Moodle and the paper's own for Canvas.",
        ),
    ] = None,
) -> None:
    """Mark a class's answers, from Moodle, Canvas, Google Forms, a table or reports.

    Settle or overrule marks in the folder's review.csv, and then run it again.

    \b
    Examples:
      lsq-tutor mark week3 responses.csv -o marks
      lsq-tutor mark week3 reports -o marks
      lsq-tutor mark week3 --blank -o answers.csv
    """
    words = words or []
    # There is no SOURCE when the options hold the data and only the responses are left.
    sources = [] if is_given(None, data) and len(words) <= (not blank) else words[:1]
    responses = [Path(word) for word in words[len(sources) :]]
    if blank == bool(responses):
        raise InputError(
            "Give the exercise and then the responses: mark week3 responses.csv -o marks. "
            "For a table to fill in: mark week3 --blank -o answers.csv"
        )
    variants = VariantSet(exercises_from(sources, data))
    stored = (seat for source in sources for seat in stored_roster(Path(source)))
    seats = read_seats(roster, data.encoding) if roster else list(stored)
    if blank:
        _write_new(output, blank_table(variants, seats))
        return
    maximum = number_in(out_of or "")
    if out_of is not None and not 0 < (maximum or 0) <= _LARGEST_MAXIMUM:
        raise InputError(f"Give --out-of a number above 0 and up to {_LARGEST_MAXIMUM:,}.")
    options = MarkingOptions(seats, attempt, gradebook, assignment, maximum, data.encoding)
    warnings: list[str] = []
    try:
        done, *to_do = mark_class(variants, responses, output, options, warnings)
    finally:
        _show(list(dict.fromkeys(warnings)))
    note(done)
    show_blocks(list(map(text, to_do)), stderr=True)


def _write_new(path: Path, table: bytes) -> None:
    if path.suffix.lower() != ".csv" or path.exists():
        raise InputError("Give -o the name of a .csv file that does not exist yet.")
    write_file(path, table)
    note(f"Wrote {path}. Format its cells as text before you type, or 3/5 becomes a date.")


def _show(warnings: list[str]) -> None:
    for warning in warnings[:_MOST_WARNINGS_SHOWN]:
        warn(warning)
    if len(warnings) > _MOST_WARNINGS_SHOWN:
        warn(f"There are {len(warnings) - _MOST_WARNINGS_SHOWN:,} more. summary.html has them.")
