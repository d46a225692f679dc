"""Marked work, as a page and as JSON."""

import re
from collections.abc import Iterator

from lsq_exact.exact.wording import clipped
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.marker import MarkedWork
from lsq_exact.marking.messages import letter
from lsq_exact.marking.verdict import Verdict
from lsq_exact.render.document import VERDICT_TONES, Block, Document, Verbatim, text

LONGEST_ECHO = 200
ANSWER_WIDTH = 11
NO_BREAK = "\u00a0"


def marks_document(work: MarkedWork) -> Document:
    """A line for each answer, with its verdict and what the tutor has to say of it."""
    blocks = (block for mark in work.marks for block in _mark_blocks(work, mark))
    return Document("Your working, checked", tuple(blocks))


def marks_json(work: MarkedWork) -> dict[str, object]:
    """The marks as `check --json` prints them."""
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


def _mark_blocks(work: MarkedWork, mark: Mark) -> Iterator[Block]:
    typed = clipped(" ".join(mark.typed.split()), LONGEST_ECHO)
    line = f"{letter(work.problem, mark.quantity)}{_sign(work, mark)} {typed}"
    if comment := _comment(work, mark):
        line = f"{line.ljust(ANSWER_WIDTH, NO_BREAK)}{NO_BREAK} {comment}"
    yield text(line, tone=VERDICT_TONES[mark.verdict])
    if mark.pointer:
        yield Verbatim(mark.pointer)


def _sign(work: MarkedWork, mark: Mark) -> str:
    quantity = work.problem.quantities.get(mark.quantity)
    if re.search("[=<>≤≥]", mark.typed) or (quantity and quantity.terms):
        return ":"
    return " ≈" if mark.verdict is Verdict.ROUNDED else " ="


def _comment(work: MarkedWork, mark: Mark) -> str:
    first = "First mistake." if mark is work.first_mistake and len(work.marks) > 1 else ""
    return " ".join(filter(None, (first, mark.message, mark.remedy)))
