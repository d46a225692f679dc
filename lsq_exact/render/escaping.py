"""Plain text in each kind of markup, where it must stay plain text."""

import re
import unicodedata
from html import escape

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


def typst_string(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def html_text(text: str) -> str:
    return escape(printable(text))


def markdown_text(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>|$~&#{}^@]", r"\\\g<0>", printable(text))
    # These would start a list or underline a heading.
    return re.sub(r"^( *\d*)([.)](?= |$)|(?<!\d)[-+=:])", r"\1\\\2", escaped)


def latex_text(text: str) -> str:
    letters = unicodedata.normalize("NFC", printable(text))
    # The braces part pairs that TeX would join, as it makes a dash of two hyphens.
    return re.sub(r"([-<>,'])(?=\1)", r"\1{}", "".join(map(_latex_character, letters)))


def _latex_character(character: str) -> str:
    if character in _LATEX_TEXT:
        return _LATEX_TEXT[character]
    if character in LATEX_SIGNS:
        return rf"\ensuremath{{{LATEX_SIGNS[character].strip()}}}"
    if character in SUPERSCRIPTS + SUBSCRIPTS:
        script = "super" if character in SUPERSCRIPTS else "sub"
        return rf"\text{script}script{{{latex_text(lowered(character))}}}"
    if _LATEX_LATIN.match(character):
        return character
    return rf"\unicodeor{{{character}}}{{{latex_text(spelt_out(character))}}}"
