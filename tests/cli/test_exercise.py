import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest

from lsq_exact.course.loading import load_file

TUTOR = str(Path(sys.executable).with_name("lsq-tutor"))
OWN = """
format = 1
title = "Falling"
x = { values = [2, 3, 5, 7, 8, 11] }
y = { values = [1250, 1190, 1020, 910, 700, 480] }
steps = [{ ask = "slope" }, { ask = "intercept" }, { interpret = "r2" }]
"""
SOUND = "98% of the variation in y is explained by the line on x"


@pytest.fixture
def own(tmp_path):
    path = tmp_path / "falling.toml"
    path.write_text(OWN)
    return path


@pytest.fixture
def work(tutor, tmp_path):
    """Types lines into a lesson, and returns the run and its report."""

    def run(source, *lines, options=()):
        path = tmp_path / "report.json"
        typed = "".join(f"{line}\n" for line in lines)
        result = tutor("exercise", source, "--report", path, *options, stdin=typed)
        assert result.status == 0, result.err
        return result, json.loads(path.read_text("utf-8"))

    return run


def key_of(tutor, source):
    questions = tutor("key", source, "--json").json["exercises"][0]["questions"]
    return {question["id"]: question["answer"] for question in questions}


def verdicts(report):
    return [[each["verdict"] for each in question["tries"]] for question in report["questions"]]


def test_the_key_piped_in_earns_full_marks(tutor, work):
    run, report = work(1, *key_of(tutor, 1).values())
    assert report["score"] == report["out_of"] > 0
    assert "✓ b = Sxy/Sxx = 6/10 = 3/5 = 0.6" in run.out


def test_bare_data_gets_the_standard_questions(tutor, work, tmp_path):
    data = tmp_path / "plants.csv"
    data.write_text("water,height\n1,3.5\n2,4.1\n4,7\n7,8.2\n")
    key = key_of(tutor, data)
    _, report = work(data, *key.values())
    assert {"slope", "intercept", "r2", "interpret_r2"} <= set(key)
    assert report["score"] == report["out_of"]


def test_three_wrong_tries_show_the_step_and_move_on(work, own):
    run, report = work(own, "1", "1 +", "-90", "2", "3", "1447.86", SOUND)
    assert verdicts(report)[0] == ["wrong", "unreadable", "imprecise", "wrong", "wrong"]
    assert (report["score"], report["out_of"]) == (3, 4)
    assert run.out.index("−610/7") > run.out.index("slope › 3")
    assert "To revisit: • Step 2, Slope" in run.text


def test_hints_climb_a_ladder_without_the_answer(work, own):
    run, report = work(own, "hint", "hint", "HINT", "quit")
    assert report["questions"][0]["hints"] == 3
    assert "Hint 2 of 3: b = Sxy/Sxx slope ›" in run.text
    assert "−4880/56" in run.out
    assert "610" not in run.out


@pytest.mark.parametrize(("slope", "intercept"), [("-87.1", "1447.6"), ("skip", "1447.84")])
def test_work_goes_on_from_a_rounding_typed_or_shown(work, own, slope, intercept):
    assert verdicts(work(own, slope, intercept)[1])[1] == ["carried"]


def test_a_corrected_mistake_is_not_carried(work, own):
    assert verdicts(work(own, "-80", "-610/7", "1405")[1])[1] == ["wrong"]


def test_a_partial_sentence_earns_half_and_the_model_answer_waits(work, own):
    run, _ = work(own, "skip", "skip", "98% of the variation is explained")
    assert "model answer" not in run.text
    run, report = work(own, "skip")
    assert "model answer" in run.text
    assert report["score"] == 1


def test_a_lesson_resumes_and_restarts(work, own):
    work(own, "-610/7", "5")
    run, report = work(own, "1448")
    assert "slope ›" not in run.out
    assert verdicts(report)[:2] == [["exact"], ["wrong", "rounded"]]
    assert verdicts(work(own, options=["--restart"])[1]) == [[], [], []]


def test_changed_data_starts_over_but_a_new_title_does_not(work, own):
    work(own, "-610/7")
    own.write_text(OWN.replace("Falling", "Going down"))
    assert work(own)[1]["score"] == 1
    own.write_text(OWN.replace("1250", "1260"))
    run, report = work(own)
    assert "have changed" in run.text
    assert report["score"] == 0
    own.write_text(OWN)
    assert work(own)[1]["score"] == 1


