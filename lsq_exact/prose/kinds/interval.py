"""The slope's interval: with this confidence, the true slope is between these ends."""

from collections.abc import Sequence

from lsq_exact.prose.checks import check_cause, gives_value, matches
from lsq_exact.prose.claims.causes import Cause, causes
from lsq_exact.prose.claims.changes import Change
from lsq_exact.prose.claims.ranges import Range, Sureness, ranges, surenesses
from lsq_exact.prose.clauses import pieces_of
from lsq_exact.prose.context import Context
from lsq_exact.prose.findings import Finding, Findings, doubt, fault, supplies
from lsq_exact.prose.mention_runs import has, shows
from lsq_exact.prose.rates import check_rate, check_roles, rate_way
from lsq_exact.prose.read_sentence import ReadSentence

READERS = (ranges, surenesses, causes)
_MISREADINGS = {"chance": "probability", "cases": "individuals", "samples": "sample"}
_BY_CHANCE = "odds|probability|chance ... that ... SLOPE|BETA ... VALUE & !CONFIDENT|INTERVAL"


def judge(claims: Sequence[object], answer: ReadSentence) -> Findings:
    """Compare the range that an answer gives, and what it says lies there, with the interval."""
    for claim in claims:
        match claim:
            case Range():
                yield from _range(claim, answer)
            case Sureness():
                yield from _sureness(claim, answer)
            case Cause() if claim.verb in ("causes", "may act"):
                yield from check_cause(claim, answer, "causes")
    for piece in pieces_of(answer.mentions):
        if not has(piece, "VALUE", "HEDGED") and shows(piece, *_false_of(answer.context)):
            yield doubt("contradiction", piece)
    for sentence in answer.sentences:
        if shows(sentence, _BY_CHANCE):
            yield fault("probability", sentence)
        of_slope = has(sentence, "SLOPE", "BETA", "ELASTICITY") or shows(sentence, "MOVE & EACH")
        yield from supplies([], parameter=of_slope)
        if of_slope and shows(sentence, "CONFIDENT & TRUE|BETA"):
            yield from supplies(sentence, idea=True)
            if shows(sentence, "FREE|NOT_NUMBER"):
                yield doubt("which-number", sentence, "bounds")


def _false_of(context: Context) -> list[str]:
    """The remarks on the slope's sign that this interval does not bear out."""
    holds_zero = context.value <= 0 <= context.high
    remarks = {
        "COVER|in|inside|within & ZERO & !DENIED|NEGATION": holds_zero,
        "NOT_SIGNIFICANT|NOT_RELATION": holds_zero,
        "SIGNIFICANT|NOT_COVER": not holds_zero,
        "POSITIVE & !NEGATIVE": context.value > 0,
        "NEGATIVE & !POSITIVE": context.high < 0,
    }
    return [remark for remark, is_true in remarks.items() if not is_true]


def _sureness(claim: Sureness, answer: ReadSentence) -> Findings:
    level, given = answer.context.level, claim.amount
    ours = abs(given.value - level) < given.place / 2 or given.value == level
    if claim.sense in _MISREADINGS:
        if ours or given.value == 1 - level:
            yield fault(_MISREADINGS[claim.sense], claim.words)
    elif ours:
        yield from supplies(claim.words, level=True)
    else:
        yield fault("wrong-value", claim.words, "level")


def _range(claim: Range, answer: ReadSentence) -> Findings:
    context, words, change = answer.context, claim.words, claim.change
    if change and (claim.about == "a change" or change.way):
        found = _as_change(claim, change, context)
    else:
        found = _as_slope(claim, context)
    yield found
    if found.effect != "supplies":
        return
    is_level = change and change.predicate in ("equals", "changes to")
    if claim.about == "the sample's slope":
        yield fault("sample", words)
    elif claim.about == "another statistic":
        yield fault("not-the-slope", words, "parameter" * (not has(words, "CONFIDENT")))
    elif claim.about == "y" or (
        is_level and not shows(words, "SLOPE|BETA", "MOVE !to+!until", "Y per X_UNIT")
    ):
        yield fault("individuals", words, "parameter" * (not has(words, "CONFIDENT")))
    elif shows(words, "BE|LIE OUTSIDE+!Y+!X ~3 NUMBER"):
        yield fault("outside", words)
    else:
        has_idea = claim.about or answer.has("CONFIDENT", "INTERVAL", "interval", "SLOPE")
        yield from supplies(words, idea=has_idea, parameter=claim.about)
        if change and claim.about == "a change":
            yield from check_roles(change, context)
            by_x = change.step and change.step.of.name == "x"
            yield from supplies(words, explanatory=by_x and answer.has("Y"))


def _as_slope(claim: Range, context: Context) -> Finding:
    """The ends as they are, signs and all."""
    ends = [[end.number, *end.of(context.y)] for end in (claim.low, claim.high)]
    if not any(
        matches(a, [context.value]) and matches(b, [context.high]) for a, b in (ends, ends[::-1])
    ):
        return fault("wrong-value", claim.words, "bounds")
    in_own_unit = any(
        matches(claim.high.of(context.y), [end]) for end in (context.value, context.high)
    )
    if claim.high.is_percent and not in_own_unit and not context.log_y:
        return doubt("unit", claim.words)
    if claim.high.units and not in_own_unit and not context.log_y:
        return fault("wrong-unit", claim.words)
    return Finding("supplies", "bounds", claim.words)


def _as_change(claim: Range, change: Change, context: Context) -> Finding:
    """The ends as sizes of a change, whose words give the sign."""
    words, high = claim.words, claim.high
    low = claim.low._replace(units=claim.low.units or high.units)
    if high.is_percent:
        low = low._replace(number=low.number._replace(form="percent"))
    for slopes in ((context.value, context.high), (context.high, context.value)):
        pairs = list(zip((low, high), slopes, strict=True))
        if not all(gives_value(check_rate(change, end, [b], context)) for end, b in pairs):
            continue
        signed = min(low.number.value, high.number.value) < 0
        if signed or context.value * context.high < 0:
            both_ways = shows(words, "UP & DOWN") and not signed
            right = both_ways or all(end.number.value * slope >= 0 for end, slope in pairs)
        else:
            right = (rate_way(change, context) or 0) * context.high >= 0
        return Finding("supplies", "bounds", words) if right else fault("wrong-value", words)
    if _as_slope(claim, context).effect != "supplies":
        return fault("wrong-value", words, "bounds")
    has_unit = high.units or (change.step and has(change.step.words, "UNIT"))
    return (
        doubt("unit", words)
        if context.log_y or not has_unit
        else fault("wrong-unit", words, "bounds")
    )
