"""An exercise, ready to be worked: its data, its steps and their questions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property

from lsq_exact.course.exhibits import GIVEN, PLOTS_OF_THE_FIT
from lsq_exact.course.fingerprint import fingerprint_of
from lsq_exact.course.schema import ExerciseFile
from lsq_exact.exact.display import result_forms
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.values import Real, multiply
from lsq_exact.prose.context import Context, Kind
from lsq_exact.questions.formulas import fit_of, value_of
from lsq_exact.questions.question import Question
from lsq_exact.questions.sentence import SentenceQuestion
from lsq_exact.regression.linear_model import Fit
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.working import line_step

# {slope}, {r2:percent}, {slope:exact}, {slope:symbol}, {second.slope}, {x}, {y_unit}, {line}
_PLACEHOLDER = re.compile(r"\{(?:(\w+)\.)?(\w+)(?::(exact|percent|symbol))?\}")
_NEVER_ANSWERS = ("n", "at", "level")
_WORDS = ("x", "y", "x_unit", "y_unit", "line")
_NUMBERS = re.compile("|".join([*QUANTITIES, *_NEVER_ANSWERS, r"b\d+"]))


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
    # Its letter, if it is a part of a longer question.
    part: str = ""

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


def filled(
    template: str,
    fit: Fit | None,
    fits: Mapping[str, Fit],
    notation: Notation,
    conceal: bool = False,
) -> str:
    """Braces round anything else are left as they are, unless it looks like a misspelling."""

    def replacement(match: re.Match[str]) -> str:
        data, name, style = match.groups()
        if name not in _WORDS and not _NUMBERS.fullmatch(name):
            if len(name) > 3 and (near := get_close_matches(name, [*_WORDS, *QUANTITIES], 1, 0.8)):
                raise InputError(f"{match[0]} stands for nothing. Did you mean {{{near[0]}}}?")
            return match[0]
        symbol = show(notation.symbols[name]) if name in QUANTITIES else name
        if style == "symbol":
            return symbol
        if (source := fits.get(data) if data else fit) is None:
            raise InputError(f"there is no data set for {match[0]} to come from. Add one.")
        if name in _WORDS:
            return _in_words(source, name, conceal)
        given = source.given if isinstance(source, Problem) else ()
        hidden = conceal and name not in (*_NEVER_ANSWERS, *given)
        return symbol if hidden else _in_figures(source, name, style)

    return _PLACEHOLDER.sub(replacement, template)


def _in_words(fit: Fit, name: str, conceal: bool) -> str:
    if name != "line":
        variable = fit.x_variable if name.startswith("x") else fit.y_variable
        return variable.unit or "units" if name.endswith("_unit") else variable.name
    if not isinstance(fit, Problem):
        raise InputError("{line} is for a straight line with an intercept. Use {b1} and the like.")
    return "the fitted line" if conceal else show(line_step(fit))


def _in_figures(fit: Fit, name: str, style: str | None) -> str:
    value = value_of(fit, name)
    if not isinstance(value, Real):
        reason = getattr(value, "reason", "it is a column, which residual_table can show")
        raise InputError(f"{{{name}}} has no single value: {reason}.")
    if style == "percent" or name == "level":
        return brief(multiply(value, Fraction(100)), 3) + "%"
    return show(result_forms(value)[0][0]) if style == "exact" else brief(value)
