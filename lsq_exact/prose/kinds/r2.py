"""R²: a share of the variation in y is explained by the line."""

from collections.abc import Sequence
from fractions import Fraction

from lsq_exact.prose.checks import check_cause, check_label, check_name, wrong_value
from lsq_exact.prose.claims.causes import Cause, causes
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.claims.shares import Share, shares
from lsq_exact.prose.findings import IDEA, Findings, doubt, fault, supplies, suspicion
from lsq_exact.prose.mention_runs import has, shows, tagged
from lsq_exact.prose.read_sentence import ReadSentence
from lsq_exact.prose.written_numbers import Number, is_unfair

READERS = (labels, shares, causes)
_MISREADINGS = {
    "lies on": "points-on-line",
    "is right": "success-rate",
    "is accurate": "accuracy",
    "correlates": "correlation",
    "changes": "slope",
}
_PROVES_LINEAR = (
    "PROVE ... LINEAR|CURVED & !VARIATION",
    "PROVE ... MODEL ~3 RIGHT|SUITABLE & !VARIATION",
    "PROVE ... RIGHT|SUITABLE ~1 MODEL & !VARIATION",
    "LINEAR|MODEL ~2 BE RIGHT ~1 MODEL|choice|form|shape|one",
    "we know ~3 BE LINEAR",
    "RELATION|CASES|shape must|has to? BE a? LINEAR",
    "so|therefore|thus|hence|SAY ~1 RELATION BE LINEAR $",
    "WARNING+no|NONE ~2 NOT_CURVED",
)
# Words that name the misreading in an answer that has no claim about variation.
_TOPICS = {
    "correlation": ("CORRELATION", "RELATION & POSITIVE|NEGATIVE"),
    "proves-linear": ("PROVE|SAY|must ... LINEAR", "LINEAR|MODEL & SUITABLE|RIGHT|transformation"),
    "points-on-line": ("CASES & LIE|NEAR & MODEL",),
    "accuracy": ("ACCURATE+!X+!Y",),
    "slope": ("EACH & UP|DOWN",),
    "causal": ("INFLUENCE & X",),
}


def judge(claims: Sequence[object], answer: ReadSentence) -> Findings:
    """Compare the shares that an answer speaks of with R²."""
    for claim in claims:
        match claim:
            case Label(statistic="r", amount=r) if _is_root(r.number, answer.context.value):
                pass
            case Label():
                yield from check_label(claim, answer, "r2", {"r": "correlation", "slope": "slope"})
            case Share():
                yield from _share(claim, answer)
            case Cause() if claim.verb in ("causes", "alters") and not shows(
                claim.words, "VARIATION+!CHANGE"
            ):
                yield from check_cause(claim, answer, "causes")
    for clause in answer.clauses:
        other_grounds = has(clause, "P", "SIGNIFICANT", "plot") or answer.context.value == 1
        if shows(clause, *_PROVES_LINEAR) and not other_grounds:
            yield fault("proves-linear", clause)
        yield from (fault(k, clause, IDEA) for k, words in _TOPICS.items() if shows(clause, *words))
    yield from supplies(
        [], model=answer.has("MODEL", "LINEAR"), variability=answer.has("VARIATION", "SQUARES")
    )


def _is_root(r: Number, r2: Fraction) -> bool:
    """Near 1, r and R² round to the same digits."""
    return (abs(r.value) - r.place) ** 2 <= r2 <= (abs(r.value) + r.place) ** 2


def _share(share: Share, answer: ReadSentence) -> Findings:
    r2, words = answer.context.value, share.words
    is_value = bool(share.amount and share.amount.stands_for(r2))
    is_rest = bool(share.amount and share.amount.stands_for(1 - r2))
    if is_value and is_rest and share.amount:  # near a half, it is whichever is nearer
        nearer = abs(share.amount.value - r2) - abs(share.amount.value - (1 - r2))
        is_value, is_rest = nearer <= 0, nearer >= 0
    if share.has_unit and is_value:
        yield fault("has-unit", words)
    elif key := _MISREADINGS.get(share.predicate):
        if is_value and r2 != 1:
            yield fault(key, words)
        elif r2 == 1:
            yield from supplies(words, value=is_value)
        else:
            of_r2 = not share.amount or (is_rest and key not in ("correlation", "slope"))
            yield suspicion(key, words) if of_r2 else fault(key, words, IDEA)
    elif share.predicate == "leaves":
        yield from _left(share, is_value, is_rest)
    elif share.predicate:
        yield from _explained(share, answer, is_value, is_rest)
    elif is_value and share.of == "a thing" and r2 != 1:
        key = "share-of-response" if has(share.about_words, "Y") else "other-whole"
        yield doubt("used-again", words) if share.about.name == "other" else suspicion(key, words)
    elif is_value and share.of:
        yield doubt("verb", words, IDEA * (not has(words, "STRANGER")))


