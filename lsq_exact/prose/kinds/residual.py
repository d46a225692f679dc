"""One residual: how far the observed y is above or below its prediction."""

from collections.abc import Sequence

from lsq_exact.prose.checks import check_label, check_size, gives_value
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.claims.misses import Miss, misses
from lsq_exact.prose.findings import IDEA, Findings, doubt, fault, supplies
from lsq_exact.prose.mention_runs import has, marked, shows
from lsq_exact.prose.read_sentence import ReadSentence

READERS = (labels, misses)
# "The fare was $2, which is above the line" gives the number as a value of y, and not as a miss.
_AS_A_LEVEL = (
    "Y !MOVE+!NUMBER+!CUT* BE|of VALUE+FREE UNIT* COMMA|which|and|for & !ERROR|GAP|by|minus"
)


def judge(claims: Sequence[object], answer: ReadSentence) -> Findings:
    """Compare the distance and the side that an answer gives with the residual."""
    for claim in claims:
        match claim:
            case Label(statistic="residual") if has(claim.amount.words, "VALUE"):
                yield from supplies(claim.amount.words, value=True)
            case Label():
                yield from check_label(claim, answer, "residual", {})
            case Miss():
                yield from _miss(claim, answer)
    yield from _worked_figures(answer)
    for sentence in answer.sentences:
        if shows(sentence, _AS_A_LEVEL):
            yield doubt("used-again", sentence)
    on_the_line = shows(answer.mentions, "EQUALS|same|on|exactly & PREDICT|MODEL")
    if on_the_line and not answer.context.value:
        yield from supplies([], idea=True, value=True, direction=True, prediction=True)
    yield from supplies([], labelled=answer.has("VALUE"))


def _worked_figures(answer: ReadSentence) -> Findings:
    """A prediction and an observed value, if just these are given, must differ by the residual."""
    figures = marked(answer.mentions, "[FREE+!VALUE+!OF_X+!UNITY]")
    predicted = marked(answer.mentions, "PREDICT|MODEL !NUMBER+!CUT+!ACTUAL* [FREE+!VALUE+!OF_X]")
    others = [word for word in figures if word not in predicted]
    if len(figures) == 2 and len(others) == 1:
        seen, fitted = others[0].number, next(w.number for w in figures if w in predicted)
        assert seen and fitted
        off = abs(seen.value - fitted.value - answer.context.value)
        if max(seen.place, fitted.place) < off < abs(fitted.value) / 2:  # any further is an x
            yield doubt("two-numbers", figures)


def _miss(miss: Miss, answer: ReadSentence) -> Findings:
    context, words = answer.context, miss.words
    found = list(check_size(miss.amount, context, words))
    ours = gives_value(found)
    compared = bool(miss.reference) or has(words, "ACTUAL")
    if miss.reference == "mean":
        yield fault("mean", words, IDEA * (not ours))
    elif miss.reference == "something else" or (
        miss.extent and ours and not shows(words, "X", "EXTREME ERROR")
    ):
        yield fault("one-case", words, IDEA * (not ours))
    elif miss.way and not compared and not (miss.amount and (ours or has(words, "Y"))):
        return  # perhaps two bare numbers: "727 is greater than 712"
    elif (
        miss.way
        and not miss.reference
        and shows(words, "than|above|below !ACTUAL & !than|above|below ~3 ACTUAL")
    ):
        yield doubt("against-what", words, "prediction")
    elif miss.way or miss.amount or shows(words, "ACTUAL & PREDICT"):
        yield from found
        against_line = miss.reference or answer.has("PREDICT", "MODEL")
        yield from supplies(words, idea=True, direction=miss.way, prediction=against_line)
        if miss.way and miss.way * context.value < 0:
            yield fault("sign", words, "" if compared else "direction")
        if shows(
            words,
            "X+FULL_NAME BE VALUE & !Y & !PREPOSITION|OPENER ~2 X",
            "VALUE X_UNIT+!Y_UNIT+!UNITY MOVE than & !Y",
        ):
            yield fault("horizontal", words)
        elif (
            miss.about.name == "x"
            and ours
            and not shows(words, "Y_UNIT", "for|with|at|from|on|given ~2 X")
        ):
            yield doubt("roles", words)
