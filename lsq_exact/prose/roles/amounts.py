"""Whether a number is the right amount of y, in whichever unit it is given."""

from collections.abc import Iterator
from fractions import Fraction

from lsq_exact.prose.context import Context
from lsq_exact.prose.names import name_of
from lsq_exact.prose.runs import Roles, Run, after, has, numbers
from lsq_exact.prose.units import conversions, is_proportion, scales
from lsq_exact.prose.written_numbers import Number
from lsq_exact.regression.variable import Variable

_SAY_SCALED = ("thousands", "millions", "billions", "hundreds", "s", "unit")


def values(clause: Run, context: Context) -> Roles:
    """Tag the VALUE of an intercept or of s. "A loss of 5" is −5."""
    said_negative = context.value < 0 and has(clause, "DOWN", "NEGATIVE", "below", "BELOW")
    truths = [context.value, -context.value] if said_negative else [context.value]
    for index, number in numbers(clause):
        given = readings(clause, index, number, context.y)
        if any(reading.stands_for(truth) for reading in given for truth in truths):
            yield index, "VALUE"


def percentages(clause: Run, context: Context) -> Roles:
    """Tag a percentage of y RELATIVE, unless it is in points or y is itself a percentage."""
    for index, _ in numbers(clause, "PERCENT"):
        if not has(after(clause, index), "point", "pt", "pts") and not is_proportion(context.y):
            yield index, "RELATIVE"


def readings(run: Run, index: int, number: Number, variable: Variable) -> Iterator[Number]:
    """The number at `index` in the variable's own unit: 17 cents is 0.17 dollars."""
    written = [tag for mention in after(run, index, 2) for tag in mention.tags]
    for factor in list(conversions(written, name_of(variable).units)) or [Fraction(1)]:
        yield from (number.times(factor / scale) for scale in scales(variable))
        if not (scales(variable) and _is_plain_money(run, index)):
            yield number.times(factor)
    if number.form == "percent" and is_proportion(variable):
        yield number.share


def _is_plain_money(run: Run, index: int) -> bool:
    """$4.35 is not 4.35 thousand dollars, unless the writer says that it is in thousands."""
    money = run[index].is_a("$", "£", "€") or has(after(run, index), "dollar")
    return money and not has(run, *_SAY_SCALED)
