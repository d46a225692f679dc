"""What the teacher decides about each question: its number, points, precision and waivers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from decimal import Decimal
from functools import cache
from string import ascii_lowercase

from lsq_exact.course.exercise import Step
from lsq_exact.course.faults import Faults
from lsq_exact.course.schema import ExerciseFile, MarkingEntry, QuestionRules, Rules
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import round_at
from lsq_exact.marking.precision import Precision
from lsq_exact.prose.context import KINDS
from lsq_exact.prose.rubric import rubric
from lsq_exact.questions.question import Question
from lsq_exact.regression.settings import number_of

MOST_POINTS = 100


def check_rules(rules: Rules, question: Question | None = None) -> None:
    """Refuses rules that no question could follow, or that this one could not."""
    _precision(rules.digits, rules.places, rules.tolerance)
    _share(1 if rules.carried is None else rules.carried)
    if rules.waive:
        everywhere = (key for kind in KINDS for key in rubric(kind).elements)
        elements = dict.fromkeys(question.elements if question else everywhere)
        if not elements:
            raise InputError("waive goes with a sentence to interpret. Remove it.")
        if not elements.keys() >= set(rules.waive):
            raise InputError(f"waive may hold only {', '.join(elements)}.")
    if isinstance(rules, QuestionRules):
        if not 0 <= (rules.points or 0) <= MOST_POINTS:
            raise InputError(f"points is {rules.points}. Give from 0 to {MOST_POINTS}.")
        if not re.fullmatch("[a-z]?", rules.part or ""):
            raise InputError('part is one small letter, as in part = "a".')


def under_rules(
    steps: Iterable[Step], file: ExerciseFile, usual: Rules, faults: Faults
) -> Iterator[Step]:
    """The steps, numbered, and each as the most particular rule for it says.

    A question that was set keeps its number whatever `file.marking` makes it worth, since the
    papers may be out already.
    """
    marking = file.marking
    for step in _numbered(steps, marking):
        later = rules_for(marking, step.question) if step.question else {}
        for name, rules in later.items():
            with faults.noting(f"marking, questions, {name}"):
                _check_change(rules, name, step.question)
        faults.raise_any()
        yield _obeying(step, _merged((usual, file, marking, step.rules, *later.values())))


def rules_for(marking: MarkingEntry, question: Question) -> dict[str, QuestionRules]:
    """The entries of `marking` that name a question: by the number of its parts, its own, or id."""
    names = question.number.rstrip(ascii_lowercase), question.number, question.id
    return {name: marking.questions[name] for name in names if name in marking.questions}


def _check_change(rules: QuestionRules, name: str, question: Question | None) -> None:
    assert question
    check_rules(rules, question)
    if rules.points and not question.number:
        raise InputError("that question is not on the paper, so it cannot be given points.")
    if rules.part is not None and name != question.id:
        raise InputError(f"a part changes the numbers, so name it by its id, {question.id}.")


def _merged(layers: Iterable[Rules]) -> QuestionRules:
    """A later layer outranks an earlier one. Its digits or places replace both of theirs."""
    merged: dict[str, object] = {}
    for layer in layers:
        keys = fields(QuestionRules if isinstance(layer, QuestionRules) else Rules)
        stated = {key.name: own for key in keys if (own := getattr(layer, key.name)) is not None}
        if stated.keys() & {"digits", "places"}:
            merged |= {"digits": None, "places": None}
        merged |= stated
    return QuestionRules(**merged)  # type: ignore[arg-type]


def _numbered(steps: Iterable[Step], marking: MarkingEntry) -> Iterator[Step]:
    """A part shares the number of the part before it, if its letter comes later: 2a, 2b, 3a."""
    number, last = 0, ""
    for step in steps:
        if (question := step.question) and question.points and step.rules.points != 0:
            changed = marking.questions.get(question.id, step.rules).part
            part = (step.rules.part if changed is None else changed) or ""
            number, last = number + (not "" < last < part), part
            step = replace(step, question=replace(question, number=f"{number}{part}"))
        yield step


def _obeying(step: Step, rules: QuestionRules) -> Step:
    question = step.question
    if rules.grid is not None:
        others = tuple(shown for shown in step.show if shown != "grid")
        step = replace(step, show=(*others, *["grid"] * bool(rules.grid and step.problem)))
    if question is None:
        return step
    precision = _precision(rules.digits, rules.places, rules.tolerance)
    question = replace(
        question,
        points=question.points if rules.points is None else rules.points * bool(question.number),
        precision=precision if question.is_rounded else question.precision,
        carried=question.carried if rules.carried is None else _share(rules.carried),
        waived=frozenset(rules.waive or ()),
        by_hand=question.by_hand or bool(rules.by_hand),
    )
    return replace(step, question=question)


_precision = cache(Precision.read)


def _share(stated: object) -> Decimal:
    share = number_of(str(stated), "carried")
    if not 0 <= share <= 1:
        raise InputError('carried is a share of the points, from 0 to 1, such as 0.5 or "50%".')
    return round_at(share, -4)
