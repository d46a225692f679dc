"""Mistakes that are no wrong formula: in copying digits, or in which rows were used."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations

from lsq_exact.exact.column import Column
from lsq_exact.exact.rounding import brief, round_at, unit
from lsq_exact.exact.values import Real, multiply, negate, sign, to_decimal
from lsq_exact.marking.figures import Figure, agrees, entries, is_truncation
from lsq_exact.marking.suspects import Finding, Likelihood, Suspect
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet

# Among many rows, some pair or omission gives almost any answer by chance.
MOST_ROWS_SEARCHED = 12

_SIGN = partial(Finding, "sign", "The size is right, but the sign is wrong.")
_TRUNCATED = partial(
    Finding,
    "truncated",
    "The digits have been cut off. Round instead: go up when the next digit is 5 or more.",
)
_SHIFTED = partial(
    Finding, "decimal-shift", "The digits are right, but the decimal point is in the wrong place."
)
_TRANSPOSED = partial(Finding, "transposed-digits", "Two digits have changed places.")


def misprints(figures: Sequence[Figure], truths: Sequence[Real]) -> Iterator[Suspect]:
    """What a mistake in copying would make of the entries that are wrong."""
    off = {i: true for i, true in enumerate(truths) if not agrees([figures[i]], [true])}

    def changed(new: dict[int, Real]) -> tuple[Real, ...]:
        return tuple(new.get(index, true) for index, true in enumerate(truths))

    yield Suspect(changed({i: negate(v) for i, v in off.items()}), Likelihood.IN_THIS_STEP, _SIGN)
    if all(is_truncation(figures[index], true) for index, true in off.items()):
        yield Suspect(changed({i: figures[i].value for i in off}), Likelihood.EVIDENT, _TRUNCATED)
    for index, true in off.items() if len(off) == 1 else ():
        figure = figures[index]
        if sign(true) and sign(figure.value):
            places = to_decimal(figure.value).adjusted() - to_decimal(true).adjusted()
            if 0 < abs(places) <= 6:
                shifted = changed({index: multiply(true, unit(places))})
                yield Suspect(shifted, Likelihood.IN_THIS_STEP, _SHIFTED)
        for value in _transpositions(round_at(true, figure.place)) if figure.digits >= 3 else ():
            yield Suspect(changed({index: value}), Likelihood.IN_AN_EARLIER_STEP, _TRANSPOSED)


@lru_cache(maxsize=1024)
def long_shots(problem: Problem, parts: tuple[str, ...]) -> list[Suspect]:
    """The answer with each row left out, and for the line through each pair of points."""
    if not problem.data or problem.data.n > MOST_ROWS_SEARCHED:
        return []
    fewer_rows = zip(problem.data.row_numbers, _with_a_row_left_out(problem), strict=True)
    found = [
        (entries(*(sheet[part] for part in parts)), partial(_left_out, parts, row))
        for row, sheet in fewer_rows
        if not problem.quantities[parts[0]].is_column
    ]
    if set(parts) <= set(problem.coefficients) == {"slope", "intercept"}:
        points = zip(problem.data.x, problem.data.y, strict=True)
        for one, other in combinations(points, 2):
            if one[0] != other[0]:
                slope = (other[1] - one[1]) / (other[0] - one[0])
                line = {"slope": slope, "intercept": one[1] - slope * one[0]}
                found.append((tuple(map(line.__getitem__, parts)), partial(_through, one, other)))
    return [Suspect(values, Likelihood.LONG_SHOT, words) for values, words in found if values]


@lru_cache(maxsize=256)
def _with_a_row_left_out(problem: Problem) -> list[Sheet]:
    assert problem.data
    rows, columns = (
        problem.data.n,
        {k: v for k, v in problem.given.items() if isinstance(v, Column)},
    )
    rests = ({name: each.without(row) for name, each in columns.items()} for row in range(rows))
    fewer = {**problem.given, "n": Fraction(rows - 1)}
    return [Sheet({**fewer, **rest}, problem.sheet.plan) for rest in rests]


def _left_out(parts: tuple[str, ...], row: int) -> Finding:
    which = "a row" if parts == ("n",) else f"row {row}"
    return Finding("row-left-out", f"That is what you get if {which} is left out.")


def _through(*points: tuple[Fraction, Fraction]) -> Finding:
    pair = " and ".join(f"({brief(x)}, {brief(y)})" for x, y in points)
    message = f"That fits the line through just {pair}. Least squares uses every point."
    return Finding("two-points", message)


def _transpositions(right: Decimal) -> Iterator[Fraction]:
    negative, digits, place = right.as_tuple()
    for i in range(len(digits) - 1):
        if digits[i] != digits[i + 1]:
            swapped = (*digits[:i], digits[i + 1], digits[i], *digits[i + 2 :])
            yield Fraction(Decimal((negative, swapped, int(place))))
