from fractions import Fraction

import pytest
from by_hand import problem_of

from lsq_exact.marking.marker import mark_work
from lsq_exact.marking.normal_equation import mark_normal_equation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.summary import Summary

FIRST = [1, 2, 3, 4, 5], [2, 4, 5, 4, 5]
HOURS = range(1, 9), [62, 64, 70, 74, 74, 80, 86, 84]
# Sxx = 56, Sxy = −4880, slope = −610/7, intercept = 10135/7.
FALLING = [2, 3, 5, 7, 8, 11], [1250, 1190, 1020, 910, 700, 480]


def marked(data, **answers):
    return {mark.quantity: mark for mark in mark_work(problem_of(*data), answers).marks}


def verdicts(data, **answers):
    return {name: mark.verdict for name, mark in marked(data, **answers).items()}


def test_each_carried_answer_names_its_source():
    marks = marked(FIRST, intercept="1.9", slope="0.7", sxy="7", sxx="10")
    assert [(m.verdict, m.carried_from) for m in marks.values()] == [
        ("exact", ()),
        ("wrong", ()),
        ("carried", ("sxy",)),
        ("carried", ("slope",)),
    ]


def test_an_error_is_carried_through_steps_not_written_down():
    assert marked(FIRST, sxy="7", intercept="1.9")["intercept"].carried_from == ("sxy",)


@pytest.mark.parametrize("r2", ["7/12", "49/60"])
def test_routes_that_part_after_an_error_are_both_accepted(r2):
    assert verdicts(FIRST, sxy="7", r2=r2)["r2"] == "carried"


def test_squaring_a_rounded_r_is_no_error():
    mark = marked(HOURS, r="0.977", r2="0.955")["r2"]
    assert mark.verdict == "carried"
    assert mark.message == "Right method, using your rounded r."
    assert "0.9537" in mark.remedy


def test_full_digits_may_be_kept_after_a_rounded_wrong_answer():
    # √(SSE/n) = 37.6228…, and 37.6228/√56 = 5.0276, where 38/√56 = 5.0780.
    for se in ("5.0276", "5.0780"):
        assert verdicts(FALLING, s="38", se_slope=se) == {"s": "wrong", "se_slope": "carried"}


def test_the_blame_falls_on_r_when_the_slope_was_found_from_it():
    assert verdicts(FALLING, slope="-80", r="-0.912") == {"slope": "carried", "r": "wrong"}


def test_impossible_and_trivial_values_earn_nothing():
    assert verdicts(FIRST, sxy="9", slope="0.9", r="1.162") == {
        "sxy": "wrong",
        "slope": "carried",
        "r": "wrong",
    }
    assert set(verdicts(FIRST, slope="0", intercept="4").values()) == {"wrong"}


def test_a_slip_on_top_of_an_error_is_shown_with_the_students_numbers():
    assert "56/(−4800)" in marked(FALLING, sxy="-4800", slope="-0.01167")["slope"].message


@pytest.mark.parametrize(
    ("name", "typed", "key"),
    [
        ("slope", "-85.556", "two-points"),
        ("slope", "-90.2174", "row-left-out"),
        ("slope", "-8.714", "decimal-shift"),
        ("slope", "-78.14", "transposed-digits"),
        ("slope", "-0.990", "r-as-slope"),
        ("mean_y", "5550", "sum-for-mean"),
        ("sum_xx", "1296", "square-of-sum"),
        ("sum_xy", "199800", "product-of-sums"),
        ("sxx", "-1024", "dropped-n"),
        ("sse", "0", "unsquared"),
        ("sse", "1170/7", "absolute-values"),
        ("r2", "0.9755", "adjusted-for-r2"),
        ("slope_low", "-99.21", "z-for-t"),
        ("p", "0.0000724", "one-sided"),
        ("line", "x = 16.41 - 0.01125y", "swapped-xy"),
    ],
)
def test_other_slips_are_diagnosed(name, typed, key):
    assert key in marked(FALLING, **{name: typed})[name].slips


def test_lost_signs_in_the_products():
    assert "lost-signs" in marked(([1, 2, 3, 4], [1, 5, 2, 4]), sxy="6")["sxy"].slips


def test_a_false_link_is_pointed_out_even_before_the_right_answer():
    mark = marked(FIRST, slope="10/6 = 0.6")["slope"]
    assert mark.verdict == "wrong"
    assert "10/6 is 1.667, not 0.6" in mark.message


def test_a_fraction_is_not_a_rounding():
    assert not marked(HOURS, r2="19/20")["r2"].credited
    assert verdicts(HOURS, r2="0.95") == {"r2": "rounded"}


def test_wrong_rows_are_named():
    assert "rows 2 and 5" in marked(FIRST, residuals="-.8 .5 1 -.6 .3")["residuals"].message


