"""Tags that follow from the neighbouring words alone, as listed in cues/*.toml."""

from lsq_exact.prose.runs import Roles, Run, passage
from lsq_exact.prose.vocabulary import table


def cued(run: Run, group: str) -> Roles:
    """Apply a group such as "share.rest". Each of its tags can build on those above it."""
    file, name = group.split(".")
    words = passage(run)
    for tag, patterns in table(file, folder="cues")[name].items():
        for index in {index for pattern in patterns for index in words.marked(pattern)}:
            words.add(index, tag)
            yield index, tag
