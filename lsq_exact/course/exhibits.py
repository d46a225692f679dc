"""What a step may show. The report package draws each of them."""

from collections.abc import Callable, Collection, Mapping

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.values import Undefined
from lsq_exact.regression.linear_model import Fit
from lsq_exact.regression.problem import Problem

# These leave nothing to be worked out, so a worksheet may carry them.
GIVEN = ("data", "scatter", "grid", "output", "output:full")
PLOTS_OF_THE_FIT = ("fit", "residual_plot")
NEED_NOTHING = ("derivation", "proof")
# Named here so that a file can be checked without loading SymPy.
DERIVATION_PARTS = (
    "criterion", "derivative_intercept", "derivative_slope", "derivatives", "normal_equations",
    "intercept_formula", "slope_formula", "minimum",
)  # fmt: skip
PROOFS = (
    "minimum", "hessian", "residual-sum", "fitted-sum", "means", "shortcut", "decomposition",
    "r-squared", "slope-from-r", "t-tests", "two-lines", "unbiased", "variance", "gauss-markov",
)  # fmt: skip

# What an exhibit needs, in words and as a test.
Need = tuple[str, Callable[[Fit], bool]]
_DATA: Need = "data or a summary", lambda fit: True
_ROWS: Need = "x and y values", lambda fit: fit.data is not None
_LINE: Need = "a straight line with an intercept", lambda fit: isinstance(fit, Problem)
_VARIED: Need = "y values that differ", lambda fit: not isinstance(fit["r"], Undefined)
# An answer is worked from the figures that are printed, so these must be the given ones.
_PRINTOUT: Need = (
    "a summary that gives the slope and the intercept as they are to be printed",
    lambda fit: isinstance(fit, Problem) and {"slope", "intercept"} <= fit.given.keys(),
)
_NEEDS: Mapping[str, tuple[Need, ...]] = {
    "data": (_DATA,),
    **dict.fromkeys(
        ("scatter", "grid", *PLOTS_OF_THE_FIT, "warnings", "normal_equations"), (_ROWS,)
    ),
    **dict.fromkeys(
        ("sums_table", "residual_table", "rank_table", "drag_line", "drag_point"), (_ROWS, _LINE)
    ),
    "both_lines": (_ROWS, _LINE, _VARIED),
    "elimination": (_ROWS,),
    "step": (_LINE,),
    "output": (_PRINTOUT,),
    **dict.fromkeys(NEED_NOTHING, ()),
}


def split(exhibit: str) -> tuple[str, str]:
    """`step:slope` is the exhibit `step`, about `slope`."""
    kind, _, subject = exhibit.partition(":")
    return kind, subject


def check(exhibit: str, fit: Fit | None, fits: Mapping[str, Fit]) -> None:
    kind, subject = split(exhibit)
    if kind not in _NEEDS:
        raise InputError(f"{exhibit!r} cannot be shown. Choose from {', '.join(_NEEDS)}.")
    for need, is_met in _NEEDS[kind]:
        if not (fit and is_met(fit)):
            raise InputError(f"{kind} needs {need}. Give that, or show something else.")
    if subject not in (subjects := _subjects(kind, fit, fits)):
        forms = ", ".join(f"{kind}:{each}".removesuffix(":") for each in subjects)
        raise InputError(f"{exhibit!r} cannot be shown. Write {forms}.")


def _subjects(kind: str, fit: Fit | None, fits: Mapping[str, Fit]) -> Collection[str]:
    if kind == "step" and isinstance(fit, Problem):
        return ("line", *fit.plan)
    return {
        "fit": ("", *(name for name, other in fits.items() if name and other.data)),
        "output": ("", "full"),
        "derivation": ("", *DERIVATION_PARTS),
        "proof": PROOFS,
    }.get(kind, ("",))
