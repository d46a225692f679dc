"""`lsq-tutor solve`"""

import sys
from typing import Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, ModelOptions, OutputOptions, SourceArgument
from lsq_exact.cli.output import deliver, note
from lsq_exact.cli.sources import material_from, point_from
from lsq_exact.exact.errors import InputError
from lsq_exact.pages.solution.pages import solution_document, solution_json
from lsq_exact.regression import effort
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.linear_model import Fit, fit_model
from lsq_exact.regression.model import Model
from lsq_exact.regression.problem import USUAL_LEVEL
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.summary import Summary


def solve(
    data: DataOptions,
    shape: ModelOptions,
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
    """
    material, settings = material_from(source, data)
    predictors = len(material.xs) if isinstance(material, Dataset) else 1
    model = Model(shape.degree, not shape.no_intercept, predictors)
    _announce_long_work(material, model, everything)
    fit, rows = _fit(material, model, settings, data), without or ()
    deliver(
        output,
        lambda: solution_document(
            fit,
            digits=output.page_digits,
            everything=everything,
            without=rows,
            notation=settings.notation,
        ),
        lambda: solution_json(fit, digits=output.json_digits, everything=everything, without=rows),
    )


def _fit(material: Dataset | Summary, model: Model, settings: Settings, data: DataOptions) -> Fit:
    if model.is_line:
        return settings.problem(material)
    if isinstance(material, Summary):
        raise InputError(
            "Summary statistics fix only the straight line with an intercept. "
            "Give the data themselves, or leave out --degree and --no-intercept."
        )
    if data.route:
        raise InputError(
            "--route is for the straight line with an intercept: other models are worked from "
            "their normal equations. Leave it out."
        )
    return fit_model(material, model, settings.level or USUAL_LEVEL, point_from(data, settings))


def _announce_long_work(material: Dataset | Summary, model: Model, everything: bool) -> None:
    if isinstance(material, Summary) or not sys.stderr.isatty():
        return
    estimate = effort.effort_for_rows if everything else effort.effort_to_fit
    if effort.QUICK < estimate(material, model) <= effort.MOST:
        note(f"Working through {material.n:,} rows exactly. This takes some seconds…")
