import csv
import io
import re
from datetime import datetime
from zipfile import ZipFile

import pytest
from classroom import lms
from classroom.simulation import load, save
from classroom.small_week import HEADER, IDS, RIGHT, moodle_attempt, right
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from lsq_exact.classroom.spreadsheets import csv_text, read_table


@pytest.mark.parametrize(
    "titles",
    [
        ["1", "2", "3", "4"],
        ["Q1", "Question 2", "3.", "4) Your sentence"],
        ["b", "PREDICTION", "The residuals [residuals]", "interpret_r2: say what it means"],
        [
            "Find the slope, b",
            "Predict height when age is 6.",
            "7. List the residuals, in the order of the rows. Use commas.",
            "In one sentence, say what R2 tells you about age and height.",
        ],
    ],
)
def test_a_form_may_title_its_columns_in_several_ways(mark, titles):
    header = ["Timestamp", "1. What is your e-mail address?", "2. Variant", *titles]
    header += [f"{titles[0]} [Score]", "explore"]
    rows = [["", f"{v}@example.org", v, *answers, "0"] for v, answers in RIGHT.items()]
    scores, reported = mark([header, *rows])
    assert scores == {"v01@example.org": "5", "v02@example.org": "5"}
    assert "! " not in reported


@pytest.mark.parametrize("name", ["v02", "V02", " v2 ", "2", "02", "Variant 2", "variant v02"])
def test_a_variant_may_be_written_as_students_write_it(mark, name):
    assert mark([HEADER, ["Ann", name, *RIGHT["v02"]]])[0] == {"Ann": "5"}


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_saved_as_spreadsheets_save_it(mark, tmp_path, delimiter, encoding):
    rows = [["Week 3 answers"], [], [*HEADER, ""], right("Zoë Núñez", "v01"), [""] * 6]
    path = save(tmp_path / "saved.csv", [*rows, right("Bo", "v02")], encoding, delimiter=delimiter)
    assert mark(path)[0] == {"Zoë Núñez": "5", "Bo": "5"}


def test_bad_rows_are_reported_and_stop_nothing_else(mark, tmp_path):
    path = save(tmp_path / "bad.csv", [HEADER, right("Ann", "v01")])
    with path.open("a") as file:
        file.write('Bo,v09,1\nCy,v01,"0.6,5.8\nDi,v01,0.6\n,v01,0.6\nEd,v01,1,2,3,4,5\nFay,,0.6\n')
        csv.writer(file).writerow(right("Gus", "v02"))
    scores, reported = mark(path)
    assert scores == {"Ann": "5", "Di": "1", "Gus": "5"}
    assert [row["student"] for row in load(tmp_path / "out/review.csv")] == ["Bo", "Fay"]
    summary = lms.plain((tmp_path / "out/summary.html").read_text(encoding="utf-8"))
    for words in (reported, summary):
        assert re.findall(r"row (\d)\) is not marked", words) == list("467")
    assert "'v09' is an unknown variant" in summary


def test_the_summary_counts_rounding_as_right_and_only_mistakes_as_carried(tutor, tmp_path):
    (exercise := tmp_path / "thirds.toml").write_text(
        'format = 1\ntitle = "T"\nx = { values = [1, 2, 4] }\ny = { values = [3, 4, 8] }\n'
        'steps = [{ ask = "slope" }, { ask = "intercept" }]\n'
    )
    # 5 − 1.71 × 2.33 twice, and then 5 − 3 × 7/3.
    rows = [["Ann", "1.71", "1.02"], ["Bo", "12/7", "1.02"], ["Cy", "3", "-2"]]
    path = save(tmp_path / "class.csv", [["student", "slope", "intercept"], *rows])
    tutor("mark", exercise, path, "-o", tmp_path / "out")
    summary = (tmp_path / "out/summary.html").read_text(encoding="utf-8")
    row = summary.split("2. intercept")[1]
    assert re.findall(r"<td[^>]*>(\d*)</td>", row) == ["2", "1", "", "", "", ""]


