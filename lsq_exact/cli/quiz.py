"""`lsq-tutor quiz`"""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.cli.options import DataOptions, SourcesArgument
from lsq_exact.cli.output import note
from lsq_exact.cli.sources import exercises_from
from lsq_exact.exact.errors import InputError
from lsq_exact.render.files import write_file

_ENDINGS = {"moodle": (".xml",), "canvas": (".zip", ".imscc")}


def quiz(
    data: DataOptions,
    to: Annotated[Literal["moodle", "canvas"], Option(help="The system that will import it.")],
    output: Annotated[
        Path, Option("-o", "--output", metavar="FILE", help=".xml for Moodle, .zip for Canvas.")
    ],
    sources: SourcesArgument = None,
) -> None:
    """Export a quiz for Moodle or Canvas.

    \b
    Examples:
      lsq-tutor quiz week3 --to moodle -o quiz.xml
      lsq-tutor quiz week3 --to canvas -o quiz.zip
    """
    if output.suffix.lower() not in _ENDINGS[to]:
        ending = _ENDINGS[to][0]
        raise InputError(f"{to.title()} imports a {ending} file. Write, say, -o quiz{ending}.")
    variants = VariantSet(exercises_from(sources, data))
    if to == "moodle":
        from lsq_exact.classroom.quiz.moodle import moodle_quiz as export
    else:
        from lsq_exact.classroom.quiz.canvas import canvas_quiz as export
    write_file(output, export(variants.all))
    note(f"Wrote {output}")
