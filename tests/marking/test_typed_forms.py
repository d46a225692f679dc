"""Every model's answers, in the forms that people type them. The true values are NumPy's."""

import random

import pytest
from marking.simulated_students import problem_for, random_task

import lsq_exact
from lsq_exact.exact.printing import show
from lsq_exact.marking.marker import mark_work
from lsq_exact.regression.working import step

X = [1, 2, 3, 4, 5, 6]
GROWTH = [3, 5, 9, 16, 31, 55]
FITS = {
    "line": lsq_exact.fit([1, 2, 3, 4, 5], [2, 4, 5, 4, 5], predict=6, x_unit="m", y_unit="N"),
    "steep": lsq_exact.fit([50, 60, 70, 80], [21, 79, 139, 201], predict=70.5),
    "exact": lsq_exact.fit([1, 2, 3], [2, 4, 6]),
    "flat": lsq_exact.fit([1, 2, 3], [4, 1, 4]),
    "greater": lsq_exact.fit(X, GROWTH, alternative="greater", null=5),
    "origin": lsq_exact.fit(X, GROWTH, intercept=False, predict=7),
    "parabola": lsq_exact.fit(X, GROWTH, degree=2),
    "two": lsq_exact.fit(
        {"age": [*X, 7], "dose": [3, 1, 4, 1, 5, 9, 2]}, [5, 6, 10, 9, 14, 19, 15]
    ),
    "ln": lsq_exact.fit(X, GROWTH, transform="ln(y)", predict=7),
    "power": lsq_exact.fit(X, GROWTH, transform=["log10(x)", "log10(y)"]),
    "coded": lsq_exact.fit(X, GROWTH, transform="(x-3)/2"),
}
CASES = """
line     | slope             | 0.6 N/m                      | exact
line     | intercept         | =2.2N                        | exact
line     | r                 | ## [1] 0.7745967             | rounded
line     | SEE               | 0.894                        | rounded
line     | line              | Y1=.6X+2.2                   | exact
line     | line              | y_1 ~ 0.6x_1 + 2.2           | exact
line     | line              | 0.6                          | unreadable
line     | line              | b = 3/5                      | unreadable
line     | line              | y = 4                        | wrong
flat     | line              | 3                            | exact
origin   | line              | 6.37                         | unreadable
line     | y - 4             | 0.6(x - 3)                   | exact
line     | line              | x = -3.67 + 1.67y            | imprecise
line     | x                 | -1 + y                       | exact
line     | xony              | x = -3.667 + 1.667y          | reciprocal-slope
line     | ŷ                 | 5.8 N                        | exact
line     | ŷ                 | 2.8, 3.4, 4, 4.6, 5.2        | exact
line     | SE                | 0.283                        | rounded
line     | critical value    | 0.878                        | rounded
line     | prediction        | 5.80 ≈ 6                     | exact
ln       | ln(ŷ)             | 4.58                         | rounded
line     | y-hat             | 2.2 + 0.6x                   | exact
line     | t*                | ±3.182                       | rounded
line     | p                 | 0.124 > 0.05                 | rounded
line     | slope             | 0.6x + 2.2                   | unreadable
steep    | slope             | 6x - 280                     | unreadable
steep    | prediction        | 143/200                      | unreadable
exact    | intercept         | -1.8e-15                     | rounded
exact    | t                 | infinite                     | exact
line     | H0                | β = 0                        | exact
line     | H0                | the true slope is zero       | exact
line     | H0                | b = 0                        | sample-in-hypothesis
line     | Ha                | beta != 0                    | exact
line     | H1                | β > 0                        | one-sided
greater  | H0                | β ≤ 5                        | exact
greater  | H0                | β = 0                        | null-ignored
greater  | H1                | β < 5                        | wrong-tail
greater  | t                 | 4.790                        | null-ignored
line     | p                 | 0.1 < p < 0.2                | rounded
line     | p                 | between 0.10 and 0.20        | rounded
line     | p                 | p > 0.001                    | imprecise
line     | p                 | p < 0.05                     | wrong
line     | ci                | (-0.300, 1.500)              | rounded
line     | ci                | 0.6 ± 0.900                  | rounded
line     | ci                | -0.30 to 1.50                | rounded
line     | ci                | (1.50, -0.30)                | imprecise
line     | ci                | (0.0456, 1.1544)             | z-for-t
line     | prediction_interval | [2.815, 8.785]             | intervals-confused
line     | r_critical        | -0.878                       | rounded
origin   | line              | y = 6.47x                    | rounded
origin   | prediction        | 6.47 × 7 = 45.29             | carried
origin   | slope             | 9.857                        | intercept-kept
parabola | line              | y = 2.75x² - 9.39x + 11      | rounded
parabola | line              | y = 2x^3                     | wrong
two      | y                 | 1.32 + 1.74 age + 0.796 dose | rounded
two      | line              | y = 1.32 + 0.796x1 + 1.74x2  | coefficients-swapped
two      | b1                | 2.1429                       | fitted-alone
two      | df                | 5                            | wrong-df
ln       | ln y              | 0.461 + 0.588x               | rounded
ln       | y                 | 1.59e^(0.588x)               | rounded
ln       | y                 | 1.585 × 1.801^x              | rounded
ln       | y                 | 0.461 + 0.588x               | imprecise
ln       | original_line     | y = 0.461 + 0.588x           | not-turned-back
ln       | y                 | 97.4                         | rounded
ln       | prediction        | 97.4                         | imprecise
ln       | original_prediction | 4.579                      | not-turned-back
ln       | original_prediction | 37940                      | wrong-base
power    | line              | log y = 0.335 + 1.59 log x   | rounded
power    | original_line     | y = 2.16x^1.59               | rounded
coded    | original_line     | y = -14.7 + 9.86x            | rounded
"""


