import re
import shutil
import subprocess
import unicodedata
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from html.parser import HTMLParser
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
import typst
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Matrix, Symbol, as_node, call, equation, sqrt, total
from lsq_exact.render.dialects import LATEX, MATHML
from lsq_exact.render.document import (
    Blank,
    Bullets,
    Curve,
    Document,
    Heading,
    Numbered,
    PageBreak,
    PageSetup,
    Plot,
    Table,
    Verbatim,
    maths,
    text,
)
from lsq_exact.render.formats import render
from lsq_exact.render.html import html_fragment
from lsq_exact.render.inline import typeset_spans
from lsq_exact.render.svg import plot_svg

MARKUP = r'=1+1 #panic() $5 <i>&amp; } { \input{z} %d "q" *w* _u_ [l](m) `c` // @r ~ ^ | -- ]]>'
SCRIPTS = "Zoë Nguyễn Иван 🙂 x̄ ŷ R² Σ √ − ≈ b₁ s_x \x00\x1b\ud800"
POINTS = ((Fraction(1), Fraction(2)), (Fraction(3), Fraction(5)))
x, y = Symbol("x"), Symbol("y")


def plot(words):
    return Plot(words, words, words, words, POINTS, (Curve(POINTS, words),) * 2, POINTS[:1])


def everything(words):
    """A document with the words in every place that takes text."""
    formula = equation(Symbol(words, words), call(words, x), Matrix(((x, y), (y, x))), sqrt(x / 2))
    blocks = (
        Heading(words, 1),
        *(text(words, tone=tone) for tone in ("plain", "quiet", "strong", "right", "wrong")),
        maths(formula, Chain(x, ((words, y),)), Chain(-total(x))),
        Verbatim((words, "  ^")),
        Bullets((text(words),)),
        Table((words, x), ((words, "1.5"), (words,)), (words, "2"), align="l"),
        Table((), ((words, ""),) * 22, to_fill_in=True),
        plot(words),
        plot(words),
        PageBreak(),
        Numbered("1.", text(words), (Blank(words, 2),)),
    )
    return Document(words, blocks)


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def pdf_text(content):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    done = subprocess.run(["pdftotext", "-", "-"], input=content, capture_output=True, check=True)
    return unicodedata.normalize("NFKC", done.stdout.decode())


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        (Symbol("S", "xy") / Symbol("S", "xx"), r"\frac{S_{xy}}{S_{xx}}"),
        ((x - Symbol("x", accent="bar")) ** 2, r"{\left(x-\bar{x}\right)}^{2}"),
        (as_node(3) - as_node(-2), r"3-\left(-2\right)"),
        (as_node(Decimal("1.5e-30")), r"1.5\times{10}^{-30}"),
        (Symbol("adjusted R²"), r"\text{adjusted}{R}^{2}"),
        (Symbol("β", "0", "hat"), r"\hat{\beta}_{0}"),
    ],
)
def test_latex_formulas(formula, latex):
    assert show(formula, LATEX).replace(" ", "") == latex


def test_mathml_keeps_a_negative_operand_in_brackets():
    tree = ElementTree.fromstring(f"<math>{show(x - (-y) / 2 * -x, MATHML)}</math>")
    assert "".join(tree.itertext()) == "x−−y2⋅(−x)"
    assert [part.tag for part in tree.find("mfrac")] == ["mrow", "mrow"]


@pytest.mark.parametrize(
    ("words", "formulas"),
    [
        ("Find x̄, ŷ and R².", ["x̄", "ŷ", "R²"]),
        ("b₁ = r·s_y/s_x, or Sxy/Sxx", ["b₁", "r", "s_y", "s_x", "Sxy", "Sxx"]),
        ("ΣxΣy, Σx² and √15", ["ΣxΣy", "Σx²", "√15"]),
        ("a + bx is a line: 2.2 + 0.6x", ["a", "bx", "0.6x"]),
        ("It's 5 s, e.g. time (s) in cm² of CO₂ by my_x in Tōkyō", []),
    ],
)
def test_maths_is_found_in_plain_strings(words, formulas):
    spans = list(typeset_spans([words]))
    assert [show(span) for span in spans if not isinstance(span, str)] == formulas
    assert "".join(span if isinstance(span, str) else show(span) for span in spans) == words


def test_sums_in_any_letters_and_powers_are_found_too():
    spans = typeset_spans(["Stt, SxY, Σt², 8x₁ and e^(bx), but not Sky, See, Std or SSE"])
    found = [show(span, LATEX).replace(" ", "") for span in spans if not isinstance(span, str)]
    assert found[:2] + found[3:] == ["S_{tt}", "S_{xY}", "8x_{1}", "{e}^{bx}"]


def test_a_letter_that_no_font_has_is_refused_and_not_printed_as_a_box(monkeypatch):
    own_fonts = typst.Compiler(ignore_system_fonts=True)
    monkeypatch.setattr("lsq_exact.render.pdf._compiler", lambda *_, **__: own_fonts)
    with pytest.raises(InputError, match=r"No font .* 王"):
        render(Document("", (text("Name: 王"),)), ".pdf")


