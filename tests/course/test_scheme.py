"""What a teacher decides about marking, in an exercise's file or later in its folder."""

from decimal import Decimal

import pytest

from lsq_exact.course.loading import load_file, load_folder
from lsq_exact.exact.errors import InputError
from lsq_exact.questions.judging import judge_answers, judge_next

# Sxx = 21, Sxy = 27, and the line is 2.5 + 9x/7.
DATA = 'format = 1\ntitle = "T"\nx.values = [1, 2, 4, 7]\ny.values = [3, 7, 6, 12]\n'
PAPER = """
[[steps]]
ask = "sxy"
[[steps]]
ask = "slope"
part = "a"
points = 3
[[steps]]
ask = "intercept"
part = "b"
[[steps]]
explore = true
[[steps]]
interpret = "r2"
part = "a"
"""
NO_MODEL = "82.7% of the variation in y is explained by x."


@pytest.fixture
def folder(tmp_path):
    def load(marking="", head="", steps=PAPER):
        (tmp_path / "v01.toml").write_text(DATA + head + steps, encoding="utf-8")
        (tmp_path / "marking.toml").write_text(marking, encoding="utf-8")
        (exercise,) = load_folder(tmp_path)
        return exercise

    return load


def marks(exercise, **typed):
    judged = judge_answers({q: typed[q.id] for q in exercise.questions if q.id in typed})
    return [(judgement.verdict, judgement.points) for judgement in judged.values()]


def test_parts_share_a_number_and_an_unscored_question_has_none(folder):
    exercise = folder()
    assert [q.number for q in exercise.questions] == ["1", "2a", "2b", "", "3a"]
    assert exercise.out_of == 7


def test_a_carried_answer_earns_its_share(folder):
    typed = {"sxy": "42", "slope": "2"}
    assert marks(folder(), **typed) == [("wrong", 0), ("carried", 3)]
    assert marks(folder('carried = "50%"'), **typed)[1] == ("carried", Decimal("1.5"))
    assert marks(folder("carried = 0"), **typed)[1] == ("carried", 0)


def test_honest_rounding_is_not_cut_to_the_carried_share(folder):
    exercise = folder("carried = 0.5")
    assert marks(exercise, slope="1.29", intercept="2.485") == [("rounded", 3), ("carried", 1)]


def test_the_most_particular_rule_wins(folder):
    steps = PAPER.replace("points = 3", "places = 1")
    exercise = folder("digits = 4\n[questions.2b]\nplaces = 0", "digits = 2\n", steps)
    asked = [str(q.precision) for q in exercise.questions]
    assert asked == ["4 significant figures", "1 decimal place", "the nearest whole number", "", ""]
    assert [q.boxes[0].places for q in exercise.questions[:3]] == [2, 1, 0]


def test_a_question_is_named_by_its_number_or_its_id(folder):
    exercise = folder("[questions.2]\npoints = 5\n[questions.intercept]\npoints = 2")
    assert [q.points for q in exercise.questions] == [1, 5, 2, 0, 2]


def test_a_withdrawn_question_keeps_its_number_and_the_data_their_fingerprint(folder):
    before, after = folder(), folder("[questions.1]\npoints = 0")
    assert [q.number for q in after.questions] == [q.number for q in before.questions]
    assert (after.out_of, after.fingerprint) == (before.out_of - 1, before.fingerprint)


def test_a_waiver_may_come_later(folder):
    assert marks(folder(), interpret_r2=NO_MODEL) == [("partial", 1)]
    assert marks(folder('waive = ["model"]'), interpret_r2=NO_MODEL) == [("correct", 2)]


def test_a_question_marked_by_hand_gets_only_a_suggestion_but_a_lesson_still_answers(folder):
    slope = folder("[questions.slope]\nby_hand = true").questions[1]
    judgement = judge_answers({slope: "9/7"})[slope]
    assert (judgement.verdict, judgement.points, judgement.suggested) == ("review", 0, 3)
    assert judge_next(slope, "9/7", {}).points == 3


def test_one_file_of_a_folder_is_under_the_folders_rules(folder, tmp_path):
    folder("[questions.sxy]\npoints = 9\ngrid = true")
    exercise = load_file(tmp_path / "v01.toml")
    assert exercise.questions[0].points == 9
    assert "grid" in exercise.given_at(exercise.steps[1])


@pytest.mark.parametrize(
    ("marking", "complaint"),
    [
        ("[questions.7]\npoints = 1", "names a question '7'. The questions are 1 .sxy., 2a"),
        ("[questions.1]\npionts = 1", "Did you mean points"),
        ("[questions.1]\npoints = -1", "from 0 to 100"),
        ("[questions.explore]\npoints = 1", "not on the paper"),
        ('[questions.1]\npart = "a"', "by its id, sxy"),
        ('[questions.1]\nwaive = ["model"]', "goes with a sentence"),
        ('waive = ["spelling"]', "waive may hold only"),
        ("carried = 50", "from 0 to 1"),
        ("digits = 3\nplaces = 2", "Keep one"),
        ('tolerance = "lots"', "tolerance"),
        ("digits =", "marking.toml is not valid TOML"),
    ],
)
def test_a_rule_that_cannot_be_followed_is_refused(folder, marking, complaint):
    with pytest.raises(InputError, match=complaint):
        folder(marking)
