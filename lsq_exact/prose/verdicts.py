"""What the grader returns. It is quick to import."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Grade:
    """The verdict on a written answer, and all that a front end may show of it."""

    verdict: Literal["correct", "partial", "wrong", "review"]
    misreadings: tuple[str, ...]
    missing: tuple[str, ...]
    message: str
    doubt: str = ""  # of a review: a short key, the same for like answers
    question: str = ""  # of a review: the one thing to ask
    suggested: str = ""  # of a review: the likeliest of correct, partial and wrong
    frame: str = ""  # the sentence with blanks
    spans: tuple[tuple[int, int], ...] = ()  # the characters at fault or in doubt
    explanation: tuple[str, ...] = ()  # the claims that were read, then the rule that decided
