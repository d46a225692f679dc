"""The course in Chromium, from a host that calls every pack plain text."""

import json
from fractions import Fraction

import pytest
from web.visiting import NODE_MODULES

from lsq_exact.course.loading import course_files, load_number


def wrong_answer(question):
    if question.choices:
        return next(choice.letter for choice in question.choices if not choice.right)
    if question.form == "essay":
        return "95% of the points are on the line, so x causes y."
    slip = next(question.wrong_answers(), None) if len(question.boxes) == 1 else None
    return str(question.boxes[0].key(slip.value)) if slip else "12345"


@pytest.mark.parametrize("number", course_files())
def test_an_exercise_gets_the_terminals_verdicts_and_full_marks(number, student, tutor, tmp_path):
    exercise, lines = load_number(number), []
    for question in exercise.questions:
        lines += [wrong_answer(question)] * (question.tries > 1) + [question.answer()]
    path = tmp_path / "terminal.json"
    tutor("exercise", number, "--student", "A B", "--report", path, stdin="\n".join(lines) + "\n")

    student.go(f"#/exercise/{number}?again")
    for line in lines:
        student.answer(line)
    _, report = student.report("A B", tmp_path)

    assert student.frame.locator(".turn > .said").count() == len(lines)
    assert report == json.loads(path.read_text(encoding="utf-8"))
    assert report["score"] == exercise.out_of
    assert "wrong" in {tried["verdict"] for each in report["questions"] for tried in each["tries"]}
    assert f"Score: {exercise.out_of} of {exercise.out_of}" in student.text("#log")
    assert student.spilling() == []


def skip_to(student, number, words):
    student.go(f"#/exercise/{number}?again")
    for question in load_number(number).questions:
        if question.id == words:
            return student.read_on()
        student.answer("done" if question.open_ended else "skip")
    raise AssertionError(words)


def test_a_column_is_cells_and_a_sentence_has_its_fault_underlined(student):
    skip_to(student, 1, "fitted")
    assert student.frame.locator(".cells label").all_inner_texts() == [
        f"x = {x}" for x in range(1, 6)
    ]
    for value in ("2.8", "17/5", "4", "4.6", "5.2"):
        student.page.keyboard.type(value + "\n")
    student.wait_for_reply()
    assert student.has(".turn .right")
    for _ in range(2):
        student.answer("skip")
    student.page.keyboard.type("2 1/5")
    student.frame.wait_for_selector("#preview :text('2.2')")
    for _ in range(2):
        student.answer("skip")
    student.answer("I think that the model is 60% accurate")
    assert "accurate" in student.text(".said mark")
    assert "I think" not in student.text(".said mark")


def test_a_lesson_can_be_worked_with_the_keyboard_alone(student):
    keyboard = student.page.keyboard

    def tab_to(selector):
        for _ in range(30):
            if student.has(f"{selector}:focus"):
                return
            keyboard.press("Tab")
        raise AssertionError(selector)

    student.go("#/exercise/9?again")
    for question in (exercise := load_number(9)).questions:
        student.read_on()
        if question.choices:
            tab_to(f".choice[value={question.answer()}]")
        else:
            tab_to("#prompt [name=entry]")
            keyboard.type(question.answer())
        keyboard.press("Enter")
        student.wait_for_reply()
    assert f"{exercise.out_of} of {exercise.out_of}" in student.text("#standing")


def test_what_a_student_types_stays_text(student):
    typed = "<img src=x onerror=alert(1)><b>1</b>"
    student.go("#/exercise/2?again")
    student.answer(typed)
    assert student.text(".said") == typed
    assert student.frame.input_value("#prompt [name=entry]") == typed
    student.answer("quit")
    student.frame.click("text=Carry on")
    student.frame.wait_for_selector("#prompt [name=entry]")
    assert student.text(".said") == typed
    student.go("#/check")
    student.press("Clear")
    student.frame.fill("[name=pasted]", f"{typed},y\n1,2\n2,3\n4,4")
    student.press("Show the whole solution")
    assert typed in student.text("#result")
    assert not student.has("main img")