def test_an_attempt_carries_on_with_its_own_copy_of_a_changed_exercise(work, own):
    work(own, "-610/7")
    own.write_text(OWN.replace('{ ask = "slope" }, { ask = "intercept" }', '{ ask = "sxx" }'))
    run, report = work(own, "1448")
    assert "to start the new version, add --restart" in run.text
    assert [(q["id"], q["points"]) for q in report["questions"][:2]] == [
        ("slope", 1),
        ("intercept", 1),
    ]
    assert work(own, options=["--restart"])[1]["questions"][0]["id"] == "sxx"


def test_a_finished_lesson_can_still_be_reported_until_it_is_begun_again(work, own):
    work(own, "-610/7", "1448", SOUND)
    run, report = work(own, "quit")
    assert "You have finished this, with 4 of 4" in run.text
    assert (report["finished"], report["score"]) == (True, 4)
    assert work(own, "-610/7")[1]["score"] == 1


def test_students_who_share_a_computer_keep_their_own_attempts_and_reports(tutor, own, tmp_path):
    def hand_in(name, file, *lines):
        path = tmp_path / file
        run = tutor("exercise", own, "--student", name, "--report", path, stdin="\n".join(lines))
        report = json.loads(path.read_text("utf-8"))
        return run.status, report["student"], report["score"]

    first, *rest = key_of(tutor, own).values()
    tutor("exercise", own, stdin=first)
    assert hand_in("Al", "al.json", *rest) == (0, "Al", 4)
    assert hand_in("Bea", "bea.json", "quit") == (0, "Bea", 0)
    assert hand_in("Bea", "bea.json", first) == (0, "Bea", 1)
    assert hand_in("Bea", "al.json", *rest) == (2, "Al", 4)
    assert hand_in("al", "al.json", "quit") == (0, "al", 4)


def test_a_report_names_its_student_and_its_data(tutor, work, own):
    _, report = work(own, "5", "-610/7", "skip", options=["--student", "Zoë Ng"])
    assert (report["format"], report["student"]) == (1, "Zoë Ng")
    assert report["fingerprint"] == load_file(own).fingerprint
    assert [(q["answer"], q["skipped"]) for q in report["questions"][:2]] == [
        ("-610/7", False),
        ("", True),
    ]
    assert (
        work(own, options=["--fresh", "--student", "zoë ng"])[1]["fingerprint"]
        != report["fingerprint"]
    )
    assert "Add --report" in tutor("exercise", own, "--student", "Zoë").err


def test_the_course_lists_scores_and_advises_from_mistakes(tutor, work):
    assert "exercise 1 (start here)" in tutor("exercise").text
    *numbers, sentence = key_of(tutor, 1).values()
    _, report = work(1, *numbers, "the model is 60% accurate", "it is 60% accurate", sentence)
    listing = tutor("exercise").text
    assert f"{report['score']}/{report['out_of']}" in listing
    assert "exercise 2 (it works on a mistake that has caught you twice" in listing


def test_fresh_numbers_differ_and_resume(work):
    first, _ = work(2, "skip", options=["--fresh"])
    again, report = work(2, "skip", options=["--fresh"])
    assert "62   64   70" not in first.out
    assert "Carrying on" in again.out
    assert not report["finished"]


def damaged(path):
    path.write_bytes(b"not a database" * 100)


def newer(path):
    with sqlite3.connect(path) as database:
        database.execute("PRAGMA user_version = 99")
    database.close()


def read_only(path):
    path.chmod(0o444)


@pytest.mark.parametrize("spoil", [damaged, newer, read_only])
def test_a_store_that_cannot_be_used_is_left_untouched(work, own, home, spoil):
    work(own, "hint")
    store = home / "progress.sqlite3"
    spoil(store)
    before = store.read_bytes()
    run, report = work(own, "-610/7", "1448", SOUND)
    assert run.err.count("Progress is not being saved") == 1
    assert report["score"] == 4
    assert store.read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
