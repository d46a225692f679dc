"""Who gets which paper, and how papers are printed."""

import re
import shutil
import subprocess
from fractions import Fraction

import pytest

CLASS = (
    "name,email\nAnn Lee,ann@example.edu\nИван Петров,ivan@example.edu\nAnn Lee,al@example.edu\n"
)
NAMES = ["Ann Lee (ann@example.edu)", "Иван Петров", "Ann Lee (al@example.edu)"]
EXAM = """
format = 1
title = "Springs"
x = { name = "load", values = [1, 2, 4, 7, 9] }
y = { name = "stretch", values = [3, 8, 6, 15, 22] }
steps = [
  { essay = true, prompt = "Plot the data.", grid = true, part = "a", points = 2 },
  { ask = "slope", part = "b", points = 3, digits = 3, tolerance = "1%" },
  { ask = "r", places = 2 },
  { essay = true, prompt = "Is a line fit for the job?", answer = "Yes: no curve shows." },
]
"""


@pytest.fixture
def week(tutor, tmp_path):
    """Makes a folder of variants for the class."""
    (tmp_path / "class.csv").write_text(CLASS, encoding="utf-8")

    def make(exercise=2, *options, name="week"):
        roster = "--roster", tmp_path / "class.csv"
        run = tutor("variants", exercise, "--seed", 1, *roster, "-o", tmp_path / name, *options)
        assert run.status == 0, run.err
        return tmp_path / name

    return make


@pytest.fixture
def pages(tutor, tmp_path):
    """The text of each page of a command's PDF."""
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")

    def printed(*arguments):
        assert tutor(*arguments, "-o", tmp_path / "out.pdf").status == 0
        done = subprocess.run(["pdftotext", tmp_path / "out.pdf", "-"], capture_output=True)
        return [" ".join(page.split()) for page in done.stdout.decode().split("\f")[:-1]]

    return printed


def sheets(tutor, *arguments):
    found = tutor("worksheet", *arguments, "--json").json["exercises"]
    return [(sheet.get("student"), sheet["id"]) for sheet in found]


def test_a_roster_gives_each_student_a_variant_and_a_named_sheet(tutor, week):
    assert sheets(tutor, week()) == list(zip(NAMES, ["v01", "v02", "v03"], strict=True))


def test_fewer_variants_go_round_again_and_more_are_spares(tutor, week):
    few, many = week(2, "--count", 2), week(2, "--count", 4, name="many")
    assert [variant for _, variant in sheets(tutor, few)] == ["v01", "v02", "v01"]
    assert len(tutor("key", few, "--json").json["exercises"]) == 2
    assert sheets(tutor, many)[3:] == [(None, "v04")]


def test_a_stale_roster_goes_but_the_teachers_own_is_kept(tutor, week):
    folder = week()
    tutor("variants", 2, "--count", 1, "-o", folder, "--force")
    assert [path.name for path in folder.iterdir()] == ["v01.toml"]
    (folder / "roster.csv").write_text("name,notes\nBo,needs large print\n")
    assert sheets(tutor, week(2, "--force"))[0] == (NAMES[0], "v01")
    assert "large print" in (folder / "roster-kept-1.csv").read_text()


def test_a_roster_that_names_a_missing_variant_is_refused(tutor, week):
    ((folder := week()) / "v02.toml").unlink()
    assert "Иван Петров the variant 'v02'" in tutor("worksheet", folder).err


def test_every_page_names_its_student_and_the_numbers_and_duplex_starts_a_sheet(tutor, week, pages):
    folder = week()
    codes = [each["fingerprint"] for each in tutor("key", folder, "--json").json["exercises"]]
    printed = pages("worksheet", folder, "--duplex", "--header", "STAT 101")
    starts = [number for number, page in enumerate(printed) if page.startswith("STAT 101")]
    assert starts == [0, 4, 8]
    for start, name, code in zip(starts, NAMES, codes, strict=True):
        assert all(name in page and code in page for page in printed[start : start + 3])
    assert printed[3] == printed[7] == ""


@pytest.mark.parametrize(("size", "box"), [("a4", b"595.2"), ("letter", b"612")])
def test_a_compact_sheet_takes_one_page(tmp_path, week, pages, size, box):
    assert len(pages("worksheet", week(), "--compact", "--paper", size)) == 3
    assert re.search(rb"/MediaBox ?\[0 0 " + box, (tmp_path / "out.pdf").read_bytes())


def test_several_exercises_make_one_paper_for_each_student(tutor, week):
    sources = week(), week(8, "--count", 2, name="other"), 3
    assert sheets(tutor, *sources, "--together")[6:] == [(NAMES[2], v) for v in ("v03", "v01", "3")]
    page = tutor("worksheet", *sources, "--together").text
    totals = list(map(int, re.findall(r", out of (\d+)", page)))
    assert page.count("Name:") == page.count(f"out of {sum(totals[:3])} points in all") == 3


def test_the_grid_alone_has_each_students_answers_and_no_working(tutor, week, pages):
    folder = week()
    (page,) = pages("key", folder, "--answers")
    assert all(name in page for name in NAMES)
    assert "=" not in page
    for key in tutor("key", folder, "--json").json["exercises"]:
        slope = next(each["answer"] for each in key["questions"] if each["id"] == "slope")
        assert f"{float(Fraction(slope)):g}" in page.split()


def test_a_set_prints_a_marking_guide_once(tutor, week):
    page = tutor("key", week()).text
    assert (page.count("Lacks the idea"), page.count("guide is at the front")) == (1, 3)


def test_parts_points_precision_essays_and_graph_paper(tutor, tmp_path):
    (exam := tmp_path / "exam.toml").write_text(EXAM)
    sheet, key = (tutor(command, exam).text for command in ("worksheet", "key"))
    assert "1(a) Plot the data. [2 points]" in sheet
    assert "Give answers to 3 significant figures unless" in sheet
    assert "1(b) Find the slope, b. [3 points]" in sheet
    assert "Give it to 2 decimal places" in sheet
    assert "●" not in sheet
    assert "no curve" not in sheet
    # Sxy = 97.6, Sxx = 45.2 and Syy = 234.8.
    assert "To 3 significant figures: 2.16 Allow 1% either way." in key
    assert "To 2 decimal places: 0.95" in key
    assert "Yes: no curve shows." in key


def test_a_long_data_table_splits_into_parts_whose_columns_line_up(tutor):
    data = "--x", ",".join(map(str, range(1, 30))), "--y", ",".join(str(n**2) for n in range(29))
    strips = re.findall(r"^ *x +\d.*", tutor("worksheet", *data).out, re.MULTILINE)
    ends = [[cell.end() for cell in re.finditer(r"\d+", strip)] for strip in strips]
    assert sum(map(len, ends)) == 29
    assert len(ends) > 1
    assert all(each == ends[0][: len(each)] for each in ends)
