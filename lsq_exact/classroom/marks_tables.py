"""A marked class as tables: the marks, the teacher's review, and the grades for a gradebook."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from lsq_exact.classroom.decisions import (
    COLUMNS,
    IGNORE,
    NO_RULING,
    WHOLE_PAPER,
    Review,
    Ruling,
    reference,
)
from lsq_exact.classroom.scripts import Result, Script
from lsq_exact.classroom.spreadsheets import csv_file, points_text
from lsq_exact.classroom.students import bare_words
from lsq_exact.classroom.submissions import Submission
from lsq_exact.classroom.systems.system import GradebookRow
from lsq_exact.classroom.variant_set import family
from lsq_exact.course.building import MARKS_COLUMNS
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.question import Judgement, Points, Question

# A spreadsheet's cell holds 32,767 characters. The row's ref still stands for the whole answer.
_LONGEST_ANSWER = 10_000
_WAYS_OUT = f"Under mark_as write the variant to mark it as, or {IGNORE}; or give its total points."

Cells = dict[str, str]


def marks_csv(scripts: Sequence[Script]) -> bytes:
    """A row for each paper. An answer that waits for review has an empty cell, not a zero."""
    ids = list(dict.fromkeys(name for script in scripts for name in script.paper.answers))

    def row(script: Script) -> tuple[object, ...]:
        points = {result.answer.question.id: result.points for result in script.results}
        totals = points_text(script.score), points_text(script.out_of), script.to_review
        cells = (points_text(points.get(name)) for name in ids)
        return script.paper.label, script.paper.variant_name, *totals, *cells

    return csv_file([(*MARKS_COLUMNS, *ids), *map(row, scripts)])


def review_csv(scripts: Sequence[Script], review: Review) -> bytes:
    """Whole papers, then answers with like beside like, then decisions that no longer apply."""
    answers = sorted(_answer_rows(scripts, review), key=lambda pair: pair[0])
    rows = [
        *sorted(_paper_rows(review), key=lambda row: row["verdict"]),
        *(row for _, row in answers),
        *review.unapplied,
    ]
    header = list(dict.fromkeys([*COLUMNS, *(column for row in rows for column in row)]))
    return csv_file([header, *([row.get(column, "") for column in header] for row in rows)])


def grades_of(scripts: Sequence[Script]) -> list[GradebookRow]:
    """A student is left out until their whole mark is settled, so no false grade is imported."""
    papers: dict[str, list[Script]] = defaultdict(list)
    for script in scripts:
        papers[script.paper.student.identifier or script.paper.key].append(script)
    # If any student has papers on several exercises, all were set, and one left out earns nothing.
    is_combined = any(len(own) > 1 for own in papers.values())
    all_set = sum({family(each.paper.variant): each.out_of for each in scripts}.values())

    def grade(own: list[Script]) -> GradebookRow:
        student = own[0].paper.student
        named = student if student.identifier else replace(student, name=own[0].paper.label)
        return GradebookRow(
            named, sum(s.score for s in own), all_set if is_combined else own[0].out_of
        )

    return [grade(own) for own in papers.values() if not any(each.to_review for each in own)]


def _paper_rows(review: Review) -> Iterator[Cells]:
    holds = {paper.key: paper.hold for paper in review.papers}
    for paper in review.received:
        ruling = review.rulings.get((paper.key, WHOLE_PAPER), NO_RULING)
        hold = holds.get(paper.key) or paper.hold
        is_decided = ruling.awarded is not None or "mark_as" in ruling.written
        if hold or ruling.written:
            yield _row(paper, WHOLE_PAPER, ruling) | {
                "answer": paper.cover.place,
                "verdict": hold.cause if hold else "",
                "reason": f"{hold.reason} {_WAYS_OUT}" if hold else "",
                "out_of": points_text(paper.variant.out_of),
                "suggested": hold.suggested if hold else "",
                "status": "decided" if is_decided else "held" if hold else "comment only",
            }


def _answer_rows(
    scripts: Sequence[Script], review: Review
) -> Iterator[tuple[tuple[object, ...], Cells]]:
    """Each with what it is sorted by: the question, the doubt, the suggested mark, the words."""
    for script in scripts:
        paper, results = script.paper, {r.answer.question.id: r for r in script.results}
        for position, (name, answer) in enumerate(paper.answers.items()):
            ruling = review.rulings.get((paper.key, name), NO_RULING)
            result = results.get(name) or Result(answer, ruling, answer.typed)
            if ruling.written or (result.points is None and script.waiting and name in results):
                row = _answer_row(paper, result)
                doubt = result.judgement.doubt if result.judgement else ""
                like = row["verdict"], doubt, row["suggested"], bare_words(row["answer"])
                yield (position, name, *like), row


def _answer_row(paper: Submission, result: Result) -> Cells:
    asked_on, question, judgement = result.answer.variant, result.answer.question, result.judgement
    return _row(paper, question.id, result.ruling) | {
        "answer": result.typed[:_LONGEST_ANSWER],
        "verdict": judgement.verdict if judgement else "" if result.typed else "blank",
        "reason": f"Asked about {asked_on.id}. " * (asked_on is not paper.variant)
        + (judgement.message if judgement else ""),
        "model_answer": _model_answer(question),
        "out_of": points_text(question.points),
        "suggested": points_text(_suggested(question, judgement) if judgement else None),
        "status": _status(result),
    }


def _suggested(question: Question, judgement: Judgement) -> Points | None:
    """An imprecise answer may well be right, but not if the teacher asked for more digits."""
    if judgement.verdict is Verdict.IMPRECISE:
        return 0 if str(question.precision) else question.points
    return judgement.suggested


def _row(paper: Submission, subject: str, ruling: Ruling) -> Cells:
    return {
        **ruling.written,
        "student": paper.label,
        "variant": paper.variant_name,
        "question": subject,
        "points": points_text(ruling.awarded),
        "ref": reference(paper, subject),
    }


def _status(result: Result) -> str:
    if result.points is None:
        return "to review: the answer has changed" if result.ruling.changed else "to review"
    if result.ruling.awarded is None:
        return "comment only"
    return "settled" if result.judgement and result.judgement.undecided else "overruled"


@lru_cache(maxsize=16_384)
def _model_answer(question: Question) -> str:
    """With its decimal, since that is what most students type."""
    key, decimal = question.answer(), question.final_answer() if question.boxes else ""
    return f"{key} ≈ {decimal}" if decimal and any(sign in key for sign in "/(") else key
