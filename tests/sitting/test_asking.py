"""A student can ask, calculate and work in pieces, and none of it costs anything."""

from pathlib import Path

import pytest

from lsq_exact.course.loading import course_files, load_number, load_text
from lsq_exact.lessons.journal import Journal
from lsq_exact.regression.settings import Settings
from lsq_exact.render.screen import Screen
from lsq_exact.render.text import lines_of
from lsq_exact.sitting.dialogue import FrontEnd
from lsq_exact.sitting.requests import request_in
from lsq_exact.sitting.sitting import lesson_sitting
from lsq_exact.sources import Request

# x̄ = 4, ȳ = 7, Sxx = 26, Sxy = 40, Syy = 64
FILE = 'format = 1\ntitle = "T"\nx.values = [1, 2, 6, 7]\ny.values = [3, 3, 11, 11]\n'
X = "1,2,4,5,7,8"
PRINTOUT = """Predictor   Coef  SE Coef     T      P
Constant  12.400    3.100  4.00  0.002
Hours      1.750    0.500  3.50  0.005
S = 2.900   R-Sq = 52.7%   R-Sq(adj) = 48.4%"""
ASKED = ("help", "why", "data", "back", "what is Sxx", "residual?", "calc 1/3", "2*3=")


class Student:
    def __init__(self, exercise, pauses=False):
        self.sitting = lesson_sitting(exercise, Journal(), FrontEnd(pauses))
        self.reply = self.sitting.start()

    def says(self, *lines):
        """The tutor's words after the last line, without line breaks."""
        for line in lines:
            self.reply = self.sitting.send(line)
        blocks = (*self.reply.feedback, *self.reply.page)
        return " ".join(" ".join(lines_of(blocks, Screen(200))).split())

    @property
    def tries(self):
        return [entry.typed for entry in self.sitting.lesson.entries if entry.action == "try"]


def asked(*names, file=FILE):
    steps = ", ".join(name if "{" in name else f'{{ ask = "{name}" }}' for name in names)
    return Student(load_text(f"{file}steps = [{steps}]", course_files()[1]))


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        *((line, "hint") for line in ("idk", "IDK.", "I don’t know", "dunno", "no idea", "???")),
        *((line, "hint") for line in ("i'm stuck", "how do I do this?", "hint please")),
        *((line, "hint") for line in ("idk man", "I have no idea what this means")),
        ("not sure but 60% is explained", "answer"),
        *((line, "why") for line in ("why", "Why?", "why do we square them?")),
        *((line, "explain") for line in ("whats Sxx", "what does r mean?", "define slope")),
        *((line, "calculate") for line in ("calc 6/10", "6/10 =")),
        *((line, "answer") for line in ("= 0.6", "b = 6/10", "data explain 60% of it", "-")),
        ("What it means is that 60% of the variation in y is explained", "answer"),
    ],
)
def test_what_a_line_asks_for(line, kind):
    assert request_in(line).kind == kind


def own_data(*xs, **settings):
    return Request(x=xs or [X], y="2,5,6,11,19,30", settings=Settings.read(**settings))


SOURCES = {
    **{str(number): Request(str(number)) for number in course_files()},
    "origin": own_data(intercept=False, predict="3"),
    "parabola": own_data(degree=2, predict="3", syllabus="wooldridge"),
    "two predictors": own_data(X, "0,1,0,1,1,0", predict="3,1", alternative="greater"),
    "logs": own_data(transform="ln(y)", predict=["3", "6"], row=2),
    "coding": own_data(transform="(x-4)/2", predict="3", syllabus="a-level"),
    "groups": own_data("fed,fed,fed,unfed,unfed,unfed", syllabus="ib"),
    "sums": Request(pasted="n=5, sum_x=15, sum_y=20, sum_xx=55, sum_xy=66, sum_yy=86"),
    "a slope and its error": Request(pasted="b=2.1, se_slope=0.7, n=12"),
    "printout": Request(printout=PRINTOUT),
}


