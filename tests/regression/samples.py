"""Data sets for the tests, and the way from our values to the floats of the peers."""

from fractions import Fraction

import numpy as np
import statsmodels.api as sm

from lsq_exact.exact.column import Column
from lsq_exact.exact.values import to_decimal
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.variable import Variable

# F. J. Anscombe, "Graphs in Statistical Analysis", The American Statistician 27 (1973).
_ANSCOMBE_X = "10 8 13 9 11 14 6 4 12 7 5"
ANSCOMBE = (
    (_ANSCOMBE_X, "8.04 6.95 7.58 8.81 8.33 9.96 7.24 4.26 10.84 4.82 5.68"),
    (_ANSCOMBE_X, "9.14 8.14 8.74 8.77 9.26 8.10 6.13 3.10 9.13 7.26 4.74"),
    (_ANSCOMBE_X, "7.46 6.77 12.74 7.11 7.81 8.84 6.08 5.39 8.15 6.42 5.73"),
    ("8 8 8 8 8 8 8 19 8 8 8", "6.58 5.76 7.71 8.84 8.47 7.04 5.25 12.50 5.56 7.91 6.89"),
)
EXERCISE_1 = ("1 2 3 4 5", "2 4 5 4 5")
EXERCISE_2 = ("1 2 3 4 5 6 7 8", "62 64 70 74 74 80 86 84")


def dataset(*columns):
    """The predictors and then y, each as numbers or as one string of them."""
    *xs, y = (Column.of(map(Fraction, c.split() if isinstance(c, str) else c)) for c in columns)
    names = ["x"] if len(xs) == 1 else "uvwxyz"[: len(xs)]
    return Dataset(tuple(xs), y, tuple(map(Variable, names)))


def problem_of(source, **settings):
    return Problem(source, Settings.read(**settings))


def hundredths(values):
    return [Fraction(round(100 * value), 100) for value in values]


def random_data(rng, n, predictors=1):
    xs = [hundredths(rng.uniform(-5, 10) for _ in range(n)) for _ in range(predictors)]
    return dataset(*xs, hundredths(sum(row) + rng.gauss(2, 4) for row in zip(*xs, strict=True)))


def as_float(value):
    return float(to_decimal(value))


def floats(column):
    return np.array([float(value) for value in column])


def peer_design(columns, model):
    powers = [floats(x) ** k for x in columns for k in range(1, model.degree + 1)]
    return np.column_stack([np.ones(len(columns[0]))] * model.intercept + powers)


def peer_fit(data, model):
    return sm.OLS(floats(data.y), peer_design(data.xs, model)).fit()
