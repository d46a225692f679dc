"""`lsq-tutor mark`"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lsq_exact.classroom.decisions import Review, read_entries, settle
from lsq_exact.classroom.feedback import feedback_document, feedback_name
from lsq_exact.classroom.marks import Script, mark_class
from lsq_exact.classroom.marks_tables import System, gradebook_csv, marks_csv, review_csv
from lsq_exact.classroom.responses import Responses, read_responses
from lsq_exact.classroom.submissions import Attempt, Report, one_each
from lsq_exact.classroom.summary import summary_document, waiting_text
from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.cli.options import DataOptions
from lsq_exact.cli.output import note, warn
from lsq_exact.cli.sources import exercises_from, is_given
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import counted
from lsq_exact.render.files import holding
from lsq_exact.render.html import render

_REVIEW = "review.csv"
_MOST_REPORTS_SHOWN = 20


def mark(
    data: DataOptions,
    words: Annotated[
        list[str],
        Argument(
            metavar="SOURCE RESPONSES...",
            help="The exercise or folder of variants, then the class's answers as CSV or xlsx.",
        ),
    ],
    output: Annotated[Path, Option("-o", "--output", metavar="FOLDER", help="Where the marks go.")],
    attempt: Annotated[Attempt, Option(help="Which of a student's submissions counts.")] = "last",
    gradebook: Annotated[
        System | None, Option(help="Whose gradebook to write for, if not the responses' own.")
    ] = None,
    assignment: Annotated[
        str, Option(metavar="NAME", help="The gradebook's column, if not the exercise's title.")
    ] = "",
) -> None:
    """Mark a class's answers, from Moodle, Canvas, Google Forms or a table.

    Settle or overrule marks in the folder's review.csv, and then run it again.

    \b
    Examples:
      lsq-tutor mark week3 responses.csv -o marks
      lsq-tutor mark week3 canvas/*.csv -o marks
    """
    variants, paths = _inputs(words, data)
    with holding(output) as folder:
        absorbed = folder.checksums([_REVIEW])
        entries = read_entries(output / _REVIEW)
        reports = list(_misplaced_reviews(output))
        try:
            responses = [read_responses(path, variants, reports.append) for path in paths]
            review = settle(_marked(responses, attempt, reports.append), entries, reports.append)
        except InputError:
            _show(reports)
            raise
        system = gradebook or (
            "canvas" if any(each.from_canvas for each in responses) else "moodle"
        )
        grades = gradebook_csv(review.scripts, system, assignment or variants.all[0].title)
        kept = folder.update(_files(review, grades, reports), absorbed)
    _show(reports)
    for path, place in kept.items():
        warn(f"{path} was not as the tutor wrote it, so yours is kept as {place.name}.")
    note(f"Marked {counted(len(review.scripts), 'submission')}. Start at {output / 'summary.html'}")
    if waiting := waiting_text(review.scripts):
        note(waiting)


def _inputs(words: list[str], data: DataOptions) -> tuple[VariantSet, list[Path]]:
    """There is no SOURCE when the options hold the data and a single word is left."""
    sources = [] if is_given(None, data) and len(words) == 1 else words[:1]
    paths = [file for word in words[len(sources) :] for file in _files_in(Path(word))]
    if not paths:
        raise InputError("Give the exercise and then the responses: mark week3 responses.csv")
    return VariantSet(exercises_from(sources, data)), list(dict.fromkeys(paths))


def _files_in(path: Path) -> list[Path]:
    """A folder stands for its tables, since not every shell expands *.csv."""
    if not path.is_dir():
        return [path]
    tables = (file for file in path.iterdir() if file.suffix.lower() in (".csv", ".xlsx"))
    if found := sorted(file for file in tables if not file.name.startswith((".", "~$"))):
        return found
    raise InputError(f"The folder {path} holds no responses (.csv or .xlsx). Check its name.")


def _misplaced_reviews(folder: Path) -> Iterator[str]:
    for ending in (".xlsx", ".xls", ".ods", ".numbers"):
        if (path := (folder / _REVIEW).with_suffix(ending)).exists():
            yield f"Decisions in {path} are not read. Save it as {_REVIEW} to apply them."


def _marked(responses: Sequence[Responses], attempt: Attempt, report: Report) -> list[Script]:
    submissions = one_each((s for each in responses for s in each.submissions), attempt, report)
    if not submissions:
        raise InputError("No row could be marked. Check the responses against the exercise.")
    return mark_class(submissions, report)


def _files(review: Review, grades: bytes, reports: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    yield _REVIEW, review_csv(review)
    yield "marks.csv", marks_csv(review.scripts)
    yield "gradebook.csv", grades
    yield "summary.html", render(summary_document(review.scripts, reports))
    for script in review.scripts:
        yield f"feedback/{feedback_name(script)}", render(feedback_document(script))


def _show(reports: Sequence[str]) -> None:
    for report in reports[:_MOST_REPORTS_SHOWN]:
        warn(report)
    if len(reports) > _MOST_REPORTS_SHOWN:
        warn(f"There are {len(reports) - _MOST_REPORTS_SHOWN:,} more like these.")
