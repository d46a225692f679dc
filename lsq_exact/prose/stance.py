"""Step 3: whether each mention is asserted, denied or hedged.

A denied mention loses its tags and gains their NOT_ forms, so that no rule sees it by accident.
"""

from collections.abc import Iterator

from lsq_exact.prose.clauses import pieces_of
from lsq_exact.prose.cueing import with_cues
from lsq_exact.prose.mention_runs import Mention, Run, has, split, until, with_roles

# Naming a thing is not a claim about it, so these survive a denial.
_NAMING = ("X", "Y", "EITHER_NAME", "FULL_NAME", "LETTER", "SYNONYM", "MODEL")
_UNDENIABLE = frozenset(
    [*_NAMING, "X_UNIT", "Y_UNIT", "UNIT", "NEGATION", "NONE", "GROUP", "GROUP_0", "GROUP_1"]
)
_REACH_OF_NO = 3


def with_stance(mentions: Run) -> Run:
    """The mentions, with those that the writer denies or disowns marked so."""
    objections = [m.start for m in mentions if m.is_a("OBJECTION", "RETRACTION")]
    last_objection = max(objections, default=-1)
    clauses: list[Run] = [[]]
    for plain in split(mentions, "clause"):
        clause = with_cues(plain, "stance.clause")
        if has(clause, "TAKES_BACK"):
            clauses[-1] = _all_denied(clauses[-1])
        # "People often say ..." is not the writer's own view, if an objection follows.
        disowned = has(clause, "REPORTED") and last_objection > clause[0].start
        if disowned:
            marks = [(index, "DISOWNED") for index in range(len(clause))]
            clauses.append(with_roles(_all_denied(clause), marks))
        elif _continues_denial(clause, clauses[-1]):
            clauses.append(_all_denied(clause))
        else:
            clauses.append(_clause_with_denials(clause))
    return [mention for clause in clauses for mention in clause]


def _clause_with_denials(clause: Run) -> Run:
    read: Run = []
    for plain in pieces_of(clause):
        piece = with_cues(plain, "stance.piece")
        # What "does not mean" denies runs on through "and" and a fronted "when ...,".
        runs_on = has(read[:-2], "DENIES_SAYING") and not has(piece[1:2], "PRONOUN")
        if runs_on or has(piece, "TAKEN_BACK") or _continues_denial(piece, read):
            read += _all_denied(piece)
        else:
            read += _piece_with_denials(piece)
    return read


def _continues_denial(piece: Run, earlier: Run) -> bool:
    return has(earlier[-3:], "DENIED") and has(piece[:2], "or", "nor")


def _piece_with_denials(piece: Run) -> Iterator[Mention]:
    denied = range(0)
    for index, mention in enumerate(piece):
        if index in denied:
            yield _denied(mention)
        elif mention.is_a("LEFT_UNEXPLAINED"):
            yield mention._replace(tags=mention.tags - {"EXPLAIN"} | {"UNEXPLAINED"})
        else:
            yield mention
            denied = _reach(piece, index)


def _reach(piece: Run, index: int) -> range:
    """The mentions that this one denies."""
    mention, start = piece[index], index + 1
    if mention.is_a("DENIES_THE_REST"):
        return until(piece, start, "ENDS_DENIAL")
    if mention.is_a("DENIES_GRADE"):
        return range(start, until(piece, start, "GRADED").stop + 1)
    if mention.is_a("CONTRAST"):
        return range(start, until(piece, start + 1, "VERB", "REMOVE", "DOWN").stop)
    if mention.is_a("NONE") and not mention.is_a("X", "Y"):
        return until(piece, start, "ENDS_A_NO")[:_REACH_OF_NO]
    return range(0)


def _all_denied(run: Run) -> Run:
    return list(map(_denied, run))


def _denied(mention: Mention) -> Mention:
    if mention.is_a("DENIED", "CUT"):
        return mention
    negated = {f"NOT_{tag}" for tag in mention.tags}
    return mention._replace(tags=mention.tags & _UNDENIABLE | negated | {"DENIED"})
