"""What a step may show. `pages.passages` draws each of them."""

from collections.abc import Callable, Collection, Mapping

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.values import Undefined
from lsq_exact.regression.problem import Problem

# These leave nothing to be worked out, so a worksheet may carry them.
GIVEN = ("data", "scatter", "grid", "design_matrix", "output", "output:full", "anova")
PLOTS_OF_THE_FIT = ("fit", "residual_plot")
# A question beside the table starts from these, and not from the rows.
IN_AN_ANOVA = frozenset(("explained", "sse", "sst", "df", "df_model", "df_total"))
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
Need = tuple[str, Callable[[Problem], bool]]
_DATA: Need = "data or a summary", lambda problem: True
_ROWS: Need = "x and y values", lambda problem: problem.data is not None
_LINE: Need = "a straight line with an intercept", lambda problem: problem.model.is_line
_VARIED: Need = "y values that differ", lambda problem: not isinstance(problem["r"], Undefined)
# An answer is worked from the figures that are printed, so these must be the given ones.
_PRINTOUT: Need = (
    "a summary that gives the coefficients as they are to be printed",
    lambda problem: problem.given.keys() >= set(problem.coefficients),
)
_TRANSFORMED: Need = (
    "a transform, and one predictor",
    lambda problem: bool(problem.shape.transforms) and problem.model.predictors == 1,
)
_NEEDS: Mapping[str, tuple[Need, ...]] = {
    "data": (_DATA,),
    **dict.fromkeys(("scatter", "grid", *PLOTS_OF_THE_FIT, "warnings"), (_ROWS,)),
    **dict.fromkeys(("sums_table", "residual_table", "normal_equations", "elimination"), (_ROWS,)),
    **dict.fromkeys(("rank_table", "drag_line", "drag_point"), (_ROWS, _LINE)),
    "design_matrix": (_ROWS,),
    "both_lines": (_ROWS, _LINE, _VARIED),
    "original_fit": (_ROWS, _TRANSFORMED),
    "step": (_DATA,),
    "output": (_PRINTOUT,),
    "anova": (("the sums of squares and n", lambda problem: "f" in problem),),
    **dict.fromkeys(NEED_NOTHING, ()),
}


def check(exhibit: str, problems: Mapping[str, Problem]) -> None:
    """Refuses an exhibit that cannot be drawn. `step:slope` is `step`, about `slope`."""
    (kind, _, subject), problem = exhibit.partition(":"), problems.get("")
    if kind not in _NEEDS:
        raise InputError(f"{exhibit!r} cannot be shown. Choose from {', '.join(_NEEDS)}.")
    for need, is_met in _NEEDS[kind]:
        if not (problem and is_met(problem)):
            raise InputError(f"{kind} needs {need}. Give that, or show something else.")
    if subject not in (subjects := _subjects(kind, problems)):
        forms = ", ".join(f"{kind}:{each}".removesuffix(":") for each in subjects)
        raise InputError(f"{exhibit!r} cannot be shown. Write {forms}.")


def _subjects(kind: str, problems: Mapping[str, Problem]) -> Collection[str]:
    if kind == "step":
        return problems[""].order
    return {
        "fit": ("", *(n for n, p in problems.items() if n and p.data and not p.predictors[1:])),
        "output": ("", "full"),
        "anova": ("", "full"),
        "derivation": ("", *DERIVATION_PARTS),
        "proof": PROOFS,
    }.get(kind, ("",))