def test_blanks_score_nothing_and_need_no_review(mark, tmp_path):
    assert mark([HEADER, ["Ann", "v01", "", " ", "-", ""]])[0] == {"Ann": "0"}
    (row,) = load(tmp_path / "out/marks.csv")
    assert [row[name] for name in ("needs_review", *IDS)] == ["0"] * 5


def test_columns_that_are_missing_or_unknown_are_reported(mark):
    rows = [["student", "variant", "slope", "predicton"], ["Ann", "v01", "0.6", "1"]]
    assert mark([row[:3] for row in rows])[0] == {"Ann": "1"}
    scores, reported = mark(rows)
    assert scores == {}
    assert "'predicton' matches no question" in reported
    assert "no column for prediction, residuals, interpret_r2" in reported


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([["x", "y"], ["1", "2"]], "no header that names a student and a question"),
        ([], "no header"),
        ([HEADER], "No row could be marked"),
        ([HEADER, ["Ann", "v77", "1"]], "'v77' is an unknown variant"),
        ([["student", "slope"], ["Ann", "1"]], "Add a column headed variant"),
        ([["Surname", "Response 1"], ["Lee", "part 1: 1"]], "“question text” ticked"),
        ([[*HEADER, "Q1"], right("Ann", "v01")], "Two columns answer the question slope"),
    ],
)
def test_a_file_that_cannot_be_marked_is_refused_with_the_cause(mark, tmp_path, table, message):
    assert message in mark(table)[1]
    assert not (tmp_path / "out").exists()


def test_one_of_a_students_submissions_counts_and_the_rest_are_reported(mark):
    rows = [
        ["Timestamp", "Email Address", *HEADER],
        ["2026/03/04 1:05:00 PM GMT", "ann@example.org", "Ann", "v01", "0.6"],
        ["2026/03/04 9:05:00 AM GMT", "ANN@example.org", *right("Ann", "v02")],
    ]
    scores, reported = mark(rows)
    assert (scores, "Ann has a repeated submission" in reported) == ({"Ann": "1"}, True)
    assert mark(rows, options=["--attempt", "first"])[0] == {"Ann": "5"}
    twice = [HEADER, right("Bo", "v01")], [HEADER, ["Bo", "v01", "0.6"]]
    assert mark(*twice)[0] == {}
    assert mark(*twice, options=["--attempt", "last"])[0] == {"Bo": "1"}


def test_a_class_large_enough_to_share_among_cores_keeps_each_students_own_mark(mark):
    rows = [[f"s{n}", f"v0{1 + n % 2}", "0.6" if n % 3 else "1.2"] for n in range(250)]
    expected = [(f"s{n}", str(int(bool(n % 3) != bool(n % 2)))) for n in range(250)]
    assert list(mark([HEADER, *rows])[0].items()) == expected


def test_no_name_collides_with_another_or_chooses_a_path(mark, tmp_path):
    names = ["Ann Lee", "ann lee", "../../up", "/etc/x", "..", "CON", "李雷", "<b>x", "n" * 999]
    scores, _ = mark([HEADER, *(right(name, "v01") for name in names), right("Ann Lee", "v02")])
    assert list(scores) == ["Ann Lee (v01)", *names[1:], "Ann Lee (v02)"]
    pages = list((tmp_path / "out/feedback").iterdir())
    assert len({page.name.casefold() for page in pages}) == len(scores)
    assert set(tmp_path.rglob("*.html")) == {*pages, tmp_path / "out/summary.html"}
    assert not any("<b>x" in page.read_text(encoding="utf-8") for page in pages)


def test_namesakes_are_told_apart_by_their_ids(mark):
    rows = [["Student ID", *HEADER], ["1", *right("Ann", "v01")], ["2.0", "Ann", "v01"]]
    assert mark(rows)[0] == {"Ann (1)": "5", "Ann (2)": "0"}


