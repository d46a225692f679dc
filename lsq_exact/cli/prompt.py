"""Reading what the student types, at a terminal or from a pipe."""

import sys
from contextlib import suppress

from lsq_exact.exact.errors import InputError
from lsq_exact.render.terminal import for_terminal

# Above the limits of the graders, which say so themselves.
_LONGEST_LINE = 100_000


def is_interactive() -> bool:
    return sys.stdin.isatty()


def ask(label: str) -> str:
    """Raises EOFError at the end of input. A piped line is echoed, to make a transcript."""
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
