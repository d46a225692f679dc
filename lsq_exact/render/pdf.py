"""A document as PDF, through Typst. Text reaches Typst only inside string literals."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib.resources import files
from itertools import groupby, zip_longest
from math import ceil
from typing import Any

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
    beside_plots,
    is_short,
    may_overflow,
    pieces,
    squared_up,
    table_fit,
)

# Typst's own fonts have Latin, Greek, Cyrillic and the symbols. Finding others takes time.
_OTHER_SCRIPTS = re.compile("[\u0530-\u1cff\u2e80-\ufff0\U00010000-\U0010ffff]")
_SIGNS = re.compile("[≈≠≤≥±→✓√]")
_PAPER_NAMES = {"a4": "a4", "letter": "us-letter"}
# In characters of source. Typst needs about 400 bytes of memory for each.
_LONGEST_VOLUME, _LONGEST_PAPER = 1_100_000, 7_500_000
_PICTURE_PPI = 200


def render(document: Document) -> bytes:
    """A document as one PDF, however long."""
    return _compiled(document, list(_papers(document)))


def volumes(document: Document) -> list[Callable[[], bytes]]:
    """What makes each PDF of a document too long to set at once. They part between papers."""
    papers = list(_papers(document))
    each = ceil(len(papers) / ceil(sum(map(len, papers)) / _LONGEST_VOLUME)) if papers else 1
    parts = (papers[first : first + each] for first in range(0, len(papers) or 1, each))
    return [partial(_compiled, document, part) for part in parts]


def plot_png(plot: Plot, size: Size) -> bytes:
    """A plot as a picture, for a format that cannot draw it."""
    page = "#set page(width: auto, height: auto, margin: 0pt)"
    return _typeset(f"{page}\n#{_picture(plot, size)}", format="png", ppi=_PICTURE_PPI)


def _compiled(document: Document, papers: Sequence[str]) -> bytes:
    setup = document.setup
    opening = (
        f"#set document(title: {typst_string(document.title)}, date: none)",
        f'#set page(paper: "{_PAPER_NAMES[setup.size]}", margin: {setup.margin}mm)',
        f"#set text(size: {setup.type_size}pt)",
        f'#let (accent, compact) = (rgb("{ACCENT_COLOUR}"), {_flag(setup.compact)})',
        files(__package__).joinpath("page.typ").read_text(encoding="utf-8"),
    )
    between = '\n#pagebreak(weak: true, to: "odd")\n' if setup.duplex else "\n"
    return _typeset("\n".join((*opening, between.join(papers))), format="pdf")


def _typeset(source: str, **options: Any) -> bytes:
    own_fonts_suffice = not _OTHER_SCRIPTS.search(source)
    compiler = typst.Compiler(source.encode(), ignore_system_fonts=own_fonts_suffice)
    content = compiler.compile(**options)
    assert isinstance(content, bytes)
    return content


def _papers(document: Document) -> Iterator[str]:
    """The source of each run of pages between breaks."""
    footing = document.title
    for is_break, run in groupby(document.blocks, lambda block: isinstance(block, PageBreak)):
        if not is_break:
            blocks = list(run)
            titles = (b for b in blocks if isinstance(b, Heading) and b.level == 1)
            footing = next((title.footing or title.text for title in titles), footing)
            paper = f"#paper({typst_string(footing)}, {_flow(blocks, document.setup.compact)})"
            if len(paper) > _LONGEST_PAPER:
                raise InputError("That is too much for one PDF. Write it as .html.")
            yield paper


def _flow(blocks: Sequence[Block], compact: bool) -> str:
    laid_out = list(arranged(blocks))
    calls = [_block(block, after, compact) for block, after in zip_longest(laid_out, laid_out[1:])]
    for first, plot in reversed(list(beside_plots(laid_out))) if compact else ():
        calls[first : plot + 1] = [f"beside({_joined(calls[first:plot])}, {calls[plot]})"]
    return _joined(calls)


def _joined(calls: Iterable[str]) -> str:
    return "{\n" + "\n".join(calls) + "\n[]}"


def _block(block: Block | PlotRow, after: Block | PlotRow | None, compact: bool) -> str:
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
            pictures = (_picture(plot, size_in_row(plots, compact)) for plot in plots)
            return f"plots({_flag(isinstance(after, Numbered))}, {', '.join(pictures)})"
        case Blank(label, lines):
            return f"blank({_inline(label) if label else 'none'}, {lines})"
        case Numbered(number, prompt, blocks, aside, answer_line):
            parts = typst_string(number), f"{block.indent}em", _toned(prompt), typst_string(aside)
            flags = _flag(answer_line), _flag(is_short(block))
            body = _flow(blocks, compact) if blocks else "none"
            if compact and blocks and all(isinstance(b, Numbered) and not b.blocks for b in blocks):
                body = f"two-abreast({', '.join(_block(b, None, compact) for b in blocks)})"
            return f"numbered({', '.join((*parts, *flags, body))})"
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
    svg, alt = typst_string(plot_svg(plot, size)), typst_string(plot.alt)
    return f'image(bytes({svg}), format: "svg", width: {size[0]}pt, alt: {alt})'


def _array(items: Iterable[str]) -> str:
    return "(" + "".join(item + ", " for item in items) + ")"


def _flag(value: bool) -> str:
    return "true" if value else "false"
