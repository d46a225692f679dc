"""The comparisons that several kinds of answer make: of an amount, a name, a label or a cause."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from lsq_exact.prose.claims.amounts import Amount
from lsq_exact.prose.claims.causes import Cause
from lsq_exact.prose.claims.labels import Label
from lsq_exact.prose.claims.referents import Referent
from lsq_exact.prose.context import Context, growth_factor
from lsq_exact.prose.findings import Finding, Findings, doubt, fault, supplies, suspicion
from lsq_exact.prose.mention_runs import Run, has, marked, shows, tagged
from lsq_exact.prose.read_sentence import ReadSentence
from lsq_exact.prose.units import units_among, units_of
from lsq_exact.prose.vocabulary import table
from lsq_exact.prose.written_numbers import Number
from lsq_exact.regression.variable import Variable

_NEARLY = Fraction(5, 100)  # a number this near the truth may be a slip of the pen
_BY_THE_LINE = (
    "PREDICT+!should|TYPICAL|ASSOCIATED",
    "MODEL ~1 say|give|put|has|take|add|think|assign|suggest & !SLOPE|INTERCEPT ~2 MODEL",
    "PREPOSITION+!of+!for this|a? MODEL & !SLOPE|INTERCEPT ~2 MODEL & !MODEL SLOPE|INTERCEPT",
)


def matches(numbers: Iterable[Number], truths: Sequence[Fraction]) -> bool:
    """Whether one of the numbers is a fair way to give one of the truths."""
    return any(number.stands_for(truth) for number in numbers for truth in truths)


def gives_value(findings: Iterable[Finding]) -> bool:
    """Whether a comparison found the true value."""
    return any(finding.key == "value" for finding in findings)


def check_amount(
    amount: Amount, given: Sequence[Number], truths: Sequence[Fraction], y: Variable, words: Run
) -> Findings:
    """Compare an amount of y, read as any of the `given` numbers, with the truth."""
    digits = [amount.number.unsigned(), amount.number.share.unsigned()]
    if matches(given, truths):
        yield from supplies(words, value=True)
        if amount.is_bound or any(n.is_limit and n.value in truths for n in given):
            yield doubt("bound", words)
        elif _has_strange_unit(amount, y):
            yield doubt("unit", amount.words)
        elif period := _other_period(y, words):
            yield doubt("unit", period)
    elif matches(given, [-truth for truth in truths]):
        yield fault("wrong-value", words, unless="value")
    elif matches(digits, [abs(truth) for truth in truths]):
        key = "percent" if amount.is_percent else "wrong-unit"
        is_unknown = not units_of(y) and not has(amount.words, "X_UNIT")
        yield doubt("unit", words) if key != "percent" and is_unknown else fault(key, words)
    elif _may_be_converted(amount, y, words) and matches(digits, _shifted(truths)):
        yield doubt("unit", words, unless="value")
    elif any(_is_near(number, truth) for number in given for truth in truths):
        yield doubt("number", amount.words, unless="value")
    else:
        yield from wrong_value(words)


def check_size(amount: Amount | None, context: Context, words: Run) -> Findings:
    """Compare a distance in y, if one is given, with the size of the truth."""
    if amount and context.log_y:
        yield from _check_logged_size(amount, context, words)
    elif amount:
        sizes = amount.sizes(context.y)
        yield from check_amount(amount, sizes, [abs(context.value)], context.y, words)


def _check_logged_size(amount: Amount, context: Context, words: Run) -> Findings:
    """A distance in log y has no unit, and is a percentage of y."""
    size = abs(context.value * context.log_y)
    percents = [size, growth_factor(size) - 1, 1 - growth_factor(-size)]
    number = amount.number.unsigned()
    if amount.is_percent and matches([number.share], percents):
        yield from supplies(words, value=True)
    elif not number.stands_for(abs(context.value)):
        yield doubt("number", amount.words, "value")
    elif has(words, "LOG"):
        yield from supplies(words, value=True)
    elif amount.units or has(amount.words, "Y_UNIT"):
        yield fault("wrong-unit", words)
    else:
        yield doubt("unit", words)


def wrong_value(words: Run) -> Findings:
    """A wrong number is a fault, unless the right one is given too: then it may be another's."""
    if shows(
        words,
        "VALUE+!QUOTED|VALUE+IS_OTHER & NUMBER ... NUMBER",
        "a|an UNIT and? NUMBER",
        "NUMBER UNIT and? NUMBER UNIT",
    ):
        yield doubt("which-number", words, unless="value")
        return
    yield fault("wrong-value", words, unless="value")
    if shows(words, "Y|Y_UNIT & X|X_UNIT & !GROUP|COLUMN|OPERATOR|AT_ZERO|COMPARED|STRANGER"):
        yield doubt("two-numbers", words)


