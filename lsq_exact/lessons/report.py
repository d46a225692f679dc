"""The record of a lesson that a student hands in."""

from lsq_exact.lessons.lesson import Lesson, Record
from lsq_exact.questions.question import Points


def report(lesson: Lesson, student: str, fresh: bool) -> dict[str, object]:
    """Every try, the hints taken and the score, with what a teacher needs to mark it again."""
    exercise = lesson.exercise
    return {
        "exercise": exercise.id,
        "title": exercise.title,
        "student": student,
        "fingerprint": exercise.fingerprint,
        "fresh": fresh,
        "notation": str(exercise.settings.letters),
        "finished": lesson.current is None,
        "score": _number(lesson.score),
        "out_of": exercise.out_of,
        "questions": list(map(_question, lesson.records)),
    }


def _question(record: Record) -> dict[str, object]:
    best = max(reversed(record.tries), key=lambda entry: entry.points, default=None)
    return {
        "id": record.question.id,
        "answer": best.typed if best else "",
        "tries": [{"typed": entry.typed, "verdict": entry.verdict} for entry in record.tries],
        "hints": record.hints,
        "skipped": record.skipped,
        "points": _number(record.points),
    }


def _number(points: Points) -> int | float:
    """JSON has no decimals, but writes a float as short as this digit for digit."""
    return int(points) if points == int(points) else float(points)
