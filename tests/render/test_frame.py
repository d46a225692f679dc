from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_exact.render.document import Plot
from lsq_exact.render.frame import frame_of


def frame(xs, ys=None):
    points = tuple(zip(map(Fraction, xs), map(Fraction, ys or xs), strict=True))
    return frame_of(Plot("", "x", "y", "", points))


def test_ticks_are_round_numbers_that_cover_the_data():
    assert frame([62, 86]).y.ticks == ("60", "65", "70", "75", "80", "85", "90")
    assert frame(["-0.8", "1"]).y.ticks == ("−1.0", "−0.5", "0.0", "0.5", "1.0")


def test_a_tiny_spread_on_a_huge_offset_fills_the_frame():
    drawn = frame([10**15 + Fraction(step, 1000) for step in (1, 3, 5)])
    assert [x for x, _ in drawn.points] == [0, 0.5, 1]
    assert drawn.x.label == "x, measured from 1e15"
    assert (drawn.x.ticks[0], drawn.x.ticks[-1]) == ("0.0010", "0.0050")


def test_numbers_beyond_a_float_are_scaled():
    drawn = frame([10**400, 8 * 10**400])
    assert (drawn.x.label, drawn.x.ticks) == ("x, in units of 1e400", tuple("12345678"))


def test_thinning_keeps_a_lone_point():
    drawn = frame([*range(5000), 0], [*range(5000), 5000])
    assert len(drawn.points) < 500
    assert (0, 1) in drawn.points


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.fractions(-1000, 1000, max_denominator=100), min_size=1, max_size=5))
def test_a_point_stands_where_its_ticks_say(values):
    drawn = frame(values)
    ticks = [Fraction(tick.replace("−", "-")) for tick in drawn.x.ticks]
    assert len({after - before for before, after in pairwise(ticks)}) == 1
    for value, (position, _) in zip(values, drawn.points, strict=True):
        assert 0 <= position <= 1
        assert ticks[0] + position * (ticks[-1] - ticks[0]) == pytest.approx(value, abs=1e-9)
