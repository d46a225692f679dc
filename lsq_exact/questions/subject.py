"""What a step is about: its data set, among the others of the exercise."""

from collections.abc import Mapping
from dataclasses import dataclass

from lsq_exact.exact.errors import InputError
from lsq_exact.prose.context import Design
from lsq_exact.questions.formulas import Formula, fit_of, holds, read_formula
from lsq_exact.questions.placeholders import filled
from lsq_exact.regression.linear_model import Fit
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem


@dataclass(frozen=True)
class Subject:
    """All that a question is made from, besides its own keys."""

    data_set: str
    data: Problem | None
    model: Model
    fits: Mapping[str, Fit]
    notation: Notation
    design: Design

    @property
    def problem(self) -> Problem:
        """The step's problem, for a question that cannot do without one."""
        if self.data is None:
            raise InputError("this question needs data. Give x and y values, or a summary.")
        return self.data

    @property
    def line(self) -> Problem:
        """The step's problem, for a question that is only about a straight line."""
        if not self.model.is_line:
            raise InputError("this is for a straight line with an intercept. Use ask or formula.")
        return self.problem

    @property
    def fit(self) -> Fit:
        return fit_of(self.problem, self.model)

    def formula(self, text: str) -> Formula:
        """An author's formula, with the values of the names in it."""
        return read_formula(text, self.fit, self.fits)

    def holds(self, comparison: str) -> bool:
        """Whether an author's comparison, such as `p < 0.05`, is true of these data."""
        return holds(comparison, {**self.fits, "": self.fit})

    def words(self, template: str) -> str:
        """An author's text, with its placeholders filled."""
        return filled(template, self.data and self.fit, self.fits, self.notation)
