"""Whether a number is the right amount, in whichever unit it is given."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile

from lsq_exact.prose.clauses import Run, has
from lsq_exact.prose.names import name_of
from lsq_exact.prose.numbers import Number, number_at
from lsq_exact.prose.tokens import tokenise
from lsq_exact.prose.vocabulary import alike, table
from lsq_exact.regression.variable import Variable


def readings(clause: Run, index: int, variable: Variable) -> Iterator[Number]:
    """The number at `index` in the variable's own unit: 17 cents is 0.17 dollars."""
    number = clause[index].number
    if number is None:
        return
    factors = list(_conversions(clause[index + 1 : index + 3], variable))
    scales = list(_scales(variable))
    for factor in factors or [Fraction(1)]:
        yield from (number.times(factor / scale) for scale in scales)
        if not (scales and _is_plain_money(clause, index)):
            yield number.times(factor)
    if number.form == "percent" and is_proportion(variable):
        yield number.share


def _is_plain_money(clause: Run, index: int) -> bool:
    """$4.35 is not 4.35 thousand dollars, unless the writer says that it is in thousands."""
    money = clause[index].is_a("$", "£", "€") or has(clause[index + 1 : index + 2], "dollar")
    return money and not has(clause, "thousands", "millions", "billions", "hundreds", "s", "unit")


def is_proportion(variable: Variable) -> bool:
    """Whether a change in the variable is itself naturally given in percent."""
    words = {token.text for token in tokenise(variable.unit or variable.name)}
    return (
        not words.isdisjoint(table("everyday")["proportions"].split(", ")) or "%" in variable.name
    )


def _conversions(following: Run, variable: Variable) -> Iterator[Fraction]:
    own = name_of(variable).units
    for large, small, count in table("everyday")["conversions"]:
        if has(following, *alike("units")[small]) and (
            large in own or (small == "cent" and not own)
        ):
            yield Fraction(1, count)
        elif has(following, *alike("units")[large]) and small in own:
            yield Fraction(count)


def _scales(variable: Variable) -> Iterator[Fraction]:
    """The 1000 of a variable measured in thousands."""
    tokens = tokenise(variable.unit or variable.name)
    for index, token in enumerate(takewhile(lambda t: t.text not in ("per", "/"), tokens)):
        named = [table("numbers")["scales"].get(form) for form in token.forms]
        found = number_at(tokens, index)
        for scale in (*named, found[0].value if found else None):
            if scale and scale >= 10:
                yield Fraction(scale)


def is_relative(clause: Run, index: int, variable: Variable) -> bool:
    """A percentage of y, as opposed to percentage points or a y measured in percent."""
    in_points = has(clause[index + 1 : index + 2], "point", "pt", "pts")
    return clause[index].is_a("PERCENT") and not in_points and not is_proportion(variable)
