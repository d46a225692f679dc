"""Where results go: the terminal, standard output as JSON, or a file."""

import json
import sys
from collections.abc import Callable, Mapping
from functools import partial

from lsq_exact.cli.options import OutputOptions
from lsq_exact.render.document import Document, text
from lsq_exact.render.formats import check_ending, render

JSON_FORMAT = 1
_LONGEST_INDENTED = 10**6


def deliver(
    options: OutputOptions,
    document: Callable[[], Document],
    fields: Callable[[], Mapping[str, object]],
) -> None:
    """Only the form that is asked for is built."""
    if options.output:
        from lsq_exact.storage.files import write_file

        ending = options.output.suffix.lower()
        check_ending(ending)
        content = (
            json_text(fields()).encode(errors="replace")
            if ending == ".json"
            else render(document(), ending)
        )
        write_file(options.output, content)
        note(f"Wrote {options.output}")
    if options.json:
        unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        sys.stdout.write(json_text(fields(), ascii_only=not unicode))
    elif not options.output:
        from lsq_exact.render.terminal import show_blocks

        show_blocks(document().blocks)


def json_text(fields: Mapping[str, object], ascii_only: bool = False) -> str:
    """Indented for people, unless it is too long for any to read: indenting is ten times slower."""
    encoded = partial(json.dumps, {"format": JSON_FORMAT, **fields}, ensure_ascii=ascii_only)
    compact = encoded()
    return (compact if len(compact) > _LONGEST_INDENTED else encoded(indent=2)) + "\n"


def warn(message: str) -> None:
    """Print a warning on standard error."""
    from lsq_exact.render.terminal import show_blocks

    show_blocks([text(message, tone="warning")], stderr=True)


def note(message: str) -> None:
    """Unwrapped, so that a path in it can be copied."""
    from lsq_exact.render.terminal import for_terminal

    for line in message.split("\n"):
        print(for_terminal(line), file=sys.stderr)
