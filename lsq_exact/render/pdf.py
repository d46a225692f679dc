"""A document as PDF, through Typst. Text reaches Typst only inside string literals."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import groupby, zip_longest

import typst

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Node
from lsq_exact.render.dialects import TYPST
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
from lsq_exact.render.drawing import Size, size_in_row
from lsq_exact.render.escaping import typst_string
from lsq_exact.render.inline import typeset_spans
from lsq_exact.render.svg import plot_svg
from lsq_exact.render.typesetting import (
    ACCENT_COLOUR,
    TONE_COLOURS,
    PlotRow,
    arranged,
    is_short,
    may_overflow,
    pieces,
    squared_up,
    table_fit,
)

# Typst's own fonts have Latin, Greek, Cyrillic and the symbols. Finding others takes time.
_OTHER_SCRIPTS = re.compile("[\u0530-\u1cff\u2e80-\ufff0\U00010000-\U0010ffff]")
_SIGNS = re.compile("[≈≠≤≥±→✓√]")
# About a thousand pages of keys, which Typst needs 3 GB of memory to set.
_LONGEST_SOURCE = 7_500_000


def render(document: Document) -> bytes:
    title = f"#set document(title: {typst_string(document.title)}, date: none)"
    parts, length = [title, _preamble()], 0
    for footing, blocks in _sheets(document):
        parts.append(f"#sheet({footing}, {_flow(blocks)})")
        if (length := length + len(parts[-1])) > _LONGEST_SOURCE:
            raise InputError("That is too much for one PDF. Write it in parts, or as .html.")
    return _compiled("\n".join(parts))


def _compiled(source: str) -> bytes:
    own_fonts_suffice = not _OTHER_SCRIPTS.search(source)
    compiler = typst.Compiler(source.encode(), ignore_system_fonts=own_fonts_suffice)
    content = compiler.compile(format="pdf")
    assert isinstance(content, bytes)
    return content


def _preamble() -> str:
    look = files(__package__).joinpath("page.typ").read_text(encoding="utf-8")
    return f'#let accent = rgb("{ACCENT_COLOUR}")\n{look}'


def _sheets(document: Document) -> Iterator[tuple[str, list[Block]]]:
    """The runs of pages between breaks, each with the heading that goes at its foot."""
    footing = document.title
    for is_break, run in groupby(document.blocks, lambda block: isinstance(block, PageBreak)):
        if not is_break:
            blocks = list(run)
            titles = (b.text for b in blocks if isinstance(b, Heading) and b.level == 1)
            footing = next(titles, footing)
            yield typst_string(footing), blocks


def _flow(blocks: Sequence[Block]) -> str:
    laid_out = list(arranged(blocks))
    calls = (_block(block, after) for block, after in zip_longest(laid_out, laid_out[1:]))
    return "{\n" + "\n".join(calls) + "\n[]}"


def _block(block: Block | PlotRow, after: Block | PlotRow | None) -> str:
    match block:
        case Heading(text, level):
            return f"heading(level: {level}, {_inline(text)})"
        case Text(tone=tone) if tone in TONE_SIGNS:
            return _toned(block)
        case Text():
            leads_in = isinstance(
                after, Maths | Verbatim | Bullets | Table | Blank | PlotRow | Numbered
            )
            return f"paragraph({_flag(leads_in)}, {_toned(block)})"
        case Maths(lines):
            return f"working({', '.join(map(_line, lines))})"
        case Verbatim(lines):
            return f"verbatim({_array(map(typst_string, lines or ('',)))})"
        case Bullets(items):
            return f"list({', '.join(map(_toned, items))})"
        case Table():
            return _table(squared_up(block), leads_in=isinstance(after, Text))
        case PlotRow(plots):
            pictures = (_picture(plot, size_in_row(len(plots))) for plot in plots)
            return f"plots({_flag(isinstance(after, Numbered))}, {', '.join(pictures)})"
        case Blank(label, lines):
            return f"blank({_inline(label) if label else 'none'}, {lines})"
        case Numbered(number, prompt, blocks, aside):
            parts = typst_string(number), _toned(prompt), typst_string(aside)
            body = _flow(blocks) if blocks else "none"
            return f"numbered({', '.join(parts)}, {_flag(is_short(block))}, {body})"
    return "[]"


def _toned(text: Text) -> str:
    body, tone = _inline(*text.spans), text.tone
    if tone in TONE_SIGNS:
        return f'signed("{TONE_SIGNS[tone]}", rgb("{TONE_COLOURS[tone]}"), {body})'
    return {"quiet": f"text(fill: grey, {body})", "strong": f"strong({body})"}.get(tone, body)


def _inline(*spans: Span) -> str:
    parts = [
        _words(span) if isinstance(span, str) else f"${show(span, TYPST)}$"
        for span in typeset_spans(spans)
    ]
    return parts[0] if len(parts) == 1 else "{" + "; ".join(parts or ['""']) + "}"


def _words(text: str) -> str:
    return f"with-signs({typst_string(text)})" if _SIGNS.search(text) else typst_string(text)


def _line(chain: Chain) -> str:
    lead, rest = pieces(chain)
    return _array(map(_piece, (lead, *rest)))


def _piece(piece: Node | Chain) -> str:
    formula = f"$display({show(piece, TYPST)})$"
    return f"shrunk({formula})" if may_overflow(piece) else formula


def _table(table: Table, leads_in: bool) -> str:
    if not table.alignment:
        return "[]"
    fit = table_fit(table)
    columns = [f"{share:.2%}" for share in fit.shares] or ["auto"] * len(table.alignment)
    aligns = ["left" if letter == "l" else "right" for letter in table.alignment]
    if table.to_fill_in:
        aligns = ["center + horizon"] * len(columns)
    cells = table.header, [cell for row in table.rows for cell in row], table.totals
    return (
        f"tabulated({', '.join(map(_flag, (is_short(table), leads_in, table.to_fill_in)))}, "
        f"{fit.scale:.2f}, "
        f"{', '.join(_array(map(_inline, part)) for part in cells)}, "
        f"columns: {_array(columns)}, align: {_array(aligns)})"
    )


def _picture(plot: Plot, size: Size) -> str:
    return f"plot({typst_string(plot_svg(plot, size))}, {size[0]}pt, {typst_string(plot.alt)})"


def _array(items: Iterable[str]) -> str:
    return "(" + "".join(item + ", " for item in items) + ")"


def _flag(value: bool) -> str:
    return "true" if value else "false"
