"""What a share is a share of, and who explains whom."""

from fractions import Fraction

from lsq_exact.prose.context import Context
from lsq_exact.prose.runs import Roles, Run, after, before, has, numbers, until, where
from lsq_exact.prose.written_numbers import is_unfair

_NAME_WORDS = ("X", "Y", "EITHER_NAME", "UNKNOWN")


def shares(clause: Run, context: Context) -> Roles:
    """Tag each SHARE, and whether it is R² (VALUE) or 1 − R² (COMPLEMENT)."""
    for index, number in numbers(clause, "CANDIDATE"):
        if number.form == "percent" or abs(number.value) <= 1:
            share = number.share
        elif clause[index].is_a("PER_HUNDRED") and number.value <= 100:
            share = number.times(Fraction(1, 100))
        else:
            continue
        if not clause[index].is_a("one"):
            yield index, "SHARE"
            truths = {"VALUE": context.value, "COMPLEMENT": 1 - context.value}
            yield from ((index, tag) for tag, truth in truths.items() if share.stands_for(truth))


def wholes(clause: Run, _: Context) -> Roles:
    """Tag each share OF_VARIATION or OF_THING, and the words that say so WHOLE."""
    for start in where(clause, "STARTS_WHOLE"):
        share = start - 1 if clause[start - 1].is_a("SHARE", "PORTION") else start - 2
        whole = until(clause, start, "ENDS_PHRASE")
        words = [clause[i] for i in whole if not clause[i].is_a("MERE_VERB")]
        if has(words, "VARIATION", "SQUARES") or (has(words, "ERROR") and has(clause, "REMOVE")):
            yield share, "OF_VARIATION"
        elif not all(word.is_a("REFERS_BACK", "DETERMINER", "SHARE", "PORTION") for word in words):
            yield share, "OF_THING"
        yield from ((index, "WHOLE") for index in whole)


def portions(clause: Run, context: Context) -> Roles:
    """Tag a share in words, such as "most of the variation", UNFAIR if R² is nothing like it."""
    for index in where(clause, "OF_VARIATION"):
        tags = {tag for word in [*before(clause, index), clause[index]] for tag in word.tags}
        if not has(clause, "REST", "NEGATION") and is_unfair(tags, context.value, "fair_shares"):
            yield index, "UNFAIR"


def parties(clause: Run, _: Context) -> Roles:
    """Tag the variation that is SHARED out, what VARIES, and the AGENT said to account for it."""
    agent = _agent(clause)
    varies = range(0)
    for variation in _shared_variations(clause, agent)[:1]:
        varies = _what_varies(clause, variation)
        yield variation, "SHARED"
    yield from ((index, "VARIES") for index in varies)
    yield from ((i, "AGENT") for i in agent if i not in varies and not clause[i].is_a("WHOLE"))


def _agent(clause: Run) -> range:
    links, by = where(clause, "LINK"), where(clause, "BY_WHOM")
    if not links:
        return range(0)
    if by:
        return until(clause, by[0], "ENDS_AGENT")
    if clause[links[0]].is_a("PASSIVE"):
        return range(links[0] + 1, len(clause))
    return range(max(where(clause[: links[0]], "LEAD_IN"), default=-1) + 1, links[0])


def _shared_variations(clause: Run, agent: range) -> list[int]:
    """In "60% of y is explained by variation in x", no variation is shared out."""
    variations = where(clause, "VARIATION")
    in_whole = [index for index in variations if clause[index].is_a("WHOLE")]
    if in_whole or any(m.is_a("SHARE") and m.is_a("OF_THING") for m in clause):
        return in_whole
    return [index for index in variations if index not in agent]


def _what_varies(clause: Run, variation: int) -> range:
    """The name in "variation in y", or else in "y's variation" or "how much y varies"."""
    if has(after(clause, variation, 2), "in", "of", "for", "on", "among", "between"):
        return until(clause, variation + 1, "ENDS_NAME")
    start = variation
    while start and clause[start - 1].is_a(*_NAME_WORDS):
        start -= 1
    return range(start, variation)