class TestAtARealTerminal:
    @pytest.fixture
    def start(self):
        import pexpect

        children = []

        def spawn(*arguments):
            environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", "PYTHONUTF8": "1"}
            words = ["exercise", *map(str, arguments)]
            children.append(
                pexpect.spawn(TUTOR, words, env=environment, encoding="utf-8", dimensions=(40, 80))
            )
            children[-1].delaybeforesend = None
            return children[-1]

        yield spawn
        for child in children:
            child.close(force=True)

    @staticmethod
    def answer(child, line):
        """Goes past any pauses to the next question, and returns what was shown on the way."""
        shown = ""
        while True:
            paused = child.expect_exact(["› ", "Enter to go on › "])
            shown += child.before
            child.sendline("" if paused else line)
            if not paused:
                return shown

    def test_exercise_1_with_right_answers_wrong_answers_and_hints(self, tutor, start):
        child, shown = start(1), ""
        detours = {"slope": ["10/6", "hint"], "interpret_r2": ["the model is 60% accurate"]}
        for name, right in key_of(tutor, 1).items():
            for line in (*detours.get(name, ()), right):
                shown += self.answer(child, line)
        child.expect(r"Score: (\d+) of \1")
        assert "upside down" in shown
        assert "accuracy" in shown

    def test_the_up_arrow_recalls_a_line_to_edit(self, start, own):
        child = start(own)
        self.answer(child, "-610/")
        self.answer(child, "\x1b[A7")
        child.expect("✓ b =")

    @pytest.mark.parametrize("key", ["c", "d"])
    def test_control_keys_leave_cleanly(self, start, own, key):
        child = start(own)
        child.expect("› ")
        # Python misses a signal that comes between readline's prompt and its wait for a key.
        time.sleep(0.5)
        child.sendcontrol(key)
        assert "Stopped" in (rest := child.read())
        assert "Traceback" not in rest

    def test_two_terminals_and_a_kill_lose_nothing(self, start, work, own):
        terminals = start(own), start(own)
        for child in terminals:
            self.answer(child, "help")
        for child in terminals:
            self.answer(child, "hint")
        for child, line in zip(terminals, ("1", "2"), strict=True):
            self.answer(child, line)
            child.expect("✗")
            child.kill(signal.SIGKILL)
        slope = work(own)[1]["questions"][0]
        assert (slope["hints"], [each["typed"] for each in slope["tries"]]) == (2, ["1", "2"])


def test_the_first_question_does_not_wait_for_sympy():
    command = [sys.executable, "-X", "importtime", TUTOR, "exercise", "1"]
    run = subprocess.run(command, input=b"", capture_output=True)
    assert b"Step 1 of" in run.stdout
    assert b"sympy" not in run.stderr


def test_a_syllabus_is_remembered_until_it_is_forgotten(tutor, work, own):
    run, _ = work(own, "skip", options=["--syllabus", "ib"])
    assert "a = Sxy/Sxx" in run.out
    assert "will be remembered" in run.err
    assert "a = Sxy/Sxx" in work(1, *["skip"] * 30)[0].out
    assert "a = Sxy/Sxx" in tutor("glossary", "gradient").out
    assert tutor("check", 1, "a=0.6").status == 0
    assert "b = Sxy/Sxx" in tutor("key", 1).out
    assert "b = Sxy/Sxx" in work(own, "skip", options=["--restart"])[0].out
    assert "a = Sxy/Sxx" in tutor("glossary", "gradient").out
    tutor("exercise", "--syllabus", "none")
    assert "b = Sxy/Sxx" in tutor("glossary", "gradient").out


@pytest.mark.parametrize(
    ("numbers", "ending"),
    [("mixed", "≈ 1448 (exactly 10135/7)\n"), ("exact", "= 10135/7\n"), ("decimal", "≈ 1448\n")],
)
def test_numbers_are_written_as_asked_and_the_attempt_carries_on(work, own, numbers, ending):
    work(own, "-610/7")
    run, report = work(own, "skip", options=["--numbers", numbers])
    assert ending in run.out
    assert ("/7" in run.out) == (numbers != "decimal")
    assert report["score"] == 1


def test_a_report_replaces_only_a_report(tutor, own, tmp_path):
    (other := tmp_path / "notes.json").write_text("[1]")
    assert "is not a report" in tutor("exercise", own, "--report", other).err
    assert other.read_text() == "[1]"
