"""The kinds of question, each under the key that asks it in an exercise file."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from lsq_exact.exact.errors import InputError
from lsq_exact.marking.hypotheses import Which
from lsq_exact.prose.context import Kind
from lsq_exact.questions.algebra import ask_algebra
from lsq_exact.questions.choice import ChoiceEntry, ask_choice
from lsq_exact.questions.conditions import ask_conditions
from lsq_exact.questions.essay import ask_essay
from lsq_exact.questions.exploration import ask_to_explore
from lsq_exact.questions.hypothesis import ask_hypothesis
from lsq_exact.questions.normal_equation import ask_normal_equation
from lsq_exact.questions.placeholders import stated_in
from lsq_exact.questions.quantity import MistakeEntry, ask_quantity
from lsq_exact.questions.question import Question
from lsq_exact.questions.sentence import ask_sentence
from lsq_exact.questions.subject import Subject
from lsq_exact.questions.value import ask_formula
from lsq_exact.regression.quantities import Unknown


def _kind(ask: Callable[["QuestionEntry", Subject], Question], *own: str) -> dict[str, Any]:
    """Marks a key that makes a step a question. `own` are the keys that go only with such a one."""
    return {"ask": ask, "own": own}


@dataclass(frozen=True, kw_only=True)
class QuestionEntry:
    """The keys of a step that state its question. A new kind is its module, and a line here."""

    ask: str = field(default="", metadata=_kind(ask_quantity, "mistakes"))
    formula: str = field(default="", metadata=_kind(ask_formula, "mistakes"))
    equation: Unknown | None = field(default=None, metadata=_kind(ask_normal_equation))
    algebra: str = field(default="", metadata=_kind(ask_algebra))
    interpret: Kind | None = field(default=None, metadata=_kind(ask_sentence))
    hypothesis: Which | None = field(default=None, metadata=_kind(ask_hypothesis))
    conditions: bool = field(default=False, metadata=_kind(ask_conditions))
    choices: tuple[ChoiceEntry, ...] = field(default=(), metadata=_kind(ask_choice))
    explore: bool = field(default=False, metadata=_kind(ask_to_explore))
    essay: bool = field(default=False, metadata=_kind(ask_essay, "answer"))
    id: str = ""
    prompt: str = ""
    hints: tuple[str, ...] = ()
    mistakes: tuple[MistakeEntry, ...] = ()
    answer: str = ""


KINDS_OF_QUESTION = {key.name: key.metadata for key in fields(QuestionEntry) if key.metadata}


def question_of(entry: QuestionEntry, subject: Subject) -> Question | None:
    """The question that a step asks, if it asks one."""
    kinds = [kind for kind in KINDS_OF_QUESTION if getattr(entry, kind)]
    if len(kinds) > 1:
        raise InputError(f"it has both {kinds[0]} and {kinds[1]}. Give each a step of its own.")
    if not kinds:
        return None
    kind = KINDS_OF_QUESTION[kinds[0]]
    for key in (key for other in KINDS_OF_QUESTION.values() for key in other["own"]):
        if getattr(entry, key) and key not in kind["own"]:
            raise InputError(f"{kinds[0]} takes no {key}. Remove that key.")
    question: Question = kind["ask"](entry, subject)
    if not (entry.prompt or question.prompt):
        raise InputError('it needs a prompt. Add prompt = "…".')
    return replace(
        question,
        id=entry.id or question.id,
        prompt=subject.words(entry.prompt) or question.prompt,
        stated=stated_in(entry.prompt, subject.problems),
        own_hints=tuple(map(subject.words, entry.hints)),
        data_set=subject.data_set,
    )
