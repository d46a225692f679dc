"""The pieces that the solutions of every model share."""

from collections.abc import Iterator
from fractions import Fraction

from lsq_exact.exact.display import value_text
from lsq_exact.exact.rounding import brief, readable
from lsq_exact.exact.values import MAX_DIGITS, Real, Undefined, Value
from lsq_exact.regression.coefficients import coefficients_of
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import OUT_OF_REACH
from lsq_exact.regression.wording import percent
from lsq_exact.render.document import Block, Table, text


def coefficient_table(problem: Problem, digits: int, with_intervals: bool) -> Iterator[Block]:
    """Each coefficient with its standard error and its test."""
    header = ("term", "estimate", "std. error", "t", "p", f"{percent(problem.level)} from", "to")
    width = len(header) if with_intervals else len(header) - 2
    rows = (
        (c.term, *(cell(value, digits) for value in (c.estimate, c.se, c.t, c.p, c.low, c.high)))
        for c in coefficients_of(problem)
    )
    yield Table(header[:width], tuple(row[:width] for row in rows), align="l")
    yield text("Long decimals in the table are rounded.", tone="quiet")


def cell(value: Value, digits: int) -> str:
    """A value in a table."""
    if value == OUT_OF_REACH:
        return "unknown"
    return "undefined" if isinstance(value, Undefined) else brief(value, digits)


def about(value: Real, digits: int) -> str:
    """A value in a sentence: 0.6, but about 0.7746."""
    is_exact = isinstance(value, Fraction) and readable(value, digits) == value
    return ("" if is_exact else "about ") + brief(value, digits)


def interval(low: Value, high: Value, digits: int) -> str:
    """An interval, with as many digits as it takes to tell the ends apart."""
    if isinstance(low, Undefined) or isinstance(high, Undefined):
        return value_text(low if isinstance(low, Undefined) else high)
    apart = (d for d in range(digits, MAX_DIGITS) if readable(low, d) != readable(high, d))
    digits = next(apart, digits)
    return f"{about(low, digits)} to {brief(high, digits)}"
