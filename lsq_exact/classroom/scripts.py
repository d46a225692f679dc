"""A marked paper: the tutor's judgements, with the teacher's rulings laid over them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from lsq_exact.classroom.decisions import NO_RULING, WHOLE_PAPER, Ruling, Target
from lsq_exact.classroom.judging import Judged
from lsq_exact.classroom.submissions import Cause, HandedIn, Submission
from lsq_exact.questions.question import Judgement, Points


@dataclass(frozen=True)
class Result:
    """What came of one answer. A blank has no judgement."""

    answer: HandedIn
    ruling: Ruling
    typed: str = ""
    judgement: Judgement | None = None

    @cached_property
    def points(self) -> Points | None:
        """The teacher's points, or else the tutor's. None while it waits for the teacher."""
        if self.ruling.awarded is not None:
            return self.ruling.awarded
        if self.ruling.changed or (self.judgement and self.judgement.undecided):
            return None if self.answer.question.points else 0
        return self.judgement.points if self.judgement else 0

    @property
    def has_full_marks(self) -> bool:
        """Whether it has earned all that its question is worth."""
        return self.points == self.answer.question.points


@dataclass(frozen=True)
class Script:
    """A paper with its results. It has none if its answers cannot be marked as it stands."""

    paper: Submission
    ruling: Ruling
    results: tuple[Result, ...]

    @cached_property
    def score(self) -> Points:
        """The teacher's total for the paper, or else the points that are settled so far."""
        if self.ruling.awarded is not None:
            return self.ruling.awarded
        return sum(result.points or 0 for result in self.results)

    @property
    def out_of(self) -> Points:
        """What the paper is worth."""
        return self.paper.variant.out_of

    @property
    def is_held(self) -> bool:
        """Whether the whole paper waits for the teacher."""
        return self.paper.hold is not None and self.ruling.awarded is None

    @cached_property
    def waiting(self) -> list[Result]:
        """The answers that wait for the teacher."""
        is_totalled = self.ruling.awarded is not None
        return [each for each in self.results if each.points is None and not is_totalled]

    @property
    def to_review(self) -> int:
        """How many rows of review.csv must be filled in to settle it."""
        return len(self.waiting) + self.is_held


def can_be_marked(paper: Submission) -> bool:
    """Whether a paper's marks would be right. A namesake's are, whoever they belong to."""
    return paper.hold is None or paper.hold.cause is Cause.NAMESAKE


def script_of(paper: Submission, judged: Judged, rulings: Mapping[Target, Ruling]) -> Script:
    """The paper's script, given the judgements of its answers."""
    results = (
        Result(answer, rulings.get((paper.key, name), NO_RULING), *judged.get(name, ()))
        for name, answer in paper.answers.items()
        if can_be_marked(paper)
    )
    return Script(paper, rulings.get((paper.key, WHOLE_PAPER), NO_RULING), tuple(results))
