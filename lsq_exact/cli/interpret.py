"""`lsq-tutor interpret`"""

from dataclasses import fields, replace
from typing import Annotated

from typer import Argument, Exit, Option

from lsq_exact.cli.options import DataOptions, OutputOptions
from lsq_exact.cli.output import deliver
from lsq_exact.exact.errors import InputError
from lsq_exact.prose.context import KINDS, Context, Kind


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
    from lsq_exact.cli.sources import is_given
    from lsq_exact.pages.sentence import graded_sentence
    from lsq_exact.questions.interpretation import kind_named

    known = kind_named(kind)
    if is_given(source, data) == (value is not None):
        raise InputError("Say what the sentence is about, with either --exercise or --value.")
    context = _of_source(known, source, data) if value is None else _of_value(known, value, data)
    context = replace(context, design="randomised") if randomised else context
    result = graded_sentence(known, " ".join(text), context)
    deliver(output, lambda: result.page(explain), lambda: result.json(explain))
    raise Exit(0 if result.verdict == "correct" else 1)


def _of_value(kind: Kind, value: str, data: DataOptions) -> Context:
    from lsq_exact.cli.sources import settings_from
    from lsq_exact.questions.interpretation import stated_context
    from lsq_exact.regression.summary import Summary
    from lsq_exact.sources import Labels

    labels = Labels(**{each.name: getattr(data, each.name) for each in fields(Labels)})
    return stated_context(kind, value, labels.put_on(Summary({})), settings_from(data))


def _of_source(kind: Kind, source: str | None, data: DataOptions) -> Context:
    """An exercise's own question of that kind comes first, since it may waive elements."""
    from lsq_exact.cli.sources import exercise_from, problem_from
    from lsq_exact.questions.interpretation import context_of
    from lsq_exact.sources import is_exercise

    if not is_exercise(source):
        return context_of(problem_from(source, data), kind)
    exercise = exercise_from(source, data)
    return exercise.context_asked(kind) or context_of(
        exercise.problem or problem_from(source, data), kind, exercise.file.design
    )
