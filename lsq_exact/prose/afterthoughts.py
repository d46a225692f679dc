"""What is added to an answer that has already made its point. It may undo the point."""

from collections.abc import Iterator, Sequence

from lsq_exact.prose.clauses import pieces_of
from lsq_exact.prose.findings import IDEA, Finding, Findings, doubt
from lsq_exact.prose.mention_runs import Run, has, shows, tagged
from lsq_exact.prose.read_sentence import ReadSentence
from lsq_exact.prose.rubric import Rubric

# A phrase that is the first to hold the words for an element is still part of the point.
_WORDS_FOR = {
    "explanatory": ("X", "X_UNIT"),
    "response": ("Y",),
    "prediction": ("PREDICT", "TYPICAL", "AVERAGE"),
    "typical": ("TYPICAL", "AVERAGE"),
    "distance": ("PREDICT", "MODEL"),
    "model": ("MODEL", "LINEAR"),
    "variability": ("EXPLAIN",),
    "linear": ("LINEAR",),
    "strength": ("STRONG", "MODERATE", "WEAK"),
    "unit-change": ("STEP", "UNITY"),
    "at-zero": ("AT_ZERO",),
    "level": ("CONFIDENT", "INTERVAL"),
    "link": ("P", "ALPHA"),
    "value": ("VALUE",),
}
_MADE = ("VALUE+!QUOTED & X|Y|X_UNIT & !P", "RELATION|CORRELATION & X & Y")
_INFERRED = "^ CUT* INFERENCE & !X|Y|VALUE|P|ALPHA|PREDICT+!should|MODEL"
# No afterthought of these sorts is harmless.
_SWEEPING = (
    "PROVE+!confirm|CERTAINLY|ABSOLUTE|RIGHT+!SAY & !DENIED",
    "^ CUT* INFERENCE ... will|should",
)
_IN_PASSING = frozenset(["explanatory", "response", "remark"])  # these vouch for nothing
# A clause that gives one of these again was compared with the truth, unless it says more besides.
_CHECKED = frozenset(["value", "bounds", "direction", "strength", "link", "decision"])
_UNCHECKED = (
    "FREE+!UNITY+!PERCENT|you|STRANGER+INFLECTED|NONE+!X|AVERAGE & !VALUE|P|EVIDENCE|NOT_EVIDENCE",
    "would|must|should|need|CAUSE",
)


def afterthoughts(answer: ReadSentence, supplying: Sequence[Finding], rules: Rubric) -> Findings:
    """Full marks need every afterthought to be checked, or to be of a harmless sort."""
    given = {found.key for found in supplying} | answer.context.waived
    is_strict = given.issuperset(rules.elements) and answer.is_brief
    for words in _added(answer, supplying, rules):
        is_harmless = shows(words, *rules.harmless) and not shows(words, *_SWEEPING)
        if not is_harmless and (is_strict or shows(words, *rules.signs["added"]["also"])):
            yield doubt("also", words)


def _added(answer: ReadSentence, supplying: Sequence[Finding], rules: Rubric) -> Iterator[Run]:
    """The clauses and trailing phrases, after the idea, that give nothing new and nothing sure."""
    wanted = [_WORDS_FOR[key] for key in rules.elements if key in _WORDS_FOR]
    given: set[str] = set()
    earlier: Run = []
    for clause in answer.clauses:
        keys = {found.key for found in supplying if _is_given_in(clause, found)}
        for index, phrase in enumerate(_phrases(clause)):
            is_new = any(has(phrase, *tags) and not has(earlier, *tags) for tags in wanted)
            is_new = is_new and not shows(phrase, _INFERRED)
            is_sure = keys & _CHECKED and not shows(phrase, *_UNCHECKED)
            is_read = index == 0 and (is_sure or keys - given - _IN_PASSING)
            if IDEA in given and not is_new and not is_read:
                yield phrase
            given |= keys
            earlier += phrase


def _is_given_in(clause: Run, found: Finding) -> bool:
    """A claim may have been read from a whole sentence, but is made where its number stands."""
    anchors = {word.start for word in tagged(found.words, "VALUE") or found.words[:1]}
    return any(word.start in anchors for word in clause)


def _phrases(clause: Run) -> list[Run]:
    """The clause as far as its point, then each phrase that a comma sets after it."""
    phrases: list[Run] = []
    for piece in pieces_of(clause):
        if not phrases or (has(piece[:1], "COMMA", ":") and shows(phrases[0], *_MADE)):
            phrases.append([])
        phrases[-1] += piece
    return phrases
