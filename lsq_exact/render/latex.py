"""A document as a LaTeX file that stands alone, with its plots in TikZ."""

from collections.abc import Iterable, Sequence
from importlib.resources import files

from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Symbol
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
    Plot,
    Span,
    Table,
    Text,
    Verbatim,
)
from lsq_exact.render.drawing import (
    TYPE_SIZE,
    Dot,
    Element,
    Label,
    Line,
    Size,
    drawing_of,
    size_in_row,
)
from lsq_exact.render.escaping import latex_text
from lsq_exact.render.inline import typeset_spans
from lsq_exact.render.typesetting import (
    ACCENT_COLOUR,
    TONE_COLOURS,
    PlotRow,
    arranged,
    is_short,
    pieces,
    squared_up,
    table_fit,
)

_SECTIONS = {1: "section", 2: "subsection", 3: "subsubsection"}
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def render(document: Document) -> bytes:
    """A document as LaTeX, for pdfLaTeX, XeLaTeX or LuaLaTeX."""
    setup, body = document.setup, _flow(document.blocks, document.setup.compact)
    sides = "twoside" if setup.duplex else "oneside"
    preamble = (
        f"\\documentclass[{setup.size}paper,{sides}]{{article}}\n"
        f"\\usepackage[margin={setup.margin}mm,includefoot]{{geometry}}\n"
    )
    for part in ("page.tex", *["scripts.tex"] * (r"\letters{" in body)):
        preamble += files(__package__).joinpath(part).read_text(encoding="utf-8")
    colours = [("accent", ACCENT_COLOUR), *TONE_COLOURS.items()]
    defined = "".join(rf"\definecolor{{{n}}}{{HTML}}{{{c.upper()}}}" "\n" for n, c in colours)
    whole = _inside("document", body, r"\small" * setup.compact)
    return f"{preamble}{defined}\n{whole}\n".encode()


def _flow(blocks: Iterable[Block], compact: bool) -> str:
    return "\n\n".join(_block(block, compact) for block in arranged(blocks))


def _block(block: Block | PlotRow, compact: bool) -> str:
    match block:
        case Heading(text, level, footing):
            foot = rf"\footing{{{latex_text(footing)}}}" if footing else ""
            return rf"\{_SECTIONS[level]}*{{{_inline(text)}}}{foot}"
        case Text():
            return _toned(block)
        case Maths(lines):
            return _working(lines)
        case Verbatim(lines):
            spaced = (latex_text(line.replace(" ", "\u00a0")) for line in lines)
            body = "\\\\\n".join(rf"\mbox{{{line}}}" for line in spaced)
            return _inside("flushleft", body, r"\small\ttfamily")
        case Bullets(items):
            return "\n".join(_hanging("1.5em", r"~\textbullet", _toned(item)) for item in items)
        case Table():
            return _table(squared_up(block)) if block.alignment else ""
        case PlotRow(plots):
            pictures = (_picture(plot, size_in_row(plots, compact)) for plot in plots)
            return _inside("center", "\\hfil\n".join(pictures))
        case Blank(label, lines):
            line = rf"\answerline{{{_inline(label)}}}" if label else ""
            return line + (rf"\room{{{lines}}}" if lines else "")
        case Numbered():
            return _numbered(block, compact)
    return r"\cleardoublepage\setcounter{page}{1}"


def _numbered(item: Numbered, compact: bool) -> str:
    label = rf"\color{{accent}}{latex_text(item.number)}"
    aside = r"\shortline" * item.answer_line + (item.aside and f" [{latex_text(item.aside)}]")
    first = _toned(item.prompt) + (aside and rf"\aside{{{aside}}}")
    whole = _hanging(f"{item.indent}em", label, f"{first}\n\n{_flow(item.blocks, compact)}")
    return _inside("together", whole) if item.blocks and is_short(item) else whole


def _toned(text: Text) -> str:
    body, tone = _inline(*text.spans), text.tone
    if tone in TONE_SIGNS:
        return _hanging("1.3em", rf"\color{{{tone}}}{latex_text(TONE_SIGNS[tone])}", body)
    quiet, strong = rf"\textcolor{{quiet}}{{{body}}}", rf"\textbf{{{body}}}"
    return {"quiet": quiet, "strong": strong}.get(tone, body)


