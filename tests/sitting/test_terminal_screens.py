"""Every exercise, played in a real terminal of 80 by 24."""

import os
import sys
from pathlib import Path

import pytest

from lsq_exact.course.loading import course_files, load_number
from lsq_exact.render.characters import width

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
ROWS, COLUMNS = 24, 80


def screens(number, lines_for):
    """What is printed before each prompt, the prompt, and the question if it is one."""
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", "PYTHONUTF8": "1"}
    environment = {k: v for k, v in environment.items() if k not in ("LINES", "COLUMNS")}
    tutor = str(Path(sys.executable).with_name("lsq-tutor"))
    child = pexpect.spawn(
        tutor,
        ["exercise", str(number)],
        env=environment,
        encoding="utf-8",
        dimensions=(ROWS, COLUMNS),
    )
    child.delaybeforesend = None
    typed = ((q, line) for q in load_number(number).questions for line in lines_for(q))
    try:
        while (found := child.expect_exact(["› ", "Enter to go on › ", pexpect.EOF], 120)) < 2:
            question, line = (None, "") if found else next(typed)
            yield child.before, question
            child.sendline(line)
            child.expect_exact("\n")
        yield child.before, None
    finally:
        child.close(force=True)


@pytest.mark.parametrize("number", course_files())
def test_no_prompt_has_more_than_a_screen_above_it(number):
    def lines_for(question):
        wrong = ["-987.6"] * (len(question.boxes) == 1)
        last = "skip" if len(question.id) % 2 else question.answer()
        return *wrong, "hint", "why", "data", "back", last

    shown = list(screens(number, lines_for))
    assert "Score: " in "".join(text for text, _ in shown)
    assert [text for text, _ in shown if text.lstrip().count("\n") >= ROWS] == []
    assert max(width(line) for text, _ in shown for line in text.splitlines()) <= COLUMNS


def test_exercise_1_asks_by_its_second_screen_and_before_any_calculus():
    first, second = [each for each, _ in zip(screens(1, lambda q: ["skip"]), "12", strict=False)]
    assert first[1] or second[1]
    assert "∂" not in first[0] + second[0]


def test_exercise_12_asks_about_x_with_that_table_on_the_screen():
    text = next(text for text, question in screens(12, lambda q: ["skip"]) if question)
    assert "1 −2 4 74 1 −1 1 84" in " ".join(text.split())


def test_a_question_is_repeated_before_it_scrolls_out_of_sight():
    seen = ""
    for (text, question), _ in zip(screens(7, lambda q: ["help"] * 4), range(5), strict=False):
        seen += text + "\n"
        if question:
            assert question.prompt in "\n".join(seen.splitlines()[-ROWS:])
