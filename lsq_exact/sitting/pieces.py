"""Asking for a step's pieces one at a time. Nothing typed here counts as a try."""

from collections.abc import Sequence

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.printing import show
from lsq_exact.lessons.known import Known
from lsq_exact.lessons.pieces import Piece, check_piece
from lsq_exact.pages import pieces as pages
from lsq_exact.pages.feedback import unreadable
from lsq_exact.pages.lesson import row_labels, use
from lsq_exact.render.document import text
from lsq_exact.sitting.asides import COMMANDS
from lsq_exact.sitting.dialogue import Dialogue, Prompt, Script

_TRIES_AT_A_PIECE = 2


def take_in_pieces(dialogue: Dialogue, known: Known, pieces: Sequence[Piece]) -> Script[None]:
    """Goes through the pieces, unless the student leaves early, and ends with their table."""
    leave = use("done", dialogue.front_end.has_shell)
    dialogue.answer([text(f"Pieces cost no tries. To go back, {leave}.", tone="quiet")])
    for index in range(len(pieces)):
        if not (yield from _take(dialogue, known, pieces, index)):
            return
    if pieces[-1].is_column:
        dialogue.show([pages.columns_so_far(known.problem, pieces)])
    dialogue.show([text("Now put the pieces together.", tone="quiet")])


def _take(dialogue: Dialogue, known: Known, pieces: Sequence[Piece], index: int) -> Script[bool]:
    """Whether the student saw the piece through."""
    problem, piece, misses = known.problem, pieces[index], 0
    label = show(problem.written(piece.formula))
    cells = row_labels(problem) if piece.is_column else ()
    prompt = Prompt("piece", label, None, known.step, ("hint", "skip", "done", *COMMANDS), cells)
    asking = list(pages.piece_prompt(known, pieces, index, dialogue.front_end.has_shell))
    dialogue.show(asking)
    while (request := (yield from dialogue.ask(prompt, asking))).kind != "done":
        if request.kind == "skip":
            dialogue.answer([pages.piece_worked(problem, piece, range(len(piece.values)))])
            return True
        if request.kind in ("hint", "pieces"):
            dialogue.answer(pages.piece_hint(problem, piece))
        elif request.text:
            try:
                checked = check_piece(piece, request.text)
            except UnreadableError as error:
                dialogue.answer(unreadable(str(error), error.pointer))
                continue
            if not checked.wrong_rows:
                dialogue.answer(pages.piece_right(problem, piece, checked))
                return True
            dialogue.answer([pages.piece_wrong(piece, checked)])
            if (misses := misses + 1) == _TRIES_AT_A_PIECE:
                dialogue.answer([pages.piece_worked(problem, piece, checked.wrong_rows)])
                return True
            dialogue.answer(pages.piece_hint(problem, piece, checked.wrong_rows[0]))
    return False
