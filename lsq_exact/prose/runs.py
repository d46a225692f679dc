"""Mentions, and runs of them: the form in which an answer passes from step to step."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from lsq_exact.prose.patterns import Passage
from lsq_exact.prose.written_numbers import Number


class Mention(NamedTuple):
    """Tags in capitals are concepts and roles; those in small letters are the words themselves."""

    tags: frozenset[str]
    start: int
    end: int
    number: Number | None = None
    sentence: int = 0
    clause: int = 0

    def is_a(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)


Run = list[Mention]
Roles = Iterator[tuple[int, str]]  # an index into a run, and a tag for the mention there
Scope = Literal["clause", "sentence", "answer"]


def split(run: Run, scope: Scope) -> list[Run]:
    if scope == "answer":
        return [run]
    return [list(part) for _, part in groupby(run, lambda mention: getattr(mention, scope))]


def with_roles(run: Run, roles: Iterable[tuple[int, str]]) -> Run:
    tagged = list(run)
    for index, tag in roles:
        tagged[index] = tagged[index]._replace(tags=tagged[index].tags | {tag})
    return tagged


def passage(run: Run) -> Passage:
    return Passage([mention.tags for mention in run])


def has(run: Iterable[Mention], *tags: str) -> bool:
    return any(mention.is_a(*tags) for mention in run)


def where(run: Run, *tags: str) -> list[int]:
    return [index for index, mention in enumerate(run) if mention.is_a(*tags)]


def until(run: Run, start: int, *tags: str) -> range:
    """The indices from `start` up to the first mention with one of the tags."""
    return range(start, next((i for i in where(run, *tags) if i >= start), len(run)))


def before(run: Run, index: int, count: int = 1) -> Run:
    return run[max(0, index - count) : index]


def after(run: Run, index: int, count: int = 1) -> Run:
    return run[index + 1 : index + 1 + count]


def numbers(run: Run, tag: str = "NUMBER") -> Iterator[tuple[int, Number]]:
    """The numbers that are asserted and have the tag."""
    for index, mention in enumerate(run):
        if mention.number and mention.is_a("NUMBER") and mention.is_a(tag):
            yield index, mention.number
