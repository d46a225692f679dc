"""Marked work, as a page and as JSON."""

from collections.abc import Iterator

from lsq_exact.marking.mark import Mark
from lsq_exact.marking.marker import MarkedWork
from lsq_exact.marking.messages import letter
from lsq_exact.regression.problem import Problem
from lsq_exact.report.document import VERDICT_TONES, Block, Document, Verbatim, text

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
    typed = " ".join(mark.typed.split())
    typed = typed[:LONGEST_ECHO] + "…" * (len(typed) > LONGEST_ECHO)
    sign = (
        ":"
        if "=" in typed or mark.quantity == "line"
        else " ≈"
        if mark.verdict == "rounded"
        else " ="
    )
    answer = f"{letter(problem, mark.quantity)}{sign} {typed}"
    comment = _comment(work, mark)
    yield text(f"{answer.ljust(ANSWER_WIDTH, NO_BREAK)}{NO_BREAK} {comment}" if comment else answer, tone=VERDICT_TONES[mark.verdict])
    if mark.pointer:
        yield Verbatim(mark.pointer)


def _comment(work: MarkedWork, mark: Mark) -> str:
    first = "First mistake." if mark is work.first_mistake and len(work.marks) > 1 else ""
    return " ".join(filter(None, (first, mark.message, mark.remedy)))
