import math
import random
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from regression.samples import ANSCOMBE

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import as_json
from lsq_exact.pages.solution.json_data import column_as_json
from lsq_exact.regression.diagnostics import MOST_ROWS_EXAMINED

FIRST = ("--x", "1,2,3,4,5", "--y", "2,4,5,4,5")
THIRD, FOURTH = (("--x", x, "--y", y) for x, y in ANSCOMBE[2:])
QUANTITIES = (
    "n mean_x mean_y sum_x sum_y sum_xx sum_xy sum_yy sxx sxy syy sd_x sd_y covariance slope "
    "intercept sse sst explained r r2 adjusted_r2 s se_slope se_intercept t p t_critical "
    "slope_low slope_high prediction spearman fitted residuals"
)
HUGE = [str(random.Random(seed).randrange(10**299, 10**300)) for seed in range(12)]
AWKWARD = {
    "constant y": ("1,2,3,4", "7,7,7,7"),
    "zero y": ("1,2,3,4", "0,0,0,0"),
    "three points": ("1,2,4", "1,5,2"),
    "a perfect fit": ("1,2,3,4,5,6", "3,5,7,9,11,13"),
    "all but one on a line": ("1,2,3,4,5,6", "3,5,7,90,11,13"),
    "a slope of zero": ("1,2,3,4,5", "1,2,3,2,1"),
    "thirds": ("1/3,2/3,4/3,7/3", "1/7,3/7,2/7,6/7"),
    "a huge offset": (",".join(f"1000000000000000.00{i}" for i in range(5)), "2,4,5,4,5"),
    "300 digits": (",".join(HUGE[:6]), ",".join(HUGE[6:])),
}


def exact(result, name):
    return result["quantities"][name]["exact"]


@pytest.fixture
def large(tmp_path):
    path = tmp_path / "large.csv"
    rows = (f"{x},{2 * x + x * x % 7}\n" for x in range(MOST_ROWS_EXAMINED + 1))
    path.write_text("x,y\n" + "".join(rows))
    return path


def test_the_page_has_the_working_the_plots_and_the_conclusion(tutor):
    run = tutor("solve", *FIRST)
    assert (run.status, run.err) == (0, "")
    for part in (
        "b = Sxy/Sxx = 6/10 = 3/5 = 0.6",
        "ŷ = 2.2 + 0.6x",
        "6/√60 ≈ 0.7746",
        "Data and fitted line",
        "Residuals",
        "60% of the varia",
        "about −0.3001 to 1.500",
    ):
        assert part in run.text
    assert "Fisher" not in run.text


def test_all_adds_inference_correlation_and_x_on_y(tutor):
    page = tutor("solve", *FIRST, "--all", "--predict", "6").text
    for part in ("≈ 0.2828", "−0.3401 to 0.9842", "ρ ≈ 0.7379", "x̂ = −1 + y", "≈ 9.925"):
        assert part in page


def test_json_holds_every_quantity(tutor):
    result = tutor("solve", *FIRST, "--predict", "6", "--json").json
    assert (result["format"], result["n"], result["skipped_rows"]) == (1, 5, [])
    quantities = result["quantities"]
    assert set(QUANTITIES.split()) <= set(quantities)
    assert quantities["r"] == {"exact": "sqrt(15)/5", "decimal": "0.774596669241483"}
    assert quantities["p"] == {"exact": None, "decimal": "0.124027062657555"}
    assert [e["decimal"] for e in quantities["residuals"]] == ["-0.8", "0.6", "1", "-0.6", "-0.2"]
    assert [c["estimate"]["exact"] for c in result["coefficients"]] == ["11/5", "3/5"]
    assert [warning["kind"] for warning in result["warnings"]] == ["extrapolation"]


@given(st.integers(-(10**30), 10**30), st.sampled_from([1, 3, 8, 10**9, 7**20]), st.integers(1, 50))
def test_a_column_is_written_as_its_values_are(top, bottom, digits):
    column = Column([top, 0, 10**20, 25], bottom)
    assert list(column_as_json(column, digits)) == [as_json(value, digits) for value in column]


