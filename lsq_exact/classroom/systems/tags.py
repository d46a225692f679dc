"""How a quiz's questions are tagged and split into gaps, so that its answers can be read back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lsq_exact.classroom.students import bare_words
from lsq_exact.classroom.submissions import EMPTY_GAP, HandedIn
from lsq_exact.course.exercise import Exercise
from lsq_exact.questions.boxes import Box
from lsq_exact.questions.question import Question

_TAG = re.compile(
    r"\[variant (.+?)(?:; ([\w.-]+)(?:; (\d{1,4}))?)?\](?: ?\[data ([a-z]+)\])?", re.IGNORECASE
)


@dataclass(frozen=True)
class Tag:
    """Printed in a stem, because a download says nothing else of which question was drawn."""

    variant: str
    question: str = ""
    # From 1, where each box of a question is an item of its own.
    box: int = 0
    # Release 0.1.0 printed none.
    fingerprint: str = ""


def tag_text(exercise: Exercise, question: str = "", box: int = 0) -> str:
    """The tag as a stem prints it."""
    parts = (str(part) for part in (exercise.id, question, box) if part)
    return f"[Variant {'; '.join(parts)}] [Data {exercise.fingerprint}]"


def find_tag(stem: str) -> Tag | None:
    """The first tag in a stem."""
    found = _TAG.search(re.sub(r"\s+", " ", stem[stem.find("[") :][:1000]))
    return found and Tag(found[1], found[2] or "", int(found[3] or 0), (found[4] or "").upper())


def gaps(question: Question) -> int:
    """How many entries a quiz system can mark. It can mark no sentence or algebra."""
    return len(question.boxes) or int(question.form == "choices")


def gap_answer(variant: Exercise, question: Question, entries: Sequence[str]) -> HandedIn:
    """The answer that the entries in a question's gaps make."""
    if not any(entries):
        return HandedIn(variant, question)
    if question.form == "choices":
        return HandedIn(variant, question, _letter(question, entries[0]))
    pairs = zip(entries, question.boxes, strict=True)
    numbers = tuple(_unpadded(entry, box) or EMPTY_GAP for entry, box in pairs)
    return HandedIn(variant, question, question.joined(numbers), entries=numbers)


def _letter(question: Question, entry: str) -> str:
    """By its words if they have come through whole, since the options may have been reordered."""
    if not (lettered := re.match(r"([a-z])\) (.*)", entry)):
        return entry
    same = [c.letter for c in question.choices if bare_words(c.text) == bare_words(lettered[2])]
    return same[0] if len(same) == 1 else lettered[1]


def _unpadded(entry: str, box: Box) -> str:
    """A quiz may pad 0.977 to 0.9770, which would claim a digit that the student did not."""
    return re.sub(rf"^([-\d,]*\.\d{{{max(box.places, 0)}}}\d*?)0+$", r"\1", entry)
