"""`lsq-tutor interpret`"""

from typing import Annotated

from typer import Argument, Exit, Option

from lsq_exact.cli.options import DataOptions, OutputOptions
from lsq_exact.cli.output import deliver
from lsq_exact.prose.context import KINDS


def interpret(
    data: DataOptions,
    output: OutputOptions,
    kind: Annotated[str, Argument(help=f"One of {', '.join(KINDS)}.")],
    text: Annotated[list[str], Argument(metavar="TEXT", help="Your sentence, in quotes.")],
    source: Annotated[
        str | None,
        Option("--exercise", metavar="SOURCE", help="The exercise or data file that it is about."),
    ] = None,
    value: Annotated[
        str | None,
        Option(metavar="NUMBER", help="Or else the true value: LOW,HIGH for an interval, or p."),
    ] = None,
    randomised: Annotated[bool, Option("--randomised", help="x was assigned at random.")] = False,
    explain: Annotated[bool, Option("--explain", help="Show how the answer was read.")] = False,
) -> None:
    """Grade a written interpretation.

    \b
    Example:
      lsq-tutor interpret r2 "the model is 95% accurate" --exercise 2
    """
    from lsq_exact.cli.sources import request_from
    from lsq_exact.pages.sentence import graded_sentence
    from lsq_exact.questions.interpretation import kind_named

    known = kind_named(kind)
    context = request_from(source, data).context(known, value, randomised)
    result = graded_sentence(known, " ".join(text), context)
    deliver(output, lambda: result.page(explain), lambda: result.json(explain))
    raise Exit(0 if result.verdict == "correct" else 1)