def test_digits_and_level(tutor):
    result = tutor("solve", *FIRST, "--digits", "50", "--level", "80%", "--json").json
    assert result["quantities"]["se_slope"]["decimal"] == (
        "0.28284271247461900976033774484193961571393437507539"
    )
    assert (
        "80% interval for the slope is about 0.1368 to 1.063"
        in tutor("solve", *FIRST, "--level", "80").text
    )


@pytest.mark.parametrize(
    ("option", "step"),
    [
        ("--route=sums", "Sxy = Σxy − ΣxΣy/n = 66 − 15 × 20/5"),
        ("--route=correlation", "b = r·s_y/s_x"),
        ("--notation=mx+c", "ŷ = 0.6x + 2.2"),
        ("--degree=2", "55b₀ + 225b₁ + 979b₂ = 252"),
        ("--no-intercept", "uncentred R²"),
    ],
)
def test_routes_notations_and_models(tutor, option, step):
    assert step in tutor("solve", *FIRST, option).text


def test_several_predictors_come_in_the_order_given(tutor, tmp_path):
    path = tmp_path / "homes.csv"
    rows = [(1, 2), (2, 1), (3, 5), (4, 3), (6, 6)]
    path.write_text("age,area,price\n" + "".join(f"{a},{b},{1 - a + 4 * b}\n" for a, b in rows))
    result = tutor(
        "solve", path, "--x=area", "--x=age", "--y=price", "--predict=3,2", "--json"
    ).json
    estimates = [(c["term"], c["estimate"]["exact"]) for c in result["coefficients"]]
    assert estimates == [("intercept", "1"), ("area", "4"), ("age", "-1")]
    assert exact(result, "prediction") == "11"


def test_summary_statistics(tutor):
    statistics = "--given=n=5,sum_x=15,sum_y=20,sum_xx=55,sum_xy=66,sum_yy=86"
    result = tutor("solve", statistics, "--json").json
    assert (result["n"], exact(result, "slope"), exact(result, "r2")) == (5, "3/5", "3/5")
    assert "Plots" not in tutor("solve", statistics, "--all").text
    bare = "--given=mean_x=3,mean_y=4,sxx=10,sxy=6"
    assert tutor("solve", bare, "--json").json["n"] is None
    assert "ŷ = 2.2 + 0.6x" in tutor("solve", bare, "--all", "--predict=2").text


def test_an_influential_point_gets_both_fits(tutor):
    for extra in ((), ("--without", "3")):
        page = tutor("solve", *THIRD, *extra).text
        assert "with row 3 without" in page and "slope 0.4997 0.3454" in page


def test_without_reports_both_fits_in_json(tutor):
    result = tutor("solve", *FIRST, "--without", "1", "--json").json
    assert (result["n"], exact(result, "slope"), result["without_rows"]) == (4, "1/5", [1])
    assert exact(result["with_every_row"], "slope") == "3/5"


def test_skipped_rows_keep_the_numbering_of_the_rest(tutor):
    table = "x,y\n1,2\n2,NA\n3,5\n4,4\n5,50\n"
    result = tutor("solve", "-", "--without", "5", "--json", stdin=table).json
    assert (result["skipped_rows"], exact(result, "sum_y")) == ([2], "11")


def test_large_data_leave_out_each_row_unless_asked(tutor, large):
    assert "--all" in tutor("solve", large).text and "Plots" not in tutor("solve", large).text
    short, whole = (tutor("solve", large, "--json", *extra).json for extra in ((), ("--all",)))
    assert set(whole["quantities"]) - set(short["quantities"]) == {
        "spearman",
        "fitted",
        "residuals",
    }
    assert short["notes"] and not whole["notes"]
    assert sum(Fraction(e["exact"]) for e in whole["quantities"]["residuals"]) == 0
    assert "Residuals" in tutor("solve", large, "--all").text


def test_undefined_quantities_say_why(tutor):
    constant = ("--x", "1,2,3", "--y", "4,4,4")
    assert "R² and r are undefined: every y is the same" in tutor("solve", *constant).text
    assert "undefined" in tutor("solve", *constant, "--json").json["quantities"]["r2"]
    assert "no standard errors" in tutor("solve", "--x", "1,2", "--y", "4,7", "--all").text