@pytest.mark.parametrize(
    "case", CASES.strip().splitlines(), ids=lambda case: " ".join(case.split())
)
def test_a_typed_form_gets_its_verdict_or_its_slip(case):
    fit, name, typed, wanted = map(str.strip, case.split("|"))
    (mark,) = lsq_exact.check(FITS[fit], **{name: typed})
    assert wanted in (mark.verdict, *mark.slips), mark


def test_m_makes_b_the_intercept_in_python_too():
    assert lsq_exact.check(FITS["line"], m=0.6, b=2.2).all_right


def test_a_printouts_figures_are_judged_as_rounded():
    fit = lsq_exact.fit_summary(
        printout="""
        Predictor   Coef  SE Coef     T      P
        Constant   58.50     1.59  36.78  0.000
        hours       3.50     0.31  11.11  0.000
        S = 2.04   R-Sq = 95.4%
        """,
        n=8,
    )
    # 3.50/0.31 is 11.29, and the true error may be anything from 0.305 to 0.315.
    assert lsq_exact.check(fit, t="11.29", slope_high="4.27").all_right
    assert not lsq_exact.check(fit, slope_high="4.35").all_right


@pytest.mark.parametrize("model", ["sums", "logs", "origin", "parabola", "three predictors"])
def test_every_model_accepts_its_own_answers_and_survives_wild_ones(model):
    rng = random.Random(model)
    problem = problem_for(model, *random_task(rng, model))
    own = {
        name: show(step(problem, name))
        for name in problem.order
        if not problem.quantities[name].is_column
    }
    assert [mark for mark in mark_work(problem, own).marks if not mark.credited] == []
    numbers = [name for name in problem.order if problem.quantities[name].form == "number"]
    wild = {
        name: rng.choice(["0", "-3", "1e300", "0.5", "7.25", "-1e-300"]) for name in numbers[::2]
    }
    assert len(mark_work(problem, wild).marks) == len(wild)
