"""A sitting in the terminal: prints each reply, and reads the next line."""

import sys
from contextlib import suppress
from threading import Thread

from lsq_exact.cli.output import warn
from lsq_exact.cli.prompt import ask, is_interactive, pause
from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.errors import InputError
from lsq_exact.lessons.home import home_folder
from lsq_exact.lessons.progress import ProgressFile
from lsq_exact.pages.passages import prepare_algebra
from lsq_exact.render.terminal import screen_of, show_blocks
from lsq_exact.render.text import belong_together
from lsq_exact.sitting.dialogue import FrontEnd, Reply
from lsq_exact.sitting.paging import FEEDBACK_INDENT
from lsq_exact.sitting.sitting import Sitting


def progress_file() -> ProgressFile:
    """This user's store."""
    return ProgressFile(home_folder() / "progress.sqlite3", warn)


def terminal() -> FrontEnd:
    """The terminal as a front end. It is paged only if a person both types and reads."""
    paged = is_interactive() and sys.stdout.isatty()
    screen = (lambda: screen_of(sys.stdout)) if paged else None
    return FrontEnd(is_interactive(), screen, has_shell=True)


def sit(sitting: Sitting) -> None:
    """Runs a sitting until it is over, the student leaves or the input ends."""
    try:
        reply = sitting.start()
        _show(reply, spaced=False)
        if sitting.teaching and is_interactive():
            # SymPy loads while the student reads the first screen.
            Thread(target=_prepare, args=[sitting.lesson.exercise], daemon=True).start()
        while prompt := reply.prompt:
            line = pause(prompt.label) if prompt.kind == "pause" else ask(prompt.label)
            _show(reply := sitting.send(line))
    except (EOFError, KeyboardInterrupt):
        _show(sitting.stop())


def _show(reply: Reply, spaced: bool = True) -> None:
    show_blocks(reply.feedback, indent=FEEDBACK_INDENT)
    joined = reply.feedback and reply.page and belong_together(reply.feedback[-1], reply.page[0])
    if reply.page and spaced and not joined:
        print()
    show_blocks(reply.page)


def _prepare(exercise: Exercise) -> None:
    # A fault in a step is reported when the lesson reaches it.
    with suppress(InputError):
        prepare_algebra(exercise)
