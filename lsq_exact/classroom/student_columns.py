"""The columns of a response file that hold no answers: who, which variant, and when."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from lsq_exact.classroom.submissions import Student
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.table import Row

_HEADINGS = {
    "name": r"student|(student |full )?name",
    "first": r"(first|given) ?name|forename",
    "last": r"(last|family) ?name|surname",
    "email": r"(student )?e ?mail( address)?",
    "id": r"(student |user )?id( number)?|student (number|no)",
    "sis_id": r"sis (user )?id|username",
    "section": r"section",
    "variant": r"(which )?(worksheet |sheet )?(variant|version)\b.{0,40}",
    "state": r"state|status",
    "time": r"timestamp|submitted|started( on)?",
    "unused": r"(total )?score|grade\b.*|completed|time taken|duration|institution|department",
}
_NAMING = {"name", "first", "last", "email", "id", "sis_id"}
_UNFINISHED = ("in progress", "overdue", "never submitted")
# Moodle's, and Google's download. 3/4/2027 could be either month, so it is left to the rows' order.
_TIME_FORMATS = ("%d %B %Y %I:%M %p", "%d %B %Y %H:%M", "%Y/%m/%d %I:%M:%S %p")


@dataclass(frozen=True)
class Particulars:
    """Each column's index, under its key in `_HEADINGS`."""

    columns: Mapping[str, int]

    @staticmethod
    def of(header: Row, taken: Collection[int] = ()) -> "Particulars":
        roles = [(role_of(title), i) for i, title in enumerate(header) if i not in taken]
        return Particulars({role: index for role, index in reversed(roles) if role})

    @property
    def names_students(self) -> bool:
        return not _NAMING.isdisjoint(self.columns)

    def cell(self, row: Row, role: str) -> str:
        text = " ".join(row[self.columns[role]].split()) if role in self.columns else ""
        return "" if text == "-" else text

    def name(self, row: Row) -> str:
        name, first, last, *others = (
            self.cell(row, role) for role in ("name", "first", "last", "email", "id", "sis_id")
        )
        return next(filter(None, (f"{first} {last}".strip() if first else name, last, *others)), "")

    def student(self, row: Row) -> Student:
        if not (name := self.name(row)):
            raise InputError("it names no student")
        email = self.cell(row, "email") or (name if re.fullmatch(r"\S+@\S+\.\w+", name) else "")
        return Student(name, email, *(self.cell(row, role) for role in ("id", "sis_id", "section")))

    def is_finished(self, row: Row) -> bool:
        return self.cell(row, "state").casefold() not in _UNFINISHED

    def time(self, row: Row) -> datetime | None:
        text = re.sub(r",| (UTC|GMT).*", "", self.cell(row, "time"))
        with suppress(ValueError):
            return datetime.fromisoformat(text).replace(tzinfo=None)
        for form in _TIME_FORMATS if text else ():
            with suppress(ValueError):
                return datetime.strptime(text, form)
        return None


def role_of(title: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", title.casefold()))
    words = re.sub(r"^(\d+ )?((what is |enter )?your )?", "", words)
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), "")
