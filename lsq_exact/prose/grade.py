"""The verdict on a written answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module

from lsq_exact.exact.errors import InputError
from lsq_exact.prose import feedback
from lsq_exact.prose.answer import Answer, read_answer
from lsq_exact.prose.conflicts import conflicts
from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.findings import IDEA, Finding, doubt, fault, supplies
from lsq_exact.prose.rubric import Rubric, rubric
from lsq_exact.prose.runs import has, where
from lsq_exact.prose.verdicts import Grade

LONGEST_ANSWER = 3000  # characters
_MOST_MISREADINGS = 3
_ABOUT_ONE_WORD = ("variable", "word")  # doubts that are alike only if the word is the same


def grade(kind: Kind, text: str, context: Context) -> Grade:
    """Read an answer into claims, compare them with the truth, and give the verdict."""
    if len(text) > LONGEST_ANSWER:
        raise InputError(
            f"The answer has {len(text):,} characters, and the limit is {LONGEST_ANSWER:,}. "
            "Give the interpretation in a few sentences."
        )
    rules, judging = rubric(kind), import_module(f"lsq_exact.prose.kinds.{kind}")
    answer = read_answer(text, context)
    claims = [claim for reader in judging.READERS for claim in reader(answer)]
    findings = list(judging.judge(claims, answer))
    findings += _of_any_kind(answer, findings, getattr(judging, "TWO_SIDED", False))
    result = _verdict(findings, rules, text, context)
    read = [feedback.described(claim, text) for claim in claims] or ["No claim was read."]
    return replace(result, frame=rules.frame(context), explanation=(*read, *result.explanation))


def _of_any_kind(answer: Answer, findings: Sequence[Finding], two_sided: bool) -> list[Finding]:
    if answer.is_keyword_list:
        return [fault("keyword-list", answer.mentions)]
    credited = [word for found in findings if found.key == IDEA for word in found.words]
    found = [*supplies([], response=answer.has("Y"), explanatory=answer.has("X"))]
    if len(where(answer.mentions, "UNKNOWN")) > max(4, len(answer.mentions) * 3 // 5):
        found.append(doubt("language", answer.mentions, IDEA))
    return [*found, *conflicts(answer, credited, two_sided)]


def _verdict(findings: Sequence[Finding], rules: Rubric, text: str, context: Context) -> Grade:
    supplied = {found.key for found in findings if found.effect == "supplies"}
    standing = [found for found in findings if found.unless not in supplied]
    faults = list(_once_each(found for found in standing if found.effect == "fault"))
    doubts = [found for found in standing if found.effect == "doubt"]
    hedged = IDEA in supplied and all(has(found.words, "HEDGED") for found in faults)
    # A fault that stands only for want of the idea gives way to a doubt that the idea is there.
    unsure = any(not found.unless for found in doubts) and all(
        found.unless == IDEA for found in faults
    )
    if faults and not hedged and not unsure:
        return _refused(faults, rules, text, context)
    if doubts := [doubt("hedge", found.words) for found in faults if hedged] + doubts:
        likeliest = _without_doubts(supplied, rules, context) if not faults else None
        return _in_doubt(
            doubts[0], likeliest.verdict if likeliest else "wrong", supplied, rules, text, context
        )
    return _without_doubts(supplied, rules, context)


def _once_each(faults: Iterator[Finding]) -> Iterator[Finding]:
    """One fault of each key. Those that needed no other evidence come first, and may suffice."""
    found = list(faults)
    sure = [finding for finding in found if finding.unless != IDEA]
    listed = [finding for finding in found if finding.key == "keyword-list"]
    yield from {f.key: f for f in reversed(listed or sure or found)}.values().__reversed__()


def _refused(faults: Sequence[Finding], rules: Rubric, text: str, context: Context) -> Grade:
    faults = faults[:_MOST_MISREADINGS]
    keys = [found.key for found in faults]
    return Grade(
        "wrong",
        tuple(key for key in keys if key in rules.misreadings),
        (),
        feedback.objections(faults, rules, text, context),
        spans=tuple(dict.fromkeys(feedback.span(found.words, text) for found in faults)),
        explanation=(f"Wrong: a claim is understood and false ({', '.join(keys)}).",),
    )


def _in_doubt(
    found: Finding, suggested: str, supplied: set[str], rules: Rubric, text: str, context: Context
) -> Grade:
    words = feedback.quote(found.words, text)
    question = feedback.reply(rules.replies[found.key], context, words)
    return Grade(
        "review",
        (),
        (),
        f"The tutor cannot tell whether this is right. {question}",
        doubt=f"{found.key}: {words.casefold()}" if found.key in _ABOUT_ONE_WORD else found.key,
        question=question,
        suggested=suggested,
        spans=(feedback.span(found.words, text),),
        explanation=(f"Review: the verdict turns on “{words}”, which is not understood.",),
    )


def _without_doubts(supplied: set[str], rules: Rubric, context: Context) -> Grade:
    if IDEA not in supplied:
        why = "Wrong: no claim gives the idea."
        return Grade("wrong", (), (), feedback.reply([rules.idea], context), explanation=(why,))
    missing = tuple(key for key in rules.elements if key not in supplied | context.waived)
    if missing:
        advice = " ".join(feedback.reply(rules.replies[key], context) for key in missing)
        why = (
            f"Partial: the idea is there and nothing conflicts, but it lacks {', '.join(missing)}."
        )
        return Grade(
            "partial",
            (),
            missing,
            f"The idea is right, but not complete. {advice}",
            explanation=(why,),
        )
    why = "Correct: the idea and every element are there, and nothing conflicts with them."
    return Grade(
        "correct", (), (), "That is a sound and complete interpretation.", explanation=(why,)
    )
