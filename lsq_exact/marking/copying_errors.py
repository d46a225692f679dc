"""Mistakes that are no wrong formula: in copying, in rounding, or in which rows were used."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief, round_at, significant, unit
from lsq_exact.exact.values import Real, multiply, negate, sign, to_decimal, to_fraction
from lsq_exact.marking.carrying import plans
from lsq_exact.marking.diagnosis import Finding, Rework
from lsq_exact.marking.figures import (
    Figure,
    agreement,
    agrees,
    is_truncation,
    values_on,
)
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import parts
from lsq_exact.regression.sheet import Sheet, sheet_of

# Among many rows, some pair or omission gives almost any answer by chance.
MOST_ROWS_SEARCHED = 12


def misprints(figures: Sequence[Figure], truths: Sequence[Real]) -> Iterator[Finding]:
    """Mistakes that show in the digits alone."""
    off = [(f, true) for f, true in zip(figures, truths, strict=True) if not agrees([f], [true])]
    if not off:
        return
    if all(agrees([figure], [negate(true)]) for figure, true in off):
        yield Finding("sign", "The size is right, but the sign is wrong.")
    if all(is_truncation(figure, true) for figure, true in off):
        reason = "The digits have been cut off. Round instead: go up when the next is 5 or more."
        yield Finding("truncated", reason)
    if len(off) > 1:
        return
    figure, true = off[0]
    if sign(true) and sign(figure.value):
        gap = to_decimal(figure.value).adjusted() - to_decimal(true).adjusted()
        if 0 < abs(gap) <= 6 and agrees([figure], [multiply(true, unit(gap))]):
            yield Finding("decimal-shift", "The digits are right, but the decimal point has moved.")
    if figure.digits >= 3 and _transposed(figure, true):
        yield Finding("transposed-digits", "Two digits have changed places.")


def long_shots(
    problem: Problem, name: str, figures: Sequence[Figure], own: Mapping[str, Result]
) -> Iterator[Finding]:
    """Each tries many possibilities, so they are for when nothing else explains the answer."""
    yield from _rounded_early(problem, name, figures, {})
    if own:
        yield from _rounded_early(problem, name, figures, own)
    if problem.data and problem.data.n <= MOST_ROWS_SEARCHED:
        yield from _row_left_out(problem, name, figures)
        if name in ("slope", "intercept", "line"):
            yield from _two_points(problem, name, figures)


def _rounded_early(
    problem: Problem, name: str, figures: Sequence[Figure], own: Mapping[str, Result]
) -> Iterator[Finding]:
    plan = plans(problem)[0]
    sheet = Sheet({**problem.given, **own}, plan) if own else problem.sheet
    rework = Rework(sheet, plan, name, tuple(own))
    if not _roughly(figures, rework.with_values({})):
        return
    steps = [step for step in rework.steps if step in rework.inputs and step != name]
    earlier = {step: value for step in steps if isinstance(value := sheet[step], Real)}
    for roundings in zip(*map(_roundings, earlier.values()), strict=True):
        rounded = {s: v for s, v in zip(earlier, roundings, strict=True) if v != earlier[s]}
        for changes in [*({step: value} for step, value in reversed(rounded.items())), rounded]:
            if changes and agrees(figures, rework.with_values(changes)):
                symbols = problem.notation.symbols
                what = " and ".join(f"{show(symbols[s])} to {brief(v)}" for s, v in changes.items())
                reason = (
                    f"That follows from rounding {what} too soon. Keep full digits until the end."
                )
                yield Finding("early-rounding", reason)
                return


def _roundings(value: Real) -> list[Fraction]:
    to_places = [round_at(value, place) for place in (-2, -1, -3)]
    return [*map(Fraction, to_places), *(Fraction(significant(value, digits)) for digits in (2, 3))]


def _roughly(figures: Sequence[Figure], truths: Sequence[Real]) -> bool:
    gap = sum(
        abs(to_fraction(f.value) - to_fraction(t)) for f, t in zip(figures, truths, strict=False)
    )
    return bool(truths) and 4 * gap <= sum(abs(to_fraction(true)) for true in truths)


def _row_left_out(problem: Problem, name: str, figures: Sequence[Figure]) -> Iterator[Finding]:
    for row, sheet in _with_a_row_left_out(problem):
        values = values_on(sheet, name)
        if len(values) == len(figures) and _agrees_closely(figures, values):
            which = "a row" if name == "n" else f"row {row}"
            yield Finding("row-left-out", f"That is what you get if {which} is left out.")
            return


@lru_cache(maxsize=256)
def _with_a_row_left_out(problem: Problem) -> list[tuple[int, Sheet]]:
    data = problem.data
    assert data

    def sheet(index: int) -> Sheet:
        rest = {"x": data.x.without(index), "y": data.y.without(index)}
        return sheet_of({**problem.given, **rest, "n": Fraction(data.n - 1)})

    return [(row, sheet(index)) for index, row in enumerate(data.row_numbers)]


def _two_points(problem: Problem, name: str, figures: Sequence[Figure]) -> Iterator[Finding]:
    assert problem.data
    points = list(zip(problem.data.x, problem.data.y, strict=True))
    for (x0, y0), (x1, y1) in [(points[0], points[-1]), *combinations(points, 2)]:
        if x0 != x1:
            slope = (y1 - y0) / (x1 - x0)
            line = {"slope": slope, "intercept": y0 - slope * x0}
            if _agrees_closely(figures, [line[part] for part in parts(name)]):
                pair = f"({brief(x0)}, {brief(y0)}) and ({brief(x1)}, {brief(y1)})"
                reason = f"That belongs to the line through {pair}. Least squares uses every point."
                yield Finding("two-points", reason)
                return


def _agrees_closely(figures: Sequence[Figure], values: Sequence[Real]) -> bool:
    precise = all(
        f.digits >= 3 or agreement(f, v) == "exact" for f, v in zip(figures, values, strict=True)
    )
    return precise and agrees(figures, values)


def _transposed(figure: Figure, true: Real) -> bool:
    assert figure.decimal is not None
    typed, right = figure.decimal.as_tuple(), round_at(true, figure.place).as_tuple()
    if typed.sign != right.sign or len(typed.digits) != len(right.digits):
        return False
    differ = [
        i
        for i, pair in enumerate(zip(typed.digits, right.digits, strict=True))
        if len(set(pair)) > 1
    ]
    adjacent = len(differ) == 2 and differ[1] == differ[0] + 1
    return adjacent and sorted(typed.digits) == sorted(right.digits)
