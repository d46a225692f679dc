"""A lesson is the exercise and a log of what the student did. All else is derived from the log."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.mark import CREDITED
from lsq_exact.questions.judging import judge_answers
from lsq_exact.questions.question import UNDECIDED, Hint, Judgement, Question
from lsq_exact.questions.tasks import QuantityTask
from lsq_exact.questions.value_tasks import FormulaTask

RIGHT = (*CREDITED, "correct")
# A little over the longest answer that is read.
_LONGEST_KEPT = 3100


@dataclass(frozen=True)
class Entry:
    question: str
    action: Literal["try", "hint", "skip"]
    typed: str = ""
    verdict: str = ""
    points: int = 0
    faults: tuple[str, ...] = ()


@dataclass(frozen=True)
class Record:
    """One question's part of the log."""

    question: Question
    entries: tuple[Entry, ...]

    @property
    def tries(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.action == "try"]

    @property
    def hints(self) -> int:
        return sum(entry.action == "hint" for entry in self.entries)

    @property
    def right_answer(self) -> str | None:
        return next((entry.typed for entry in self.tries if entry.verdict in RIGHT), None)

    @property
    def tries_left(self) -> int:
        return self.question.tries - sum(entry.verdict not in UNDECIDED for entry in self.tries)

    @property
    def skipped(self) -> bool:
        return any(entry.action == "skip" for entry in self.entries)

    @property
    def is_over(self) -> bool:
        return self.skipped or self.right_answer is not None or self.tries_left <= 0

    @property
    def points(self) -> int:
        return max((entry.points for entry in self.tries), default=0)

    @property
    def needs_revisiting(self) -> bool:
        stumbled = any(entry.verdict == "wrong" for entry in self.tries)
        return self.is_over and (stumbled or self.points < self.question.points)


@dataclass(frozen=True)
class Lesson:
    exercise: Exercise
    entries: tuple[Entry, ...] = ()

    def record(self, question: Question) -> Record:
        return Record(question, tuple(e for e in self.entries if e.question == question.id))

    @property
    def records(self) -> list[Record]:
        return [self.record(question) for question in self.exercise.questions]

    @property
    def current(self) -> Question | None:
        return next((record.question for record in self.records if not record.is_over), None)

    @property
    def score(self) -> int:
        return sum(record.points for record in self.records)


@dataclass(frozen=True)
class Turn:
    """What came of one typed line."""

    lesson: Lesson
    entry: Entry
    judgement: Judgement | None = None
    hint: Hint | None = None


def respond(lesson: Lesson, line: str, question: Question | None = None) -> Turn:
    """The turn that an answer, `hint` or `skip` makes, at the current question or the one given."""
    question = question or lesson.current
    assert question, "the lesson is over"

    def logged(entry: Entry) -> Turn:
        return Turn(replace(lesson, entries=(*lesson.entries, entry)), entry)

    command = line.strip().lower()
    if command == "skip" or (command == "done" and not question.points):
        return logged(Entry(question.id, "skip"))
    if command == "hint":
        ladder = question.hints()
        rung = min(lesson.record(question).hints, len(ladder) - 1)
        return replace(logged(Entry(question.id, "hint")), hint=ladder[rung])
    judgement = _judge(lesson, question, line)
    # A right answer is read again when it is carried, so it is kept whole.
    kept = line.strip() if judgement.verdict in RIGHT else clipped(line, _LONGEST_KEPT)
    entry = Entry(question.id, "try", kept, judgement.verdict, judgement.points, judgement.faults)
    return replace(logged(entry), judgement=judgement)


def replay(
    exercise: Exercise, tries: Mapping[str, Sequence[str]]
) -> dict[Question, tuple[str, Judgement]]:
    """Typed tries, by question id, judged again as a lesson would: the one that counts for each."""
    lesson, counted = Lesson(exercise), {}
    for question in exercise.questions:
        judged = []
        for typed in tries.get(question.id, ()):
            if not lesson.record(question).is_over:
                turn = respond(lesson, typed, question)
                lesson = turn.lesson
                judged += [(typed, turn.judgement)] if turn.judgement else []
        if judged:
            counted[question] = max(reversed(judged), key=lambda t: (t[1].points, t[1].undecided))
        if not lesson.record(question).is_over:
            lesson = respond(lesson, "skip", question).lesson
    return counted


def _judge(lesson: Lesson, question: Question, typed: str) -> Judgement:
    """Only credited answers are carried: after a wrong one, the student was shown the right one."""
    if not isinstance(question.task, QuantityTask | FormulaTask):
        return question.task.judge(typed)
    over = [r for r in lesson.records if r.is_over and isinstance(r.question.task, QuantityTask)]
    credited = {r.question: r.right_answer for r in over if r.right_answer is not None}
    return judge_answers({**credited, question: typed}, [r.question for r in over])[question]
