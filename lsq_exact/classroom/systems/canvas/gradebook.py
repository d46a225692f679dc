"""The file that Canvas's gradebook imports."""

from lsq_exact.classroom.spreadsheets import csv_text, points_text
from lsq_exact.classroom.systems.system import Export, Gradebook, GradebookRow
from lsq_exact.exact.wording import counted

_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


def canvas_gradebook(book: Gradebook) -> Export:
    """The grades under a Points Possible row, from which Canvas takes the maximum."""
    maximum = book.maximum or book.out_of

    def row(grade: GradebookRow) -> tuple[str, ...]:
        who = grade.student
        score = points_text(grade.scaled_to(maximum))
        return who.name, who.id, who.sis_id, who.username or who.email, who.section, score

    possible = "Points Possible", "", "", "", "", points_text(maximum)
    rows = [(*_COLUMNS, book.assignment), possible, *map(row, book.grades)]
    steps = [f"In Canvas: Grades, Import, gradebook.csv. It is out of {points_text(maximum)}."]
    if unknown := sum(not grade.student.identifier for grade in book.grades):
        steps.append(f"Canvas will have to match {counted(unknown, 'student')} by name alone.")
    return Export(csv_text(rows).encode(), tuple(steps))
