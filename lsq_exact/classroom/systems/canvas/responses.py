"""Canvas's Student Analysis, whose numbers are as Canvas rewrote them in each student's locale."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from lsq_exact.classroom.submissions import Cover, HandedIn, Submission, variant_for
from lsq_exact.classroom.systems.canvas.qti import is_numerical
from lsq_exact.classroom.systems.system import Layout
from lsq_exact.classroom.systems.tags import gap_answer, gaps
from lsq_exact.classroom.systems.titled_columns import Slot, TitledColumns
from lsq_exact.classroom.variant_set import VariantSet, asked
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.values import to_fraction
from lsq_exact.questions.boxes import Box
from lsq_exact.questions.question import Question
from lsq_exact.tables.table import Row

_TITLE = re.compile(r"\d+: (.*)")
# By the decimal separator. Every thousand is marked off.
_LOCAL_NUMBER = {
    point: re.compile(rf"[-−]?(?:0|[1-9]\d{{0,2}}(?:[{groups}\s'’]\d{{3}})*)(?:[{point}]\d+)?")
    for point, groups in (".,", ",.")
}


def canvas_layout(header: Row, variants: VariantSet) -> Layout | None:
    """The layout of one quiz's Student Analysis. A Canvas quiz is all of one variant."""
    if not any(title.casefold() in ("section_id", "n correct") for title in header):
        return None
    found = ((index, _TITLE.match(" ".join(title.split()))) for index, title in enumerate(header))
    titled = TitledColumns({index: title[1] for index, title in found if title}, variants)

    def read(row: Row, cover: Cover) -> Iterator[Submission]:
        if not cover.student.identifier:
            raise InputError("it has no Canvas id")
        cover = replace(cover, variant=titled.variant or cover.variant)
        cover = replace(cover, fingerprint=titled.fingerprint)
        variant, hold = variant_for(cover, variants)
        cells = titled.cells(row, variant)
        boxed = {slot: box for q in asked(variant) for slot, box in _boxes(q) if slot in cells}
        cells |= _in_plain_digits({slot: cells[slot] for slot in boxed}, boxed)
        answers = {q.id: answer for q in asked(variant) if (answer := _answer(variant, q, cells))}
        yield Submission(cover, variant, answers, hold, "canvas")

    remedy = "" if titled.variant else "Leave the [Variant] line in each question."
    return Layout(titled.columns, read, remedy, titled.passed_over)


def _slots(question: Question) -> list[Slot]:
    boxes = range(1, gaps(question) + 1) if gaps(question) > 1 else [0]
    return [(question.id, box) for box in boxes]


def _boxes(question: Question) -> Iterator[tuple[Slot, Box]]:
    pairs = zip(_slots(question), question.boxes, strict=False)
    return ((slot, box) for slot, box in pairs if is_numerical(box))


def _answer(variant: Exercise, question: Question, cells: Mapping[Slot, str]) -> HandedIn | None:
    if gaps(question) and all(slot in cells for slot in _slots(question)):
        return gap_answer(variant, question, [cells[slot] for slot in _slots(question)])
    whole = cells.get((question.id, 0))
    return None if whole is None else HandedIn(variant, question, whole)


def _in_plain_digits(cells: Mapping[Slot, str], boxes: Mapping[Slot, Box]) -> dict[Slot, str]:
    """144.271 may be a German 144271. The student's other numbers tell, or else their sizes do."""
    readings = (
        {
            slot: re.sub(rf"[^-\d{point}]", "", cell.replace("−", "-")).replace(point, ".")
            for slot, cell in cells.items()
            if pattern.fullmatch(cell)
        }
        for point, pattern in _LOCAL_NUMBER.items()
    )

    def merit(reading: dict[Slot, str]) -> tuple[int, int]:
        sizes = (
            len(number.lstrip("-").partition(".")[0])
            - len(str(int(abs(to_fraction(boxes[slot].value)))))
            for slot, number in reading.items()
        )
        return len(reading), -sum(map(abs, sizes))

    return max(readings, key=merit)
