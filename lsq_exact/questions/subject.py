"""What a step is about: its data set, among the others of the exercise."""

from dataclasses import dataclass

from lsq_exact.exact.errors import InputError
from lsq_exact.prose.context import Design
from lsq_exact.questions.formulas import Formula, Problems, holds, read_formula
from lsq_exact.questions.placeholders import filled, what_it_needs
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem


@dataclass(frozen=True)
class Subject:
    """All that a question is made from, besides its own keys."""

    data_set: str
    # The step's own problem is under "", if it has one.
    problems: Problems
    notation: Notation
    design: Design

    @property
    def problem(self) -> Problem:
        """The step's problem, for a question that cannot do without one."""
        if "" not in self.problems:
            raise InputError("this question needs data. Give x and y values, or a summary.")
        return self.problems[""]

    def having(self, name: str) -> Problem:
        """The step's problem, for a question that needs this quantity to have a value."""
        problem = self.problem
        if name not in problem:
            raise InputError(what_it_needs(problem, name))
        for part in problem.parts(name):
            if reason := getattr(problem.sheet[part], "reason", ""):
                raise InputError(f"{name} cannot be asked: {reason}.")
        return problem

    def formula(self, text: str) -> Formula:
        """An author's formula, with its value."""
        return read_formula(text, {**self.problems, "": self.problem})

    def holds(self, comparison: str) -> bool:
        """Whether an author's comparison, such as `p < 0.05`, is true of these data."""
        return holds(comparison, self.problems)

    def words(self, template: str) -> str:
        """An author's text, with its placeholders filled."""
        return filled(template, self.problems, self.notation)
