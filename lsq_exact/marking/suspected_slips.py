"""A possible cause of a wrong answer, before and after it is set against what was typed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple

from lsq_exact.marking.calculator import Display


class Likelihood(IntEnum):
    """How likely a kind of slip is before the digits are seen, the likeliest first."""

    IN_THIS_STEP = 0
    # It shows in the digits themselves, as cutting them off does.
    EVIDENT = 1
    IN_AN_EARLIER_STEP = 2
    # One of many possibilities, such as any pair of points.
    LONG_SHOT = 3


@dataclass(frozen=True)
class Finding:
    """A slip, in words."""

    key: str
    reason: str
    # The wrong formula with the problem's numbers in it, where that says more.
    working: str = ""
    # The earlier step that it was made in, if it was not in this one.
    made_in: str = ""
    # False if chance might have made the match. It is then only asked about, and never counted.
    is_sure: bool = True
    # For each part of the answer, the digits that the slip left in the calculator.
    hidden: Mapping[str, Display] = field(default_factory=dict)

    @property
    def message(self) -> str:
        """What the student is told, or asked."""
        where, reason = self.made_in and f" in {self.made_in}", capitalised(self.reason)
        if not self.is_sure:
            return f"Could this be the slip{where}? {reason}"
        if self.made_in:
            return f"The slip seems to be{where}: {self.reason}"
        return f"It looks as if you found {self.working}. {reason}" if self.working else reason


class Suspect(NamedTuple):
    """The answer that one slip would give. It is put into words only if that is needed."""

    values: tuple[Decimal, ...]
    likelihood: Likelihood
    finding: Callable[[], Finding]
    # The earlier steps that it would have changed too.
    through: frozenset[str] = frozenset()


def capitalised(clause: str) -> str:
    """A clause as a sentence. A first word that is a symbol, such as x, stays as it is."""
    return (
        clause[:1].upper() + clause[1:] if clause[1:2].isalpha() or clause[:2] == "a " else clause
    )
