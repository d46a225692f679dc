"""Moodle's Responses report. Each student draws each question from a variant of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice

from lsq_exact.classroom.quiz_layout import Tag, family, find_tag, gaps, joined, scored
from lsq_exact.classroom.submissions import Answer
from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.table import Row

_TITLE = re.compile(r"(question|response)[ _]?(\d+)", re.IGNORECASE)
_PART = re.compile(r"(?:^|;\s*)part (\d{1,4}):", re.IGNORECASE)


@dataclass(frozen=True)
class _Response:
    tag: Tag
    text: str


def is_moodle(header: Row) -> bool:
    return bool(_numbered(header, "response"))


class MoodleLayout:
    is_canvas = False
    to_show_variant = "Download the Responses report again, with “question text” ticked."

    def __init__(self, header: Row, variants: VariantSet) -> None:
        self.variants = variants
        self.stems, self.responses = _numbered(header, "question"), _numbered(header, "response")
        self.columns = set(self.responses.values())
        self.shows_variant = bool(self.stems)

    def passed_over(self) -> list[str]:
        return []

    def read(self, row: Row, named: str) -> Iterator[tuple[Exercise, dict[str, Answer]]]:
        """A submission for each exercise in the quiz, under the variant that its gaps came from."""
        responses = sorted(self._responses(row, named), key=lambda each: bool(each.tag.question))
        papers: dict[tuple[str, ...], tuple[Exercise, dict[str, Answer]]] = {}
        for response in responses:
            if variant := self.variants.find(response.tag.variant):
                answers = papers.setdefault(family(variant), (variant, {}))[1]
                for answer in _answers(variant, response):
                    if answers.setdefault(answer.question.id, answer) is not answer:
                        raise InputError(f"it answers {answer.question.id} twice, from two draws")
        if not papers:
            raise self.variants.unknown(responses[0].tag.variant)
        for variant, answers in papers.values():
            yield variant, self._strays(variant, responses, answers) | answers

    def _responses(self, row: Row, named: str) -> list[_Response]:
        """A teacher's own questions carry no tag, and are passed over."""
        stems = [row[self.stems[n]] if n in self.stems else "" for n in self.responses]
        texts = ["" if row[index] == "-" else row[index] for index in self.responses.values()]
        tagged = zip(map(find_tag, stems), texts, strict=True)
        return [_Response(tag, text) for tag, text in tagged if tag] or list(
            self._in_exported_order(stems, texts, named)
        )

    def _in_exported_order(self, stems: Row, texts: Row, named: str) -> Iterator[_Response]:
        cloze = next((i for i, text in enumerate(texts) if _PART.match(text)), 0)
        variant = self.variants.named(self.variants.mentioned(stems[cloze]) or named)
        written = iter([question.id for question in scored(variant) if not gaps(question)])
        for index, (stem, text) in enumerate(zip(stems, texts, strict=True)):
            drawn = self.variants.mentioned(stem) or variant.id
            if index == cloze and any(map(gaps, scored(variant))):
                yield _Response(Tag(drawn), text)
            elif question := next(written, None):
                yield _Response(Tag(drawn, question), text)

    def _strays(
        self, variant: Exercise, responses: list[_Response], answers: dict[str, Answer]
    ) -> dict[str, Answer]:
        """Answers to variants that are not at hand must not pass for blanks."""
        strays = {}
        unknown = [each for each in responses if not self.variants.find(each.tag.variant)]
        for question in (each for each in scored(variant) if each.id not in answers):
            for stray in unknown:
                if gaps(question) and not stray.tag.question:
                    raise self.variants.unknown(stray.tag.variant)
                if stray.tag.question == question.id:
                    doubt = f"It answers {stray.tag.variant[:40]!r}, an unknown variant."
                    strays[question.id] = Answer(variant, question, stray.text, doubt)
        return strays


def _answers(variant: Exercise, response: _Response) -> list[Answer]:
    if not response.tag.question:
        return _cloze_answers(variant, response.text)
    asked = [question for question in scored(variant) if question.id == response.tag.question]
    return [Answer(variant, question, response.text) for question in asked]


def _cloze_answers(variant: Exercise, text: str) -> list[Answer]:
    before, *pieces = _PART.split(text)
    parts = dict(zip(map(int, pieces[::2]), map(str.strip, pieces[1::2]), strict=True))
    questions = [question for question in scored(variant) if gaps(question)]
    wanted = sum(map(gaps, questions))
    if before or max(parts, default=wanted) != wanted:
        raise InputError(
            f"its response has {max(parts, default=0)} parts where {variant.id} has {wanted}, "
            "so the quiz may come from other exercise files"
        )
    entries = ("" if parts.get(number, "-") == "-" else parts[number] for number in count(1))
    return [Answer(variant, q, joined(q, list(islice(entries, gaps(q))))) for q in questions]


def _numbered(header: Row, kind: str) -> dict[int, int]:
    """The index of the column `kind N`, by N."""
    titles = ((_TITLE.fullmatch(title), index) for index, title in enumerate(header))
    return {int(found[2]): i for found, i in titles if found and found[1].casefold() == kind}
