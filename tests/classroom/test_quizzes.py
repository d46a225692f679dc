import base64
import re
from decimal import Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from classroom import lms
from classroom.simulation import load, save, write_variants
from hypothesis import given
from hypothesis import strategies as st

from lsq_exact.classroom.systems.moodle.cloze import gaps_html
from lsq_exact.course.loading import course_files, load_number
from lsq_exact.questions.choice import ChoiceQuestion
from lsq_exact.questions.question import Choice

every_exercise = pytest.mark.parametrize("number", course_files())

XY = "--x 1,2,3,4,5,6 --y 2,4,5,4,7,11"
MANY = ",".join(map(str, range(300)))
AWKWARD = r"""
format = 1
id = "a;b"
title = "In/out <b> & ]]>"
story = '{1:NUMERICAL:=5} {#1} <script>x</script> costs $5 or $6 ]]> \(a\)'
x = { name = "x}~#", values = [1, 2, 4] }
y = { name = "<i>y", values = [2, 3, 9] }

[[steps]]
ask = "mean_x"

[[steps]]
prompt = "Which?"
choices = [
  { text = '= a} ~ #1 \', why = '<b>50% } ~ # \', right = true },
  { text = "b & c; d", why = "No." },
]

[[steps]]
interpret = "slope"
"""


@pytest.fixture
def export(tutor, tmp_path):
    def run(system, *source):
        path = tmp_path / {"moodle": "quiz.xml", "canvas": "quiz.zip"}[system]
        done = tutor("quiz", *source, "--to", system, "-o", path)
        assert done.status == 0, done.err
        return path

    return run


def marks_for(tutor, tmp_path, source, rows):
    run = tutor("mark", source, save(tmp_path / "responses.csv", rows), "-o", tmp_path / "out")
    assert (run.status, "! " in run.err) == (0, False), run.err
    return [(row["score"], row["out_of"]) for row in load(tmp_path / "out/marks.csv")]


def model_answer(exercise, item):
    name = re.search(r"\[Variant .*?; ([\w.-]+)", item.stem)[1]
    return next(q.answer() for q in exercise.questions if q.id == name)


def moodle_attempt(exercise, items):
    return [
        (item, lms.cloze_response(gap.right_answer for gap in item.gaps))
        if item.kind == "cloze"
        else (item, model_answer(exercise, item))
        for item in items
    ]


@every_exercise
def test_moodle_answers_that_its_keys_accept_come_back_as_full_marks(
    tutor, export, tmp_path, number
):
    exercise, items = load_number(number), lms.moodle_items(export("moodle", number))
    assert [item.kind for item in items] == ["cloze"] + ["essay"] * (len(items) - 1)
    assert all(item.category.startswith("$course$/") for item in items)
    assert len({item.category for item in items}) == len(items)
    assert all(item.node.findtext("generalfeedback/text") for item in items)
    assert all(item.node.findtext("graderinfo/text") for item in items[1:])
    for gap in items[0].gaps:
        assert sum(option.right for option in gap.options) == 1
        assert gap.grade(gap.right_answer).right
        if gap.kind == "NUMERICAL":
            step = lms.last_place(gap.right_answer)
            assert gap.options[0].right
            assert gap.options[-1].text == "*"
            assert Decimal(gap.options[0].text.split(":")[1]) == step / 2
            assert not gap.grade(f"{Decimal(gap.right_answer) + step:f}").right
            assert gap.grade("123456789.5") is gap.options[-1]
    files = {file.get("name"): file.text for file in items[0].node.iterfind("questiontext/file")}
    assert re.findall(r'src="@@PLUGINFILE@@/(.*?)"', items[0].stem) == list(files)
    for content in files.values():
        assert ElementTree.fromstring(base64.b64decode(content)).tag.endswith("svg")

    rows = lms.moodle_export([("A", "B", "a@example.org", moodle_attempt(exercise, items))])
    assert marks_for(tutor, tmp_path, number, rows) == [(str(exercise.out_of),) * 2]


