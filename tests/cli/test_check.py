import pytest

DATA = "--x", "1,2,3,4,5", "--y", "2,4,5,4,5"


def verdicts(run):
    return {mark["quantity"]: mark["verdict"] for mark in run.json["marks"]}


def test_the_first_mistake_is_found_and_what_follows_is_credited(tutor):
    run = tutor("check", *DATA, "sxx=10", "sxy=7", "slope=0.7", "intercept=1.9")
    assert run.status == 1
    assert [line[0] for line in run.out.splitlines() if line[:1].strip()] == list("✓✗→→")
    assert "First mistake. Sxy = Σ(x − x̄)(y − ȳ) = 4 + 0 + 0 + 0 + 2 = 6" in run.text


def test_json(tutor):
    run = tutor("check", *DATA, "--json", "slope=10/6")
    (mark,) = run.json["marks"]
    assert run.json["format"] == 1
    assert mark | {"message": ""} == {
        "quantity": "slope",
        "typed": "10/6",
        "verdict": "wrong",
        "slips": ["inverted-ratio"],
        "carried_from": [],
        "message": "",
    }


def test_usual_spellings_and_words_that_the_shell_has_split(tutor):
    words = [
        "b1=.6",
        "xbar",
        "=",
        "3",
        "R^2=60%",
        "RSS=2.4",
        "a=2",
        "1/5",
        "SE(b)=.283",
        "ŷ=2.2+.6x",
    ]
    run = tutor("check", "--json", *DATA, *words)
    assert run.status == 0
    assert set(verdicts(run)) == {"slope", "mean_x", "r2", "sse", "intercept", "se_slope", "line"}


def test_a_is_the_slope_in_calculator_notation(tutor):
    run = tutor("check", "--json", *DATA, "--notation", "ax+b", "a=0.6", "b=2.2")
    assert verdicts(run) == {"slope": "exact", "intercept": "exact"}


def test_an_exercise_lends_its_names_and_its_prediction(tutor):
    run = tutor(
        "check", "2", "--json", "line=predicted score = 58.5 + 3.5(hours)", "prediction=93.5"
    )
    assert verdicts(run) == {"line": "exact", "prediction": "exact"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_page_of_work(tutor, tmp_path, encoding):
    page = tmp_path / "work.txt"
    text = "# Question 3\r\n1. b = Sxy/Sxx\r\n   = 7/10  # check\r\n\r\nx̄: 3\r\nSxy = 7\r\n"
    page.write_bytes(text.encode(encoding))
    run = tutor("check", "--json", *DATA, "--work", page)
    assert verdicts(run) == {"mean_x": "exact", "sxy": "wrong", "slope": "carried"}


def test_summary_statistics(tutor):
    given = "n=5, sum_x=15, sum_y=20, sum_xx=55, sum_xy=66"
    assert tutor("check", "--given", given, "slope=.6", "line=y=2.2+.6x").status == 0
    assert "cannot be found" in tutor("check", "--given", given, "r=.77").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*DATA, "SSR=2.4"), "write sse or explained"),
        ((*DATA, "slop=1"), "Did you mean slope"),
        ((*DATA, "prediction=5.8"), "--predict"),
        ((*DATA, "b=1", "slope=2"), "twice"),
        (DATA, "nothing to check"),
        (("slope=1",), "no data"),
        (("--x", "1,2,3", "--y", "1,2", "b=1"), "3 values"),
        (("--x", "2,2", "--y", "1,2", "b=1"), "two different x"),
        (("99", "b=1"), "no exercise 99"),
    ],
)
def test_bad_input_names_its_cause(tutor, arguments, cause):
    run = tutor("check", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_an_escape_sequence_in_an_answer_never_reaches_the_terminal(tutor):
    assert "\x1b" not in tutor("check", *DATA, "slope=\x1b[2J3").out


def test_a_result_is_never_written_over_its_input(tutor, tmp_path):
    data = tmp_path / "data.txt"
    data.write_text("1 2\n2 4\n3 5\n")
    for command in (("check", data, "b=1"), ("solve", data), ("key", data)):
        assert tutor(*command, "-o", data).status == 2
    assert data.read_text() == "1 2\n2 4\n3 5\n"


@pytest.mark.parametrize(
    "page",
    [
        "Question 3\nName: A student\n1. mean of x = 3, b = 0.6\nTherefore ŷ = 2.2 + 0.6x",
        "LinReg\ny=ax+b\na=.6\nb=2.2\nr²=.6",
        "m = 0.6\nb = 2.2",
        "Σ(x-x̄)²\t10\nΣ(x-x̄)(y-ȳ)\t6\nMSE\t0.8\nslope: b = .6",
    ],
)
def test_pages_as_students_write_them(tutor, tmp_path, page):
    (tmp_path / "work.txt").write_text(page, "utf-8")
    run = tutor("check", "--json", *DATA, "--work", tmp_path / "work.txt")
    assert (run.status, run.err) == (0, "")
    assert verdicts(run)["slope"] == "exact"


def test_a_line_that_cannot_be_checked_is_reported_and_stops_nothing(tutor, tmp_path):
    (tmp_path / "work.txt").write_text("SSR = 3.6\nb = 0.6")
    run = tutor("check", "--json", *DATA, "--work", tmp_path / "work.txt")
    assert (run.status, verdicts(run)) == (1, {"slope": "exact", "SSR": "unreadable"})
    assert "write sse or explained" in run.json["marks"][1]["message"]


def test_a_test_and_an_interval_need_no_names(tutor):
    words = "H0: β = 0", "H1: β ≠ 0", "t(6)=11.1", "p", "<", "0.001", "CI=3.5 ± 0.77"
    run = tutor("check", "2", "--json", *words)
    assert (run.status, set(verdicts(run))) == (0, {"h0", "h1", "t", "p", "slope_interval"})


def test_a_variables_letter_leaves_the_statistics_theirs(tutor):
    capital = "check", *DATA, "--json", "--y-symbol", "T", "--x-symbol", "v"
    run = tutor(*capital, "t=2.12", "T=2.2+0.6v", "Svv=10")
    assert verdicts(run) == {"sxx": "exact", "line": "exact", "t": "rounded"}
    assert (
        "could mean two things"
        in tutor("check", *DATA, "--predict", "6", "--y-symbol", "s", "s=0.894").err
    )


def test_a_long_comment_goes_under_its_answer(tutor):
    first, why, *_, worked = (
        tutor("check", *DATA, "sxx=2.5", "sxy=6").out.split("\n\n")[0].splitlines()
    )
    assert first.split() == ["✗", "Sxx", "=", "2.5", "First", "mistake."]
    assert why.startswith("  • That has been divided by n − 1.")
    assert worked == "  • Sxx = Σ(x − x̄)² = 4 + 1 + 0 + 1 + 4 = 10"


def test_sse_is_asked_about_where_a_syllabus_gives_it_the_other_meaning(tutor):
    run = tutor("check", *DATA, "--syllabus", "wooldridge", "sse=2.4")
    assert "Do you mean SSR?" in run.err
