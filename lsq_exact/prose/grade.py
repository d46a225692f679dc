"""The verdict on a written answer."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from lsq_exact.exact.errors import InputError
from lsq_exact.prose import feedback
from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.findings import IDEA, LABELLED, Finding, doubt, supplies
from lsq_exact.prose.mention_runs import has, tagged
from lsq_exact.prose.mentions import find_mentions
from lsq_exact.prose.model_sentences import model_sentence
from lsq_exact.prose.read_sentence import ReadSentence, read_sentence
from lsq_exact.prose.rubric import Rubric, rubric
from lsq_exact.prose.second_opinion import with_second_opinion
from lsq_exact.prose.unsure_faults import WRONG_NUMBERS, unless_misread
from lsq_exact.prose.verdicts import Grade

LONGEST_ANSWER = 3000  # characters
MOST_NUMBERS = 80
_MOST_MISREADINGS = 3
_ABOUT_ONE_WORD = ("variable", "word")  # doubts that are alike only if the word is the same


def grade(kind: Kind, text: str, context: Context) -> Grade:
    """Read an answer into claims, compare them with the truth, and give the verdict."""
    if len(text) > LONGEST_ANSWER:
        raise InputError(
            f"The answer has {len(text):,} characters, and the limit is {LONGEST_ANSWER:,}. "
            "Give the interpretation in a few sentences."
        )
    rules = rubric(kind)
    answer, claims, findings = read_findings(kind, text, context)
    findings = with_second_opinion(findings, answer, kind)
    if text.split() == model_sentence(kind, context).split():  # whatever the variables are called
        findings = list(supplies([], **dict.fromkeys([IDEA, *rules.elements], True)))
    result = _verdict(findings, rules, text, context)
    read = [feedback.described(claim, text) for claim in claims] or ["No claim was read."]
    return replace(result, frame=rules.frame(context), explanation=(*read, *result.explanation))


def read_findings(
    kind: Kind, text: str, context: Context
) -> tuple[ReadSentence, list[NamedTuple], list[Finding]]:
    """An answer as it was read, its claims, and how they compare with the truth."""
    judging = import_module(f"lsq_exact.prose.kinds.{kind}")
    answer = read_sentence(text, context)
    if len(tagged(answer.mentions, "NUMBER")) > MOST_NUMBERS:
        raise InputError(
            f"The answer has more than {MOST_NUMBERS} numbers. Leave out the working and any "
            "computer output, and give the interpretation in a few sentences."
        )
    claims = [claim for reader in judging.READERS for claim in reader(answer)]
    findings = list(judging.judge(claims, answer))
    findings = [unless_misread(found, findings, answer) for found in findings]
    findings += supplies([], response=answer.names("Y"), explanatory=_names_each_x(answer, text))
    return answer, claims, findings


def _names_each_x(answer: ReadSentence, text: str) -> bool:
    each = (replace(answer.context, x=x) for x in answer.context.predictors)
    return answer.names("X") and all(has(find_mentions(text, context), "X") for context in each)


def _verdict(findings: Sequence[Finding], rules: Rubric, text: str, context: Context) -> Grade:
    """A fault outweighs a doubt, unless it stands only for want of the idea."""
    supplied = {found.key for found in findings if found.effect == "supplies"}
    standing = [_weighed(found, supplied) for found in findings if found.unless not in supplied]
    faults = [found for found in standing if found.effect == "fault"]
    doubts = [found for found in standing if found.effect == "doubt"]
    sure = [found for found in faults if found.unless != IDEA]
    if sure or (faults and not doubts):
        return _refused(sure or faults, rules, text, context)
    result = _by_elements(supplied, rules, context)
    if not doubts:
        return result
    return _in_doubt(doubts[0], "wrong" if faults else result.verdict, rules, text, context)


def _weighed(found: Finding, supplied: set[str]) -> Finding:
    """Beside the right idea, a fault that is hedged or only suspected is a doubt."""
    if found.effect == "suspicion":
        return doubt("also", found.words) if IDEA in supplied else found._replace(effect="fault")
    if (
        found.effect == "fault"
        and found.key != "both-ways"
        and IDEA in supplied
        and has(found.words, "HEDGED")
    ):
        return doubt("hedge", found.words)
    return found


def _refused(faults: Sequence[Finding], rules: Rubric, text: str, context: Context) -> Grade:
    firsts: dict[str, Finding] = {}
    for found in [found for found in faults if found.key == "keyword-list"] or faults:
        firsts.setdefault(found.key, found)
    keys = list(firsts)[:_MOST_MISREADINGS]
    named = ("wrong-value" if key in WRONG_NUMBERS else key for key in keys)
    return Grade(
        "wrong",
        tuple(key for key in dict.fromkeys(named) if key in rules.misreadings),
        (),
        feedback.objections(map(firsts.__getitem__, keys), rules, text, context),
        spans=tuple(dict.fromkeys(feedback.span(firsts[key].words, text) for key in keys)),
        explanation=(f"Wrong: a claim is understood and false ({', '.join(keys)}).",),
    )


def _in_doubt(found: Finding, suggested: str, rules: Rubric, text: str, context: Context) -> Grade:
    words = feedback.quote(found.words, text)
    question = feedback.reply(rules.replies[found.key], context, words)
    why = "is worded as wrong answers often are" if found.key == "wording" else "is not understood"
    return Grade(
        "review",
        (),
        (),
        f"The tutor cannot tell whether this is right. {question}",
        doubt=f"{found.key}: {words.casefold()}" if found.key in _ABOUT_ONE_WORD else found.key,
        question=question,
        suggested=suggested,
        spans=(feedback.span(found.words, text),),
        explanation=(f"Review: the verdict turns on “{words}”, which {why}.",),
    )


def _by_elements(supplied: set[str], rules: Rubric, context: Context) -> Grade:
    if IDEA not in supplied:
        why = "Wrong: no claim gives the idea."
        return Grade("wrong", (), (), feedback.reply([rules.idea], context), explanation=(why,))
    given = supplied | context.waived | ({"value"} if LABELLED in supplied else set())
    if missing := tuple(key for key in rules.elements if key not in given):
        advice = " ".join(feedback.reply(rules.replies[key], context) for key in missing)
        why = f"Partial: nothing conflicts with the idea, but it lacks {', '.join(missing)}."
        message = f"The idea is right, but not complete. {advice}"
        return Grade("partial", (), missing, message, explanation=(why,))
    why = "Correct: the idea and every element are there, and nothing conflicts with them."
    return Grade(
        "correct", (), (), "That is a sound and complete interpretation.", explanation=(why,)
    )
