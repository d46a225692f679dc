"""R²: a share of the variation in y is explained by the line."""

from collections.abc import Sequence

from lsq_exact.prose.answer import Answer
from lsq_exact.prose.claims.causes import Cause, causes
from lsq_exact.prose.claims.labels import Label, labels
from lsq_exact.prose.claims.shares import Share, shares
from lsq_exact.prose.findings import (
    IDEA,
    Findings,
    check_cause,
    check_label,
    check_name,
    doubt,
    fault,
    supplies,
    wrong_value,
)
from lsq_exact.prose.runs import Run, has, shows
from lsq_exact.prose.written_numbers import is_unfair

READERS = (labels, shares, causes)
_MISREADINGS = {
    "lies-on": "points-on-line",
    "is-right": "success-rate",
    "is-accurate": "accuracy",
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


def judge(claims: Sequence[object], answer: Answer) -> Findings:
    """Compare the shares that an answer speaks of with R²."""
    for claim in claims:
        match claim:
            case Label():
                yield from check_label(claim, answer, "r2", {"r": "correlation", "slope": "slope"})
            case Share():
                yield from _share(claim, answer)
            case Cause():
                yield from check_cause(claim, answer, ["causes"], ["alters"])
    for clause in answer.clauses:
        if (
            shows(clause, *_PROVES_LINEAR)
            and not has(clause, "P", "SIGNIFICANT", "plot")
            and answer.context.value != 1
        ):
            yield fault("proves-linear", clause)
        yield from (
            fault(key, clause, IDEA) for key, words in _TOPICS.items() if shows(clause, *words)
        )
    yield from supplies(
        [], model=answer.has("MODEL", "LINEAR"), variability=answer.has("VARIATION", "SQUARES")
    )


def _share(share: Share, answer: Answer) -> Findings:
    r2, words = answer.context.value, share.words
    is_value = bool(share.amount and share.amount.stands_for(r2))
    is_rest = bool(share.amount and share.amount.stands_for(1 - r2))
    if share.predicate in _MISREADINGS:
        if r2 != 1:
            ours = (
                is_value
                or (is_rest and share.predicate not in ("correlates", "changes"))
                or not share.amount
            )
            yield fault(_MISREADINGS[share.predicate], words, "" if ours else IDEA)
    elif share.predicate == "leaves":
        if is_value and not is_rest:
            yield fault("complement", words)
        elif is_rest or not share.amount:
            yield from supplies(words, value=is_rest, idea=is_rest and share.of == "variation")
            yield from (
                check_name(share.about, "y", words) if is_rest and share.of == "variation" else ()
            )
        else:
            yield fault("wrong-value", words, unless="value")
            yield doubt("two-numbers", words)
    elif not share.predicate:
        if is_value and share.of == "a thing" and r2 != 1 and not shows(words, "SHARE of STRANGER"):
            yield fault(
                "share-of-response" if has(share.about_words, "Y") else "other-whole", words
            )
        elif is_value and (
            share.of
            or shows(
                words,
                "BE|it|MODEL SHARE UNKNOWN|LINEAR",
                "UNKNOWN ~1 BE|of SHARE & MODEL|PREDICT|it",
            )
        ):
            yield doubt(
                "verb" if share.of == "variation" else "used-again",
                words,
                IDEA * (share.of == "variation" and not has(words, "STRANGER")),
            )
    else:
        yield from _explained(share, answer, is_value, is_rest)


def _explained(share: Share, answer: Answer, is_value: bool, is_rest: bool) -> Findings:
    words = share.words
    if share.predicate == "causes" and answer.context.design != "randomised":
        if is_value or share.credited_to.name == "x":
            yield fault("causal", words)
        if share.of != "a thing":
            return
    if share.of == "a thing":
        if shows(share.about_words, "of STRANGER+!PLURAL in Y"):
            yield doubt("word", [word for word in share.about_words if word.is_a("STRANGER")][:1])
        else:
            yield fault("share-of-response", words, "" if is_value else IDEA)
        return
    if share.amount and not is_value:
        if is_rest and share.credited_to.name == "other":
            return
        yield from [fault("complement", words, "value")] if is_rest else wrong_value(words)
        yield from supplies(words, idea=share.of == "variation")
        return
    if not share.of and not answer.has("VARIATION", "SQUARES"):
        of_y = shows(words, "EXPLAIN ~1 Y|CASES", "Y|CASES HELPER? BE SHARE")
        yield fault("share-of-response", words) if of_y else doubt("share-of-what", words)
        return
    if not share.amount and not (
        has(words, "PORTION", "R2", "much") or has(share.agent_words, "X", "MODEL")
    ):
        return
    yield from supplies(words, idea=True, value=is_value)
    if not answer.has("NUMBER") and is_unfair(_portion(words), answer.context.value, "fair_shares"):
        yield fault("wrong-value", words)
    if is_value or not answer.has("PERCENT"):
        yield from _parties(share)


def _portion(words: Run) -> set[str]:
    return set() if has(words, "NEGATION") else {tag for word in words for tag in word.tags}


def _parties(share: Share) -> Findings:
    """It is y that varies, and the line or x that accounts for it."""
    about, agent, words = share.about, share.credited_to, share.words
    if (
        about.name == "x"
        and (agent.name == "y" or has(about.words, "FULL_NAME", "SOME_X"))
        and agent.name != "x"
    ):
        yield fault("swapped", words)
    elif about.name == "x" and agent.name != "both":
        yield doubt("roles", words)
    elif agent.name == "y" and not has(
        share.agent_words, "MODEL", "STRANGER", "EITHER_NAME", "SOME_X"
    ):
        yield doubt("roles", words) if about.name == "y" else fault("swapped", words)
    elif shows(words, "SHARE ... VARIATION ... explains|accounts for? MODEL|X & !by|that|which"):
        yield fault("backwards", words)
    elif shows(share.about_words, "^ in|of ERROR|SLOPE|INTERCEPT|CORRELATION|R|R2") and not has(
        words, "REMOVE", "DOWN"
    ):
        yield fault("other-whole", words)
    elif has(share.agent_words, "CURVED"):
        yield fault("not-linear", words)
    else:
        yield from check_name(about, "y", share.about_words)
        yield from check_name(agent, "x", words)
