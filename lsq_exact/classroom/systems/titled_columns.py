"""Finds the questions that column titles name: by tag, id, prompt or worksheet number."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from lsq_exact.classroom.students import bare_words, role_of
from lsq_exact.classroom.systems.tags import find_tag
from lsq_exact.classroom.variant_set import Family, VariantSet, asked, family, numbered
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.errors import InputError
from lsq_exact.questions.question import Question
from lsq_exact.tables.table import Row

# A question's id and, if the column holds only one of its boxes, that box's number.
Slot = tuple[str, int]

_NUMBERED = re.compile(
    r"(?:q|question)?\.? ?\(?(\d{1,3}(?:[a-z]\b| ?\([a-z]\))?)(?:[.):]\s*|\s+|$)(.*)", re.IGNORECASE
)
_LABELLED = re.compile(r"([\w.-]+): .*|\[([\w.-]+)\].*|.*[(\[]([\w.-]+)[)\]]")


class TitledColumns:
    """Which column answers which question, given the titles by column index."""

    def __init__(self, titles: Mapping[int, str], variants: VariantSet) -> None:
        self._slots: dict[Family, dict[int, Slot]] = {}
        for name, members in variants.families.items():
            self._slots[name] = _best_slots(members, titles)
        self.columns = {index for slots in self._slots.values() for index in slots}
        ids = {question.id for each in variants.all for question in each.questions}
        self.passed_over = [
            title
            for index, title in titles.items()
            if not (index in self.columns or title in ids or role_of(title) or find_tag(title))
        ]
        words = " ".join(titles.values())
        tag = find_tag(words)
        # Titles that name a variant are those of a quiz or a form for that variant alone.
        self.variant = tag.variant if tag else variants.mentioned(words)
        self.fingerprint = tag.fingerprint if tag else ""

    def cells(self, row: Row, variant: Exercise) -> dict[Slot, str]:
        """The row's answers to that variant's questions."""
        return {slot: row[index] for index, slot in self._slots[family(variant)].items()}


def _best_slots(members: list[Exercise], titles: Mapping[int, str]) -> dict[int, Slot]:
    """One form serves every variant, so its titles may be the prompts of any one of them."""
    best: dict[int, Slot] = {}
    for variant in {tuple(q.prompt for q in asked(each)): each for each in members}.values():
        best = max(best, _slots(variant, titles), key=len)
        if len(best) >= len(asked(variant)):
            break
    return best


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
    if not questions and not role_of(title) and (found := _NUMBERED.fullmatch(title)):
        by_number = numbered(variant, found[1])
        questions = _called(variant, found[2]) or ([by_number] if by_number else [])
    yield from ((question.id, 0) for question in questions)


def _called(variant: Exercise, title: str) -> list[Question]:
    """By id, by prompt, or by another spelling of the quantity, such as R^2."""
    questions = asked(variant)
    if exact := [question for question in questions if question.id == title]:
        return exact
    if role_of(title) or not (bare := bare_words(title)):
        return []
    labelled = _LABELLED.fullmatch(title)
    names = {bare, bare_words(labelled[labelled.lastindex or 0]) if labelled else bare}
    with suppress(InputError):
        names.add(bare_words(variant.problem.quantity_named(title)) if variant.problem else bare)
    return (
        [each for each in questions if bare_words(each.prompt) == bare]
        or [each for each in questions if bare_words(each.id) in names]
        or [each for each in questions if bare.startswith(bare_words(each.prompt) + " ")]
    )
