"""Plain text in each kind of markup, where it must stay plain text."""

import re
import unicodedata
from html import escape
from itertools import groupby

from lsq_exact.render.characters import (
    SUBSCRIPTS,
    SUPERSCRIPTS,
    lowered,
    printable,
    spelt_out,
)

_GREEK_NAMES = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_SIGN_NAMES = (
    "approx neq leq geq pm times cdot div infty partial sum surd ldots ast to Rightarrow "
    "checkmark times"
)
LATEX_SIGNS = {"−": "-", "ο": "o", "′": "'"} | {
    character: f"\\{name} "
    for character, name in zip(
        "αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΦΨΩ≈≠≤≥±×·÷∞∂∑√…∗→⇒✓✗",
        f"{_GREEK_NAMES} {_SIGN_NAMES}".split(),
        strict=True,
    )
}
_LATEX_TEXT = {
    **{character: "\\" + character for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "\u00a0": "~",
    "\u2007": r"\phantom{0}",
    "\u2008": r"\phantom{.}",
    "\u200b": r"\allowbreak{}",
}
# What pdfLaTeX can set in its T1 fonts without more packages.
_LATEX_LATIN = re.compile("[ -~¡-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’“”•€]")
_LATEX_OWN = {*_LATEX_TEXT, *LATEX_SIGNS, *SUPERSCRIPTS, *SUBSCRIPTS}
# The CJK package's fonts, each with the character set that it covers.
_CJK_FONTS = {"gbsn": "gb2312", "bsmi": "big5", "min": "shift_jis", "mj": "euc_kr"}


def typst_string(text: str) -> str:
    """Text as a string literal of Typst."""
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def html_text(text: str) -> str:
    """Text for an HTML element or attribute."""
    return escape(printable(text))


def markdown_text(text: str) -> str:
    """Text for Markdown."""
    escaped = re.sub(r"[\\`*_\[\]<>|$~&#{}^@]", r"\\\g<0>", printable(text))
    # These would start a list or underline a heading.
    return re.sub(r"^( *\d*)([.)](?= |$)|(?<!\d)[-+=:])", r"\1\\\2", escaped)


def latex_text(text: str) -> str:
    """Text for LaTeX. Letters of other scripts go in the macro that scripts.tex defines."""
    runs = groupby(unicodedata.normalize("NFC", printable(text)), _latex_font)
    written = (
        "".join(map(_latex_character, run)) if font is None else _other_letters(font, "".join(run))
        for font, run in runs
    )
    # The braces part pairs that TeX would join, as it makes a dash of two hyphens.
    return re.sub(r"([-<>,'])(?=\1)", r"\1{}", "".join(written))


def _latex_font(character: str) -> str | None:
    """None for the main font, and otherwise the one that pdfLaTeX needs, if it has any."""
    if _LATEX_LATIN.match(character) or character in _LATEX_OWN:
        return None
    if "\u0400" <= character <= "\u04ff":
        return "cyrillic"
    fonts = (font for font, code in _CJK_FONTS.items() if character.encode(code, "ignore"))
    return next(fonts, "") if character >= "\u2e80" else ""


def _other_letters(font: str, run: str) -> str:
    """A name must never print as question marks, but a sign may."""
    spelling = spelt_out(run)
    is_lost = "?" in spelling and any(map(str.isalpha, run))
    instead = "" if font else r"\lacking{}" if is_lost else latex_text(spelling)
    return rf"\letters{{{font}}}{{{instead}}}{{{run}}}"


def _latex_character(character: str) -> str:
    if character in LATEX_SIGNS:
        return rf"\ensuremath{{{LATEX_SIGNS[character].strip()}}}"
    if character in SUPERSCRIPTS + SUBSCRIPTS:
        script = "super" if character in SUPERSCRIPTS else "sub"
        return rf"\text{script}script{{{latex_text(lowered(character))}}}"
    return _LATEX_TEXT.get(character, character)
