"""The result of marking one typed answer."""

from dataclasses import dataclass

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.marking.verdict import Verdict

CREDITED = ("exact", "rounded", "carried")


@dataclass(frozen=True)
class Mark:
    """`message` says what the student did. It never gives the right answer away: `remedy` does."""

    quantity: str
    typed: str
    verdict: Verdict
    message: str = ""
    remedy: str = ""
    slips: tuple[str, ...] = ()
    carried_from: tuple[str, ...] = ()
    # For an unreadable answer: the text as it was read, and a caret under the fault.
    pointer: tuple[str, ...] = ()

    @property
    def credited(self) -> bool:
        return self.verdict.credited


def unreadable(quantity: str, typed: str, error: UnreadableError) -> Mark:
    return Mark(quantity, typed, Verdict.UNREADABLE, str(error), pointer=error.pointer)
