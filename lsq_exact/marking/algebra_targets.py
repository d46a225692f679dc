"""What a student may be asked to derive, and the usual faults in each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from lsq_exact.exact.tree import Chain, Node, as_node, call, equation, substitute, total
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.quantities import (
    intercept,
    mean_x,
    mean_y,
    n,
    residuals,
    slope,
    sse,
    sum_x,
    sum_xx,
    sum_xy,
    sum_y,
    sxx,
    sxy,
    syy,
    x,
    y,
)
from lsq_exact.symbolic.forms import MINUS_TWO, Forms, formula
from lsq_exact.symbolic.steps import derivative


@dataclass(frozen=True)
class Fault:
    """For an equation, `gives` is the side that is equal to zero."""

    key: str
    gives: Node
    reason: str


@dataclass(frozen=True)
class Target:
    """Sentences name the notation's letters in braces. `steps` is the key of its working.

    `subject` is what is asked for: an equation says that it is zero.
    """

    kind: Literal["criterion", "derivative", "equation", "formula"]
    subject: Node
    prompt: str
    hints: tuple[str, ...]
    steps: str
    faults: tuple[Fault, ...]
    row: int = 0

    def answer(self, notation: Notation) -> Chain:
        forms = Forms(Model(), notation)
        if self.kind == "equation":
            first, second = forms.left_terms(self.row)
            return equation(first + second, forms.right_side(self.row))
        right = {
            "criterion": total(forms.residual**2),
            "derivative": MINUS_TWO @ forms.weighted_sum(self.row, forms.residual),
            "formula": formula((intercept, slope)[self.row]),
        }
        return equation(self.subject, right[self.kind])


_LINE = Forms(Model(), Notation())
_UNBRACKETED = y - intercept + slope @ x
_BRACKET = "The whole of ŷ is subtracted, so both of its terms take the minus sign."
_NO_SUM = "That is one point's share. Add over all the points, with Σ or sum(…)."
_SUM_SLIPS = (
    ("sum-of-constant", n, as_node(1), "Adding {intercept} once for each point gives n times {intercept}, not {intercept}."),
    ("product-of-sums", sum_xy, sum_x @ sum_y, "That takes Σxy as Σx times Σy. Σxy multiplies within each row first, and then adds."),
    ("square-of-sum", sum_xx, sum_x**2, "That takes Σx² as (Σx)². Σx² squares each x first, and then adds."),
)  # fmt: skip


def _sum_faults(right: Node) -> list[Fault]:
    """Each slip in handling Σ that this expression leaves room for."""
    slipped = (
        Fault(key, substitute(right, {name.name: wrong}), reason)
        for key, name, wrong, reason in _SUM_SLIPS
    )
    return [fault for fault in slipped if fault.gives != right]


_SUMMED_APART = (
    sum_y - n @ intercept - slope @ sum_x,
    sum_xy - intercept @ sum_x - slope @ sum_xx,
)


def _gradient_faults(row: int) -> list[Fault]:
    """Wrong forms of Σe or Σxe, which spoil a derivative and its normal equation alike."""
    other = (
        Fault("missing-x", total(residuals), "A factor x is missing: a change in {slope} moves each residual by x times as much.")
        if row
        else Fault("extra-x", total(x @ residuals), "The factor x belongs to {slope}: a change in {intercept} moves every residual equally.")
    )  # fmt: skip
    return [
        other,
        *_sum_faults(_SUMMED_APART[row]),
        Fault("bracket-sign", _LINE.weighted_sum(row, _UNBRACKETED), _BRACKET),
        Fault("no-sum", x @ residuals if row else residuals, _NO_SUM),
        Fault("x-outside-sum", x @ total(residuals), "x changes from row to row, so it cannot stand outside Σ."),
    ]  # fmt: skip


def _derivative(row: int, name: str, inner: str) -> Target:
    right = _LINE.weighted_sum(row, residuals)
    lost_sign = f"The sign is lost: {{{name}}} is subtracted inside the bracket, so the chain rule brings out a minus."  # fmt: skip
    faults = (
        Fault("sign", 2 @ right, lost_sign),
        Fault("missing-two", -right, "A factor is missing: the derivative of a square brings down its power."),
        Fault("no-chain-rule", right, "The chain rule brings out both the power and the derivative of the bracket."),
        Fault("square-kept", MINUS_TWO @ _LINE.weighted_sum(row, residuals**2), "Differentiating lowers the power of the bracket by one."),
        *(Fault(f.key, MINUS_TWO @ f.gives, f.reason) for f in _gradient_faults(row)),
    )  # fmt: skip
    if row:
        neither = "The bracket's own derivative is missing: it supplies a minus sign and a factor."
        faults += (Fault("no-chain-rule", 2 @ total(residuals), neither),)
    return Target(
        "derivative",
        derivative(sse, _LINE.unknowns[row]),
        f"Differentiate {{sse}} with respect to {{{name}}}. Type Σ as sum(…).",
        (
            "Use the chain rule on each squared bracket, holding the other coefficient fixed.",
            f"A bracket squared gives 2 times the bracket, times its own derivative: here {inner}.",
        ),
        f"derivative_{name}",
        faults,
        row,
    )


def _normal(row: int, name: str, more: str) -> Target:
    return Target(
        "equation",
        derivative(sse, _LINE.unknowns[row]),
        f"Set the derivative with respect to {{{name}}} to zero, and write the normal equation "
        "that it gives. Type Σ as sum(…).",
        ("Divide by −2, and then add up each part of the bracket by itself.", more),
        "normal_equations",
        tuple(_gradient_faults(row)),
        row,
    )


_CRITERION_FAULTS = (
    Fault("unsquared", total(residuals), "Misses above and below the line would cancel. Square each one."),
    Fault("absolute", total(call("abs", residuals)), "That adds the sizes of the misses. Least squares adds their squares."),
    Fault("square-of-sum", total(residuals) ** 2, "That squares the total. Square each miss first, and then add."),
    Fault("bracket-sign", total(_UNBRACKETED**2), _BRACKET),
    Fault("no-sum", residuals**2, _NO_SUM),
    Fault("mean-for-sum", sse / n, "That is the mean of the squares. {sse} is their total."),
    Fault("total-variation", syy, "That measures from the mean of y. A residual measures from the line."),
    Fault("swapped-xy", total((x - intercept - slope @ y) ** 2), "x and y have changed places: the line predicts y."),
)  # fmt: skip
_INTERCEPT_FAULTS = (
    Fault("intercept-plus", mean_y + slope * mean_x, "A term changes its sign when it crosses the = sign."),
    Fault("sign", slope * mean_x - mean_y, "The subtraction is the wrong way round."),
    Fault("swapped-xy", mean_x - slope * mean_y, "x̄ and ȳ have changed places."),
    Fault("sum-of-constant", sum_y - slope @ sum_x, "{intercept} is added once for each point, so there is still an n to divide by."),
    Fault("no-means", y - slope @ x, "That uses one point. The formula uses the means: type xbar and ybar."),
)  # fmt: skip
_SLOPE_FAULTS = (
    Fault("inverted-ratio", sxx / sxy, "The ratio is upside down: the spread of x goes underneath."),
    Fault("swapped-xy", sxy / syy, "That is the slope of x on y. The spread of x goes underneath."),
    Fault("sign", -formula(slope), "The size is right, but the sign is wrong."),
    Fault("uncentred-sums", sum_xy / sum_xx, "Those sums are not measured from the means, so that is the slope through the origin."),
    Fault("r-for-slope", sxy / call("sqrt", sxx * syy), "That is the correlation r, which has no units."),
    Fault("shortcut-without-n", (sum_xy - sum_x @ sum_y) / (sum_xx - sum_x**2), "An n has been dropped from the top and from the bottom."),
    Fault("shortcut-without-n", (sum_xy - mean_x @ mean_y) / (sum_xx - mean_x**2), "An n has been dropped from the top and from the bottom."),
)  # fmt: skip

TARGETS: Mapping[str, Target] = {
    "criterion": Target(
        "criterion",
        sse,
        "Write {sse} as a sum, in terms of x, y, {intercept} and {slope}. Type Σ as sum(…).",
        (
            "A residual is the observed y minus the height of the line at that x.",
            "Write one point's residual in a bracket, square it, and put Σ in front.",
        ),
        "criterion",
        _CRITERION_FAULTS,
    ),
    "derivative_intercept": _derivative(0, "intercept", "−1"),
    "derivative_slope": _derivative(1, "slope", "−x"),
    "normal_intercept": _normal(
        0,
        "intercept",
        "Adding {intercept} once for each of the n points gives n times {intercept}.",
    ),
    "normal_slope": _normal(
        1, "slope", "Each part of the bracket is multiplied by x, which makes Σxy, Σx and Σx²."
    ),
    "intercept_formula": Target(
        "formula",
        intercept,
        "Solve the first normal equation for {intercept}. Type x̄ as xbar and ȳ as ybar.",
        (
            "Divide the first normal equation by n.",
            "Σx/n is x̄ and Σy/n is ȳ. Then move the term with {slope} to the other side.",
        ),
        "intercept_formula",
        _INTERCEPT_FAULTS,
    ),
    "slope_formula": Target(
        "formula",
        slope,
        "Write the formula for {slope}, without {intercept} in it. You may use {sxx} and {sxy}.",
        (
            "Put the formula for {intercept} into the second normal equation.",
            "Gather the terms in {slope}: Σx² − x̄Σx is {sxx}, and Σxy − ȳΣx is {sxy}.",
        ),
        "slope_formula",
        _SLOPE_FAULTS,
        row=1,
    ),
}
