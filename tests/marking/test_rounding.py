"""Rounding along the way, the precision that a question asks for, and whom to blame."""

from fractions import Fraction

import pytest
from by_hand import problem_of

from lsq_exact.marking.marker import as_printed, mark_work
from lsq_exact.marking.precision import Precision
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.summary import Summary

# b = 12/7 and a = 1.
THIRDS = problem_of([1, 2, 4], [3, 4, 8])
HOURS = problem_of(range(1, 9), [62, 64, 70, 74, 74, 80, 86, 84])
FALLING = problem_of([2, 3, 5, 7, 8, 11], [1250, 1190, 1020, 910, 700, 480])


def marked(problem, precision=None, **answers):
    work = mark_work(problem, answers, precisions=dict.fromkeys(answers, precision))
    return {mark.quantity: mark for mark in work.marks}


def verdicts(problem, precision=None, **answers):
    return {name: mark.verdict for name, mark in marked(problem, precision, **answers).items()}


def given(**statistics):
    settings = Settings.read(alternative=statistics.pop("alternative", None))
    return settings.problem(Summary({name: Fraction(v) for name, v in statistics.items()}))


def test_rounding_that_is_not_written_down_is_credited_and_named():
    mark = marked(THIRDS, intercept="1.02")["intercept"]  # 5 − 1.71 × 2.33
    assert mark.verdict == "carried"
    assert "x̄ ≈ 2.33 and b ≈ 1.71" in mark.message
    assert mark.remedy == "Without rounding it is 1."


def test_what_only_crude_rounding_explains_is_asked_for_again():
    assert verdicts(THIRDS, intercept="1.09") == {"intercept": "imprecise"}  # 5 − 1.7 × 2.3
    assert verdicts(THIRDS, intercept="1.24") == {"intercept": "wrong"}


def test_a_student_may_go_on_from_what_the_tutor_printed():
    # 925 + 87.14 × 6, and the line's SSE from the printed r.
    shown = as_printed(FALLING, ["slope", "r"])
    marks = mark_work(FALLING, {"intercept": "1447.84"}, shown).marks
    assert (marks[0].verdict, marks[0].carried_from) == ("carried", ("slope",))


def test_t_star_may_come_from_the_nearest_row_of_a_table():
    problem = given(slope="2", se_slope="0.5", n="37")
    assert verdicts(problem, slope_high="3.021") == {"slope_high": "carried"}  # 2.042, at 30 df


def test_a_student_with_only_standard_deviations_can_reach_s():
    # √((1 − 0.954) × 7 × 8.78²/6)
    assert verdicts(HOURS, sd_y="8.78", r2="0.954", s="2.034")["s"] == "carried"


def test_statistics_that_say_a_thing_twice_may_be_used_either_way():
    problem = given(n="32", slope="-0.56", se_slope="0.18", s="8.8", r2="0.24")
    assert all(mark.credited for mark in marked(problem, sse="2323.2", sst="3056.84").values())


@pytest.mark.parametrize("typed", ["1000", "1100"])
def test_a_tie_at_two_digits_is_too_coarse_for_a_whole_number(typed):
    problem = problem_of(range(15, 55, 5), [53, 55, 63, 65, 78, 83, 91, 101])  # Sxx = 1050
    assert verdicts(problem, sxx=typed) == {"sxx": "imprecise"}


@pytest.mark.parametrize(
    ("precision", "typed", "verdict"),
    [
        (Precision(digits=4), "0.954", "imprecise"),
        (Precision(digits=4), "0.9537", "rounded"),
        (Precision(digits=4), "0.9545", "imprecise"),  # 0.977², which kept only three
        (Precision(places=2), "0.95", "rounded"),
        (Precision(places=2), "0.9512", "rounded"),
        (Precision(places=2), "0.9312", "wrong"),
        (Precision.read(tolerance="3%"), "0.93", "rounded"),
        (Precision.read(tolerance="0.01"), "0.92", "wrong"),
    ],
)
def test_the_precision_that_is_asked_for(precision, typed, verdict):
    assert verdicts(HOURS, precision, r2=typed) == {"r2": verdict}  # 0.95366…


def test_no_rounding_brings_p_into_a_range():
    problem = given(slope="-10.06", se_slope="3.42", n="18", alternative="less")  # p = 0.00479
    assert verdicts(problem, t="-2.94", p="0.005<p<0.01")["p"] == "wrong"


def test_a_line_only_restates_its_coefficients_so_it_does_not_excuse_them():
    found = verdicts(HOURS, slope="0.29", intercept="3.50", line="y=3.50+0.29x")
    assert found == {"slope": "wrong", "intercept": "wrong", "line": "carried"}


def test_a_weak_match_is_only_asked_about():
    mark = marked(FALLING, slope="-85.56")["slope"]
    assert (mark.slips, mark.message[:23]) == ((), "Could this be the slip?")


def test_no_slip_is_found_in_a_step_that_was_written_rightly():
    assert marked(FALLING, intercept="4425.00")["intercept"].slips == ()
    sum_for_mean = "6072.86"  # 5550 + 87.143 × 6
    assert marked(FALLING, intercept=sum_for_mean)["intercept"].slips == ("sum-for-mean",)
    assert marked(FALLING, mean_y="925", intercept=sum_for_mean)["intercept"].slips == ()


def test_whole_numbers_may_be_rounded_within_a_chain():
    chain = "118707 − 823²/6 = 118707 − 112888 = 5819"
    assert verdicts(given(syy="34913/6", n="6"), syy=chain) == {"syy": "rounded"}


# b = 2.087625, SSE = 12.45 and t = 27.32. So close a fit makes the shortcuts cancel badly.
TIGHT = problem_of([2, 10, 14, 24, 26, 28], ["59", "74.3", "84.9", "103", "111.3", "112"])


@pytest.mark.parametrize(
    "page",
    [
        "slope=2.09 se_slope=0.0764 t=30.8",
        "sxx=533.33 sxy=1113.4 slope=2.08",
        "sxx=533.33 sxy=1113.4 slope=2.10",
        *(f"sse={typed}" for typed in ("9.8", "11.0", "14.0", "14.3")),
    ],
)
def test_rounding_that_contradicts_the_page_or_could_be_luck_earns_nothing(page):
    answers = dict(answer.split("=") for answer in page.split())
    assert not marked(TIGHT, **answers)[[*answers][-1]].credited


def test_a_page_that_shows_its_route_is_not_excused_by_another():
    problem = given(n="8", sxx="124", sxy="310", syy="800")
    assert verdicts(problem, sxx="124", sxy="310", slope="2.4")["slope"] == "wrong"


def test_the_t_star_of_a_one_sided_test_is_not_carried_into_an_interval():
    problem = problem_of(range(1, 7), [3, 7, 8, 12, 13, 18], alternative="greater")
    marks = marked(problem, t_critical="2.132", slope_interval="2.236, 3.307")
    assert (marks["t_critical"].verdict, marks["slope_interval"].slips) == (
        "rounded",
        ("one-sided",),
    )
