"""What undoes an answer of any kind: two opposites offered at once, or a claim taken back."""

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.findings import Findings, doubt, fault
from lsq_exact.prose.runs import Run, affirmed, has, passage, shows, tagged

_OPPOSITES = (
    ("UP|above|EXCEEDS", "DOWN|below|SHORT"),
    ("POSITIVE", "NEGATIVE"),
    ("STRONG", "WEAK"),
    ("EXPLAIN", "UNEXPLAINED"),
    ("OVERESTIMATES", "UNDERESTIMATES"),
    ("LINEAR", "CURVED"),
    ("REJECT", "ACCEPT|FAIL|NEGATION"),
    ("inside|within", "outside"),
)
_EITHER = "or|/ maybe|perhaps|possibly|else|it|BE|HELPER|a|an|go|get*"
_BOTH_WAYS = (
    *(f"{a} ~1 COMMA? {_EITHER} {b}" for pair in _OPPOSITES for a, b in (pair, pair[::-1])),
    "BE|HELPER or BE|HELPER NEGATION",
    "BE|HELPER NEGATION or BE|HELPER",
    "or OTHER_WAY_ROUND",
)
_TWO_SIDED = (
    "VARIATION ... UP|DOWN or UP|DOWN",
    "why|whether|if ~5 UP|DOWN|POSITIVE|NEGATIVE or",
    "UP|DOWN or UP|DOWN ~4 EXPLAIN",
)


def conflicts(answer: Answer, credited: Run, is_two_sided: bool) -> Findings:
    """Faults and doubts in the sentences that hold the `credited` words, and in what follows."""
    numbers = {mention.sentence for mention in credited}
    for sentence in answer.sentences:
        said = sorted(affirmed(sentence), key=lambda mention: mention.start)
        if has(sentence, "DISOWNED") or (numbers and sentence[0].sentence not in numbers):
            continue
        if shows(said, *_BOTH_WAYS) and not is_two_sided and not shows(said, *_TWO_SIDED):
            yield fault("both-ways", said)
        elif numbers and _offers_a_choice(sentence):
            yield doubt("either", said)
    for clause in answer.clauses if numbers else ():
        if shows(
            clause,
            "^ ~2 so|therefore|thus|hence|SAY ~3 X ~2 STRANGER ~2 Y"
            " &"
            " !NUMBER|RELATION|CORRELATION|LINEAR"
            " & !PREDICT|predictor|EXPLAIN|TYPICAL|EVIDENCE|SIGNIFICANT|and",
        ) and not set(clause) & set(credited):
            yield doubt("inference", clause)


def _offers_a_choice(sentence: Run) -> bool:
    """Whether an "or" brings in a second statement, or a number that is not the first again."""
    words = passage(sentence)
    if any(
        map(
            words.shows,
            (
                "or maybe|perhaps|possibly|else|when|if",
                "either ... or",
                "or it|they|there BE|HELPER|MOVE",
            ),
        )
    ):
        return True
    for index in words.marked("NUMBER+!ZERO UNIT|COMMA* or [NUMBER+!ZERO]"):
        first, second = tagged(sentence[:index], "NUMBER")[-1].number, sentence[index].number
        same_terms = first and second and first.form == second.form
        if (
            same_terms
            and first
            and second
            and not has(sentence[index + 1 : index + 2], "UNIT")
            and not (second.stands_for(first.value) or first.stands_for(second.value))
        ):
            return True
    return False
