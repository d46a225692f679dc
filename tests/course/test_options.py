"""Every option has its key in a file, and every source gets standard questions that suit it."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from lsq_exact.course.loading import load_file, load_folder, load_number, load_text
from lsq_exact.course.saving import exercise_text
from lsq_exact.course.schema import DataEntry
from lsq_exact.exact.printing import show
from lsq_exact.regression.settings import SETTING_NAMES

X, Y = "--x 1,2,4,7,8,10", "--y 3,7,6,12,19,24"
VALUES = "x.values = [1, 2, 4, 7, 8, 10]\ny.values = [3, 7, 6, 12, 19, 24]\n"
PRINTOUT = """\
Predictor   Coef  SE Coef     T      P
Constant   12.40     1.50  8.27  0.000
dose       1.850    0.620  2.98  0.014

S = 2.31   R-Sq = 47.1%
"""
# The options, the same as keys, and the ids of some questions that they bring.
CASES = {
    "degree": (
        f"{X} {Y} --degree 2 --predict 3 --predict 5",
        VALUES + "degree = 2\npredict = [3, 5]",
        "b2 b0 prediction_2 adjusted_r2",
    ),
    "origin": (
        f"{X} {Y} --no-intercept --row 2",
        VALUES + "intercept = false\nrow = 2",
        "sum_xy slope residual interpret_residual",
    ),
    "predictors": (
        f"{X} --x a,b,a,b,b,a {Y} --predict 3,b --observed 4 --alternative greater",
        'x = [{ values = [1, 2, 4, 7, 8, 10] }, { values = ["a", "b", "a", "b", "b", "a"] }]\n'
        'y.values = [3, 7, 6, 12, 19, 24]\npredict = [3, "b"]\nobserved = 4\n'
        'alternative = "greater"',
        "b2 residual t_b2 b2_interval",
    ),
    "logs": (
        f"{X} {Y} --transform ln(y) --transform ln(x) --predict 3",
        VALUES + 'transform = ["ln(y)", "ln(x)"]\npredict = 3',
        "original_line original_prediction interpret_slope",
    ),
    "coding": (
        f"{X} {Y} --transform p=(x-2)/5 --syllabus a-level --numbers decimal",
        VALUES + 'transform = "p=(x-2)/5"\nsyllabus = "a-level"\nnumbers = "decimal"',
        "sum_xy original_line",
    ),
    "groups": (
        f"--x 0,0,0,1,1,1 {Y} --groups old,new --null 2 --alternative greater --level 90",
        'x.values = [0, 0, 0, 1, 1, 1]\ny.values = [3, 7, 6, 12, 19, 24]\ngroups = ["old", "new"]\n'
        'null = 2\nalternative = "greater"\nlevel = 0.9',
        "hypothesis_null p interpret_conclusion slope_interval interpret_interval",
    ),
    "symbols": (
        f"{X} {Y} --x-symbol w --y-symbol T --syllabus ib",
        VALUES + 'x.symbol = "w"\ny.symbol = "T"\nsyllabus = "ib"',
        "sxx line",
    ),
    "given": (
        "--given n=10,sxx=40,sxy=30,ssr=17 --syllabus wooldridge",
        'given = { n = 10, sxx = 40, sxy = 30, sse = 17 }\nsyllabus = "wooldridge"',
        "slope r2 s t p",
    ),
    "printout": (
        "--printout output.txt --given n=12 --predict 3",
        f'printout = """\n{PRINTOUT}"""\ngiven.n = 12\npredict = 3',
        "line prediction r interpret_conclusion slope_interval",
    ),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("output.txt").write_text(PRINTOUT, encoding="utf-8")


def written(keys):
    (path := Path("mine.toml")).write_text(f'format = 1\ntitle = "T"\n{keys}\n', encoding="utf-8")
    return path


def asked(exercise):
    return [(q.id, q.prompt, q.answer(), q.precision) for q in exercise.questions]


def key(tutor, *source):
    run = tutor("key", *source, "--json")
    assert run.status == 0, run.err
    return run.json["exercises"][0]["questions"]


def test_every_setting_has_its_key():
    assert set(SETTING_NAMES) <= DataEntry.__dataclass_fields__.keys()


@pytest.mark.parametrize("case", CASES)
def test_keys_mean_what_the_options_do_and_survive_saving(tutor, case):
    options, keys, ids = CASES[case]
    questions = key(tutor, *options.split())
    assert key(tutor, written(keys)) == questions
    assert set(ids.split()) <= {each["id"] for each in questions}
    exercise = load_file(written(keys))
    again = load_text(exercise_text(exercise), Path("copy.toml"))
    assert (asked(again), again.fingerprint) == (asked(exercise), exercise.fingerprint)
    assert again.problem.settings.numbers == exercise.problem.settings.numbers


@pytest.mark.parametrize("case", CASES)
def test_the_key_earns_full_marks_in_a_lesson_that_is_left_and_resumed(tutor, case):
    options = CASES[case][0].split()
    first, *rest = (each["answer"] for each in key(tutor, *options))
    tutor("exercise", *options, stdin=f"hint\n{first}\nquit\n")
    run = tutor("exercise", *options, "--report", "report.json", stdin="\n".join(rest) + "\n")
    report = json.loads(Path("report.json").read_text("utf-8"))
    assert report["score"] == report["out_of"], run.out


@pytest.mark.parametrize("case", CASES)
def test_variants_keep_the_options_and_go_on_paper_and_into_quizzes(tutor, case):
    options = CASES[case][0].split()
    assert tutor("variants", *options, "--count", 2, "--seed", 1, "-o", "set").status == 0
    for command in ("worksheet set", "key set", "quiz set --to moodle -o quiz.xml"):
        run = tutor(*command.split())
        assert run.status == 0, run.err
    for variant in load_folder(Path("set")):
        assert [q.id for q in variant.questions] == [q["id"] for q in key(tutor, *options)]
        for question in (each for each in variant.questions if each.boxes):
            gaps = [f"{box.key(box.value):f}" for box in question.boxes]
            assert question.judge(question.joined(gaps)).points == question.points, question.id


@pytest.mark.parametrize(
    ("given", "ids"),
    [
        ("sse = 25, n = 8", ["s"]),
        ("r = 0.8, n = 12", ["r2", "interpret_r2", "t", "p", "interpret_conclusion"]),
        ("slope = 2, intercept = 5, mean_y = 9", ["line", "interpret_slope"]),
        ("sxx = 10, sxy = 6, syy = 8", "slope sse sst r r2 interpret_slope interpret_r2".split()),
    ],
)
def test_statistics_get_only_the_questions_that_they_allow(given, ids):
    assert [q.id for q in load_file(written(f"given = {{ {given} }}")).questions] == ids


def test_hints_on_statistics_do_not_speak_of_rows():
    given = "n = 5, sum_x = 15, sum_y = 20, sum_xx = 55, sum_xy = 67, sum_yy = 96"
    questions = load_file(written(f"given = {{ {given} }}")).questions
    hints = [h if isinstance(h, str) else show(h) for q in questions[:6] for h in q.hints()]
    assert hints[0] == "Work it out from Σx², Σx and n."
    assert not any(word in hint for hint in hints for word in ("each x", "row", "each residual"))


def test_a_printout_is_shown_as_it_was_pasted(tutor):
    sheet = tutor("worksheet", "--printout", "output.txt", "--given", "n=12").out
    assert "dose       1.850    0.620  2.98  0.014" in sheet


def test_a_steps_own_test_sets_aside_the_printed_figures_that_it_outdates():
    steps = '[[steps]]\nask = "p"\nalternative = "greater"\n[[steps]]\nask = "t"\nnull = 1\n'
    p, t = load_file(written(CASES["printout"][1] + "\n" + steps)).questions
    assert [p.judge(typed).points for typed in ("0.0069", "0.014")] == [1, 0]
    assert [t.judge(typed).points for typed in ("1.37", "2.98")] == [1, 0]


@pytest.mark.parametrize("numbers", ["exact", "decimal"])
def test_a_keys_answers_are_exact_however_pages_write_numbers(tutor, numbers):
    answers = {q["id"]: q["answer"] for q in key(tutor, *f"{X} {Y} --numbers {numbers}".split())}
    assert (answers["slope"], answers["line"]) == ("83/38", "y = 7/38 + (83/38)x")
    assert answers["residuals"].startswith("12/19, 93/38")


def test_a_value_is_printed_on_a_worksheet_unless_it_is_asked_for(tutor):
    story = 'story = "Use {sum_xx}, {slope} and {sst}."\n'
    path = written(VALUES + story + '[[steps]]\nask = "line"\n[[steps]]\nask = "syy"')
    assert "Use 234, b and SST." in tutor("worksheet", path).text


@pytest.mark.parametrize("number", [8, 13])
def test_the_courses_words_follow_another_level(tutor, number):
    lesson = tutor("exercise", number, "--level", 80, stdin="why\nhint\nskip\n" * 20).text
    for words in (lesson, tutor("key", number, "--level", 80).text):
        assert "80%" in words
        assert not re.search(r"\b95\b|in twenty|below 0\.05", words)


def test_a_t_table_is_for_the_level_in_use(tutor):
    entries = [f"{stats.t.ppf(0.95, df):.3f} at {df}" for df in (5, 6, 7, 8)]
    words = tutor("worksheet", 8, "--level", 90).text
    assert all(each in words for each in (*entries, f"{stats.norm.ppf(0.95):.3f} at infinitely"))


@pytest.mark.parametrize(
    "line",
    [
        "exercise 2 --degree 2",
        "key 9 --no-intercept",
        "worksheet 4 --transform ln(y)",
        "key 8 --alternative greater",
        "exercise 13 --null 1",
        "key 14 --row 2",
    ],
)
def test_an_option_that_would_make_an_exercises_words_false_is_refused_in_a_sentence(tutor, line):
    run = tutor(*line.split())
    (sentence,) = run.err.splitlines()
    assert run.status == 2 and line.split()[2] in sentence and "solve" in sentence


def test_an_option_is_honoured_if_it_changes_nothing_or_no_words_depend_on_it(tutor):
    assert key(tutor, 13, "--alternative", "less", "--degree", 1, "--null", 0) == key(tutor, 13)
    path = written(VALUES + '[[steps]]\nhypothesis = "alternative"')
    assert ">" in key(tutor, path, "--alternative", "greater")[0]["answer"]


def test_an_exercises_data_can_be_solved_and_checked_under_any_model(tutor):
    data = load_number(2).problem.data
    b2 = np.polyfit(np.array(list(data.x), float), np.array(list(data.y), float), 2)[0]
    assert f"{-b2:.4f}" in tutor("solve", 2, "--degree", 2).out
    assert tutor("check", 2, "--degree", 2, f"b2={b2:.5f}").status == 0
