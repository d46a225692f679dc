"""The words that the tutor knows, read from words/*.toml."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import Any

Forms = Sequence[str]  # a word as it was written, then the words that it may be a form of


@dataclass
class Phrases:
    """A tree of phrases, one word to a branch, with the concepts of each phrase at its end."""

    concepts: set[str] = field(default_factory=set)
    branches: dict[str, "Phrases"] = field(default_factory=dict)

    @classmethod
    def of(cls, lists: Mapping[str, str]) -> "Phrases":
        """The tree of each concept's listing."""
        root = cls()
        for concept, listing in lists.items():
            for phrase in _phrases(listing):
                root._add(phrase, concept)
        return root

    def _add(self, phrase: Iterable[str], concept: str) -> None:
        node = self
        for word in phrase:
            node = node.branches.get(word) or node.branches.setdefault(word, Phrases())
        node.concepts.add(concept)

    def longest(self, words: Sequence[Forms], start: int) -> tuple[int, set[str]]:
        """The length and the concepts of the longest phrase at `start`, in any of its forms."""
        length, concepts = 0, set(self.concepts)
        for form in words[start] if start < len(words) else ():
            if form in self.branches:
                rest, found = self.branches[form].longest(words, start + 1)
                if found and rest + 1 > length:
                    length, concepts = rest + 1, found
                elif rest + 1 == length:
                    concepts |= found
        return length, concepts


@cache
def table(name: str, folder: str = "words") -> dict[str, Any]:
    """One of the package's TOML files."""
    path = Path(__file__).with_name(folder) / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def concepts() -> Phrases:
    """Every phrase of grammar and of statistics."""
    return Phrases.of({**table("grammar"), **table("statistics")})


@lru_cache(maxsize=4096)
def sort_of(forms: tuple[str, ...]) -> str | None:
    """The sort of an ordinary English word, such as THING or VERBAL; none, if it is no word."""
    sorts = (sort for form in forms for sort, words in _lexicon().items() if f" {form} " in words)
    return next(sorts, None)


@cache
def _lexicon() -> Mapping[str, str]:
    """An answer has few unknown words, so to search these texts is quicker than to index them."""
    return {sort: f" {words} ".replace("\n", " ") for sort, words in table("lexicon").items()}


def entries(listing: str) -> list[str]:
    """The items of a listing that commas separate."""
    return [entry.strip() for entry in listing.split(",")]


@cache
def everyday(key: str) -> tuple[str, ...]:
    """One of the lists in everyday.toml."""
    return tuple(entries(table("everyday")[key]))


@cache
def alike() -> Mapping[str, frozenset[str]]:
    """For each everyday word for a measurement, the words that can stand for it."""
    groups: dict[str, frozenset[str]] = {}
    for group in map(entries, table("everyday")["synonyms"]):
        for word in group:
            groups[word] = groups.get(word, frozenset()).union(group)
    return groups


def _phrases(listing: str) -> Iterator[list[str]]:
    for entry in entries(listing):
        choices = (word.split("/") if len(word) > 1 else [word] for word in entry.split())
        for words in product(*choices):
            yield " ".join(words).replace("_", " ").split()
