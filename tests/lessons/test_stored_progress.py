"""What earlier releases stored opens whole, and a browser's journal keeps what a file does."""

import json
import random
import shutil
import sqlite3
import string
from contextlib import closing
from pathlib import Path

import pytest

from lsq_exact.course.loading import course_files, load_number
from lsq_exact.exact.errors import InputError
from lsq_exact.lessons.attempts import Attempt
from lsq_exact.lessons.journal import Journal
from lsq_exact.lessons.progress import ProgressFile
from lsq_exact.lessons.resuming import Assignment, resumed
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.summary import Summary
from lsq_exact.sitting.dialogue import FrontEnd
from lsq_exact.sitting.sitting import lesson_sitting

STORED = Path(__file__).parents[1] / "stored" / "0.1.0"
# What 0.1.0 drew for each exercise and seed, with the letters of the right choices.
DRAWN = json.loads(Path(__file__).with_name("fresh_numbers.json").read_text("utf-8"))


@pytest.fixture
def old(home):
    home.mkdir()
    return Path(shutil.copyfile(STORED / "progress.sqlite3", home / "progress.sqlite3"))


def rows(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def test_listing_the_course_shows_old_scores_and_changes_nothing(tutor, old):
    run = tutor("exercise")
    assert run.err == ""
    assert "17/17" in run.text
    assert run.text.count("started") == 3
    assert old.read_bytes() == (STORED / "progress.sqlite3").read_bytes()


@pytest.mark.parametrize(
    ("attempt", "arguments"),
    [(2, [2]), (3, [2, "--fresh"]), (4, [9]), (5, [12]), (6, [STORED / "variants" / "v02.toml"])],
)
def test_each_part_way_attempt_resumes_with_its_answers(tutor, old, tmp_path, attempt, arguments):
    before = rows(old, "SELECT * FROM entries")
    tries = "SELECT question, typed, points FROM entries WHERE action = 'try' AND attempt ="
    for _ in ("migrating", "from its own copy"):
        run = tutor("exercise", *arguments, "--report", tmp_path / "r.json", stdin="data\nhint\n")
        report = json.loads((tmp_path / "r.json").read_text("utf-8"))
        kept = [(q["id"], t["typed"], q["points"]) for q in report["questions"] for t in q["tries"]]
        assert "Carrying on" in run.text
        assert kept == rows(old, f"{tries} {attempt}")
        assert attempt != 3 or "40 44 52 62 56 72 85 81" in run.text
    assert rows(old, "SELECT * FROM entries")[:-2] == before
    assert rows(old, "SELECT id FROM attempts WHERE copy != ''") == [(attempt,)]
    assert rows(old, "SELECT count(*) FROM attempts") == [(7,)]
    assert "17/17" in tutor("exercise").text


@pytest.mark.parametrize("case", DRAWN)
def test_a_seed_of_release_0_1_0_gives_the_numbers_and_choices_that_it_drew(case):
    number, seed = map(int, case.split())
    assignment = Assignment(load_number(number), True, True, Settings())
    exercise, _ = resumed(assignment, [Attempt(str(number), "", 0, seed)])
    data = []
    for source in (problem.source for problem in exercise.problems.values()):
        if isinstance(source, Summary):
            data += [f"{name}={value}" for name, value in sorted(source.statistics.items())]
        else:
            data += [" ".join(map(str, column)) for column in (*source.xs, source.y)]
    letters = "".join(q.answer() for q in exercise.questions if q.points and q.choices)
    assert {"data": data, "letters": letters} == DRAWN[case]


def test_an_old_attempt_is_not_carried_on_with_other_data_of_the_same_name(tutor, old, tmp_path):
    other = tmp_path / "v02.toml"
    other.write_text((STORED / "variants" / "v03.toml").read_text("utf-8").replace("v03", "v02"))
    assert "starts over" in tutor("exercise", other).text


def test_an_old_attempt_at_exercise_1_carries_on_past_the_new_steps(tutor, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "progress.sqlite3")) as database:
        database.executescript(Path(__file__).with_name("progress_1.sql").read_text("utf-8"))
    assert "3/17, started" in tutor("exercise").text
    assert "You answered: 5a+15b=21" in tutor("exercise", 1).text


def play(store, number, lines_for):
    """Answers every question but the last, so that the attempt is left part-way."""
    exercise = load_number(number)
    sitting = lesson_sitting(exercise, store, FrontEnd(pauses=False), in_course=True)
    sitting.start()
    for question in sitting.lesson.exercise.questions[:-1]:
        for line in lines_for(question):
            if sitting.lesson.current is question:
                sitting.send(line)
    return sitting.lesson


def test_a_journal_holds_what_a_progress_file_holds(tmp_path):
    kept = []
    stores = Journal(keep=kept.append), ProgressFile(tmp_path / "p.sqlite3", pytest.fail)
    for store in stores:
        play(store, 2, lambda question: ["hint", "999", question.answer()])
    (in_journal,), (in_file,) = Journal([*kept, "{torn"]).attempts(), stores[1].attempts()
    assert (in_journal.entries, in_journal.copy) == (in_file.entries, in_file.copy)
    assert in_journal.score == 15


@pytest.mark.parametrize("restart", [False, True])
def test_two_sittings_that_save_at_the_same_moment_share_one_attempt(tmp_path, restart):
    class Overtaken(ProgressFile):
        def add(self, *what):
            other.send("998")
            return super().add(*what)

    store = ProgressFile(tmp_path / "p.sqlite3", pytest.fail)
    if restart:
        play(store, 2, lambda question: ["skip"])
    other, own = (
        lesson_sitting(load_number(2), each, FrontEnd(False), in_course=True, restart=restart)
        for each in (store, Overtaken(store.path, pytest.fail))
    )
    other.start()
    own.start()
    own.send("999")
    (shared,) = store.attempts()[restart:]
    assert [entry.typed for entry in shared.entries] == ["998", "999"]


@pytest.mark.parametrize("noise", [5, 2900])
def test_the_compact_state_fits_an_lms_and_resumes(noise):
    dice, journal = random.Random(1), Journal()

    def lines(question):
        return ["".join(dice.choices(string.ascii_letters, k=noise)), "hint", question.answer()]

    lesson = play(journal, 1, lines)
    state = journal.compact()
    assert len(state) <= 4096
    assert state.isascii()
    again = lesson_sitting(load_number(1), Journal.from_compact(state), FrontEnd(), in_course=True)
    assert again.start().prompt.question.id == "interpret_r2"
    assert again.lesson.score == 15
    answers = [[record.right_answer for record in each.records] for each in (lesson, again.lesson)]
    assert answers[0] == answers[1]


def test_the_compact_state_keeps_every_best_score_of_a_whole_course():
    journal = Journal()
    for number in course_files():
        play(journal, number, lambda question: ["hint", "hint", question.answer()])
        last = lesson_sitting(load_number(number), journal, FrontEnd(False), in_course=True)
        last.start()
        last.send("skip")
    scores = [
        [(a.exercise, a.score, a.out_of, a.finished) for a in each.attempts()]
        for each in (journal, Journal.from_compact(journal.compact(1200)))
    ]
    assert scores[0] == scores[1]


def test_a_damaged_compact_state_is_refused():
    with pytest.raises(InputError, match="damaged"):
        Journal.from_compact("not a state")
