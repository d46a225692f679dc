"""A document as Markdown, with $…$ maths. Plots are drawn in text, which every viewer shows."""

import re
from collections.abc import Callable, Iterable, Sequence

from lsq_exact.exact.printing import show
from lsq_exact.render.characters import printable
from lsq_exact.render.dialects import LATEX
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
    Span,
    Table,
    Text,
    Verbatim,
)
from lsq_exact.render.escaping import markdown_text
from lsq_exact.render.screen import Screen
from lsq_exact.render.text_plot import plot_lines
from lsq_exact.render.typesetting import figures_as_text

_RULE_TO_WRITE_ON = r"\_" * 60


def render(document: Document) -> bytes:
    """A document as a Markdown file."""
    return (markdown_of(document.blocks, _text_plot, "---") + "\n").encode()


def markdown_of(blocks: Iterable[Block], picture: Callable[[Plot], str], page_break: str) -> str:
    """Blocks as Markdown, given the markup for the two things that it has none of its own for."""
    return "\n\n".join(filter(None, (_block(block, picture, page_break) for block in blocks)))


def _text_plot(plot: Plot) -> str:
    return f"{_fenced(plot_lines(plot, Screen()))}\n\n{_inline(plot.alt)}"


def _block(block: Block, picture: Callable[[Plot], str], page_break: str) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_inline(text)}"
        case Text():
            return _toned(block)
        case Maths(lines):
            return "\n\n".join(f"$$\n{show(line, LATEX)}\n$$" for line in lines)
        case Verbatim(lines):
            return _fenced([printable(line) for line in lines])
        case Bullets(items):
            return "\n".join(f"- {_toned(item)}" for item in items)
        case Table():
            return _table(block)
        case Plot():
            return picture(block)
        case Blank(label, lines):
            line = [f"{_inline(label)} {_RULE_TO_WRITE_ON}"] if label else []
            return "\n\n".join(line + ["&nbsp;"] * lines)
        case Numbered(number):
            # An option has neither points nor working, and is set in from its question.
            lead = "" if block.blocks or block.aside else "> "
            return f"{lead}**{_inline(number)}** {markdown_of(block.in_a_run, picture, page_break)}"
        case PageBreak():
            return page_break


def _toned(text: Text) -> str:
    body = _inline(*text.spans)
    if text.tone in TONE_SIGNS:
        return f"**{TONE_SIGNS[text.tone]}** {body}"
    emphasis = {"quiet": "*", "strong": "**"}.get(text.tone, "") if body else ""
    return emphasis + body + emphasis


def _inline(*spans: Span) -> str:
    return "".join(
        markdown_text(span) if isinstance(span, str) else f"${show(span, LATEX).strip()}$"
        for span in spans
    ).strip()


def _fenced(lines: Sequence[str]) -> str:
    """The fence is longer than any run of backticks inside it."""
    content = "\n".join(line.rstrip() for line in lines)
    fence = "`" * (1 + max(map(len, ["``", *re.findall("`+", content)])))
    return f"{fence}text\n{content}\n{fence}"


def _table(table: Table) -> str:
    rows = [[_cell(cell) for cell in row] for row in table.rows]
    # A Markdown table must have a header. Its cells are text, since an equation cannot wrap.
    texts = [_inline(cell if isinstance(cell, str) else show(cell)) for cell in table.header]
    header = texts or (rows.pop(0) if rows else [])
    header += [""] * (len(table.alignment) - len(header))
    rule = [":--" if letter == "l" else "--:" for letter in table.alignment]
    if table.totals:
        rows.append([f"**{_cell(cell)}**" if _cell(cell) else "" for cell in table.totals])
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _cell(cell: Span) -> str:
    cell = figures_as_text(cell)
    return _inline(cell) if isinstance(cell, str) else _inline(cell).replace("|", r"\vert ")
