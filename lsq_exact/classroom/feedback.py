"""The page that a student gets back."""

import os
import re
import sys
from collections.abc import Iterator
from functools import lru_cache

from lsq_exact.classroom.marks import Result, Script, points_text
from lsq_exact.exact.wording import clipped
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.questions.question import Question
from lsq_exact.questions.tasks import ChoiceTask
from lsq_exact.render.document import (
    VERDICT_TONES,
    Block,
    Document,
    Heading,
    Numbered,
    Tone,
    text,
)

_LONGEST_ECHO = 3000
_LONGEST_FILE_NAME = 56


def feedback_name(script: Script) -> str:
    """A name only makes the file easy to find. The key keeps it apart from every other."""
    letters = os.fsdecode(script.label.encode(sys.getfilesystemencoding(), "ignore"))
    words = "-".join(re.findall(r"[^\W_]+", letters))[:_LONGEST_FILE_NAME] or "student"
    return f"{words}-{script.submission.key}.html"


def feedback_document(script: Script) -> Document:
    variant, name = script.submission.variant, script.label
    waiting = f" so far, with {script.to_review} still to be marked" * bool(script.to_review)
    blocks: list[Block] = [
        Heading(f"{variant.title} ({variant.id})", 1),
        text(
            f"{name}: {points_text(script.score)} out of {script.out_of}{waiting}.", tone="strong"
        ),
    ]
    for number, result in enumerate(script.results, 1):
        question = result.answer.question
        points = f"{points_text(result.points) or '?'} of {question.points}"
        marked = tuple(_marked(script, result))
        blocks.append(Numbered(f"{number}.", text(question.prompt), marked, points))
    return Document(f"{name}: {variant.title}", tuple(blocks))


def _marked(script: Script, result: Result) -> Iterator[Block]:
    if result.answer.variant is not script.submission.variant:
        yield text(f"This question came from {result.answer.variant.id}.", tone="quiet")
    yield text(_echo(result), tone=_tone(result))
    if remark := _remark(result):
        yield text(remark)
    if result.comment:
        yield text(f"Your teacher says: {result.comment}")
    if not (result.has_full_marks or result.needs_review):
        yield from _worked(result.answer.question)


def _echo(result: Result) -> str:
    typed, task = result.answer.typed, result.answer.question.task
    if result.is_blank:
        return "No answer."
    if isinstance(task, ChoiceTask) and (choice := task.lettered.get(typed.casefold())):
        return f"{typed}) {choice.text}"
    return clipped(typed, _LONGEST_ECHO)


def _tone(result: Result) -> Tone:
    if result.needs_review:
        return "unsure"
    if result.awarded is None and not result.is_blank:
        return VERDICT_TONES[result.judgement.verdict]
    return "right" if result.has_full_marks else "unsure" if result.awarded else "wrong"


def _remark(result: Result) -> str:
    """The tutor's own remark is left out where the teacher has the last word."""
    judgement = result.judgement
    if result.needs_review:
        return "Your teacher will mark this one."
    if result.awarded is not None:
        return "" if result.comment else "Your teacher marked this one."
    if judgement.verdict == "carried":
        return f"{judgement.message} {judgement.remedy}"
    return judgement.message


@lru_cache(maxsize=16_384)
def _worked(question: Question) -> tuple[Block, ...]:
    return tuple(step_blocks(question.task.working()))
