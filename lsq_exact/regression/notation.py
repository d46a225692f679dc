"""The letters that different courses use, for printing and for reading."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node, Symbol, call, is_call, substitute
from lsq_exact.regression.quantities import QUANTITIES


def _letters(intercept: Symbol, slope: Symbol) -> dict[str, Node]:
    return {"intercept": intercept, "slope": slope}


CHOICES: Mapping[str, Mapping[str, Node]] = {
    "a+bx": _letters(Symbol("a"), Symbol("b")),
    "b0+b1x": _letters(Symbol("b", "0"), Symbol("b", "1")),
    "mx+c": _letters(Symbol("c"), Symbol("m")),
    "mx+b": _letters(Symbol("b"), Symbol("m")),
    "ax+b": _letters(Symbol("b"), Symbol("a")),
    "Sxy": {},
    "SSxy": {f"s{pair}": Symbol("SS", pair) for pair in ("xx", "xy", "yy")},
    "SP": {"sxx": Symbol("SS", "x"), "sxy": Symbol("SP"), "syy": Symbol("SS", "y")},
    "SSE": {},
    "RSS": {"sse": Symbol("RSS"), "sst": Symbol("TSS")},
}
_AMBIGUOUS = {
    "ssr": "the residual sum of squares in some books and the explained sum in others: "
    "write sse or explained",
    "ess": "the error sum of squares in some books and the explained sum in others: "
    "write sse or explained",
    "se": "different things in different books: write s, se_slope or se_intercept",
}


@dataclass(frozen=True)
class Notation:
    choices: tuple[str, ...] = ()

    @staticmethod
    def named(text: str) -> "Notation":
        """One or more of CHOICES, such as `mx+c` or `b0+b1x,SSxy,RSS`."""
        known = {squashed(choice): choice for choice in CHOICES}
        parts = [part for part in text.split(",") if part.strip()]
        if unknown := [part for part in parts if squashed(part) not in known]:
            raise InputError(
                f"There is no notation {unknown[0].strip()!r}. Choose from {', '.join(CHOICES)}, "
                "joining several with commas."
            )
        return Notation(tuple(known[squashed(part)] for part in parts))

    @property
    def slope_first(self) -> bool:
        return any("x+" in choice for choice in self.choices)

    @cached_property
    def symbols(self) -> Mapping[str, Node]:
        symbols: dict[str, Node] = {name: q.symbol for name, q in QUANTITIES.items()}
        symbols["at"] = Symbol("x", "0")
        for choice in self.choices:
            symbols |= CHOICES[choice]
        return symbols | {f"se_{name}": call("SE", symbols[name]) for name in CHOICES["a+bx"]}

    def written(self, formula: Node) -> Node:
        return substitute(formula, self.symbols)

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        """Each way to name a quantity, squashed. The letters in use outrank the usual ones."""
        usual = {s: name for name, q in QUANTITIES.items() for s in q.spellings.split()}
        for name, quantity in QUANTITIES.items():
            usual |= dict.fromkeys((squashed(name), squashed(quantity.title)), name)
            if is_call(quantity.formula, "sum"):
                usual[squashed(show(self.written(quantity.formula)))] = name
        usual |= dict.fromkeys(("line", "equation", "regressionline"), "line")
        for name in CHOICES["a+bx"]:
            letter = self.symbols[name]
            assert isinstance(letter, Symbol)
            usual[letter.name + letter.subscript] = name
        errors = {
            prefix + spelling: f"se_{name}"
            for spelling, name in usual.items()
            for prefix in ("se", "s")
            if name in CHOICES["a+bx"]
        }
        return errors | usual

    def quantity_named(self, spelling: str) -> str:
        key = squashed(spelling)
        if key in _AMBIGUOUS:
            raise InputError(f"{spelling.strip()} means {_AMBIGUOUS[key]}.")
        if key in self.spellings:
            return self.spellings[key]
        from difflib import get_close_matches

        near = dict.fromkeys(self.spellings[s] for s in get_close_matches(key[:40], self.spellings))
        remedy = (
            f"Did you mean {' or '.join(near)}?"
            if near
            else f"Use {', '.join(QUANTITIES)} or line."
        )
        raise InputError(f"There is no quantity called {spelling.strip()[:40]!r}. {remedy}")


def squashed(spelling: str) -> str:
    """A name without its typography: R², r^2 and R_2 are all r2, and x̄ is xbar."""
    text = unicodedata.normalize("NFKD", spelling.replace("∑", "Σ")).casefold()
    text = re.sub(r"\\(bar|hat)\s*\{?(\w)\}?", r"\2\1", text)
    text = re.sub("[\u0304\u0305]", "bar", text).replace("\u0302", "hat")
    text = re.sub(r"[^\w*+]|_", "", text.replace("**", ""))
    return re.sub(r"^(b|β|beta)hat(\d?)$|^(b|β|beta)(\d)hat$", r"\1\2\3\4", text)
