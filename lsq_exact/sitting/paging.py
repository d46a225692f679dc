"""Cutting what the tutor says into screenfuls, so that nothing scrolls away unread."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lsq_exact.render.document import Block, Bullets, Heading, Maths, Table, Text, text
from lsq_exact.render.screen import Screen
from lsq_exact.render.text import belong_together, lines_of

FEEDBACK_INDENT = 2
# The prompt, and the blank line above a pause.
_ROWS_KEPT = 2
_FEWEST_ROWS = 8

Blocks = tuple[Block, ...]


def screenfuls(feedback: Blocks, page: Blocks, screen: Screen) -> list[tuple[Blocks, Blocks]]:
    """The feedback and the page of each screenful, in order.

    They are filled from the end, so that a question has all that can fit beside it.
    """
    room = screen.narrowed(FEEDBACK_INDENT)
    feedback, page = (
        tuple(part for block in blocks for part in _parts(block, room))
        for blocks in (feedback, page)
    )
    blocks, found = feedback + page, []
    end = len(blocks)
    while end:
        start = _start_of_last(blocks[:end], len(feedback), room)
        found.append((feedback[start:end], blocks[max(start, len(feedback)) : end]))
        end = start
    return found[::-1]


def fit(blocks: Sequence[Block], room: Screen) -> bool:
    """Whether blocks can be seen all at once, with a prompt below them."""
    return len(list(lines_of(blocks, room))) <= max(room.rows - _ROWS_KEPT, _FEWEST_ROWS)


def _start_of_last(blocks: Blocks, page_start: int, room: Screen) -> int:
    """Where the page or a step starts, if in reach, or else where nothing joined is parted."""
    earliest = len(blocks) - 1
    while earliest and fit(blocks[earliest - 1 :], room):
        earliest -= 1
    if not earliest:
        return 0
    reach = range(earliest, len(blocks))
    starts = (at for at in reach if at == page_start or isinstance(blocks[at], Heading))
    joints = (at for at in reach if not _joined(blocks[at - 1], blocks[at]))
    return next(starts, 0) or next(joints, earliest)


def _joined(before: Block, block: Block) -> bool:
    return isinstance(before, Heading) or belong_together(before, block)


def _parts(block: Block, room: Screen) -> Iterator[Block]:
    """The block, halved until each part fits or can be halved no more."""
    if fit([block], room) or not (halves := _halves(block)):
        yield block
    else:
        for half in halves:
            yield from _parts(half, room)


def _halves(block: Block) -> Blocks:
    match block:
        case Table(rows=rows) if half := len(rows) // 2:
            return replace(block, rows=rows[:half], totals=()), replace(block, rows=rows[half:])
        case Maths(lines) if half := len(lines) // 2:
            return Maths(lines[:half]), Maths(lines[half:])
        case Bullets(items) if half := len(items) // 2:
            return Bullets(items[:half]), Bullets(items[half:])
        case Text((str(words),), tone) if (half := words.find(" ", len(words) // 2)) > 0:
            return text(words[:half], tone=tone), text(words[half + 1 :], tone=tone)
    return ()
