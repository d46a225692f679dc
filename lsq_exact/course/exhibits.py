"""What a step may show. The report package draws each of them."""

from lsq_exact.exact.errors import InputError
from lsq_exact.regression.problem import Problem

NEED_ROWS = ("scatter", "fit", "residual_plot", "sums_table", "residual_table", "warnings")
NEED_A_PROBLEM = ("data", "output", "normal_equations", "elimination", "step")
NEED_NOTHING = ("derivation", "proof")
# These leave nothing to be worked out, so a worksheet may carry them.
GIVEN = ("data", "scatter", "output")


def split(exhibit: str) -> tuple[str, str]:
    """`step:slope` is the exhibit `step`, about `slope`."""
    kind, _, subject = exhibit.partition(":")
    return kind, subject


def check(exhibit: str, problem: Problem | None) -> None:
    kind, subject = split(exhibit)
    known = (*NEED_ROWS, *NEED_A_PROBLEM, *NEED_NOTHING)
    if kind not in known:
        raise InputError(f"{exhibit!r} cannot be shown. Choose from {', '.join(known)}.")
    if kind in NEED_ROWS and not (problem and problem.data):
        raise InputError(f"{kind} needs x and y values. Add them, or show something else.")
    if kind in NEED_A_PROBLEM and not problem:
        raise InputError(f"{kind} needs data or a summary. Add one, or show something else.")
    if kind == "step" and problem and subject != "line" and subject not in problem:
        raise InputError(f"{subject!r} is no quantity of this data. Write, say, step:slope.")
