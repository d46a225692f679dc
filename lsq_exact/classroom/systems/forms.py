"""Google Forms and the teacher's own table: a blank one out, and a filled one back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lsq_exact.classroom.roster import Seat
from lsq_exact.classroom.spreadsheets import csv_file
from lsq_exact.classroom.students import Student
from lsq_exact.classroom.submissions import Cover, HandedIn, Submission, variant_for
from lsq_exact.classroom.systems.system import Layout
from lsq_exact.classroom.systems.titled_columns import TitledColumns
from lsq_exact.classroom.variant_set import VariantSet, asked
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.table import Row

# Google adds these beside each question of a form that is set up as a quiz.
_ADDED_BY_GOOGLE = ("[Score]", "[Feedback]")


def form_layout(header: Row, variants: VariantSet) -> Layout:
    """The layout of a table with a column for each question."""
    titles = {
        index: " ".join(title.split())
        for index, title in enumerate(header)
        if title and not title.endswith(_ADDED_BY_GOOGLE)
    }
    titled = TitledColumns(titles, variants)

    def read(row: Row, cover: Cover) -> Iterator[Submission]:
        cover = replace(cover, variant=cover.variant or titled.variant)
        variant, hold = variant_for(cover, variants)
        cells, answers = titled.cells(row, variant), {}
        for question in asked(variant):
            if (cell := cells.get((question.id, 0))) is not None:
                typed = "" if cell == "-" else cell
                entries = (typed,) * (len(question.boxes) == 1)
                answers[question.id] = HandedIn(variant, question, typed, entries=entries)
        yield Submission(cover, variant, answers, hold)

    remedy = "" if titled.variant else "Add a column headed variant."
    return Layout(titled.columns, read, remedy, titled.passed_over, is_quiz=False)


def blank_table(variants: VariantSet, seats: Sequence[Seat]) -> bytes:
    """A table to type papers into: a row for each student or, with no roster, for each variant."""
    if len(variants.families) > 1:
        raise InputError("These exercises ask different questions. Write a table for each.")
    seats = seats or [Seat(Student(""), each.id, "") for each in variants.all]
    known = [field for field in ("email", "id") if any(getattr(s.student, field) for s in seats)]
    titles = [f"{question.number}. {question.id}" for question in asked(variants.all[0])]

    def row(seat: Seat) -> list[str]:
        variant = variants.find(seat.variant)
        fields = (getattr(seat.student, field) for field in ("name", *known))
        return [*fields, seat.variant, variant.fingerprint if variant else "", *[""] * len(titles)]

    return csv_file([["student", *known, "variant", "code", *titles], *map(row, seats)])
