"""An exercise, ready to be worked: its data, its steps and their questions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from lsq_exact.course.exhibits import GIVEN, PLOTS_OF_THE_FIT
from lsq_exact.course.fingerprint import fingerprint_of
from lsq_exact.course.schema import ExerciseFile, QuestionRules
from lsq_exact.prose.context import Context, Kind
from lsq_exact.questions.formulas import fit_of
from lsq_exact.questions.placeholders import filled
from lsq_exact.questions.question import Question
from lsq_exact.questions.sentence import SentenceQuestion
from lsq_exact.regression.linear_model import Fit
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings


@dataclass(frozen=True, eq=False)
class Step:
    """Something to read or look at, then perhaps a question, then perhaps a closing remark.

    Its words are templates, to be filled by `Exercise.words`.
    """

    title: str
    text: str
    show: tuple[str, ...]
    problem: Problem | None
    model: Model
    question: Question | None
    after: str
    show_after: tuple[str, ...]
    # The name of its data set. The first has none.
    data_set: str = ""
    # Why this step is done, for a student who asks.
    why: str = ""
    rules: QuestionRules = field(default_factory=QuestionRules)

    @property
    def fit(self) -> Fit | None:
        return self.problem and fit_of(self.problem, self.model)


@dataclass(frozen=True, eq=False)
class Exercise:
    file: ExerciseFile
    # The file's, as the user's own options have changed them.
    settings: Settings
    # The first data set is under "", and is absent if there is none.
    problems: Mapping[str, Problem]
    fits: Mapping[str, Fit]
    steps: tuple[Step, ...]

    @property
    def notation(self) -> Notation:
        return self.settings.notation or Notation()

    @property
    def id(self) -> str:
        return self.file.id

    @property
    def title(self) -> str:
        return self.file.title

    @property
    def story(self) -> str:
        return self.words(self.file.story)

    @property
    def problem(self) -> Problem | None:
        return next(iter(self.problems.values()), None)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(step.question for step in self.steps if step.question)

    @property
    def out_of(self) -> int:
        return sum(question.points for question in self.questions)

    @cached_property
    def fingerprint(self) -> str:
        """Six letters that depend on the numbers of the data, and on nothing else."""
        return fingerprint_of(problem.source for problem in self.problems.values())

    def context_asked(self, kind: Kind) -> Context | None:
        """What the exercise's own written question of this kind is about, if it has one."""
        written = (each for each in self.questions if isinstance(each, SentenceQuestion))
        return next((each.context for each in written if each.kind == kind), None)

    def words(self, template: str, step: Step | None = None, conceal: bool = False) -> str:
        """With `conceal`, as on a worksheet, a worked-out value appears as its symbol."""
        fit = step.fit if step else self.fits.get("")
        return filled(template, fit, self.fits, self.notation, conceal)

    def given_at(self, step: Step) -> list[str]:
        """The step's exhibits that a worksheet or a quiz may carry.

        A fitted line or its residuals give nothing away if the data have only choices to answer.
        """
        asked = (s.question for s in self.steps if s.question and s.problem is step.problem)
        only_read = all(question.choices for question in asked)
        allowed = GIVEN + PLOTS_OF_THE_FIT * only_read
        return [shown for shown in step.show if shown in allowed]
