"""Marked work, as a page and as JSON."""

import re
from collections.abc import Iterator

from lsq_exact.exact.wording import clipped
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.marker import MarkedWork
from lsq_exact.marking.messages import letter
from lsq_exact.marking.verdict import Verdict
from lsq_exact.render.document import VERDICT_TONES, Block, Bullets, Document, Verbatim, text

LONGEST_ECHO = 200
ANSWER_WIDTH, LINE_WIDTH = 11, 78
LABELS = {"h0": "H₀", "h1": "H₁"}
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
    """A short comment goes beside its answer, and a long one under it."""
    echo, points = _echo(work, mark), [each for each in (mark.message, mark.remedy) if each]

    def beside(comment: str) -> str:
        return f"{echo.ljust(ANSWER_WIDTH, NO_BREAK)}{NO_BREAK} {comment}" if comment else echo

    if len(line := beside(_comment(work, mark))) <= LINE_WIDTH or not points:
        yield text(line, tone=VERDICT_TONES[mark.verdict])
    else:
        yield text(beside(_first(work, mark)), tone=VERDICT_TONES[mark.verdict])
        yield Bullets(tuple(map(text, points)))
    if mark.pointer:
        yield Verbatim(mark.pointer)


def _echo(work: MarkedWork, mark: Mark) -> str:
    typed = clipped(" ".join(mark.typed.split()).lstrip("= "), LONGEST_ECHO)
    quantity = work.problem.quantities.get(mark.quantity)
    name = letter(work.problem, mark.quantity) if quantity else LABELS.get(mark.quantity)
    is_statement = re.search("[=~<>≤≥≠]", typed) or (quantity and quantity.form != "number")
    sign = ":" if is_statement else " ≈" if mark.verdict is Verdict.ROUNDED else " ="
    return f"{name or mark.quantity}{sign} {typed}"


def _comment(work: MarkedWork, mark: Mark) -> str:
    return " ".join(filter(None, (_first(work, mark), mark.message, mark.remedy)))


def _first(work: MarkedWork, mark: Mark) -> str:
    return "First mistake." if mark is work.first_mistake and len(work.marks) > 1 else ""