@pytest.mark.parametrize("source", SOURCES)
def test_every_prompt_and_pause_answers_every_request_at_no_cost(source):
    student = Student(SOURCES[source].exercise(), pauses=True)
    while prompt := student.reply.prompt:
        for line in (*ASKED, "idk", "what is flibble", "pieces", "done"):
            if line == "done" and student.reply.prompt.kind != "piece":
                break
            said = student.says(line)
            assert said, (line, prompt.step.title)
            assert "no meaning here" not in said
            assert ("glossary has no" in said) == ("flibble" in line)
        assert student.reply.prompt == prompt
        student.says(prompt.question.answer() if prompt.question else "")
    lesson = student.sitting.lesson
    assert lesson.score == lesson.exercise.out_of
    assert len(student.tries) == len(lesson.exercise.questions)


def test_a_term_has_its_value_unless_that_gives_an_answer_away():
    student = asked("sxx", "slope", "sst")
    assert "Σ(x − x̄)²" in student.says("Sxx?")
    assert "26" not in student.says("Sxx?")
    assert "= 4" in student.says("what is x bar")
    assert "= 26" in student.says("26", "what is Sxx")
    # The intercept follows from the slope, and Syy is SST by another name.
    assert not any(sign.isdigit() for sign in student.says("intercept?").split("a = ")[1])
    assert "64" not in student.says("Syy?")
    assert "≈ 1.538" in student.says("20/13", "what is the slope?")


def test_a_hesitant_answer_is_an_answer():
    choices = '[{ text = "p", why = "." }, { text = "q", why = ".", right = true }]'
    student = asked("sxx", f'{{ prompt = "Which?", choices = {choices} }}')
    student.says("26?", "b?")
    assert student.sitting.lesson.score == 2


def test_the_calculator_knows_earlier_results_and_no_later_ones():
    student = asked("sxx", "sxy", "slope")
    assert "not found Sxy" in student.says("26", "calc Sxy/Sxx")
    assert "[−3, −2, 2, 3]" in student.says("calc x - xbar")
    assert "= 40" in student.says("sum((x - x̄)(y - ybar)) =")
    assert "20/13 ≈ 1.538462" in student.says("40", "Sxy/Sxx")
    assert "divides by zero" in student.says("what is 1/0")
    assert student.tries == ["26", "40"]


@pytest.mark.parametrize(
    ("typed", "value"), [("ln(38)", "3.637586"), ("e^4.59", "98.49443"), ("log(1000)", "= 3")]
)
def test_the_calculator_has_logs_and_powers_of_e(typed, value):
    assert value in asked("sxx").says(f"calc {typed}")


def test_pieces_find_the_row_that_went_wrong():
    student = asked("mean_x", "mean_y", "sxy")
    assert "press Pieces" in student.says("4", "7", "16")
    assert "Row 2 is wrong" in student.says("pieces", "-3 -1 2 3")
    assert "Every row is right" in student.says("-3, -2, 2, 3")
    assert "Check the signs" in student.says("-4 -4 4 4", "-12 8 8 12")
    assert "= (1 − 4)(3 − 7) = " in student.says("-12 8 8 12")
    student.says("40")
    assert (student.tries, student.sitting.lesson.score) == (["4", "7", "16", "40"], 3)


def test_pieces_worked_from_a_rounded_mean_are_right():
    file = 'format = 1\ntitle = "T"\nx.values = [1, 2, 4]\ny.values = [3, 4, 8]\n'
    student = asked("mean_x", "sxx", file=file)
    assert "allowing for rounding" in student.says("2.33", "pieces", "-1.33 -0.33 1.67")
    assert "Row 3 is wrong" in student.says("1.7689 0.1089 2.6")