def _may_be_converted(amount: Amount, y: Variable, words: Run) -> bool:
    """Whether the amount is in one unit and y in another, and the tutor knows only one of them."""
    is_strange = shows(words, "FREE UNKNOWN+!INDIVIDUAL|LETTER+!CUT+!a", "FREE ~1 per SCALE")
    return not has(amount.words, "Y_UNIT") and (
        is_strange or bool(amount.units and not units_of(y))
    )


def _shifted(truths: Sequence[Fraction]) -> list[Fraction]:
    return [abs(truth) * Fraction(10) ** power for truth in truths for power in range(-6, 7)]


def _is_near(number: Number, truth: Fraction) -> bool:
    return abs(number.value - truth) <= _NEARLY * abs(truth)


def _other_period(y: Variable, words: Run) -> Run:
    """The "week" of "55 burglaries a week", where y is counted per year."""
    own = units_among(y.unit.lower().replace("/", " per ").partition("per ")[2].split())
    own |= units_among(table("everyday")["periods"].get(word, "") for word in y.name.split())
    said = marked(words, "VALUE UNIT|Y|MOVE|of* a|an|per|/ [UNIT+!X_UNIT]")
    others = (unit for word in said for unit in units_among(word.tags) - own)
    return said if any(a.measures == b.measures == "time" for a in others for b in own) else []


def _has_strange_unit(amount: Amount, y: Variable) -> bool:
    own = {unit.measures for unit in units_of(y)}
    vague = {unit.measures for unit in amount.units} & {"points", "people"} - own
    if own == {"percent"}:
        vague -= {"points"}
    borrowed = shows(amount.words, "X_UNIT & !Y_UNIT|Y|point|unit")
    borrowed = borrowed and all(unit.measures == "people" for unit in amount.units)
    return borrowed or bool(own and (vague or has(amount.words, "STRANGER")))


def check_name(slot: Referent, side: str, words: Run) -> Findings:
    """A slot that should hold x or y may not hold an unfamiliar word."""
    if slot.name == "column":
        yield Finding("supplies", "explanatory" if side == "x" else "response", slot.words)
    elif slot.name == "other":
        beside = has(words, side.upper()) and not has(slot.words, "RIVAL", "OFFERED")
        if not beside:
            yield doubt("variable", tagged(slot.words, "STRANGER") or slot.words)


def is_predicted(answer: ReadSentence) -> bool:
    """Whether a sentence about the amount speaks of a prediction, or an average not in a name."""
    names = f"{answer.context.x.name} {answer.context.y.name}".lower()
    is_in_a_name = any(word in names for word in ("average", "avg", "mean"))
    naming = ("[AVERAGE] ~1 X|Y", "X|Y [AVERAGE]") if is_in_a_name else ("[AVERAGE] X+!Y+!GROUP",)
    return any(
        shows(words, *_BY_THE_LINE) or set(tagged(words, "AVERAGE")) - set(marked(words, *naming))
        for words in answer.sentences
        if has(words, "NUMBER", "STEP") or not answer.has("NUMBER")
    )


def check_cause(cause: Cause, answer: ReadSentence, *faults: str) -> Findings:
    """Only a randomised study shows a cause. Verbs that are not among the faults are in doubt."""
    if answer.context.design == "randomised":
        return
    if cause.verb in faults:
        yield fault("causal", cause.words) if cause.is_of_x else suspicion("causal", cause.words)
    else:
        yield doubt("cause", cause.words)


def check_label(label: Label, answer: ReadSentence, own: str, mistaken: dict[str, str]) -> Findings:
    """The statistic's own label gives the value; the same value under another is a misreading."""
    context, number = answer.context, label.amount.number
    given = [number.share, number, *label.amount.of(context.y)]
    if label.statistic == own:
        if matches(given, [context.value]):
            yield from supplies(label.amount.words, labelled=True)
        elif number.is_limit and not number.value:
            return  # "the residual is above zero"
        elif any(_is_near(number, context.value) for number in given):
            yield doubt("number", label.words, "value")
        elif not answer.has("VALUE") or has(label.words, "VALUE"):
            yield fault("wrong-value", label.words, unless="value")
    elif label.statistic in mistaken and matches(given, [context.value]):
        known = context.facts.values.get(label.statistic) if context.facts else None
        if abs(context.value) not in (0, 1) and not (known and matches(given, [known])):
            yield fault(mistaken[label.statistic], label.words)
