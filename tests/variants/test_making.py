"""Variants are checked by arithmetic that shares nothing with the generator."""

from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest

from lsq_exact.course.building import standard_exercise
from lsq_exact.course.loading import load_number, load_text
from lsq_exact.exact.errors import InputError
from lsq_exact.questions.judging import judge_answers
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings
from lsq_exact.tables.inline import column_of
from lsq_exact.variants.making import fresh_exercise, variants_of

WITH_VARIANTS = (1, 2, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15, 16)
HEAD = 'format = 1\ntitle = "T"\n'


def some(exercise, count=6, seed=1):
    return list(islice(variants_of(exercise, seed), count))


def bare(x, y, at=None):
    return standard_exercise(
        Problem(Dataset((column_of(x, "x"),), column_of(y, "y")), Settings.read(predict=at))
    )


def from_text(text):
    return load_text(HEAD + text, Path("mine.toml"))


def rows(exercise, name=""):
    data = exercise.problems[name].data
    return list(data.x), list(data.y)


def sums(x, y):
    mean_x, mean_y = sum(x) / len(x), sum(y) / len(y)
    dx, dy = [a - mean_x for a in x], [b - mean_y for b in y]
    products = [a * b for a, b in zip(dx, dy, strict=True)]
    return sum(a * a for a in dx), sum(products), sum(b * b for b in dy), products


def slope_of(x, y):
    sxx, sxy, *_ = sums(x, y)
    return sxy / sxx


def assert_diagnostic(x, y):
    sxx, sxy, syy, products = sums(x, y)
    slope, r2, mean_x, mean_y = sxy / sxx, sxy**2 / (sxx * syy), sum(x) / len(x), sum(y) / len(y)
    intercept = mean_y - slope * mean_x
    uncentred = sum(a * b for a, b in zip(x, y, strict=True)) / sum(a * a for a in x)
    assert slope not in (sxy / syy, sxx / sxy, -slope, uncentred, intercept)
    assert intercept not in (-intercept, mean_y + slope * mean_x)
    assert sum(map(abs, products)) != sxy
    assert r2 not in (0, Fraction(1, 2), 1)
    assert mean_x != mean_y


def assert_full_marks(exercise):
    judgements = judge_answers({q: q.answer() for q in exercise.questions})
    assert sum(judgement.points for judgement in judgements.values()) == exercise.out_of


@pytest.mark.parametrize("number", WITH_VARIANTS)
def test_variants_differ_and_their_keys_earn_full_marks(number):
    original = load_number(number)
    variants = some(original, 3)
    assert len({each.fingerprint for each in (original, *variants)}) == 4
    for variant in variants:
        assert [q.id for q in variant.questions] == [q.id for q in original.questions]
        assert_full_marks(variant)


@pytest.mark.parametrize("number", [1, 2])
def test_the_first_exercises_are_tidy_and_diagnostic(number):
    for variant in some(load_number(number), 20):
        x, y = rows(variant)
        assert_diagnostic(x, y)
        assert all(value.denominator == 1 and 0 < value < 100 for value in (*x, *y))
        assert (2 * sum(x) % len(x), 2 * sum(y) % len(y), slope_of(x, y) * 100 % 1) == (0, 0, 0)
        assert max(x) < variant.problem.at


def test_an_awkward_negative_slope_stays_so():
    for variant in some(load_number(5)):
        slope = slope_of(*rows(variant))
        assert slope < 0
        assert (slope * 10**20).denominator > 1


def test_the_influential_point_still_flips_the_slope_and_no_ranks_tie():
    for variant in some(load_number(10)):
        x, y = rows(variant)
        assert slope_of(x[:-1], y[:-1]) < 0 < slope_of(x, y)
        assert len(set(x)) == len(set(y)) == 7


