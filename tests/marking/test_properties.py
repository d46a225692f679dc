import random
from fractions import Fraction

import pytest
from by_hand import STEPS, problem_of, random_data, root, worked, written
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_exact.exact.printing import show
from lsq_exact.marking.marker import mark_work
from lsq_exact.marking.normal_equation import in_numbers, mark_normal_equation
from lsq_exact.regression.quantities import ROUTES
from lsq_exact.regression.working import step


def data_sets(seed, count):
    rng = random.Random(seed)
    return [random_data(rng) for _ in range(count)]


def mark_one(problem, name, typed):
    return mark_work(problem, {name: typed}).marks[0]


@pytest.mark.parametrize("route", ROUTES)
def test_whatever_the_tutor_prints_it_accepts(route):
    for x, y in data_sets(1, 3):
        problem = problem_of(x, y, route=route, predict=31)
        for name in problem.order:
            chain = step(problem, name)
            for typed in (show(chain), show(chain.parts[-1])):
                assert mark_one(problem, name, typed).verdict in ("exact", "rounded"), (name, typed)
        for which in ("intercept", "slope"):
            typed = show(in_numbers(problem, which))
            assert mark_normal_equation(problem, which, typed).verdict == "exact"


def squares(values):
    return Fraction(sum(value * value for value in values))


PLANTED = [
    ("inverted-ratio", "slope", lambda v: v["sxx"] / v["sxy"]),
    ("swapped-xy", "slope", lambda v: v["sxy"] / v["syy"]),
    ("sign", "sxy", lambda v: -v["sxy"]),
    ("sign", "slope", lambda v: -v["slope"]),
    ("uncentred-sums", "sxx", lambda v: squares(v["x"])),
    ("uncentred-sums", "syy", lambda v: squares(v["y"])),
    ("population-divisor", "sd_y", lambda v: root(v["syy"] / v["n"])),
    ("wrong-df", "s", lambda v: root(v["sse"] / v["n"])),
    ("wrong-df", "s", lambda v: root(v["sse"] / (v["n"] - 1))),
    ("no-square-root", "s", lambda v: v["sse"] / (v["n"] - 2)),
    ("r-for-r2", "r2", lambda v: v["r"]),
    ("r2-for-r", "r", lambda v: v["r"] ** 2),
    ("complement", "r2", lambda v: v["sse"] / v["syy"]),
    ("intercept-plus", "intercept", lambda v: v["mean_y"] + v["slope"] * v["mean_x"]),
    ("means-swapped", "intercept", lambda v: v["mean_x"] - v["slope"] * v["mean_y"]),
    ("covariance-over-sxx", "slope", lambda v: v["sxy"] / (v["n"] - 1) / v["sxx"]),
    ("r-left-out", "slope", lambda v: v["sd_y"] / v["sd_x"]),
]


def is_possible(name, value):
    return {"r": abs(value) <= 1, "r2": 0 <= value <= 1}.get(name, True)


@pytest.mark.parametrize(("key", "where", "formula"), PLANTED)
def test_a_planted_slip_is_named_wherever_it_shows(key, where, formula):
    for x, y in data_sets(2, 2):
        problem, true, slipped = problem_of(x, y), worked(x, y), worked(x, y, **{where: formula})
        for name in STEPS:
            typed = written(slipped[name], 6)
            if typed != written(true[name], 6) and (
                name == where or is_possible(name, slipped[name])
            ):
                mark = mark_one(problem, name, typed)
                assert key in mark.slips or len(mark.slips) == 3, (x, y, mark)


@pytest.mark.parametrize("where", STEPS)
def test_one_planted_error_costs_exactly_one_mark(where):
    rng = random.Random(where)
    for x, y in data_sets(3, 2):
        factor = Fraction(rng.randint(880, 950), 1000)
        page = worked(x, y, **{where: lambda v, f=factor: Fraction(written(v[where] * f, 4))})
        if all(is_possible(name, page[name]) for name in STEPS):
            order = rng.sample(STEPS, len(STEPS))
            work = mark_work(problem_of(x, y), {name: written(page[name]) for name in order})
            assert [m.quantity for m in work.marks if not m.credited] == [where], (x, y, work.marks)


PIECES = [
    *"0123456789.,;:/*^+-−=≈<>±()[]{}%√Σ½²e xyab_'\t",
    *r"\frac \sqrt sqrt( sum( ln( 999 e999 e-999 or is about million ... ŷ x̄ and to".split(),
]


@settings(max_examples=200)
@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.text(max_size=30)))
def test_any_text_gets_a_verdict(typed):
    problem = problem_of([1, 2, 4], [2, 3, 7])
    marks = [
        mark_one(problem, name, typed)
        for name in ("r2", "line", "residuals", "p", "slope_interval")
    ]
    for mark in (*marks, mark_normal_equation(problem, "slope", typed)):
        assert mark.verdict in ("exact", "rounded", "carried", "wrong", "imprecise", "unreadable")
        assert mark.verdict != "unreadable" or mark.message
