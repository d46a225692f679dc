"""The kinds under their former names, until their last callers have gone."""

from lsq_exact.questions.algebra import AlgebraQuestion as AlgebraTask
from lsq_exact.questions.choice import ChoiceQuestion as ChoiceTask
from lsq_exact.questions.normal_equation import NormalEquationQuestion as EquationTask
from lsq_exact.questions.quantity import QuantityQuestion as QuantityTask
from lsq_exact.questions.question import Choice
from lsq_exact.questions.sentence import SENTENCE_POINTS
from lsq_exact.questions.sentence import SentenceQuestion as SentenceTask

__all__ = [
    "SENTENCE_POINTS", "AlgebraTask", "Choice", "ChoiceTask", "EquationTask", "QuantityTask",
    "SentenceTask",
]  # fmt: skip
