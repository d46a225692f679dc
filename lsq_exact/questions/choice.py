"""A multiple-choice question."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import PAGE_DIGITS
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.entry import ChoiceEntry, QuestionEntry
from lsq_exact.questions.question import (
    MOST_TRIES,
    Choice,
    Earlier,
    Hint,
    Judgement,
    KeyEntry,
    Question,
)
from lsq_exact.questions.subject import Subject
from lsq_exact.symbolic.steps import Explained

MOST_OFFERED = 8


@dataclass(frozen=True, eq=False)
class ChoiceQuestion(Question):
    """Asks which of its options is the right one."""

    form = "choices"
    lines = 0

    def chosen(self, typed: str) -> Choice | None:
        return self._spellings.get(_bare(typed))

    def answer(self) -> str:
        return self._right.letter

    def final_answer(self, digits: int = PAGE_DIGITS) -> str:
        return f"{self.answer()})"

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        return (Explained("choice", f"It is {self.answer()}. {self._right.why}", ()),)

    def key_entry(self, digits: int = PAGE_DIGITS) -> KeyEntry:
        return KeyEntry(str(self._right), self._right.why)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        if (choice := self.chosen(typed)) is None:
            letters = ", ".join(each.letter for each in self.choices)
            return Judgement(Verdict.UNREADABLE, message=f"Type one of the letters {letters}.")
        if choice.right:
            return Judgement(Verdict.CORRECT, self.points, choice.why)
        faults = (choice.reveals,) if choice.reveals else ()
        return Judgement(Verdict.WRONG, 0, choice.why, self.working()[0].why, faults)

    def _ladder(self) -> tuple[Hint, ...]:
        wrong = [choice for choice in self.choices if not choice.right]
        return tuple(f"It is not {choice.letter}. {choice.why}" for choice in wrong[:-1]) or (
            "Try each option against the figures and the plots above.",
        )

    @property
    def _right(self) -> Choice:
        return next(choice for choice in self.choices if choice.right)

    @cached_property
    def _spellings(self) -> Mapping[str, Choice]:
        """Each option by its letter, its words, or both, as a quiz exports it."""
        return {
            _bare(form.format(choice.letter, choice.text)): choice
            for form in ("{0}{1}", "option{0}", "{1}", "{0}")
            for choice in self.choices
        }


def _bare(text: str) -> str:
    """Without spaces and punctuation, but for the marks that tell 1.5 from 15."""
    return re.sub(r"[\s():]|[.,](?!\d)", "", text.casefold())


def ask_choice(entry: QuestionEntry, subject: Subject) -> Question:
    """The question for the key `choices`."""

    def option(letter: str, each: ChoiceEntry) -> Choice:
        right = subject.holds(each.right) if isinstance(each.right, str) else each.right
        return Choice(
            letter, subject.words(each.text), subject.words(each.why), right, each.reveals
        )

    options = tuple(map(option, ascii_lowercase, entry.choices))
    if not 2 <= len(options) <= MOST_OFFERED:
        raise InputError(f"give 2 to {MOST_OFFERED} choices, exactly one of them right.")
    if (right := sum(each.right for each in options)) != 1:
        raise InputError(
            f"{right} of its choices are right for these data. Make it exactly one, with "
            'right = true or a comparison such as right = "p < 0.05".'
        )
    if len({each.text for each in options}) < len(options):
        raise InputError("two of its choices are the same. Reword one.")
    # The last option left is no longer a choice.
    tries = min(MOST_TRIES, len(options) - 1)
    return ChoiceQuestion(id="choice", title="Choose", choices=options, tries=tries)