def test_a_fraction_that_a_spreadsheet_made_a_date_goes_to_review(mark, tmp_path):
    book = Workbook()
    for row in (HEADER, ["Ann", "v01", datetime(2026, 3, 5)], ["Bo", "v01", "05-Mar"]):
        book.active.append(row)
    book.save(tmp_path / "dates.xlsx")
    mark(tmp_path / "dates.xlsx")
    assert ["into a date" in row["reason"] for row in load(tmp_path / "out/review.csv")] == [
        True
    ] * 2


def test_a_moodle_attempt_in_progress_does_not_replace_a_finished_one(mark, moodle_items):
    cloze, _, essay, _ = moodle_items
    finished = lms.moodle_export([moodle_attempt(cloze, essay)])
    begun = lms.moodle_export([moodle_attempt(cloze, essay, entries=[""] * 7)], "In progress")
    assert mark(finished + begun[1:])[0] == {"Ann Lee": "5"}
    assert "Held, no answers in the download: Ann Lee" in mark(begun)[1]
    awaiting_grading = lms.moodle_export([moodle_attempt(cloze, essay)], "Submitted")
    assert mark(finished + awaiting_grading[1:])[0] == {}


@pytest.mark.parametrize("state", ["Not started", "Overdue", "Never submitted", "Submitted", ""])
def test_a_moodle_attempt_that_is_not_graded_is_held(mark, moodle_items, state):
    scores, reported = mark(lms.moodle_export([moodle_attempt(*moodle_items[::2])], state))
    assert (scores, "Held, no answers in the download: Ann Lee" in reported) == ({}, True)


def test_a_moodle_student_with_no_attempt_gets_no_mark(mark, moodle_items, week):
    (week / "v02.toml").unlink()
    rows = lms.moodle_export([moodle_attempt(*moodle_items[::2])])
    scores, reported = mark([*rows, ["Lee", "Bo", "bo@example.org", *["-"] * (len(rows[0]) - 3)]])
    assert (scores, "row 3) has no attempt" in reported) == ({"Ann Lee": "5"}, True)


def test_a_moodle_question_may_be_renumbered(mark, moodle_items):
    header, row = lms.moodle_export([moodle_attempt(*moodle_items[::2])])
    assert mark([[re.sub(" 2$", " 2a", title) for title in header], row])[0] == {"Ann Lee": "5"}


def test_an_essay_on_the_students_own_data_and_not_those_drawn_waits(mark, tutor, week, tmp_path):
    (week / "v02.toml").write_text((week / "v02.toml").read_text().replace("[4, 8,", "[9, 8,"))
    tutor("quiz", week, "--to", "moodle", "-o", tmp_path / "quiz.xml")
    cloze, _, _, other_essay = lms.moodle_items(tmp_path / "quiz.xml")
    assert mark(lms.moodle_export([moodle_attempt(cloze, other_essay)]))[0] == {}
    (row,) = load(tmp_path / "out/review.csv")
    assert (row["question"], row["suggested"]) == ("interpret_r2", "2")


def test_a_quiz_holds_answers_to_the_places_that_it_asked_for(mark, moodle_items, week):
    entries = ["0.6", "6", "-0.8", "0.6", "1", "-0.6", "-0.2"]
    rows = lms.moodle_export([moodle_attempt(*moodle_items[::2], entries=entries)])
    assert mark(rows)[0] == {}
    (week / "marking.toml").write_text("places = 0")
    assert mark(rows)[0] == {"Ann Lee": "5"}


def test_googles_own_download_is_a_zip_with_usernames(mark, tmp_path):
    rows = [["Timestamp", "Username", *HEADER[1:]], ["", *right("ann@example.org", "v01")]]
    with ZipFile(tmp_path / "Week 3.csv.zip", "w") as archive:
        archive.write(save(tmp_path / "inside.csv", rows), "Week 3.csv")
    assert mark(tmp_path / "Week 3.csv.zip")[0] == {"ann@example.org": "5"}
    assert load(tmp_path / "out/gradebook.csv")[0]["Email address"] == "ann@example.org"


