"""The verdict on a written answer."""

from dataclasses import dataclass, replace
from typing import Literal

from lsq_exact.exact.errors import InputError
from lsq_exact.prose import feedback
from lsq_exact.prose.context import KINDS, Context, Kind
from lsq_exact.prose.reading import Reading, read
from lsq_exact.prose.rubric import rubric as wording
from lsq_exact.prose.runs import Run, has
from lsq_exact.prose.signs import Rubric, rubric

LONGEST_ANSWER = 3000  # characters
_MOST_MISREADINGS = 3


@dataclass(frozen=True)
class Grade:
    """The verdict on a written answer, and all that a front end may show of it."""

    verdict: Literal["correct", "partial", "wrong", "review"]
    misreadings: tuple[str, ...]
    missing: tuple[str, ...]
    message: str
    doubt: str = ""  # of a review: a short key, the same for like answers
    question: str = ""  # of a review: the one thing to ask
    suggested: str = ""  # of a review: the likeliest of correct, partial and wrong
    frame: str = ""  # the sentence with blanks
    spans: tuple[tuple[int, int], ...] = ()  # the characters at fault or in doubt
    explanation: tuple[str, ...] = ()  # the claims that were read, then the rule that decided


def grade(kind: Kind, text: str, context: Context) -> Grade:
    """Grade a written answer of this kind against the truth."""
    result = Grade("review", (), (), feedback.UNSURE)
    if kind not in KINDS[5:]:
        result = _graded(kind, text, context)
    if result.verdict == "review":
        result = replace(result, doubt="unread", question=result.message, suggested="wrong")
    return replace(result, frame=wording(kind).frame(context))


def _graded(kind: Kind, text: str, context: Context) -> Grade:
    if len(text) > LONGEST_ANSWER:
        raise InputError(
            f"The answer has {len(text):,} characters, and the limit is {LONGEST_ANSWER:,}. "
            "Give the interpretation in a few sentences."
        )
    rules = rubric(kind)
    reading = read(kind, text, context)
    if reading.is_salad:
        return Grade("wrong", (), (), feedback.SALAD)
    return (
        _misread(rules, reading, text, context)
        or _without_idea(rules, reading, text, context)
        or _doubted(rules, reading, text, context)
        or _credited(rules, reading, text, context)
    )


def _misread(rules: Rubric, reading: Reading, text: str, context: Context) -> Grade | None:
    found = _misreadings(rules, reading, faintly=False)
    if not found and (not reading.find(rules.idea) or any(map(reading.find, rules.other_ideas))):
        found = _misreadings(rules, reading, faintly=True)
    keys = tuple(found)[:_MOST_MISREADINGS]
    if not keys:
        return None
    if all(has(run, "HEDGED") for run in found.values()) and reading.find(rules.idea):
        doubt = feedback.doubt(rules.forbidden[keys[0]], found[keys[0]], text, context)
        return Grade("review", (), (), doubt)
    faults = [(rules.forbidden[key], found[key]) for key in keys]
    return Grade("wrong", keys, (), feedback.objections(faults, text, context))


def _misreadings(rules: Rubric, reading: Reading, faintly: bool) -> dict[str, Run]:
    found = {key: reading.find(rule, faintly) for key, rule in rules.forbidden.items()}
    return {key: run for key, run in found.items() if run}


def _without_idea(rules: Rubric, reading: Reading, text: str, context: Context) -> Grade | None:
    for rule in rules.other_ideas:
        if run := reading.find(rule):
            return Grade("wrong", (), (), feedback.objections([(rule, run)], text, context))
    if reading.find(rules.idea):
        return None
    if reading.is_unfamiliar or reading.find(rules.unclear):
        return Grade("review", (), (), feedback.UNSURE)
    return Grade("wrong", (), (), feedback.reply(rules.idea, context))


def _doubted(rules: Rubric, reading: Reading, text: str, context: Context) -> Grade | None:
    for rule in rules.doubts:
        if run := reading.find(rule):
            return Grade("review", (), (), feedback.doubt(rule, run, text, context))
    return None


def _credited(rules: Rubric, reading: Reading, text: str, context: Context) -> Grade:
    missing = {
        key: rule
        for key, rule in rules.required.items()
        if not (key in context.waived or reading.excuses(rule) or reading.find(rule))
    }
    if missing:
        return Grade("partial", (), tuple(missing), feedback.omissions(missing.values(), context))
    return Grade("correct", (), (), feedback.praise(reading.mentions, text, context))