@every_exercise
def test_canvas_answers_that_its_keys_accept_come_back_as_full_marks(
    tutor, export, tmp_path, number
):
    exercise, path = load_number(number), export("canvas", number)
    ((items, settings),) = lms.canvas_quizzes(path)
    points = sum(Decimal(item.field("points_possible")) for item in items)
    assert points == Decimal(settings.findtext("points_possible")) == exercise.out_of
    assert len({item.node.get("ident") for item in items}) == len(items)
    for item in (each for each in items if each.kind == "numerical_question"):
        (low,), (high,) = (list(item.node.iter(end)) for end in ("vargte", "varlte"))
        assert len(list(item.node.iter("varequal"))) == 1
        assert Decimal(low.text) <= Decimal(item.right_answer) <= Decimal(high.text)
        assert Decimal(high.text) - Decimal(low.text) == lms.last_place(item.right_answer)
    pictures = re.findall(r'FILEBASE%24/(.*?)"', "".join(item.stem for item in items))
    assert set(pictures) <= set(ZipFile(path).namelist())

    responses = [
        model_answer(exercise, item)
        if item.kind == "essay_question"
        else lms.as_canvas_keeps(item.right_answer)
        for item in items
        if item.kind != "text_only_question"
    ]
    rows = lms.canvas_export(items, [("A B", 1, responses)])
    assert marks_for(tutor, tmp_path, number, rows) == [(str(exercise.out_of),) * 2]


@pytest.mark.parametrize(
    "source",
    [
        f"{XY} --degree 2 --predict 7",
        f"{XY} --no-intercept --predict 7 --predict 8",
        f"{XY} --x 3,1,4,1,5,9",
        f"{XY} --transform ln(y) --predict 7",
        f"{XY} --row 2 --alternative greater --null 1 --level 90% --syllabus a-level",
        "--given slope=2.1,se_slope=0.7,n=12",
    ],
)
def test_every_model_and_source_goes_through_both_systems(tutor, export, tmp_path, source):
    source = source.split()
    (key,) = tutor("key", *source, "--json").json["exercises"]
    written = {question["id"]: question["answer"] for question in key["questions"]}

    def typed(item):
        if item.kind == "cloze":
            return lms.cloze_response(gap.right_answer for gap in item.gaps)
        if item.kind == "numerical_question":
            return lms.as_canvas_keeps(item.right_answer)
        return written[re.search(r"\[Variant .*?; ([\w.-]+)", item.stem)[1]]

    drawn = [(item, typed(item)) for item in lms.moodle_items(export("moodle", *source))]
    ((items, _),) = lms.canvas_quizzes(export("canvas", *source))
    responses = [typed(item) for item in items if item.kind != "text_only_question"]
    (tmp_path / "in").mkdir()
    save(tmp_path / "in/m.csv", lms.moodle_export([("A", "B", "a@example.org", drawn)]))
    save(tmp_path / "in/c.csv", lms.canvas_export(items, [("C D", 1, responses)]))
    assert tutor("mark", *source, tmp_path / "in", "-o", tmp_path / "out").status == 0
    assert [row["score"] == row["out_of"] for row in load(tmp_path / "out/marks.csv")] == [True] * 2


def test_the_keys_and_slips_are_those_of_the_hand_calculation(export):
    cloze, essay = lms.moodle_items(export("moodle", 1))
    assert [float(gap.right_answer) for gap in cloze.gaps if gap.kind == "NUMERICAL"] == [
        *(5, 15, 20, 15, 55, 66, 3, 4, 10, 6, 0.6, 2.2, 2.2, 0.6, 5.8),
        *(2.8, 3.4, 4, 4.6, 5.2, -0.8, 0.6, 1, -0.6, -0.2, 2.4, 6, 0.6),
    ]
    slope, first_fitted = cloze.gaps[10], cloze.gaps[15]
    assert "upside down" in slope.grade("1.667").feedback
    assert slope.weight == 5 * first_fitted.weight
    assert "not as a fraction or a percentage" in cloze.words
    assert "R² is 0.6." in essay.words
    assert "lies on or near the line" in essay.node.findtext("graderinfo/text")


def test_a_stem_gives_no_answer_away(export):
    cloze, _ = lms.moodle_items(export("moodle", 2))
    ((items, _),) = lms.canvas_quizzes(export("canvas", 2))
    for words in (cloze.words, " ".join(item.words for item in items)):
        assert "62 64 70 74" in re.sub(r"\\[()]", "", words)
        assert not re.search(r"74\.25|3\.5|58\.5|0\.95|95\.4|539\.5", words)


