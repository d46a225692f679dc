"""A document as one self-contained web page, or blocks as a fragment of someone else's."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Node, Symbol
from lsq_exact.render.dialects import LATEX, MATHML
from lsq_exact.render.document import (
    TONE_SIGNS,
    Blank,
    Block,
    Bullets,
    Document,
    Heading,
    Maths,
    Numbered,
    Span,
    Table,
    Text,
    Verbatim,
)
from lsq_exact.render.drawing import size_in_row
from lsq_exact.render.escaping import html_text
from lsq_exact.render.inline import typeset_spans
from lsq_exact.render.svg import plot_svg
from lsq_exact.render.typesetting import (
    ACCENT_COLOUR,
    TONE_COLOURS,
    PlotRow,
    arranged,
    pieces,
    squared_up,
    table_fit,
)

MathsAs = Literal["mathml", "latex"]

# A browser would let the punctuation after a formula start a line.
_PUNCTUATED = re.compile(r"[(“]*<math>(?:(?!</math>).)*</math>[).,;:?”]+")
_PAGE = """<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ --accent: #{accent}; --type: {setup.type_size}.5pt; --next-paper: {next_paper}; }}
@page {{ size: {setup.size}; margin: {setup.margin}mm; }}
{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def render(document: Document, fragments: Iterable[str] = ()) -> bytes:
    """A document, and then any styled fragments, as a web page that needs no other file."""
    body = _Writer("mathml", True, document.setup.compact).flow(document.blocks)
    return _PAGE.format(
        title=html_text(document.title),
        accent=ACCENT_COLOUR,
        setup=document.setup,
        next_paper="right" if document.setup.duplex else "page",
        style=_style(),
        body="\n".join((body, *fragments)),
    ).encode()


def html_fragment(blocks: Iterable[Block], maths: MathsAs = "mathml") -> str:
    r"""For a page that has its own styles. "latex" gives \( … \), for MathJax to typeset."""
    return _Writer(maths, styled=False).flow(blocks)


def styled_fragment(blocks: Iterable[Block]) -> str:
    """Blocks as HTML, for a page whose style sheet has the classes that page.css has."""
    return _Writer("mathml", styled=True).flow(blocks)


@cache
def _style() -> str:
    return files(__package__).joinpath("page.css").read_text(encoding="utf-8")


def _digits_gap(spaces: re.Match[str]) -> str:
    """Few fonts have the spaces that line up decimals, and borrowed ones are the wrong width."""
    digits = len(spaces[0]) - 0.45 * spaces[0].count("\u2008")
    return f'<span style="margin-left:{digits:.2f}ch"></span>'


@dataclass(frozen=True)
class _Writer:
    maths: MathsAs
    # Whether page.css is there to line up working and to space out tables.
    styled: bool
    compact: bool = False

    def flow(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self._block, arranged(blocks)))

    def _block(self, block: Block | PlotRow) -> str:
        match block:
            case Heading(text, level):
                return f"<h{level}>{self._inline(text)}</h{level}>"
            case Text(tone=tone):
                signed = ' class="signed"' if tone in TONE_SIGNS else ""
                return f"<p{signed}>{self._toned(block)}</p>"
            case Maths(lines):
                return f'<div class="working">{"".join(map(self._line, lines))}</div>'
            case Verbatim(lines):
                return "<pre>" + "\n".join(map(html_text, lines)) + "</pre>"
            case Bullets(items):
                return f"<ul>{''.join(f'<li>{self._toned(item)}</li>' for item in items)}</ul>"
            case Table():
                return self._table(squared_up(block) if self.styled else block)
            case PlotRow(plots):
                pictures = "".join(plot_svg(p, size_in_row(plots, self.compact)) for p in plots)
                return f'<div class="plots">{pictures}</div>'
            case Blank(label, lines):
                line = f'<p class="answer"><span>{self._inline(label)}</span></p>' if label else ""
                return line + (f'<div style="height:{lines * 1.8:.1f}em"></div>' if lines else "")
            case Numbered():
                return self._numbered(block)
        return "<hr>"

    def _numbered(self, item: Numbered) -> str:
        aside = f"<small> [{html_text(item.aside)}]</small>" if item.aside else ""
        aside += '<span class="answer-line"></span>' * item.answer_line
        first = f"<p><b>{html_text(item.number)} </b>{self._toned(item.prompt)}{aside}</p>"
        kind = "numbered" if item.blocks or aside else "numbered option"
        indent = f' style="padding-left:{item.indent}em"' * (self.styled and item.indent > 2)
        return f'<section class="{kind}"{indent}>{first}{self.flow(item.blocks)}</section>'

    def _toned(self, text: Text) -> str:
        body, tone = self._inline(*text.spans), text.tone
        if tone in TONE_SIGNS:
            return f'<b style="color:#{TONE_COLOURS[tone]}">{TONE_SIGNS[tone]} </b>{body}'
        quiet, strong = f'<span style="opacity:0.75">{body}</span>', f"<strong>{body}</strong>"
        return {"quiet": quiet, "strong": strong}.get(tone, body)

    def _inline(self, *spans: Span) -> str:
        markup = "".join(
            self._text(span) if isinstance(span, str) else self._formula(span)
            for span in (typeset_spans(spans) if self.styled else spans)
        )
        return _PUNCTUATED.sub(r'<span style="white-space:nowrap">\g<0></span>', markup)

    def _text(self, text: str) -> str:
        if self.styled:
            return re.sub("[\u2007\u2008]+", _digits_gap, html_text(text))
        # A host's MathJax would take $…$ or \(…\) for maths, but does not look across elements.
        return re.sub(r"[$\\]", r"<span>\g<0></span>", html_text(text))

    def _formula(self, formula: Node | Chain, display: bool = False) -> str:
        if self.maths == "latex":
            style = r"\displaystyle " if display else ""
            return rf"\({style}{html_text(show(formula, LATEX))}\)"
        style = ' displaystyle="true"' if display else ""
        markup = show(formula, MATHML)
        if "<mfrac>" not in markup and "<mtable>" not in markup:
            # Browsers leave wide gaps round a bracket that may stretch.
            markup = re.sub(r"<mo>(?=[()|])", '<mo stretchy="false">', markup)
        return f"<math{style}>{markup}</math>"

    def _line(self, chain: Chain) -> str:
        lead, rest = pieces(chain)
        first = "" if lead == Symbol("") else self._formula(lead, display=True)
        others = "<wbr>".join(self._formula(piece, display=True) for piece in rest)
        if not self.styled:
            return f'<p style="margin-left:1.5em">{first}{others}</p>'
        if not first:
            return f'<div class="whole">{others.replace("<wbr>", "")}</div>'
        return f'<div class="lead">{first}</div><div>{others.replace("<wbr>", "")}</div>'

    def _table(self, table: Table) -> str:
        sides = ["left" if letter == "l" else "right" for letter in table.alignment]
        aligns = ["center"] * len(sides) if table.to_fill_in else sides
        head = f"<thead>{self._row('th', table.header, aligns)}</thead>" if table.header else ""
        body = "\n".join(self._row("td", row, aligns) for row in table.rows)
        foot = f"<tfoot>{self._row('td', table.totals, aligns)}</tfoot>" if table.totals else ""
        scale = table_fit(table).scale
        size = f' style="font-size:{scale:.0%}"' if scale < 1 else ""
        kind = "table fill-in" if table.to_fill_in else "table"
        return f'<div class="{kind}"{size}><table>{head}<tbody>{body}</tbody>{foot}</table></div>'

    def _row(self, tag: str, cells: Sequence[Span], aligns: Sequence[str]) -> str:
        padding = "" if self.styled else ";padding:0.2em 0.7em"
        written = (
            f'<{tag} style="text-align:{align}{padding}">{self._inline(cell)}</{tag}>'
            for cell, align in zip(cells, aligns, strict=False)
        )
        return f"<tr>{''.join(written)}</tr>"
