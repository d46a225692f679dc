"""Every symbol and term that the course prints has an explanation."""

import re
from dataclasses import fields, is_dataclass

import pytest

from lsq_exact.course.loading import course_files, load_number
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Call, Symbol
from lsq_exact.lessons.glossary import Glossary, any_problem
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.pages.passages import after_question, before_question, option_blocks
from lsq_exact.regression.settings import Settings

# The vocabulary of a first course in regression. Whichever of it the course uses must be explained.
JARGON = """absolute value, adjusted R², alternative hypothesis, ANOVA, association, bias,
calibration, chain rule, coding, coefficient, conditions, confidence interval, confidence level,
confounding, constant, correlation, covariance, critical value, cubic, curvature,
degrees of freedom, dependence, derivative, determinant, deviation, distribution, dummy, elasticity,
estimate, estimator, evidence, experiment, explanatory, exponential, extrapolation, fanning,
fitted value, funnel, gradient, Hessian, hypothesis, independent, indicator, inference, influential,
interaction, intercept, interpolation, least squares, leverage, linear, logarithm, lurking variable,
margin of error, matrix, mean, mean square, median, model, monotone, multiple regression,
normal equation, normally distributed, null hypothesis, observational, one-sided, origin, outlier,
p-value, parabola, parameter, Pearson, point of means, polynomial, pooled, population, power law,
prediction, prediction interval, predictor, printout, probability, quadratic, random assignment,
random sample, rank, regression, regression to the mean, residual, residual plot, response, saddle,
sample, scatter plot, significance level, significant, significant digits, skew, slope, Spearman,
square root, standard deviation, standard error, statistic, sum of squares, t table, tail,
transformation, transpose, two-sided, unbiased, uncorrelated, variability, variance, variation"""
# In words: capitals such as SSE, any letters with a Greek one or an accent among them, and signs.
SYMBOL = re.compile(
    r"\b[A-Z]{2,}\b|\bS[xy]{2}\b|Xᵀ[Xy]|(?:log|[^\W\d_²³⁴])[₀-₉ₐ\u0302\u0304]+"
    r"|[Α-ωŷȳû∂√≈≤≥≠±×·²³⁴ᵀ]"
)
ARITHMETIC = ("neg", "paren", "exactly")


def leaves(item):
    """Every text, symbol and function in blocks, however deep."""
    if isinstance(item, str | Symbol | Call):
        yield item
    if is_dataclass(item) and not isinstance(item, Symbol):
        item = [getattr(item, each.name) for each in fields(item) if each.name != "function"]
    for part in item if isinstance(item, list | tuple) else ():
        yield from leaves(part)


def printed(exercise, step):
    blocks = [exercise.story, exercise.words(step.title + " " + step.why, step)]
    blocks += [before_question(exercise, step), after_question(exercise, step)]
    if question := step.question:
        blocks += [question.prompt, question.hints(), option_blocks(question)]
        blocks += [step_blocks(question.working()), [c.why for c in question.choices]]
        blocks += [wrong.why for wrong in question.wrong_answers()]
    return list(leaves(blocks))


def to_explain(leaf):
    if isinstance(leaf, Symbol):
        return (
            []
            if leaf.name == "…"
            else re.split(" (?=[<>])|(?<=[<>]) ", re.sub("R$", "R²", show(leaf)))
        )
    if isinstance(leaf, Call):
        return [] if leaf.function in ARITHMETIC else [leaf.function]
    terms = (term.strip() for term in JARGON.split(","))
    used = [term for term in terms if re.search(rf"\b{term}", leaf, re.IGNORECASE)]
    return used + [match[0] for match in SYMBOL.finditer(leaf)]


@pytest.mark.parametrize("number", course_files())
def test_every_symbol_and_term_in_the_course_is_explained(number):
    exercise, met, missing = load_number(number), set(), set()
    for step in exercise.steps:
        glossary = Glossary(step.problem or any_problem(exercise.settings))
        met |= (
            words := {word for leaf in set(printed(exercise, step)) for word in to_explain(leaf)}
        )
        missing |= {w for w in words if not ((term := glossary.look_up(w)) and term.meaning)}
    assert len(met) > 10
    assert missing == set()


@pytest.mark.parametrize(
    ("syllabus", "spelling", "quantity"),
    [
        *((None, spelling, "r2") for spelling in ("R²", "r^2", "r squared", "R-sq", "the R2")),
        *((None, spelling, "slope") for spelling in ("b", "gradient", "the slopes")),
        (None, "p", "p"),
        (None, "x bar", "mean_x"),
        ("ib", "a", "slope"),
        ("wooldridge", "SSE", "explained"),
        ("wooldridge", "SSR", "sse"),
    ],
)
def test_a_symbol_means_what_it_means_in_the_students_course(syllabus, spelling, quantity):
    assert Glossary(any_problem(Settings(syllabus=syllabus))).look_up(spelling).quantity == quantity


def test_the_command_explains_one_term_or_all(tutor):
    assert "Sxx = Σ(x − x̄)²" in tutor("glossary", "sxx").text
    assert "see-saw" in tutor("glossary").text
    misspelt = tutor("glossary", "standard", "eror")
    assert misspelt.status == 2
    assert "Did you mean “Standard error”" in misspelt.err
