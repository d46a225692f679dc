"""What the claims leave unaccounted for. Credit needs an answer with no loose end."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from lsq_exact.prose.afterthoughts import afterthoughts
from lsq_exact.prose.findings import IDEA, Finding, Findings, doubt, fault
from lsq_exact.prose.mention_runs import (
    Run,
    affirmed,
    has,
    in_order,
    marked,
    shows,
    tagged,
)
from lsq_exact.prose.read_sentence import ReadSentence
from lsq_exact.prose.rubric import Rubric
from lsq_exact.prose.word_order import fluency

_OPPOSITES = (
    ("UP|above|EXCEEDS", "DOWN|below|SHORT"),
    ("POSITIVE", "NEGATIVE"),
    ("STRONG", "WEAK"),
    ("EXPLAIN", "UNEXPLAINED"),
    ("OVERESTIMATES", "UNDERESTIMATES"),
    ("LINEAR", "CURVED"),
    ("REJECT", "ACCEPT|FAIL|NEGATION"),
    ("inside|within", "outside"),
    ("NEAR", "far"),
)
_EITHER = "or|/ maybe|perhaps|possibly|else|it|BE|HELPER|a|an|go|get|not*"
_BOTH_WAYS = (
    *(f"{a} ~1 COMMA? {_EITHER} {b}" for pair in _OPPOSITES for a, b in (pair, pair[::-1])),
    *(f"both {a} and {b}" for a, b in _OPPOSITES),
    "BE|HELPER or BE|HELPER NEGATION",
    "REJECT ~2 and FAIL|NEGATION to? REJECT",
    "BE and BE NEGATION",
    "VALUE UNIT? and BE NEGATION VALUE",
    "EXPLAIN COMMA? and ~1 UNEXPLAINED & !VARIATION ... VARIATION & !NUMBER ... NUMBER",
    "SIGNIFICANT and SIGNIFICANT",
    "VALUE UNIT? above|UP|DOWN and below|UP|DOWN than|MODEL|PREDICT",
    "OVERESTIMATES|UNDERESTIMATES and OVERESTIMATES|UNDERESTIMATES",
    "or it? BE|HELPER NEGATION BE? $",
    "BE|HELPER NEGATION or BE|HELPER",
    "or OTHER_WAY_ROUND|maybe|perhaps|possibly|else",
    "TWO_WAY !NUMBER",
)
_A_WARNING = (
    "DISOWNED|NOT_ACCURATE|NOT_RIGHT+!NOT_SAY|NOT_CASES|NOT_CHANCE+!NOT_CONFIDENT|NOT_CAUSE"
)
_GRADING = frozenset(["direction", "strength", "typical", "at-zero", "decision", "relationship"])
_GLUE = "the a an of in on at by for to with than PRONOUN BE HELPER EQUALS COMMA AND".split()
_HEAP, _JUMBLE = -3, -0.2  # of `fluency`
_SHORTEST_HEAP = 6
_LONGEST_NOTE = 9  # words, with none that holds a sentence together
_MOST_NUMBERS = 4
_STRANGE_VERB = (
    "!PREPOSITION+!DETERMINER+!UNKNOWN+!PLAIN_WORD+!MOVE+!CUT"
    " [STRANGER+INFLECTED+!GERUND+!SETTING+!AFTER_THE+!THING+!BEING]"
    " & !STRANGER+PARTICIPLE with|in|on"
)


def loose_ends(answer: ReadSentence, findings: Sequence[Finding], rules: Rubric) -> Findings:
    """Faults and doubts in what the judge of this kind did not read."""
    yield from _denial(answer, findings, rules)
    if not any(found.key == IDEA for found in findings):
        yield from _without_the_idea(answer, rules)
        return
    supplying = [found for found in findings if found.effect == "supplies"]
    sentences = [in_order(words) for words in answer.sentences if IDEA in _keys(words, supplying)]
    yield from _word_order([_as_written(answer, words) for words in sentences])
    for sentence in map(affirmed, sentences):
        if not shows(sentence, *rules.two_sided):
            if shows(sentence, *_BOTH_WAYS):
                yield fault("both-ways", sentence)
            elif shows(sentence, "UP or DOWN|less|fewer"):
                yield doubt("either", sentence)
        yield from _doubts(rules.signs["around"], sentence)
        if _GRADING.intersection(rules.elements) - {found.key for found in supplying}:
            yield from _doubts(rules.signs["ungraded"], sentence)
    yield from afterthoughts(answer, supplying, rules)
    for clause in answer.clauses:
        keys = _keys(clause, supplying)
        places = {"anywhere": True, "beside": IDEA in keys, "elsewhere": not keys}
        for place in places:
            if places[place] and not has(clause, "DISOWNED"):
                yield from _doubts(rules.signs[place], clause)
        if IDEA in keys:
            yield from _stand_ins(affirmed(clause), answer, rules)
            yield from _left_over(clause, answer, rules)


def _keys(words: Run, findings: Iterable[Finding]) -> set[str]:
    """The elements that were read from any of these words."""
    places = {word.start for word in words}
    return {found.key for found in findings if any(word.start in places for word in found.words)}


def _denial(answer: ReadSentence, findings: Sequence[Finding], rules: Rubric) -> Findings:
    """The true value is denied, and is nowhere asserted."""
    wanted = {"value", "bounds"}.intersection(rules.elements)
    is_asserted = not wanted or any(found.key in wanted for found in findings)
    if not is_asserted and answer.has("NOT_VALUE") and not shows(answer.mentions, _A_WARNING):
        if len(answer.clauses) > 1:
            yield doubt("denied", answer.mentions)
        else:
            yield fault("denies", answer.mentions)


def _without_the_idea(answer: ReadSentence, rules: Rubric) -> Findings:
    """An answer is refused for lacking the idea only if it has no trace of it."""
    words = answer.mentions
    if len(tagged(words, "UNKNOWN")) > max(4, len(words) * 3 // 5):
        yield doubt("language", words)
    else:
        yield from (found for found in _word_order([answer.as_written]) if found.effect == "fault")
    if has(answer.as_written, "?") and answer.has("NUMBER"):  # a question, and its answer
        yield doubt("unread", answer.as_written)
    for sentence in answer.sentences:
        yield from _doubts(rules.signs["traces"], sentence)


def _left_over(clause: Run, answer: ReadSentence, rules: Rubric) -> Findings:
    """A word that no slot of the claim can hold may turn it into another claim."""
    words = tagged(clause, *rules.foreign) + marked(clause, _STRANGE_VERB)
    if not (answer.context.log_x or answer.context.log_y):
        words += marked(clause, "[LOG] of? X|Y")
    for word in words if answer.is_brief else ():
        if not word.is_a("X", "Y", "EITHER_NAME", "UNIT", "GROUP", "QUOTED", "CUT"):
            yield doubt("word", [word])


def _stand_ins(clause: Run, answer: ReadSentence, rules: Rubric) -> Findings:
    """Where a variable goes unnamed, an unfamiliar noun may be standing in for it."""
    sides = [
        side for side, key in (("X", "explanatory"), ("Y", "response")) if key in rules.elements
    ]
    named = (shows(answer.mentions, f"{side}+!WEAK_NAME|SHARED_NAME|COLUMN") for side in sides)
    if not all(named):
        yield from _doubts(rules.signs["unnamed"], clause)


def _doubts(signs: Mapping[str, Iterable[str]], words: Run) -> Findings:
    for key, patterns in signs.items():
        if found := marked(words, *patterns):
            yield doubt(key, list(takewhile(found.__contains__, words[words.index(found[0]) :])))


def _as_written(answer: ReadSentence, sentence: Run) -> Run:
    """The sentence with the small words that were dropped from it."""
    ends = [word.start for word in tagged(answer.as_written, "STOP")]
    start = max((end for end in ends if end < sentence[0].start), default=-1)
    return [word for word in answer.as_written if start < word.start <= sentence[-1].start]


def _word_order(sentences: Sequence[Run]) -> Findings:
    """At least one of the sentences must read as one. A table of output need not."""
    words = max(sentences, key=fluency, default=[])
    if len(words) < _SHORTEST_HEAP or len(tagged(words, "NUMBER")) > _MOST_NUMBERS:
        return
    is_list = len(tagged(words, "COMMA")) > len(words) // 3 + 1
    is_bare = len(words) > _LONGEST_NOTE and not has(words, *_GLUE)
    is_unread = has(words, "EQUALS", "PAUSE", "OPEN") or len(tagged(words, "UNKNOWN")) > 1
    if (is_bare or fluency(words) < _HEAP) and not is_unread:
        yield fault("keyword-list", words)
    elif is_list or is_bare or fluency(words) < _JUMBLE:
        yield doubt("order", words)
