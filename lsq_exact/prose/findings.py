"""What a judge finds when it sets a claim against the truth, and the checks that kinds share."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.claims.amounts import Amount
from lsq_exact.prose.claims.causes import Cause
from lsq_exact.prose.claims.labels import Label
from lsq_exact.prose.claims.referents import Referent
from lsq_exact.prose.runs import Run, has, passage, shows, tagged, with_roles
from lsq_exact.prose.units import is_proportion, units_of
from lsq_exact.prose.written_numbers import Number
from lsq_exact.regression.variable import Variable

IDEA = "idea"  # the element without which there is no credit
_NEARLY = Fraction(3, 100)  # a number this near the truth may be a slip of the pen


class Finding(NamedTuple):
    """An element that is supplied, a fault, or a doubt."""

    effect: Literal["supplies", "fault", "doubt"]
    key: str
    words: Run
    # The element which, if the answer supplies it elsewhere, makes this a remark on something else.
    unless: str = ""


Findings = Iterator[Finding]


def supplies(words: Run, **elements: object) -> Findings:
    """The elements whose condition holds."""
    for key, holds in elements.items():
        if holds:
            yield Finding("supplies", key.replace("_", "-"), words)


def fault(key: str, words: Run, unless: str = "") -> Finding:
    """Something that is understood, and false."""
    return Finding("fault", key, words, unless)


def doubt(key: str, words: Run, unless: str = "") -> Finding:
    """Something that is not understood, and that the verdict turns on."""
    return Finding("doubt", key, words, unless)


def matches(numbers: Iterable[Number], truths: Sequence[Fraction]) -> bool:
    """Whether one of the numbers is a fair way to give one of the truths."""
    return any(number.stands_for(truth) for number in numbers for truth in truths)


def sized(amount: Amount, variable: Variable) -> list[Number]:
    """The sizes that an amount may have in the variable's unit, whatever its sign."""
    return [number.unsigned() for number in amount.of(variable)]


def check_amount(
    amount: Amount, given: Sequence[Number], truths: Sequence[Fraction], y: Variable, words: Run
) -> Findings:
    """Compare an amount of y, read as any of the `given` numbers, with the truth."""
    if matches(given, truths):
        yield from supplies(words, value=True)
        if amount.is_bound or _is_exact_limit(given, truths):
            yield doubt("bound", words)
        elif _has_strange_unit(amount, y):
            yield doubt("unit", amount.words)
    elif matches(
        [amount.number.unsigned(), amount.number.share.unsigned()], [abs(t) for t in truths]
    ) and not matches(given, [-t for t in truths]):
        yield fault(
            "percent" if amount.is_percent and not is_proportion(y) else "wrong-unit", words
        )
    elif any(abs(n.value - truth) <= _NEARLY * abs(truth) for n in given for truth in truths):
        yield doubt("number", amount.words, unless="value")
    else:
        yield from wrong_value(words)


def wrong_value(words: Run) -> Findings:
    """A wrong number is a fault, unless the right one is given too: then it may be another's."""
    yield fault("wrong-value", words, unless="value")
    if has(words, "X") and has(words, "Y") and not has(words, "STRANGER", "COLUMN"):
        yield doubt("two-numbers", words)


def _is_exact_limit(given: Sequence[Number], truths: Sequence[Fraction]) -> bool:
    """ "More than 3.5" is no way to give 3.5."""
    return any(n.looseness in ("above", "below") and n.value in truths for n in given)


def _has_strange_unit(amount: Amount, y: Variable) -> bool:
    own = {unit.measures for unit in units_of(y)}
    vague = {unit.measures for unit in amount.units} & {"points", "people"} - own
    borrowed = has(amount.words, "X_UNIT") and not has(amount.words, "Y_UNIT", "Y", "point", "unit")
    return borrowed or bool(own and (vague or has(amount.words, "STRANGER")))


def check_name(slot: Referent, side: str, words: Run) -> Findings:
    """A slot that should hold x or y may not hold an unfamiliar word."""
    element = "explanatory" if side == "x" else "response"
    if slot.name == "column":
        yield Finding("supplies", element, slot.words)
    elif slot.name == "other":
        beside = has(words, side.upper()) and not has(slot.words, "RIVAL")
        if not beside or any(word.is_a("OFFERED") for word in slot.words):
            yield doubt("variable", tagged(slot.words, "STRANGER") or slot.words)


def is_predicted(answer: Answer) -> bool:
    """Whether a sentence about y speaks of a prediction or an average, other than in a name."""
    words = [
        word for s in answer.sentences if has(s, "NUMBER") or not answer.has("NUMBER") for word in s
    ]
    averaged = any(
        "average" in v.name.lower() or "avg" in v.name.lower()
        for v in (answer.context.x, answer.context.y)
    )
    in_name = "AVERAGE ~1 X|Y" if averaged else "AVERAGE X+!Y"
    words = with_roles(
        words,
        [
            (i, "NAMING")
            for shape in (
                "SLOPE|INTERCEPT of|for ~1 [MODEL]",
                "[MODEL] SLOPE|INTERCEPT|CROSSES",
                f"[AVERAGE+!TYPICAL] {in_name[8:]}",
            )
            for i in passage(words).marked(shape)
        ],
    )
    return shows(words, "PREDICT|TYPICAL|ASSOCIATED|AVERAGE+!NAMING|MODEL+!NAMING")


def check_cause(
    cause: Cause, answer: Answer, faults: Sequence[str], doubts: Sequence[str] = ()
) -> Findings:
    """Only a randomised study supports these verbs."""
    if answer.context.design != "randomised":
        if cause.verb in faults:
            yield fault("causal", cause.words)
        elif cause.verb in doubts:
            yield doubt("cause", cause.words)


def check_label(label: Label, answer: Answer, own: str, mistaken: dict[str, str]) -> Findings:
    """The statistic's own label gives the value; the same value under another is a misreading."""
    context, number = answer.context, label.amount.number
    given = [number.share, number, *label.amount.of(context.y)]
    if label.statistic == own:
        if matches(given, [context.value]):
            yield from supplies(label.words, value=True)
        else:
            yield fault("wrong-value", label.words, unless="value")
    elif label.statistic in mistaken and matches(given, [context.value]):
        known = context.facts.values.get(label.statistic) if context.facts else None
        if abs(context.value) not in (0, 1) and not (known and matches(given, [known])):
            yield fault(mistaken[label.statistic], label.words)
