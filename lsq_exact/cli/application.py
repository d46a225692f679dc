"""The list of commands. Only the one that is asked for is imported."""

from importlib import import_module

import typer

from lsq_exact.cli.options import flattened

# Each is the function of that name in the module of that name.
COMMANDS = (
    "exercise",
    "review",
    "glossary",
    "check",
    "interpret",
    "solve",
    "derive",
    "variants",
    "worksheet",
    "key",
    "quiz",
    "mark",
    "site",
)

_WELCOME = """A least-squares tutor that works in exact fractions.

\b
To learn:          lsq-tutor exercise 1
To check by hand:  lsq-tutor check --x 1,2,3,4,5 --y 2,4,5,4,5 slope=0.6
In a browser:      lsq-tutor site
To teach:          lsq-tutor key 2 -o key.pdf
"""


def run(arguments: list[str]) -> None:
    """Run the command that the arguments name."""
    _application(arguments)(arguments or ["--help"], prog_name="lsq-tutor")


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
