"""The systems that quizzes and grades are written for. A new one is an entry here."""

from lsq_exact.classroom.submissions import SystemName
from lsq_exact.classroom.systems.canvas.gradebook import canvas_gradebook
from lsq_exact.classroom.systems.canvas.quiz import canvas_quiz
from lsq_exact.classroom.systems.canvas.responses import canvas_layout
from lsq_exact.classroom.systems.moodle.gradebook import moodle_gradebook
from lsq_exact.classroom.systems.moodle.quiz import moodle_quiz
from lsq_exact.classroom.systems.moodle.responses import moodle_layout
from lsq_exact.classroom.systems.system import System

SYSTEMS: dict[SystemName, System] = {
    "moodle": System((".xml",), moodle_quiz, moodle_layout, moodle_gradebook),
    "canvas": System((".zip", ".imscc"), canvas_quiz, canvas_layout, canvas_gradebook),
}
