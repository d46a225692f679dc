"""The file that Moodle's gradebook imports."""

from lsq_exact.classroom.spreadsheets import csv_text, points_text
from lsq_exact.classroom.students import Student
from lsq_exact.classroom.systems.system import Export, Gradebook

# Moodle does not rescale what it imports, and a new grade item is out of this.
_NEW_ITEM_MAXIMUM = 100


def moodle_gradebook(book: Gradebook) -> Export:
    """The grades as percentages, unless the teacher has named their grade item's maximum."""
    maximum = book.maximum or _NEW_ITEM_MAXIMUM
    people = [_identifiers(grade.student) for grade in book.grades]
    fields = ["Email address", "ID number", *["Username"] * any(p["Username"] for p in people)]
    rows = [
        (grade.student.name, *map(person.get, fields), points_text(grade.scaled_to(maximum)))
        for grade, person in zip(book.grades, people, strict=True)
    ]
    content = csv_text([("Student", *fields, book.assignment), *rows]).encode()
    shared = next((field for field in fields if all(person[field] for person in people)), None)
    if shared is None:
        remedy = "Add that column to the responses, or give --roster"
        step = f"Moodle can import it only with everyone's email address or ID number. {remedy}."
    else:
        step = (
            "In Moodle, add a grade item with that maximum. Import the file with both “Map from” "
            f"and “Map to” set to {shared}, and its last column mapped to that item."
        )
    return Export(content, (f"gradebook.csv is out of {points_text(maximum)}. {step}",))


def _identifiers(student: Student) -> dict[str, str]:
    return {
        "Email address": student.email,
        "ID number": student.id or student.sis_id,
        "Username": student.username,
    }