def _left(share: Share, is_value: bool, is_rest: bool) -> Findings:
    words, of_variation = share.words, share.of == "variation"
    if is_rest or not share.amount:
        yield from supplies(words, remark=True, value=is_rest, idea=is_rest and of_variation)
        if is_rest and of_variation:
            yield from check_name(share.about, "y", words)
    elif not is_value:
        yield from wrong_value(words)
    elif of_variation:
        yield fault("complement", words)
    else:
        yield suspicion("complement", words)


def _explained(share: Share, answer: ReadSentence, is_value: bool, is_rest: bool) -> Findings:
    words, context = share.words, answer.context
    if share.predicate == "causes" and context.design != "randomised":
        if is_value or share.credited_to.name == "x":
            yield fault("causal", words)
        if share.of != "a thing":
            return
    if share.of == "a thing":
        if not is_value:
            yield fault("share-of-response", words, IDEA)
        elif shows(share.about_words, "STRANGER in Y", "STRANGER & !Y|CASES|INDIVIDUAL", "way|why"):
            yield doubt("word", tagged(share.about_words, "STRANGER", "way", "why")[:1])
        elif answer.has("VARIATION") and shows(share.about_words, "^ of REFERS_BACK|THING"):
            yield doubt("share-of-what", words)
        else:
            yield fault("share-of-response", words)
    elif share.amount and not is_value:
        if share.amount._replace(looseness="about").stands_for(context.value):
            yield doubt("number", words, "value")
        elif share.credited_to.name == "other" and answer.has("VALUE"):
            yield doubt("which-number", words, "value")
        else:
            yield from [fault("complement", words, "value")] if is_rest else wrong_value(words)
            if (
                is_rest
                and share.credited_to.name in ("", "x")
                and not has(words, "REMAINDER", "OTHER_CAUSES")
            ):
                yield doubt("two-numbers", words)
            yield from supplies(words, idea=share.of == "variation")
    elif not share.of and not answer.has("VARIATION", "SQUARES"):
        of_y = shows(words, "EXPLAIN ~1 Y|CASES", "Y|CASES HELPER? BE SHARE|EXPLAIN")
        yield fault("share-of-response", words) if of_y else doubt("share-of-what", words)
    elif share.amount or has(words, "PORTION", "R2") or has(share.agent_words, "X", "MODEL"):
        yield from supplies(words, idea=True, value=is_value)
        said = {tag for word in words for tag in word.tags}
        if (
            not share.amount
            and "NEGATION" not in said
            and is_unfair(said, context.value, "fair_shares")
        ):
            yield (
                doubt("contradiction", words)
                if answer.has("VALUE")
                else fault("wrong-value", words)
            )
        if is_value or not answer.has("PERCENT"):
            yield from _parties(share, answer)


def _parties(share: Share, answer: ReadSentence) -> Findings:
    """It is y that varies, and the line or x that accounts for it."""
    about, agent, words = share.about, share.credited_to, share.words
    plainly_x = about.name == "x" and has(about.words, "FULL_NAME") and agent.name != "other"
    if (about.name, agent.name) == ("x", "y") or (plainly_x and agent.name != "x"):
        yield fault("swapped", words)
    elif (
        shows(
            words,
            "Y+FULL_NAME ... EXPLAIN ... Y+FULL_NAME & !X|STRANGER|COLUMN|PREDICT|SOME_X",
            "Y ... EXPLAIN ... with Y+FULL_NAME as ~1 SOME_X",
        )
        or (about.name == "x" and agent.name != "both")
        or (
            agent.name == "y"
            and not has(share.agent_words, "MODEL", "STRANGER", "EITHER_NAME", "SOME_X")
        )
    ):
        yield doubt("roles", words)
    elif shows(
        words,
        "SHARE ... VARIATION ... EXPLAIN+PLURAL for? LINEAR? MODEL|X & !by|that|which",
        "^ ~1 MODEL ... BE EXPLAIN by SHARE",
    ):
        yield fault("backwards", words)
    elif shows(share.about_words, "^ in|of ERROR|SLOPE|INTERCEPT|CORRELATION|R|R2") and not has(
        words, "REMOVE", "DOWN"
    ):
        yield fault("other-whole", words)
    elif has(share.agent_words, "CURVED") and answer.context.is_line:
        yield (
            doubt("also", words) if has(share.agent_words, "LINEAR") else fault("not-linear", words)
        )
    else:
        yield from check_name(about, "y", share.about_words)
        yield from check_name(agent, "x", words)
