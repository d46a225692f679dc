"""What a student handed in, whichever file it came from, and why it may have to wait."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from hashlib import sha256
from typing import Literal

from lsq_exact.classroom.students import Student
from lsq_exact.classroom.variant_set import VariantSet, asked
from lsq_exact.course.exercise import Exercise
from lsq_exact.questions.question import Question
from lsq_exact.regression.notation import Notation

SystemName = Literal["moodle", "canvas"]
# Tells the teacher of something that does not stop the marking.
Warn = Callable[[str], None]
# What stands for a gap that was left empty in an answer with several.
EMPTY_GAP = "?"


class Cause(StrEnum):
    """Why a whole paper is held for the teacher."""

    ANOTHER_VARIANT = "fits another variant"
    NOT_AS_GIVEN = "not the variant given"
    UNKNOWN_VARIANT = "unknown variant"
    OTHER_DATA = "set on other data"
    UNGRADED = "no answers in the download"
    NAMESAKE = "same name"
    CHANGED = "changed since your decision"


@dataclass(frozen=True)
class Hold:
    """What keeps a paper out of the gradebook. `suggested` is a variant to mark it as."""

    cause: Cause
    reason: str
    suggested: str = ""


@dataclass(frozen=True)
class Cover:
    """What a paper says of itself. `variant` is as it was written."""

    student: Student
    place: str
    variant: str = ""
    fingerprint: str = ""
    state: str = ""
    time: datetime | None = None
    # In a report, the letters that the student chose to work in.
    notation: Notation | None = None

    @property
    def is_finished(self) -> bool:
        """Whether the student got to the end and handed it in."""
        return self.state not in ("not started", "in progress", "overdue", "never submitted")


@dataclass(frozen=True)
class HandedIn:
    """One answer. `variant` is its question's, which for a Moodle essay may not be the paper's."""

    variant: Exercise
    question: Question
    typed: str = ""
    # Why the tutor must not judge it, if it must not.
    doubt: str = ""
    # The numbers in its boxes, where a quiz system or a spreadsheet may have dropped final zeros.
    entries: tuple[str, ...] = ()
    # In a report, every try. The last is `typed`.
    tries: tuple[str, ...] = ()


@dataclass(frozen=True)
class Submission:
    """One student's paper on one exercise, with its answers by question id."""

    cover: Cover
    variant: Exercise
    answers: Mapping[str, HandedIn]
    hold: Hold | None = None
    # The quiz system, if any, that chose its variant and asked for each number to so many places.
    system: SystemName | None = None
    # The same in every run, and safe in a file's name and in a spreadsheet.
    key: str = ""
    # The student's name, told from any namesake's.
    label: str = ""

    @property
    def student(self) -> Student:
        """Whose paper it is."""
        return self.cover.student

    @property
    def variant_name(self) -> str:
        """The id of its variant or, if there is no such variant, what was written for it."""
        is_unknown = self.hold and self.hold.cause is Cause.UNKNOWN_VARIANT
        return self.cover.variant[:40] if is_unknown else self.variant.id

    def moved_to(self, variant: Exercise) -> "Submission":
        """The same answers on another variant of the exercise, no longer held."""
        answers = dict(self.answers)
        for question in asked(variant):
            if (answer := answers[question.id]).variant is self.variant:
                answers[question.id] = replace(answer, variant=variant, question=question)
        return replace(self, variant=variant, answers=answers, hold=None)


def variant_for(cover: Cover, variants: VariantSet) -> tuple[Exercise, Hold | None]:
    """The variant that a cover names, and a hold if there is none or its data are not these.

    An unknown variant's answers are read as the first one's.
    """
    printed = variants.with_fingerprint(cover.fingerprint)
    variant = variants.find(cover.variant) or printed
    if variant is None:
        reason = f"It cannot be marked: {variants.unknown(cover.variant)}."
        return variants.all[0], Hold(Cause.UNKNOWN_VARIANT, reason)
    # One letter may have been copied wrongly from a worksheet.
    if sum(a != b for a, b in zip(cover.fingerprint, variant.fingerprint, strict=False)) <= 1:
        return variant, None
    if printed:
        reason = f"It says {variant.id}, but its data code {cover.fingerprint} is {printed.id}'s."
        return variant, Hold(Cause.ANOTHER_VARIANT, reason, printed.id)
    return variant, other_data(
        f"Its data code is {cover.fingerprint}, and that of {variant.id} is {variant.fingerprint}"
    )


def other_data(evidence: str) -> Hold:
    """The hold on a paper that was set on numbers other than those of these variants."""
    return Hold(Cause.OTHER_DATA, f"{evidence}. Mark it with the files that it was set from.")


def digest(*parts: str) -> str:
    """Twelve hexadecimal digits that stand for the parts, and are the same in every release."""
    return sha256(repr(parts).encode()).hexdigest()[:12]
