"""An exercise, ready to be worked: its data, its steps and their questions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256

from lsq_exact.course.questions import Question
from lsq_exact.course.schema import ExerciseFile
from lsq_exact.exact.display import result_forms
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.numbers import multiply
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.regression.working import line_step

# {slope}, {r2:percent}, {slope:exact}, {slope:symbol}, {second.slope}, {x}, {y_unit}, {line}
_PLACEHOLDER = re.compile(r"\{(?:(\w+)\.)?(\w+)(?::(exact|percent|symbol))?\}")
_NEVER_ANSWERS = ("n", "at", "level")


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


@dataclass(frozen=True, eq=False)
class Exercise:
    file: ExerciseFile
    notation: Notation
    # The first data set is under "", and is absent if there is none.
    problems: Mapping[str, Problem]
    steps: tuple[Step, ...]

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
        """Changes with the data or the questions, but not when a story is reworded."""
        data = [problem.given for problem in self.problems.values()]
        asked = [(q.id, q.prompt, getattr(q.task, "choices", "")) for q in self.questions]
        return sha256(repr((data, asked)).encode()).hexdigest()[:16]

    def words(self, template: str, step: Step | None = None, conceal: bool = False) -> str:
        """With `conceal`, as on a worksheet, a worked-out value appears as its symbol."""
        problem = step.problem if step else self.problem
        return filled(template, problem, self.problems, self.notation, conceal)


def filled(
    template: str,
    problem: Problem | None,
    problems: Mapping[str, Problem],
    notation: Notation,
    conceal: bool = False,
) -> str:
    """Braces round anything else are left as they are."""

    def replacement(match: re.Match[str]) -> str:
        data, name, style = match.groups()
        if name in QUANTITIES and style == "symbol":
            return show(notation.symbols[name])
        source = problems.get(data) if data else problem
        return (
            match[0] if source is None else _placeholder(source, name, style, conceal) or match[0]
        )

    return _PLACEHOLDER.sub(replacement, template)


def _placeholder(problem: Problem, name: str, style: str | None, conceal: bool) -> str | None:
    variable = {"x": problem.x_variable, "y": problem.y_variable}.get(name.removesuffix("_unit"))
    if variable:
        return variable.unit or "units" if name.endswith("_unit") else variable.name
    if name == "line":
        return "the fitted line" if conceal else show(line_step(problem))
    if name not in (*QUANTITIES, *_NEVER_ANSWERS):
        return None
    if name in QUANTITIES and QUANTITIES[name].is_column:
        raise InputError(f"{{{name}}} is a column. Show it with residual_table.")
    if conceal and name not in (*_NEVER_ANSWERS, *problem.given):
        return show(problem.notation.symbols[name])
    value = problem.real(name)
    if style == "percent" or name == "level":
        return brief(multiply(value, Fraction(100)), 3) + "%"
    return show(result_forms(value)[0][0]) if style == "exact" else brief(value)