def test_variants_share_moodle_categories_and_each_is_a_canvas_quiz(export, tmp_path):
    variants = write_variants(tmp_path / "week", 3)
    items = lms.moodle_items(export("moodle", tmp_path / "week"))
    assert [len({item.category for item in items[start : start + 3]}) for start in (0, 3)] == [1, 1]
    for variant, essay in zip(variants, items[3:], strict=True):
        assert variant.id in essay.words
        assert f"about {variant.r**2:.4f}" in essay.words
    path = export("canvas", tmp_path / "week")
    titles = [settings.findtext("title") for _, settings in lms.canvas_quizzes(path)]
    assert [title[-4:-1] for title in titles] == ["v01", "v02", "v03"]
    assert path.read_bytes() == export("canvas", tmp_path / "week").read_bytes()


def test_a_moodle_quiz_of_two_exercises_gives_two_marks_and_one_grade(tutor, export, tmp_path):
    (tmp_path / "both").mkdir()
    drawn = []
    for number in (2, 11):
        (tmp_path / f"both/{number}.toml").write_bytes(course_files()[number].read_bytes())
        drawn += moodle_attempt(load_number(number), lms.moodle_items(export("moodle", number)))
    rows = lms.moodle_export([("A", "B", "a@example.org", drawn[::-1])])
    totals = [load_number(number).out_of for number in (11, 2)]
    assert marks_for(tutor, tmp_path, tmp_path / "both", rows) == [(str(t),) * 2 for t in totals]
    (grade,) = load(tmp_path / "out/gradebook.csv")
    assert list(grade.values())[-1] == "100"


def test_an_authors_words_stay_text(tutor, export, tmp_path):
    source = tmp_path / "awkward.toml"
    source.write_text(AWKWARD)
    cloze, essay = lms.moodle_items(export("moodle", source))
    assert [gap.kind for gap in cloze.gaps] == ["NUMERICAL", "MULTICHOICE_V"]
    assert cloze.gaps[1].right_answer == "a) = a} ~ #1 \\"
    assert cloze.category.startswith("$course$/In//out <b> & ]]> (set ")
    assert "{1:NUMERICAL:=5} {#1} <script>x</script>" in cloze.words
    ((items, _),) = lms.canvas_quizzes(export("canvas", source))
    for item in (cloze, essay, *items):
        assert not re.search(r"<script|<i>|<b>|\$5", item.stem)
    response = lms.cloze_response(gap.right_answer for gap in cloze.gaps)
    rows = lms.moodle_export([("A", "B", "a@example.org", [(cloze, response), (essay, "")])])
    assert marks_for(tutor, tmp_path, source, rows) == [("2", "4")]


@given(st.lists(st.text("ab }{~#\\&;<>=%:*", min_size=1), min_size=4, max_size=4))
def test_any_words_survive_in_a_gap(words):
    choices = Choice("a", *words[:2], right=False), Choice("b", *words[2:], right=True)
    task = ChoiceQuestion(id="q", title="", choices=choices)
    (gap,) = lms.Item("cloze", gaps_html(task, 1), None).gaps
    read = [part for option in gap.options for part in (option.text[3:], option.feedback)]
    assert [part.replace("\u2060", "") for part in read] == words
    assert [option.right for option in gap.options] == [False, True]
    assert not re.search("<[a-z]", "".join(read))


@pytest.mark.parametrize(
    ("arguments", "name", "message"),
    [
        ([2, "--to", "canvas"], "quiz.xml", "imports a .zip file"),
        ([2, 2, "--to", "moodle"], "quiz.xml", "have the id '2'"),
        (["--x", MANY, "--y", MANY, "--to", "moodle"], "quiz.xml", "can show at most"),
    ],
)
def test_what_cannot_be_exported_is_refused(tutor, tmp_path, arguments, name, message):
    run = tutor("quiz", *arguments, "-o", tmp_path / name)
    assert (run.status, message in run.err, (tmp_path / name).exists()) == (2, True, False)
