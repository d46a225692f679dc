"""The kinds of question, each under the key that asks it in an exercise file."""

from dataclasses import replace

from lsq_exact.exact.errors import InputError
from lsq_exact.questions.algebra import ask_algebra
from lsq_exact.questions.choice import ask_choice
from lsq_exact.questions.conditions import ask_conditions
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.essay import ask_essay
from lsq_exact.questions.exploration import ask_to_explore
from lsq_exact.questions.hypothesis import ask_hypothesis
from lsq_exact.questions.normal_equation import ask_normal_equation
from lsq_exact.questions.placeholders import stated_in
from lsq_exact.questions.quantity import ask_quantity
from lsq_exact.questions.question import Question
from lsq_exact.questions.sentence import ask_sentence
from lsq_exact.questions.subject import Subject
from lsq_exact.questions.value import ask_formula

KINDS_OF_QUESTION = {
    "ask": ask_quantity,
    "formula": ask_formula,
    "equation": ask_normal_equation,
    "algebra": ask_algebra,
    "interpret": ask_sentence,
    "hypothesis": ask_hypothesis,
    "conditions": ask_conditions,
    "choices": ask_choice,
    "explore": ask_to_explore,
    "essay": ask_essay,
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
    question = KINDS_OF_QUESTION[kinds[0]](entry, subject)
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
