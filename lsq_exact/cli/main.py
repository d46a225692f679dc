"""The entry point: whatever goes wrong ends in a message and an exit status, never a traceback.

It imports next to nothing itself, so that Ctrl-C is caught from the first moment.
"""

import gc
import io
import sys

BAD_INPUT, INTERRUPTED = 2, 130


def main() -> None:
    """Run `lsq-tutor`, and exit with its status."""
    # Nothing here makes cycles in bulk, and collecting slows imports and big files by a third.
    gc.set_threshold(200_000)
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name) or io.TextIOWrapper(io.BytesIO(), "utf-8")
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            stream.reconfigure(errors="replace")
        setattr(sys, name, stream)
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        # Or Python would search everything for cycles as it exits.
        gc.freeze()


def _run() -> None:
    from lsq_exact.cli.application import run
    from lsq_exact.exact.errors import InputError

    try:
        try:
            run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except InputError as error:
        _fail(str(error))
    except MemoryError:
        _fail("There is not enough memory for that. Try less data, or leave out --all.")
    except OSError as error:
        # Python would try to flush again as it exits, and fail aloud.
        sys.stdout = io.StringIO()
        _fail(f"{error.filename or 'The output'}: {error.strerror}. Mend that, and run it again.")


def _fail(message: str) -> None:
    from lsq_exact.cli.output import note

    try:
        note(f"Error: {message}")
    except OSError:
        sys.stderr = io.StringIO()
    sys.exit(BAD_INPUT)
