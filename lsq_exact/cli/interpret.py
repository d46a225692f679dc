"""`lsq-tutor interpret`"""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Exit, Option

from lsq_exact.cli.options import DataOptions, OutputOptions
from lsq_exact.cli.output import deliver
from lsq_exact.exact.errors import InputError
from lsq_exact.prose.context import Context, Kind
from lsq_exact.regression.variable import Variable


def interpret(
    output: OutputOptions,
    kind: Annotated[str, Argument(help="r2, slope, intercept, correlation or s.")],
    text: Annotated[list[str], Argument(metavar="TEXT", help="Your sentence, in quotes.")],
    exercise: Annotated[
        str | None, Option(metavar="SOURCE", help="The exercise or data file that it is about.")
    ] = None,
    value: Annotated[str | None, Option(metavar="NUMBER", help="Or else the true value.")] = None,
    x_name: Annotated[str, Option(help="What x measures.")] = "",
    y_name: Annotated[str, Option(help="What y measures.")] = "",
    x_unit: Annotated[str, Option(help="The unit of x.")] = "",
    y_unit: Annotated[str, Option(help="The unit of y.")] = "",
    randomised: Annotated[bool, Option("--randomised", help="x was assigned at random.")] = False,
) -> None:
    """Grade a written interpretation.

    \b
    Example:
      lsq-tutor interpret r2 "the model is 95% accurate" --exercise 2
    """
    from lsq_exact.pages.sentence import sentence_document, sentence_json
    from lsq_exact.questions.interpretation import kind_named, stated_context

    known = kind_named(kind)
    if exercise is not None and value is None:
        names = DataOptions(x_name=x_name, y_name=y_name, x_unit=x_unit, y_unit=y_unit)
        context = _exercise_context(exercise, names, known)
    elif exercise is None and value is not None:
        x, y = Variable(x_name or "x", x_unit), Variable(y_name or "y", y_unit)
        context = stated_context(known, value, x, y)
    else:
        raise InputError("Say what the sentence is about, with either --exercise or --value.")
    context = replace(context, design="randomised") if randomised else context
    result = sentence_json(known, " ".join(text), context)
    page = sentence_document(result["verdict"], result["message"], result["model_sentence"])
    deliver(output, lambda: page, lambda: result)
    raise Exit(0 if result["verdict"] == "correct" else 1)


def _exercise_context(source: str, names: DataOptions, kind: Kind) -> Context:
    """The exercise's own question of that kind, if it has one, since that may waive elements."""
    from lsq_exact.cli.sources import exercise_from, problem_from
    from lsq_exact.questions.interpretation import context_of
    from lsq_exact.questions.tasks import SentenceTask

    exercise = exercise_from(source, names)
    for question in exercise.questions:
        if isinstance(question.task, SentenceTask) and question.task.kind == kind:
            return question.task.context
    return context_of(exercise.problem or problem_from(source, names), kind, exercise.file.design)