def test_markup_stays_text_in_a_pdf():
    content = render(Document("", (text(MARKUP),)), ".pdf")
    assert "".join(MARKUP.split()) in "".join(pdf_text(content).split())


@pytest.mark.parametrize("words", [MARKUP, SCRIPTS, "", "9" * 300])
def test_any_words_make_a_pdf(words):
    assert render(everything(words), ".pdf").startswith(b"%PDF")


def compiled_latex(folder, engine, blocks, *packages):
    found = shutil.which(engine) and subprocess.run(["kpsewhich", "tikz.sty", *packages])
    if not found or found.returncode:
        pytest.skip(f"needs {engine} and its packages")
    (folder / "page.tex").write_bytes(render(Document("", blocks), ".tex"))
    command = [engine, "-halt-on-error", "-interaction=nonstopmode", "page.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return pdf_text((folder / "page.pdf").read_bytes())


def test_latex_compiles_and_markup_stays_text(tmp_path):
    signs = "Zoë Nguyễn 🙂 x̄ ŷ R² Σ √ − ≈ b₁ s_x \x00\x1b\ud800"
    blocks = (*everything(MARKUP).blocks, *everything(signs).blocks, *everything("").blocks)
    assert r"\input{z} %d" in compiled_latex(tmp_path, "pdflatex", blocks)


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_latex_prints_cyrillic_and_chinese_names(tmp_path, engine):
    blocks = (text("Иван 张伟"), maths(Chain(Symbol("Иван"))))
    printed = compiled_latex(tmp_path, engine, blocks, "t2aenc.def", "sfrm1000.pfb", "c70gbsn.fd")
    assert "?" not in printed
    assert "Иван张伟" in "".join(printed.split())


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_word_has_equations_pictures_and_pages_and_markup_stays_text():
    document = replace(everything(MARKUP), setup=PageSetup("letter", duplex=True))
    with ZipFile(BytesIO(render(document, ".docx"))) as package:
        body = ElementTree.fromstring(package.read("word/document.xml"))
        assert any(name.endswith(".png") for name in package.namelist())
    assert body.findall(".//{*}oMath")
    assert MARKUP in "".join(body.itertext())
    sections = [
        [*each[0].attrib.values(), *each[1].attrib.values()]
        for each in body.findall(".//{*}sectPr")
    ]
    assert sections == [["oddPage", "12240", "15840"]] * 2


def test_word_without_pandoc_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="needs pandoc"):
        render(everything("a"), ".docx")


@pytest.mark.parametrize("batch", [1, 150, 10**6])
def test_papers_keep_their_order_and_their_sheets_however_they_are_batched(monkeypatch, batch):
    monkeypatch.setattr("lsq_exact.render.pdf._BATCH", batch)
    blocks = (block for n in range(5) for block in (PageBreak(), text(f"Paper {n}.")))
    pages = pdf_text(render(Document("", blocks, PageSetup(duplex=True)), ".pdf")).split("\f")
    assert [page[:8] for page in pages] == [t for n in range(5) for t in (f"Paper {n}.", "")]


def test_graph_paper_has_the_scales_and_none_of_the_data():
    full, blank = (plot_svg(replace(plot("a"), curves=(), blank=flag)) for flag in (False, True))
    assert re.findall("<text.*?</text>", blank) == re.findall("<text.*?</text>", full)
    assert ("<circle" in full, "<circle" in blank) == (True, False)


def test_a_web_page_stands_alone_and_markup_stays_text():
    markup = render(everything("<script>alert(1)</script> <img src=z>"), ".html").decode()
    page = Page(markup)
    assert {"math", "svg", "table"} <= page.tags
    assert not page.tags & {"script", "img", "link"}
    assert "<script>alert(1)</script> <img src=z>" in page.texts
    assert not re.search(r"href=|url\(|@import", markup)


def test_a_fragment_offers_mathjax_only_our_own_maths():
    page = Page(html_fragment([text(r"$$1$$ \(2\) ", x / 2)], "latex"))
    assert re.findall(r"\$.*\$|\\\(.*?\\\)", "\n".join(page.texts)) == [r"\(\frac{x}{2}\)"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(MARKUP + "1.-+:)!", min_size=1, max_size=12).map(str.strip).filter(bool))
def test_markup_stays_text_in_markdown(words):
    document = Document("", (text(words), Table((words,), ()), Verbatim((words,))))
    reader = MarkdownIt().enable(["table", "strikethrough"])
    page = Page(reader.render(render(document, ".md").decode()))
    assert page.tags == {"p", "table", "thead", "tr", "th", "pre", "code"}
    assert [part.strip() for part in page.texts if part.strip()] == [words] * 3


def test_a_plot_alone_as_svg():
    picture = ElementTree.fromstring(plot_svg(plot(MARKUP)))
    assert picture.get("aria-label") == MARKUP


def test_an_unknown_ending_lists_the_formats():
    with pytest.raises(InputError, match=r"\.pdf \.html"):
        render(Document("", ()), ".odt")
