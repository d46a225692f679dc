"""The class list: who is in the class, and which variant each student was given."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from lsq_exact.classroom.spreadsheets import csv_file, read_table
from lsq_exact.classroom.students import Student, StudentColumns, bare_words, student_written
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.rows import read_text

ROSTER_FILE = "roster.csv"
_HEADER = ("student", "email", "id", "sis_id", "username", "section", "variant")
# Canvas adds this account to every course that a teacher has previewed.
_NOBODY = ("student test", "test student")


@dataclass(frozen=True)
class Seat:
    """A student on the roster. `label` is their name, told from any namesake's."""

    student: Student
    variant: str
    label: str


def read_roster(path: Path, code_page: str | None = None) -> list[Student]:
    """The students in a table, in Moodle's or Canvas's export, or in a bare list of names."""
    return [seat.student for seat in read_seats(path, code_page)]


def read_seats(path: Path, code_page: str | None = None) -> list[Seat]:
    """A roster's students, each with the variant that it gives them, if any."""
    listed = list(_listed(path, code_page))
    if not listed:
        raise InputError(f"{path} names no student. Give one on each line, under the header name.")
    for identifier, count in Counter(student.identifier for student, _ in listed).items():
        if identifier and count > 1:
            raise InputError(f"{path} lists {identifier} {count} times. Keep one of those rows.")
    names = Counter(student.name for student, _ in listed)

    def label(student: Student, variant: str) -> str:
        apart = names[student.name] > 1 and (student.identifier or variant)
        return f"{student.name} ({apart})" if apart else student.name

    return [Seat(student, variant, label(student, variant)) for student, variant in listed]


def stored_roster(folder: Path) -> list[Seat]:
    """The roster that a folder of variants holds, or none."""
    return read_seats(folder / ROSTER_FILE) if (folder / ROSTER_FILE).is_file() else []


def roster_csv(students: Sequence[Student], variants: Sequence[str]) -> bytes:
    """The roster as it is stored: each student beside the id of their variant."""
    rows = ((*astuple(each), variant) for each, variant in zip(students, variants, strict=True))
    return csv_file([_HEADER, *rows])


class Roster:
    """Finds the seat of a student, however a response names them."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self.seats = seats
        self.has_variants = any(seat.variant for seat in seats)
        self._called: dict[str, list[Seat]] = defaultdict(list)
        for seat in seats:
            for name in {*_identifiers(seat.student), _any_order(seat.student.name)}:
                self._called[name].append(seat)

    def seat_of(self, student: Student, variant: str = "") -> Seat | None:
        """The student's seat: by an address or id, else by name, and by variant among namesakes."""
        for name in (*_identifiers(student), student.name.casefold()):
            if len(seats := self._called.get(name, [])) == 1 and _agree(seats[0].student, student):
                return seats[0]
        namesakes = self._called.get(_any_order(student.name), [])
        seats = [seat for seat in namesakes if _agree(seat.student, student)]
        seats = seats if len(seats) == 1 else [seat for seat in seats if seat.variant == variant]
        return seats[0] if len(seats) == 1 else None


def _listed(path: Path, code_page: str | None) -> Iterator[tuple[Student, str]]:
    table = read_table(path, lambda row: StudentColumns.of(row).names_students, code_page=code_page)
    if table is None:
        yield from ((student, "") for student in _bare_list(path, code_page))
        return
    columns = StudentColumns.of(table.header)
    for line in table.lines:
        if line.fault:
            raise InputError(f"{line.place}: {line.fault}. Mend that row.")
        name = bare_words(columns.name(line.cells))
        if name and name not in _NOBODY and not columns.sums_up(line.cells):
            yield columns.student(line.cells), columns.cell(line.cells, "variant")


def _bare_list(path: Path, code_page: str | None) -> Iterator[Student]:
    """A line is a name, an address or both. Any more needs a header to say what it is."""
    for line in read_text(path, code_page=code_page).splitlines():
        student = student_written(line)
        if sum(map(student.name.count, ",;")) > 1 or "\t" in line.strip().replace("\t", "", 1):
            raise InputError(f"{path} has no header. Add one, such as: name, email, id.")
        if student.name:
            yield student


def _identifiers(student: Student) -> list[str]:
    """A spreadsheet drops an id's leading zeros."""
    fields = student.email, student.id, student.sis_id, student.username
    return [field.casefold().lstrip("0") or "0" for field in fields if field]


def _agree(listed: Student, student: Student) -> bool:
    """Two addresses or two ids mean two people, unless something else is shared."""
    differ = (listed.email and student.email) or (listed.id and student.id)
    return not differ or not set(_identifiers(listed)).isdisjoint(_identifiers(student))


def _any_order(name: str) -> str:
    return " ".join(sorted(bare_words(name).split()))
