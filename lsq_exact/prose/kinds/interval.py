"""The slope's interval: with this confidence, the true slope is between these ends."""

from collections.abc import Sequence

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.claims.associations import strange_parties
from lsq_exact.prose.claims.causes import Cause, causes
from lsq_exact.prose.claims.ranges import Range, Sureness, ranges, surenesses
from lsq_exact.prose.context import Context
from lsq_exact.prose.findings import (
    Finding,
    Findings,
    check_cause,
    doubt,
    fault,
    matches,
    supplies,
)
from lsq_exact.prose.rates import check_rate, check_roles, rate_way
from lsq_exact.prose.runs import has, shows

READERS = (ranges, surenesses, causes)
_MISREADINGS = {"chance": "probability", "cases": "individuals", "samples": "sample"}


def judge(claims: Sequence[object], answer: Answer) -> Findings:
    """Compare the range that an answer gives, and what it says lies there, with the interval."""
    for claim in claims:
        match claim:
            case Range():
                yield from _range(claim, answer)
            case Sureness():
                yield from _sureness(claim, answer)
            case Cause():
                yield from check_cause(claim, answer, ["causes"])
    is_about_slope = answer.has("SLOPE", "BETA", "ELASTICITY")
    yield from supplies(
        [],
        idea=is_about_slope and answer.has("CONFIDENT") and answer.has("TRUE", "BETA"),
        parameter=is_about_slope,
    )


def _sureness(claim: Sureness, answer: Answer) -> Findings:
    level = answer.context.level
    ours = abs(claim.amount.value - level) < claim.amount.place / 2 or claim.amount.value == level
    if claim.sense in _MISREADINGS:
        if ours or claim.amount.value == 1 - level:
            yield fault(_MISREADINGS[claim.sense], claim.words)
    elif ours:
        yield from supplies(claim.words, level=True)
    else:
        yield fault("wrong-value", claim.words, "level")


def _range(claim: Range, answer: Answer) -> Findings:
    context, words, change = answer.context, claim.words, claim.change
    found = (
        _as_change(claim, context)
        if (change and claim.about == "a change") or (change and change.way)
        else _as_slope(claim, context)
    )
    yield from found
    if not any(finding.key == "bounds" and finding.effect == "supplies" for finding in found):
        return
    if claim.about == "the sample's slope":
        yield fault("sample", words)
    elif claim.about in ("y", "another statistic") or (
        change and change.predicate == "equals" and not has(words, "MOVE", "SLOPE", "BETA")
    ):
        yield fault(
            "individuals" if claim.about != "another statistic" else "not-the-slope",
            words,
            "parameter" * (not has(words, "CONFIDENT")),
        )
    elif shows(words, "BE|LIE OUTSIDE"):
        yield fault("outside", words)
    elif shows(
        words,
        "always|guaranteed|every|all|each|any INDIVIDUAL+!X+!X_UNIT",
        "always|guaranteed|individual",
    ):
        yield doubt("every-case", words)
    elif shows(words, "SLOPE|MODEL of|for ~1 X+!Y on|against ~1 Y+!X"):
        yield doubt("roles", words)
    else:
        yield from supplies(
            words,
            idea=claim.about or answer.has("CONFIDENT", "INTERVAL", "SLOPE"),
            parameter=claim.about,
        )
        strangers = strange_parties(words)
        if change and claim.about == "a change":
            yield from check_roles(change, context)
            yield from supplies(
                words, explanatory=change.step and change.step.of.name == "x" and answer.has("Y")
            )
        elif strangers and not (answer.has("X") and answer.has("Y")):
            yield doubt("variable", strangers[:1])


def _as_slope(claim: Range, context: Context) -> list[Finding]:
    """The ends as they are, signs and all."""
    ends = [[end.number, *end.of(context.y)] for end in (claim.low, claim.high)]
    for low, high in (ends, ends[::-1]):
        if matches(low, [context.value]) and matches(high, [context.high]):
            foreign = claim.high.units and not claim.high.of(context.y) and not context.log_y
            return (
                [fault("wrong-unit", claim.words)]
                if foreign
                else list(supplies(claim.words, bounds=True))
            )
    return [fault("wrong-value", claim.words, "bounds")]


def _as_change(claim: Range, context: Context) -> list[Finding]:
    """The ends as sizes of a change, whose words give the sign."""
    change, words = claim.change, claim.words
    assert change
    high = claim.high
    low = claim.low._replace(units=claim.low.units or high.units)
    if high.is_percent:
        low = low._replace(number=low.number._replace(form="percent"))
    for slopes in ((context.value, context.high), (context.high, context.value)):
        found = [
            f
            for end, slope in zip((low, high), slopes, strict=True)
            for f in check_rate(change, end, [slope], context)
        ]
        if sum(finding.key == "value" for finding in found) == 2:
            way = rate_way(change, context)
            signed = low.number.value < 0 or high.number.value < 0
            if signed or context.value * context.high < 0:
                same = all(
                    end.number.value * slope >= 0
                    for end, slope in zip((low, high), slopes, strict=True)
                )
                both_ways = has(words, "UP") and has(words, "DOWN") and not signed
                return (
                    list(supplies(words, bounds=True))
                    if same or both_ways
                    else [fault("wrong-value", words)]
                )
            backwards = (way or 1) * context.high < 0 if way is not None else False
            return (
                [fault("wrong-value", words)] if backwards else list(supplies(words, bounds=True))
            )
    plain = _as_slope(claim, context)
    if plain[0].key == "bounds" and context.log_y:
        return [*plain, doubt("unit", words)]
    return [fault("wrong-unit" if plain[0].key == "bounds" else "wrong-value", words, "bounds")]
