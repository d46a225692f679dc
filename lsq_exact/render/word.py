"""A document for Word: pandoc converts its Markdown, and makes equations that Word can edit."""

import re
import shutil
import subprocess
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from lsq_exact.exact.errors import InputError
from lsq_exact.render.document import Document, Numbered, PageSetup, Plot, Shown, Text
from lsq_exact.render.drawing import size_in_row
from lsq_exact.render.escaping import markdown_text
from lsq_exact.render.inline import typeset_spans
from lsq_exact.render.markdown import markdown_of
from lsq_exact.render.pdf import plot_png

_DIALECT = "commonmark+pipe_tables+tex_math_dollars+raw_attribute+attributes"
# Word measures in twentieths of a point.
_PAGES = {"a4": (11906, 16838), "letter": (12240, 15840)}
_PER_MILLIMETRE, _PER_CHARACTER = 57, 100
_LONGEST_CELL = 70
_SIDES = ("top", "left", "bottom", "right")
_RULES = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:color="999999"/>'
    for side in (*_SIDES, "insideH", "insideV")
)


def render(document: Document) -> bytes:
    """A document as .docx, if pandoc is installed."""
    if not (pandoc := shutil.which("pandoc")):
        raise InputError("A Word file needs pandoc. Install it from pandoc.org, or write a .pdf.")
    setup = document.setup
    page_break = f"```{{=openxml}}\n<w:p><w:pPr>{_section(setup)}</w:pPr></w:p>\n```"
    source = markdown_of(
        map(_with_equations, document.blocks), partial(_picture, setup), page_break
    )
    command = [pandoc, "--from", _DIALECT, "--to", "docx", "--output", "-"]
    done = subprocess.run(command, input=source.encode(), capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()[:200]
        raise InputError(f"pandoc failed: {cause} It must be 2.11 or later. Or write a .pdf.")
    return _set_up(done.stdout, setup)


def _with_equations(block: Shown) -> Shown:
    """Word's ordinary fonts set x̄ badly, and s_x not at all."""
    if isinstance(block, Numbered):
        inner = tuple(map(_with_equations, block.blocks))
        return replace(block, prompt=_with_equations(block.prompt), blocks=inner)
    if isinstance(block, Text):
        return replace(block, spans=tuple(typeset_spans(block.spans)))
    return block


def _picture(setup: PageSetup, plot: Plot) -> str:
    size = size_in_row([plot], setup.compact)
    address = "data:image/png;base64," + b64encode(plot_png(plot, size)).decode()
    return f"![{markdown_text(plot.alt)}]({address}){{width={size[0]}pt}}"


def _section(setup: PageSetup) -> str:
    wide, high = _PAGES[setup.size]
    margins = " ".join(f'w:{side}="{setup.margin * _PER_MILLIMETRE}"' for side in _SIDES)
    return (
        f'<w:sectPr><w:type w:val="{"oddPage" if setup.duplex else "nextPage"}"/>'
        f'<w:pgSz w:w="{wide}" w:h="{high}"/>'
        f'<w:pgMar {margins} w:header="0" w:footer="0" w:gutter="0"/></w:sectPr>'
    )


def _set_up(docx: bytes, setup: PageSetup) -> bytes:
    """Pandoc has no options for the last section's page, the size of type or a table's look."""
    gap = 50 if setup.compact else 110
    changes: dict[str, dict[str, str | Callable[[re.Match[str]], str]]] = {
        "word/document.xml": {
            r"<w:sectPr(?:(?!<w:sectPr).)*</w:body>": _section(setup) + "</w:body>",
            r"<w:tblW [^>]*>": '<w:tblW w:type="pct" w:w="5000"/>',
            # LibreOffice draws pandoc's bar as an acute accent.
            '<m:chr m:val="‾"': '<m:chr m:val="\u0305"',
            r"<w:tblGrid.*?(<w:tr[ >].*?</w:tbl>)": _with_widths,
        },
        "word/styles.xml": {
            r'(<w:sz(?:Cs)? w:val=)"24"': rf'\1"{2 * setup.type_size + 1}"',
            r'w:(before|after)="180"': rf'w:\1="{gap}"',
            r"<w:tblCellMar>": rf"<w:tblBorders>{_RULES}</w:tblBorders>\g<0>",
        },
    }
    with ZipFile(BytesIO(docx)) as old, ZipFile(result := BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            content = old.read(name)
            for pattern, replacement in changes.get(name, {}).items():
                content = re.sub(pattern, replacement, content.decode(), flags=re.DOTALL).encode()
            new.writestr(name, content)
    return result.getvalue()


def _with_widths(table: re.Match[str]) -> str:
    """Each column is as wide as its longest cell asks, within reason."""
    rows = (re.sub("<(?!/w:tc>)[^>]*>", "", row) for row in table[1].split("</w:tr>")[:-1])
    columns = zip(*(row.split("</w:tc>")[:-1] for row in rows), strict=False)
    widths = (_PER_CHARACTER * (min(max(map(len, cells)), _LONGEST_CELL) + 4) for cells in columns)
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return f"<w:tblGrid>{grid}</w:tblGrid>{table[1]}"