def test_a_wrong_line_gets_its_sse_beside_the_least():
    # Its residuals are −1, 0, 0, −2, −2.
    assert "Its SSE is 2.4, and yours is 9" in marked(FIRST, line="y = 2 + x")["line"].remedy


def test_an_unreadable_answer_gets_a_caret():
    assert marked(FIRST, slope="4 - * 2")["slope"].pointer == ("4 - * 2", "    ^")


def test_an_undefined_quantity_has_no_right_number():
    flat = [1, 2, 3], [5, 5, 5]
    assert verdicts(flat, r="0", r2="undefined") == {"r": "wrong", "r2": "exact"}


def test_summary_statistics_are_marked_and_carried():
    given = {"mean_x": 3, "mean_y": 4, "sd_x": 2, "sd_y": 3, "r": Fraction(1, 2)}
    problem = Problem(Summary({name: Fraction(v) for name, v in given.items()}))
    slope, intercept = mark_work(problem, {"slope": "1/3", "intercept": "3"}).marks
    assert (slope.slips[0], intercept.verdict) == ("swapped-xy", "carried")


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("15a + 55b = 66", "exact"),
        ("66 = 55b + 15a", "exact"),
        ("-2(66 - 15a - 55b) = 0", "exact"),
        ("3a+11b=13.2", "exact"),
        ("a + 3.667b = 4.4", "rounded"),
        ("15a + 55b = 66.1", "wrong"),
        ("5a + 15b = 20", "wrong"),
        ("0 = 0", "wrong"),
        ("a = 2.2", "wrong"),
        ("ab = 1.32", "wrong"),
        ("15a + 55b", "unreadable"),
    ],
)
def test_a_normal_equation_in_any_equivalent_form(typed, verdict):
    assert mark_normal_equation(problem_of(*FIRST), "slope", typed).verdict == verdict


def test_a_normal_equation_in_the_problems_own_letters():
    problem = problem_of(*HOURS, notation="b0+b1x")
    assert mark_normal_equation(problem, "intercept", "8b_0 + 36b₁ = 594").verdict == "exact"
    assert mark_normal_equation(problem, "intercept", "b0+36b1=594").slips == ("sum-of-constant",)


@pytest.mark.parametrize(
    ("x", "y", "page"),
    [
        # SSE = Syy − b²·Sxx
        (
            "1 3 5 9 14 23 24",
            "99 85 76 63 53 31 22",
            "sxx=525.43 syy=4733.43 slope=-2.96 sse=129.82",
        ),
        # Each e² rounded before it is added
        (
            "2 8 12 15 20",
            "97 111 118 118 126",
            "residuals=-2.43;2.27;3.07;-1.58;-1.33 slope=1.55 intercept=96.33 sse=24.74",
        ),
        # The slope from an r that is itself carried
        ("3 4 6 9 10 21 24", "97 86 92 82 90 46 61", "sd_x=8.29 sd_y=18.64 r=-0.90 slope=-2.02"),
        # The rounded slope is shown only inside the intercept's working
        ("2 4 5 7 9 12", "11 15 14 22 25 33", "intercept=20-2.24*6.5=5.44"),
    ],
)
def test_sound_working_from_rounded_values_loses_nothing(x, y, page):
    answers = dict(answer.split("=", 1) for answer in page.split())
    assert "wrong" not in verdicts((x.split(), y.split()), **answers).values()


def test_fitted_values_are_carried_from_a_wrong_line():
    assert verdicts(FIRST, line="y=2+x", fitted="3 4 5 6 7")["fitted"] == "carried"


def test_r_rounded_to_one_does_not_make_sse_free():
    assert verdicts(HOURS, r="1.0", sse="0")["sse"] == "wrong"


def test_a_spreadsheets_trendline_and_a_bracketed_standard_error():
    assert verdicts(HOURS, line="y = 3.5x + 58.5 R² = 0.9537", slope="3.5 (0.315)") == {
        "line": "exact",
        "slope": "unreadable",
    }


def test_a_false_link_in_a_normal_equation_earns_nothing():
    problem = problem_of(*FIRST)
    assert not mark_normal_equation(problem, "intercept", "5a+15b=99=20").credited
    assert mark_normal_equation(problem, "intercept", "5a+15b=2+4+5+4+5=20").credited


@pytest.mark.parametrize("typed", ["0.6 or 1", "0.6 or 7/10=0.6"])
def test_a_hedge_earns_nothing(typed):
    assert not marked(FIRST, slope=typed)["slope"].credited


def test_merely_mentioning_undefined_earns_nothing():
    flat = [1, 2, 3], [5, 5, 5]
    assert verdicts(flat, r="0 (not NaN)", r2="R² is undefined, as SST = 0") == {
        "r": "wrong",
        "r2": "exact",
    }
