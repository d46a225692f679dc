"""What the teacher changes after the papers are out, in marking.toml and in review.csv."""

import pytest
from classroom import lms
from classroom.simulation import load, save
from classroom.small_week import HEADER, RIGHT, moodle_attempt, right

PARTIAL = "60% of the variation in height is explained by age."
# A wrong slope, and the prediction 4 + 0.7 × (6 − 3) that follows from it.
SLIPPED = ["Ann", "v01", "0.7", "6.1", RIGHT["v01"][2], PARTIAL]


def decide(folder, *changes):
    """A change for each row in turn, and then rows to add."""
    rows = load(folder / "review.csv")
    header = (folder / "review.csv").read_text("utf-8-sig").splitlines()[0].split(",")
    rows = [row | change for row, change in zip(rows + [{}] * 9, changes, strict=False)]
    save(folder / "review.csv", [header, *([row.get(c, "") for c in header] for row in rows)])


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        ("", "3"),
        ("carried = 0.5", "2.5"),
        ("questions.slope.tolerance = 0.1", "4"),
        ("questions.3.points = 4", "6"),
        ("questions.residuals.points = 0", "2"),
        ('waive = ["model"]', "4"),
        ("questions.4.by_hand = true", None),
    ],
)
def test_one_file_changes_how_every_variant_is_marked(mark, week, rules, score):
    (week / "marking.toml").write_text(rules)
    assert mark([HEADER, SLIPPED])[0].get("Ann") == score


def test_a_quiz_that_is_already_set_is_marked_by_the_new_rules(mark, moodle_items, week):
    (week / "marking.toml").write_text("questions.1.points = 0\nquestions.2.points = 3")
    assert mark(lms.moodle_export([moodle_attempt(*moodle_items[::2])]))[0] == {"Ann Lee": "6"}


@pytest.mark.parametrize("name", ["1b", "Q1(b)", "prediction"])
def test_an_overrule_may_name_a_question_by_its_number(mark, week, tmp_path, name):
    (week / "marking.toml").write_text('[questions]\nslope.part = "a"\nprediction.part = "b"')
    mark([HEADER, right("Ann", "v01")])
    decide(tmp_path / "out", {"student": "Ann", "question": name, "points": "0.5"})
    assert mark([HEADER, right("Ann", "v01")])[0] == {"Ann": "4.5"}


def test_a_decision_keeps_its_share_when_a_questions_points_change(mark, week, tmp_path):
    def score(points):
        (week / "marking.toml").write_text(f"questions.4 = {{by_hand = true, points = {points}}}")
        return mark([HEADER, right("Ann", "v01")])[0].get("Ann")

    assert score(2) is None
    decide(tmp_path / "out", {"points": "1.5"})
    assert [score(points) for points in (2, 4, 4, 0, 2)] == ["4.5", "6", "6", "3", "4.5"]


def test_a_question_to_mark_by_hand_need_not_be_retyped(mark, week, tmp_path):
    (week / "marking.toml").write_text("questions.4.by_hand = true")
    untyped = right("Ann", "v01")[:-1]
    assert mark([HEADER, untyped, right("Bo", "v01")])[0] == {"Ann": "3"}
    assert mark([HEADER, untyped])[0] == mark([HEADER[:-1], untyped])[0] == {}
    decide(tmp_path / "out", {"points": "2"})
    assert mark([HEADER, untyped])[0] == {"Ann": "5"}


def test_answers_to_review_come_with_a_suggestion_and_beside_their_like(mark, week, tmp_path):
    (week / "marking.toml").write_text("questions.4.by_hand = true")
    sentences = [RIGHT["v01"][3], "The model is 60% accurate.", PARTIAL] * 2
    mark([HEADER, *([f"s{n}", "v01", "", "", "", each] for n, each in enumerate(sentences))])
    rows = load(tmp_path / "out/review.csv")
    assert [row["suggested"] for row in rows] == list("001122")
    assert [row["student"] for row in rows] == ["s1", "s4", "s2", "s5", "s0", "s3"]


@pytest.mark.parametrize(
    ("decision", "scores"),
    [
        ({"mark_as": "v02"}, {"Ann": "5"}),
        ({"mark_as": "v01"}, {"Ann": "2"}),
        ({"points": "1"}, {"Ann": "1"}),
        ({"mark_as": "ignore"}, {}),
    ],
)
def test_a_held_paper_is_moved_or_left_or_totalled_or_ignored(mark, tmp_path, decision, scores):
    rows = [HEADER, ["Ann", "v01", "1.2", "12.8", RIGHT["v02"][2], RIGHT["v02"][3]]]
    rows.append(right("Bo", "v01"))
    assert "Held, fits another variant: Ann (fits v02)." in mark(rows)[1]
    decide(tmp_path / "out", decision)
    for _ in range(2):
        assert mark(rows)[0] == {**scores, "Bo": "5"}
