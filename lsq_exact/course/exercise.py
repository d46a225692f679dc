"""An exercise, ready to be worked: its data, its steps and their questions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from lsq_exact.course.exhibits import GIVEN, PLOTS_OF_THE_FIT
from lsq_exact.course.fingerprint import fingerprint_of
from lsq_exact.course.schema import ExerciseFile, QuestionRules
from lsq_exact.exact.tree import Symbol
from lsq_exact.prose.context import Context, Kind
from lsq_exact.questions.placeholders import filled
from lsq_exact.questions.question import Question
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
    question: Question | None
    after: str
    show_after: tuple[str, ...]
    # The name of its data set. The first has none.
    data_set: str = ""
    # Why this step is done, for a student who asks.
    why: str = ""
    rules: QuestionRules = field(default_factory=QuestionRules)


@dataclass(frozen=True, eq=False)
class Exercise:
    """A checked file, with its problems and its steps."""

    file: ExerciseFile
    # The file's, as the user's own options have changed them.
    settings: Settings
    # The first data set is under "", and is absent if there is none.
    problems: Mapping[str, Problem]
    steps: tuple[Step, ...]

    @property
    def notation(self) -> Notation:
        """The letters that the exercise is written in."""
        return self.problem.notation if self.problem else self.settings.letters

    @property
    def id(self) -> str:
        """The exercise's name in keys, quizzes and marks."""
        return self.file.id

    @property
    def title(self) -> str:
        """The exercise's heading."""
        return self.file.title

    @property
    def story(self) -> str:
        """The exercise's opening words, with their values in."""
        return self.words(self.file.story)

    @property
    def problem(self) -> Problem | None:
        """The problem of the exercise's first data set."""
        return next(iter(self.problems.values()), None)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """The exercise's questions, in order."""
        return tuple(step.question for step in self.steps if step.question)

    @property
    def out_of(self) -> int:
        """The points that the exercise is worth."""
        return sum(question.points for question in self.questions)

    @cached_property
    def fingerprint(self) -> str:
        """Six letters that depend on the numbers of the data, and on nothing else."""
        return fingerprint_of(problem.source for problem in self.problems.values())

    def context_asked(self, kind: Kind) -> Context | None:
        """What the exercise's own written question of this kind is about, if it has one."""
        return next(filter(None, (each.context_for(kind) for each in self.questions)), None)

    def words(self, template: str, step: Step | None = None, conceal: bool = False) -> str:
        """An author's text, filled. With `conceal`, a value that is asked for is only a symbol."""
        problems = {**self.problems, "": step.problem} if step and step.problem else self.problems
        return filled(template, problems, self.notation, lambda *of: conceal and self.asks(*of))

    def asks(self, problem: Problem, name: str) -> bool:
        """Whether some question's answer is this quantity, or holds a part of it."""
        found = (each.finds for each in self.questions if each.finds)
        return any(
            _same(problem, part) == _same(other, own) and problem.sheet[part] == other.sheet[own]
            for other, asked in found
            for own in other.parts(asked)
            for part in problem.parts(name)
            if part not in problem.given and part in problem
        )

    def given_at(self, step: Step) -> list[str]:
        """The step's exhibits that a worksheet or a quiz may carry.

        A fitted line or its residuals give nothing away if the data have only choices to answer.
        """
        asked = (s.question for s in self.steps if s.question and s.problem is step.problem)
        only_read = all(question.form == "choices" for question in asked)
        allowed = GIVEN + PLOTS_OF_THE_FIT * only_read
        return [shown for shown in step.show if shown in allowed]


def _same(problem: Problem, name: str) -> str:
    """The quantity that another is only a second name for, as SST is for Syy."""
    formula = problem.quantities[name].formula
    return formula.name if isinstance(formula, Symbol) else name
