"""What a term or a symbol means: from a model's own quantities, and from one list of the rest."""

import re
import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cache
from importlib.resources import files

from lsq_exact.exact.column import Column
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Symbol
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.notation import squashed
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.regression.settings import Settings

_FILLER = re.compile(r"^(?:(?:the|an?|this|that|my|our|symbol|letter|sign|word) +)+|\s+here$", re.I)
_LONGEST_TERM = 4


@dataclass(frozen=True)
class Term:
    """A glossary entry. `quantity` names the one whose formula and value go with it, if any."""

    title: str
    meaning: str
    quantity: str = ""


class Glossary:
    """The terms, as they are written in one problem's notation."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        own = {n: Term(q.title, getattr(q, "meaning", q.idea), n) for n, q in QUANTITIES.items()}
        spellings = problem.notation.spellings
        symbols = {show(problem.notation.written(Symbol(name))): own[name] for name in own}
        self._terms = {spelling: own[name] for spelling, name in spellings.items() if name in own}
        self._terms |= {_key(spelling): term for spelling, term in _listed().items()}
        # A symbol in use outranks the list, and its case matters: r is not R.
        self._symbols = _listed() | {s: t for s, t in symbols.items() if not s.isalpha() or s[1:]}
        self._symbols |= {s: t for s, t in symbols.items() if s not in _listed()}

    @property
    def terms(self) -> list[Term]:
        """Every entry, in alphabetical order."""
        return sorted(set(self._terms.values()), key=lambda term: term.title.casefold())

    def look_up(self, words: str) -> Term | None:
        """The entry for a term or a symbol, however it is spelt."""
        words = words.strip(" ?!\"'“”‘’`")
        for spelling in (words, _FILLER.sub("", words)):
            key = _key(spelling)
            forms = (key, *(key.removesuffix(ending) for ending in ("s", "es") if len(key) > 3))
            found = (self._terms[form] for form in forms if form in self._terms)
            if term := self._symbols.get(spelling) or next(found, None):
                return term
        return None

    def mentioned_in(self, sentence: str) -> Term | None:
        """The entry for the longest term in a sentence, passing over single letters."""
        words = sentence.strip("?!. ").split()
        runs = (
            " ".join(words[start : start + length])
            for length in range(_LONGEST_TERM, 0, -1)
            for start in reversed(range(len(words) - length + 1))
        )
        wordy = (run for run in runs if len(run) > 2 or not run.isascii())
        return next(filter(None, map(self.look_up, wordy)), None)

    def near(self, words: str) -> list[Term]:
        """The entries that a misspelling may have meant."""
        close = get_close_matches(_key(_FILLER.sub("", words))[:40], self._terms, cutoff=0.75)
        return list(dict.fromkeys(self._terms[key] for key in close))


def any_problem(settings: Settings) -> Problem:
    """A problem to take formulas and notation from, where there are no data."""
    data = Dataset((Column([1, 2, 4, 5]),), Column([1, 3, 2, 6]))
    return Settings(settings.route, settings.notation, Fraction(3)).problem(data)


@cache
def _listed() -> dict[str, Term]:
    """The entries of glossary.toml, under each of their spellings."""
    table = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text("utf-8"))
    return {
        spelling: Term(title, " ".join(entry["means"].split()), entry.get("quantity", ""))
        for title, entry in table.items()
        for spelling in (title, *entry.get("also", ()))
    }


def _key(spelling: str) -> str:
    """A sign such as ≈ has no letters to be squashed to."""
    return squashed(spelling) or spelling
