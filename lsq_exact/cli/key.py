"""`lsq-tutor key`"""

from typing import Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, OutputOptions, SourcesArgument
from lsq_exact.cli.output import deliver
from lsq_exact.cli.papers import PaperOptions


def key(
    data: DataOptions,
    output: OutputOptions,
    printing: PaperOptions,
    sources: SourcesArgument = None,
    answers: Annotated[
        bool, Option("--answers", help="Give the grid of final answers alone.")
    ] = False,
) -> None:
    """Write answer keys, with every step worked exactly.

    \b
    Examples:
      lsq-tutor key 2 -o key.pdf
      lsq-tutor key week3 --answers -o grid.pdf
    """
    from lsq_exact.pages.paper.key import grid_document, key_document, key_json

    papers = printing.papers(sources, data)
    document = grid_document if answers else key_document
    deliver(
        output,
        lambda: document(papers, printing.stationery(), output.page_digits),
        lambda: key_json(papers),
    )
