"""The gaps of a Moodle cloze question, with each slip's explanation as feedback."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from lsq_exact.questions.boxes import Box, WrongAnswer
from lsq_exact.questions.question import Question
from lsq_exact.render.characters import printable
from lsq_exact.render.escaping import html_text

_IN_A_GAP = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "\\": "&#92;", "{": "&#123;"}
    | {"}": r"\}", "#": r"\#"}
)
# One character of whatever Moodle would show as a picture: (h) is a heart, and 8-) a face.
_EMOTICON = (
    r"\((?=(?:[hyn ]|heart|grr|martin)\))|:(?=o?\)|\()|(?<=[:;B^8V|}xP])-(?=[)(/DPpIX.o\[\]|])"
)


def gaps_html(question: Question, weight: int) -> str:
    """The question's gaps, each of that weight."""
    if question.form == "choices":
        return f"<div>{_choice_gap(question, weight)}</div>"
    slips: dict[int, list[WrongAnswer]] = defaultdict(list)
    for slip in question.wrong_answers():
        slips[slip.box].append(slip)
    gaps = (
        as_plain_text(f"{html_text(box.label)}: " * bool(box.label))
        + _numeric_gap(box, slips[index], weight)
        for index, box in enumerate(question.boxes)
    )
    return f"<p>{'<br>'.join(gaps)}</p>"


def as_plain_text(html: str) -> str:
    """The HTML, in which Moodle will now find no gap and no emoticon."""
    return re.sub(rf"\{{(?=\d*:|#)|{_EMOTICON}", lambda found: f"&#{ord(found[0])};", html)


def _choice_gap(question: Question, weight: int) -> str:
    answers = (
        f"{'=' * each.right}{_escaped(str(each))}#{_escaped(each.why)}" for each in question.choices
    )
    return f"{{{weight}:MULTICHOICE_V:{'~'.join(answers)}}}"


def _numeric_gap(box: Box, slips: Iterable[WrongAnswer], weight: int) -> str:
    """Moodle takes the first match, so the right answer leads and the catch-all ends."""
    answers, tolerance = {box.key(box.value): ("=", "Right.")}, box.tolerance
    for slip in slips:
        key = box.key(slip.value)
        if all(abs(key - other) > tolerance for other in answers):
            answers[key] = "%0%", slip.why
    written = (
        f"{credit}{_trimmed(f'{key:f}')}:{tolerance:f}#{_escaped(message)}"
        for key, (credit, message) in answers.items()
    )
    return f"{{{weight}:NUMERICAL:{'~'.join(written)}~%0%*#That is not it.}}"


def _trimmed(digits: str) -> str:
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


@lru_cache(maxsize=1024)
def _escaped(words: str) -> str:
    """Moodle decodes entities in a gap, so a word joiner breaks up a tag or an emoticon."""
    broken_up = re.sub(f"<(?=[A-Za-z/!?])|{_EMOTICON}", "\\g<0>\u2060", printable(words))
    return broken_up.translate(_IN_A_GAP)
