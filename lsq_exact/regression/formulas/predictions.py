"""Predictions, their intervals, and the residual of one point."""

from collections.abc import Iterator

from lsq_exact.exact.tree import Node, Symbol, sqrt
from lsq_exact.regression.formulas.fit import right_side
from lsq_exact.regression.formulas.inference import interval
from lsq_exact.regression.model import Model
from lsq_exact.regression.quantities import POSITIVE, Y_HAT, Quantity, observed, s


def suffix_of(index: int) -> str:
    """What the names of a prediction end in: nothing for the first, then _2, _3 and so on."""
    return f"_{index + 1}" if index else ""


def prediction(model: Model, suffix: str) -> Quantity:
    """The fit's value at one point."""
    return Quantity(
        f"prediction{suffix}",
        f"Prediction {suffix[1:]}".strip(),
        Y_HAT,
        right_side(model, model.named("at", suffix)),
        f"Put that value of x into the {model.noun}.",
        f"The y that the {model.noun} gives at a chosen x.",
        spellings=" ".join(word + suffix[1:] for word in ("predict", "predicted", "pred"))
        + " prediction1" * (not suffix),
    )


def prediction_intervals(suffix: str, variance_factor: Node) -> Iterator[Quantity]:
    """The intervals for the mean response and for a new point. The factor is the model's own."""
    centre, se_mean = Symbol(f"prediction{suffix}"), Symbol(f"se_mean{suffix}")
    se_new, number = Symbol(f"se_new{suffix}"), f" {suffix[1:]}".rstrip()
    yield Quantity(
        se_mean.name,
        f"Standard error of the mean response{number}",
        Symbol("SE", "mean"),
        s * sqrt(variance_factor),
        "The fit is best known in the middle of the data, and less well the further you go.",
        "How much the prediction would typically change from one sample to another.",
        bounds=POSITIVE,
        spellings=f"sefit{suffix[1:]}",
    )
    yield from interval(f"mean_{{}}{suffix}", f"the mean response{number}", centre, se_mean)
    yield Quantity(
        se_new.name,
        f"Standard error of a new point{number}",
        Symbol("SE", "new"),
        sqrt(s**2 + se_mean**2),
        "A new point scatters about the fit, and the fit itself is uncertain.",
        "How far one new point would typically fall from the prediction.",
        also=(s * sqrt(1 + variance_factor),),
        bounds=POSITIVE,
    )
    yield from interval(f"prediction_{{}}{suffix}", f"a new point{number}", centre, se_new)


def residual(suffix: str) -> Quantity:
    """The residual of the point that the prediction with this suffix is made for."""
    return Quantity(
        "residual",
        "Residual",
        Symbol("e"),
        observed - Symbol(f"prediction{suffix}"),
        "Predict y for that point, then take the prediction from what was observed.",
        "Observed minus predicted, for one point. If it is positive, the fit is too low there.",
        spellings="resid res",
    )
