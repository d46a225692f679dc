"""The page that a student gets back."""

import os
import re
import sys
from collections.abc import Iterator
from functools import lru_cache

from lsq_exact.classroom.decisions import Ruling
from lsq_exact.classroom.scripts import Result, Script
from lsq_exact.classroom.spreadsheets import points_text
from lsq_exact.classroom.submissions import Submission
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.verdict import Verdict
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.questions.question import Question
from lsq_exact.render.document import VERDICT_TONES, Block, Document, Heading, Numbered, Tone, text
from lsq_exact.render.html import render, styled_fragment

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
        *[text(_comment(script.ruling))] * bool(script.ruling.comment),
    ]
    sections = (section for result in script.results for section in _sections(paper, result))
    return render(Document(f"{paper.label}: {paper.variant.title}", blocks), sections)


def _outcome(script: Script) -> str:
    if script.is_held and not script.results:
        return "your teacher has yet to mark this paper"
    score = f"{points_text(script.score)} out of {points_text(script.out_of)}"
    if script.ruling.awarded is not None:
        return f"{score}, given by your teacher for the paper as a whole"
    return score + f" so far, with {len(script.waiting)} still to be marked" * bool(script.waiting)


def _sections(paper: Submission, result: Result) -> Iterator[str]:
    """Most are the same on many students' pages, and so are typeset once."""
    question, variant = result.answer.question, result.answer.variant
    lines: tuple[tuple[str, Tone], ...] = (
        (f"This question came from {variant.id}." * (variant is not paper.variant), "quiet"),
        (_echo(result), _tone(result)),
        (_remark(result), "plain"),
        (_comment(result.ruling), "plain"),
    )
    points = f"{points_text(result.points) or '?'} of {question.points}"
    yield _marked(question.number, question.prompt, points, lines)
    if not (result.has_full_marks or result.points is None):
        yield _worked(question)


def _comment(ruling: Ruling) -> str:
    return ruling.comment and f"Your teacher says: {ruling.comment}"


def _echo(result: Result) -> str:
    if choice := result.answer.question.chosen(result.typed):
        return str(choice)
    return clipped(result.typed, _LONGEST_ECHO) or (
        "See your paper." if result.judgement else "No answer."
    )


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
def _marked(number: str, prompt: str, points: str, lines: tuple[tuple[str, Tone], ...]) -> str:
    blocks = tuple(text(words, tone=tone) for words, tone in lines if words)
    return styled_fragment([Numbered(f"{number}.", text(prompt), blocks, points)])


@lru_cache(maxsize=16_384)
def _worked(question: Question) -> str:
    working = tuple(step_blocks(question.working()))
    return styled_fragment([Numbered("", text("The answer:", tone="quiet"), working)])
