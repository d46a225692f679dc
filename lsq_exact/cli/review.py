"""`lsq-tutor review`"""

from typing import Annotated

from typer import Option


def review(
    count: Annotated[int, Option(metavar="N", min=1, help="Ask at most so many questions.")] = 5,
) -> None:
    """Practise what you got wrong, on fresh numbers.

    The commonest and oldest mistakes come first. Each comes back until you get it right twice.
    """
    from lsq_exact.cli.sitting import progress_file, sit, terminal
    from lsq_exact.sitting.review import review_sitting

    sit(review_sitting(progress_file(), terminal(), most=count))
