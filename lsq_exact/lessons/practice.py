"""The slips and misreadings that a student should meet again, until they stop."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lsq_exact.lessons.attempts import Attempt

# A review's attempts are stored under this and the name of the exercise that they came from.
REVIEW = "review:"
# Right first time and unaided, on so many later occasions, and a mistake has stopped.
CLEAN_RUN = 2


@dataclass(frozen=True)
class Weakness:
    """A mistake that has not stopped, and the question where it was last made."""

    # The key of the slip or misreading, or nothing if the tutor could not name it.
    fault: str
    exercise: str
    question: str
    # How often it has been made anywhere, and how often this question has been missed at all.
    times: int = 0
    misses: int = 0
    clean_run: int = 0


def how_often(times: int) -> str:
    """A number of times, in words."""
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def weaknesses(attempts: Sequence[Attempt]) -> list[Weakness]:
    """One for each question worth asking again: the commonest first, and then the oldest."""
    standing: dict[object, Weakness] = {}
    met: set[tuple[int | None, str]] = set()
    misses: Counter[tuple[str, str]] = Counter()
    log = [(attempt, entry) for attempt in attempts for entry in attempt.entries]
    for attempt, entry in sorted(log, key=lambda pair: pair[1].order):
        place = attempt.exercise.removeprefix(REVIEW), entry.question
        if entry.mistaken:
            misses[place] += 1
            fault = next(iter(entry.faults), "")
            times = standing[fault or place].times if (fault or place) in standing else 0
            standing[fault or place] = Weakness(fault, *place, times + 1)
        if entry.mistaken or (entry.credited and (attempt.id, entry.question) not in met):
            for key, own in list(standing.items()):
                if (own.exercise, own.question) == place:
                    standing[key] = replace(own, clean_run=(own.clean_run + 1) * entry.credited)
                    if standing[key].clean_run == CLEAN_RUN:
                        del standing[key]
        if not (entry.verdict and entry.verdict.undecided):
            met.add((attempt.id, entry.question))
    first: dict[tuple[str, str], Weakness] = {}
    for own in sorted(standing.values(), key=lambda own: (not own.fault, -own.times)):
        first.setdefault((own.exercise, own.question), own)
    return [replace(own, misses=misses[place]) for place, own in first.items()]
