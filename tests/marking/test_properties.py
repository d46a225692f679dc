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
    for x, y in data_sets(1, 8):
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
    for x, y in data_sets(2, 4):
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
    for x, y in data_sets(3, 4):
        factor = Fraction(rng.randint(955, 985), 1000)
        page = worked(x, y, **{where: lambda v, f=factor: Fraction(written(v[where] * f, 4))})
        if all(is_possible(name, page[name]) for name in STEPS):
            order = rng.sample(STEPS, len(STEPS))
            work = mark_work(problem_of(x, y), {name: written(page[name]) for name in order})
            assert [m.quantity for m in work.marks if not m.credited] == [where], (x, y, work.marks)


@pytest.mark.parametrize("earlier_digits", [None, 2, 4])
def test_near_misses_hardly_ever_earn_credit(earlier_digits):
    rng, credited = random.Random(4), []
    for x, y in data_sets(5, 14):
        problem, true = problem_of(x, y), worked(x, y)
        for index, name in enumerate(STEPS):
            error = rng.choice([-1, 1]) * Fraction(rng.randint(50, 2000), 10_000)
            earlier = STEPS[:index] if earlier_digits else ()
            page = {step: written(true[step], earlier_digits) for step in earlier}
            page[name] = written(true[name] * (1 + error), 4)
            marks = {mark.quantity: mark for mark in mark_work(problem, page).marks}
            credited.append(marks[name].credited)
    assert sum(credited) <= len(credited) / 100


PIECES = [
    *"0123456789.,;:/*^+-−=≈()[]{}%√Σ½²e xyab_'\t",
    *[
        r"\frac",
        r"\sqrt",
        r"sqrt(",
        r"sum(",
        r"999",
        r"e999",
        r"or",
        r"is",
        r"about",
        r"million",
        r"...",
        r"ŷ",
        r"x̄",
        r"and",
    ],
]


@settings(max_examples=400)
@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.text(max_size=30)))
def test_any_text_gets_a_verdict(typed):
    problem = problem_of([1, 2, 4], [2, 3, 7])
    marks = [mark_one(problem, name, typed) for name in ("r2", "line", "residuals")]
    for mark in (*marks, mark_normal_equation(problem, "slope", typed)):
        assert mark.verdict in ("exact", "rounded", "carried", "wrong", "imprecise", "unreadable")
        assert mark.verdict != "unreadable" or mark.message
