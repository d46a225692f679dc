import re
import shutil
import subprocess
from fractions import Fraction
from statistics import linear_regression

import pytest

from lsq_exact.course.loading import course_files

COURSE = list(course_files())
DATA = "--x", "1,2,4,7,9", "--y", "3,8,6,15,21.5"


def variants(folder, count):
    for number in range(1, count + 1):
        (folder / f"v{number:02}.toml").write_text(
            f'format = 1\ntitle = "Week 3"\nx.values = [0, 1, 2]\n'
            f"y.values = [5, {6 + number}, {5 + 2 * number}]\n"
        )
    return folder


def test_json_holds_the_data_and_answers_that_an_independent_fit_confirms(tutor):
    (exercise,) = tutor("key", *DATA, "--json").json["exercises"]
    assert set(exercise) == {"id", "fingerprint", "title", "x", "y", "questions"}
    assert exercise["y"] == ["3", "8", "6", "15", "21.5"]
    assert {tuple(question) for question in exercise["questions"]} == {("id", "prompt", "answer")}
    answers = {question["id"]: question["answer"] for question in exercise["questions"]}
    fit = linear_regression(*([float(v) for v in exercise[name]] for name in "xy"))
    assert Fraction(answers["slope"]) == pytest.approx(fit.slope)
    assert Fraction(answers["intercept"]) == pytest.approx(fit.intercept)


def test_json_keeps_every_digit_of_the_data(tutor):
    long = "1" * 299 + ".5"
    (exercise,) = tutor("key", "--x", f"1/3,2,{long}", "--y", "1,2,4", "--json").json["exercises"]
    assert exercise["x"] == ["1/3", "2", long]


def test_an_exercise_without_data_has_empty_columns(tutor):
    (exercise,) = tutor("key", 3, "--json").json["exercises"]
    assert exercise["x"] == exercise["y"] == []


def test_a_key_has_steps_tables_plots_a_rubric_and_slips(tutor):
    page = tutor("key", 1).text
    assert "b = Sxy/Sxx = 6/10 = 3/5 = 0.6" in page
    assert "Σ 15 20 0 0 10 6 6" in page
    assert "Σ 15 20 20 0 2.4" in page
    assert page.count("●") == 10
    assert "60% of the variability" in page
    assert "points lies on or near the line" in page
    assert re.search(r"b 1\.667 .{0,80}upside down", page)


def test_a_step_that_no_question_asks_for_is_still_worked(tutor):
    assert re.search(r"Sxx = .{0,90}= 42 s_x =", tutor("key", 2).text)


def test_spearman_is_worked_from_a_table_of_ranks(tutor):
    page = tutor("key", 10).text
    assert "x y rank(x) rank(y) d d²" in page
    assert "28 28 0 66" in page


def test_a_set_opens_with_a_grid_of_final_answers(tutor, tmp_path):
    grid = tutor("key", variants(tmp_path, 3)).out.split("Week 3 (v01)")[0]
    rows = re.findall(r"^ *v0(\d) · [A-Z]{6} +1 +\S+ +2 +\S+ +(\S+)", grid, re.MULTILINE)
    assert rows[:3] == [("1", "1"), ("2", "2"), ("3", "3")]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_thirty_variants_fit_on_the_first_page_and_each_key_starts_one(tutor, tmp_path):
    tutor("key", variants(tmp_path, 30), "-o", tmp_path / "keys.pdf")
    text = subprocess.run(["pdftotext", tmp_path / "keys.pdf", "-"], capture_output=True).stdout
    grid, *pages = text.decode().split("\f")
    assert "v30" in grid
    assert sum(page.startswith("Week 3 (v") for page in pages) == 30


@pytest.mark.parametrize("command", ["key", "worksheet"])
@pytest.mark.parametrize("ending", [".pdf", ".html", ".md", ".tex", ".txt"])
def test_the_whole_course_is_written_in_every_format(tutor, tmp_path, command, ending):
    path = tmp_path / f"course{ending}"
    assert tutor(command, *COURSE, "-o", path).status == 0
    assert path.read_bytes().count(b"Exercise 12") or path.read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "data",
    [
        ("--x", "1,2", "--y", "3,5"),
        ("--x", "1,2,3", "--y", "4,4,4"),
        ("--x", ",".join(f"1000000000000000.{n}" for n in (1, 2, 4)), "--y", "1,3,2"),
        ("--x", "1,2,3", "--y", ",".join(digit * 300 for digit in "172")),
        ("--given", "mean_x=3,mean_y=4,sxx=10,sxy=6"),
        (*DATA, "--x-name", '#panic() $ "', "--y-name", "</b> } \\", "--digits", "50"),
    ],
)
def test_awkward_data_still_make_a_key_and_a_worksheet(tutor, tmp_path, data):
    for command in ("key", "worksheet"):
        assert tutor(command, *data, "-o", tmp_path / "page.pdf").status == 0
        assert max(map(len, tutor(command, *data).out.replace("\u0304", "").splitlines())) <= 80


@pytest.mark.parametrize(
    ("numbers", "working", "final"),
    [
        ("mixed", "= 12/7 ≈ 1.714", "1.714"),
        ("exact", "= 12/7 6.", "12/7"),
        ("decimal", "8/4.66667 ≈ 1.714", "1.714"),
    ],
)
def test_numbers_are_written_as_asked_but_json_stays_exact(tutor, numbers, working, final):
    arguments = "key", "--x", "1,2,4", "--y", "3,4,8", "--numbers", numbers
    assert working in tutor(*arguments).text
    assert final in tutor(*arguments, "--answers").text.split()
    (exercise,) = tutor(*arguments, "--json").json["exercises"]
    assert {each["id"]: each["answer"] for each in exercise["questions"]}["slope"] == "12/7"


def test_a_parabola_is_worked_from_its_normal_equations(tutor):
    page = tutor("key", "--x=-1,0,1,2", "--y=2,1,3,8", "--degree", 2).text
    assert page.count("4b₀ + 2b₁ + 6b₂ = 14") == 1


def test_a_transformed_fit_is_plotted_turned_back_too(tutor):
    assert "In the original units" in tutor("key", *DATA, "--transform", "ln(y)").text


def test_a_residual_is_worked_from_the_prediction_at_its_own_x(tutor, tmp_path):
    (path := tmp_path / "t.toml").write_text(
        'format = 1\ntitle = "T"\nx.values = [1, 2, 3, 4, 5]\ny.values = [2, 4, 5, 4, 5]\n'
        'steps = [{ask = "prediction", predict = 6}, {ask = "residual", predict = 3, observed = 7}]'
    )
    assert "2.2 + 0.6 × 3" in tutor("key", path).text


def test_json_has_every_predictor_and_the_data_before_any_transform(tutor):
    run = tutor("key", "--x", "3,1,4,1,5", *DATA, "--transform", "ln(y)", "--json")
    (exercise,) = run.json["exercises"]
    assert exercise["xs"] == [list("31415"), list("12479")]
    assert exercise["y"] == ["3", "8", "6", "15", "21.5"]


@pytest.mark.parametrize("command", ["key", "solve"])
def test_only_one_predictor_is_plotted_in_its_original_units(tutor, command):
    one = (command, "--x=1,2,4,7,8,10", "--y=3,7,6,12,19,24", "--transform=ln(y)")
    assert "In the original units" in tutor(*one).text
    two = tutor(*one, "--x=3,1,4,1,5,9")
    assert two.status == 0 and "In the original units" not in two.text
