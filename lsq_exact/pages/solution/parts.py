"""The pieces that the solutions of every model share."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from lsq_exact.exact.display import value_text
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief, readable
from lsq_exact.exact.tree import Chain, Node
from lsq_exact.exact.values import MAX_DIGITS, Real, Undefined, Value
from lsq_exact.regression.linear_model import Fit, coefficients_of
from lsq_exact.regression.wording import listed, percent
from lsq_exact.render.document import Block, Maths, Table, text


def steps_with_reasons(
    fit: Fit, lines: Mapping[str, Chain], symbols: Mapping[str, Node]
) -> Iterator[Block]:
    """The lines of working, and then why any of them stops short of a value."""
    if chains := tuple(chain for chain in lines.values() if chain.links):
        yield Maths(chains)
    undefined: dict[str, list[Node]] = {}
    for name in lines:
        if isinstance(value := fit[name], Undefined):
            undefined.setdefault(value.reason, []).append(symbols[name])
    for reason, names in undefined.items():
        verb = "are" if names[1:] else "is"
        yield text(f"{listed(map(show, names))} {verb} undefined: {reason}.")


def coefficient_table(fit: Fit, digits: int, with_intervals: bool) -> Iterator[Block]:
    header = ("term", "estimate", "std. error", "t", "p", f"{percent(fit.level)} from", "to")
    width = len(header) if with_intervals else len(header) - 2
    rows = (
        (c.term, *(cell(value, digits) for value in (c.estimate, c.se, c.t, c.p, c.low, c.high)))
        for c in coefficients_of(fit)
    )
    yield Table(header[:width], tuple(row[:width] for row in rows), align="l")
    yield text("Long decimals in the table are rounded.", tone="quiet")


def cell(value: Value, digits: int) -> str:
    return "undefined" if isinstance(value, Undefined) else brief(value, digits)


def about(value: Real, digits: int) -> str:
    """0.6, but: about 0.7746."""
    is_exact = isinstance(value, Fraction) and readable(value, digits) == value
    return ("" if is_exact else "about ") + brief(value, digits)


def interval(low: Value, high: Value, digits: int) -> str:
    """With as many digits as it takes to tell the ends apart."""
    if isinstance(low, Undefined) or isinstance(high, Undefined):
        return value_text(low if isinstance(low, Undefined) else high)
    apart = (d for d in range(digits, MAX_DIGITS) if readable(low, d) != readable(high, d))
    digits = next(apart, digits)
    return f"{about(low, digits)} to {brief(high, digits)}"
