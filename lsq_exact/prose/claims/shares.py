"""Claims about a share: what it is a share of, and what is said of it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from lsq_exact.prose.claims.referents import NOBODY, Referent, referent
from lsq_exact.prose.cueing import with_cues
from lsq_exact.prose.mention_runs import Run, after, has, shows, stretch, until, where, with_roles
from lsq_exact.prose.read_sentence import ReadSentence
from lsq_exact.prose.written_numbers import Number

# What may be said of a share that is not one of variation, and the words that say it.
_PREDICATES = {
    "is right": (
        "SHARE of? time|OCCASIONS",
        "CHANCE+!X+!Y+!likely",
        "RIGHT & SHARE of|CASES|Y|INDIVIDUAL",
        "RIGHT & ODDS",
        "SHARE of & ACCURATE+!X+!Y|WORKS & !LINK+!PREDICT",
        "PREDICT ~1 SHARE of ~1 CASES|INDIVIDUAL",
    ),
    "is accurate": (
        "ACCURATE+!X+!Y|FAULTY",
        "SHARE RIGHT|GOOD|ACCURATE|ERROR",
        "RIGHT|ERROR ~1 SHARE $",
    ),
    "lies on": (
        "LIE+!DOWN|FIT|NEAR|COVER & MODEL|CASES & !LINK+!COVER+!PREDICT & !SHARE of time",
        "SHARE ... LIE|on|off|outside|miss ~3 MODEL & !LINK+!miss",
        "SHARE ~2 CASES|INDIVIDUAL ... exactly ... MODEL",
    ),
    "correlates": (
        "CORRELATION|RELATION|R|LINK+BACKWARD+!CAUSE"
        " & !SHARE of & !LINK+!BACKWARD & !^ COMMA SHARE & !LINK MODEL & !R2 ~3 SHARE",
    ),
    "changes": (
        "UP|DOWN|CHANGE ~3 SHARE & !SHARE of & !R2",
        "SHARE UP|DOWN & !than",
        "STEP & MOVE",
    ),
}

_REDUCES = (
    "VARIATION+!CHANGE|SQUARES ... DOWN|REMOVE by SHARE",
    "VARIATION+!CHANGE|SQUARES|UNEXPLAINED ... BE SHARE DOWN",
)
_LEAVES = (
    "UNEXPLAINED & !UNEXPLAINED much|all|everything|lot|most & !UNEXPLAINED ... EXPLAIN SHARE",
    "LINK by? ~2 OTHER_CAUSES & !LINK ~2 X ... OTHER_CAUSES & !OTHER_CAUSES ... X|MODEL ~1 LINK",
    "OTHER_CAUSES ~2 LINK ~1 SHARE & !X|MODEL|NONE",
    "^ OTHER_CAUSES X LINK SHARE",
    "SHARE ~5 BE OTHER_CAUSES|ERROR|left",
    "LINK by? ERROR & !REMOVE",
    "^ CUT* ERROR LINK ~1 SHARE",
    "^ ~2 VARIATION? of? ERROR SQUARES|VARIATION? BE SHARE of",
    "REMAINDER SHARE & !LINK ... X|MODEL & !X|MODEL ... LINK & !it ~1 LINK"
    " & !SHARE it? BE? LINK|BE $ & !^ CUT* LINK",
    "leave SHARE",
    "VARIATION ... to OTHER_CAUSES",
)


class Share(NamedTuple):
    """So much of something is explained, is left, is caused, lies on the line…"""

    predicate: str  # explains, leaves, causes, a key of _PREDICATES, or nothing if not understood
    amount: Number | None  # out of 1
    of: str  # variation, a thing, or nothing if it is not said
    about: Referent  # what varies
    credited_to: Referent
    has_unit: bool  # "52 minutes of the variation"
    words: Run
    about_words: Run
    agent_words: Run


def shares(answer: ReadSentence) -> Iterator[Share]:
    """Each share in the answer, whether it is given as a number or in words."""
    for plain in answer.clauses:
        if has(plain, "NUMBER", "VARIATION", "SQUARES", "PORTION"):
            for part in _parts(with_cues(plain, "roles.share")):
                yield from _shares_in(part)


def _size(clause: Run, index: int) -> Number | None:
    number = clause[index].number
    if number is None or clause[index].is_a("NO_SHARE", "DENIED"):
        return None
    if number.form == "percent" or abs(number.value) <= 1:
        return number.share
    per_hundred = clause[index].is_a("PER_HUNDRED") and number.value <= 100
    per_hundred = per_hundred and (number.value >= 10 or clause[index].is_a("VALUE"))
    return number.times(Fraction(1, 100)) if per_hundred else None


def _parts(clause: Run) -> list[Run]:
    """One clause may give both parts: "the line explains 60%, with 40% left over"."""
    found = [index for index in where(clause, "NUMBER") if _size(clause, index)]
    # The first of "a third (35%)" or "0.6, or 60%" is only said again.
    found = [
        i for i, j in pairwise([*found, -1]) if not (0 < j - i <= 3 and _is_restated(clause, i, j))
    ]
    clause = with_roles(clause, [(index, "SHARE") for index in found])
    rest = [
        index
        for index in where(clause, "REMAINDER", "OTHER_CAUSES", "UNEXPLAINED")
        if shows(clause[:index], "SHARE & EXPLAIN & X|MODEL & !leave") and index > found[-1]
    ]
    cuts = [0]
    for earlier, later in pairwise(found + rest[:1]):
        joints = where(clause[earlier:later], "CUT", "with", "than", "leave", "compared", "versus")
        cuts.append(earlier + joints[-1] if joints else later)
    return [clause[start:end] for start, end in pairwise([*cuts, len(clause)])]


def _is_restated(clause: Run, first: int, second: int) -> bool:
    return all(word.is_a("CUT", "EQUALS") for word in clause[first + 1 : second])


def _shares_in(part: Run) -> Iterator[Share]:
    at = next(iter(where(part, "SHARE") or _portions(part)), None)
    amount = None if at is None else _size(part, at)
    whole = range(0) if at is None else _whole(part, at)
    agent = [index for index in _agent(part) if index not in whole]
    variation = _variation(part, whole, agent)
    if amount is None and variation is None and not whole:
        return
    varies = range(0) if variation is None else _what_varies(part, variation)
    about, by = stretch(part, varies or whole), [part[i] for i in agent if i not in varies]
    of = "variation" if variation is not None else "a thing" if _is_thing(part, whole) else ""
    has_unit = shows(
        part,
        "SHARE+PLAIN UNIT+!% ~1 of ~1 VARIATION",
    )
    for predicate in _predicates(part, of, amount is not None) or [""] * bool(amount):
        credited = referent(by) if predicate in ("explains", "causes") else NOBODY
        yield Share(predicate, amount, of, referent(about), credited, has_unit, part, about, by)


def _portions(part: Run) -> list[int]:
    """Where "most of" or "how much" stands for a number."""
    found = where(part, "PORTION")
    return [index for index in found if has(after(part, index), "of", "VARIATION")]


def _whole(part: Run, at: int) -> range:
    """The phrase that says what the share at `at` is a share of."""
    leads = ("of VARIATION|Y|CASES|total|INDIVIDUAL", "from|in VARIATION|total", "UNIT of")
    following = after(part, at, 2)
    if has(following[:1], "of", "VARIATION", "Y", "CASES", "total") or part[at].is_a("ODDS"):
        return until(part, at + 1, "ENDS_PHRASE")
    return until(part, at + 1, "ENDS_PHRASE") if shows(following, *leads) else range(0)


def _is_thing(part: Run, whole: range) -> bool:
    """Whether the whole is named, and not only pointed at by "of it"."""
    pointing = ("of", "REFERS_BACK", "DETERMINER", "PORTION")
    return not all(word.is_a(*pointing) for word in stretch(part, whole))


def _variation(part: Run, whole: range, agent: list[int]) -> int | None:
    """The variation that is shared out. In "60% of y is due to variation in x", there is none."""
    found = where(part, "VARIATION", "SQUARES", *["ERROR"] * has(part, "REMOVE"))
    if _is_thing(part, whole):
        is_clause = has(stretch(part, whole), "how", "why", "what", "way", "PORTION")
        named = [
            i for i in found if i in whole and (is_clause or not part[i].is_a("vary", "differ"))
        ]
        # "60% of heart weight is the variation that the line explains."
        return next(iter(named), None)
    if has(part, "SHARE") and not has(part, "LINK", "REMOVE", "PORTION"):
        found = [index for index in found if not part[index].is_a("CHANGE")]
    outside = [index for index in found if index not in agent]
    return next(iter(outside or found * has(part, "REMOVE")), None)


def _agent(part: Run) -> range:
    """The words for what does the explaining: after "by", or else before an active verb."""
    links = where(part, "LINK")
    if not links:
        return range(0)
    for index in where(part, "by"):
        if index > links[0] and not has(after(part, index), "NUMBER"):
            return until(part, index + 1, "i", "we", "which", "JOINT", "BE", "so", "SHARE")
    if passive := where(part, "PASSIVE"):
        return until(part, passive[0] + 1, "i", "we", "which", "JOINT", "BE", "SHARE")
    link = max([i for i in links if i < min(where(part, "SHARE"), default=0)] or links[:1])
    openers = where(part[:link], "SAY", "JOINT", "COMMA", "that")
    named = where(part[:link], "X", "Y", "MODEL", "STRANGER", "COLUMN", "it")
    return range(max((i for i in openers if named and i < named[-1]), default=-1) + 1, link)


def _what_varies(part: Run, variation: int) -> range:
    """The name in "variation in y", or else in "y's variation" or "how much y varies"."""
    if shows(
        after(part, variation, 3), "^ ACTION|EXPLAIN|DETERMINER|we|present* in|of|for|on|among"
    ):
        return until(part, variation + 1, "ENDS_NAME")
    start = variation
    while start and part[start - 1].is_a("X", "Y", "EITHER_NAME", "UNKNOWN", "ERROR"):
        start -= 1
    if start < variation and has(part[start - 1 : start], "of", "much", "how", "SHARE"):
        return range(start, variation)
    return range(variation - has(part[variation - 1 : variation], "X", "Y"), variation)


def _predicates(part: Run, of: str, is_number: bool) -> list[str]:
    link = _link(part, of)
    if of == "variation" or shows(part, *_REDUCES):
        if is_number and shows(part, "SHARE CHANCE|ACCURATE"):
            return ["is right" if shows(part, "SHARE CHANCE") else "is accurate"]
        lies = not link and is_number and shows(part, "LIE|FIT|NEAR ~2 MODEL")
        return ["lies on"] if lies else [link] * bool(link)
    if not is_number:
        return ["lies on"] * shows(
            part, "most|all|majority of ~1 CASES ~3 LIE on? ~1 MODEL & !NEAR|if"
        )
    found = [name for name, shapes in _PREDICATES.items() if shows(part, *shapes)]
    predicts = link == "explains" and found and not shows(part, "LINK+!PREDICT+!BACKWARD+!COVER")
    return found + [link] * bool(link and not predicts)


def _link(part: Run, of: str) -> str:
    """What is done to the share: the verb nearest to it, if there is one that the tutor knows."""
    if shows(part, *_REDUCES):
        return "explains"
    if shows(part, *_LEAVES):
        return "leaves"
    if shows(part, "PREDICT that ... BE SHARE"):
        return ""
    if shows(part, "X|Y share SHARE", "ratio|PORTION of ADJECTIVE+EXPLAIN VARIATION"):
        return "explains"
    if shows(
        part,
        "PARTICIPLE+UNKNOWN|PLURAL+STRANGER SHARE of & !SHARE ... LINK",
        "BE PARTICIPLE+STRANGER by",
    ):
        return ""
    if shows(
        part,
        "CAUSE+LINK|INFLUENCE & !EXPLAIN+LINK",
        "CAUSE+!WEAK_CAUSE ~1 SHARE|X & !CAUSE ... EXPLAIN+!CAUSE",
    ):
        of_the_line = shows(part, "CAUSE|INFLUENCE by? ~1 MODEL|RELATION")
        return "causes" if not of_the_line else "explains" * has(part, "BACKWARD", "caused")
    reduces = of == "variation" and shows(
        part,
        "REMOVE & !EACH & SHARE",
        "SHARE DOWN+!LIE",
    )
    return "explains" if reduces or shows(part, "LINK") else ""
