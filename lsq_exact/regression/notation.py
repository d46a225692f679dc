"""The letters that different courses use, for printing and for reading."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node, Symbol, is_call, map_children, substitute
from lsq_exact.regression.formulas.table import LINE, FormulaTable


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
    "nohat": {"line": Symbol("y")},
    "betahat": _letters(Symbol("β", "0", "hat"), Symbol("β", "1", "hat")),
    "uhat": {
        **dict.fromkeys(("residual", "residuals"), Symbol("u", accent="hat")),
        "explained": Symbol("SSE"),
        "sse": Symbol("SSR"),
        "s": Symbol("σ", accent="hat"),
        "mse": Symbol("σ", accent="hat") ** 2,
    },
}
_AMBIGUOUS = {
    "ssr": "the residual sum of squares in some books and the explained sum in others: "
    "write sse or explained",
    "ess": "the error sum of squares in some books and the explained sum in others: "
    "write sse or explained",
    "se": "different things in different books: write s, se_slope or se_intercept",
    "msr": "the residual mean square in some books and the model's in others: "
    "write mse or ms_model",
}
# What a problem supplies, and so has no entry in a table: x1, at_2, original_at and the like.
_SUPPLIED = re.compile(r"(?:original_)?(?:(x|at)(\d*)(?:_\d+)?|(y|observed))")
_OWN_LETTER = re.compile(r"s([a-rt-z])\1")

# Pairs of a column's name, such as x or original_y, and the letter that stands for it.
Letters = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Notation:
    """A choice of letters. Later choices outrank earlier ones."""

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

    def __str__(self) -> str:
        return ",".join(self.choices)

    @property
    def slope_first(self) -> bool:
        """Whether the line is written with its slope first, as in mx + c."""
        return any("x+" in choice for choice in self.choices)

    @property
    def symbols(self) -> Mapping[str, Node]:
        """The straight line's symbols, for algebra that has no problem to ask."""
        return names_of(LINE, self).symbols

    def written(self, formula: Node) -> Node:
        """A formula of the straight line, in these letters."""
        return substitute(formula, self.symbols)


