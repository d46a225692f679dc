"""Claims about a test: how large p is, and whether there is evidence."""

from collections.abc import Iterator
from typing import NamedTuple

from lsq_exact.prose.mention_runs import (
    Mention,
    Run,
    affirmed,
    after,
    before,
    has,
    in_order,
    marked,
    shows,
    split,
    where,
)
from lsq_exact.prose.read_sentence import ReadSentence
from lsq_exact.prose.written_numbers import Number

_SMALL = ("DOWN", "UNDERESTIMATES", "LOW", "below", "under", "<", "BELOW", "SHORT")
_LARGE = ("UP", "OVERESTIMATES", "large", "big", "above", "over", ">", "ABOVE", "EXCEEDS")
_AGAINST_CRITICAL = (
    "CRITICAL & NUMBER|OTHER_STATISTIC|R & >|<|than|ABOVE|BELOW|EXCEEDS|OUTSIDE|in|inside",
    "NUMBER|OTHER_STATISTIC|R ~2 >|<|≥|≤|than|EXCEEDS NUMBER|t & REJECT|EVIDENCE|SIGNIFICANT",
    "NUMBER|OTHER_STATISTIC|R BE ABOVE|BELOW & REJECT|EVIDENCE|SIGNIFICANT",
)
_NEGATORS = ("NEGATION", "NONE", "FAIL", "LACKING")
_NO_LINK = (
    "NONE ~3 RELATION|CORRELATION",
    "NEGATION BE|HELPER|a|an|any|linearly|POSITIVE|NEGATIVE* RELATION|CORRELATION",
    "INDEPENDENT|uncorrelated",
    "NONE|NEGATION difference|INFLUENCE",
    "identical|same|equal AVERAGE|Y",
    "Y UNCHANGED",
    "^ for|of|against a? ZERO SLOPE",
    "SLOPE|BETA ~6 BE|EQUALS MID_CLAUSE? EQUALS|exactly? ZERO+!ABOVE+!BELOW|flat"
    " & !NEGATION ~2 ZERO",
)
_ASSERTS_LINK = (
    "BE|have|has|SAY ~4 RELATION|CORRELATION & !NEGATION|NONE|R|R2|test",
    "RELATION|CORRELATION ... BE ~1 POSITIVE|NEGATIVE|LINEAR|real",
    "SLOPE|BETA|coefficient ... NEGATION|CHANGE|different|UP|DOWN|≠ ~2 ZERO",
    "SLOPE|BETA|coefficient & POSITIVE|NEGATIVE|nonzero|ZERO+ABOVE|ZERO+BELOW",
)
_LINK = (
    *_ASSERTS_LINK,
    "RELATION|CORRELATION|ASSOCIATED|BACKWARD+EXPLAIN",
    "X & Y & MOVE|INFLUENCE|predict|predictor",
    "X ... PREDICT Y",
    "NULL ... SLOPE|BETA ~2 ZERO",
    "predictor",
    "SLOPE|BETA|coefficient ~3 BE ~2 SIGNIFICANT",
    "SLOPE|BETA ... HEDGE ~1 BE ZERO",
)

# A supposition, a warning, or a remark on practical importance.
_NO_DECISION = (
    "^ CUT? if|assuming|suppose",
    "NOT_SAY NOT_STRONG $",
    "RETRACTION NOT_to",
    "DISOWNED|NOT_PROVE|NOT_CAUSE|NOT_CHANCE",
    "NOT_accept NOT_NULL & !NOT_ALTERNATIVE & ^ we BE",
    "NOT_SAY+!NOT_EVIDENCE+!NOT_conclude & NOT_means|NOT_mean|NOT_imply|NOT_same",
    "practical|practically|NOT_practical|NOT_practically & !statistically",
)
# What denies a decision without a "not": "too small to count as", "falls short of".
_SHORT_OF = ("OVERESTIMATES|UNDERESTIMATES|too ~1 to SAY|BE|ACTION? $", "SHORT of ~1 $", "weak $")
# What may follow "the evidence".
_FALLS_SHORT = (
    "^ !that* BE NEGATION|LACKING|too|weak $",
    "^ BE NEGATION|LACKING|too",
    "BE too weak",
    "^ !JOINT+!COMMA* SHORT $",
)


class Comparison(NamedTuple):
    """The p-value is called small or large, or a statistic is set against its critical value."""

    predicate: str  # small, large, or set against a critical value
    threshold: Number | None
    words: Run


class Decision(NamedTuple):
    """What the writer concludes from a test."""

    predicate: str  # evidence, not enough evidence, a relationship, or no relationship
    says_of_what: bool
    words: Run


def comparisons(answer: ReadSentence) -> Iterator[Comparison]:
    """Each statement of how large the p-value is."""
    for sentence in answer.sentences:
        words = in_order(affirmed(sentence))
        starts = where(words, "P") or where(words, "probability")[: not has(words, "ABOVE")]
        if not starts and not has(words, "CRITICAL"):
            starts = where(words, "VALUE")[:1]
        if not starts and (pair := marked(words, *_AGAINST_CRITICAL)):
            yield Comparison("set against a critical value", None, pair)
        for start in starts:
            if found := _comparison(words, start):
                yield found


