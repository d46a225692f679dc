"""Every verdict that an answer can get, whether it is typed, written, chosen or explored."""

from enum import StrEnum


class Verdict(StrEnum):
    """What the tutor makes of an answer. Its value is the word in JSON and in stored files."""

    EXACT = "exact"
    ROUNDED = "rounded"
    # Right method, from the student's own earlier values or from rounding along the way.
    CARRIED = "carried"
    # A sentence or a choice.
    CORRECT = "correct"
    PARTIAL = "partial"
    WRONG = "wrong"
    # A line that was tried out, where nothing is at stake.
    EXPLORED = "explored"
    IMPRECISE = "imprecise"
    UNREADABLE = "unreadable"
    REVIEW = "review"

    def __repr__(self) -> str:
        return repr(self.value)

    @property
    def credited(self) -> bool:
        """Whether the answer is wholly right, which ends its question."""
        return self in (Verdict.EXACT, Verdict.ROUNDED, Verdict.CARRIED, Verdict.CORRECT)

    @property
    def undecided(self) -> bool:
        """Whether the tutor cannot tell, so that a lesson asks again and a teacher reviews it."""
        return self in (Verdict.IMPRECISE, Verdict.UNREADABLE, Verdict.REVIEW)

    @property
    def costs_a_try(self) -> bool:
        """Whether the answer was judged, and fell short."""
        return self in (Verdict.WRONG, Verdict.PARTIAL)
