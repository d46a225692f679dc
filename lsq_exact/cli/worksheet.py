"""`lsq-tutor worksheet`"""

from lsq_exact.cli.options import DataOptions, OutputOptions, SourcesArgument
from lsq_exact.cli.output import deliver
from lsq_exact.cli.papers import PaperOptions


def worksheet(
    data: DataOptions,
    output: OutputOptions,
    printing: PaperOptions,
    sources: SourcesArgument = None,
) -> None:
    """Write worksheets to print, with room to work and no answers.

    \b
    Examples:
      lsq-tutor worksheet 2 -o sheet.pdf
      lsq-tutor worksheet week3 --compact --header "STAT 101" -o sheets.pdf
    """
    from lsq_exact.pages.paper.worksheet import worksheet_document, worksheet_json

    papers = printing.papers(sources, data)
    deliver(
        output,
        lambda: worksheet_document(papers, printing.stationery()),
        lambda: worksheet_json(papers),
    )
