"""The list of the course, with a student's scores and what to do next."""

from collections.abc import Iterator, Mapping, Sequence

from lsq_exact.course.schema import ExerciseFile
from lsq_exact.lessons.advice import standing, suggest
from lsq_exact.lessons.attempts import Attempt
from lsq_exact.lessons.practice import weaknesses
from lsq_exact.render.document import Block, Heading, Table, text


def course_page(course: Mapping[str, ExerciseFile], attempts: Sequence[Attempt]) -> Iterator[Block]:
    """Each exercise with its best score, and then advice."""
    yield Heading("The course", 1)
    rows = tuple((n, file.title, _score(attempts, n)) for n, file in course.items())
    yield Table(("", "Exercise", "Best score"), rows, align="rll")
    yield from whats_next(course, attempts)


def whats_next(course: Mapping[str, ExerciseFile], attempts: Sequence[Attempt]) -> Iterator[Block]:
    """The command to run next, and the reason for it."""
    if suggestion := suggest(course, attempts):
        command = f"lsq-tutor exercise {suggestion.name}" + " --fresh" * suggestion.fresh
        yield text(f"Next: {command} ({suggestion.reason}).")
    else:
        yield text("You have full marks throughout. Add --fresh to an exercise for new numbers.")
    if weaknesses(attempts):
        yield text("To practise what you got wrong: lsq-tutor review")


def _score(attempts: Sequence[Attempt], name: str) -> str:
    best, started = standing([attempt for attempt in attempts if attempt.exercise == name])
    parts = f"{best.score}/{best.out_of}" if best else "", "started" * started
    return ", ".join(filter(None, parts))