def _inline(*spans: Span) -> str:
    return "".join(
        latex_text(span) if isinstance(span, str) else rf"\({show(span, LATEX)}\)"
        for span in typeset_spans(spans)
    )


def _working(chains: Sequence[Chain]) -> str:
    widths, lines = "", []
    for lead, rest in map(pieces, chains):
        first = "" if lead == Symbol("") else f"{{{show(lead, LATEX)}}}"
        widths += first and r"\widen" + first
        others = "".join(rf"\piece{{{show(piece, LATEX)}}}" for piece in rest)
        lines.append((r"\lead" + first if first else r"\hangindent=1.5em") + others)
    return _inside("working", "\\par\n".join(lines), widths)


def _table(table: Table) -> str:
    fit = table_fit(table)
    rules = [r"\hline"] * 3 if table.to_fill_in else [r"\toprule", r"\midrule", r"\bottomrule"]
    kind = "tabular" if is_short(table) else "longtable"
    rows = [rules[0]]
    if table.header:
        rows.append(_row(table.header) + rules[1] + (r"\endhead" if kind == "longtable" else ""))
    between = "\\hline\n" if table.to_fill_in else "\n"
    rows.append(between.join(map(_row, table.rows)))
    if table.totals:
        rows.append(rules[1] + _row(table.totals))
    grid = _inside(kind, "\n".join([*rows, rules[2]]), f"{{{_column_kinds(table, fit.shares)}}}")
    size = 9.5 * fit.scale
    setting = rf"\fontsize{{{size:.1f}}}{{{size * 1.25:.1f}}}\selectfont\tabcolsep=0.6em"
    stretch = r"\renewcommand{\arraystretch}{1.7}" if table.to_fill_in else ""
    return _inside("center", grid, setting + stretch)


def _column_kinds(table: Table, shares: Sequence[float]) -> str:
    if not shares:
        return table.alignment
    aligns = "c" * len(shares) if table.to_fill_in else table.alignment
    ragged = {"l": "raggedright", "r": "raggedleft", "c": "centering"}
    kinds = (
        rf">{{\{ragged[align]}\arraybackslash}}p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep-1pt}}"
        for align, share in zip(aligns, shares, strict=True)
    )
    return f"|{'|'.join(kinds)}|" if table.to_fill_in else "".join(kinds)


def _row(cells: Sequence[Span]) -> str:
    return " " + " & ".join(map(_inline, cells)) + r" \\"


def _picture(plot: Plot, size: Size) -> str:
    elements = map(_element, drawing_of(plot, size).elements)
    font = rf"font=\fontsize{{{TYPE_SIZE}}}{{10}}\selectfont"
    options = f"[x=1pt, y=-1pt, inner sep=0pt, baseline=(current bounding box.north), {font}]"
    return _inside("tikzpicture", "\n".join([f"% {latex_text(plot.alt)}", *elements]), options)


def _element(element: Element) -> str:
    match element:
        case Line(points, colour, thickness, dash):
            dashes = f", dash pattern=on {dash}pt off 2pt" if dash else ""
            path = " -- ".join(f"({x:.1f},{y:.1f})" for x, y in points)
            return rf"\draw[{_colour(colour)}, line width={thickness}pt{dashes}] {path};"
        case Dot((x, y), radius, colour, hollow):
            paint = "draw" if hollow else "fill"
            return rf"\{paint}[{_colour(colour)}] ({x:.1f},{y:.1f}) circle ({radius:.1f}pt);"
        case Label((x, y), text, anchor, bold, upward):
            options = f"anchor={_ANCHORS[anchor]}" + (", rotate=90" if upward else "")
            weight = r"\bfseries " if bold else ""
            return rf"\node[{options}] at ({x:.1f},{y:.1f}) {{{weight}{_inline(text)}}};"


def _colour(code: str) -> str:
    return "color={{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(code))


def _hanging(indent: str, label: str, body: str) -> str:
    return _inside("hanging", body, f"{{{indent}}}{{{label}}}")


def _inside(environment: str, body: str, opening: str = "") -> str:
    return f"\\begin{{{environment}}}{opening}\n{body}\n\\end{{{environment}}}"
