"""The report that a student hands in after a lesson. Only what they typed is taken from it."""

import re
from pathlib import Path

import msgspec

from lsq_exact.classroom.mix_ups import is_in_key
from lsq_exact.classroom.students import student_written
from lsq_exact.classroom.submissions import Cover, HandedIn, Submission, other_data, variant_for
from lsq_exact.classroom.variant_set import VariantSet, asked
from lsq_exact.exact.errors import InputError
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.settings import Settings
from lsq_exact.tables.rows import read_text

# The folder that Moodle gives each student in a download of an assignment's submissions.
_MOODLE_FOLDER = re.compile(r"(.+)_\d+_assignsubmission_file_?")


class _Try(msgspec.Struct):
    typed: str
    verdict: str = ""


class _Question(msgspec.Struct):
    id: str
    tries: list[_Try]


class _Report(msgspec.Struct):
    exercise: str
    questions: list[_Question]
    student: str = ""
    fingerprint: str = ""
    notation: str = ""
    finished: bool = True


def read_report(path: Path, place: str, variants: VariantSet) -> Submission:
    """The submission in a report file. One that names no student goes by the file's name."""
    try:
        report = msgspec.json.decode(read_text(path), type=_Report)
    except (msgspec.DecodeError, RecursionError):
        raise InputError("it is not a report from lsq-tutor exercise --report") from None
    folder = _MOODLE_FOLDER.fullmatch(path.parent.name)
    student = student_written(report.student.strip() or (folder[1] if folder else path.stem))
    state = "" if report.finished else "in progress"
    letters = Settings.read(notation=report.notation or None).notation
    cover = Cover(student, place, report.exercise, report.fingerprint[:20], state, notation=letters)
    variant, hold = variant_for(cover, variants)
    tried = {each.id: tuple(one.typed for one in each.tries) for each in report.questions}
    answers = {
        question.id: HandedIn(variant, question, tries[-1] if tries else "", tries=tries)
        for question in asked(variant)
        if (tries := tried.get(question.id)) is not None
    }
    if not (hold or report.fingerprint) and _had_other_numbers(report, answers):
        hold = other_data(f"The answers that its lesson accepted are not those of {variant.id}")
    return Submission(cover, variant, answers, hold)


def _had_other_numbers(report: _Report, answers: dict[str, HandedIn]) -> bool:
    """Release 0.1.0 wrote no fingerprint, but what it called right shows what the data were."""
    accepted = (
        answers[each.id]
        for each in report.questions
        if each.id in answers and each.tries
        if each.tries[-1].verdict in (Verdict.EXACT, Verdict.ROUNDED)
    )
    fitting = [fits for answer in accepted if (fits := is_in_key(answer)) is not None]
    return fitting.count(False) > max(1, len(fitting) // 3)
