"""`lsq-tutor solve`"""

import sys
from typing import Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, OutputOptions, SourceArgument
from lsq_exact.cli.output import deliver, note
from lsq_exact.cli.sources import problem_from
from lsq_exact.pages.solution.pages import solution_document, solution_json
from lsq_exact.regression import effort
from lsq_exact.regression.problem import Problem


def solve(
    data: DataOptions,
    output: OutputOptions,
    source: SourceArgument = None,
    without: Annotated[
        list[int] | None,
        Option(metavar="ROW", help="Leave out this row of the data, and compare the two fits."),
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="Add the tests, correlation, x on y and every row.")
    ] = False,
) -> None:
    """Fit a line or another model exactly, and show the working.

    \b
    Examples:
      lsq-tutor solve --x 1,2,3,4,5 --y 2,4,5,4,5 --predict 6
      lsq-tutor solve cars.csv --x speed --y distance --degree 2
      lsq-tutor solve homes.csv --x area --x age --y price --predict 90,12
      lsq-tutor solve growth.csv --transform 'ln(y)' --predict 10
      lsq-tutor solve --given slope=2.885,se_slope=0.796,n=28
    """
    problem, rows = problem_from(source, data), without or ()
    _announce_long_work(problem, everything)
    deliver(
        output,
        lambda: solution_document(
            problem, digits=output.page_digits, everything=everything, without=rows
        ),
        lambda: solution_json(
            problem, digits=output.json_digits, everything=everything, without=rows
        ),
    )


def _announce_long_work(problem: Problem, everything: bool) -> None:
    if problem.data and sys.stderr.isatty():
        estimate = effort.effort_for_rows if everything else effort.effort_to_fit
        if effort.QUICK < estimate(problem.data, problem.model) <= effort.MOST:
            note(f"Working through {problem.data.n:,} rows exactly. This takes some seconds…")
