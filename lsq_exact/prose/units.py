"""Units of measurement, and what a variable's unit says about the numbers given for it."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from lsq_exact.prose.vocabulary import entries, everyday, table
from lsq_exact.prose.word_forms import Token, tokenise
from lsq_exact.prose.written_numbers import number_at
from lsq_exact.regression.variable import Variable


class Unit(NamedTuple):
    """One sense of a unit's name: "pound" has two."""

    measures: str
    size: int


def units_among(words: Iterable[str]) -> frozenset[Unit]:
    """Every unit that one of the words may name. "Degrees" gives way to "Celsius"."""
    units = frozenset(unit for word in words for unit in spellings().get(word, ()))
    return frozenset(unit for unit in units if unit.measures != "degrees") or units


@cache
def spellings() -> Mapping[str, list[Unit]]:
    """The units that each known word may name."""
    known: dict[str, list[Unit]] = {}
    for measures, sizes in table("units").items():
        for listing, size in sizes.items():
            for word in entries(listing):
                known.setdefault(word, []).append(Unit(measures, size))
    return known


def numerator(label: str) -> list[Token]:
    """The words of a unit before any "per"."""
    return list(takewhile(lambda token: token.text not in ("per", "/"), tokenise(label)))


@lru_cache(maxsize=64)
def units_of(variable: Variable) -> frozenset[Unit]:
    """The variable's own unit, which may be part of its name, as in "study hours"."""
    words = numerator(variable.unit or variable.name)
    named = (token for token in words if variable.unit or len(token.text) > 1)
    return units_among(form for token in named for form in token.forms)


@lru_cache(maxsize=64)
def scales(variable: Variable) -> tuple[Fraction, ...]:
    """The 1000 of a variable measured in thousands, or the 1/10 of one in tenths."""
    tokens = numerator(variable.unit or variable.name)
    named = (table("numbers")["scales"].get(form, 0) for token in tokens for form in token.forms)
    written = (found[0].value for i in range(len(tokens)) if (found := number_at(tokens, i)))
    parts = (table("numbers")["parts"].get(form, 0) for token in tokens[:1] for form in token.forms)
    wholes = (Fraction(scale) for scale in (*named, *written) if scale >= 10)
    return *wholes, *(Fraction(1, part) for part in parts if part >= 10)


@lru_cache(maxsize=64)
def is_proportion(variable: Variable) -> bool:
    """Whether a change in the variable is itself naturally given in percent."""
    words = {token.text for token in tokenise(variable.unit or variable.name)}
    return not words.isdisjoint(everyday("proportions"))
