"""The verdict on a written answer."""

from dataclasses import dataclass
from typing import Literal

from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.rubric import rubric


@dataclass(frozen=True)
class Grade:
    verdict: Literal["correct", "partial", "wrong", "review"]
    misreadings: tuple[str, ...]
    missing: tuple[str, ...]
    message: str


def grade(kind: Kind, text: str, context: Context) -> Grade:
    return Grade("review", (), (), f"The tutor cannot yet read answers about {rubric(kind).title}.")
