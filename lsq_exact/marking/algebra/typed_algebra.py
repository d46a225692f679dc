"""A typed line of algebra as trees, without the label or lead-in that people put before it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from lsq_exact.exact.grammar import cleaned, parse_chain
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node
from lsq_exact.exact.typography import clean
from lsq_exact.regression import quantities as q
from lsq_exact.regression.notation import Notation
from lsq_exact.symbolic.size import check_size

_SPELLINGS: Mapping[Node, str] = {
    q.x: "x xi",
    q.y: "y yi",
    q.n: "n",
    q.mean_x: "xbar meanx mean(x) xmean",
    q.mean_y: "ybar meany mean(y) ymean",
    q.sxx: "Sxx SSxx SSx",
    q.sxy: "Sxy SSxy Syx SP SPxy",
    q.syy: "Syy SSyy SSy",
    q.sd_x: "sx sdx sd(x)",
    q.sd_y: "sy sdy sd(y)",
    q.sd_x**2: "var(x)",
    q.covariance: "cov cov(x,y)",
    q.r: "r",
    q.fitted: "yhat yhati yihat",
    q.residuals: "e ei",
    q.sse: "SSE RSS",
    q.intercept: "b0 β0 beta0 α alpha",
    q.slope: "b1 β1 beta1 β beta",
}
_TOTAL = r"(?:SS[ER]|RSS|SSres|[SQLJf]|(?-i:E))(?: ?\([\w ]+,[\w ]+\))?"
_D = r"(?:[∂dδ]|partial|del) ?"
_BY = r"(?:[abcmαβ]|beta|alpha)(?:hat)?[01]?(?:hat)?"
_LABEL = re.compile(
    rf"^(?:\(?{_D}\(?{_TOTAL}\)? ?/ ?\(?{_D}{_BY}\)?|\(?{_D}/ ?{_D}{_BY}\)? ?\(?{_TOTAL}\)?"
    rf"|\\frac ?\{{ ?{_D}{_TOTAL} ?\}} ?\{{ ?{_D}{_BY} ?\}}|{_TOTAL}'?) ?(?:=|$)",
    re.IGNORECASE,
)
_THEREFORE = re.compile(r"=>|->|[⇒⟹⇔→∴]|\\(?:Rightarrow|implies|iff)|\b(?:so|therefore|hence)\b")


@dataclass(frozen=True)
class Typed:
    """`sides` is empty if there was nothing but a label, such as ∂SSE/∂a."""

    sides: tuple[Node, ...]
    labelled: bool


def read_algebra(typed: str, notation: Notation) -> Typed:
    """The sides of a typed line of algebra, in the letters of a notation."""
    cleaned(typed)  # Refuses an overlong line before it is searched.
    conclusion = _THEREFORE.split(typed)[-1]
    text = " ".join(clean(conclusion if "=" in conclusion else typed).split())
    text = re.sub(r"^\(?[12]\) |^[^=]*:(?!=)|^min(?:imi[sz]e)? |^=|[.;]$", "", text).strip()
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text.replace("(x, y)", "(x,y)"))
    label = _LABEL.match(text)
    if label and label.end() == len(text):
        return Typed((), labelled=True)
    sides = parse_chain(text[label.end() :] if label else text, _names(notation))
    for side in sides:
        check_size(side)
    return Typed(sides, bool(label))


@cache
def _names(notation: Notation) -> Mapping[str, Node]:
    names = {word: node for node, words in _SPELLINGS.items() for word in words.split()}
    names |= {clean(show(notation.written(node))): node for node in (q.intercept, q.slope)}
    coefficients = {word: node for word, node in names.items() if node in (q.intercept, q.slope)}
    return names | {
        hatted: node
        for word, node in coefficients.items()
        for hatted in (f"{word}hat", re.sub(r"(?=\d)", "hat", word))
    }
