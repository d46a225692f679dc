"""s: how far observed values typically are from the line."""

from collections.abc import Sequence

from lsq_exact.prose.checks import check_label, check_size, gives_value
from lsq_exact.prose.claims.changes import Change, changes
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.claims.misses import Miss, misses
from lsq_exact.prose.findings import IDEA, Findings, doubt, fault, supplies
from lsq_exact.prose.mention_runs import has, shows
from lsq_exact.prose.read_sentence import ReadSentence

READERS = (labels, misses, changes)
_MAY_BE_SOUND = {
    "one-sided": ("sometimes", "UP|over|above & DOWN|under|below"),
    "around-mean": ("AVERAGE ~3 GROUP|group|X",),
}


def judge(claims: Sequence[object], answer: ReadSentence) -> Findings:
    """Compare the distances that an answer describes with s."""
    for claim in claims:
        match claim:
            case Label():
                yield from check_label(claim, answer, "s", {"slope": "not-residuals"})
            case Miss():
                yield from _miss(claim, answer)
            case Change(amount=amount, way=1 | -1) if amount and has(amount.words, "VALUE"):
                if has(claim.words, "Y", "X") and not has(
                    claim.words, "ERROR", "GAP", "than", "above", "below", "or"
                ):
                    yield fault("not-residuals", claim.words)
    yield from supplies([], typical=answer.has("TYPICAL", "AVERAGE", "STANDARD_DEVIATION"))


def _miss(miss: Miss, answer: ReadSentence) -> Findings:
    words = miss.words
    found = list(check_size(miss.amount, answer.context, words))
    ours = gives_value(found)
    if key := _misreading(miss, ours):
        is_unclear = shows(words, *_MAY_BE_SOUND.get(key, ()))
        yield doubt("unread", words) if is_unclear else fault(key, words, IDEA * (not ours))
    elif miss.amount or shows(words, "TYPICAL|AVERAGE|Y", "STANDARD_DEVIATION of ERROR"):
        yield from (finding for finding in found if finding.key != "bound")
        yield from supplies(
            words,
            idea=miss.reference or miss.extent,
            distance=miss.reference
            or (has(words, "them", "it") and answer.has("PREDICT", "MODEL")),
        )
        yield from supplies(words, response=has(words, "EITHER_NAME"))
        if shows(words, "^ PREDICT Y ... from ~2 PREDICT|MODEL & !ACTUAL|ERROR"):
            yield doubt("against-what", words)
        if ours:
            yield doubt("unread", words, IDEA)


def _misreading(miss: Miss, ours: bool) -> str:
    words = miss.words
    of_y_alone = "STANDARD_DEVIATION|VARIATION of|in Y|X & !MODEL|PREDICT|ERROR|given"
    faults = {
        "percent": not ours and shows(words, "PERCENT of & !NUMBER+!PERCENT"),
        "around-mean": miss.reference == "mean"
        or shows(words, of_y_alone, "Y have|has a STANDARD_DEVIATION & !MODEL|PREDICT|ERROR|X"),
        "not-residuals": miss.reference == "something else" or has(words, "SLOPE"),
        "every-case": miss.extent == "every case",
        "total": miss.extent == "total",
        "one-sided": miss.way,
        "horizontal": miss.about.name == "x" and shows(words, "ACTUAL|PREDICT X", "NUMBER X_UNIT"),
    }
    return next((key for key, holds in faults.items() if holds), "")
