"""What a variable's unit says about the numbers that may be given for it."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile

from lsq_exact.prose.tokens import tokenise
from lsq_exact.prose.vocabulary import alike, everyday, table
from lsq_exact.prose.written_numbers import number_at
from lsq_exact.regression.variable import Variable


def conversions(written: Collection[str], own: frozenset[str]) -> Iterator[Fraction]:
    """The factors that turn a unit among the `written` words into one of a variable's `own`."""
    units = alike("units")
    for large, small, count in table("everyday")["conversions"]:
        in_large = large in own or (small == "cent" and not own)
        if in_large and not units[small].isdisjoint(written):
            yield Fraction(1, count)
        elif small in own and not units[large].isdisjoint(written):
            yield Fraction(count)


@lru_cache(maxsize=64)
def scales(variable: Variable) -> tuple[Fraction, ...]:
    """The 1000 of a variable measured in thousands, but not of one measured per 1000."""
    words = tokenise(variable.unit or variable.name)
    tokens = list(takewhile(lambda token: token.text not in ("per", "/"), words))
    named = (table("numbers")["scales"].get(form, 0) for token in tokens for form in token.forms)
    written = (found[0].value for i in range(len(tokens)) if (found := number_at(tokens, i)))
    return tuple(Fraction(scale) for scale in (*named, *written) if scale >= 10)


@lru_cache(maxsize=64)
def is_proportion(variable: Variable) -> bool:
    """Whether a change in the variable is itself naturally given in percent."""
    words = {token.text for token in tokenise(variable.unit or variable.name)}
    return not words.isdisjoint(everyday("proportions"))