@pytest.mark.parametrize("model", ["--route=correlation", "--degree=2", "--no-intercept"])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_fit_in_eighty_columns(tutor, name, model):
    x, y = AWKWARD[name]
    arguments = ("solve", "--x", x, "--y", y, model, "--all", "--predict=9")
    page = tutor(*arguments)
    assert page.status == 0 and "Conclusion" in page.out
    assert max(len(line.replace("\u0304", "")) for line in page.out.splitlines()) <= 80
    assert tutor(*arguments, "--json").json["n"] == len(x.split(","))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--x", "1,2,3", "--y", "1,2"), "3 values"),
        (("--x", "2,2,2", "--y", "1,2,3"), "Every value of x is 2"),
        ((*FIRST, "--degree", "1000"), "degree must be"),
        ((*FIRST, "--degree", "5"), "at least 6 points"),
        ((*FIRST, "--x", "2,4,6,8,10"), "x2 can be worked out exactly from x1"),
        ((*FIRST, "--x", "1,0,0,2,0", "--predict", "3"), "one value for each predictor"),
        ((*FIRST, "--degree", "2", "--route", "sums"), "--route is for the straight line"),
        ((*FIRST, "--x-symbol", "y"), "Give each its own symbol"),
        (("--given=Sww=4,Swt=2",), "--x-symbol w or --y-symbol w"),
        ((*FIRST, "--level", "0.05"), "Give the confidence level, 95%"),
        ((*FIRST, "--without", "6"), "Row 6 is not among"),
        ((*FOURTH, "--without", "8"), "x is constant"),
        (("--given=mean_x=3,mean_y=4,sxx=10,sxy=6", "--degree", "2"), "no quantity called"),
        (("--given=mean_x=3,mean_y=4,sxx=10,sxy=6", "--without", "2"), "no rows"),
    ],
)
def test_bad_input_is_explained(tutor, arguments, message):
    run = tutor("solve", *arguments)
    assert (run.status, run.out) == (2, "") and message in run.err


@pytest.mark.parametrize("ending", ["pdf", "html", "md", "tex", "txt", "json"])
def test_a_solution_is_written_in_every_format(tutor, tmp_path, ending):
    path = tmp_path / f"solution.{ending}"
    assert tutor("solve", *THIRD, "--all", "-o", path).status == 0
    assert (b"%PDF" if ending == "pdf" else b"0.4997") in path.read_bytes()


@pytest.mark.parametrize("arguments", [("1", "--all"), (*FIRST, "--degree=2", "--json")])
def test_solve_never_imports_sympy(arguments):
    program = "from lsq_exact.cli.main import main; main()"
    command = [sys.executable, "-X", "importtime", "-c", program, "solve", *arguments]
    imports = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"lsq_exact.pages.solution.pages" in imports and b"sympy" not in imports


def test_a_prediction_is_read_as_its_column_is(tutor):
    run = tutor("solve", "--x=10%,20%,30%,40%", "--y=2,4,5,8", "--predict=25%", "--json")
    assert exact(run.json, "prediction") == "19/4"


@pytest.mark.parametrize(
    ("numbers", "shown", "absent"),
    [
        ("mixed", ("b = Sxy/Sxx = 22/21 ≈ 1.048", "(exactly 242/273)", "−0.3810"), "−8/21"),
        ("exact", ("= 242/273", "−8/21", "ŷ = 7/3 + (22/21)x"), "−0.3810"),
        ("decimal", ("≈ 0.8864", "−0.3810", "ŷ ≈ 2.333 + 1.048x"), "242/273"),
    ],
)
def test_the_three_ways_to_write_numbers(tutor, numbers, shown, absent):
    arguments = ("solve", "--x=1,2,4,7", "--y=3,4,8,9", f"--numbers={numbers}")
    page = tutor(*arguments).text
    assert [part for part in shown if part not in page] == [] and absent not in page
    assert exact(tutor(*arguments, "--json").json, "r2") == "242/273"


def test_an_exact_result_of_rounded_working_is_said_to_be_exact(tutor):
    page = tutor("solve", "--x=1,2,3,4,5", "--y=2,6,10,11,14.5", "--route=correlation").text
    assert "≈ 3 (exactly 3)" in page and "≈ 2.8 (exactly 14/5)" in page


