"""What every kind of question has in common."""

from dataclasses import dataclass
from typing import Protocol

from lsq_exact.exact.tree import Chain
from lsq_exact.marking.mark import Mark
from lsq_exact.symbolic.steps import Explained

Hint = str | Chain
MOST_TRIES = 3
# The tutor could not judge it. A lesson asks again at no cost, and a teacher reviews it.
UNDECIDED = ("imprecise", "unreadable", "review")


@dataclass(frozen=True)
class Judgement:
    """`message` is safe to show before another try. `remedy` gives the answer away."""

    verdict: str
    points: int = 0
    message: str = ""
    remedy: str = ""
    # The keys of the slips or misreadings, the likeliest first.
    faults: tuple[str, ...] = ()
    pointer: tuple[str, ...] = ()

    @property
    def undecided(self) -> bool:
        return self.verdict in UNDECIDED

    @staticmethod
    def of(mark: Mark) -> "Judgement":
        points = int(mark.credited)
        return Judgement(mark.verdict, points, mark.message, mark.remedy, mark.slips, mark.pointer)


class Task(Protocol):
    def answer(self) -> str:
        """One line that earns full marks when typed."""

    def hints(self) -> tuple[Hint, ...]:
        """The ladder, from the idea to the formula with numbers."""

    def working(self) -> tuple[Explained, ...]: ...

    def judge(self, typed: str) -> Judgement: ...


@dataclass(frozen=True, eq=False)
class Question:
    """`prompt` stands by itself, on a worksheet or in a quiz, and gives no answer away."""

    id: str
    prompt: str
    task: Task
    points: int = 1
    tries: int = MOST_TRIES
    # The author's own, which come before the task's.
    own_hints: tuple[str, ...] = ()

    def hints(self) -> tuple[Hint, ...]:
        return (*self.own_hints, *self.task.hints())