def test_a_term_is_explained_in_a_lesson_and_found_in_the_glossary(student):
    student.go("#/exercise/4?again")
    student.frame.click(".lookup summary")
    student.frame.fill("[name=term]", "leverage")
    student.press("Ask")
    meaning = student.text(".aside p")
    student.go("#/glossary")
    student.frame.fill("[type=search]", "Leverage")
    assert meaning in student.text("#terms")
    assert student.frame.locator("#terms h2:visible").count() < 10


def test_a_mistake_comes_back_in_review_and_numbers_can_be_fresh(student):
    skip_to(student, 1, "slope")
    student.answer("10/6")
    student.go("#/")
    student.frame.click("text=Review my mistakes")
    student.frame.wait_for_selector("#log h2")
    assert "where it has caught you" in student.text("#log")
    student.go("#/exercise/2?again")
    usual = student.text(".table")
    student.go("#/exercise/2?fresh?again")
    assert student.text(".table") != usual


def sse(points, intercept, slope):
    return sum((y - intercept - slope * x) ** 2 for x, y in points)


def settled(student, figure):
    student.frame.wait_for_selector(f"{figure}.stale", state="detached")
    return student.frame.locator(f"{figure} .reading b").all_inner_texts()


def test_a_line_moved_by_keys_is_scored_exactly_and_offered_as_the_answer(student):
    student.go("#/exercise/1?again")
    student.frame.press(".handle >> nth=1", "Shift+ArrowUp")
    _, total = settled(student, ".moves-line")
    typed = student.frame.input_value("#prompt [name=entry]")
    intercept, slope = map(Fraction, typed.removeprefix("y = ").removesuffix("x").split(" + "))
    assert slope > 0
    assert Fraction(total) == sse(zip(range(1, 6), (2, 4, 5, 4, 5), strict=True), intercept, slope)


def test_a_point_dragged_by_a_finger_moves_the_fit(student):
    from statistics import correlation

    student.go("#/see")
    student.press("Show the best line")
    student.frame.wait_for_selector(".meter.least")
    far = student.frame.locator(".moves-point .handle").last
    far.scroll_into_view_if_needed()
    box, screen = far.bounding_box(), student.page.context.new_cdp_session(student.page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, drop in (("touchStart", 0), ("touchMove", 100), ("touchMove", 200)):
        points = [{"x": x, "y": y + drop}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.detach()
    _, r2, leverage = settled(student, ".moves-point")
    place = student.text(".moves-point .remark").partition("(")[2].partition(")")[0]
    across, up = map(float, place.split(", "))
    xs, ys = (1, 2, 3, 4, 5, across), (2, 4, 3, 5, 5, up)
    mean = sum(xs) / 6
    assert up < 4
    assert float(r2) == pytest.approx(correlation(xs, ys) ** 2, abs=5e-4)
    spread = sum((each - mean) ** 2 for each in xs)
    assert float(leverage) == pytest.approx(1 / 6 + (across - mean) ** 2 / spread, abs=5e-4)


def test_homework_is_checked_from_each_kind_of_example(student):
    student.go("#/check")
    for example in student.frame.locator(".quiet button").all_inner_texts():
        student.press(example)
        student.press("Check my working")
        assert "First mistake" in student.text("#result .wrong")
        student.press("Show the whole solution")
        assert student.has("#result math")
        assert not student.has("#result .wrong")
    work = student.frame.input_value("[name=work]")
    student.go("#/glossary")
    student.go("#/check")
    assert student.frame.input_value("[name=work]") == work != ""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_screen_fits_a_phone_and_passes_axe(scheme, student):
    def faults():
        found = student.page.evaluate("async () => (await axe.run()).violations")
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        return [(each["id"], each["nodes"][0]["html"]) for each in serious] + student.spilling()

    student.page.emulate_media(color_scheme=scheme)
    student.page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text(encoding="utf-8"))
    for route in ("#/", "#/see", "#/about", "#/nowhere", "#/glossary", "#/exercise/9?again"):
        student.go(route)
        assert faults() == [], route
    skip_to(student, 1, "residuals")
    student.answer("1 2 3 4 5")
    assert faults() == []
    student.go("#/check")
    student.press("Two columns")
    for button in ("Check my working", "Show the whole solution"):
        student.press(button)
        assert faults() == []
