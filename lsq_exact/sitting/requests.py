"""What a typed line asks for, if it is not an answer."""

import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal["answer", "hint", "skip", "quit"]

_WORDINGS: dict[Kind, str] = {
    "quit": r"quit|exit|q",
    "skip": r"skip",
    "hint": r"hint",
}


@dataclass(frozen=True)
class Request:
    """A typed line, and what it asks for."""

    kind: Kind
    text: str = ""


def request_in(line: str) -> Request:
    """What the student means by a line."""
    line = line.strip()
    kinds = (kind for kind, words in _WORDINGS.items() if re.fullmatch(words, line.lower()))
    return Request(next(kinds, "answer"), line)
