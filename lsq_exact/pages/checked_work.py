"""Marked work, as a page and as JSON."""

from collections.abc import Iterator

from lsq_exact.exact.wording import clipped
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.marker import MarkedWork
from lsq_exact.marking.messages import letter
from lsq_exact.regression.problem import Problem
from lsq_exact.render.document import VERDICT_TONES, Block, Document, Verbatim, text

LONGEST_ECHO = 200
ANSWER_WIDTH = 11
NO_BREAK = "\u00a0"


def marks_document(problem: Problem, work: MarkedWork) -> Document:
    blocks = (block for mark in work.marks for block in _mark_blocks(problem, work, mark))
    return Document("Your working, checked", tuple(blocks))


def marks_json(work: MarkedWork) -> dict[str, object]:
    marks = [
        {
            "quantity": mark.quantity,
            "typed": mark.typed,
            "verdict": mark.verdict,
            "slips": mark.slips,
            "carried_from": mark.carried_from,
            "message": _comment(work, mark),
        }
        for mark in work.marks
    ]
    return {"marks": marks}


def _mark_blocks(problem: Problem, work: MarkedWork, mark: Mark) -> Iterator[Block]:
    typed = clipped(" ".join(mark.typed.split()), LONGEST_ECHO)
    line = f"{letter(problem, mark.quantity)}{_sign(mark, typed)} {typed}"
    if comment := _comment(work, mark):
        line = f"{line.ljust(ANSWER_WIDTH, NO_BREAK)}{NO_BREAK} {comment}"
    yield text(line, tone=VERDICT_TONES[mark.verdict])
    if mark.pointer:
        yield Verbatim(mark.pointer)


def _sign(mark: Mark, typed: str) -> str:
    if "=" in typed or mark.quantity == "line":
        return ":"
    return " ≈" if mark.verdict == "rounded" else " ="


def _comment(work: MarkedWork, mark: Mark) -> str:
    first = "First mistake." if mark is work.first_mistake and len(work.marks) > 1 else ""
    return " ".join(filter(None, (first, mark.message, mark.remedy)))
