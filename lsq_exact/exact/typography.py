"""Pasted Unicode and simple LaTeX, folded into the few signs that the grammar knows."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

Rules = Sequence[tuple[str, str | Callable[[re.Match[str]], str]]]

_LOOK_ALIKES = {
    "-": "−–—‐‑‒﹣➖",
    "*": "×✕✖·⋅∙∗•",
    "/": "÷∕⁄",
    "≈": "~≃≅≒≐∼",
    "=": "→⇒",
    "Σ": "∑Ʃ",
    "'": "’′",
    "E": "ᴇ",
    ".": "٫。",
}
_FOLDED = str.maketrans({old: new for new, olds in _LOOK_ALIKES.items() for old in olds})
_LATEX_SIGNS = {
    "cdot": "*",
    "times": "*",
    "div": "/",
    "approx": "≈",
    "sqrt": "√",
    "sum": "Σ",
    "partial": "∂",
    "beta": "β",
    "alpha": "α",
    "rho": "ρ",
    "ldots": "...",
    "dots": "...",
    "cdots": "...",
    "quad": " ",
    "left": "",
    "right": "",
    "displaystyle": "",
    "limits": "",
}


def _plain(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def _recurring(match: re.Match[str]) -> str:
    whole, fixed, repeated = match[1], match[2], re.sub(r"\D", "", match[3])
    nines = "9" * len(repeated) + "0" * len(fixed)
    return f"({whole or 0}.{fixed or 0}+{repeated}/{nines})"


# NFKC would read 4.5² as 4.52 and 2⅕ as 21/5, so these come before it.
_BEFORE_NFKC: Rules = [
    (r"[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+|[¼-¾⅐-⅞]", lambda match: f"\0{_plain(match)}\0"),
    (r"(?<=\d) ?\0([^\0]*)\0", r" \1"),
    (r"\0([^\0]*)\0", r"(\1)"),
    (r"[⁻⁺]?[⁰¹²³⁴-⁹]+", lambda match: "^" + _plain(match)),
    (r"(?<=[Σ∑])ᵢ₌₁ⁿ?|ᵢ", ""),
    (r"^(\s*[-−]?\d+)·(\d+\s*)$", r"\1.\2"),
    (r"[ˉ¯](?<=[xy].)", "\u0304"),
]
_AFTER_NFKC: Rules = [
    (r"(?<!\d)(\d*)\.(\d*)(\\overline\{\d+\}|(?:\d[\u0304\u0305\u0307])+)", _recurring),
    (r"^\s*\*\*(.+)\*\*\s*$|\\boxed\s*\{(.*)\}", r"\1\2"),
    (r"\\(?:text|mathrm|mathbf|mathit|operatorname)\s*\{([^{}]*)\}", r"\1"),
    (r"\\(?:bar|overline)\s*(?:\{([^{}]*)\}|(\w))", r"\1\2bar"),
    (r"\\(?:wide)?hat\s*(?:\{([^{}]*)\}|(\w))", r"\1\2hat"),
    (r"\\[dt]frac", r"\\frac"),
    (r"\\frac\s*(\d)\s*(\d)", r"\\frac{\1}{\2}"),
    (r"(?<=\d)\s*\\frac\s*\{(\d+)\}\s*\{(\d+)\}", r" \1/\2"),
    (r"\\([a-z]+)", lambda match: _LATEX_SIGNS.get(match[1], match[0])),
    (r"\\[,;: ]", " "),
    (r"\\[!()\[\]]|\\?\$|\\(?=[%{}])|(?<![\d.])`|`$", ""),
    (r"\{,\}", ","),
    (r"(?<=Σ)\s*_(?:\{[^{}]*\}|\([^()]*\)|i)(?:\^(?:\{\w\}|\w))?", ""),
    (r"(?<=[^\W\d])(?:_i|_\{i\}|\[i\])(?![a-w])", ""),
    (r"(?<=[^\W\d])_\{(\w*)\}", r"\1"),
    (r"(?<=[^\W\d])_|(?<=\d)_(?=\d{3})", ""),
    (r"[\u0304\u0305]", "bar"),
    (r"\u0302", "hat"),
    (r"\b([xy])[- ](bar|hat)\b", r"\1\2"),
    (r"\b(?:math|np|numpy)\.(?=sqrt|sum)", ""),
    (r"\*\*", "^"),
    (r"[=≈](?: ?[=≈>])+", "="),
]


@lru_cache(maxsize=4096)
def clean(text: str) -> str:
    """x̄ becomes xbar, b₁ b1, xᵢ x, 4.5² 4.5^2 and 2⅕ 2 1/5. Tabs and line ends are kept."""
    visible = (c for c in text if c in "\t\n" or unicodedata.category(c) not in ("Cc", "Cf"))
    text = rewritten("".join(visible), _BEFORE_NFKC)
    text = unicodedata.normalize("NFKC", text).translate(_FOLDED)
    text = re.sub("[ȳŷȲŶâ]", lambda match: unicodedata.normalize("NFD", match[0]), text)
    return rewritten(text, _AFTER_NFKC).strip()


def rewritten(text: str, rules: Rules, flags: int = 0) -> str:
    """The text after each rule's substitution, in turn."""
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text, flags=flags)
    return text
