"""Claims about how far observed values are from something, and on which side."""

from collections.abc import Iterator
from typing import NamedTuple

from lsq_exact.prose.claims.amounts import Amount, amount_at
from lsq_exact.prose.claims.increments import way_of
from lsq_exact.prose.claims.referents import Referent, referent
from lsq_exact.prose.mention_runs import Mention, Run, after, before, has, marked, shows, where
from lsq_exact.prose.read_sentence import ReadSentence

_COMPARING = ("UP", "DOWN", "EITHER_WAY", "above", "below", "over", "under", "EXCEEDS", "SHORT")
_PREDICTED = ("PREDICT", "MODEL")
_DISTANCE = (
    "ERROR+!S|OVERESTIMATES|UNDERESTIMATES|GAP & !VARIATION+!GAP ... EXPLAIN+!PREDICT"
    " & !EXPLAIN+!PREDICT ... VARIATION",
    "FREE ~3 from",
    "wrong|accurate|RETRACTION ~2 FREE",
    "FREE UNIT out",
    "VARIATION|STANDARD_DEVIATION+!S|NEAR & MODEL|PREDICT|AVERAGE|Y & !EXPLAIN+!PREDICT",
)


class Miss(NamedTuple):
    """The observed value is said to lie at a distance from a reference."""

    amount: Amount | None
    way: int | None  # 1 if the observed value is the higher, −1 if the lower, 0 if either
    reference: str  # prediction, mean, something else, or nothing if it is not said
    extent: str  # typical, every case, total, or nothing
    about: Referent
    words: Run


def misses(answer: ReadSentence) -> Iterator[Miss]:
    """Each clause that sets observed values against predictions, or against anything else."""
    for clause in answer.clauses:
        way = _way(clause)
        if way is None and not shows(clause, *_DISTANCE):
            continue
        at = _amount_place(clause)
        amount = None if at is None else amount_at(clause, at)
        names = [word for word in clause if not word.is_a("STRANGER")]
        yield Miss(amount, way, _reference(clause), _extent(clause), referent(names), clause)


def _amount_place(clause: Run) -> int | None:
    """The number that is the distance, among those that are predictions or values of x."""
    free = [index for index in where(clause, "NUMBER") if not clause[index].is_a("one", "ASIDE")]
    sums = [index for index in free if shows(clause[:index], "NUMBER ... NUMBER UNIT|Y? = $")]
    free = [index for index in free if not clause[index].is_a("QUOTED")]
    beside = [
        index
        for index in free
        if has(before(clause, index), "by", "within", "±")
        or shows(
            after(clause, index, 7),
            "^ UNIT|unit|Y|UNKNOWN|of|a|per* too? out|GAP|ERROR|from|OVERESTIMATES|UNDERESTIMATES|"
            + "|".join(_COMPARING),
        )
        or shows(
            clause[:index],
            "ERROR|GAP|STANDARD_DEVIATION|OVERESTIMATES|UNDERESTIMATES|VARIATION ... BE|of|:|with"
            " TYPICAL|AVERAGE? $",
        )
    ]
    likely = sums[-1:] or beside or free[: len(free) == 1 and not has(clause, "than")]
    likely = [
        index for index in likely if not shows(clause[index - 1 : index + 1], "for|at OF_X+!VALUE")
    ]
    true = [index for index in where(clause, "VALUE") if len(where(clause, "NUMBER")) > 2]
    return next(iter(true or likely), None)


def _way(clause: Run) -> int | None:
    """Which of the observed and the predicted value is said to be the higher."""
    over, under = has(clause, "OVERESTIMATES"), has(clause, "UNDERESTIMATES")
    if over or under:
        is_turned = shows(
            clause,
            "OVERESTIMATES|UNDERESTIMATES MODEL|PREDICT & !^ ~3 MODEL|PREDICT",
            "ACTUAL ... NUMBER UNIT? OVERESTIMATES|UNDERESTIMATES $",
        )
        return 0 if shows(clause, "over|under or|and|/") or is_turned else under - over
    if shows(clause, "MOVE or too? MOVE"):
        return 0
    for index in where(clause, *_COMPARING):
        word, later = clause[index], clause[index + 1 :]
        is_preposition = word.is_a("above", "below", "over", "under", "EXCEEDS", "SHORT")
        too = has(before(clause, index), "too") or (word.is_a("SHORT") and not later)
        if word.is_a("PLURAL") and has(before(clause, index), "NUMBER"):
            continue  # "six beats a minute"
        if word.is_a("more", "less") and has(later[:1], *_COMPARING):
            continue  # "more low than"
        if not (
            is_preposition
            or too
            or has(later, "than", "COMPARED")
            or shows(later, "^ ~3 then|that ~3 PREDICT|MODEL", "^ then")
        ):
            continue
        way = _way_of_word(word)
        start = next(iter(where(later, "than", "COMPARED")), 0)
        return (way or 0) * _subject(clause[:index], later[start:], too)
    return None


def _way_of_word(word: Mention) -> int | None:
    """To be "ahead" is to have the higher score, but the lower time."""
    if word.is_a("Y_UP", "Y_DOWN"):
        return word.is_a("Y_UP") - word.is_a("Y_DOWN")
    if word.is_a("EXCEEDS", "over", "SHORT", "under"):
        return 1 if word.is_a("EXCEEDS", "over") else -1
    return way_of(word, "Y")


def _subject(subject: Run, reference: Run, too: bool) -> int:
    """1 if the observed value is compared with the prediction, and −1 if the other way round."""
    if too:
        return -1
    if shows(reference, "^ !PREDICT+!MODEL* ACTUAL+!UNIT"):
        return -1
    if has(reference, *_PREDICTED, "AVERAGE"):
        return 1
    firsts = marked(subject, "[ACTUAL+!UNIT|PREDICT|MODEL]")
    return -1 if firsts and not has(firsts, "ACTUAL") else 1


def _reference(clause: Run) -> str:
    mean = (
        "from|around|about|than|above|below|of|and|COMPARED|over|under ~2 AVERAGE+!TYPICAL+!PLURAL"
    )
    if shows(
        clause,
        f"{mean} & !AVERAGE ... MODEL|PREDICT|given|same|that|with|for & !ERROR",
        f"{mean} & !MODEL|PREDICT|ERROR|X",
    ):
        return "mean"
    if shows(
        clause,
        "from|than|between one|each other|another|OTHER_CAUSES",
        "from|than|above|below next|previous|last|ZERO|median",
    ):
        return "something else"
    if shows(clause, "from|than X+!Y $ & !MODEL|PREDICT", "from|than LEAST|EXTREME"):
        return "something else"
    if has(clause, *_PREDICTED, "OVERESTIMATES", "UNDERESTIMATES", "ERROR"):
        return "prediction"
    return "prediction" if shows(clause, "given|same|fixed|each ~1 X") else ""


def _extent(clause: Run) -> str:
    if shows(
        clause, "TYPICAL|AVERAGE|STANDARD_DEVIATION & !always|EXTREME|BOUND|never & !NUMBER mean"
    ):
        return "typical"
    if shows(clause, "EVERY_CASE|EXTREME|BOUND|never|LEAST", "most+AFTER_THE", "NONE ... ABOVE"):
        return "every case"
    return "total" if shows(clause, "sum|add|total+!PLURAL") and not has(clause, "SQUARES") else ""