def test_a_question_has_the_results_and_the_table_that_it_needs():
    student = asked("mean_x", "sxx", "sxy", "slope")
    assert "x 1 2 6 7 y 3 3 11 11 You have x̄ = 4. Find Sxx" in student.says("4")
    assert "─ You have Sxy = 40, Sxx = 26." in student.says("26", "40")


def test_a_line_a_conclusion_and_an_authors_formula_have_their_figures_too():
    own = '{ prompt = "Double the slope.", formula = "2 * slope" }'
    student = asked("slope", "intercept", "line", own, '{ interpret = "conclusion" }')
    assert "You have a = 11/13 ≈ 0.8462, b = 20/13" in student.says("20/13", "11/13")
    assert "You have b = 20/13 ≈ 1.538. Double" in student.says("skip")
    assert "the p-value is about 0.01942" in student.says("40/13")


def test_a_value_that_was_stated_in_passing_need_not_be_worked_again():
    student = asked('{ ask = "slope", prompt = "Sxx = {sxx} and Sxy = {sxy}. Find b." }', "r")
    assert "You have" not in student.says()
    assert "You have Sxy = 40, Sxx = 26." in student.says("20/13")


def test_a_doubt_costs_no_try_and_is_asked_about_before_a_frame_is_offered():
    file = FILE + 'x.name = "study hours"\ny.name = "exam score"\n'
    student = asked('{ interpret = "slope" }', file=file)
    said = student.says("For each extra coffee, the predicted exam score goes up by 1.54")
    assert "“coffee”?" in said
    assert "___" not in said
    assert "___" in student.says("the hours")
    assert student.sitting.lesson.records[0].tries_left == 3
    student.says("For each extra study hour, the predicted exam score goes up by 1.54")
    assert student.sitting.lesson.score == 2


def test_an_answer_that_is_too_rough_costs_no_try():
    student = asked('{ ask = "slope", digits = 4 }')
    student.says("1.5", "1.54", "2", "1.5")
    assert student.sitting.lesson.records[0].tries_left == 3


def test_back_goes_a_step_further_each_time():
    student = asked("mean_x", "sxx", "slope")
    assert "Sxx = Σ" in student.says("4", "26", "back")
    assert "x̄ = Σx/n" in student.says("back")


def test_trying_lines_shows_their_misses_and_keeps_the_best_one_back():
    student = Student(load_number(1))
    assert "ŷ 2 3 4 5 6 y − ŷ 0 1 1 −1 −1" in student.says("y = 1 + x")
    assert "2.2" not in student.says("what is the intercept") + student.says("done")


def test_an_essay_is_taken_once_and_left_for_the_teacher():
    student = asked("sxx", '{ prompt = "Discuss.", essay = true, points = 3 }')
    assert "teacher can add up to 3" in student.says("26", "It rises, on the whole.")


def test_a_tried_curve_is_drawn_through_its_own_heights_and_cannot_be_dragged():
    student = asked('{ explore = true }, { ask = "b2" }', file=FILE + "degree = 2\n")
    student.says("y = 1 + 2x + 3x^2")
    plot = student.reply.feedback[0]
    assert list(plot.curves[0].points) == [(x, 1 + 2 * x + 3 * x * x) for x in (1, 2, 6, 7)]
    assert not plot.movable


CHOICES = """[[steps]]
prompt = "Which?"
choices = [
  { text = "1.5", why = "Yes.", right = true },
  { text = "15", why = "No." },
  { text = "Residual", why = "No." },
]"""


@pytest.mark.parametrize("typed", ["a", "A)?", "option a?", "1.5", "a) 1.5"])
def test_an_option_is_known_by_any_spelling_and_its_words_can_still_be_asked_about(typed):
    student = Student(load_text(FILE + CHOICES, Path("choices.toml")))
    student.says("residual?", typed)
    (record,) = student.sitting.lesson.records
    assert [entry.points for entry in record.tries] == [1]
    assert record.question.chosen(record.right_answer).letter == "a"
