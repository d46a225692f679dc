"""`lsq-tutor key`"""

from lsq_exact.cli.options import DataOptions, OutputOptions, SourcesArgument
from lsq_exact.cli.output import deliver
from lsq_exact.cli.sources import exercises_from


def key(data: DataOptions, output: OutputOptions, sources: SourcesArgument = None) -> None:
    """Write answer keys, with every step worked exactly.

    \b
    Example:
      lsq-tutor key 2 -o key.pdf
    """
    from lsq_exact.pages.paper.key import key_document, key_json

    exercises = exercises_from(sources, data)
    deliver(
        output, lambda: key_document(exercises, output.page_digits), lambda: key_json(exercises)
    )
