"""The small language in which a rubric says what to look for.

    VALUE of time           these, one after another: CONCEPTS in capitals, plain words in small
    UP|DOWN                 either
    SHARE+VALUE+!REST       one mention that is the first two and not the third
    of?                     may be left out
    ~3      ...             up to three other words; any number of them
    A B & C & !D E          "A B" and "C" in any order, and nowhere "D E"

A set of positions is held as the bits of an integer, so matching never backtracks.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence


class Passage:
    """A run of mentions, indexed by tag."""

    def __init__(self, tags: Sequence[Iterable[str]]) -> None:
        self._everywhere = (1 << len(tags)) - 1
        self._positions: dict[str, int] = defaultdict(int)
        for position, names in enumerate(tags):
            for name in names:
                self._positions[name] |= 1 << position

    def shows(self, pattern: str) -> bool:
        return all(
            not self._holds(part[1:]) if part.startswith("!") else self._holds(part)
            for part in pattern.split(" & ")
        )

    def _holds(self, sequence: str) -> bool:
        starts = self._everywhere
        for step in sequence.split():
            starts = self._after(step, starts)
            if not starts:
                return False
        return True

    def _after(self, step: str, starts: int) -> int:
        """Where the next step may start, given where this one may."""
        if step == "...":
            return -(starts & -starts)  # every bit from the lowest upwards
        if step.startswith("~"):
            for _ in range(int(step[1:])):
                starts |= starts << 1
            return starts
        if step.endswith("?"):
            return starts | self._after(step[:-1], starts)
        return (starts & self._any_of(step)) << 1

    def _any_of(self, choices: str) -> int:
        found = 0
        for choice in choices.split("|"):
            found |= self._all_of(choice)
        return found

    def _all_of(self, choice: str) -> int:
        found = self._everywhere
        for name in choice.split("+"):
            positions = self._positions.get(name.lstrip("!"), 0)
            found &= ~positions if name.startswith("!") else positions
        return found
