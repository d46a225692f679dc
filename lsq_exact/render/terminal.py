"""Blocks on standard output or standard error, fitted to whatever is there to show them."""

import os
import shutil
import sys
from collections.abc import Iterable
from typing import TextIO

from lsq_exact.render.document import Block
from lsq_exact.render.screen import Screen, untied

PIPED_COLUMNS = 80
MOST_COLUMNS = 100


def show_blocks(blocks: Iterable[Block], *, stderr: bool = False, indent: int = 0) -> None:
    """Prints blocks, wrapped to the terminal."""
    from lsq_exact.render.text import lines_of

    stream = sys.stderr if stderr else sys.stdout
    lines = lines_of(blocks, screen_of(stream).narrowed(indent))
    stream.write("".join((" " * indent + line).rstrip() + "\n" for line in lines))
    stream.flush()


def for_terminal(text: str) -> str:
    """A lone string, such as a prompt, as standard output can safely show it."""
    return "\n".join(untied(screen_of(sys.stdout).written(line)) for line in text.split("\n"))


def screen_of(stream: TextIO) -> Screen:
    """What the terminal, pipe or file behind a stream can show."""
    encoding = stream.encoding or "utf-8"
    if not stream.isatty():
        return Screen(PIPED_COLUMNS, encoding)
    columns, rows = shutil.get_terminal_size()
    return Screen(min(columns, MOST_COLUMNS), encoding, _takes_colour(), rows)


def _takes_colour() -> bool:
    # Windows' old console prints escape sequences as they are; its Terminal sets WT_SESSION.
    able = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    return able and not os.environ.get("NO_COLOR")
