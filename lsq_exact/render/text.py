"""Blocks as lines of fixed-width text, for a terminal or a .txt file."""

import re
from collections.abc import Iterable, Iterator

from lsq_exact.render.characters import width
from lsq_exact.render.document import (
    TONE_SIGNS,
    Blank,
    Block,
    Bullets,
    Document,
    Heading,
    Maths,
    Numbered,
    PageBreak,
    Plot,
    Table,
    Text,
    Verbatim,
)
from lsq_exact.render.screen import Screen, hanging, untied, wrapped
from lsq_exact.render.text_maths import working_lines
from lsq_exact.render.text_plot import plot_lines
from lsq_exact.render.text_table import table_lines

_SET_APART = "    "
_ANSWER_LINE = 32


def render(document: Document) -> bytes:
    """A document as a .txt file."""
    return "".join(line + "\n" for line in lines_of(document.blocks, Screen())).encode()


def lines_of(blocks: Iterable[Block], screen: Screen) -> Iterator[str]:
    """Blocks as the lines that show them on this screen."""
    before: Block | None = None
    for block in blocks:
        if before is not None and not belong_together(before, block):
            yield ""
        yield from (line.rstrip() for line in _lines(block, screen))
        before = block


def belong_together(before: Block, block: Block) -> bool:
    """Whether two blocks are set with no blank line between them."""
    match before, block:
        case (Text(), Verbatim() | Maths() | Bullets()) | (Heading(level=3), Text() | Maths()):
            return True
        case Numbered(blocks=()) | Text(), Numbered(blocks=()):
            return True
        case Text(tone=first), Text(tone=second):
            return first != "plain" and second not in ("plain", "strong")
    return False


def _lines(block: Block, screen: Screen) -> list[str]:
    inner = screen.narrowed(len(_SET_APART))
    match block:
        case Heading():
            return _heading(block, screen)
        case Text():
            return _paragraph(block, screen)
        case Maths(chains):
            return [_SET_APART + line for line in working_lines(chains, inner)]
        case Verbatim(lines):
            return [_SET_APART + line for line in _verbatim(lines, screen)]
        case Bullets(items):
            return [line for item in items for line in _bullet(item, screen)]
        case Table():
            return ["  " + line for line in table_lines(block, screen.narrowed(2))]
        case Plot():
            return plot_lines(block, screen)
        case Blank():
            return _blank(block, screen)
        case Numbered(number):
            lead = screen.written(number).ljust(3) + " "
            inside = lines_of(block.in_a_run, screen.narrowed(len(lead)))
            return hanging(screen.styled(lead, "strong"), list(inside), len(lead))
        case PageBreak():
            return [screen.styled("- " * (screen.columns // 2 - 1) + "-", "quiet")]


def _heading(heading: Heading, screen: Screen) -> list[str]:
    lines = wrapped(screen.written(heading.text), screen.columns)
    rule = screen.written({1: "═", 2: "─", 3: ""}[heading.level] * max(map(width, lines)))
    underline = [screen.styled(rule, "quiet")] if rule else []
    return [screen.styled(line, "strong") for line in lines] + underline


def _paragraph(text: Text, screen: Screen) -> list[str]:
    words = screen.sentence(text.spans)
    if text.tone not in TONE_SIGNS:
        return [screen.styled(line, text.tone) for line in wrapped(words, screen.columns)]
    sign = screen.written(TONE_SIGNS[text.tone])
    lines = wrapped(words, screen.columns - len(sign) - 1)
    return hanging(screen.styled(sign, text.tone) + " ", lines, len(sign) + 1)


def _bullet(item: Text, screen: Screen) -> list[str]:
    lead = "  " if item.tone in TONE_SIGNS else screen.written("  • ")
    return hanging(lead, _paragraph(item, screen.narrowed(len(lead))), len(lead))


def _verbatim(lines: tuple[str, ...], screen: Screen) -> Iterator[str]:
    for above, line in zip(("", *lines), lines, strict=False):
        # A caret stays under its character, however wide those before it turn out.
        if above and (caret := re.fullmatch(r"( *)(\^+)", line)):
            before = above.ljust(len(caret[1]))[: len(caret[1])]
            yield " " * width(screen.written(before)) + caret[2]
        else:
            yield untied(screen.written(line))


def _blank(blank: Blank, screen: Screen) -> list[str]:
    label = screen.written(blank.label)
    rule = "_" * max(8, min(_ANSWER_LINE, screen.columns - width(label) - 1))
    return (wrapped(f"{label} {rule}", screen.columns) if label else []) + [""] * blank.lines
