"""A student, and the columns of a table that say who, which variant and when."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from lsq_exact.exact.errors import InputError
from lsq_exact.render.characters import printable
from lsq_exact.tables.table import Row

_HEADINGS = {
    "name": r"students?|(student |pupil |full |display )?names?|pupil",
    "first": r"(student )?((first|given) ?names?|forename)|first",
    "last": r"(student )?((last|family) ?name|surname)|last",
    "email": r"(student |school )?e ?mail( address)?",
    "id": r"(student |user )?id( ?number)?|(student|candidate) (number|no)",
    "sis_id": r"sis (user )?id",
    "username": r"user ?name|(sis )?login( id)?",
    "section": r"section",
    "fingerprint": r"(data |sheet |worksheet |variant )?(code|fingerprint)",
    "variant": r"(which )?(worksheet |sheet )?(variant|version)\b.{0,40}",
    "state": r"state|status",
    "time": r"timestamp|submitted|started( on)?",
    "unused": r"(total )?score|total|grade\b.*|completed|time taken|duration|institution"
    r"|department|class|groups?|notes?|comments?",
}
_NAMING = ("name", "first", "last", "email", "id", "sis_id", "username")
_ADDRESS = re.compile(r"\S+@\S+\.\w+")
_SUMMING_UP = re.compile(
    r"((grand|class|overall|group) )?(totals?|average|avg|mean|median|maximum|minimum)"
    r"( scores?| marks?| points)?|sum|points possible|out of|answer key|correct answers?"
)
# Moodle's, and Google's download. 3/4/2027 could be either month, so it is left to the rows' order.
_TIME_FORMATS = ("%d %B %Y %I:%M %p", "%d %B %Y %H:%M", "%Y/%m/%d %I:%M:%S %p")


@dataclass(frozen=True)
class Student:
    """A student as one file names them. Any field but the name may be empty."""

    name: str
    email: str = ""
    id: str = ""
    sis_id: str = ""
    username: str = ""
    section: str = ""

    @property
    def identifier(self) -> str:
        """What tells the student from a namesake. Empty if there is only a name."""
        return self.email.casefold() or self.id or self.sis_id or self.username


@dataclass(frozen=True)
class StudentColumns:
    """The index of each column that holds no answer, by its role."""

    columns: Mapping[str, int]

    @staticmethod
    def of(header: Row, taken: Collection[int] = ()) -> "StudentColumns":
        """The first column of each role in a header, apart from those that are `taken`."""
        roles = [(role_of(title), i) for i, title in enumerate(header) if i not in taken]
        return StudentColumns({role: index for role, index in reversed(roles) if role})

    @property
    def names_students(self) -> bool:
        """Whether any column says who a row is about."""
        return any(role in self.columns for role in _NAMING)

    def cell(self, row: Row, role: str) -> str:
        """The row's cell of that role, on one line. Moodle writes - for a blank."""
        text = " ".join(row[self.columns[role]].split()) if role in self.columns else ""
        return "" if text == "-" else printable(text)

    def name(self, row: Row) -> str:
        """The row's student's name or, failing that, whatever else identifies them."""
        name, first, last, *others = (self.cell(row, role) for role in _NAMING)
        return next(filter(None, (f"{first} {last}".strip() if first else name, last, *others)), "")

    def student(self, row: Row) -> Student:
        """The row's student. Google heads an address Username."""
        if not (name := self.name(row)):
            raise InputError("it names no student")
        # A program that has taken the ids for numbers writes 1001.0.
        cells = (self.cell(row, role) for role in (*_NAMING[3:], "section"))
        email, *others = (re.sub(r"^(\d+)\.0$", r"\1", cell) for cell in cells)
        return Student(name, email or _address_in(self.cell(row, "username"), name), *others)

    def sums_up(self, row: Row) -> bool:
        """Whether the row is a total, an average or the like, and no student's."""
        is_label = _SUMMING_UP.fullmatch(bare_words(self.name(row)))
        return bool(is_label) and not self.student(row).identifier

    def time(self, row: Row) -> datetime | None:
        """When the row was handed in, if that can be read without a guess."""
        text = re.sub(r",| (UTC|GMT).*", "", self.cell(row, "time"))
        with suppress(ValueError):
            return datetime.fromisoformat(text).replace(tzinfo=None)
        for form in _TIME_FORMATS if text else ():
            with suppress(ValueError):
                return datetime.strptime(text, form)
        return None


def student_written(line: str) -> Student:
    """The student in a line that holds a name, an email address or both."""
    email = _address_in(*re.split(r'[\s";,<>()]', line))
    name = " ".join(re.sub(r'"|<>|\(\)', "", line.replace(email, "")).split()).strip(";, ")
    return Student(printable(name or email), printable(email))


@lru_cache(maxsize=4096)
def role_of(title: str) -> str:
    """What a column with this title holds, if it is not answers: "email", "variant"…"""
    words = re.sub(r"^(\d+ )?((what is |enter )?your )?", "", bare_words(title))
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), "")


@lru_cache(maxsize=4096)
def bare_words(words: str) -> str:
    """The words without case, accents or punctuation, none of which survives being retyped."""
    letters = (c for c in unicodedata.normalize("NFKD", words) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def _address_in(*texts: str) -> str:
    return next(filter(_ADDRESS.fullmatch, texts), "")
