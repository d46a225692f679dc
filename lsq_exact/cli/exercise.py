"""`lsq-tutor exercise`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, SourceArgument
from lsq_exact.cli.output import json_text, note, warn
from lsq_exact.cli.sources import exercise_from, is_course_number, is_given
from lsq_exact.course.exercise import Exercise
from lsq_exact.course.loading import course_outline
from lsq_exact.exact.errors import InputError
from lsq_exact.lessons.lesson import Lesson, report
from lsq_exact.lessons.progress import Attempt, Store, store_path
from lsq_exact.pages import lesson as pages
from lsq_exact.render.document import text
from lsq_exact.render.files import write_file
from lsq_exact.render.terminal import show_blocks


def exercise(
    data: DataOptions,
    source: SourceArgument = None,
    restart: Annotated[bool, Option("--restart", help="Start over. Old scores are kept.")] = False,
    fresh: Annotated[bool, Option("--fresh", help="The same exercise with new numbers.")] = False,
    report: Annotated[
        Path | None, Option(metavar="FILE.json", help="Write a record to hand in.")
    ] = None,
) -> None:
    """Work an exercise step by step, or list the course.

    \b
    Examples:
      lsq-tutor exercise        the course, with your scores
      lsq-tutor exercise 1
      lsq-tutor exercise data.csv --x hours --y score
    """
    from lsq_exact.cli.sitting import Sitting, show_spaced

    store = Store(store_path(), warn)
    if not is_given(source, data):
        if restart or fresh or report:
            raise InputError("Say which exercise, as in: lsq-tutor exercise 1")
        return show_blocks(pages.course_page(course_outline(), store.attempts()))
    _check(source, report)
    chosen = exercise_from(source, data)
    name = chosen.id if is_course_number(source) else f"file:{chosen.id}"
    history = [a for a in store.attempts() if a.exercise == name and (a.seed is not None) == fresh]
    sitting = Sitting(*_attempt(chosen, name, [] if restart else history, fresh), store)
    try:
        sitting.run()
        show_spaced(pages.closing(sitting.lesson))
        if is_course_number(source) and store.working:
            show_spaced(pages.whats_next(course_outline(), store.attempts()))
    except (EOFError, KeyboardInterrupt):
        saved = " Your answers are saved: the same command carries on." * bool(sitting.attempt.id)
        score = f"Stopped, with {sitting.lesson.score} of {chosen.out_of} so far."
        show_spaced([text(score + saved)])
    finally:
        _write_report(report, sitting.lesson)


def _check(source: str | None, path: Path | None) -> None:
    """Before the lesson, so that nobody finds out at its end."""
    if source == "-":
        raise InputError("Your answers need standard input. Save the data to a file, and name it.")
    if path and (path.suffix.lower() != ".json" or not path.parent.is_dir()):
        raise InputError(f"--report needs a .json file in a folder that exists, not {path}.")


def _attempt(
    chosen: Exercise, name: str, history: list[Attempt], fresh: bool
) -> tuple[Exercise, Attempt]:
    """The unfinished attempt at this very exercise if there is one, and otherwise a new one."""
    unfinished = history[-1] if history and not history[-1].finished else None
    seed = None
    if fresh:
        from lsq_exact.variants.making import fresh_exercise, new_seed

        seed = (unfinished.seed if unfinished else None) or new_seed()
        chosen = fresh_exercise(chosen, seed)
    same = [attempt for attempt in history if attempt.fingerprint == chosen.fingerprint]
    if same and not same[-1].finished:
        return chosen, same[-1]
    if unfinished and not same:
        warn("This exercise has changed since you began it, so it starts over.")
    return chosen, Attempt(name, chosen.fingerprint, chosen.out_of, seed)


def _write_report(path: Path | None, lesson: Lesson) -> None:
    if path:
        write_file(path, json_text(report(lesson)).encode(errors="replace"))
        note(f"Wrote {path}")