def test_few_givens_give_what_they_can_and_say_what_the_rest_needs(tutor):
    result = tutor("solve", "--given=Sxx=10,Sxy=6,Syy=6", "--json").json
    assert exact(result, "r") == "sqrt(15)/5" and "t" not in result["quantities"]
    assert "mean_x" in result["needs"]["line"] and "It needs n as well" in result["needs"]["p"]
    page = tutor("solve", "--given=slope=2.5,se_slope=0.8,n=12", "--alternative=greater").text
    assert "t = b/SE(b) = 2.5/0.8" in page and "What the rest would need" in page


def test_a_transformed_fit_is_shown_on_both_scales(tutor):
    data = ("--x=1,2,3,4,5", "--y=2.1,4.4,8.9,17,36")
    page = tutor("solve", *data, "--transform=ln(y)", "--predict=6", "--predict=2.5").text
    for part in ("ln(ŷ) ≈ 0.05483 + 0.7035x", "ŷ ≈ 1.056·e^(0.7035x)", "In the original units"):
        assert part in page
    assert "≈ 71.93" in page and "≈ 6.132" in page


@pytest.mark.parametrize(
    "options",
    [
        "--transform=ln(y) --transform=ln(x)",
        "--transform=1/x --degree=2",
        "--transform=sqrt(y) --no-intercept --row=2",
        "--transform=(x-3)/2 --transform=10y --syllabus=a-level",
        "--x=0,1,1,0,1 --groups=old,new --transform=log10(x1) --null=1",
        "--syllabus=wooldridge --alternative=less --numbers=exact",
        "--syllabus=ib --x-symbol=v --y-symbol=T --numbers=decimal",
    ],
)
def test_options_combine_within_eighty_columns(tutor, options):
    page = tutor("solve", *FIRST, *options.split(), "--all")
    assert page.status == 0 and "Conclusion" in page.out
    unaccented = page.out.replace("\u0304", "").replace("\u0302", "")
    assert max(map(len, unaccented.splitlines())) <= 80


@pytest.mark.parametrize(
    ("name", "options", "base"),
    [
        ("ln(Fronds)", (), math.e),
        ("log(Fronds)", (), math.e),
        ("log(Fronds)", ("--syllabus=ap",), 10),
        ("ln(Fronds)", ("--y-name=leaves",), math.e),
        ("log(Fronds)", ("--transform=log10(y)",), 10),
    ],
)
def test_a_printouts_log_is_turned_back(tutor, tmp_path, name, options, base):
    path = tmp_path / "output.txt"
    rows = "Predictor Coef SE Coef T P\nConstant 2.2095 0.0392 56.38 0.000\n"
    path.write_text(
        f"Regression Analysis: {name} versus Day\n{rows}Day 0.40363 0.00696 57.96 0.000"
    )
    arguments = ("solve", "--printout", path, "--predict=3", *options)
    found = tutor(*arguments, "--json").json["quantities"]["original_prediction"]["decimal"]
    assert float(found) == pytest.approx(base ** (2.2095 + 0.40363 * 3))
    assert "(Fronds))" not in tutor(*arguments).text


def test_coded_statistics_are_given_in_the_codings_letters(tutor):
    coding = ("--x-symbol=p", "--y-symbol=t", "--transform=v=(p-50)/5", "--transform=x=t/10")
    result = tutor("solve", "--given=n=10,Σv=83,Σx=130,Svv=220,Svx=110", *coding, "--json").json
    assert (exact(result, "slope"), exact(result, "original_slope")) == ("1/2", "1")


def test_a_coarse_r2_is_not_worked_back_from_when_s_is_given(tutor):
    statistics = "--given=n=12,s=4.5,slope=0.03,se_slope=0.2,r2=0.002"
    assert exact(tutor("solve", statistics, "--json").json, "sse") == "405/2"


@pytest.mark.parametrize(
    ("arguments", "content"),
    [
        (("solve",), "x,y\n1,2\n2,5\n"),
        (("solve", "--printout"), "y=ax+b\na=2\nb=1\n"),
        (("check", *FIRST, "--work"), "b = 0.6\n"),
    ],
)
def test_no_input_is_written_over(tutor, tmp_path, arguments, content):
    path = tmp_path / "mine.txt"
    path.write_text(content)
    run = tutor(*arguments, path, "-o", path)
    assert run.status == 2 and "also the input" in run.err and path.read_text() == content
