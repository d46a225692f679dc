"""The gaps of a Moodle cloze question, with each slip's explanation as feedback."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lsq_exact.classroom.quiz.stems import options
from lsq_exact.classroom.quiz_layout import Box, boxes
from lsq_exact.exact.values import Real
from lsq_exact.marking.diagnosis import slip_table
from lsq_exact.questions.question import Question
from lsq_exact.questions.tasks import ChoiceTask, QuantityTask
from lsq_exact.regression.quantities import parts
from lsq_exact.render.characters import printable
from lsq_exact.render.escaping import html_text

_IN_A_GAP = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "\\": "&#92;", "{": "&#123;"}
    | {"}": r"\}", "#": r"\#"}
)
_slip_table = lru_cache(maxsize=64)(slip_table)


def gaps_html(question: Question, weight: int) -> str:
    """`weight` is that of each gap."""
    if isinstance(question.task, ChoiceTask):
        return f"<div>{_choice_gap(question.task, weight)}</div>"
    gaps = (
        (f"{html_text(box.label)}: " if box.label else "")
        + _numeric_gap(box, _slips(question, index), weight)
        for index, box in enumerate(boxes(question))
    )
    return f"<p>{'<br>'.join(gaps)}</p>"


def without_gaps(html: str) -> str:
    """So that Moodle finds no gap in a story that happens to look like one."""
    return re.sub(r"\{(?=\d*:|#)", "&#123;", html)


def _choice_gap(task: ChoiceTask, weight: int) -> str:
    answers = (
        f"{'=' * choice.right}{_escaped(option)}#{_escaped(choice.why)}"
        for option, choice in zip(options(task).values(), task.options, strict=True)
    )
    return f"{{{weight}:MULTICHOICE_V:{'~'.join(answers)}}}"


def _numeric_gap(box: Box, slips: Iterator[tuple[Real, str]], weight: int) -> str:
    """Moodle takes the first match, so the right answer leads and the catch-all ends."""
    answers = {box.key(box.value): ("=", "Right.")}
    for value, message in slips:
        key = box.key(value)
        if all(abs(key - other) > box.tolerance for other in answers):
            answers[key] = "%0%", message
    written = (
        f"{credit}{_decimal(f'{key:f}')}:{box.tolerance:f}#{_escaped(message)}"
        for key, (credit, message) in answers.items()
    )
    return f"{{{weight}:NUMERICAL:{'~'.join(written)}~%0%*#That is not it.}}"


def _slips(question: Question, index: int) -> Iterator[tuple[Real, str]]:
    """The line's gaps have the slips of the intercept and of the slope."""
    if isinstance(task := question.task, QuantityTask):
        name, row = (parts("line")[index], 0) if task.name == "line" else (task.name, index)
        for values, finding in _slip_table(task.problem, name):
            yield values[row], finding.message


def _decimal(digits: str) -> str:
    return digits.rstrip("0").rstrip(".")


def _escaped(words: str) -> str:
    """Moodle decodes entities in a gap, so a word joiner keeps a < from opening a tag."""
    return re.sub("<(?=[A-Za-z/!?])", "<\u2060", printable(words)).translate(_IN_A_GAP)
