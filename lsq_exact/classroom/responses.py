"""A file of responses, in any of the four layouts, as submissions."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lsq_exact.classroom.moodle import MoodleLayout, is_moodle
from lsq_exact.classroom.quiz_layout import family
from lsq_exact.classroom.spreadsheets import Line, read_sheet
from lsq_exact.classroom.student_columns import Particulars
from lsq_exact.classroom.submissions import Report, Submission
from lsq_exact.classroom.titled_columns import TitledLayout
from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.rows import name_of
from lsq_exact.tables.table import Row

Layout = MoodleLayout | TitledLayout


@dataclass(frozen=True)
class Responses:
    from_canvas: bool
    submissions: list[Submission]


def read_responses(path: Path, variants: VariantSet, report: Report) -> Responses:
    """A row that cannot be used is reported, and stops nothing else."""
    name = name_of(path)
    sheet = read_sheet(path, lambda row: _is_header(row, variants))
    if sheet is None:
        ids = ", ".join(family(variants.all[0]))
        raise InputError(
            f"{name} has no header that names a student and a question. Give an export from "
            f"Moodle, Canvas or Google Forms, or a table headed: student, variant, {ids}."
        )
    layout = _layout(sheet.header, variants)
    particulars = Particulars.of(sheet.header, layout.columns)
    if len(variants.all) > 1 and "variant" not in particulars.columns and not layout.shows_variant:
        raise InputError(f"{name} does not show who had which variant. {layout.to_show_variant}")
    submissions = [s for line in sheet.lines for s in _read(line, layout, particulars, report)]
    for title in layout.passed_over():
        report(f"{name}: the column {title[:60]!r} matches no question, and is passed over.")
    if absent := _never_asked(submissions):
        report(f"{name} has no column for {', '.join(absent)}, which everyone scores 0 on.")
    return Responses(layout.is_canvas, submissions)


def _layout(header: Row, variants: VariantSet) -> Layout:
    return (MoodleLayout if is_moodle(header) else TitledLayout)(header, variants)


def _is_header(row: Row, variants: VariantSet) -> bool:
    return Particulars.of(row).names_students and bool(_layout(row, variants).columns)


def _read(
    line: Line, layout: Layout, particulars: Particulars, report: Report
) -> Iterator[Submission]:
    row = line.cells
    try:
        if line.fault:
            raise InputError(line.fault)
        student = particulars.student(row)
        if layout.is_canvas and not student.identifier:
            raise InputError("it has no Canvas id")
        papers = list(layout.read(row, particulars.cell(row, "variant")))
    except InputError as error:
        who = particulars.name(row)[:60] or "A row"
        report(f"{who} ({line.place}) is not marked: {error}. Mend that, and run this again.")
        return
    finished, time = particulars.is_finished(row), particulars.time(row)
    for variant, answers in papers:
        yield Submission(student, variant, answers, line.place, finished, time)


def _never_asked(submissions: list[Submission]) -> list[str]:
    variants = dict.fromkeys(each.variant for each in submissions)
    asked = {question for each in submissions for question in each.answers}
    wanted = dict.fromkeys(question for variant in variants for question in family(variant))
    return [question for question in wanted if question not in asked]
