"""Step 2: sentences and clauses."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from lsq_exact.prose.mentions import Mention

VERBS = ("BE", "HELPER", "EXPLAIN", "CAUSE", "SAY", "ACTION", "LIE", "EQUALS", "UNEXPLAINED")

Run = list[Mention]


def read_clauses(mentions: Iterable[Mention]) -> Run:
    """The mentions in reading order, each with its sentence and clause numbers."""
    read: Run = []
    count = 0
    for number, sentence in enumerate(_sentences(mentions)):
        for stretch in _without_asides(sentence):
            for clause in _clauses(pieces_of(stretch)):
                count += 1
                read += (mention._replace(sentence=number, clause=count) for mention in clause)
    return read


def by_clause(mentions: Iterable[Mention]) -> list[Run]:
    return [list(run) for _, run in groupby(mentions, lambda mention: mention.clause)]


def by_sentence(mentions: Iterable[Mention]) -> list[Run]:
    return [list(run) for _, run in groupby(mentions, lambda mention: mention.sentence)]


def has(run: Iterable[Mention], *tags: str) -> bool:
    return any(mention.is_a(*tags) for mention in run)


def _sentences(mentions: Iterable[Mention]) -> Iterator[Run]:
    kept = (mention for mention in mentions if not mention.is_a("FILLER"))
    for is_stop, run in groupby(kept, lambda mention: mention.is_a("STOP")):
        if not is_stop:
            yield list(run)


def _without_asides(sentence: Run) -> list[Run]:
    """The sentence, then each remark in brackets. A bare number or name stays where it is."""
    main: Run = []
    asides: list[Run] = []
    rest = iter(sentence)
    for mention in rest:
        if not mention.is_a("OPEN"):
            main += [] if mention.is_a("CLOSE") else [mention]
            continue
        inside = list(takewhile(lambda later: not later.is_a("CLOSE"), rest))
        if _is_label(inside):
            main += inside
        else:
            asides.append(inside)
    return [main, *asides]


def _is_label(inside: Run) -> bool:
    labels = (
        "NUMBER",
        "X",
        "Y",
        "EITHER_NAME",
        "UNIT",
        "SOME_X",
        "SOME_Y",
        "UNKNOWN",
        "CAUSE",
        "in",
        "or",
    )
    return all(mention.is_a(*labels) for mention in inside)


def pieces_of(stretch: Run) -> list[Run]:
    """Cut before every comma and conjunction; runs of them stay together."""
    pieces: list[Run] = []
    for previous, mention in zip([None, *stretch], stretch, strict=False):
        if previous is None or (is_cut(mention) and not is_cut(previous)):
            pieces.append([])
        pieces[-1].append(mention)
    return pieces


def is_cut(mention: Mention) -> bool:
    return mention.is_a("COMMA", "AND", "JOINT", "PAUSE", ":")


def _clauses(pieces: Sequence[Run]) -> list[Run]:
    clauses: list[Run] = []
    awaiting_main = False  # after "when x rises," the main clause is still to come
    for piece in pieces:
        body = [mention for mention in piece if not is_cut(mention)]
        firm = has(piece, "JOINT", "PAUSE")
        if not clauses or firm or (not awaiting_main and _stands_alone(piece, body, clauses[-1])):
            clauses.append([])
            awaiting_main = has(body[:1], "OPENER") and not _has_main(body)
        elif has(piece, "COMMA") and has(body, *VERBS, "UP", "DOWN"):
            awaiting_main = has(body[:1], "OPENER")
        clauses[-1] += piece
    return clauses


def _has_main(body: Run) -> bool:
    """Whether "when ..." has run on into its main clause with no comma."""
    return has(body, "X", "SOME_X") and has(body, "Y", "SOME_Y") and has(body, "NUMBER")


def _opens_with_step(before: Run) -> bool:
    """ "Going up 1000 m, ..." leads in to a statement as "when ..." does."""
    return has(before[:3], "UP", "DOWN", "EXTRA") and not has(before, "Y", "COMMA", "Y_UNIT")


def _joins_a_pair(piece: Run, before: Run) -> bool:
    if piece[0].is_a("AND") and has(before[-1:], "NUMBER") and has(before[-2:], "between"):
        return True
    pair = [m for m in before[-2:] + piece[1:3] if m.is_a("X", "Y")]
    return piece[0].is_a("AND") and has(pair, "X") and has(pair, "Y") and not has(before, "EXPLAIN")


def _stands_alone(piece: Run, body: Run, before: Run) -> bool:
    """Whether the words after a comma or "and" make a statement of their own."""
    if not body or body[0].is_a("of", "by"):
        return False
    if body[0].is_a("which"):
        return not has(body[1:3], "NUMBER") and has(before, *VERBS, "UP", "DOWN")
    if not has(before, *VERBS, "NUMBER") or _joins_a_pair(piece, before):
        return False
    if has(body, "NUMBER") and has(before, "NUMBER") and not _opens_with_step(before):
        return len(body) > 1
    if body[0].is_a("BE", "HELPER", "EXPLAIN") and not has(piece, "AND"):
        return False
    return has(before, *VERBS) and (has(body, *VERBS) or has(body[:2], "REMAINDER", "OTHER_CAUSES"))
