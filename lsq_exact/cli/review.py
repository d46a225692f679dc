"""`lsq-tutor review`"""

from typing import Annotated

from typer import Option

from lsq_exact.cli.options import NumbersOption, SyllabusOption
from lsq_exact.regression.settings import Settings


def review(
    count: Annotated[int, Option(metavar="N", min=1, help="Ask at most so many questions.")] = 5,
    syllabus: SyllabusOption = None,
    numbers: NumbersOption = None,
) -> None:
    """Practise what you got wrong, on fresh numbers.

    The commonest and oldest mistakes come first. Each comes back until you get it right twice.

    \b
    Example:
      lsq-tutor review --count 3
    """
    from lsq_exact.cli.sitting import progress_file, sit, terminal
    from lsq_exact.sitting.review import review_sitting

    options = Settings.read(syllabus=syllabus, numbers=numbers)
    sit(review_sitting(progress_file(), terminal(), options, count))
