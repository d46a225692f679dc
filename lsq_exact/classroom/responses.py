"""Reads the files that a class's answers come in, whichever system wrote them, as submissions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from glob import glob
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from lsq_exact.classroom.roster import Roster
from lsq_exact.classroom.spreadsheets import Line, read_table
from lsq_exact.classroom.students import StudentColumns, bare_words
from lsq_exact.classroom.submissions import Cover, HandedIn, Submission, Warn
from lsq_exact.classroom.systems.forms import form_layout
from lsq_exact.classroom.systems.reports import read_report
from lsq_exact.classroom.systems.supported import SYSTEMS
from lsq_exact.classroom.systems.system import Layout
from lsq_exact.classroom.variant_set import VariantSet, asked, family
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.fingerprint import LENGTH, LETTERS
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.rows import MAX_FILE_BYTES, name_of
from lsq_exact.tables.table import Row

_FINGERPRINT = re.compile(rf"\W*\b([{LETTERS}]{{{LENGTH}}})\b\W*$", re.IGNORECASE)
_ABSENT = "The responses have nothing for this question."


@dataclass(frozen=True)
class _Reader:
    variants: VariantSet
    roster: Roster
    warn: Warn
    code_page: str | None

    def file(self, path: Path, name: str) -> list[Submission]:
        if path.suffix.lower() != ".json":
            return self._table(path, name)
        try:
            return [_completed(read_report(path, name, self.variants), _ABSENT)]
        except InputError as error:
            self.warn(f"{name} is not marked: {str(error).rstrip('.')}.")
            return []

    def _table(self, path: Path, name: str) -> list[Submission]:
        table = read_table(path, self._is_header, name, self.code_page)
        if table is None:
            raise InputError(
                f"{name} has no header that names a student and a question. Give an export in "
                "English from Moodle, Canvas or Google Forms, or a table headed: student, variant, "
                f"{', '.join(family(self.variants.all[0]))}."
            )
        layout = self._layout(table.header)
        columns = StudentColumns.of(table.header, layout.columns)
        is_told = {"variant", "fingerprint"} & columns.columns.keys() or len(self.variants.all) == 1
        # A quiz system draws the variants itself, whatever the roster says.
        is_told = is_told or (self.roster.has_variants and not layout.is_quiz)
        if layout.to_show_variant and not is_told:
            raise InputError(
                f"{name} does not show who had which variant. {layout.to_show_variant}"
            )
        read = [each for line in table.lines for each in self._row(line, layout, columns)]
        for title in layout.passed_over:
            self.warn(f"{name}: the column {title[:60]!r} matches no question, and is passed over.")
        if not layout.is_quiz:
            read = _marked_on_paper(read)
        # The answers may well exist: in a column that was not understood, or never downloaded.
        doubt = _ABSENT * bool(layout.is_quiz or layout.passed_over)
        if absent := ", ".join(_never_asked(read)):
            fate = "which waits for review" if doubt else "which everyone scores 0 on"
            remedy = "If it was not set, give it points = 0 in marking.toml."
            self.warn(f"{name} has no column for {absent}, {fate}. {remedy}")
        return [_completed(each, doubt) for each in read]

    def _layout(self, header: Row) -> Layout:
        layouts = (system.layout(header, self.variants) for system in SYSTEMS.values())
        return next(filter(None, layouts), None) or form_layout(header, self.variants)

    def _is_header(self, row: Row) -> bool:
        return StudentColumns.of(row).names_students and bool(self._layout(row).columns)

    def _row(self, line: Line, layout: Layout, columns: StudentColumns) -> list[Submission]:
        """A row that cannot be used is reported, and stops nothing else."""
        row, name = line.cells, columns.name(line.cells)
        is_empty = not line.fault and not any(row[index] for index in layout.columns)
        # A blank table lists everyone, whether or not they hand anything in.
        if is_empty and (not bare_words(name) or self.roster.seats):
            return []
        if columns.sums_up(row):
            self.warn(f"{line.place}, {name!r}, is taken for no student's, and is passed over.")
            return []
        who = f"{name[:60] or 'A row'} ({line.place})"
        try:
            if line.fault:
                raise InputError(line.fault)
            read = list(layout.read(row, self._cover(line, columns)))
        except InputError as error:
            self.warn(f"{who} is not marked: {error}. Mend that, and run this again.")
            return []
        if not (read or self.roster.seats):
            self.warn(f"{who} has no attempt, and gets no mark.")
        return read

    def _cover(self, line: Line, columns: StudentColumns) -> Cover:
        row = line.cells
        student, variant = columns.student(row), columns.cell(row, "variant")
        code = _FINGERPRINT.search(columns.cell(row, "fingerprint"))
        if not self.variants.find(variant):
            code, variant = code or _FINGERPRINT.search(variant), _FINGERPRINT.sub("", variant)
        if not variant and (seat := self.roster.seat_of(student)):
            variant = seat.variant
        fingerprint, state = code[1].upper() if code else "", bare_words(columns.cell(row, "state"))
        return Cover(student, line.place, variant, fingerprint, state, columns.time(row))


def read_responses(
    paths: Sequence[Path], variants: VariantSet, roster: Roster, warn: Warn, code_page: str | None
) -> list[Submission]:
    """The submissions in tables and reports, or in folders, zips or patterns that hold them."""
    reader = _Reader(variants, roster, warn, code_page)
    with ExitStack() as scratch:
        files = dict(file for path in paths for file in _files(path, name_of(path), scratch))
        return [each for path, name in files.items() for each in reader.file(path, name)]


def _files(path: Path, name: str, scratch: ExitStack) -> Iterator[tuple[Path, str]]:
    """Each file, with its name for messages. Not every shell expands *.csv."""
    if path.is_dir():
        tables = (
            file for file in path.iterdir() if file.suffix.lower() in (".csv", ".xlsx", ".zip")
        )
        found = [f for f in (*tables, *path.rglob("*.json")) if not f.name.startswith((".", "~$"))]
        if not found:
            raise InputError(f"{name} holds no responses (.csv, .xlsx or .json). Check its name.")
        for file in sorted(found):
            yield from _files(file, str(name / file.relative_to(path)), scratch)
    elif path.is_file() and path.suffix.lower() == ".zip":
        folder = Path(scratch.enter_context(TemporaryDirectory()))
        yield from _files(_unzipped(path, folder), name, scratch)
    elif not path.exists() and (matches := sorted(glob(str(path)))):  # noqa: PTH207
        yield from (file for match in matches for file in _files(Path(match), match, scratch))
    else:
        yield path, name


def _unzipped(path: Path, folder: Path) -> Path:
    try:
        with ZipFile(path) as archive:
            endings = ".csv", ".xlsx", ".json"
            wanted = [
                each for each in archive.infolist() if each.filename.lower().endswith(endings)
            ]
            if sum(each.file_size for each in wanted) > MAX_FILE_BYTES:
                raise InputError(f"{path} holds over {MAX_FILE_BYTES // 10**6} MB. Split it.")
            archive.extractall(folder, wanted)
    except (BadZipFile, OSError, RuntimeError) as error:
        raise InputError(f"{path} cannot be unzipped ({error}). Download it again.") from None
    return folder


def _completed(submission: Submission, doubt: str) -> Submission:
    """With an answer for every question, in order. `doubt` is for those that the file lacks."""
    variant, given = submission.variant, submission.answers
    answers = {q.id: given.get(q.id) or HandedIn(variant, q, doubt=doubt) for q in asked(variant)}
    return replace(submission, answers=answers)


def _marked_on_paper(submissions: list[Submission]) -> list[Submission]:
    """Nobody retypes essays, so one that is blank for the whole class is still to be marked."""
    typed = {name for each in submissions for name, answer in each.answers.items() if answer.typed}

    def waiting(variant: Exercise) -> dict[str, HandedIn]:
        left = (each for each in asked(variant) if each.by_hand and each.id not in typed)
        return {each.id: HandedIn(variant, each, doubt="Mark it from the paper.") for each in left}

    return [replace(s, answers={**s.answers, **waiting(s.variant)}) for s in submissions]


def _never_asked(submissions: list[Submission]) -> list[str]:
    variants = dict.fromkeys(each.variant for each in submissions)
    present = {question for each in submissions for question in each.answers}
    wanted = dict.fromkeys(q.id for variant in variants for q in asked(variant) if q.points)
    return [question for question in wanted if question not in present]
