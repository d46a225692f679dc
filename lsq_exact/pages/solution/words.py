"""What a fit says, in sentences that a learner could hand in."""

from collections.abc import Iterator

from lsq_exact.exact.values import Real, Undefined, compare, sign
from lsq_exact.pages.solution.givens import place_of
from lsq_exact.pages.solution.parts import about, interval
from lsq_exact.pages.solution.scope import Scope
from lsq_exact.prose.context import Kind
from lsq_exact.prose.model_sentences import model_sentence
from lsq_exact.questions.interpretation import context_of
from lsq_exact.regression.formulas.predictions import suffix_of
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.refusals import lacking
from lsq_exact.regression.variable import Variable
from lsq_exact.regression.wording import listed, percent
from lsq_exact.render.document import Block, Bullets, Heading, Table, text

_MOST_SLOPES_IN_WORDS = 5


def conclusion(scope: Scope) -> Iterator[Block]:
    """The sentences that sum a fit up, and what else could be asked for."""
    writers = (_slope, _slopes, _share_explained, _typical_miss, _test, _predictions, _residual)
    fit = _decoded(scope.fit)
    sentences = [sentence for write in writers for sentence in write(fit, scope.digits)]
    if any(caution.kind != "extrapolation" for caution in scope.cautions):
        sentences.append("Read all of this in the light of the warnings above.")
    if sentences:
        yield Heading("Conclusion")
        yield Bullets(tuple(map(text, sentences)))
    if scope.out_of_reach:
        yield from (Heading("What the rest would need"), _needs(scope))
    if not scope.everything and scope.each_row:
        extra = "the tests, correlation, x on y" if "r" in scope.fit else "intervals"
        yield text(f"--all adds {extra} and each row's leverage.", tone="quiet")


def _needs(scope: Scope) -> Table:
    found: dict[str, list[str]] = {}
    for name in scope.out_of_reach:
        found.setdefault(lacking(scope.fit, name) or "the data", []).append(name)
    rows = tuple((", ".join(names), need) for need, names in found.items())
    return Table(("to find", "give also"), rows, align="ll")


def _decoded(fit: Problem) -> Problem:
    """A coding only eases the arithmetic, so its fit is described in the data's own units."""
    codings = [transform.coding for transform in fit.shape.transforms]
    is_same_test = not fit.null and fit.alternative == "two-sided"
    if codings and all(codings) and fit.data and fit.model.intercept and is_same_test:
        return fit.changed(transform=None)
    return fit


def _slope(fit: Problem, digits: int) -> Iterator[str]:
    if isinstance(slope := fit["slope"], Undefined):
        return
    if sign(slope) == 0:
        x, y = fit.x_variable, fit.y_variable
        yield f"The slope is 0: the line predicts the same {y.name} whatever {x.name} is."
        return
    error = fit["se_slope"]
    quoted = (
        ""
        if isinstance(error, Undefined)
        else f" The slope's standard error is {about(error, digits)}."
    )
    yield _said("slope", fit, digits) + quoted


def _slopes(fit: Problem, digits: int) -> Iterator[str]:
    """With several predictors, each slope compares points that are alike in the others."""
    slopes = [fit[name] for name, term in fit.model.coefficients.items() if term]
    if not (fit.model.is_flat and 1 < len(slopes) <= _MOST_SLOPES_IN_WORDS):
        return
    y = fit.y_variable
    for x, slope in zip(fit.predictors, slopes, strict=True):
        if isinstance(slope, Real) and sign(slope):
            others = listed(other.name for other in fit.predictors if other is not x)
            size = about(slope, digits).replace("−", "")
            change = f"{_in_units(size, y)} {'higher' if sign(slope) > 0 else 'lower'}"
            step = (
                f"for {x.groups[1]} than for {x.groups[0]}"
                if x.groups
                else f"for each increase of {_in_units('1', x)} in {x.name}"
            )
            yield f"With {others} held fixed, the predicted {y.name} is {change} {step}."


def _share_explained(fit: Problem, digits: int) -> Iterator[str]:
    if "r2" not in fit:
        return
    if isinstance(r2 := fit["r2"], Undefined):
        yield f"There is no variation to explain: {r2.reason}."
    else:
        yield _said("r2", fit, digits) + " Variation is measured from 0." * (
            not fit.model.intercept
        )


def _typical_miss(fit: Problem, digits: int) -> Iterator[str]:
    if "s" not in fit:
        return
    if isinstance(s := fit["s"], Undefined):
        yield f"There are no standard errors or tests: {s.reason}."
    else:
        yield (
            _said("s", fit, digits)
            if sign(s)
            else f"The {fit.model.noun} fits every point exactly."
        )


def _test(fit: Problem, digits: int) -> Iterator[str]:
    if _are_defined(fit, "p", "slope_low", "slope_high"):
        span = interval(fit["slope_low"], fit["slope_high"], digits)
        yield f"The {percent(fit.level)} interval for the slope is {span}."
    if isinstance(p := fit["p"], Real):
        rejects = compare(p, 1 - fit.level) < 0
        caveat = (
            "By itself that does not show a cause."
            if rejects
            else "That does not show that there is none."
        )
        yield f"{_said('conclusion', fit, digits)} {caveat * (not fit.null)}".strip()


def _predictions(fit: Problem, digits: int) -> Iterator[str]:
    y, in_own_units = fit.y_variable.original or fit.y_variable, fit.y_variable.transform
    for index, point in enumerate(fit.points):
        suffix = suffix_of(index)
        name = f"{'original_' if in_own_units else ''}prediction{suffix}"
        if isinstance(prediction := fit[name], Undefined):
            continue
        amount = _in_units(about(prediction, digits), y)
        sentence = f"At {place_of(fit, point)}, the predicted {y.name} is {amount}."
        if _are_defined(fit, f"mean_low{suffix}", f"prediction_low{suffix}"):
            mean, new = (
                interval(fit[f"{kind}_low{suffix}"], fit[f"{kind}_high{suffix}"], digits)
                for kind in ("mean", "prediction")
            )
            scale = f" for {fit.y_variable.name}" if in_own_units else ""
            sentence += (
                f" The {percent(fit.level)} interval{scale} is {mean} for the mean response "
                f"there, and {new} for one new point."
            )
        yield sentence


def _residual(fit: Problem, digits: int) -> Iterator[str]:
    if isinstance(residual := fit["residual"], Real) and sign(residual):
        yield _said("residual", fit, digits)


def _said(kind: Kind, fit: Problem, digits: int) -> str:
    """The same model sentence that a key gives."""
    return model_sentence(kind, context_of(fit, kind), digits)


def _are_defined(fit: Problem, *names: str) -> bool:
    return not any(isinstance(fit[name], Undefined) for name in names)


def _in_units(amount: str, variable: Variable) -> str:
    return f"{amount} {variable.unit}".rstrip()
