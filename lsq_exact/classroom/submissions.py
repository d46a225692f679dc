"""Who handed in what, whichever file it came from."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import Literal

from lsq_exact.classroom.quiz_layout import family
from lsq_exact.course.exercise import Exercise
from lsq_exact.questions.question import Question

Attempt = Literal["first", "last"]
Report = Callable[[str], None]


@dataclass(frozen=True)
class Student:
    name: str
    email: str = ""
    id: str = ""
    sis_id: str = ""
    section: str = ""

    @property
    def identifier(self) -> str:
        """Empty if there is only a name, which two students may share."""
        return self.email.casefold() or self.id or self.sis_id


@dataclass(frozen=True)
class Answer:
    """`variant` is the question's own, which for a Moodle essay may not be the submission's."""

    variant: Exercise
    question: Question
    typed: str = ""
    # Why the tutor must not judge it, if it must not.
    doubt: str = ""


@dataclass(frozen=True)
class Submission:
    student: Student
    variant: Exercise
    # By the question's id. A question that is left out counts as blank.
    answers: Mapping[str, Answer]
    place: str
    finished: bool = True
    time: datetime | None = None

    @cached_property
    def key(self) -> str:
        """The same in every run, and safe in a file's name and in a spreadsheet."""
        return "s" + digest(self.student.identifier or self.student.name, self.variant.id)


def digest(*parts: str) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:12]


def one_each(
    submissions: Iterable[Submission], attempt: Attempt, report: Report
) -> list[Submission]:
    """One submission for each student and exercise, in the order in which the students appear."""
    groups: dict[Hashable, list[Submission]] = defaultdict(list)
    for each in submissions:
        student, variant = each.student, each.variant
        # With only a name to go by, another variant is taken to mean another student.
        groups[(student.identifier, family(variant)) if student.identifier else each.key].append(
            each
        )
    return [_counted(group, attempt, report) for group in groups.values()]


def labels(submissions: Sequence[Submission], report: Report) -> list[str]:
    """Each student's name, with whatever tells them from a namesake."""
    namesakes: dict[str, dict[str, Submission]] = defaultdict(dict)
    for each in submissions:
        namesakes[each.student.name][each.student.identifier or each.variant.id] = each
    for name, group in namesakes.items():
        if len(group) > 1 and not all(each.student.identifier for each in group.values()):
            report(f"{name} appears with {' and '.join(group)}, and is marked once for each.")
    return [
        each.student.name
        if len(namesakes[each.student.name]) == 1
        else f"{each.student.name} ({each.student.identifier or each.variant.id})"
        for each in submissions
    ]


def _counted(group: list[Submission], attempt: Attempt, report: Report) -> Submission:
    candidates = [each for each in group if each.finished] or group
    if all(each.time for each in candidates):
        candidates = sorted(candidates, key=lambda each: each.time or datetime.min)
    counted = candidates[0 if attempt == "first" else -1]
    student = counted.student
    if len(group) > 1:
        others = "; ".join(each.place for each in group if each is not counted)
        remedy = "" if student.identifier else " If they are different students, add an id column."
        report(
            f"{student.name} has a repeated submission. The {attempt} is marked ({counted.place}), "
            f"and not {others}.{remedy}"
        )
    if not counted.finished:
        report(f"{student.name} did not finish ({counted.place}). It is marked as it stands.")
    return counted
