"""Reading what the student types, at a terminal or from a pipe."""

import sys
from contextlib import suppress

from lsq_exact.exact.errors import InputError
from lsq_exact.render.terminal import for_terminal, screen_of

# Above the limits of the graders, which say so themselves.
_LONGEST_LINE = 100_000
_TWO_LINES_RUBBED_OUT = "\x1b[2A\x1b[J"


def is_interactive() -> bool:
    """Whether a person is typing."""
    return sys.stdin.isatty()


def pause(label: str) -> str:
    """The line typed at a pause. If it is empty, the pause is rubbed out to leave more in view."""
    print()
    line = ask(label)
    if not line and screen_of(sys.stdout).colour:
        print(_TWO_LINES_RUBBED_OUT, end="")
    return line


def ask(label: str) -> str:
    """The next line, or EOFError if there is none. A piped line is echoed, as a transcript."""
    prompt = for_terminal(f"{label} ›".lstrip(" ")) + " "
    if is_interactive():
        # Importing it gives input() editing and history. Windows' console has its own.
        with suppress(ImportError):
            import readline  # noqa: F401
        return input(prompt)
    line = sys.stdin.readline(_LONGEST_LINE)
    if not line:
        raise EOFError
    if len(line) == _LONGEST_LINE:
        raise InputError(
            "A line of the input is far too long to be an answer. Is it the right file?"
        )
    line = line.strip().removeprefix("\ufeff")
    print(prompt + for_terminal(line[:500]))
    return line