def _comparison(words: Run, start: int) -> Comparison | None:
    if words[start].is_a("P") and shows(before(words, start), "LOW|DOWN|UP+!EXCEEDS|large|big"):
        return Comparison(_size(words[start - 1], False), None, words[start - 1 : start + 1])
    for index, word in enumerate(after(words, start, 20), start + 1):
        if word.is_a("REJECT", "EVIDENCE", "RELATION", "CORRELATION", "SLOPE", "R2") and not has(
            before(words, index, 2), "for", "of", "with", "ASSOCIATED", "EXPLAIN"
        ):
            break
        if has(before(words, index, 2) + after(words, index), "t") and not word.is_a(
            "ZERO", *_SMALL
        ):
            continue  # a printout's Pr(>|t|)
        if word.is_a("as") and has(after(words, index, 2), "as"):
            return None  # "as high as"
        if word.is_a("ZERO") and not has(after(words, index, 4), *_SMALL, *_LARGE):
            return Comparison("small", None, words[start : index + 1])
        if word.is_a(*_SMALL, *_LARGE) and not (
            word.is_a("more") and has(after(words, index), *_SMALL)
        ):
            limit = next((w for w in words[index : index + 6] if w.number), None)
            if limit and limit.is_a("VALUE") and not word.number and not has(words[index:], "than"):
                limit = None  # "p is large (0.38)"
            size = _size(word, has(before(words, index, 2), "NEGATION"))
            return Comparison(
                size,
                limit.number.share if limit and limit.number else None,
                words[start : words.index(limit or word) + 1],
            )
    return None


def _size(word: Mention, negated: bool) -> str:
    return "small" if word.is_a(*_SMALL) != negated else "large"


def decisions(answer: ReadSentence) -> Iterator[Decision]:
    """Each decision. What follows "reject" or "no evidence that" is its object, not a new one."""
    for sentence in answer.sentences:
        governed = False
        for said in split(sentence, "clause"):
            clause = affirmed(said)
            if shows(said, *_NO_DECISION):
                continue
            for part in _parts(clause):
                is_new = has(part[:2], "JOINT", "AND") or shows(part, "^ COMMA there BE !NONE")
                if found := _decision(part, governed and not is_new):
                    governed = shows(part, "NULL|that|: $")
                    yield found


def _parts(clause: Run) -> list[Run]:
    """Cut "we reject the null and conclude that…" before its second verb."""
    cuts = [
        i
        for i in where(clause, "AND", "COMMA")
        if has(after(clause, i, 3), "SAY", "ACCEPT", "REJECT", "there") and not clause[i].is_a("or")
    ]
    return [clause[start:end] for start, end in zip([0, *cuts], [*cuts, len(clause)], strict=True)]


def _is_negated(part: Run, index: int, reach: int = 5) -> bool:
    earlier = before(part, index, reach)
    if shows(earlier, *_SHORT_OF):
        return True
    start = max(where(earlier, "NUMBER", "ALPHA", "COMMA", "and"), default=-1) + 1
    return len(where(earlier[start:], *_NEGATORS)) % 2 == 1


def _decision(part: Run, governed: bool) -> Decision | None:
    of_what = shows(part, *_LINK, *_NO_LINK)
    for index in where(part, "REJECT", "ACCEPT"):
        negated = _is_negated(part, index, 7)
        of_null = not shows(after(part, index, 3), "ALTERNATIVE & !NULL")
        if part[index].is_a("ACCEPT") and not has(after(part, index, 3), "NULL", "ALTERNATIVE"):
            continue
        if part[index].is_a("accept") and of_null and not negated:
            return Decision("no relationship", of_what, part)
        if shows(
            after(part, index, 5), "^ a|an|LINEAR|SIGN|POSITIVE|NEGATIVE* RELATION|CORRELATION"
        ) or shows(
            part[index + 1 :],
            "^ claim|idea|notion that ... RELATION|CORRELATION & !NEGATION|NONE|INDEPENDENT",
        ):
            if part[index].is_a("REJECT") and not negated:
                return Decision("no relationship", of_what, part)
            of_null = False  # it is the relationship that is in question
        finds = (part[index].is_a("REJECT") == of_null) != negated
        return Decision("evidence" if finds else "not enough evidence", of_what, part)
    for index in where(part, "EVIDENCE", "SIGNIFICANT", "conclude", "SUPPORTS"):
        if part[index].is_a("SIGNIFICANT") and has(after(part, index), *_SMALL, *_LARGE):
            continue
        later = part[index + 1 :]
        if _is_negated(part, index) or part[index].is_a("LACKING") or shows(later, *_FALLS_SHORT):
            return Decision("not enough evidence", of_what, part)
        if part[index].is_a("conclude", "SUPPORTS") and has(later, "EVIDENCE", "SIGNIFICANT"):
            continue
        for_null = shows(later, *_NO_LINK, "^ ~2 NULL") != shows(later, "^ against")
        if for_null or of_what or part[index].is_a("EVIDENCE", "SIGNIFICANT"):
            return Decision("no relationship" if for_null else "evidence", of_what, part)
    if governed or has(part, "NULL", "ALTERNATIVE", "if", "whether", "HEDGE", "CURVED", "CAUSE"):
        return None
    if shows(part, *_NO_LINK):
        return Decision("no relationship", True, part)
    return Decision("a relationship", True, part) if shows(part, *_ASSERTS_LINK) else None