def test_a_printout_stays_consistent_with_itself():
    for variant in some(load_number(11)):
        given = variant.problems["commute"].given
        t = given["slope"] / given["se_slope"]
        assert abs(t**2 / (t**2 + given["n"] - 2) - given["r2"]) <= Fraction(1, 2000)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2, 3, 4, 5], [2, 4, 6, 8, 10]),
        ([1, 2], [5, 3]),
        ([-2, -1, 0, 1, 2], [-4, -1, 0, 2, 3]),
        ([0, 0, 0, 1, 1, 1], [3, 4, 5, 6, 7, 9]),
        (["1/3", "2/3", 1, 2], ["1/7", 1, 2, 3]),
        ([1e-9, 2e-9, 4e-9, 5e-9], [1e12, 3e12, 4e12, 8e12]),
        (range(2001, 2009), [1000, 1001, 1003, 1002, 1004, 1006, 1005, 1007]),
        (range(500), [900 - 1.37 * i + i * i % 61 for i in range(500)]),
    ],
)
def test_any_bare_data_have_diagnostic_variants(x, y):
    original = bare(x, y)
    for variant in some(original):
        assert_diagnostic(*rows(variant))
        assert slope_of(*rows(variant)) * slope_of(*rows(original)) >= 0
        assert 4 <= variant.problem.data.n <= 10
    assert_full_marks(variant)


def test_flat_data_get_variants_with_a_slope():
    assert all(slope_of(*rows(variant)) for variant in some(bare([1, 2, 3], [5, 5, 5])))


def test_a_curve_stays_curved_without_being_asked():
    for variant in some(bare(range(1, 10), [1, 4, 9, 16, 25, 36, 49, 64, 81])):
        residuals = list(variant.problem.column("residuals"))
        assert sum(residuals[3:6]) < 0 < min(residuals[0], residuals[-1])


@pytest.mark.parametrize("at", [4, 9])
def test_a_prediction_stays_on_its_side_of_the_range(at):
    for variant in some(bare([1, 2, 3, 5, 6], [3, 7, 6, 12, 15], Fraction(at))):
        x, _ = rows(variant)
        assert (min(x) <= at <= max(x)) == (at == 4)


def test_a_story_that_counts_the_rows_itself_keeps_them():
    text = 'story = "Three days."\nx = { values = [1, 4, 9] }\ny = { values = [12, 20, 45] }'
    assert {variant.problem.data.n for variant in some(from_text(text))} == {3}


def test_data_sets_that_share_x_go_on_sharing_it():
    text = "x = { values = [1, 3, 4, 8, 9] }\ny = { values = [2, 7, 6, 12, 16] }\n"
    for variant in some(from_text(text + "[data.b]\ny = { values = [9, 8, 5, 6, 1] }")):
        assert rows(variant)[0] == rows(variant, "b")[0]
        assert slope_of(*rows(variant, "b")) < 0


def test_raw_sums_vary_and_stay_possible():
    text = "summary = { n = 6, sum_x = 30, sum_y = 72, sum_xx = 178, sum_xy = 318, sum_yy = 944 }"
    for variant in some(from_text(text)):
        assert -1 < variant.problem["sxy"] / (variant.problem["sxx"] * variant.problem["syy"]) < 0
        assert_full_marks(variant)


def test_a_fresh_exercise_keeps_the_users_options():
    options = Settings.read(route="sums", notation="mx+c,RSS", predict="13/3", level=90)
    fresh = fresh_exercise(load_number(2, options), 5)
    assert (fresh.id, fresh.settings) == ("2", options)
    assert "RSS" in fresh.words("{sse:symbol}")


@pytest.mark.parametrize(("number", "reason"), [(3, "no data"), (9, "these very numbers")])
def test_an_exercise_without_variants_says_so(number, reason):
    with pytest.raises(InputError, match=f"has no variants: .*{reason}"):
        fresh_exercise(load_number(number), 1)


def test_conditions_that_cannot_be_met_are_reported():
    text = "x = { values = [1, 3, 4, 8] }\ny = { values = [2, 7, 6, 12] }\n"
    with pytest.raises(InputError, match=r"No variant .* loosen"):
        fresh_exercise(from_text(text + '[variants]\nkeep = ["r2 > 1"]'), 1)
