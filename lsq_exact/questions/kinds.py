"""The kinds of question, each under the key that asks it in an exercise file."""

from dataclasses import replace
from importlib import import_module

from lsq_exact.exact.errors import InputError
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.placeholders import stated_in
from lsq_exact.questions.question import Question
from lsq_exact.questions.subject import Subject

# Each is a function in a module of this package, which is imported when a step first asks so.
KINDS_OF_QUESTION = {
    "ask": "quantity:ask_quantity",
    "formula": "value:ask_formula",
    "equation": "normal_equation:ask_normal_equation",
    "algebra": "algebra:ask_algebra",
    "interpret": "sentence:ask_sentence",
    "hypothesis": "hypothesis:ask_hypothesis",
    "conditions": "conditions:ask_conditions",
    "choices": "choice:ask_choice",
    "explore": "exploration:ask_to_explore",
    "essay": "essay:ask_essay",
}
# The keys that only some kinds take.
_GOES_WITH = {"mistakes": ("ask", "formula"), "answer": ("essay",)}


def question_of(entry: QuestionEntry, subject: Subject) -> Question | None:
    """The question that a step asks, if it asks one."""
    kinds = [kind for kind in KINDS_OF_QUESTION if getattr(entry, kind)]
    if len(kinds) > 1:
        raise InputError(f"it has both {kinds[0]} and {kinds[1]}. Give each a step of its own.")
    if not kinds:
        return None
    for key, takers in _GOES_WITH.items():
        if getattr(entry, key) and kinds[0] not in takers:
            raise InputError(f"{kinds[0]} takes no {key}. Remove that key.")
    module, function = KINDS_OF_QUESTION[kinds[0]].split(":")
    question: Question = getattr(import_module(f"{__package__}.{module}"), function)(entry, subject)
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
