"""Mentions, and runs of them: the form in which an answer passes from step to step."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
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
        """Whether it has one of the tags."""
        return not self.tags.isdisjoint(tags)


Run = list[Mention]
Roles = Iterator[tuple[int, str]]  # an index into a run, and a tag for the mention there


def split(run: Run, scope: Literal["clause", "sentence"]) -> list[Run]:
    """The run, a clause or a sentence at a time."""
    return [list(part) for _, part in groupby(run, lambda mention: getattr(mention, scope))]


def with_roles(run: Run, roles: Iterable[tuple[int, str]]) -> Run:
    """The run with more tags."""
    marked = list(run)
    for index, tag in roles:
        marked[index] = marked[index]._replace(tags=marked[index].tags | {tag})
    return marked


def passage(run: Run) -> Passage:
    """The run, indexed for patterns. Many rules read the same clause."""
    return _indexed(tuple(mention.tags for mention in run))


_indexed = lru_cache(maxsize=256)(Passage)


def has(run: Iterable[Mention], *tags: str) -> bool:
    """Whether any of the mentions has one of the tags."""
    return not all(mention.tags.isdisjoint(tags) for mention in run)


def where(run: Run, *tags: str) -> list[int]:
    """The indices of the mentions that have one of the tags."""
    return [index for index, mention in enumerate(run) if not mention.tags.isdisjoint(tags)]


def until(run: Run, start: int, *tags: str) -> range:
    """The indices from `start` up to the first mention with one of the tags."""
    return range(start, next((i for i in where(run, *tags) if i >= start), len(run)))


def before(run: Run, index: int, count: int = 1) -> Run:
    """The mentions just before an index."""
    return run[max(0, index - count) : index]


def after(run: Run, index: int, count: int = 1) -> Run:
    """The mentions just after an index."""
    return run[index + 1 : index + 1 + count]


def tagged(run: Run, *tags: str) -> Run:
    """The mentions that have one of the tags."""
    return [mention for mention in run if mention.is_a(*tags)]


def stretch(run: Run, places: range) -> Run:
    """The mentions at these indices."""
    return run[places.start : places.stop]


def shows(run: Run, *patterns: str) -> bool:
    """Whether the run has its words in any of these orders."""
    return any(map(passage(run).shows, patterns))


def marked(run: Run, *patterns: str) -> Run:
    """The mentions that any of the patterns has in square brackets: all, if it has none."""
    words = passage(run)
    return [run[i] for i in sorted({i for pattern in patterns for i in words.marked(pattern)})]


def in_order(run: Run) -> Run:
    """The run as it was written, with any remark in brackets back in its place."""
    return sorted(run, key=lambda mention: mention.start)


def affirmed(run: Run) -> Run:
    """The run as if nothing in it were denied."""
    return [
        word._replace(tags=frozenset(tag.removeprefix("NOT_") for tag in word.tags) - {"DENIED"})
        if word.is_a("DENIED")
        else word
        for word in run
    ]
