"""Formulas in Typst, LaTeX and MathML. Each is a table of marks for the one printer."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from html import escape

from lsq_exact.exact.printing import Dialect
from lsq_exact.exact.tree import Symbol
from lsq_exact.render.characters import SUPERSCRIPTS, lowered, printable
from lsq_exact.render.escaping import LATEX_SIGNS, latex_text, typst_string

_SIGNS = "−+<>=≈≠≤≥…∗⇒"
# A name such as "adjusted R²" or "T > |t|" mixes upright words, italic letters and signs.
_NAME_PART = re.compile(
    rf" *(?P<sign>[{_SIGNS}]) *"
    r"|(?P<function>[A-Za-z]+)\((?P<arguments>[^()]+)\)|\|(?P<size>[^|]+)\|"
    rf"|(?P<letter>[A-Za-zα-ω])(?![A-Za-zÀ-ϿЀ-ӿ_])(?P<power>[{SUPERSCRIPTS}]+|\*)?"
    rf"|(?P<word>\w+(?: (?=\w))?|.)"
)


@dataclass(frozen=True)
class _Marks:
    """Beside a Dialect's forms, these have list, ^, _, bar, hat and nothing, an empty atom."""

    forms: Mapping[str, str]
    letter: Callable[[str], str]
    word: Callable[[str], str]
    sign: Callable[[str], str]
    matrix: Callable[[Sequence[Sequence[str]]], str]

    def dialect(self) -> Dialect:
        power = self.forms["^"].format
        symbol, relation = lru_cache(maxsize=1024)(self._symbol), lru_cache(self._relation)
        return Dialect(self.forms, symbol, power, self._matrix, True, relation)

    def _matrix(self, rows: Sequence[Sequence[str]]) -> str:
        """One row is a list or an interval, whose numbers would run together without commas."""
        if len(rows) > 1:
            return self.matrix(rows)
        return self.forms["list"].format(reduce(self.forms["comma"].format, rows[0]))

    def _symbol(self, symbol: Symbol) -> str:
        text = self._name(symbol.name)
        if symbol.accent:
            text = self.forms[symbol.accent].format(text)
        if re.fullmatch(
            "[A-Za-z]{2}|[xyijk]" if "S" in symbol.name else "[xyijk]+", symbol.subscript
        ):
            return self.forms["_"].format(text, " ".join(map(self.letter, symbol.subscript)))
        if symbol.subscript:
            return self.forms["_"].format(text, self._name(symbol.subscript))
        return text

    def _relation(self, sign: str) -> str:
        return self.sign(sign) if sign in set(_SIGNS) else self.word(f" {sign} ")

    def _name(self, text: str) -> str:
        parts = map(self._part, _NAME_PART.finditer(printable(text)))
        return " ".join(parts) or self.forms["nothing"]

    def _part(self, found: re.Match[str]) -> str:
        if found["sign"]:
            return self.sign(found["sign"])
        if found["function"]:
            arguments = map(self._name, re.split(", *", found["arguments"]))
            inside = reduce(self.forms["comma"].format, arguments)
            return self.forms["call"].format(self._name(found["function"]), inside)
        if found["size"]:
            return self.forms["abs"].format(self._name(found["size"]))
        if found["word"]:
            return self.word(found["word"])
        if found["power"]:
            raised = self._name(lowered(found["power"]).replace("*", "∗"))
            return self.forms["^"].format(self.letter(found["letter"]), raised)
        return self.letter(found["letter"])


def _typst_matrix(rows: Sequence[Sequence[str]]) -> str:
    return 'mat(delim: "[", ' + "; ".join(", ".join(row) for row in rows) + ")"


def _latex_matrix(rows: Sequence[Sequence[str]]) -> str:
    return r"\begin{bmatrix}" + r" \\ ".join(" & ".join(row) for row in rows) + r"\end{bmatrix}"


def _mathml_matrix(rows: Sequence[Sequence[str]]) -> str:
    cells = ("".join(f"<mtd>{cell}</mtd>" for cell in row) for row in rows)
    table = "".join(f"<mtr>{row}</mtr>" for row in cells)
    return f"<mrow><mo>[</mo><mtable>{table}</mtable><mo>]</mo></mrow>"


def _mathml_accent(mark: str, weight: str) -> str:
    # Left to itself, Chromium sets a faint bar so low that x̄ looks like x.
    style = f"font-weight:{weight};padding:0 0 0.08em 0.1em"
    accent = f'<mo stretchy="false" style="{style}">{mark}</mo>'
    return f'<mover accent="true"><mrow>{{0}}</mrow>{accent}</mover>'


