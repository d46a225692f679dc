"""Layouts whose column titles name the questions: the tutor's own, Google Forms and Canvas."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from lsq_exact.classroom.quiz_layout import find_tag, gaps, joined, scored
from lsq_exact.classroom.student_columns import role_of
from lsq_exact.classroom.submissions import Answer
from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.errors import InputError
from lsq_exact.questions.question import Question
from lsq_exact.tables.table import Row

# A question's id and, if the column holds only one of its boxes, that box's number.
Slot = tuple[str, int]

_CANVAS_TITLE = re.compile(r"\d+: (.*)")
_NUMBERED = re.compile(r"(?:q|question)? ?\(?(\d{1,3})(?:[.):]\s*|\s+|$)(.*)", re.IGNORECASE)
_LABELLED = re.compile(r"([\w.-]+): .*|\[([\w.-]+)\].*|.*[(\[]([\w.-]+)[)\]]")
# Google adds these beside each question of a form that is set up as a quiz.
_ADDED_BY_GOOGLE = ("[Score]", "[Feedback]")


class TitledLayout:
    to_show_variant = "Add a column headed variant."

    def __init__(self, header: Row, variants: VariantSet) -> None:
        self.is_canvas = any(title.casefold() in ("section_id", "n correct") for title in header)
        self.variants = variants
        self.titles = dict(self._titles(header))
        self.slots = {each: _slots(each, self.titles) for each in variants.all}
        self.columns = {index for slots in self.slots.values() for index in slots}
        # A Canvas quiz is all of one variant, which its titles name.
        words = " ".join(self.titles.values())
        self.variant = tag.variant if (tag := find_tag(words)) else variants.mentioned(words)
        self.shows_variant = bool(self.variant)

    def passed_over(self) -> list[str]:
        """The titles of columns that seem to hold answers, but to none of these questions."""
        others = (title for index, title in self.titles.items() if index not in self.columns)
        ids = {question.id for each in self.variants.all for question in each.questions}
        return [each for each in others if not (each in ids or role_of(each) or find_tag(each))]

    def read(self, row: Row, named: str) -> Iterator[tuple[Exercise, dict[str, Answer]]]:
        variant = self.variants.named(named or self.variant)
        cells = {slot: row[index] for index, slot in self._slots_for(variant).items()}
        answers = {
            question.id: Answer(variant, question, typed)
            for question in scored(variant)
            if (typed := self._typed(question, cells)) is not None
        }
        yield variant, answers

    def _slots_for(self, variant: Exercise) -> dict[int, Slot]:
        """One form serves every variant, so its titles may be the prompts of another."""
        own = self.slots[variant]
        if len(own) == len(self.columns):
            return own
        return max([own, *self.slots.values()], key=len)

    def _typed(self, question: Question, cells: Mapping[Slot, str]) -> str | None:
        slots = [(question.id, box) for box in range(1, gaps(question) + 1)]
        if self.is_canvas and len(slots) == 1:
            slots = [(question.id, 0)]
        if any(slot in cells for slot in slots):
            return joined(question, [cells.get(slot, "") for slot in slots])
        return cells.get((question.id, 0))

    def _titles(self, header: Row) -> Iterator[tuple[int, str]]:
        for index, title in enumerate(" ".join(cell.split()) for cell in header):
            if self.is_canvas:
                if found := _CANVAS_TITLE.match(title):
                    yield index, found[1]
            elif title and not title.endswith(_ADDED_BY_GOOGLE):
                yield index, title


def _slots(variant: Exercise, titles: Mapping[int, str]) -> dict[int, Slot]:
    """Where questions share a prompt, their columns are taken in order."""
    columns: dict[Slot, int] = {}
    for index, title in titles.items():
        fitting = list(_fitting(variant, title))
        if free := [slot for slot in fitting if slot not in columns]:
            columns[free[0]] = index
        elif fitting:
            raise InputError(f"Two columns answer the question {fitting[0][0]}. Keep one of them.")
    return {index: slot for slot, index in columns.items()}


def _fitting(variant: Exercise, title: str) -> Iterator[Slot]:
    if tag := find_tag(title):
        yield from [(tag.question, tag.box)] if tag.question else []
        return
    questions = _called(variant, title)
    if not questions and not role_of(title) and (numbered := _NUMBERED.fullmatch(title)):
        number = int(numbered[1])
        questions = _called(variant, numbered[2]) or scored(variant)[number - 1 : number]
    yield from ((question.id, 0) for question in questions)


def _called(variant: Exercise, title: str) -> list[Question]:
    """By id, by prompt, or by another spelling of the quantity, such as R^2."""
    questions = scored(variant)
    if exact := [question for question in questions if question.id == title]:
        return exact
    if role_of(title) or not (bare := _bare(title)):
        return []
    labelled = _LABELLED.fullmatch(title)
    names = {bare, _bare(labelled[labelled.lastindex or 0]) if labelled else bare}
    with suppress(InputError):
        names.add(_bare(variant.notation.quantity_named(title)))
    return (
        [question for question in questions if _bare(question.prompt) == bare]
        or [question for question in questions if _bare(question.id) in names]
        or [question for question in questions if bare.startswith(_bare(question.prompt) + " ")]
    )


@lru_cache(maxsize=4096)
def _bare(words: str) -> str:
    """Without case, accents or punctuation, none of which survives being retyped."""
    letters = (c for c in unicodedata.normalize("NFKD", words) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))
