"""What a share is a share of, and who explains whom."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from lsq_exact.prose.clauses import Run, has
from lsq_exact.prose.context import Context
from lsq_exact.prose.mentions import Mention
from lsq_exact.prose.numbers import Number
from lsq_exact.prose.roles.tagging import (
    Roles,
    clausewise,
    numbers,
    quoted,
    with_paraphrases,
    with_wrong_value,
)

_LINKS = ("EXPLAIN", "UNEXPLAINED", "CAUSE", "INFLUENCE")
_END_A_PHRASE = (*_LINKS, "BE", "HELPER", "LIE", "by", "JOINT", "COMMA", "NUMBER", "NEGATION")
_END_A_NAME = (*_END_A_PHRASE, "with", "using", "from", "when", "through", "MODEL", "based")


def read_r2(mentions: Run, context: Context) -> Run:
    mentions = clausewise(
        mentions, quoted, partial(_shares, truth=context.value), wholes, _rest, _parties, _claims
    )
    mentions = with_paraphrases(mentions, context, {"X": "AGENT", "Y": "VARIES"})
    return with_wrong_value(_with_earlier_variation(mentions), "IS_R2", ("VALUE", "COMPLEMENT"))


def _shares(clause: Run, truth: Fraction) -> Roles:
    for index, number in numbers(clause):
        if clause[index].is_a("IS_OTHER_STATISTIC", "IS_S", "IS_SLOPE", "IS_INTERCEPT"):
            continue
        readings = list(_as_share(number, clause[index + 1 : index + 2]))
        if readings and not clause[index].is_a("one"):
            yield index, "SHARE"
        for tag, share in (("VALUE", truth), ("COMPLEMENT", 1 - truth)):
            if any(reading.stands_for(share) for reading in readings):
                yield index, tag


def _as_share(number: Number, following: Run) -> Iterator[Number]:
    """A bare 60 is a share in "60 of the variation" and in "60 cents"."""
    if number.form == "percent" or abs(number.value) <= 1:
        yield number.share
    if number.form == "plain" and 1 < number.value <= 100 and has(following, "of", "cent"):
        yield number.times(Fraction(1, 100))


def wholes(clause: Run) -> Roles:
    """Tag each share OF_VARIATION or OF_THING, and the words that say so WHOLE."""
    for index, mention in enumerate(clause):
        whole = _whole(clause, index) if mention.is_a("SHARE", "PORTION") else range(0)
        words = [clause[i] for i in whole]
        if _is_variation(words):
            yield index, "OF_VARIATION"
        elif any(not word.is_a("REFERS_BACK", "DETERMINER", "SHARE", "PORTION") for word in words):
            yield index, "OF_THING"
        yield from ((i, "WHOLE") for i in whole)


def _is_variation(words: Run) -> bool:
    """ "Of the data's variation" and "of how the data vary", but not "60% of the data vary"."""
    asks = has(words, "how", "why", "what", "way", "PORTION")
    return any(
        w.is_a("VARIATION", "SQUARES") and (asks or not w.is_a("vary", "differ")) for w in words
    )


def _whole(clause: Run, share: int) -> range:
    start = share + 1
    if has(clause[start : start + 1], "of", "from", "in"):
        start += 1
    elif clause[share].is_a("ODDS"):
        pass
    elif not has(clause[start : start + 1], "VARIATION", "Y", "CASES", "total"):
        return range(0)
    elif has(clause[start : start + 1], "ACCURATE", "CHANCE"):
        return range(0)
    elif clause[share].is_a("QUOTED") or not clause[share].is_a("SHARE", "much"):
        return range(0)
    # "Explained" and "predicted" are adjectives in "60% of the predicted variation".
    first = start + has(clause[start : start + 1], "EXPLAIN")
    return range(start, _phrase_end(clause, first, _END_A_PHRASE))


def _phrase_end(clause: Run, start: int, ends: tuple[str, ...]) -> int:
    stops = (i for i in range(start, len(clause)) if _ends(clause[i], ends))
    return next(stops, len(clause))


def _ends(mention: Mention, ends: tuple[str, ...]) -> bool:
    return mention.is_a(*ends) and not mention.is_a("X", "Y")


def _rest(clause: Run) -> Roles:
    """Tag all of a clause that speaks of what the line leaves unexplained."""
    explains_value = has(clause, "EXPLAIN") and has(clause, "VALUE") and has(clause, "X", "MODEL")
    remainder = any(
        mention.is_a("REMAINDER") and (mention.is_a("rest", "remainder") or has(after, "SHARE"))
        for mention, after in ((m, clause[i + 1 : i + 2]) for i, m in enumerate(clause))
    )
    in_residuals = (
        has(clause, "ERROR", "REMAINDER") and has(clause, "COMPLEMENT") and not has(clause, "VALUE")
    )
    if (
        in_residuals
        or has(clause, "UNEXPLAINED")
        or ((remainder or has(clause, "OTHER_CAUSES")) and not explains_value)
    ):
        yield from ((index, "REST") for index in range(_start_of_rest(clause), len(clause)))


def _start_of_rest(clause: Run) -> int:
    """One clause may give both parts: "explains 60% with 40% left over"."""
    shares = [i for i, mention in enumerate(clause) if _is_loose(mention)]
    if len(shares) > 1 and has(clause[: shares[-1]], "EXPLAIN"):
        return shares[-1] - has(clause[shares[-1] - 1 : shares[-1]], "REMAINDER")
    cues = (i for i, m in enumerate(clause) if m.is_a("REMAINDER", "OTHER_CAUSES", "UNEXPLAINED"))
    cue = next(cues, 0)
    before = clause[:cue]
    settled = has(before, "EXPLAIN") and has(before, "VALUE") and has(before, "X", "MODEL")
    return cue if settled else 0


def _parties(clause: Run) -> Roles:
    """Tag what VARIES, and the AGENT that is said to account for it."""
    link = next((i for i, mention in enumerate(clause) if mention.is_a(*_LINKS)), None)
    agent = range(0) if link is None else _agent(clause, link)
    variations = [i for i, mention in enumerate(clause) if mention.is_a("VARIATION")]
    shared = [i for i in variations if clause[i].is_a("WHOLE")]
    if not shared and not any(m.is_a("OF_THING") and m.is_a("SHARE") for m in clause):
        shared = [i for i in variations if i not in agent][:1]
        yield from ((i, "WHOLE") for i in shared)
        if shared and has(clause, *_LINKS, "PORTION", "REMOVE"):
            yield from (
                (i, "OF_VARIATION") for i in range(len(clause)) if _is_bare_share(clause, i)
            )
    varies = _what_varies(clause, shared[0]) if shared else range(0)
    yield from ((i, "VARIES") for i in varies)
    yield from ((i, "AGENT") for i in agent if i not in varies and not clause[i].is_a("WHOLE"))


def _is_loose(mention: Mention) -> bool:
    return mention.is_a("SHARE") and not mention.is_a("QUOTED")


def _is_bare_share(clause: Run, index: int) -> bool:
    """A share that is not plainly of something else, as "60% accuracy" is."""
    after = [m for m in clause[index + 1 : index + 3] if not m.is_a("of")][:1]
    before = [m for m in clause[max(0, index - 3) : index] if not m.is_a("of", "BE", "rate")][-1:]
    others = ("ACCURATE", "CHANCE", "RIGHT", "CORRELATION")
    return _is_loose(clause[index]) and not has(before + after, *others)


def _agent(clause: Run, link: int) -> range:
    after = range(link + 1, len(clause))
    by = next((i for i in after if clause[i].is_a("by")), None)
    if by is not None and not has(clause[by + 1 : by + 2], "NUMBER"):
        return range(by, _phrase_end(clause, by, ("i", "we", "which", "JOINT")))
    passive = has(clause[max(0, link - 2) : link], "BE") and not has(clause[link:], "SHARE")
    if passive or clause[link].is_a("BACKWARD"):
        return after
    framed = not has(clause[:2], "using", "with", "based", "knowing", "from")
    ends = ("SAY", "JOINT", "COMMA") if framed else ("SAY", "JOINT")
    lead_in = [i for i in range(link - 1) if clause[i].is_a(*ends) and not has(clause[:i], "X")]
    return range(lead_in[-1] + 1 if lead_in else 0, link)


def _what_varies(clause: Run, variation: int) -> range:
    """The name in "variation in y", or else in "y's variation" or "how much y varies"."""
    if has(clause[variation + 1 : variation + 3], "in", "of", "for", "on", "among", "between"):
        return range(variation + 1, _phrase_end(clause, variation + 1, _END_A_NAME))
    start = variation
    while start and clause[start - 1].is_a("X", "Y", "EITHER_NAME", "UNKNOWN"):
        start -= 1
    return range(start, variation)


def _claims(clause: Run) -> Roles:
    """The share that is said to be explained."""
    for index, mention in enumerate(clause):
        explained = has(clause, "EXPLAIN") and _is_bare_share(clause, index)
        if mention.is_a("SHARE") and not mention.is_a("REST", "OF_THING"):
            if mention.is_a("OF_VARIATION") or explained:
                yield index, "CLAIMED"


def _with_earlier_variation(mentions: Run) -> Run:
    """In "Tips vary, and the line explains 46% of that", the share is of the variation."""
    if not has(mentions, "VARIATION"):
        return mentions
    return [m.tagged("OF_VARIATION") if m.is_a("CLAIMED") else m for m in mentions]
