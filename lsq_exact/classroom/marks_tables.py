"""A marked class as CSV files: the marks, the teacher's review and the gradebook."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from lsq_exact.classroom.decisions import COLUMNS, Review, reference
from lsq_exact.classroom.marks import Result, Script, points_text
from lsq_exact.classroom.spreadsheets import csv_text
from lsq_exact.classroom.submissions import Student
from lsq_exact.course.building import MARKS_COLUMNS
from lsq_exact.questions.question import Question

System = Literal["moodle", "canvas"]

# A spreadsheet's cell holds 32,767 characters. The row's ref still stands for the whole answer.
_LONGEST_ANSWER = 10_000


def marks_csv(scripts: Sequence[Script]) -> bytes:
    """An answer that waits for review has an empty cell, not a zero."""
    ids = list(dict.fromkeys(r.answer.question.id for script in scripts for r in script.results))

    def row(script: Script) -> tuple[object, ...]:
        points = {result.answer.question.id: result.points for result in script.results}
        totals = points_text(script.score), script.out_of, script.to_review
        cells = (points_text(points.get(name)) for name in ids)
        return script.label, script.submission.variant.id, *totals, *cells

    header = *MARKS_COLUMNS, *ids
    return _for_spreadsheet(csv_text([header, *map(row, scripts)]))


def review_csv(review: Review) -> bytes:
    rows = [*_review_rows(review), *(entry.cells for entry in review.unapplied)]
    header = list(dict.fromkeys([*COLUMNS, *(column for row in rows for column in row)]))
    return _for_spreadsheet(csv_text([header, *([row.get(c, "") for c in header] for row in rows)]))


def gradebook_csv(scripts: Sequence[Script], system: System, assignment: str) -> bytes:
    """A student is left out until their whole mark is settled, so no false grade is imported."""
    papers: dict[str, list[Script]] = defaultdict(list)
    for script in scripts:
        papers[script.submission.student.identifier or script.submission.key].append(script)
    columns = _canvas_columns if system == "canvas" else _moodle_columns
    rows = [
        (*columns(own[0].submission.student).values(), _total(own))
        for own in papers.values()
        if not any(script.to_review for script in own)
    ]
    return csv_text([(*columns(Student("")), assignment), *rows]).encode()


@lru_cache(maxsize=16_384)
def model_answer(question: Question) -> str:
    return question.task.answer()


def _total(scripts: Sequence[Script]) -> str:
    return points_text(sum((script.score for script in scripts), Decimal(0)))


def _canvas_columns(student: Student) -> dict[str, str]:
    return {
        "Student": student.name,
        "ID": student.id,
        "SIS User ID": student.sis_id,
        "SIS Login ID": student.email,
        "Section": student.section,
    }


def _moodle_columns(student: Student) -> dict[str, str]:
    return {
        "Student": student.name,
        "Email address": student.email,
        "ID number": student.id or student.sis_id,
    }


def _review_rows(review: Review) -> Iterator[dict[str, str]]:
    for script in review.scripts:
        for result in script.results:
            entry = review.applied.get((script.submission.key, result.answer.question.id))
            if entry or result.needs_review:
                yield _review_row(script, result) | (entry.own_cells if entry else {})


def _review_row(script: Script, result: Result) -> dict[str, str]:
    answer = result.answer
    return {
        "student": script.label,
        "variant": script.submission.variant.id,
        "question": answer.question.id,
        "answer": answer.typed[:_LONGEST_ANSWER],
        "verdict": result.judgement.verdict,
        "reason": result.judgement.message,
        "model_answer": model_answer(answer.question),
        "out_of": str(answer.question.points),
        "points": points_text(result.awarded),
        "comment": result.comment,
        "status": _status(result),
        "ref": reference(script, result),
    }


def _status(result: Result) -> str:
    if result.needs_review:
        return "to review: the answer has changed" if result.changed else "to review"
    if result.awarded is None:
        return "comment only"
    return "settled" if result.judgement.undecided else "overruled"


def _for_spreadsheet(text: str) -> bytes:
    """Excel needs the byte order mark to read anything beyond ASCII."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
