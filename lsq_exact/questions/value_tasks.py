"""The kinds under their former names, until their last callers have gone."""

from lsq_exact.questions.value import ValueQuestion

ValueTask = FormulaTask = ValueQuestion
