"""Telling a sentence, however terse, from a heap of the right words."""

from itertools import groupby

from lsq_exact.prose.runs import Run, has, passage, where
from lsq_exact.prose.vocabulary import entries, table

_SHORTEST_HEAP = 6
_FEWEST_KEYWORDS = 3


def is_keyword_list(mentions: Run) -> bool:
    """A table of output is a heap too, but a sentence beside it is still read."""
    sentences = (list(run) for _, run in groupby(mentions, lambda m: m.is_a("STOP")))
    statements = (run for run in sentences if has(run, "BE", "HELPER") and has(run, "NUMBER"))
    words = passage(mentions)
    breaks = {i for order in table("shapes")["broken"] for i in words.marked(order)}
    breaks -= {index + 1 for index in breaks}  # one slip of the pen may break two pairs
    if len(breaks) >= max(2, len(mentions) // 9):
        return True
    return _is_heap(mentions) and all(map(_is_heap, statements))


def _is_heap(mentions: Run) -> bool:
    """Mostly one run of keywords with no grammar, in no order that makes a statement."""
    shapes = table("shapes")
    words = [m for m in mentions if not m.is_a("COMMA", "STOP", "PAUSE", "OPEN", "CLOSE")]
    order = passage(words)
    broken = any(map(order.shows, shapes["broken"]))
    if not broken and any(map(order.shows, shapes["terse"])):
        return False
    glue = entries(shapes["glue"])
    runs = (list(run) for is_glue, run in groupby(words, lambda m: m.is_a(*glue)) if not is_glue)
    heap = max(runs, key=len, default=[])
    if broken:
        heap = [word for word in words if not word.is_a(*glue)]
    return (
        len(heap) >= max(_SHORTEST_HEAP, len(words) // 2 + 1)
        and len(where(heap, *entries(shapes["keywords"]))) >= _FEWEST_KEYWORDS
    )
