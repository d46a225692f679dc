"""The small language in which rubrics and cues say what to look for.

    VALUE of time           these, one after another: CONCEPTS in capitals, plain words in small
    UP|DOWN                 either
    SHARE+VALUE+!REST       one mention that is the first two and not the third
    of?     of*             may be left out; may be left out or repeated
    ~3      ...             up to three other words; any number of them
    ^       $               the start; the end
    A B & C & !D E          "A B" and "C" in any order, and nowhere "D E"
    A [B] C                 B is the mention that a cue tags, or whose clause a rule quotes

A set of positions is held as the bits of an integer, so matching never backtracks.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple


class _Pattern(NamedTuple):
    steps: list[str]
    mark: int | None  # of the step in square brackets
    conditions: list[tuple[bool, list[str]]]  # other steps, each wanted or not


class Passage:
    """A run of mentions, indexed by tag."""

    def __init__(self, tags: Sequence[Iterable[str]]) -> None:
        self._length = len(tags)
        self._everywhere = (1 << len(tags)) - 1
        self._positions: dict[str, int] = {}
        for position, names in enumerate(tags):
            for name in names:
                self._positions[name] = self._positions.get(name, 0) | 1 << position

    def add(self, position: int, tag: str) -> None:
        """Give a mention one more tag."""
        self._positions[tag] = self._positions.get(tag, 0) | 1 << position

    def shows(self, pattern: str) -> bool:
        """Whether the pattern matches anywhere."""
        steps, _, conditions = _parsed(pattern)
        return bool(self._follow(steps, self._everywhere)) and all(
            bool(self._follow(steps, self._everywhere)) == wanted for wanted, steps in conditions
        )

    def marked(self, pattern: str) -> Iterator[int]:
        """The positions that the step in square brackets can take; all of them, if none is."""
        if not self.shows(pattern):
            return
        steps, mark, _ = _parsed(pattern)
        if mark is None:
            yield from range(self._length)
            return
        ends = self._follow(steps[: mark + 1], self._everywhere)
        for position in range(self._length):
            if (end := ends & 2 << position) and self._follow(steps[mark + 1 :], end):
                yield position

    def _follow(self, steps: Iterable[str], starts: int) -> int:
        for step in steps:
            starts = self._after(step, starts)
            if not starts:
                break
        return starts

    def _after(self, step: str, starts: int) -> int:
        """Where the next step may start, given where this one may."""
        if step == "...":
            return -(starts & -starts)  # every bit from the lowest upwards
        if step in "^$":
            return starts & (1 if step == "^" else 1 << self._length)
        if step[0] == "~":
            for _ in range(int(step[1:])):
                starts |= starts << 1
            return starts
        matching = self._matching(step)
        if step[-1] == "*":
            while more := (starts & matching) << 1 & ~starts:
                starts |= more
            return starts
        return (starts & matching) << 1 | (starts if step[-1] == "?" else 0)

    def _matching(self, step: str) -> int:
        found, positions = 0, self._positions
        for first, others in _choices(step):
            if here := positions.get(first, 0) if first else self._everywhere:
                for tag, wanted in others:
                    here &= positions.get(tag, 0) if wanted else ~positions.get(tag, 0)
                found |= here
        return found


@cache
def _parsed(pattern: str) -> _Pattern:
    first, *others = pattern.split(" & ")
    mark = next((i for i, step in enumerate(first.split()) if step.startswith("[")), None)
    conditions = [(part[0] != "!", part.removeprefix("!").split()) for part in others]
    return _Pattern([step.strip("[]") for step in first.split()], mark, conditions)


@cache
def _choices(step: str) -> list[tuple[str, list[tuple[str, bool]]]]:
    """For each choice, a tag that it must have if there is one, then the rest: wanted or not."""
    choices = (choice.split("+") for choice in step.rstrip("?*").split("|"))
    return [
        (tags.pop(0) if tags[0][0] != "!" else "", [(t.lstrip("!"), t[0] != "!") for t in tags])
        for tags in choices
    ]
