"""A multiple-choice question."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase

from lsq_exact.exact.rounding import PAGE_DIGITS
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.question import Band, Choice, Earlier, Hint, Judgement, Question
from lsq_exact.symbolic.steps import Explained


@dataclass(frozen=True, eq=False)
class ChoiceQuestion(Question):
    """Asks which of its options is the right one."""

    form = "choices"
    in_words = True
    lines = 0

    options: tuple[Choice, ...]

    @property
    def choices(self) -> Mapping[str, Choice]:
        return dict(zip(ascii_lowercase, self.options, strict=False))

    lettered = choices

    def answer(self) -> str:
        return next(letter for letter, choice in self.choices.items() if choice.right)

    def final_answer(self, digits: int = PAGE_DIGITS) -> str:
        return f"{self.answer()})"

    def guide(self) -> tuple[Band, ...]:
        return (Band(self.points, f"{self.answer()}) {self.choices[self.answer()].text}"),)

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        letter = self.answer()
        return (Explained("choice", f"It is {letter}. {self.choices[letter].why}", ()),)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        choice = self._chosen(typed)
        if choice is None:
            letters = ", ".join(self.choices)
            return Judgement(Verdict.UNREADABLE, message=f"Type one of the letters {letters}.")
        if choice.right:
            return Judgement(Verdict.CORRECT, self.points, choice.why)
        faults = (choice.reveals,) if choice.reveals else ()
        return Judgement(Verdict.WRONG, 0, choice.why, self.working()[0].why, faults)

    def _ladder(self) -> tuple[Hint, ...]:
        wrong = [(letter, choice) for letter, choice in self.choices.items() if not choice.right]
        return tuple(f"It is not {letter}. {choice.why}" for letter, choice in wrong[:-1]) or (
            "Try each option against the figures and the plots above.",
        )

    def _chosen(self, typed: str) -> Choice | None:
        """By its letter, its words, or both, as a quiz exports it."""

        def bare(text: str) -> str:
            return re.sub(r"[\s().:,]", "", text.casefold())

        spellings = {
            bare(form.format(letter, choice.text)): choice
            for form in ("{0}{1}", "option{0}", "{1}", "{0}")
            for letter, choice in self.choices.items()
        }
        return spellings.get(bare(typed))