def _mathml_word(text: str) -> str:
    return "<mtext>" + escape(text).replace(" ", "\u00a0") + "</mtext>"


def _typst_word(text: str) -> str:
    return text if re.fullmatch("[0-9]+", text) else f"op({typst_string(text)})"


def _latex_word(text: str) -> str:
    return text if re.fullmatch("[0-9.]+", text) else rf"\text{{{latex_text(text)}}}"


# `total`, `phantom`, `add` and `take` are defined in page.typ.
TYPST = _Marks(
    {
        "number": "{0}",
        "+": "{0} add {1}",
        "-": "{0} take {1}",
        "dot": "{0} dot {1}",
        "cross": "{0} times {1}",
        "beside": "{0} {1}",
        "/": "frac({0}, {1})",
        "^": "attach({0}, tr: {1})",
        "_": "attach({0}, br: {1})",
        "bar": "macron({0})",
        "hat": "hat({0})",
        "brackets": "({0})",
        "list": "[{0}]",
        "neg": "-{0}",
        "sqrt": "sqrt({0})",
        "abs": "abs({0})",
        "sum": "total {0}",
        "partial": "partial {0}",
        "call": "{0} ({1})",
        "comma": "{0} comma thin {1}",
        "link": "{0} {1} {2}",
        "exactly": '{0} quad ("exactly" thick {1})',
        "nothing": "phantom",
    },
    letter=str,
    word=_typst_word,
    sign=str,
    matrix=_typst_matrix,
).dialect()

LATEX = _Marks(
    {
        "number": "{0}",
        "+": "{0} + {1}",
        "-": "{0} - {1}",
        "dot": r"{0} \cdot {1}",
        "cross": r"{0} \times {1}",
        "beside": "{0} {1}",
        "/": r"\frac{{{0}}}{{{1}}}",
        "^": "{{{0}}}^{{{1}}}",
        "_": "{0}_{{{1}}}",
        "bar": r"\bar{{{0}}}",
        "hat": r"\hat{{{0}}}",
        "brackets": r"\left({0}\right)",
        "list": r"\left[{0}\right]",
        "neg": "-{0}",
        "sqrt": r"\sqrt{{{0}}}",
        "abs": r"\left\lvert {0}\right\rvert",
        "sum": r"\mathop{{\textstyle\sum}} {0}",
        "partial": r"\partial {0}",
        "call": "{0}({1})",
        "comma": "{0}, {1}",
        "link": "{0} {1} {2}",
        "exactly": r"{0}\quad(\text{{exactly }}{1})",
        "nothing": "{}",
    },
    letter=lambda letter: LATEX_SIGNS.get(letter, letter),
    word=_latex_word,
    sign=lambda sign: LATEX_SIGNS.get(sign, sign),
    matrix=_latex_matrix,
).dialect()

MATHML = _Marks(
    {
        "number": "<mn>{0}</mn>",
        "+": "{0}<mo>+</mo>{1}",
        "-": "{0}<mo>−</mo>{1}",
        "dot": "{0}<mo>⋅</mo>{1}",
        "cross": "{0}<mo>×</mo>{1}",
        "beside": "{0}{1}",
        "/": "<mfrac><mrow>{0}</mrow><mrow>{1}</mrow></mfrac>",
        "^": "<msup><mrow>{0}</mrow><mrow>{1}</mrow></msup>",
        "_": "<msub><mrow>{0}</mrow><mrow>{1}</mrow></msub>",
        "bar": _mathml_accent("¯", "bold"),
        "hat": _mathml_accent("ˆ", "normal"),
        "brackets": "<mrow><mo>(</mo>{0}<mo>)</mo></mrow>",
        "list": "<mrow><mo>[</mo>{0}<mo>]</mo></mrow>",
        "neg": '<mo form="prefix">−</mo>{0}',
        "sqrt": "<msqrt>{0}</msqrt>",
        "abs": "<mrow><mo>|</mo>{0}<mo>|</mo></mrow>",
        "sum": '<mo largeop="false" lspace="0.1em" rspace="0.1em">∑</mo>{0}',
        "partial": "<mi>∂</mi>{0}",
        "call": "{0}<mrow><mo>(</mo>{1}<mo>)</mo></mrow>",
        "comma": "{0}<mo>,</mo>{1}",
        "link": "{0}{1}{2}",
        "exactly": '{0}<mspace width="1em"/><mtext>(exactly\u00a0</mtext>{1}<mtext>)</mtext>',
        "nothing": "<mi></mi>",
    },
    letter="<mi>{}</mi>".format,
    word=_mathml_word,
    sign=lambda sign: f"<mo>{escape(sign)}</mo>",
    matrix=_mathml_matrix,
).dialect()
