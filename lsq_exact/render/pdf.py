"""A document as PDF, through Typst. Text reaches Typst only inside string literals."""

import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from io import BytesIO
from itertools import chain, groupby, islice, zip_longest
from threading import get_ident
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
# In characters of source. Typst needs about 700 bytes of memory for each, and keeps ten batches.
_BATCH, _LONGEST_PAPER = 45_000, 7_500_000
_PICTURE_PPI = 200
# Setting a key takes twice as long as writing it.
_TYPESETTERS = 2


@dataclass(frozen=True)
class _Mode:
    compact: bool
    # Tags and bookmarks serve a reader on screen. A pile of papers to print is quicker without.
    tagged: bool


def render(document: Document) -> bytes:
    """A document as PDF. Many papers are set a few at a time, while the next are being written."""
    runs = groupby(document.blocks, lambda block: isinstance(block, PageBreak))
    papers = (list(run) for is_break, run in runs if not is_break)
    first = list(islice(papers, 2))
    mode = _Mode(document.setup.compact, tagged=len(first) < 2)
    opening = _opening(document, mode)
    between = '\n#pagebreak(weak: true, to: "odd")\n' if document.setup.duplex else "\n"
    batches = _batches(_paper(blocks, document.title, mode) for blocks in chain(first, papers))
    typeset = partial(_typeset, format="pdf", pdf_tags=mode.tagged)
    typesetter = ThreadPoolExecutor(_TYPESETTERS)
    try:
        parts = typesetter.map(typeset, (opening + between.join(each) for each in batches))
        return _merged(parts, document.setup.duplex)
    finally:
        typesetter.shutdown(cancel_futures=True)


def plot_png(plot: Plot, size: Size) -> bytes:
    """A plot as a picture, for a format that cannot draw it."""
    page = "#set page(width: auto, height: auto, margin: 0pt)"
    return _typeset(f"{page}\n#{_picture(plot, size)}", format="png", ppi=_PICTURE_PPI)


def _opening(document: Document, mode: _Mode) -> str:
    setup = document.setup
    return (
        f"#set document(title: {typst_string(document.title)}, date: none)\n"
        f'#set page(paper: "{_PAPER_NAMES[setup.size]}", margin: {setup.margin}mm)\n'
        f"#set text(size: {setup.type_size}pt)\n"
        f"#set heading(bookmarked: {_flag(mode.tagged)})\n"
        f'#let (accent, compact) = (rgb("{ACCENT_COLOUR}"), {_flag(setup.compact)})\n'
    ) + files(__package__).joinpath("page.typ").read_text(encoding="utf-8")


def _batches(papers: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for paper in papers:
        if sum(map(len, batch)) > _BATCH:
            yield batch
            batch = []
        batch.append(paper)
    yield batch


def _typeset(source: str, **options: Any) -> bytes:
    others = "".join(dict.fromkeys(_OTHER_SCRIPTS.findall(source)))
    compiler = _compiler(get_ident(), with_system_fonts=bool(others))
    for letter in filter(str.isalpha, others):
        _check_font_for(letter, compiler)
    content = compiler.compile(source.encode(), **options)
    assert isinstance(content, bytes)
    return content


def _check_font_for(letter: str, compiler: typst.Compiler) -> None:
    """Typst prints an empty box for a letter that no font has, but refuses to in PDF/A."""
    source = f'#set document(date: datetime.today())\n#"{letter}"'
    try:
        compiler.compile(source.encode(), pdf_standards="a-2b")
    except typst.TypstError:
        raise InputError(
            f"No font on this computer has the letter {letter}. Install one that has, such as "
            "a Noto font, or write .html or .docx and print that elsewhere."
        ) from None


@cache
def _compiler(thread: int, with_system_fonts: bool) -> typst.Compiler:
    """Each thread needs its own."""
    return typst.Compiler(ignore_system_fonts=not with_system_fonts)


def _merged(parts: Iterator[bytes], duplex: bool) -> bytes:
    first, second = next(parts), next(parts, None)
    if second is None:
        return first
    from pypdfium2 import PdfDocument

    whole = PdfDocument(first)
    for part in chain([second], parts):
        if duplex and len(whole) % 2:
            whole.new_page(*whole.get_page_size(0))
        with closing(PdfDocument(part)) as pages:
            whole.import_pages(pages)
    whole.save(content := BytesIO())
    return content.getvalue()


def _paper(blocks: Sequence[Block], title: str, mode: _Mode) -> str:
    headings = (block for block in blocks if isinstance(block, Heading) and block.level == 1)
    footing = next((heading.footing or heading.text for heading in headings), title)
    source = f"#paper({typst_string(footing)}, {_flow(blocks, mode)})"
    if len(source) > _LONGEST_PAPER:
        raise InputError("That is too much for one PDF. Write it as .html.")
    return source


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
            return _table(squared_up(block), isinstance(after, Text | Numbered), mode.tagged)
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
    # Only the widest columns wrap.
    columns = ["1fr" if share == max(fit.shares) else "auto" for share in fit.shares]
    columns = columns or ["auto"] * len(table.alignment)
    aligns = ["left" if letter == "l" else "right" for letter in table.alignment]
    if table.to_fill_in:
        columns = [f"{share:.2%}" for share in fit.shares]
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
