"""A lesson is the exercise and a log of what the student did. All else is derived from the log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import dropwhile
from typing import Literal

from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.judging import judge_next
from lsq_exact.questions.question import Judgement, Points, Question

# A little over the longest answer that is read.
_LONGEST_KEPT = 3100
# Fewer words than this, after a doubt, answer the doubt and are not a new sentence.
_SHORTEST_SENTENCE = 6


@dataclass(frozen=True)
class Entry:
    """One thing that the student did at a question. Only a try has a verdict."""

    question: str
    action: Literal["try", "hint", "pieces", "skip"]
    typed: str = ""
    verdict: Verdict | None = None
    points: Points = 0
    faults: tuple[str, ...] = ()
    # Its place among all of a store's entries, once it has been read from one.
    order: int = field(default=0, compare=False)

    @property
    def credited(self) -> bool:
        """Whether this is a try that was wholly right."""
        return bool(self.verdict and self.verdict.credited)

    @property
    def mistaken(self) -> bool:
        """Whether this is a try that was judged, and fell short."""
        return bool(self.verdict and self.verdict.costs_a_try)


@dataclass(frozen=True)
class Record:
    """One question's part of the log."""

    question: Question
    entries: tuple[Entry, ...]

    @property
    def tries(self) -> list[Entry]:
        """Every answer typed, whether or not it could be judged."""
        return [entry for entry in self.entries if entry.action == "try"]

    @property
    def hints(self) -> int:
        """How many hints were taken."""
        return sum(entry.action == "hint" for entry in self.entries)

    @property
    def right_answer(self) -> str | None:
        """The answer that was credited, as it was typed."""
        return next((entry.typed for entry in self.entries if entry.credited), None)

    @property
    def tries_left(self) -> int:
        """How many more tries there are. One that the tutor could not judge uses none."""
        used = (entry.verdict and not entry.verdict.undecided for entry in self.entries)
        return self.question.tries - sum(map(bool, used))

    @property
    def skipped(self) -> bool:
        """Whether the student gave the question up."""
        return any(entry.action == "skip" for entry in self.entries)

    @property
    def is_over(self) -> bool:
        """Whether the question takes no more answers."""
        answered = self.handed_in or self.right_answer is not None
        return answered or self.skipped or self.tries_left <= 0

    @property
    def handed_in(self) -> bool:
        """Whether an answer has been taken for the teacher to mark."""
        return self.question.by_hand and any(e.verdict == Verdict.REVIEW for e in self.entries)

    @property
    def points(self) -> Points:
        """What the best try earned."""
        return max((entry.points for entry in self.entries), default=0)

    @property
    def needs_revisiting(self) -> bool:
        """Whether a scored question is over, and did not go smoothly."""
        stumbled = any(entry.verdict == Verdict.WRONG for entry in self.entries)
        short = self.points < self.question.points and not self.handed_in
        return self.is_over and bool(self.question.points) and (stumbled or short)


@dataclass(frozen=True)
class Lesson:
    """An exercise, and all that the student has done in it."""

    exercise: Exercise
    entries: tuple[Entry, ...] = ()

    @staticmethod
    def carried_on(exercise: Exercise, entries: tuple[Entry, ...]) -> "Lesson":
        """The lesson of a stored log. Unscored steps added behind the student are passed over."""
        met = {entry.question for entry in entries}
        behind = dropwhile(lambda question: question.id not in met, reversed(exercise.questions))
        added = (Entry(q.id, "skip") for q in behind if not q.points and q.id not in met)
        return Lesson(exercise, (*added, *entries))

    def record(self, question: Question) -> Record:
        """What the student has done at one question."""
        return Record(question, tuple(e for e in self.entries if e.question == question.id))

    @cached_property
    def records(self) -> list[Record]:
        """Each question's record, in the order of the exercise."""
        return [self.record(question) for question in self.exercise.questions]

    @property
    def current(self) -> Question | None:
        """The first question that is not over."""
        return next((record.question for record in self.records if not record.is_over), None)

    @property
    def score(self) -> Points:
        """The points earned so far."""
        return sum(record.points for record in self.records)

    def after(self, entry: Entry) -> "Lesson":
        """The lesson with this entry added to its log."""
        return replace(self, entries=(*self.entries, entry))


def tried(lesson: Lesson, question: Question, typed: str) -> tuple[Entry, Judgement]:
    """A typed answer as the log is to hold it, and its judgement."""
    over = {r.question: r.right_answer for r in lesson.records if r.is_over}
    judgement = judge_next(question, typed, over)
    doubted = any(entry.verdict == Verdict.REVIEW for entry in lesson.record(question).tries[-1:])
    if doubted and not judgement.points and len(typed.split()) < _SHORTEST_SENTENCE:
        message = "Now put that into one whole sentence."
        judgement = Judgement(Verdict.REVIEW, message=message, frame=judgement.frame)
    # A right answer is read again when it is carried, so it is kept whole.
    kept = typed.strip() if judgement.verdict.credited else clipped(typed, _LONGEST_KEPT)
    said = kept, judgement.verdict, judgement.points, judgement.faults
    return Entry(question.id, "try", *said), judgement


def replay(
    exercise: Exercise, tries: Mapping[str, Sequence[str]]
) -> dict[Question, tuple[str, Judgement]]:
    """Typed tries, by question id, judged again as a lesson would: the one that counts for each."""
    lesson, counted = Lesson(exercise), {}
    for question in exercise.questions:
        judged = []
        for typed in tries.get(question.id, ()):
            if not lesson.record(question).is_over:
                entry, judgement = tried(lesson, question, typed)
                lesson = lesson.after(entry)
                judged.append((typed, judgement))
        if judged:
            counted[question] = max(reversed(judged), key=lambda t: (t[1].points, t[1].undecided))
        lesson = lesson.after(Entry(question.id, "skip"))
    return counted
