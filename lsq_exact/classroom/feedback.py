"""The page that a student gets back."""

import os
import re
import sys
from collections.abc import Iterator
from functools import lru_cache

from lsq_exact.classroom.scripts import Result, Script
from lsq_exact.classroom.spreadsheets import points_text
from lsq_exact.classroom.submissions import Submission
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.verdict import Verdict
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.questions.question import Question
from lsq_exact.render.document import (
    VERDICT_TONES,
    Block,
    Document,
    Heading,
    Numbered,
    Tone,
    text,
)
from lsq_exact.render.html import render

_LONGEST_ECHO = 3000
_LONGEST_FILE_NAME = 56


def feedback_name(paper: Submission) -> str:
    """The page's file name. The student's name makes it easy to find, and the key unique."""
    letters = os.fsdecode(paper.label.encode(sys.getfilesystemencoding(), "ignore"))
    words = "-".join(re.findall(r"[^\W_]+", letters))[:_LONGEST_FILE_NAME] or "student"
    return f"{words}-{paper.key}.html"


def feedback_page(script: Script) -> bytes:
    """Each answer with its mark, and the working for any that fell short."""
    paper = script.paper
    blocks: list[Block] = [
        Heading(f"{paper.variant.title} ({paper.variant_name})", 1),
        text(f"{paper.label}: {_outcome(script)}.", tone="strong"),
        *_comment(script.ruling.comment),
    ]
    for result in script.results:
        question = result.answer.question
        points = f"{points_text(result.points) or '?'} of {points_text(question.points)}"
        marked = tuple(_marked(paper, result))
        blocks.append(Numbered(f"{question.number}.", text(question.prompt), marked, points))
    return render(Document(f"{paper.label}: {paper.variant.title}", tuple(blocks)))


def _outcome(script: Script) -> str:
    if script.is_held and not script.results:
        return "your teacher has yet to mark this paper"
    score = f"{points_text(script.score)} out of {points_text(script.out_of)}"
    if script.ruling.awarded is not None:
        return f"{score}, given by your teacher for the paper as a whole"
    return score + f" so far, with {len(script.waiting)} still to be marked" * bool(script.waiting)


def _marked(paper: Submission, result: Result) -> Iterator[Block]:
    if result.answer.variant is not paper.variant:
        yield text(f"This question came from {result.answer.variant.id}.", tone="quiet")
    yield text(_echo(result), tone=_tone(result))
    if remark := _remark(result):
        yield text(remark)
    yield from _comment(result.ruling.comment)
    if not (result.has_full_marks or result.points is None):
        yield from _worked(result.answer.question)


def _comment(words: str) -> list[Block]:
    return [text(f"Your teacher says: {words}")] if words else []


def _echo(result: Result) -> str:
    if choice := result.answer.question.choices.get(result.typed.casefold()):
        return f"{result.typed}) {choice.text}"
    return clipped(result.typed, _LONGEST_ECHO) or "No answer."


def _tone(result: Result) -> Tone:
    if result.points is None:
        return "unsure"
    if result.judgement and result.ruling.awarded is None:
        return VERDICT_TONES[result.judgement.verdict]
    return "right" if result.has_full_marks else "unsure" if result.points else "wrong"


def _remark(result: Result) -> str:
    """The tutor's own remark is left out where the teacher has the last word."""
    judgement = result.judgement
    if result.points is None:
        return "Your teacher will mark this one."
    if result.ruling.awarded is not None:
        return "" if result.ruling.comment else "Your teacher marked this one."
    if judgement and judgement.verdict is Verdict.CARRIED:
        return f"{judgement.message} {judgement.remedy}"
    return judgement.message if judgement else ""


@lru_cache(maxsize=16_384)
def _worked(question: Question) -> tuple[Block, ...]:
    return tuple(step_blocks(question.working()))
