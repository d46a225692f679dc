"""Moodle's Responses report. Each student draws each question from a variant of its own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice

from lsq_exact.classroom.submissions import (
    Cause,
    Cover,
    HandedIn,
    Hold,
    Submission,
    other_data,
    variant_for,
)
from lsq_exact.classroom.systems.moodle.printed_data import prints_data_of, states_value_of
from lsq_exact.classroom.systems.system import Layout
from lsq_exact.classroom.systems.tags import Tag, find_tag, gap_answer, gaps
from lsq_exact.classroom.variant_set import Family, VariantSet, asked, family
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.table import Row

# A teacher may renumber a question as anything, such as 2a.
_TITLE = re.compile(r"(question|response)[ _]?(.{1,20})", re.IGNORECASE)
_GRADES_TITLE = re.compile(r"Q\. .{1,20} /[\d.,]+")
_PART = re.compile(r"(?:^|;\s*)part (\d{1,4}):", re.IGNORECASE)
_DOWNLOAD = "Download Results, Responses, with “question text” ticked."


@dataclass(frozen=True)
class _Response:
    stem: str
    text: str
    tag: Tag


def moodle_layout(header: Row, variants: VariantSet) -> Layout | None:
    """The layout of a Responses report, which gives a submission for each exercise in the quiz."""
    stems, texts = _columns(header, "question"), _columns(header, "response")
    texts = {label: i for label, i in texts.items() if label[0].isdigit() or label in stems}
    if not texts:
        if any(map(_GRADES_TITLE.fullmatch, header)):
            raise InputError(f"That is Moodle's Grades report, which holds no answers. {_DOWNLOAD}")
        return None

    def read(row: Row, cover: Cover) -> Iterator[Submission]:
        row = ["" if cell == "-" else cell for cell in row]
        drawn = [(row[stems[n]] if n in stems else "", row[index]) for n, index in texts.items()]
        # The report can list everyone who is enrolled, with an attempt or without.
        if not (cover.state or any(map(any, drawn))):
            return
        # A teacher's own questions carry no tag, and are passed over.
        tagged = [_Response(stem, text, tag) for stem, text in drawn if (tag := find_tag(stem))]
        for paper in _papers(tagged or list(_untagged(drawn, cover, variants)), variants):
            yield _submission(paper, cover, variants)

    return Layout(set(texts.values()), read, "" if stems else _DOWNLOAD)


def _columns(header: Row, kind: str) -> dict[str, int]:
    """The index of the column `kind N`, by N."""
    titles = ((_TITLE.fullmatch(title), index) for index, title in enumerate(header))
    return {found[2]: index for found, index in titles if found and found[1].casefold() == kind}


def _untagged(
    drawn: list[tuple[str, str]], cover: Cover, variants: VariantSet
) -> Iterator[_Response]:
    """With no tags to go by, the questions are taken to be in the order of the export."""
    cloze = next((index for index, (_, text) in enumerate(drawn) if _PART.match(text)), 0)
    name = variants.mentioned(drawn[cloze][0]) or cover.variant
    questions = asked(variants.find(name) or variants.all[0])
    written = iter([question.id for question in questions if not gaps(question)])
    for index, (stem, text) in enumerate(drawn):
        tag = Tag(variants.mentioned(stem) or name)
        if index == cloze and any(map(gaps, questions)):
            yield _Response(stem, text, tag)
        elif question := next(written, None):
            yield _Response(stem, text, replace(tag, question=question))


def _papers(responses: list[_Response], variants: VariantSet) -> Iterator[list[_Response]]:
    """Each exercise's responses, its cloze first. One to an unknown variant joins the first."""
    papers: dict[Family, list[_Response]] = defaultdict(list)
    for response in sorted(responses, key=lambda each: bool(each.tag.question)):
        variant = variants.find(response.tag.variant)
        name = family(variant) if variant else next(iter(papers), family(variants.all[0]))
        papers[name].append(response)
    for paper in papers.values():
        if len({each.tag.question for each in paper}) < len(paper):
            raise InputError("it answers one question twice, from two draws")
        yield paper


def _submission(paper: list[_Response], cover: Cover, variants: VariantSet) -> Submission:
    first = paper[0]
    cover = replace(cover, variant=first.tag.variant, fingerprint=first.tag.fingerprint)
    variant, hold = variant_for(cover, variants)
    # A cloze that has been graded lists its parts, even if all are blank.
    if cover.state != "finished" and (cover.state or not (first.text or first.tag.question)):
        reason = f"Moodle gives no answers for an attempt that is “{cover.state or 'open'}”"
        hold = Hold(Cause.UNGRADED, f"{reason}. Download again once Moodle has graded it.")
    answers = [_essay(each, variant, variants) for each in paper if each.tag.question]
    if not first.tag.question:
        if not (hold or cover.fingerprint or prints_data_of(first.stem, variant)):
            hold = other_data(f"The data in its question text are not those of {variant.id}")
        answers += _cloze(first.text, variant, must_fit=not hold)
    found = {answer.question.id: answer for answer in answers if answer}
    return Submission(cover, variant, found, hold, "moodle")


def _essay(response: _Response, paper: Exercise, variants: VariantSet) -> HandedIn | None:
    """An answer about other data than those at hand is for the teacher to judge."""
    tag = response.tag
    drawn = variants.find(tag.variant)
    question = next((each for each in asked(drawn or paper) if each.id == tag.question), None)
    if question is None:
        return None
    is_known = drawn is not None and (
        tag.fingerprint == drawn.fingerprint
        if tag.fingerprint
        else states_value_of(response.stem, question)
    )
    doubt = "" if is_known or not response.text else "It was asked about another set's data."
    return HandedIn(drawn or paper, question, response.text, doubt)


def _cloze(text: str, variant: Exercise, must_fit: bool) -> list[HandedIn]:
    before, *pieces = _PART.split(text)
    parts = dict(zip(map(int, pieces[::2]), map(str.strip, pieces[1::2]), strict=True))
    questions = [question for question in asked(variant) if gaps(question)]
    wanted = sum(map(gaps, questions))
    if must_fit and (before or max(parts, default=wanted) != wanted):
        raise InputError(
            f"its response has {max(parts, default=0)} parts where {variant.id} has {wanted}, "
            "so the quiz may come from other exercise files"
        )
    entries = ("" if parts.get(number, "-") == "-" else parts[number] for number in count(1))
    return [gap_answer(variant, each, list(islice(entries, gaps(each)))) for each in questions]