@dataclass(frozen=True, eq=False)
class Names:
    """How the quantities of one table are written, and what a written name means."""

    table: FormulaTable
    notation: Notation
    letters: Letters

    @cached_property
    def symbols(self) -> Mapping[str, Node]:
        """A symbol for every quantity, and for everything that their formulas refer to."""
        symbols = {name: each.symbol for name, each in self.table.items()} | self._chosen
        coefficients = {name: symbols[name] for name in self.table["line"].parts}
        symbols = {name: substitute(node, coefficients) for name, node in symbols.items()}
        symbols |= {name: _supplied_symbol(name) for name in self.table.supplied}
        return {name: self._lettered(name, node) for name, node in symbols.items()}

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        """Each way to name a quantity, squashed. The letters in use outrank the usual ones."""
        usual = {s: name for name, each in self.table.items() for s in each.spellings.split()}
        plain = names_of(self.table, self.notation).symbols
        for name, each in self.table.items():
            usual |= dict.fromkeys((squashed(name), squashed(each.title)), name)
            if is_call(each.formula, "sum"):
                for symbols in (plain, self.symbols):
                    usual[squashed(show(substitute(each.formula, symbols)))] = name
        usual |= self._in_use()
        usual.setdefault("originalprediction", "prediction")
        about_coefficients = {
            prefix + spelling: f"{role}_{name}"
            for spelling, name in usual.items()
            for prefix, role in (("se", "se"), ("s", "se"), ("t", "t"), ("p", "p"))
            if f"{role}_{name}" in self.table and name in self.table["line"].parts
        }
        return about_coefficients | usual

    def quantity_named(self, spelling: str) -> str:
        """The name of the quantity that a student or an author means."""
        key = squashed(spelling)
        if key in self.spellings:
            return self.spellings[key]
        if key in _AMBIGUOUS:
            raise InputError(f"{spelling.strip()} means {_AMBIGUOUS[key]}.")
        if (own := _OWN_LETTER.fullmatch(key)) and own[1] not in "xy" and not self.letters:
            raise InputError(
                f"{spelling.strip()} is about a variable {own[1]}. Say which it is, with "
                f"--x-symbol {own[1]} or --y-symbol {own[1]}."
            )
        from difflib import get_close_matches

        alike = [name for name in self.table if name.startswith(f"{key}_b")][:4]
        near = alike or [self.spellings[s] for s in get_close_matches(key[:40], self.spellings)]
        remedy = (
            f"Did you mean {' or '.join(dict.fromkeys(near))}?"
            if near
            else f"Use a name such as {', '.join(self.table['line'].parts[:3])}, line, sse or r2."
        )
        raise InputError(f"There is no quantity called {spelling.strip()[:40]!r}. {remedy}")

    @cached_property
    def _chosen(self) -> dict[str, Node]:
        chosen = {k: v for choice in self.notation.choices for k, v in CHOICES[choice].items()}
        if "betahat" in self.notation.choices:
            numbered = (name for name in self.table["line"].parts if name[1:].isdigit())
            chosen |= {name: Symbol("β", name[1:], "hat") for name in numbered}
        return {name: symbol for name, symbol in chosen.items() if name in self.table}

    def _in_use(self) -> dict[str, str]:
        """The symbols that differ from the table's own, unless two of them read alike."""
        found: dict[str, set[str]] = {}
        for name, each in self.table.items():
            symbol = self.symbols[name]
            if each.form == "number" and symbol != each.symbol and "prediction" not in name:
                found.setdefault(squashed(show(symbol)), set()).add(name)
                if name == "sxy" and isinstance(symbol, Symbol):
                    found.setdefault(squashed(symbol.name + symbol.subscript[::-1]), {name})
        return {spelling: names.pop() for spelling, names in found.items() if len(names) == 1}

    def _lettered(self, name: str, node: Node) -> Node:
        """With the variables' own letters in place of x and y."""
        if not self.letters:
            return node
        if not isinstance(node, Symbol):
            return map_children(node, lambda child: self._lettered(name, child))
        letters, scale = dict(self.letters), "original_" * name.startswith("original_")
        if own := letters.get(scale + node.name + node.subscript):
            return Symbol(own[0], own[1:], node.accent)
        subscript = node.subscript
        if set(subscript) <= set("xy"):
            subscript = "".join(letters.get(letter, letter) for letter in subscript)
        return Symbol(letters.get(scale + node.name, node.name), subscript, node.accent)


@lru_cache(maxsize=64)
def names_of(table: FormulaTable, notation: Notation, letters: Letters = ()) -> Names:
    """The names of a table's quantities, shared by every problem that is written alike."""
    return Names(table, notation, letters)


def _supplied_symbol(name: str) -> Symbol:
    if not (match := _SUPPLIED.fullmatch(name)):
        return Symbol("β", "null") if name == "null" else Symbol(name)
    stem, number, response = match.groups()
    return Symbol("y") if response else Symbol("x", number or "0" * (stem == "at"))


def squashed(spelling: str) -> str:
    """A name without its typography: R², r^2 and R_2 are all r2, and x̄ is xbar."""
    text = unicodedata.normalize(
        "NFKD", re.sub(r"ᵢ|_\{?i\b\}?", "", spelling).replace("∑", "Σ")
    ).casefold()
    text = re.sub(r"\\(bar|hat)\s*\{?(\w)\}?", r"\2\1", text)
    text = re.sub("[\u0304\u0305]", "bar", text).replace("\u0302", "hat")
    text = re.sub(r"[^\w*+]|_", "", text.replace("**", ""))
    return re.sub(r"^(b|β|beta)hat(\d?)$|^(b|β|beta)(\d)hat$", r"\1\2\3\4", text)
