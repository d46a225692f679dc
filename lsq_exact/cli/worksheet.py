"""`lsq-tutor worksheet`"""

from lsq_exact.cli.options import DataOptions, OutputOptions, SourcesArgument
from lsq_exact.cli.output import deliver
from lsq_exact.cli.sources import exercises_from


def worksheet(data: DataOptions, output: OutputOptions, sources: SourcesArgument = None) -> None:
    """Write worksheets to print, with room to work and no answers.

    \b
    Example:
      lsq-tutor worksheet 2 -o sheet.pdf
    """
    from lsq_exact.pages.paper.worksheet import worksheet_document, worksheet_json

    exercises = exercises_from(sources, data)
    deliver(output, lambda: worksheet_document(exercises), lambda: worksheet_json(exercises))
