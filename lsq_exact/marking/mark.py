"""The result of marking one typed answer."""

from dataclasses import dataclass

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.marking.verdict import Verdict


@dataclass(frozen=True)
class Mark:
    """The mark for one answer. `message` never gives the right answer away: `remedy` does."""

    quantity: str
    typed: str
    verdict: Verdict
    message: str = ""
    remedy: str = ""
    # The slips that give this very answer, and are unlikely to do so by chance.
    slips: tuple[str, ...] = ()
    carried_from: tuple[str, ...] = ()
    # False for an answer that is carried only from rounding.
    follows_mistake: bool = False
    # For an unreadable answer: the text as it was read, and a caret under the fault.
    pointer: tuple[str, ...] = ()

    @property
    def credited(self) -> bool:
        """Whether the answer earns its mark."""
        return self.verdict.credited


def unreadable(quantity: str, typed: str, error: UnreadableError) -> Mark:
    """The mark for an answer that cannot be read, with the caret under the fault."""
    return Mark(quantity, typed, Verdict.UNREADABLE, str(error), pointer=error.pointer)
