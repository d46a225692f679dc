"""Each student's answers, judged as a lesson would judge them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from lsq_exact.classroom.quiz_layout import scored
from lsq_exact.classroom.submissions import Answer, Report, Submission, labels
from lsq_exact.classroom.workers import shared_out
from lsq_exact.questions.judging import judge_answers
from lsq_exact.questions.question import Judgement

# What a spreadsheet makes of 3/5 or of -b/a. Read as arithmetic, a date would pass for wrong.
_SPOILT = re.compile(
    r"\d{4}-\d\d-\d\d([ T][\d:]+)?|\d\d?[/.]\d\d?[/.]\d{4}|#[A-Z/0]+[!?]"
    r"|(\d\d?[-. ]+)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([-. ]+\d+)?",
    re.IGNORECASE,
)
_SPOILT_MESSAGE = "A spreadsheet seems to have turned the answer into a date or an error."


@dataclass(frozen=True)
class Result:
    answer: Answer
    judgement: Judgement
    # The teacher's, which outrank the tutor's.
    awarded: Decimal | None = None
    comment: str = ""
    # The teacher marked an answer that has since been replaced by this one.
    changed: bool = False

    @property
    def is_blank(self) -> bool:
        return not self.answer.typed

    @property
    def needs_review(self) -> bool:
        return self.awarded is None and (self.judgement.undecided or self.changed)

    @property
    def points(self) -> Decimal | None:
        """None while it waits for the teacher."""
        if self.awarded is not None or self.needs_review:
            return self.awarded
        return Decimal(self.judgement.points)

    @property
    def has_full_marks(self) -> bool:
        return self.points == self.answer.question.points


@dataclass(frozen=True)
class Script:
    """A marked submission. `label` is the student's name, told from any namesake's."""

    label: str
    submission: Submission
    results: tuple[Result, ...]

    @property
    def score(self) -> Decimal:
        return Decimal(sum(result.points or 0 for result in self.results))

    @property
    def out_of(self) -> int:
        return self.submission.variant.out_of

    @property
    def to_review(self) -> int:
        return sum(result.needs_review for result in self.results)


def mark_class(submissions: Sequence[Submission], report: Report) -> list[Script]:
    papers = [list(_all_answers(each)) for each in submissions]
    # A variant at a time, since what its slips come to is worked out once and remembered.
    order = sorted(range(len(papers)), key=lambda index: submissions[index].variant.id)
    judged = shared_out(lambda turn: _judgements(papers[order[turn]]), len(order))
    results = {
        index: tuple(map(Result, papers[index], judgements))
        for index, judgements in zip(order, judged, strict=True)
    }
    names = labels(submissions, report)
    return [Script(names[index], each, results[index]) for index, each in enumerate(submissions)]


def points_text(points: Decimal | None) -> str:
    return "" if points is None else f"{points.normalize():f}"


def _all_answers(submission: Submission) -> Iterator[Answer]:
    for question in scored(submission.variant):
        answer = submission.answers.get(question.id)
        yield answer if answer and answer.typed != "-" else Answer(submission.variant, question)


def _judgements(answers: Sequence[Answer]) -> list[Judgement]:
    judged = judge_answers({a.question: a.typed for a in answers if a.typed and not _doubt(a)})
    return [
        judged.get(answer.question) or Judgement("review", message=_doubt(answer))
        if answer.typed
        else Judgement("blank")
        for answer in answers
    ]


def _doubt(answer: Answer) -> str:
    if answer.doubt:
        return answer.doubt
    return _SPOILT_MESSAGE if _SPOILT.fullmatch(answer.typed) else ""
