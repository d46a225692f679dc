"""`lsq-tutor quiz`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from lsq_exact.classroom.submissions import SystemName
from lsq_exact.classroom.systems.supported import SYSTEMS
from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.cli.options import DataOptions, SourcesArgument
from lsq_exact.cli.output import note
from lsq_exact.cli.sources import exercises_from
from lsq_exact.exact.errors import InputError
from lsq_exact.storage.files import write_file


def quiz(
    data: DataOptions,
    to: Annotated[SystemName, Option(help="The system that will import it.")],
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
    endings = SYSTEMS[to].quiz_endings
    if output.suffix.lower() not in endings:
        raise InputError(
            f"{to.title()} imports a {endings[0]} file. Write, say, -o quiz{endings[0]}."
        )
    export = SYSTEMS[to].quiz(VariantSet(exercises_from(sources, data)))
    write_file(output, export.content)
    note("\n".join((f"Wrote {output}", *export.steps)))
