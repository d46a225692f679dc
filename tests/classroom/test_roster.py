import pytest
from classroom.simulation import load, save
from classroom.small_week import HEADER, RIGHT, right

from lsq_exact.classroom.roster import read_roster

ROSTER = [
    ["student", "email", "variant"],
    ["Ann Lee", "ann1@example.org", "v01"],
    ["Ann Lee", "ann2@example.org", "v02"],
    ["Bo Núñez", "bo@example.org", "v01"],
    ["Cy Roy", "cy@example.org", "v02"],
]


@pytest.fixture(autouse=True)
def roster(week):
    return save(week / "roster.csv", ROSTER)


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee <ann@example.org>\n\nBo Roy, bo@example.org\n",
        "First name,Last name,Email address\nAnn,Lee,ann@example.org\nBo,Roy,bo@example.org",
        "Class 3\nName;E-mail\nAnn Lee;ann@example.org\nBo Roy;bo@example.org\nTotal;\n",
        "Student,ID,SIS Login ID,Section\n    Points Possible,,,\nAnn Lee,1,ann@example.org,A\n"
        'Bo Roy,2,bo@example.org,A\n"Student, Test",3,f00,A\n',
    ],
)
def test_a_roster_is_a_list_or_a_table_or_an_export(tmp_path, text):
    (tmp_path / "class.csv").write_text(text)
    students = [(each.name, each.email) for each in read_roster(tmp_path / "class.csv")]
    assert students == [("Ann Lee", "ann@example.org"), ("Bo Roy", "bo@example.org")]


@pytest.mark.parametrize("responses", ["cp1250", "utf-8", "utf-8-sig", "utf-16"])
def test_an_encoding_reaches_each_table_that_is_not_unicode(mark, tmp_path, responses):
    roster = save(tmp_path / "class.csv", [["name"], ["Jiří Dvořák"], ["Eva Černá"]], "cp1250")
    answers = save(tmp_path / "answers.csv", [HEADER, right("Jiří Dvořák", "v01")], responses)
    scores, reported = mark(answers, options=["--roster", roster, "--encoding", "cp1250"])
    assert (scores, "Nothing from Eva Černá." in reported) == ({"Jiří Dvořák": "5"}, True)
    assert "--encoding" in mark(answers, options=["--encoding", "klingon"])[1]


def test_an_encoding_reaches_the_roster_of_new_variants(tutor, tmp_path):
    (roster := tmp_path / "class.txt").write_bytes("Łucja Dąb\n".encode("cp1250"))
    tutor("variants", "2", "--roster", roster, "--encoding", "cp1250", "-o", tmp_path / "new")
    assert load(tmp_path / "new/roster.csv")[0]["student"] == "Łucja Dąb"


def test_a_blank_table_is_filled_in_and_marked(tutor, mark, week, tmp_path):
    assert tutor("mark", week, "--blank", "-o", tmp_path / "blank.csv").status == 0
    assert tutor("mark", week, "--blank", "-o", tmp_path / "blank.csv").status == 2
    rows = load(tmp_path / "blank.csv")
    filled = [[*[*row.values()][:4], *RIGHT[row["variant"]]] for row in rows[:3]]
    scores, reported = mark([list(rows[0]), *filled, list(rows[3].values())])
    names = "Ann Lee (ann1@example.org)", "Ann Lee (ann2@example.org)", "Bo Núñez"
    assert (scores, "Nothing from Cy Roy." in reported) == (dict.fromkeys(names, "5"), True)

    filled[0][3] = "BBBBBB"
    assert "Held, set on other data: Ann Lee (ann1@" in mark([list(rows[0]), *filled])[1]


def test_the_roster_supplies_variants_and_addresses_however_a_name_is_written(mark, tmp_path):
    rows = [["student", *HEADER[2:]], ["nunez, bo", *RIGHT["v01"]], ["CY ROY", *RIGHT["v02"]]]
    assert mark(rows)[0] == {"Bo Núñez": "5", "Cy Roy": "5"}
    grades = [[*row.values()][1:] for row in load(tmp_path / "out/gradebook.csv")]
    assert grades == [["bo@example.org", "", "100"], ["cy@example.org", "", "100"]]


def test_a_paper_on_another_variant_than_was_given_is_held(mark):
    scores, reported = mark([HEADER, right("Cy Roy", "v01"), right("Ann Lee", "v02")])
    assert scores == {"Ann Lee": "5"}
    assert "Held, not the variant given: Cy Roy." in reported


def test_a_gradebook_has_its_maximum(mark, tmp_path):
    rows = [HEADER, ["Bo Núñez", "v01", "0.6", "5.8"]]
    for options, grades in [
        ([], ["40"]),
        (["--out-of", 7], ["2.8"]),
        (["--gradebook", "canvas"], ["5", "2"]),
        (["--gradebook", "canvas", "--out-of", 20], ["20", "8"]),
    ]:
        mark(rows, options=[*options, "--assignment", "Week"])
        assert [row["Week"] for row in load(tmp_path / "out/gradebook.csv")] == grades
