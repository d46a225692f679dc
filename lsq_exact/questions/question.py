"""What every question says about itself. Nothing outside this package asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar, Literal

from lsq_exact.exact.rounding import PAGE_DIGITS, brief
from lsq_exact.exact.tree import Chain, Node
from lsq_exact.exact.values import Real
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.marker import Earlier as Earlier
from lsq_exact.marking.precision import ANY_PRECISION, Precision
from lsq_exact.marking.verdict import Verdict
from lsq_exact.prose.context import Context
from lsq_exact.questions.boxes import Box, WrongAnswer
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.working import WorkTable
from lsq_exact.symbolic.steps import Explained

Hint = str | Chain
# "maths" is one line of symbols. An "essay" is in words, however few.
AnswerForm = Literal["boxes", "choices", "maths", "essay"]
# A whole number of points is always an int.
Points = int | Decimal
MOST_TRIES = 3
HALF = Decimal("0.5")
FOR_THE_TEACHER = "This one is marked by the teacher."


@dataclass(frozen=True)
class Judgement:
    """What a typed answer earned. `message` is safe before another try; `remedy` tells all."""

    verdict: Verdict
    points: Points = 0
    message: str = ""
    remedy: str = ""
    # The keys of the slips or misreadings, the likeliest first.
    faults: tuple[str, ...] = ()
    # For an unreadable answer: the text as it was read, and a caret under the fault.
    pointer: tuple[str, ...] = ()
    # It earns its points by right method from an earlier mistake, and not only from rounding.
    follows_mistake: bool = False
    # For a sentence: the characters at fault or in doubt, and the sentence with blanks.
    spans: tuple[tuple[int, int], ...] = ()
    frame: str = ""
    # For an undecided answer: a key that like doubts share, the one thing to ask the student, and
    # the likeliest points.
    doubt: str = ""
    query: str = ""
    suggested: Points | None = None
    # For a line that was tried out: its miss at each point.
    table: WorkTable | None = None

    @property
    def undecided(self) -> bool:
        """Whether the answer must be asked for again, or go to the teacher."""
        return self.verdict.undecided


@dataclass(frozen=True)
class Choice:
    """One option of a multiple-choice question, and why it is right or wrong."""

    letter: str
    text: str
    why: str
    right: bool
    # The slip or misreading that choosing it shows.
    reveals: str = ""

    def __str__(self) -> str:
        """Its words after its letter, which still identifies it if a download mangles them."""
        return f"{self.letter}) {self.text}"


@dataclass(frozen=True)
class Band:
    """One row of a marking guide: what earns these points, perhaps followed by a list."""

    points: Points
    words: str
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class KeyEntry:
    """What a teacher's key says of a question: an answer in words and a remark, or its working."""

    answer: str = ""
    remark: str = ""
    working: tuple[Explained, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Question(ABC):
    """A question of any kind. Each kind states the abstract parts, and whatever else it has."""

    form: ClassVar[AnswerForm] = "boxes"
    # Its answer is numbers that may be rounded, so a precision can be asked for.
    is_rounded: ClassVar[bool] = False
    # It is tried for as long as the student likes, and a lesson never shows its answer.
    open_ended: ClassVar[bool] = False
    # How to enter the answer where no tutor reads it as it is typed.
    typing_note: ClassVar[str] = ""
    # Room on paper: ruled lines for an answer in words, or else space to work in.
    lines: ClassVar[int] = 2

    id: str
    title: str
    # It stands by itself, on a worksheet or in a quiz, and gives no answer away.
    prompt: str = ""
    choices: tuple[Choice, ...] = ()
    points: int = 1
    tries: int = MOST_TRIES
    # The author's, which come before the tutor's.
    own_hints: tuple[str, ...] = ()
    # The quantities whose values the prompt gives.
    stated: frozenset[str] = frozenset()
    # The name of its data set in the exercise. The first has none.
    data_set: str = ""
    # As a worksheet prints it: 3, or 2a. A question without points has none.
    number: str = ""
    precision: Precision = ANY_PRECISION
    # The share of the points that an answer earns by following from an earlier mistake.
    carried: Decimal = Decimal(1)
    # The elements that a written answer may leave out.
    waived: frozenset[str] = frozenset()
    # The teacher marks it, and the tutor only suggests the points.
    by_hand: bool = False

    @abstractmethod
    def answer(self) -> str:
        """The key: one line that earns full marks when typed."""

    @abstractmethod
    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        """How the answer is reached."""

    @abstractmethod
    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        """The judgement of one answer. `judging.judge_answers` supplies the `earlier` values."""

    @abstractmethod
    def _ladder(self) -> tuple[Hint, ...]: ...

    def hints(self) -> tuple[Hint, ...]:
        """The ladder of hints, from the idea to the formula with numbers in."""
        return (*self.own_hints, *self._ladder())

    @property
    def is_conceptual(self) -> bool:
        """Whether it asks what something means. Its faults are then misreadings, and not slips."""
        return self.form in ("choices", "essay")

    @property
    def finds(self) -> tuple[Problem, str] | None:
        """The problem and the name of the quantity that it asks for, which later work carries."""
        return None

    @property
    def about(self) -> Problem | None:
        """The problem whose earlier answers its own may be carried from."""
        return None

    @property
    def formula(self) -> Node | None:
        """The formula that gives its answer, whose references are the results that it needs."""
        return None

    @property
    def symbol(self) -> str:
        """The answer's short name, to stand before a box or above a column."""
        return ""

    @property
    def boxes(self) -> tuple[Box, ...]:
        """A box for each number in the answer, if its form is "boxes"."""
        return ()

    def chosen(self, typed: str) -> Choice | None:
        """The option that a typed answer picks, if it picks one."""
        return None

    @property
    def elements(self) -> tuple[str, ...]:
        """The parts of a full written answer, any of which a teacher may waive."""
        return ()

    def context_for(self, kind: str) -> Context | None:
        """What an answer is compared with, if it asks for a written answer of this kind."""
        return None

    def joined(self, entries: Sequence[str]) -> str:
        """What was put in the boxes, as the one line that `judge` reads."""
        return "; ".join(entries)

    def reading(self, typed: str) -> tuple[Node, ...]:
        """The sides of typed algebra as it would be read, if this question reads its own."""
        return ()

    def key_entry(self, digits: int = PAGE_DIGITS) -> KeyEntry:
        """What a teacher's key prints under the prompt."""
        if self.form == "essay":
            return KeyEntry(self.answer())
        return KeyEntry(working=self.working(digits))

    def final_answer(self, digits: int = PAGE_DIGITS) -> str:
        """The key for a cell of a grid, or nothing if it would not fit one."""
        return brief(self.boxes[0].value, digits) if len(self.boxes) == 1 else ""

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        """The numbers that foreseen slips put in the boxes, each with its explanation."""
        return iter(())

    def tells_mistakes_apart(self) -> bool:
        """Whether these data make each mistake that the author foresaw give a wrong answer."""
        return True

    def guide(self) -> tuple[Band, ...]:
        """The marking guide for a teacher, from full points down."""
        return (Band(self.points, f"{self.answer()}, or anything equivalent."),)

    def boxes_for(self, values: Mapping[str, Real], places: int) -> tuple[Box, ...]:
        """A box for each labelled value, to so many places unless a precision is asked for."""

        def box(label: str, value: Real) -> Box:
            last = self.precision.last_place(value)
            return Box(
                label, value, places if last is None else -last, self.precision.margin(value)
            )

        return tuple(box(label, value) for label, value in values.items())

    def without_data(self) -> str:
        """The figures that it needs, in words, for when it is set apart from its data."""
        return ""

    def prepare(self) -> None:
        """Loads ahead of time whatever reads free text, which would make a first judgement slow."""
        if self.form in ("maths", "essay"):
            self.judge(self.answer())

    def share(self, share: Decimal) -> Points:
        """That share of the question's points."""
        points = round(self.points * share, 2)
        return int(points) if points == int(points) else points.normalize()

    def judgement_of(self, mark: Mark) -> Judgement:
        """The marker's mark, with the points that it earns here."""
        points = self.share(self.carried if mark.follows_mistake else Decimal(mark.credited))
        said = mark.message, mark.remedy, mark.slips, mark.pointer
        return Judgement(mark.verdict, points, *said, mark.follows_mistake)
