"""Judges one paper's answers, on the terms on which they were asked for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from lsq_exact.classroom.submissions import EMPTY_GAP, HandedIn, Submission
from lsq_exact.classroom.variant_set import asked
from lsq_exact.course.building import build
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.faults import Faults
from lsq_exact.course.saving import self_contained
from lsq_exact.lessons.lesson import replay
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.boxes import Box
from lsq_exact.questions.judging import judge_answers
from lsq_exact.questions.question import Judgement, Question
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.settings import Settings

# The text that counts, and its judgement.
Outcome = tuple[str, Judgement]
# By question id. A blank has none.
Judged = dict[str, Outcome]

# What a spreadsheet makes of 3/5 or of -b/a. Read as arithmetic, a date would pass for wrong.
_SPOILT = re.compile(
    r"\d{4}-\d\d-\d\d([ T][\d:]+)?|\d\d?[/.]\d\d?[/.]\d{4}|#[A-Z/0]+[!?]"
    r"|(\d\d?[-. ]+)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([-. ]+\d+)?",
    re.IGNORECASE,
)
_DECIMAL = re.compile(r"(-?\d*)(?:([.,])(\d*))?")
_SPOILT_MESSAGE = "A spreadsheet seems to have turned the answer into a date or an error."


def judge_paper(paper: Submission) -> Judged:
    """The judgement of each answer. A report's tries are played again, as in its lesson."""
    judged: Judged = {}
    by_variant: dict[Exercise, list[HandedIn]] = defaultdict(list)
    for name, answer in paper.answers.items():
        if judgement := _on_sight(answer):
            judged[name] = answer.typed, judgement
        elif answer.typed or answer.tries:
            by_variant[answer.variant].append(answer)
    for variant, answers in by_variant.items():
        if answers[0].tries:
            lesson = _in_letters(variant, paper.cover.notation)
            found = replay(lesson, {each.question.id: each.tries for each in answers})
        else:
            put = {_as_in_quiz(a.question) if paper.system else a.question: a for a in answers}
            found = {q: (put[q].typed, judgement) for q, judgement in _together(put).items()}
        judged |= {question.id: outcome for question, outcome in found.items()}
    return judged | dict(_about_own_data(paper, judged))


def _about_own_data(paper: Submission, judged: Judged) -> Iterator[tuple[str, Outcome]]:
    """Moodle draws an essay apart, and a student may write about the data that they worked on."""
    for question in asked(paper.variant):
        answer = paper.answers[question.id]
        if answer.variant is not paper.variant and question.id in judged:
            is_wrong = judged[question.id][1].verdict is Verdict.WRONG
            if is_wrong and (points := question.judge(answer.typed).points):
                why = f"It fits {paper.variant.id}, which the student's other questions came from."
                doubt = Judgement(Verdict.REVIEW, message=why, doubt="own-data", suggested=points)
                yield question.id, (answer.typed, doubt)


def _together(answers: Mapping[Question, HandedIn]) -> dict[Question, Judgement]:
    """0.6 is not too coarse if it is the 0.60 that was wanted: its zero may have been dropped."""
    typed = {question: answer.typed for question, answer in answers.items()}
    judgements = judge_answers(typed)
    padded = {
        question: question.joined(list(map(_padded, entries, question.boxes)))
        for question, judgement in judgements.items()
        if judgement.verdict is Verdict.IMPRECISE and (entries := answers[question].entries)
    }
    if padded.items() - typed.items():
        again = judge_answers(typed | padded)
        judgements |= {each: again[each] for each in padded if again[each].verdict.credited}
    return judgements


def _padded(entry: str, box: Box) -> str:
    found = _DECIMAL.fullmatch(entry)
    if not found or box.places <= 0:
        return entry
    return f"{found[1]}{found[2] or '.'}{(found[3] or '').ljust(box.places, '0')}"


@lru_cache(maxsize=16_384)
def _as_in_quiz(question: Question) -> Question:
    """A quiz names the decimal places that it wants, even where the teacher has not."""
    if not (question.is_rounded and question.boxes) or str(question.precision):
        return question
    return replace(question, precision=replace(question.precision, places=question.boxes[0].places))


@lru_cache(maxsize=1024)
def _in_letters(variant: Exercise, notation: Notation | None) -> Exercise:
    """A student may choose their letters, in which a is perhaps the slope, but nothing else."""
    if notation in (None, variant.settings.letters):
        return variant
    return build(self_contained(variant), Faults(variant.id), Settings(notation=notation))


def _on_sight(answer: HandedIn) -> Judgement | None:
    """The judgement of an answer that is no use to the marker."""
    if answer.doubt:
        return Judgement(Verdict.REVIEW, message=answer.doubt)
    if _SPOILT.fullmatch(answer.typed) and not answer.tries:
        return Judgement(Verdict.REVIEW, message=_SPOILT_MESSAGE)
    filled = [entry for entry in answer.entries if entry != EMPTY_GAP]
    if 0 < len(filled) < len(answer.entries) and all(map(_DECIMAL.fullmatch, filled)):
        return Judgement(Verdict.WRONG, message="Part of the answer is missing.")
    return None
