"""The entry point. Only the command that is asked for is imported."""

import gc
import io
import sys
from importlib import import_module

import typer

from lsq_exact.cli.options import flattened
from lsq_exact.exact.errors import InputError

# Each is the function of that name in the module of that name.
COMMANDS = (
    "exercise",
    "check",
    "interpret",
    "solve",
    "derive",
    "variants",
    "worksheet",
    "key",
    "quiz",
    "mark",
)
BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141

_WELCOME = """A least-squares tutor that works in exact fractions.

\b
To learn:          lsq-tutor exercise 1
To check by hand:  lsq-tutor check --x 1,2,3,4,5 --y 2,4,5,4,5 slope=0.6
To teach:          lsq-tutor key 2 -o key.pdf
"""


def main() -> None:
    # Nothing here makes cycles in bulk, and collecting slows imports and big files by a third.
    gc.set_threshold(200_000)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")
    arguments = sys.argv[1:]
    try:
        try:
            _application(arguments)(arguments or ["--help"], prog_name="lsq-tutor")
        finally:
            sys.stdout.flush()
    except InputError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except MemoryError:
        _fail("There is not enough memory for that. Try fewer rows, or leave out --all.")
    except OSError as error:
        # Python would try to flush again as it exits, and fail aloud.
        sys.stdout = io.StringIO()
        if isinstance(error, BrokenPipeError):
            sys.exit(PIPE_CLOSED)
        _fail(f"{error.filename or 'The output'}: {error.strerror}.")


def _application(arguments: list[str]) -> typer.Typer:
    application = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    application.callback(help=_WELCOME, invoke_without_command=True)(_root)
    for name in [name for name in COMMANDS if name in arguments[:1]] or COMMANDS:
        application.command(name)(flattened(getattr(import_module(f"lsq_exact.cli.{name}"), name)))
    return application


def _root(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
    if version:
        from importlib.metadata import version as version_of

        print("lsq-tutor", version_of("lsq-exact"))
        raise typer.Exit


def _fail(message: str) -> None:
    from lsq_exact.cli.output import note

    note(f"Error: {message}")
    sys.exit(BAD_INPUT)
