"""Step 3: whether each mention is asserted, denied or hedged.

A denied mention loses its tags and gains their NOT_ forms, so that no rule sees it by accident.
"""

from collections.abc import Iterator

from lsq_exact.prose.clauses import VERBS, Run, by_clause, has, is_cut, pieces_of
from lsq_exact.prose.mentions import Mention

# Naming a thing is not a claim about it, so these survive a denial.
_UNDENIABLE = frozenset(
    "X Y EITHER_NAME FULL_NAME SYNONYM X_UNIT Y_UNIT UNIT MODEL COMMA AND JOINT NEGATION NONE".split()
)
_REACH_OF_NO = 3


def with_stance(mentions: Run) -> Run:
    clauses: list[Run] = []
    for clause in by_clause(mentions):
        if _is_quoted_to_object(clause, mentions):
            clauses.append(list(map(_denied, clause)))
            continue
        if clauses and _retracts(clause):
            clauses[-1] = list(map(_denied, clauses[-1]))
        carried = bool(clauses) and _continues_denial(clause, clauses[-1])
        clauses.append(_hedged(_with_denials(clause, carried)))
    return [mention for clause in clauses for mention in clause]


def _is_quoted_to_object(clause: Run, answer: Run) -> bool:
    """ "People often say that ..." is not the writer's own view, if an objection follows."""
    said = (i for i, m in enumerate(clause) if m.is_a("SAY") and not m.is_a("AVERAGE"))
    reported = any(has(clause[max(0, i - 2) : i], "SOMEONE_ELSE") for i in said if i <= 5)
    later = [mention for mention in answer if mention.start > clause[0].start]
    return reported and has(later, "OBJECTION", "RETRACTION")


def _retracts(clause: Run) -> bool:
    """A short "but that is wrong" or "but it does not" takes back the clause before it."""
    bare_not = has(clause[-1:], "not") and has(clause[:1], "JOINT") and len(clause) <= 5
    retraction = has(clause, "RETRACTION") and len(clause) <= 6
    return (bare_not or retraction) and not has(clause, "NUMBER", "MODEL")


def _continues_denial(piece: Run, before: Run) -> bool:
    return has(before[-3:], "DENIED") and has(piece[:2], "or", "nor")


def _with_denials(clause: Run, carried: bool) -> Run:
    read: Run = []
    for piece in pieces_of(clause):
        # What "does not mean" denies runs on through "and" and a fronted "when ...,".
        reported = _reports_denial(read) and not has(piece[1:2], "PRONOUN")
        if carried or reported or _continues_denial(piece, read):
            read += map(_denied, piece)
        else:
            read += _piece_with_denials(piece)
        carried = False
    return read


def _reports_denial(read: Run) -> bool:
    return any(m.is_a("WARNING") or (m.is_a("NOT_SAY") and m is not read[-1]) for m in read)


def _piece_with_denials(piece: Run) -> Iterator[Mention]:
    if has(piece[2:], "RETRACTION") and has(piece[:3], "SAY", "call"):
        yield from map(_denied, piece)  # "saying that ... is wrong"
        return
    denied_until = 0
    for index, mention in enumerate(piece):
        if index < denied_until:
            yield _denied(mention)
        elif _is_left_unexplained(piece, index):
            yield mention._replace(tags=mention.tags - {"EXPLAIN"} | {"UNEXPLAINED"})
        else:
            yield mention
            denied_until = index + 1 + _reach(piece, index)


def _reach(piece: Run, index: int) -> int:
    """How many of the following mentions this one denies."""
    mention, after = piece[index], piece[index + 1 :]
    if mention.is_a("WARNING") or (mention.is_a("RETRACTION") and has(after[:1], "to", "that")):
        return len(after)
    if mention.is_a("CONTRAST"):
        return next((i for i, later in enumerate(after) if later.is_a(*VERBS) and i), len(after))
    if mention.is_a("NONE") and not mention.is_a("FULL_NAME"):
        return _reach_of_no(after)
    if not mention.is_a("NEGATION") or _leads_to_explain(after):
        return 0
    if has(after[:3], "SAY"):
        return len(after)
    graded = [i for i, later in enumerate(after[:3]) if later.is_a("GRADED")]
    if graded and all(m.is_a("DETERMINER", "BE", "so", "as") for m in after[: graded[0]]):
        return graded[0] + 1
    return 0 if _is_condition(piece[:index], after) else len(after)


def _reach_of_no(after: Run) -> int:
    """ "No" denies the noun that it stands before: "no causal link", but not "no rain gives 3"."""
    ends = (*VERBS, "X", "Y", "UNIT", "UNKNOWN", "NUMBER", "PREPOSITION", "any")
    near = after[:_REACH_OF_NO]
    return next((i for i, m in enumerate(near) if m.is_a(*ends) and not m.is_a("CAUSE")), len(near))


def _is_condition(before: Run, after: Run) -> bool:
    """ "A student who does not study" describes a case, and denies nothing."""
    opened = has(before, "if", "when", "who", "whose", "where") or has(before[-3:], "that", "which")
    names_x = has(after[:3], "X", "X_UNIT") and not has(after[:3], "CAUSE", "INFLUENCE", "RELATION")
    return (opened or names_x) and not has(after[:2], "NUMBER", "CAUSE", "DOWN", "below")


def _leads_to_explain(after: Run) -> bool:
    words = [mention for mention in after[:4] if not mention.is_a("BE", "HELPER", "to", "get")]
    return has(words[:1], "EXPLAIN") and not has(words[:1], "PREDICT", "RELATION")


def _is_left_unexplained(piece: Run, index: int) -> bool:
    return piece[index].is_a("EXPLAIN") and any(
        piece[i].is_a("NEGATION", "FAIL") and _leads_to_explain(piece[i + 1 : index + 1])
        for i in range(max(0, index - 4), index)
    )


def _denied(mention: Mention) -> Mention:
    if mention.is_a("DENIED") or is_cut(mention):
        return mention
    negated = {f"NOT_{tag}" for tag in mention.tags}
    return mention._replace(tags=mention.tags & _UNDENIABLE | negated | {"DENIED"})


def _hedged(clause: Run) -> Run:
    """ "May be explained" is only a way of speaking."""
    if has(clause, "HEDGE") and not has(clause, "EXPLAIN"):
        return [mention.tagged("HEDGED") for mention in clause]
    return clause
