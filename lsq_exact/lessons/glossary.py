"""What a term or a symbol means: from a model's own quantities, and from one list of the rest."""

import re
import tomllib
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from lsq_exact.exact.column import Column
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Symbol
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.notation import squashed
from lsq_exact.regression.problem import Problem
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
        table = problem.quantities.values()
        own = {each.name: Term(each.title, each.meaning, each.name) for each in table}
        # In exactly this spelling, since X is not x. The list explains the letters that are shared.
        self._symbols = {show(problem.symbols[name]): own[name] for name in reversed(own)}
        self._symbols |= _listed()
        self._terms = {key: own[name] for key, name in problem.names.spellings.items()}
        self._terms |= {_key(spelling): term for spelling, term in _listed().items()}
        if not problem.model.is_line:
            # The straight line's words still need explaining, though its formulas do not hold.
            line = Glossary(any_problem(problem.settings))
            self._symbols = _in_words_alone(line._symbols) | self._symbols
            self._terms = _in_words_alone(line._terms) | self._terms
        for name in problem.coefficients:
            self._symbols[show(problem.symbols[name])] = self._terms[name] = own[name]
        for letter, variable in (("x", problem.x_variable), ("y", problem.y_variable)):
            if variable.name != letter:
                general = _listed()[letter]
                term = replace(general, meaning=f"{general.meaning} Here it is {variable.label}.")
                self._terms[_key(variable.name)] = term
                self._symbols[show(problem.written(Symbol(letter)))] = term

    @property
    def terms(self) -> list[Term]:
        """Every entry in alphabetical order, but for those whose title leads to another."""
        own = {term for term in self._terms.values() if self.look_up(term.title) == term}
        return sorted(own, key=lambda term: term.title.casefold())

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
    return Problem(
        data, Settings(notation=settings.notation, syllabus=settings.syllabus, predict=("3",))
    )


@cache
def _listed() -> dict[str, Term]:
    """The entries of glossary.toml, under each of their spellings."""
    table = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text("utf-8"))
    return {
        spelling: Term(title, " ".join(entry["means"].split()), entry.get("quantity", ""))
        for title, entry in table.items()
        for spelling in (title, *entry.get("also", ()))
    }


def _in_words_alone(terms: dict[str, Term]) -> dict[str, Term]:
    return {spelling: replace(term, quantity="") for spelling, term in terms.items()}


def _key(spelling: str) -> str:
    """A sign such as ≈ has no letters to be squashed to."""
    return squashed(spelling) or spelling
