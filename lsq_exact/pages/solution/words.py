"""What a fit says, in sentences that a learner could hand in."""

from collections.abc import Iterator
from fractions import Fraction

from lsq_exact.exact.rounding import brief
from lsq_exact.exact.values import Undefined, absolute, compare, sign, to_fraction
from lsq_exact.pages.solution.parts import about, interval
from lsq_exact.pages.solution.scope import Scope
from lsq_exact.regression.linear_model import Fit, model_of, predicted_at, predictors_of
from lsq_exact.regression.model import Model
from lsq_exact.regression.variable import Variable
from lsq_exact.regression.wording import as_given, listed, percent, rounded_percent
from lsq_exact.render.document import Block, Bullets, Heading, text


def conclusion(scope: Scope) -> Iterator[Block]:
    writers = (_slope, _share_explained, _typical_miss, _test, _prediction)
    sentences = [sentence for write in writers for sentence in write(scope.fit, scope.digits)]
    if any(caution.kind != "extrapolation" for caution in scope.cautions):
        sentences.append("Read all of this in the light of the warnings above.")
    yield Heading("Conclusion")
    yield Bullets(tuple(map(text, sentences)))
    if not scope.everything and scope.each_row:
        extra = "the tests, correlation, x on y" if model_of(scope.fit).is_line else "intervals"
        yield text(f"--all adds {extra} and each row's leverage.", tone="quiet")


def _slope(fit: Fit, digits: int) -> Iterator[str]:
    if isinstance(slope := fit["slope"], Undefined):
        return
    x, y = fit.x_variable, fit.y_variable
    if sign(slope) == 0:
        yield f"The slope is 0: the line predicts the same {y.name} whatever {x.name} is."
        return
    error = fit["se_slope"]
    quoted = "" if isinstance(error, Undefined) else f" (standard error {about(error, digits)})"
    yield (
        f"For each increase of 1 in {x.label}, the predicted {y.name} "
        f"{'rises' if sign(slope) > 0 else 'falls'} by "
        f"{_in_units(about(absolute(slope), digits), y)}{quoted}."
    )


def _share_explained(fit: Fit, digits: int) -> Iterator[str]:
    if "r2" not in fit:
        return
    if isinstance(r2 := fit["r2"], Undefined):
        yield f"There is no variation to explain: {r2.reason}."
        return
    model = model_of(fit)
    yield (
        f"The {_name_of(model)} on {listed((x.name for x in predictors_of(fit)), most=4)} explains "
        f"{rounded_percent(to_fraction(r2))} of the variation in {fit.y_variable.name}"
        f"{'' if model.intercept else ', measured from 0'}."
    )


def _typical_miss(fit: Fit, digits: int) -> Iterator[str]:
    if "s" not in fit:
        return
    y, name = fit.y_variable, _name_of(model_of(fit))
    if isinstance(s := fit["s"], Undefined):
        yield f"There are no standard errors or tests: {s.reason}."
    elif sign(s) == 0:
        yield f"The {name} fits every point exactly."
    else:
        miss = _in_units(about(s, digits), y)
        yield f"The observed {y.name} typically differs from the predicted by {miss}."


def _test(fit: Fit, digits: int) -> Iterator[str]:
    if isinstance(p := fit["p"], Undefined) or not _are_defined(fit, "slope_low", "slope_high"):
        return
    span = interval(fit["slope_low"], fit["slope_high"], digits)
    risk, size = 1 - fit.level, f"p {'=' if isinstance(p, Fraction) else '≈'} {brief(p, digits)}"
    if compare(p, risk) < 0:
        verdict = (
            f"excludes 0 ({size}). At the {percent(risk)} level there is evidence of a linear "
            "association, which by itself does not show a cause."
        )
    else:
        verdict = (
            f"includes 0 ({size}). At the {percent(risk)} level there is not enough evidence of "
            "a linear association, which does not show that there is none."
        )
    yield f"The {percent(fit.level)} interval for the slope, {span}, {verdict}"


def _prediction(fit: Fit, digits: int) -> Iterator[str]:
    if isinstance(prediction := fit["prediction"], Undefined):
        return
    y, values = fit.y_variable, zip(predictors_of(fit), predicted_at(fit), strict=True)
    place = listed(f"{x.name} = {as_given(value)}" for x, value in values)
    sentence = f"At {place}, the predicted {y.name} is {_in_units(about(prediction, digits), y)}."
    if _are_defined(fit, "mean_low", "prediction_low"):
        mean = interval(fit["mean_low"], fit["mean_high"], digits)
        new = interval(fit["prediction_low"], fit["prediction_high"], digits)
        sentence += (
            f" The {percent(fit.level)} interval is {mean} for the mean response there, and "
            f"{new} for one new point."
        )
    yield sentence


def _are_defined(fit: Fit, *names: str) -> bool:
    return not any(isinstance(fit[name], Undefined) for name in names)


def _name_of(model: Model) -> str:
    if model.predictors > 1:
        return "regression"
    return "fitted curve" if model.degree > 1 else "regression line"


def _in_units(amount: str, variable: Variable) -> str:
    return f"{amount} {variable.unit}".rstrip()
