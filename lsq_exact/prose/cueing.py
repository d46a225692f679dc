"""Tags that follow from the neighbouring words alone, as listed in cues/*.toml."""

from functools import lru_cache

from lsq_exact.prose.mention_runs import Run, with_roles
from lsq_exact.prose.patterns import Passage
from lsq_exact.prose.vocabulary import table


def with_cues(run: Run, *groups: str) -> Run:
    """Apply groups such as "roles.labels". Each tag can build on those before it."""
    return with_roles(run, _cued(tuple(mention.tags for mention in run), groups))


@lru_cache(maxsize=2048)
def _cued(tags: tuple[frozenset[str], ...], groups: tuple[str, ...]) -> list[tuple[int, str]]:
    words, roles = Passage(tags), []
    for group in groups:
        file, name = group.split(".")
        for tag, patterns in table(file, folder="cues")[name].items():
            for index in {index for pattern in patterns for index in words.marked(pattern)}:
                words.add(index, tag)
                roles.append((index, tag))
    return roles
