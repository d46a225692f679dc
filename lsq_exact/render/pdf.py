"""A document as PDF, through Typst. Text reaches Typst only inside string literals."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from itertools import chain, groupby, zip_longest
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
    LONGEST_PIECE,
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
_FIGURES = re.compile("[−0-9./ \u2007\u2008]{0,27}")
_PAPER_NAMES = {"a4": "a4", "letter": "us-letter"}
# In characters of source. Typst needs about 400 bytes of memory for each.
_LONGEST_VOLUME, _LONGEST_PAPER = 1_100_000, 7_500_000
_PICTURE_PPI = 200


@dataclass(frozen=True)
class _Mode:
    compact: bool
    # Tags are for screen readers. They double the time, so a pile of papers to print has none.
    tagged: bool

    @staticmethod
    def of(document: Document) -> "_Mode":
        several = any(isinstance(block, PageBreak) for block in document.blocks)
        return _Mode(document.setup.compact, not several)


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
    source = "\n".join((*opening, between.join(papers)))
    return _typeset(source, format="pdf", pdf_tags=_Mode.of(document).tagged)


def _typeset(source: str, **options: Any) -> bytes:
    own_fonts_suffice = not _OTHER_SCRIPTS.search(source)
    compiler = typst.Compiler(source.encode(), ignore_system_fonts=own_fonts_suffice)
    content = compiler.compile(**options)
    assert isinstance(content, bytes)
    return content


def _papers(document: Document) -> Iterator[str]:
    """The source of each run of pages between breaks."""
    footing, mode = document.title, _Mode.of(document)
    for is_break, run in groupby(document.blocks, lambda block: isinstance(block, PageBreak)):
        if not is_break:
            blocks = list(run)
            titles = (b for b in blocks if isinstance(b, Heading) and b.level == 1)
            footing = next((title.footing or title.text for title in titles), footing)
            paper = f"#paper({typst_string(footing)}, {_flow(blocks, mode)})"
            if len(paper) > _LONGEST_PAPER:
                raise InputError("That is too much for one PDF. Write it as .html.")
            yield paper


def _flow(blocks: Sequence[Block], mode: _Mode) -> str:
    laid_out = list(arranged(blocks))
    calls = [_block(block, after, mode) for block, after in zip_longest(laid_out, laid_out[1:])]
    for first, plot in reversed(list(beside_plots(laid_out))) if mode.compact else ():
        calls[first : plot + 1] = [f"beside({_joined(calls[first:plot])}, {calls[plot]})"]
    return _joined(calls)


def _joined(calls: Iterable[str]) -> str:
    return "{\n" + "\n".join(calls) + "\n[]}"


def _block(block: Block | PlotRow, after: Block | PlotRow | None, mode: _Mode) -> str:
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
            return _table(squared_up(block), isinstance(after, Text), mode.tagged)
        case PlotRow(plots):
            pictures = (_picture(plot, size_in_row(plots, mode.compact)) for plot in plots)
            return f"plots({_flag(isinstance(after, Numbered))}, {', '.join(pictures)})"
        case Blank(label, lines):
            return f"blank({_inline(label) if label else 'none'}, {lines})"
        case Numbered(number, prompt, blocks, aside, answer_line):
            parts = typst_string(number), f"{block.indent}em", _toned(prompt), typst_string(aside)
            flags = _flag(answer_line), _flag(is_short(block))
            body = _flow(blocks, mode) if blocks else "none"
            if mode.compact and blocks and all(isinstance(each, Numbered) for each in blocks):
                body = f"two-abreast({', '.join(_block(each, None, mode) for each in blocks)})"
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


def _line(line: Chain) -> str:
    lead, rest = pieces(line)
    return _array(map(_piece, (lead, *rest)))


def _piece(piece: Node | Chain) -> str:
    formula = f"$display({show(piece, TYPST)})$"
    return f"shrunk({formula})" if len(formula) > LONGEST_PIECE and may_overflow(piece) else formula


def _table(table: Table, leads_in: bool, tagged: bool) -> str:
    if not table.alignment:
        return "[]"
    fit = table_fit(table)
    columns = [f"{share:.2%}" for share in fit.shares] or ["auto"] * len(table.alignment)
    aligns = ["left" if letter == "l" else "right" for letter in table.alignment]
    if table.to_fill_in:
        aligns = ["center + horizon"] * len(columns)
    short, rows = is_short(table), [list(map(_cell, row)) for row in table.rows]
    if short and not (tagged or table.to_fill_in or fit.shares) and _is_all_text(table.rows):
        # One cell for each column looks the same, and is set several times as fast.
        rows = [[f"stacked{_array(column)}" for column in zip(*rows, strict=True)]]
    cells = map(_cell, table.header), chain(*rows), map(_cell, table.totals)
    return (
        f"tabulated({', '.join(map(_flag, (short, leads_in, table.to_fill_in)))}, "
        f"{fit.scale:.2f}, {', '.join(map(_array, cells))}, "
        f"columns: {_array(columns)}, align: {_array(aligns)})"
    )


def _cell(cell: Span) -> str:
    return f'"{cell}"' if isinstance(cell, str) and _FIGURES.fullmatch(cell) else _inline(cell)


def _is_all_text(rows: Iterable[Sequence[Span]]) -> bool:
    """An empty first cell marks a row that is only a gap."""
    return all(row[0] and all(isinstance(cell, str) for cell in row) for row in rows)


def _picture(plot: Plot, size: Size) -> str:
    svg, alt = typst_string(plot_svg(plot, size)), typst_string(plot.alt)
    return f'image(bytes({svg}), format: "svg", width: {size[0]}pt, alt: {alt})'


def _array(items: Iterable[str]) -> str:
    return "(" + "".join(item + ", " for item in items) + ")"


def _flag(value: bool) -> str:
    return "true" if value else "false"
