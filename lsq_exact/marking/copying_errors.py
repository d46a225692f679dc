"""Mistakes that are no wrong formula: in copying digits, or in which rows were used."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations, pairwise

from lsq_exact.exact.rounding import brief
from lsq_exact.exact.values import Real
from lsq_exact.marking.calculator import Rounding, numbers_in
from lsq_exact.marking.suspected_slips import Finding, Likelihood, Suspect
from lsq_exact.marking.taught_methods import methods_of, ways_to
from lsq_exact.marking.typed_values import Figure, agrees, is_truncation
from lsq_exact.marking.ways_of_working import Values, true_steps, true_values
from lsq_exact.regression.problem import Problem

# Among many rows, some pair or omission gives almost any answer by chance.
MOST_ROWS_SEARCHED = 12
_FURTHEST_SHIFT = 6

_SIGN = partial(Finding, "sign", "the size is right, but the sign is wrong.")
_TRUNCATED = partial(
    Finding,
    "truncated",
    "the last digits have been cut off. Round instead: go up if the next digit is 5 or more.",
)
_SHIFTED = partial(
    Finding, "decimal-shift", "the digits are right, but the decimal point is in the wrong place."
)
_TRANSPOSED = partial(Finding, "transposed-digits", "two digits have changed places.")


def misprints(
    figures: Sequence[Figure], truths: Sequence[Real], shown: Sequence[Decimal]
) -> Iterator[Suspect]:
    """What a mistake in copying would make of the wrong entries. `shown` is the truths' digits."""
    off = [i for i, true in enumerate(truths) if not agrees([figures[i]], [true])]

    def changed(new: dict[int, Decimal]) -> tuple[Decimal, ...]:
        return tuple(new.get(index, true) for index, true in enumerate(shown))

    yield Suspect(changed({i: -shown[i] for i in off}), Likelihood.IN_THIS_STEP, _SIGN)
    if all(is_truncation(figures[i], truths[i]) for i in off):
        yield Suspect(changed({i: figures[i].number for i in off}), Likelihood.EVIDENT, _TRUNCATED)
    if len(off) == 1 and (true := shown[off[0]]) and (figure := figures[off[0]]).number:
        places = figure.number.adjusted() - true.adjusted()
        if 0 < abs(places) <= _FURTHEST_SHIFT:
            yield Suspect(changed({off[0]: true.scaleb(places)}), Likelihood.IN_THIS_STEP, _SHIFTED)
        if figure.digits >= 3:
            for value in _transpositions(*numbers_in(Rounding(figure.digits, True)(true))):
                yield Suspect(changed({off[0]: value}), Likelihood.IN_AN_EARLIER_STEP, _TRANSPOSED)


@lru_cache(maxsize=16384)
def long_shots(problem: Problem, parts: tuple[str, ...]) -> list[Suspect]:
    """The answer with each row left out, and for the line through each pair of points."""
    data, true = problem.data, true_values(problem)
    if not data or data.n > MOST_ROWS_SEARCHED or problem.quantities[parts[0]].is_column:
        return []
    columns = {name: numbers_in(true[name]) for name in (*problem.model.named("x"), "y")}
    ways = [ways_to(methods_of(problem), part)[0] for part in parts]
    found = []
    for index, row in enumerate(data.row_numbers):
        rest = {name: each[:index] + each[index + 1 :] for name, each in columns.items()}
        changes: Values = {**rest, "n": Decimal(data.n - 1)}
        reworked = [
            way.reworked(steps, changes) for way in ways if (steps := true_steps(problem, way))
        ]
        if len(reworked) == len(parts) and all(reworked):
            values = numbers_in(*(each[part] for each, part in zip(reworked, parts, strict=True)))
            found.append(Suspect(values, Likelihood.LONG_SHOT, partial(_left_out, parts, row)))
    if set(parts) <= set(problem.coefficients) == {"slope", "intercept"}:
        for one, other in combinations(zip(*columns.values(), strict=True), 2):
            if one[0] != other[0]:
                slope = (other[1] - one[1]) / (other[0] - one[0])
                line = {"slope": slope, "intercept": one[1] - slope * one[0]}
                values = tuple(line[part] for part in parts)
                found.append(Suspect(values, Likelihood.LONG_SHOT, partial(_through, one, other)))
    return found


def _left_out(parts: tuple[str, ...], row: int) -> Finding:
    which = "a row" if parts == ("n",) else f"row {row}"
    return Finding("row-left-out", f"that is what you get if {which} is left out.")


def _through(*points: Sequence[Decimal]) -> Finding:
    pair = " and ".join(f"({brief(Fraction(x))}, {brief(Fraction(y))})" for x, y in points)
    message = f"that fits the line through just {pair}. Least squares uses every point."
    return Finding("two-points", message)


def _transpositions(right: Decimal) -> Iterator[Decimal]:
    negative, digits, place = right.as_tuple()
    for i, (one, other) in enumerate(pairwise(digits)):
        if one != other:
            yield Decimal((negative, (*digits[:i], other, one, *digits[i + 2 :]), int(place)))