def test_a_pattern_is_expanded_where_the_shell_has_not_done_it(mark, tmp_path):
    for name in ("Ann", "Bo"):
        save(tmp_path / f"{name}.csv", [HEADER, right(name, "v01")])
    assert mark(tmp_path / "*.csv")[0] == {"Ann": "5", "Bo": "5"}


@pytest.mark.parametrize("label", ["Total", "Class average", "MEAN:"])
def test_a_row_of_totals_is_no_student(mark, label):
    assert mark([HEADER, right("Ann", "v01"), [label, "", "1", "1"]])[0] == {"Ann": "5"}


def test_no_escape_character_reaches_a_file_or_the_terminal(mark, tmp_path):
    evil = "\x1b[2J\x9b\x07\u202e"
    _, reported = mark([[*HEADER, evil], [f"A{evil}", "v01", f"x{evil}"], ["Bo", f"v{evil}", "1"]])
    written = [path.read_text("utf-8") for path in (tmp_path / "out").rglob("*.*")]
    assert len(written) > 5
    assert not re.search("[\x1b\x9b\x07\u202e]", "".join([reported, *written]))


def test_moodle_responses_to_other_variants_never_pass_for_blanks(mark, moodle_items, week):
    cloze, other_cloze, essay, other_essay = moodle_items
    (week / "v02.toml").unlink()
    attempts = [
        moodle_attempt(cloze, other_essay),
        moodle_attempt(other_cloze, essay, "Bo"),
        moodle_attempt(cloze, essay, "Cy", entries=["0.6", "5.8"]),
        moodle_attempt(cloze, essay, "Di", entries=["0,60", "5.80", "-0.8", *[""] * 4]),
    ]
    scores, reported = mark(lms.moodle_export(attempts))
    assert scores == {"Di Lee": "4"}
    assert "Held, unknown variant: Bo Lee" in reported
    assert "2 parts where v01 has 7" in reported
    waiting = [(row["student"], row["question"]) for row in load(week.parent / "out/review.csv")]
    assert waiting == [("Bo Lee", "whole paper"), ("Ann Lee", "interpret_r2")]


def test_one_variant_needs_no_question_text_from_moodle(mark, moodle_items, week):
    (week / "v02.toml").unlink()
    rows = lms.moodle_export([moodle_attempt(*moodle_items[::2])])
    kept = [index for index, title in enumerate(rows[0]) if not title.startswith("Question")]
    assert mark([[row[index] for index in kept] for row in rows])[0] == {"Ann Lee": "5"}


def test_bare_data_and_a_folder_of_responses_can_be_marked(tutor, tmp_path):
    (tmp_path / "in").mkdir()
    save(tmp_path / "in/a.csv", [["student", "slope"], ["Ann", "0.6"]])
    save(tmp_path / "in/b.xlsx", [["student", "slope"], ["Bo", "0.7"]])
    tutor("mark", "--x", "1,2,3,4,5", "--y", "2,4,5,4,5", tmp_path / "in", "-o", tmp_path / "out")
    assert [row["slope"] for row in load(tmp_path / "out/marks.csv")] == ["1", "0"]


@given(st.lists(st.text("=+-@'\"1/.,;a \n", min_size=1).map(str.strip).filter(bool), min_size=1))
def test_no_cell_is_a_formula_and_each_is_read_back(tmp_path_factory, cells):
    text = csv_text([("h", "k"), *(("x", cell) for cell in cells)])
    for _, cell in csv.reader(io.StringIO(text)):
        assert cell[0] not in "=+-@" or re.fullmatch(r"-[\d.]+", cell)
    (path := tmp_path_factory.getbasetemp() / "cells.csv").write_bytes(text.encode())
    sheet = read_table(path, lambda row: row == ["h", "k"])
    assert [line.cells[1] for line in sheet.lines] == cells
